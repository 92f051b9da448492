"""Edits and types, against the same table typed out in full."""

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.table.editing import edit_sentence, rows_to_show
from explorer.data.edits import Cell, Edit, changed_cells
from explorer.data.reading import ReadOptions
from explorer.data.retyping import natural_order, retyped
from explorer.data.source import File, example_source, file_source
from explorer.model.by_hand import HandSplit
from explorer.model.carry_over import carry_over
from explorer.model.study import Choices, Study

SMALL = b"n,day,size,y\n1,2025-01-05,low,a\n2,2025-02-05,high,b\n10,,medium,a\n"


def source_of(content, name="data.csv"):
    return file_source(File.read(name, content))


def csv(table):
    return table.to_csv(index=False, lineterminator="\n", float_format="%g")


def setting(row, column, text):
    return Edit((Cell(row, column, text),))


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_give_the_table_and_tree_of_the_file_so_edited(seed):
    rng, source = np.random.default_rng(seed), example_source("penguins")
    before = source.table.copy()
    rows = {row: dict(cells) for row, cells in source.table.iterrows()}
    n_rows, edits = len(rows), []
    for _ in range(40):
        row, column = int(rng.choice(list(rows)[-12:])), str(rng.choice(source.table.columns))
        if (chance := rng.random()) < 0.15:
            edits.append(Edit(adds_row=True))
            rows[n_rows], n_rows = {}, n_rows + 1
        elif chance < 0.25:
            edits.append(Edit(removed=(row,)))
            del rows[row]
        else:
            options = ["zzz", "Adelie"] if before[column].dtype == "category" else [7, 41.5]
            rows[row][column] = value = [*options, None][rng.integers(3)]
            edits.append(setting(row, column, "" if value is None else str(value)))
    edited, expected = source.with_edits(tuple(edits)), pd.DataFrame(list(rows.values()), index=list(rows))
    assert csv(edited.table) == csv(expected) and list(edited.table.index) == list(rows)
    ours = Study(edited, Choices.default(edited)).tree
    assert ours.apply(edited.table).equals(explorer.fit(expected, "species").apply(expected))
    assert source.table.equals(before) and edited.with_edits(()).table.equals(before)


def test_only_real_changes_count_and_are_told():
    source = source_of(SMALL)
    entered = [(0, "n", 1.0), (1, "n", 2.5), (0, "day", "2025-01-05T00:00:00.000"), (2, "day", None)]
    assert changed_cells(source.table, [*entered, (0, "y", " a "), (1, "y", "")]) == (
        Cell(1, "n", "2.5"),
        Cell(1, "y", ""),
    )
    edited = source.with_edits((setting(2, "day", "2025-03-01"), setting(2, "day", "2025-03-02")))
    assert edit_sentence(edited) == "In row 3, “day” went from “2025-03-01” to “2025-03-02”."
    assert "a new label" in edit_sentence(source.with_edits((setting(0, "y", "A"),)))


def test_filters_and_added_rows_on_top():
    edited = source_of(SMALL).with_edits((Edit(adds_row=True), Edit(adds_row=True), setting(3, "y", "a")))
    shown = {
        which: list(rows_to_show(edited, "y", which)) for which in ("all", "no target", "gaps", "edited")
    }
    assert shown == {"all": [4, 3, 0, 1, 2], "no target": [4], "gaps": [4, 3, 2], "edited": [4, 3]}


def test_edits_outlive_a_change_of_type_and_never_land_in_other_rows():
    edited = source_of(SMALL).with_edits((setting(0, "n", "7"),))
    as_labels = retyped(edited, "n", "category")
    assert as_labels.table["n"].tolist() == ["7", "2", "10"]
    with pytest.raises(explorer.InputError, match="Row 2 of “n” was edited to “many”"):
        retyped(as_labels.with_edits((setting(1, "n", "many"),)), "n", "number")
    with pytest.raises(explorer.InputError, match="Undo the edits first"):
        edited.read_again(ReadOptions(header_row=0))


def test_the_digest_tells_every_table_apart():
    source = source_of(SMALL)
    others = [source_of(SMALL + b"3,,low,b\n"), source.with_edits((setting(0, "n", "7"),))]
    others += [retyped(source, "n", "category"), example_source("xor"), example_source("xor", seed=2)]
    assert len({each.digest for each in (source, source_of(SMALL), *others)}) == 6


@pytest.mark.parametrize(
    "order",
    [
        "Low Medium High",
        "2 10 100",
        "-5 -1 0,5 3",
        "<5 5-9 10+",
        "900 1,200",
        "Jan Feb Dec",
        "S M XL",
        "a b c",
    ],
)
def test_labels_start_in_their_natural_order(order):
    assert natural_order(sorted(order.split())) == order.split()


def test_a_type_that_would_empty_the_column_is_refused():
    with pytest.raises(explorer.InputError, match="No cell of “size” can be read as a number"):
        retyped(source_of(SMALL), "size", "number")


def test_generated_rows_and_a_test_file_take_types_too():
    assert (
        retyped(example_source("xor"), "y", "ordered").table["x1"].equals(example_source("xor").table["x1"])
    )
    ames = retyped(example_source("ames"), "MS_SubClass", "category")
    assert list(ames.table["MS_SubClass"].cat.categories[:3]) == ["20", "30", "40"]
    assert ames.test_file.reading.table["MS_SubClass"][0] == "160"


def test_choices_that_no_longer_make_sense_are_made_afresh():
    cars = example_source("mtcars")
    splits = (HandSplit("", "wt", 3.0), HandSplit("y", "cyl", 5.0))
    choices = Choices.default(cars).changed(max_depth=3, hand_splits=splits)
    assert carry_over(choices, cars, retyped(cars, "cyl", "category")) == choices.changed(
        hand_splits=splits[:1]
    )
    assert carry_over(choices, cars, retyped(cars, "mpg", "category")).task == "classification"

    small = source_of(SMALL)
    weighted = Choices.default(small).changed(class_weights=(("a", 2.0), ("b", 3.0)))
    renamed = small.with_edits((setting(1, "y", "c"),))
    assert Study(renamed, carry_over(weighted, small, renamed)).settings.class_weights == (2, 1)


def test_a_column_left_out_as_a_code_comes_back_once_it_is_read_as_numbers():
    rows = "".join(
        f"{row * 1.5 if row % 4 else f'about {row}'},{row % 7},{'ab'[row % 2]}\n" for row in range(60)
    )
    source = source_of(f"x,z,y\n{rows}".encode())
    choices, [question] = Choices.default(source), source.file.reading.questions
    answered = source.read_again(source.file.reading.options_for(question, "number"))
    assert (choices.features, carry_over(choices, source, answered).features) == (("z",), ("x", "z"))
