"""The Pruning page and the Tree page's scores, as a visitor drives them."""

import re

import pytest
from playwright.sync_api import expect

from explorer.analysis.scoring import scores, validation
from explorer.analysis.scoring.pruning import Curve
from explorer.model.by_hand import HandSplit
from explorer.model.study import Study
from tests.apps import start, study_of, words_of


def strip_of(app):
    [body] = [
        element.proto.body for element in app.main.get("html") if 'class="scores"' in element.proto.body
    ]
    return {name: score for score, name in re.findall(r"<b>(.*?)</b> (.*?)<", body)}


def show(app, **keys):
    for key, value in keys.items():
        app.session_state[key] = value
    app.run()
    assert not app.exception, app.exception
    assert not app.error, app.error[0].value
    return words_of(app)


def test_scrubbing_refits_nothing_and_the_buttons_set_the_cp(monkeypatch):
    app = start("noisy_sine", "pruning")
    curve, before = Curve.of(study_of(app)), study_of(app)
    with monkeypatch.context() as patch:
        patch.setattr(validation, "grow", None)
        patch.setattr("explorer.model.study.grow", None)
        app.select_slider("pruning_leaves").set_value(3).run()
    assert "With 3 leaves, RMSE is" in words_of(app)
    assert study_of(app) is before
    assert curve.simplest < curve.best
    for button, step in (("best", curve.best), ("simplest", curve.simplest)):
        app.button(f"pruning_use_{button}").click().run()
        leaves = curve.table.splits[step] + 1
        assert study_of(app).tree.n_leaves == app.select_slider("pruning_leaves").value == leaves
    app.number_input("cp").set_value(0.9).run()
    assert app.select_slider("pruning_leaves").value == 1
    app.button("pruning_lift").click().run()
    assert app.select_slider("pruning_leaves").options[-1] == "101 leaves"


@pytest.mark.parametrize("data", ["root only", "mostly missing"])
def test_every_view_and_tab_says_something(data):
    app = start(data)
    assert "out-of-fold predictions" in show(app, tree_tab="Scores")
    app.radio("holdout_kind").set_value("share")
    assert "held-out prediction" in show(app, tree_tab="Scores")
    assert "A leaf fails if" in show(app, tree_tab="Leaves on new rows")
    app.switch_page("pages/pruning.py")
    assert "Click a tree" in show(app, pruning_view="grid")
    for control in ("max_depth", "min_split", "max_leaves", "cp"):
        assert "Verdict" in show(app, pruning_view="control", pruning_control=control)


def test_a_root_of_four_rows_explains_its_score():
    app = start("root only")
    assert strip_of(app) == {"training": "50.0%", "cross-validated": "0.0%", "always guessing": "50.0%"}
    assert "tips the majority" in words_of(app)


def test_the_diagram_and_its_sentence_come_before_any_fold(monkeypatch):
    def never_finish(*_):
        raise TimeoutError

    app = start()
    monkeypatch.setattr(scores, "map_folds", never_finish)
    app.selectbox("source").set_value("titanic").run()
    assert app.exception
    assert app.main.get("bidi_component")
    assert "The tree sorts 1,309 rows" in words_of(app)
    assert strip_of(app) == {"training": "79.6%", "cross-validated": "…", "always guessing": "61.8%"}


def test_a_hand_built_tree_is_scored_on_held_out_rows_instead_of_folds():
    app = start()
    old = study_of(app)
    choices = old.choices.changed(hand_splits=(HandSplit("", "Petal.Length", 2.5),))
    app.session_state["visit"].study = Study(old.source, choices)
    assert "splits that you chose by hand" in show(app, tree_tab="Scores")
    assert strip_of(app) == {"training": "66.7%", "always guessing": "33.3%"}
    app.button("tree_scores_hold_share").click().run()
    assert study_of(app).tree.by_hand
    assert list(strip_of(app)) == ["training", "held-out", "always guessing"]


def test_a_test_file_is_used_or_refused_without_loss():
    app = start()

    def upload(content):
        app.main.file_uploader[0].set_value(("new.csv", content, "text/csv")).run()

    header = b"Species,Sepal.Length,Sepal.Width,Petal.Length,Petal.Width\n"
    upload(header + b"setosa,5,3,1.4,0.2\nsetosa,6,3,5.5,2.1\n")
    assert strip_of(app)["held-out"] == "50.0%"
    upload(header.replace(b"Petal.Width", b"Width") + b"setosa,5,3,1.4,0.2\n")
    assert "Petal.Width" in app.error[0].value.replace("\\", "")
    assert strip_of(app)["held-out"] == "50.0%"


def test_in_a_browser_the_strip_fits_and_the_pictures_answer_clicks_and_keys(visit):
    app = visit()
    page = app.page
    expect(page.locator("p.scores")).to_be_in_viewport(ratio=1)
    page.goto(f"{app.address}/pruning")
    expect(page.locator("p.sentence")).to_contain_text("With 3 leaves")
    expect(page.locator("p.sentence")).to_be_in_viewport(ratio=1)
    expect(app.node(6)).not_to_have_attribute("opacity", ".6")
    page.get_by_role("slider", name="Leaves").press("ArrowLeft")
    expect(page.locator("p.sentence")).to_contain_text("With 2 leaves")
    expect(app.node(6)).to_have_attribute("opacity", ".6")
    app.settle()
    page.locator(".st-key-pruning_curve .scatterlayer .point").first.click(force=True)
    expect(page.locator("p.sentence")).to_contain_text("With 1 leaf")

    app.click("Stop early")
    expect(page.locator(".st-key-pruning_cell_4 button").last).to_contain_text("2 leaves")
    page.locator(".st-key-pruning_cell_4").click(position={"x": 80, "y": 50})
    expect(page.get_by_role("spinbutton", name="Rows per leaf")).to_have_value("5")
