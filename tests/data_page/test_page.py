"""The Data page and uploads, as a visitor uses them."""

import gc
import io
import weakref

import pandas as pd
import pytest

import explorer
from explorer.data import source as source_module
from explorer.data.edits import Cell, Edit
from explorer.model.study import Study
from tests.app.test_every_page import PAGES
from tests.apps import AWKWARD, start, study_of, upload, words_of
from tests.helpers import dataset


def csv(table):
    return table.to_csv(index=False).encode()


def click(app, label):
    next(button for button in app.button if label in button.label).click().run()
    assert not app.exception


def view(app, name):
    app.segmented_control("data_view").set_value(name).run()
    assert not app.exception
    return app


def table_of(app):
    return study_of(app).source.table


def links_of(app):
    return " ".join(link.proto.label for link in app.sidebar.get("page_link"))


def edit(app, *steps):
    """AppTest cannot type in the grid; test_in_browser.py does."""
    old = study_of(app)
    app.session_state["visit"].study = Study(old.source.with_edits(steps), old.choices)
    app.run()


def test_a_question_shows_on_every_page_and_one_click_settles_it():
    app = start(b"Report\n\nday,x,y\n03/04/2025,?,a\n05/06/2025,2.5,b\n01/02/2025,3.5,a\n")
    assert "1 open question" in links_of(app) and "2 notes" in links_of(app)
    app.slider("max_depth").set_value(4).run()
    app.switch_page("pages/data.py").run()
    assert "could be 3 April 2025 or 4 March 2025" in words_of(app) and "Skipped row 1" in words_of(app)
    click(app, "day first")
    assert table_of(app)["day"][0] == pd.Timestamp("2025-04-03") and "question" not in links_of(app)
    click(view(app, "reading"), "month first")
    assert (table_of(app)["day"][0].month, study_of(app).choices.max_depth) == (3, 4)


def test_every_reading_option_reaches_the_table():
    content = "x;town;y\n1,234;Łódź;a\n-1;?;b\n2,345;Opole;a\n".encode("cp1250")
    app = view(start(content, "data"), "reading")
    app.selectbox("data_encoding").set_value("cp1250").run()
    app.selectbox("data_decimal").set_value(".").run()
    app.multiselect("data_missing").set_value(["-1"]).run()
    app.multiselect("data_not_missing").set_value(["?"]).run()
    assert table_of(app).to_csv(index=False).split() == [
        "x,town,y",
        "1234.0,Łódź,a",
        ",?,b",
        "2345.0,Opole,a",
    ]
    app.number_input("data_header_row").set_value(0).run()
    assert table_of(app).shape == (4, 3) and "the target is" in app.info[0].value

    before = study_of(app)
    app.selectbox("data_separator").set_value("|").run()
    assert app.error and study_of(app) is before and app.selectbox("data_separator").value is None
    click(app, "afresh")
    assert table_of(app)["x"].tolist() == [1.234, -1, 2.345]


def test_another_sheet():
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        for name in ("iris", "mtcars"):
            dataset(name).to_excel(writer, sheet_name=name, index=False)
    app = view(start(book.getvalue(), "data"), "reading")
    app.selectbox("data_sheet").set_value("mtcars").run()
    assert (len(table_of(app)), study_of(app).choices.target, study_of(app).choices.task) == (
        32,
        "mpg",
        "regression",
    )


def test_types_and_orders_reach_the_tree():
    table = pd.DataFrame({"size": ["low", "medium", "high"] * 20, "z": 1, "y": ["a", "b", "a"] * 20})
    app = start(csv(table), "data")
    assert study_of(app).tree.n_leaves == 2
    app.selectbox("data_type_0").set_value("ordered").run()
    assert "low, medium and high" in words_of(app) and study_of(app).tree.n_leaves == 3
    app.multiselect("data_order_0").set_value(["medium"]).run()
    assert study_of(app).tree.n_leaves == 2
    click(app, "Reverse")
    assert study_of(app).tree.features[0].levels == ("high", "low", "medium")
    app.selectbox("data_type_0").set_value("date").run()
    assert app.error and app.selectbox("data_type_0").value == "ordered"
    app.selectbox("data_type_0").set_value("ignored").run()
    assert study_of(app).choices.features == ("z",)
    app.selectbox("data_type_0").set_value("category").run()
    assert [column.kind for column in study_of(app).tree.features] == ["category", "number"]


def test_a_row_number_in_a_sorted_file_is_left_out_and_is_a_giveaway_if_put_back():
    app = start(csv(dataset("iris").assign(row=range(1, 151))), "data")
    assert "“row” is left out because it looks like" in words_of(app)
    click(app, "Use it anyway")
    assert "“row” alone all but gives “Species” away" in words_of(app) and "1 warning" in links_of(app)
    click(app, "Leave it out")
    assert "row" not in study_of(app).choices.features and not links_of(app)


def test_none_is_a_class_and_rows_without_a_target_are_named():
    app = start(b"x,y\n1.5,None\n2.5,Mild\n3.5,\n4.5,Severe\n5.5,\n", "data")
    assert study_of(app).tree.target.level_labels == ("Mild", "None", "Severe")
    assert "are left out: rows 3 and 5." in words_of(app) and "suggested target is “y”" in words_of(app)
    click(app, "Show them")
    assert list(app.dataframe[0].value.index) == [3, 5]


def test_pasted_text():
    app = start(page="data")
    app.text_area("data_pasted").set_value("just a line")
    click(app, "Use this table")
    assert app.error and app.text_area("data_pasted").value == "just a line"
    app.text_area("data_pasted").set_value("größe\ty\n1,5\ta\n2,5\tb\n")
    click(app, "Use this table")
    assert table_of(app)["größe"].tolist() == [1.5, 2.5]


def test_a_refused_file_can_be_tried_another_way():
    app = start(page="data")
    upload(app, b"x,y,z\n1.5,a,k\n2.5,b,k\n")
    assert "has only one value" in app.error[0].value and study_of(app).source.key == "iris"
    assert "another way" in links_of(app)
    app.selectbox("data_retry_target").set_value("y").run()
    assert study_of(app).choices.target == "y" and "another way" not in links_of(app)


def test_undo_redo_and_edits_that_outlast_a_look_at_other_data():
    app = view(start("moons", "data"), "rows")
    for _ in range(3):
        click(app, "Add a row")
    for label, n_rows in (("Undo", 302), ("Undo all", 300), ("Redo", 301), ("Redo", 302)):
        click(app, label)
        assert len(table_of(app)) == n_rows
    app.slider("generator_noise").set_value(0.5).run()
    assert "would replace your edits" in app.error[0].value
    for key in ("iris", "moons"):
        app.selectbox("source").set_value(key).run()
    assert len(table_of(app)) == 302 and "2 edits" in links_of(app) and app.button("data_redo").disabled
    assert len(table_of(start("moons"))) == 300


def test_every_page_opens_on_edited_data():
    app = start("penguins", "data")
    app.selectbox("data_type_1").set_value("ordered").run()
    edit(app, Edit(removed=(0, 1, 200)), Edit(adds_row=True), Edit((Cell(344, "species", "Emperor"),)))
    for page in PAGES:
        app.switch_page(f"pages/{page}.py").run()
        assert not app.exception and not app.error, page
    assert study_of(app).tree.root.class_counts == [150, 68, 123, 1]


def test_only_a_page_of_a_large_table_is_sent():
    app = start("moons", "data")
    app.select_slider("generator_rows").set_value(30_000).run()
    view(app, "rows").number_input("data_go_to").set_value(20_000).run()
    assert list(app.dataframe[0].value.index) == list(range(20_000, 20_500))


def test_each_upload_of_one_name_is_read_once_and_then_let_go(monkeypatch):
    app, reads, read = start(), [], source_module.read
    monkeypatch.setattr(source_module, "read", lambda *given: reads.append(given[1]) or read(*given))
    first = dataset("iris")
    second = first.copy()
    second.loc[:10, "Petal.Length"] = 6.1
    held = []
    for table in (first, second):
        upload(app, csv(table))
        app.slider("max_depth").set_value(2).run()
        for page in ("data", "tree"):
            app.switch_page(f"pages/{page}.py").run()
            assert str(study_of(app).tree) == str(explorer.fit(table, "Species", max_depth=2))
        held.append(weakref.ref(study_of(app).source.file))
    gc.collect()
    assert reads == ["data.csv"] * 2 and [file() is not None for file in held] == [False, True]
    assert "data.csv" not in start().selectbox("source").options


def test_a_new_upload_does_not_lose_the_edits_of_the_last():
    app = start(b"x,y\n1.5,a\n2.5,b\n")
    edit(app, Edit((Cell(0, "x", "9"),)))
    key = study_of(app).source.key
    upload(app, b"x,y\n3.5,a\n4.5,b\n")
    assert app.selectbox("source").options[:3] == ["data.csv", "data.csv (earlier)", "Iris"]
    app.selectbox("source").set_value(key).run()
    assert table_of(app)["x"].tolist() == [9, 2.5]


@pytest.mark.parametrize(
    ("values", "classes"),
    [("2 2 5 5 9 9", ("2", "5", "9")), ("1.5 2.5", ("1.5", "2.5")), ("a a b", ("a", "b"))],
)
def test_uploaded_classes_keep_their_names_even_with_one_row(values, classes):
    app = start(csv(pd.DataFrame({"x": range(len(values.split())), "y": values.split()})))
    click(app, "Allow small nodes")
    assert study_of(app).tree.target.level_labels == classes and study_of(app).tree.n_leaves == len(classes)


def test_a_textbook_table_gets_settings_that_can_split_it_and_is_told_so():
    app = start(csv(dataset("play_outside")))
    assert str(study_of(app).tree) == str(explorer.fit(dataset("play_outside"), "Play", min_split=2))
    assert "only 14 rows" in app.info[0].value
    upload(app, csv(dataset("height_weight")))
    assert study_of(app).choices.min_split == 20 and not app.info


def test_a_tie_and_a_long_list_of_levels_are_a_click_away():
    app = start("root only")
    click(app, "Allow small nodes")
    app.session_state["visit"].selected = 1
    assert "tie" in words_of(app.run()) and study_of(app).tree.root.feature.name == "u"
    upload(app, AWKWARD["40 towns"])
    app.session_state["visit"].selected = 2
    assert "Approximate" in words_of(app.run()) and words_of(app).count("town ") >= 13


def test_uploaded_dates_read_as_dates_in_the_tree():
    assert "day< 2024-02-10" in str(study_of(start("dates")).tree)


@pytest.mark.parametrize("data", ["ames", "root only", "mostly missing", "awkward names", "dates"])
def test_the_other_views_open(data):
    app = start(data, "data")
    assert "The tree learns to predict" in words_of(app)
    assert len(view(app, "rows").dataframe[0].value) > 3
    assert not view(app, "reading").error
