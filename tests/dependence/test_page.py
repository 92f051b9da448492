"""The Dependence page."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.apps import figures_of, start, words_of


def show(app, **choices):
    for name, value in choices.items():
        app.session_state[f"dependence_{name}"] = value
    app.run()
    assert not app.exception and not app.error, (choices, app.exception)
    return words_of(app)


def test_it_opens_on_the_most_used_features_and_explains_the_flat_one():
    app = start("mtcars", "dependence")
    labels = [each["text"] for each in figures_of(app)[0]["layout"]["annotations"]]
    assert labels[1:5] == ["<b>cyl</b>", "<b>disp</b>", "Flat: a surrogate that no row needs", "<b>hp</b>"]
    assert "disp ranks second in importance, yet its curve is flat" in words_of(app)


@pytest.mark.parametrize(
    "data",
    ["root only", "one feature", "all categorical", "mostly missing", "26 classes", "40 towns", "dates"],
)
def test_every_view_works(data):
    app = start(data, "dependence")
    app.session_state["forest_trees"] = 3
    assert "curve averages" in show(app, forest=True)
    assert "The thin lines are" in show(app, view="one", rows=True, centred=True)
    expected = "needs two features" if data == "one feature" else "set both features"
    assert expected in show(app, view="two")
    assert expected in show(app, shape="surface")


def test_blank_and_constant_columns_are_no_dead_end():
    rows = "".join(f"{k % 9},,7,{'ab'[k % 9 > 4]}\n" for k in range(60))
    app = start(f"u,blank,same,y\n{rows}".encode(), "dependence")
    visit = app.session_state["visit"]
    study = visit.study
    visit.study = type(study)(study.source, replace(study.choices, features=("u", "same", "blank")))
    assert "u moves the mean probability of y = b" in show(app)
    assert "never asks about same" in show(app, view="one", feature="same")
    assert "same changes nothing" in show(app, view="two")
    assert app.selectbox("dependence_second_box").options == ["u"]


def test_choices_give_way_to_other_data_and_come_back():
    app = start("titanic", "dependence")
    assert "As age passes 9.5, the mean probability of died rises" in show(
        app, view="one", feature="age", **{"class": "died"}
    )
    app.selectbox("source").set_value("iris").run()
    assert "As Petal.Length passes 2.45" in words_of(app)
    app.selectbox("source").set_value("titanic").run()
    assert "As age passes 9.5" in words_of(app)


def test_a_small_chart_opens_and_its_jump_selects_the_node(visit):
    app = visit("dependence")
    expect(app.page.get_by_text("Flat: a surrogate that no row needs")).to_have_count(2)
    point_and_click(app, app.page.locator(".subplot.xy .barlayer .point"))
    expect(app.page.get_by_text("As Petal.Width passes 1.75")).to_be_visible()
    expect(app.page.locator(".annotation-text")).to_have_text("node 3")
    point_and_click(app, app.page.locator(".scatterlayer .point").last)
    app.go_to("Tree")
    expect(app.page.locator(".node.selected")).to_have_attribute("data-node", "3")


def point_and_click(app, mark):
    """Plotly lays a cover over its marks, and takes a click to be on whatever it shows as pointed at."""
    mark.hover(force=True)
    expect(app.page.locator(".hovertext")).to_be_visible()
    mark.click(force=True)
    app.settle()
