"""A student in a real browser, with a hasty mouse or with none."""

import pytest
from playwright.sync_api import expect

from explorer.ui.text import literal


def button(app, name):
    return app.page.get_by_role("button", name=name).locator("visible=true").first


@pytest.mark.parametrize("path", ["", "tree"])
def test_the_top_bar_marks_the_tree_page_at_both_its_addresses(visit, path):
    app = visit(path)
    current = app.page.locator('[data-testid="stTopNavLink"][aria-current="page"]').locator("visible=true")
    expect(current).to_have_text("Tree")
    app.go_to("Lessons")
    button(app, "Start here").press("Enter")
    expect(button(app, "Next")).to_be_focused()
    expect(current).to_have_text("Tree")


def test_tab_enters_a_menu_and_closing_it_leads_back(visit):
    app = visit("instability")
    button(app, "Pick rows").press("Enter")
    app.settle()
    app.page.keyboard.press("Tab")
    expect(app.page.locator('[data-testid="stPopoverBody"] :focus')).to_have_count(1)
    app.page.get_by_label("Or type row numbers").fill("5")
    app.page.keyboard.press("Enter")
    expect(button(app, "Pick rows")).to_be_focused()


def test_a_tree_beside_the_node_panel_is_whole_and_readable(visit):
    app = visit("?data=ames&node=2")
    frame = app.page.locator(".canvas").bounding_box()
    tree = app.page.locator(".scene").bounding_box()
    assert frame["x"] <= tree["x"] <= frame["x"] + frame["width"] - tree["width"]
    assert app.page.locator(".scene").evaluate("scene => scene.getCTM().a") > 0.85
    expect(app.node(5)).to_be_visible()


def test_the_threshold_line_stays_clear_of_the_best_label(visit):
    app = visit("?lesson=impurity&step=3&present=true")
    label = app.page.locator("text", has_text="best:").bounding_box()
    line = app.page.locator(".cursor > .pen").first.bounding_box()
    assert label["x"] < line["x"] < label["x"] + label["width"]
    assert line["y"] + line["height"] <= label["y"] + 1


def test_ordinary_names_reach_screen_readers_without_backslashes():
    names = ["Petal.Length", "Gr_Liv_Area", "hours-per-week", "Income (k/year), in %", "age < 9.5"]
    assert [literal(name) for name in names] == names


def test_punctuation_in_a_label_shows_as_typed(visit):
    names = [
        "1. a",
        "2) b",
        "- c",
        "+ d",
        "> e",
        "_f_ g_h_i",
        "__j__",
        "k <- l",
        "m: n :red[o]",
        "www.p.example",
    ]
    rows = [",".join(str((row * (place + 2)) % 11) for place in range(len(names))) for row in range(40)]
    app = visit("predict")
    lines = [",".join([*names, "y"]), *(f"{row},{'ab'[place % 2]}" for place, row in enumerate(rows))]
    app.upload("names.csv", "\n".join(lines).encode())
    labels = app.page.get_by_test_id("stMain").get_by_test_id("stWidgetLabel")
    app.page.get_by_text("Other features").click()
    expect(labels.filter(has_text="example")).to_be_visible()
    app.settle()
    assert set(names) <= {text.replace("\u2060", "") for text in labels.all_text_contents()}


def test_a_small_laptop_shows_the_whole_sidebar_and_the_sentence_under_the_picture(visit):
    app = visit("pruning?data=titanic")
    app.page.set_viewport_size({"width": 1100, "height": 650})
    expect(button(app, "Reset settings")).to_be_in_viewport(ratio=1)
    expect(app.page.locator("p.sentence").first).to_be_in_viewport(ratio=1)
