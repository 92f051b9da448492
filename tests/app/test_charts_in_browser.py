"""The component that shows every Plotly figure."""

import pytest
from playwright.sync_api import expect

from explorer.data.source import example_source

PLOT = ".js-plotly-plot"


def click_point(app, point):
    point.wait_for(state="attached")
    box = point.bounding_box()
    app.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
    app.page.wait_for_timeout(200)  # Plotly takes a click to be on what it shows as pointed at
    app.page.mouse.down()
    app.page.mouse.up()
    app.settle()


def drag(app, box, start, end):
    for turn, (across, down) in enumerate([start, end]):
        app.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=5)
        (app.page.mouse.up if turn else app.page.mouse.down)()


def test_a_chart_stays_in_place_and_follows_its_figure_the_theme_and_the_window(visit):
    app = visit("boundaries")
    plot, title = app.page.locator(PLOT), app.page.locator(".xtitle")
    expect(title).to_have_css("fill", "rgb(28, 36, 48)")
    first = plot.element_handle()
    app.click("Probability")
    expect(plot).to_contain_text("Probability of")
    assert first.evaluate("plot => plot.isConnected")

    app.page.emulate_media(color_scheme="dark")
    expect(plot.locator("svg").first).to_have_css("background-color", "rgb(17, 21, 28)")
    app.page.set_viewport_size({"width": 1700, "height": 900})
    app.settle()
    assert plot.locator("svg").first.bounding_box() == pytest.approx(
        app.page.locator(".st-key-boundaries_map_area").bounding_box(), abs=1
    )


def x_range(app):
    app.settle()
    return app.page.locator(PLOT).first.evaluate("plot => plot._fullLayout.xaxis.range")


def test_a_zoom_outlasts_a_new_tree_and_is_reset_to_the_axes_now_shown(visit):
    app = visit("boundaries?data=titanic")
    app.choose("Across", "→ age")
    whole = x_range(app)
    assert whole[0] < 0 and whole[1] > 80
    drag(app, app.page.locator(".nsewdrag").bounding_box(), (0.2, 0.2), (0.6, 0.6))
    zoomed = x_range(app)
    app.enter("Rows per leaf", 60)
    assert whole[0] < zoomed[0] and x_range(app) == zoomed
    app.page.locator('[data-title="Reset axes"]').click()
    assert x_range(app) == whole


def test_a_figure_that_arrives_while_its_place_is_hidden_is_drawn(visit):
    app = visit("boundaries")
    expect(app.page.locator(".xtitle")).to_have_text("Petal.Length")
    hiding = app.page.add_style_tag(content=".chart { display: none }")
    app.choose("Across", "→ Sepal.Width")
    hiding.evaluate("style => style.remove()")
    expect(app.page.locator(".xtitle")).to_have_text("Sepal.Width")


def test_a_click_on_the_error_curve_moves_to_that_tree(visit):
    app = visit("pruning")
    click_point(app, app.page.locator(".st-key-pruning_curve .point").first)
    expect(app.page.locator("p.sentence")).to_contain_text("With 1 leaf")


def test_a_box_deletes_its_rows_and_leaves_no_selection(visit):
    app = visit("instability")
    app.click("Restore all")
    app.click("Maps")
    chart = app.page.locator(PLOT).first
    chart.hover()
    chart.locator('[data-title="Box Select"]').click()
    drag(app, chart.locator(".nsewdrag").bounding_box(), (0.25, 0.65), (0.005, 0.995))
    n_setosa = (example_source("iris").table["Species"] == "setosa").sum()
    expect(app.page.locator("p.sentence")).to_contain_text(f"Deleting {n_setosa} rows")
    expect(chart.locator(".selectionlayer path, .select-outline")).to_have_count(0)


def test_a_3d_picture_stays_turned_when_a_node_is_lit(visit):
    app = visit("boundaries?data=mtcars")
    app.click("3D steps")
    plot = app.page.locator(PLOT)
    plot.locator(".gl-container canvas").first.wait_for()

    def eye():
        app.settle()
        return plot.evaluate("plot => plot._fullLayout.scene._scene.getCamera().eye")

    at_first = eye()
    drag(app, plot.bounding_box(), (0.5, 0.5), (0.7, 0.5))
    turned = eye()
    app.node(2).click()
    expect(app.page.locator("p.sentence")).to_contain_text("ode 2")
    assert eye() == pytest.approx(turned, abs=0.05)
    assert turned != pytest.approx(at_first, abs=0.2)
