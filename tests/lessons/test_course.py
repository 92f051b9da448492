"""Links, moving about, wandering off, and leaving."""

import pytest
import streamlit as st
from playwright.sync_api import expect

from explorer.lessons.course import PLACES
from explorer.ui.lessons import session
from explorer.ui.tree_controls import CONTROLS
from tests.apps import AWKWARD, start, study_of, words_of
from tests.lessons.taking import card_of, follow, press, written

ENDS = {
    "max_depth": (0, 30),
    "min_split": (1, 10**7),
    "min_leaf": (None, 10**7),
    "cp": (None, 1.0),
    "class_weights": ("balanced",),
    "seed": (0,),
    "angle": (180,),
    "rows": (20,),
}


@pytest.mark.parametrize(
    "place", [place for place in PLACES if place.step.controls], ids=lambda place: place.lesson.key
)
def test_a_card_survives_both_ends_of_its_control(place):
    (control,) = place.step.controls
    for value in ENDS[control]:
        moved = {control: value} if control in CONTROLS else {"generator": {control: value}}
        text = written(f"{place.lesson.key} {place.number}", **moved)
        assert text.endswith(".") and not {"nan", "None", "inf"} & set(text.split())


def test_a_bad_link_falls_back_with_a_notice():
    app = follow(lesson="<b>knitting</b>", step="2")
    assert "Learn how trees work" in words_of(app)
    assert "knitting" in app.info[0].value
    assert not press(app, "start").info

    app = follow(lesson="greedy", step="99")
    assert "Lesson 3, step 1 of" in card_of(app)
    assert "99" in app.info[0].value


def test_the_words_follow_the_control_and_the_next_step_starts_afresh():
    app = follow(lesson="parts", step="4")
    app.sidebar.slider("max_depth").set_value(1).run()
    assert "gets 9 of the 14" in card_of(app)
    assert "7 leaves" in card_of(press(press(app, "next"), "back"))


def test_a_question_gives_feedback_and_then_another():
    app = follow(lesson="probabilities", step="5")
    assert "98%" not in card_of(app) + words_of(app)
    app.sidebar.radio[0].set_value("100%").run()
    assert "✗ The answer is “98%”" in card_of(app)
    assert "Leaf 7" in words_of(app)
    app.sidebar.radio[0].set_value("98%").run()
    assert "✓ Right. It is the class's share" in card_of(app)
    assert "give to versicolor" in card_of(press(app, "another"))
    assert app.sidebar.radio[0].value is None and "✓" not in card_of(app)


def test_other_settings_silence_the_card_until_the_step_is_put_back():
    app = follow(lesson="pruning", step="4")
    app.button("pruning_use_simplest").click().run()
    assert "1-SE rule takes" in card_of(app)
    next(button for button in app.button if button.label == "Lift the limits").click().run()
    assert "no longer this step's" in card_of(app) and "leaves" not in card_of(app)
    assert "1-SE rule takes" in card_of(press(app, "restore"))


def test_leaving_restores_everything():
    app = start("one feature")
    app.slider("max_depth").set_value(2).run()
    app.segmented_control("tree_view").set_value("charts").run()
    app.switch_page("pages/build.py").run()
    app.button("build_split").click().run()
    for page in ("instability", "predict", "lessons"):
        app.switch_page(f"pages/{page}.py").run()
    visit, study = app.session_state["visit"], study_of(app)
    visit.selected = 2
    own = {key: app.session_state[key] for key in ("benches", "planes", "deleted_rows", "predict_entries")}
    described = repr(own)

    press(app, "open_instability")
    assert study_of(app).source.key == "iris" and app.session_state["visit"].selected == 6
    press(press(app, "next"), "leave")

    assert app.session_state["visit"] is visit and (visit.study, visit.selected) == (study, 2)
    assert all(app.session_state[key] is kept for key, kept in own.items()) and repr(own) == described
    assert app.slider("max_depth").value == 2
    assert app.button("course_start").label == "Go on with lesson 11, step 2"
    assert app.switch_page("pages/tree.py").run().segmented_control("tree_view").value == "charts"
    assert app.switch_page("pages/instability.py").run().segmented_control("instability_show").value == "both"


@pytest.mark.parametrize("interrupted", ["start", "leave"])
def test_a_click_that_interrupts_the_move_loses_nothing(monkeypatch, interrupted):
    app = start("one feature", "lessons")
    own, empty = study_of(app), session._empty_session

    def empty_and_stop():
        empty()
        st.stop()

    for button in ("start", "leave"):
        with monkeypatch.context() as patch:
            if button == interrupted:
                patch.setattr(session, "_empty_session", empty_and_stop)
            press(app, button)
        assert (study_of(app.run()) is own) == (button == "leave")


def test_a_class_in_a_browser(visit):
    app = visit("splits?lesson=impurity&step=2&present=true")
    page, card = app.page, app.page.locator(".st-key-lesson_card")
    expect(card).to_contain_text("Its Gini is 0.355")

    # The view that the teacher chose must not outlive the step, nor a focused control swallow the key.
    app.click("Watch it grow")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("spinbutton", name="Threshold")).to_have_value("189")
    app.enter("Threshold", 186)
    expect(page.locator(".sum .cost")).to_have_text("0.8755")
    page.get_by_text("The arithmetic").evaluate("heading => heading.scrollIntoView()")
    page.keyboard.press("PageDown")
    expect(page.locator(".sum .cost")).to_have_text("0.6027")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0
    expect(page).to_have_url(f"{app.address}/splits?lesson=impurity&step=4&present=true")

    app.go_to("Tree")
    card.get_by_role("link", name="This step is on Splits").click()
    expect(page.locator(".sum .cost")).to_have_text("0.6027")
    app.click("Leave")
    expect(page.get_by_role("switch", name="Present")).to_be_checked()

    app.click("Present")
    app.upload("mine.csv", AWKWARD["one feature"])
    app.go_to("Tree")
    app.click("Histograms")
    app.node(2).click()
    app.go_to("Lessons")
    app.click("Go on with lesson 2, step 4")
    expect(card).to_contain_text("Height does better")
    app.click("Leave")
    app.go_to("Tree")
    expect(page.get_by_role("heading", name="Predicting y")).to_be_visible()
    expect(page.get_by_role("radio", name="Histograms")).to_be_checked()
    expect(page.locator(".st-key-node_panel")).to_contain_text(" 2")
