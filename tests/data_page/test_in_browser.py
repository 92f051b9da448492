"""Typing in the grid, and saving and opening a project, in a real browser."""

from playwright.sync_api import expect

from tests.apps import NAMES


def test_the_tree_follows_typed_cells_and_a_project_brings_them_back(visit):
    app = visit("data")
    page, odd = app.page, NAMES[-2]
    app.upload("rows.csv", f"{odd}~y\n".encode() + b"1~a\n4~b\n" * 11)
    expect(page.get_by_text("was read as a single column")).to_be_visible()
    page.get_by_role("combobox", name="Separator").fill("~")
    page.get_by_role("option", name="~").click()
    expect(page.get_by_role("textbox", name="Name of column 1")).to_have_value(odd)
    app.settle()
    page.get_by_role("textbox", name="Name of column 2").fill("kind")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The tree learns to predict “kind”")).to_be_visible()
    app.settle()
    app.click("Edit rows")
    expect(app.node(2)).to_contain_text("11 rows")

    grid = page.get_by_test_id("stDataFrame")
    grid.click(position={"x": grid.bounding_box()["width"] - 40, "y": 50})
    for typed, rows in (("5", "10 rows"), ("1", "11 rows")):  # the cursor moves down to the next row
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(typed)
        page.keyboard.press("Enter")
        expect(app.node(2)).to_contain_text(rows)
        app.settle()
    expect(page.get_by_text(f"In row 2, “{odd}” went from “4” to “1”.")).to_be_visible()
    page.get_by_role("button", name="Undo").first.click()
    expect(app.node(2)).to_contain_text("10 rows")

    app.settle()
    app.go_to("Export", "Use it")
    app.click("Project")
    with page.expect_download() as download:
        app.click("Save the project")
    assert download.value.suggested_filename == "rows.tree"
    other = visit()
    other.upload("rows.tree", download.value.path().read_bytes())
    expect(other.node(2)).to_contain_text("10 rows")
    expect(other.page.get_by_role("link", name="1 edit")).to_be_visible()
