"""The Tree page in a real browser."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.apps import AWKWARD, NAMES


def view(app):
    return app.page.locator(".scene").get_attribute("transform")


def test_a_click_opens_a_node(visit):
    app = visit()
    app.node(1).click()
    panel = app.page.locator(".st-key-node_panel")
    expect(panel.get_by_role("row").filter(has_text="Petal.Width < 0.8").first).to_contain_text("tied")
    app.click("Surrogates")
    expect(panel.get_by_role("row", name="Sepal.Length < 5.45 92% 0.760")).to_be_visible()
    app.node(2).click()
    expect(panel).to_contain_text("If Petal.Length is below 2.45, the tree predicts Species = setosa.")
    expect(panel).to_contain_text("It is pure")
    app.click("Close")
    expect(panel).to_have_count(0)


def test_mouse_pans_zooms_folds_and_the_view_survives_a_setting(visit):
    app = visit()
    page, fitted, before = app.page, view(app), app.node(1).bounding_box()
    page.mouse.move(400, 300)
    page.mouse.down()
    page.mouse.move(460, 340, steps=3)
    page.mouse.up()
    panned = app.node(1).bounding_box()
    assert (panned["x"] - before["x"], panned["y"] - before["y"]) == pytest.approx((60, 40), abs=0.5)
    page.mouse.wheel(0, -100)
    app.settle()
    assert app.node(1).bounding_box()["width"] > before["width"] * 1.1

    moved = view(app)
    app.enter("Pruning: cp", 0.45)
    expect(app.node(6)).to_have_count(0)
    assert view(app) == moved
    app.enter("Pruning: cp", 0.01)
    app.click("Fit")
    assert view(app) == fitted

    app.node(3).hover()
    app.node(3).locator(".fold").click()
    expect(app.node(3)).to_contain_text("+ 2 leaves")
    app.click("Unfold")
    expect(app.node(6)).to_be_visible()
    app.click("Fold")
    expect(app.node(6)).to_have_count(0)


def test_the_keyboard_does_it_all(visit):
    app = visit()
    press = app.page.locator(".canvas").press
    for key in ("ArrowDown", "ArrowRight", "Space"):
        press(key)
    expect(app.node(3)).to_contain_text("+ 2 leaves")
    press("Space")
    expect(app.node(6)).to_be_visible()
    fitted = view(app)
    for key in ("+", "Shift+ArrowLeft"):
        before = view(app)
        press(key)
        assert view(app) != before
    press("0")
    assert view(app) == fitted
    for key in ("ArrowDown", "Enter"):
        press(key)
    expect(app.page.get_by_role("heading", name="Leaf 6")).to_be_visible()
    press("Escape")
    expect(app.page.get_by_role("heading", name="Leaf 6")).to_have_count(0)


def test_three_downloads(visit):
    app = visit()
    app.click("Download")
    saved = {}
    for label in ("SVG drawing", "PNG picture", "DOT for Graphviz"):
        with app.page.expect_download() as download:
            app.page.get_by_role("button", name=label).click()
        saved[download.value.suggested_filename] = download.value.path()
    drawing, picture = ElementTree.parse(saved["tree.svg"]).getroot(), Image.open(saved["tree.png"])
    assert "Petal.Length < 2.45" in drawing.itertext()
    assert picture.width == 3 * int(drawing.get("width"))
    assert (0, 0x72, 0xB2) in {
        colour for _, colour in picture.convert("RGB").getcolors(10**6)
    }  # setosa's bar
    assert "3 -> 7" in saved["tree.dot"].read_text()


def test_names_show_as_typed_in_all_three_views(visit):
    app = visit()
    app.upload("![a](b).csv", AWKWARD["awkward names"])
    expect(app.node(2)).to_contain_text("R&D < ")
    app.node(1).click()
    for name in NAMES:
        expect(app.page.locator(".st-key-node_panel")).to_contain_text(name)
    app.click("Histograms")
    expect(app.node(1).locator("[data-threshold]")).to_have_count(1)
    app.click("Graphviz")
    for text in ("R&D", 'size 6"', "<b>bold</b>", ">=5"):
        expect(app.page.get_by_test_id("stGraphVizChart")).to_contain_text(text)


@pytest.mark.parametrize("data", ["Titanic", "Ames house prices"])
def test_text_fits_its_box_and_the_diagram_fits_the_screen(visit, data):
    app = visit()
    app.choose("Data", data)
    faults = app.page.locator(".node").evaluate_all(
        """nodes => nodes.flatMap(node => {
            const box = node.querySelector(".box").getBoundingClientRect()
            const texts = [...node.querySelectorAll(":scope > text")].map(text => text.getBoundingClientRect())
            const inside = texts.filter(text => text.bottom > box.top + 4)
            const spills = inside.some(text => text.left < box.left || text.right > box.right)
            const overlap = (a, b) => Math.abs(a.bottom - b.bottom) < 3 && a.left < b.left && b.left < a.right
            const collides = inside.some(a => inside.some(b => overlap(a, b)))
            const tiny = texts.some(text => text.height < 10.99) // 11 pixels, less rounding error
            const offScreen = box.bottom > innerHeight || box.right > innerWidth
            return spills || collides || tiny || offScreen ? [node.dataset.node] : []
        })"""
    )
    assert faults == []
