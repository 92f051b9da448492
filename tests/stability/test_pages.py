"""The Instability and Forest pages, as a visitor uses them."""

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from explorer.analysis.stability import survey
from explorer.analysis.stability.deletion import read_row_numbers
from explorer.errors import InputError
from explorer.model.study import Study
from explorer.ui.stability.picking import TOP_ROW_LABEL
from tests.apps import start, study_of, words_of


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception, app.exception


def show(app, **controls):
    for key, value in controls.items():
        app.session_state[key] = value
    assert not app.run().exception, (controls, app.exception)
    assert not app.error
    return words_of(app)


def test_it_opens_on_the_top_row_and_deletions_can_be_undone():
    app = start(page="instability")
    listing = str(study_of(app).tree)
    assert "Deleting row 78 changes 9 of the 150 predictions" in words_of(app)
    press(app, TOP_ROW_LABEL)
    two_rows = words_of(app)
    assert "Deleting rows " in two_rows
    press(app, "Restore all")
    assert "Nothing is deleted" in words_of(app)
    press(app, "Undo")
    assert words_of(app) == two_rows
    assert (len(study_of(app).dataset.table), str(study_of(app).tree)) == (150, listing)
    press(app, "Undo")
    press(app, "Undo")
    assert "Nothing is deleted" in words_of(app)


def test_the_forest_of_a_root_is_mapped_on_features_that_it_uses():
    app = start(page="forest")
    app.session_state["visit"].study = Study(study_of(app).source, study_of(app).choices.changed(cp=1.0))
    assert "only a root" in show(app)
    assert [app.selectbox(f"forest_{axis}").value for axis in ("across", "up")] == [
        "Petal.Length",
        "Petal.Width",
    ]


def test_typed_rows_reach_the_forest_and_go_with_the_data():
    app = start(page="instability")
    press(app, "Restore all")
    for typed, outcome in (("1-150", "cannot all be deleted"), ("84, 99", None)):
        app.session_state["instability_table"] = True
        app.run().main.text_input[0].set_value(typed)
        app.session_state["instability_table"] = True
        app.run()
        assert [outcome in error.value.replace("\\", "") for error in app.error] == [True] * bool(outcome)
    app.switch_page("pages/forest.py")
    assert "Deleting rows 84 and 99 changes 8 of the single tree's" in show(
        app, forest_view="delete", forest_trees=5
    )
    app.selectbox("source").set_value("mtcars").run()
    assert "Deleting row " in words_of(app)


def test_a_lesson_can_set_the_deleted_rows():
    def lesson():
        import streamlit as st

        from explorer.ui import state
        from explorer.ui.stability import deleted

        deleted.delete_only([84])
        deleted.delete_only([151])
        st.text(f"{deleted.current_deletion(state.study()).rows_text}. {state.visit().problem}")

    said = AppTest.from_function(lesson, default_timeout=60).run().text[0].value
    assert said.startswith("row 84. Row 151 is not one of the training rows.")


def test_row_numbers_as_people_type_them():
    assert read_row_numbers(" 3, 7 – 5;9 ", 10) == [3, 5, 6, 7, 9]
    for text in ("0", "11", "two", "1-", "-3", "1.5"):
        with pytest.raises(InputError, match="is not a row"):
            read_row_numbers(text, 10)


def test_a_large_table_gets_a_stated_sample_and_the_offer_of_the_rest(monkeypatch):
    monkeypatch.setattr(survey, "_SECONDS_PER_ROW", 0.09)
    app = start(page="instability")
    assert "Examined so far: 55 of 150 rows" in show(app, instability_view="influence")
    press(app, "Examine the other 95 rows")
    assert "Of the 150 rows, 5 change a split" in words_of(app)
    assert "Examined so far" not in words_of(app)


@pytest.mark.parametrize("data", ["mostly missing", "all categorical", "noisy_sine", "root only"])
def test_every_view_opens(data):
    app = start(data)
    app.session_state["instability_resamples"] = app.session_state["forest_trees"] = 20
    app.switch_page("pages/instability.py")
    assert "when deleted alone" in show(app, instability_view="influence")
    for part in ("boundaries", "splits", "shapes"):
        assert "20 resamples" in show(app, instability_view="bootstrap", instability_part=part)
    app.switch_page("pages/forest.py")
    assert "Tree 20 has" in show(app, forest_view="members", forest_member=99)
    assert "the forest's" in show(app, forest_view="delete")


def test_a_click_deletes_a_row_and_a_lasso_deletes_several(visit):
    app = visit("instability")
    app.click("Restore all")
    app.click("Maps")
    page = app.page
    first_map = page.locator(".st-key-area_titled_instability_before_map")
    points = first_map.locator(".scatterlayer .point")
    expect(points).to_have_count(150)
    spot = points.nth(98).bounding_box()
    page.mouse.move(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    expect(first_map).to_contain_text("Row 99")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("p.sentence")).to_contain_text("Petal.Length < 2.45 moves to 2.6")
    expect(first_map).to_contain_text("row 99")
    app.settle()

    frame = first_map.locator(".nsewdrag").bounding_box()
    corners = [(0.01, 0.65), (0.25, 0.65), (0.25, 0.99), (0.01, 0.99)]
    for turn, (across, down) in enumerate(corners):
        page.mouse.move(frame["x"] + across * frame["width"], frame["y"] + down * frame["height"], steps=3)
        if not turn:
            page.mouse.down()
    page.mouse.up()
    expect(page.locator("p.sentence")).to_contain_text("Deleting 51 rows")


def click_table(app, across, row):
    table = app.page.get_by_test_id("stDataFrame")
    expect(table.locator("canvas").first).to_be_visible()
    app.settle()
    table.click(position={"x": across, "y": 35 + 28 * row + 14})


def test_rows_are_picked_from_the_tables(visit):
    app = visit("instability")
    sentence = app.page.locator("p.sentence")
    app.click("Row influence")
    click_table(app, 120, 1)
    expect(sentence).to_contain_text("Deleting row 53 changes 8")
    app.click("Pick rows")
    expect(app.page.get_by_role("columnheader", name="Row", include_hidden=True)).to_have_count(1)
    click_table(app, 15, 1)
    app.click("Delete 1 row")
    expect(sentence).to_contain_text("Deleting rows 2 and 53")

    # The two trees have one scale, and the buttons that hovering brings cover no node.
    before, after = (app.node(1).nth(side).bounding_box() for side in (0, 1))
    assert (before["y"], before["height"]) == pytest.approx((after["y"], after["height"]), abs=0.5)
    tools = app.page.locator(".frame .tools").first.bounding_box()
    assert tools["y"] + tools["height"] <= before["y"]
