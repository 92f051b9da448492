"""Both links between the map and the tree, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.apps import AWKWARD


def pixel(app, x, y):
    """Where the map draws a value, by Plotly's own reckoning."""
    app.page.locator(".point").first.wait_for(state="attached")
    return app.page.locator(".js-plotly-plot").evaluate(
        """(plot, [x, y]) => {
          const [{ xaxis, yaxis }, { left, top }] = [plot._fullLayout, plot.getBoundingClientRect()]
          return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)]
        }""",
        [x, y],
    )


def lit_corners(app):
    return app.page.locator("path.lit").evaluate(
        "path => { const box = path.getBoundingClientRect(); return [box.left, box.top] }"
    )


def test_the_map_and_the_tree_pick_out_nodes_in_each_other(visit):
    app = visit("boundaries")
    mouse, tip, sentence = app.page.mouse, app.page.locator(".tip"), app.page.locator("p.sentence")

    # Three pixels to either side of a threshold are two different leaves.
    x, y = pixel(app, 2.45, 0.9)
    mouse.move(x - 3, y)
    expect(tip).to_contain_text("Leaf 2: setosaPetal.Length < 2.45")
    mouse.move(x + 3, y)
    expect(tip).to_contain_text("Leaf 6: versicolorPetal.Length ≥ 2.45Petal.Width < 1.75")
    mouse.click(x + 3, y)
    expect(sentence).to_contain_text("Leaf 6 (54 rows")
    expect(app.node(6)).to_have_class(re.compile("selected"))
    assert lit_corners(app) == pytest.approx(pixel(app, 2.45, 1.75), abs=2.5)

    app.node(3).click()
    expect(sentence).to_contain_text("Node 3 (100 rows")
    app.settle()
    assert lit_corners(app) == pytest.approx(pixel(app, 2.45, 2.596), abs=2.5)

    # A drag zooms and selects nothing, and the zoom outlasts the next click.
    mouse.move(*pixel(app, 4, 2.2))
    mouse.down()
    mouse.move(*pixel(app, 6, 1.2), steps=4)
    mouse.up()
    app.settle()
    expect(sentence).to_contain_text("Node 3")
    zoomed = pixel(app, 5.5, 1.77)
    assert pixel(app, 2.45, 1)[0] < x - 200
    mouse.click(*zoomed)
    expect(sentence).to_contain_text("Leaf 7")
    app.settle()
    assert pixel(app, 5.5, 1.77) == zoomed
    app.go_to("Tree")
    expect(app.page.locator(".st-key-node_panel")).to_contain_text("Leaf 7")


def test_a_tip_shows_a_row_and_keeps_names_as_typed(visit):
    app = visit("boundaries")
    app.upload("names.csv", AWKWARD["awkward names"])
    app.choose("Across", "→ <b>bold</b>")
    expect(app.page.locator(".xtitle")).to_have_text("<b>bold</b>")
    box = app.page.locator(".point").first.bounding_box()
    app.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
    expect(app.page.locator(".tip .row")).to_contain_text(re.compile(r"Row \d+<b>bold</b>: "))
