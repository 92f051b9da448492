"""Columns can be renamed, and everything that speaks of a column follows."""

import io
from dataclasses import replace

import pandas as pd
import pytest

import explorer
from explorer.analysis.predicting.new_rows import read_new_rows
from explorer.analysis.scoring.held_out import held_out, with_test_file
from explorer.data.edits import Cell, Edit
from explorer.data.reading import ReadOptions
from explorer.data.reading.names import split_names
from explorer.data.source import File, example_source, file_source
from explorer.export.project import open_project, save_project
from explorer.model.by_hand import HandSplit
from explorer.model.carry_over import carry_over
from explorer.model.study import Choices, Study
from tests.apps import NAMES, start, study_of, words_of
from tests.reading.files import contents

ROWS = "".join(f"{n}, 0{n % 3 + 1}/04/2025, {n % 2}, {'ab'[n > 19]}\n" for n in range(40))


def source_of(text, **options):
    return file_source(File.read("old.csv", text.encode(), ReadOptions(**options)))


def renamed(study, names):
    source = study.source.with_names(names)
    return Study(source, carry_over(study.choices, study.source, source))


@pytest.mark.parametrize(
    "names", [["age", "a: b", "007", "2024"], ["Column 2", "Column 3", "Column 4", "Column 1"]]
)
def test_everything_follows_the_new_names_and_a_project_keeps_them(names):
    source = source_of(ROWS, answers={"dates:Column 2": "day"})
    source = source.read_again(source.options.with_type("Column 3", "ordered", ("1", "0")))
    source = source.with_edits((Edit((Cell(0, "Column 1", "99"),)),))
    splits = (HandSplit("", "Column 1", 10.5),)
    choices = Choices("Column 4", "classification", ("Column 1", "Column 3"), hand_splits=splits)
    before = Study(source, replace(choices, class_weights=(("a", 3.0),)))
    test_source = with_test_file(before, "test.csv", ROWS.replace("19,", "18,").encode(), 10)
    before = Study(test_source, replace(before.choices, use_test_file=True))

    after = renamed(renamed(before, list("wxyz")), names)
    for study in (after, open_project(save_project(after)).study):
        pd.testing.assert_frame_equal(study.source.table, source.table.set_axis(names, axis=1))
        pd.testing.assert_frame_equal(study.held_out, before.held_out.set_axis(names, axis=1))
        assert study.choices == replace(
            before.choices,
            target=names[3],
            features=(names[0], names[2]),
            hand_splits=(HandSplit("", names[0], 10.5),),
        )
        assert f'"{names[0]}"' in explorer.to_sql(study.tree)
    assert renamed(after, list(source.table)).source.options == source.options


def test_dates_that_only_the_old_name_suggested_stay_dates():
    source = source_of("date,y\n45750,a\n45751,b\n", answers={"day counts:date": "date"})
    assert contents(source.with_names(["when", "y"]).table)["when"] == ["2025-04-03", "2025-04-04"]


def test_built_in_data_keeps_its_defaults_under_new_names():
    source = example_source("mtcars")
    usual = Choices.default(source)
    fresh = Choices.default(source.with_names([name + "!" for name in source.table]))
    assert fresh == replace(usual, target=usual.target + "!", features=tuple(n + "!" for n in usual.features))


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "column 2 would be blank"), ("\u200b", "blank"), (" a", "1 and 2 would both be")],
)
def test_a_blank_or_repeated_name_is_refused(name, message):
    with pytest.raises(explorer.InputError, match=message):
        source_of(ROWS).with_names(["a", name, "c", "d"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a\nb, c\n\nd\n", ["a", "b, c", "d"]),
        ('a, "b, c",\nd', ["a", "b, c", "d"]),
        ("a\tb, c\td", ["a", "b, c", "d"]),
        ("a;b c;d", ["a", "b c", "d"]),
        ("a b c", ["a", "b", "c"]),
    ],
)
def test_a_list_of_names_is_cut_where_it_fits(text, names):
    assert split_names(text, 3) == names


@pytest.mark.parametrize("training_header", ["", "p,q,r\n"])
@pytest.mark.parametrize("header", ["own", "new", "none"])
@pytest.mark.parametrize("names", [["kind", "size", "colour"], ["q", "p", "r"]])
def test_a_second_file_matches_with_old_names_new_names_or_none(training_header, header, names):
    source = source_of(training_header + "a,1,red\nb,5,blue\na,2,red\n" * 10)
    own = ",".join(source.table)
    study = renamed(Study(source, Choices.default(source, source.table.columns[0])), names)
    top = {"own": own + "\n", "new": ",".join(names) + "\n", "none": ""}[header]
    data = f"{top}b,6,red\na,2,red\n".encode()
    table = read_new_rows(study.source, "new.csv", data, 10, target=names[0]).reading.table
    assert contents(table) == dict(zip(names, [["b", "a"], [6, 2], ["red", "red"]], strict=True))
    study = Study(with_test_file(study, "test.csv", data, 10), replace(study.choices, use_test_file=True))
    assert held_out(study).y.tolist() == [1, 0]


def test_new_rows_of_labels_without_header_or_target_go_by_position():
    source = source_of("e,x,s,s\np,b,y,s\ne,x,s,t\n" * 10).with_names(["class", "cap", "top", "stem"])
    table = read_new_rows(source, "new.csv", b"x,s,s\nb,y,t\n", 10, target="class").reading.table
    assert contents(table) == {"cap": ["x", "b"], "top": ["s", "y"], "stem": ["s", "t"]}


def test_read_table_takes_a_list_or_a_dict_of_names():
    def read(**options):
        return explorer.read_table(io.StringIO("1,a\n2,a\n3,a\n"), **options)

    table = read(names=[2024, "y"], types={"2024": "category"})
    assert contents(table) == {"2024": ["1", "2", "3"], "y": ["a"] * 3}
    assert list(read(names={"Column 2": "y"})) == ["Column 1", "y"]
    refused = {
        "list names 1": ["x"],
        "no column “z”": {"z": "x"},
        "both be": ["x", "x"],
        "must be a list": "xy",
    }
    for message, names in refused.items():
        with pytest.raises(explorer.InputError, match=message):
            read(names=names)


def test_names_are_typed_pasted_and_undone_on_the_page():
    app = start(ROWS.encode(), "data")
    visit = app.session_state["visit"]
    assert "does not name its columns" in words_of(app)
    app.text_input("data_name_3").set_value("income").run()
    assert (study_of(app).choices.target, visit.notice) == ("income", None)
    app.text_input("data_name_0").set_value("income").run()
    assert "both be called" in visit.problem and app.text_input("data_name_0").value == "Column 1"
    for names, columns in (
        (NAMES[:2], ["Column 1", "Column 2", "Column 3", "income"]),
        (NAMES[3:], NAMES[3:]),
    ):
        app.text_area("data_names").set_value("\n".join(names))
        app.button("data_use_names").click().run()
        assert list(study_of(app).source.table) == columns
        assert ("list names 2" in (visit.problem or "")) == (names != columns)
    app.button("data_restore_names").click().run()
    assert study_of(app).choices.target == "Column 4" and not app.exception


def test_pages_that_remember_a_column_survive_its_renaming():
    app = start("iris")
    for is_renamed in (False, True):
        for page in ("boundaries", "dependence", "predict", "splits", "build"):
            assert not app.switch_page(f"pages/{page}.py").run().exception
            assert not (is_renamed and "Petal." in words_of(app))
        app.switch_page("pages/data.py").run().text_area("data_names").set_value("a,b,c,d,e")
        app.button("data_use_names").click().run()
