"""The Predict and Export pages, as people use them."""

import io
import sqlite3

import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

from explorer.analysis.predicting.case import Case
from explorer.analysis.predicting.changes import Change, Move
from tests.apps import start, study_of, words_of
from tests.helpers import dataset


def view(app, name):
    app.session_state["predict_view"] = name
    app.run()
    assert not app.exception, app.exception
    return words_of(app)


@pytest.mark.parametrize(
    "data", ["ames", "root only", "dates", "all categorical", "one feature", "awkward names"]
)
def test_every_view_and_export_opens_even_for_a_blank_case(data):
    app = start(data, "predict")
    assert "The case lies in leaf" in view(app, "map")
    next(button for button in app.button if button.label == "Clear").click()
    assert "has no place on this map" in view(app, "map")
    assert ("Nothing would change it" if data == "root only" else "the tree would predict") in view(
        app, "change"
    )
    app.switch_page("pages/export.py")
    for tab in ("SQL", "Python function", "Python script", "R script"):
        app.session_state["export_tab"] = tab
        assert app.run().code and not app.exception and not app.error, tab


def test_a_typed_case_outlives_a_refit_and_other_data():
    app = start("iris", "predict")
    app.number_input("predict_number_Petal.Length").set_value(5.0)
    app.number_input("predict_number_Petal.Width").set_value(1.5).run()
    assert "versicolor 91% 49 rows" in " ".join(words_of(app).split())
    app.selectbox("source").set_value("titanic").run()
    app.selectbox("source").set_value("iris").run()
    assert "Petal.Length is 5, which is at least 2.45" in words_of(app)
    app.number_input("predict_number_Petal.Length").set_value(50.0).run()
    assert "outside the training range" in app.warning[0].value

    app.number_input("predict_row").set_value(71).run()
    assert "for row 71 (a training row) is versicolor" in words_of(app)
    assert "predicts Species = virginica" in words_of(app)
    app.number_input("predict_row").set_value(151).run()
    assert "There is no row 151" in app.error[0].value
    assert app.number_input("predict_row").value == 71


def test_locks_and_trying_a_change():
    app = start("titanic", "predict")
    assert "If sex were female" in view(app, "change")
    app.multiselect("predict_locked").set_value(["sex", "age"]).run()
    assert "No change to the unlocked features" in words_of(app)
    app.multiselect("predict_locked").set_value(["sex"]).run()
    assert "If age were 9, the tree would predict survived instead of died." in words_of(app)
    app.button("predict_try_1").click().run()
    assert app.number_input("predict_number_age").value == 9


def test_a_date_that_is_not_one_is_refused():
    app = start("dates", "predict")
    app.text_input("predict_date_day").set_value("2024-01-05").run()
    app.text_input("predict_date_day").set_value("soon").run()
    assert "is not a date" in app.error[0].value
    assert "day is 2024-01-05, which is before" in words_of(app)


def test_a_missing_column_stops_the_predictions_until_the_user_agrees():
    app = start("titanic", "predict")
    view(app, "file")
    app.file_uploader("predict_file_0").set_value(
        ("new.csv", b"sex,sibsp\nfemale,0\nmale,0", "text/csv")
    ).run()
    assert "no column “age”" in app.warning[0].value
    assert not app.dataframe
    app.main.checkbox[0].check().run()
    assert app.dataframe[0].value.prediction.tolist() == ["survived", "died"]


def download(app, label):
    with app.page.expect_download() as started:
        app.page.get_by_test_id("stDownloadButton").get_by_text(label, exact=True).click()
    return started.value.path().read_bytes()


def test_in_a_browser_rows_and_exports_come_back_as_files(visit):
    app = visit("predict")
    app.enter("Width", 2)
    expect(app.page.locator(".verdict .answer")).to_have_text("virginica")
    app.click("A file of rows")
    file = {
        "name": "new.csv",
        "mimeType": "text/csv",
        "buffer": b"=id;Petal.Length;Petal.Width\n@a;1,40;0,2\nb;5;1,5",
    }
    app.page.locator(".st-key-predict_file_0 input[type=file]").set_input_files(file)
    lines = download(app, "CSV").decode("utf-8-sig").splitlines()
    assert lines[0].startswith("'=id;Petal.Length;Petal.Width;prediction;P(setosa)")
    assert lines[1] == "'@a;1,40;0,2;setosa;1;0;0;2;Petal.Length < 2.45"
    sheet = openpyxl.load_workbook(io.BytesIO(download(app, "Excel"))).active
    assert [cell.value for cell in sheet[2]][:5] == ["@a", 1.4, 0.2, "setosa", 1]

    app.click("Use it")
    app.click("Export")
    assert b"Predicting Species" in download(app, "Download the report")
    app.click("Rules")
    assert pd.read_excel(io.BytesIO(download(app, "Excel")), engine="openpyxl").Leaf.tolist() == [6, 2, 7]
    app.click("SQL")
    database = sqlite3.connect(":memory:")
    dataset("iris").to_sql("data", database)
    rows = pd.read_sql(download(app, "Query").decode(), database)
    assert (rows.prediction == rows.Species).sum() == 144


def test_a_change_prefers_a_level_that_the_split_knows_and_owns_up_to_any_other():
    rows = [("a", "p", "no")] * 30 + [("a", "q", "yes")] * 40 + [("b", "r", "no"), ("b", "q", "no")] * 40
    app = start(pd.DataFrame(rows, columns=["u", "v", "y"]).to_csv(index=False).encode(), "predict")
    app.selectbox("predict_category_u").set_value("a")
    app.selectbox("predict_category_v").set_value("p")
    # Where u is a no row has r, which follows the majority to yes just as q does.
    assert "If v were q, the tree would predict yes" in view(app, "change")
    assert "never saw" not in words_of(app)

    tree = study_of(app).tree
    move = Move(tree[7].condition, "r", 1)
    assert Change([move], Case(tree, {"u": "a", "v": "r"})).unseen_at(move).number == 3
