"""The drag, the level mover and the player, in Chromium."""

from playwright.sync_api import expect


def test_dragging_stepping_and_typing_a_threshold(visit):
    app = visit("splits")
    page = app.page
    first_side, cost, arithmetic = (
        page.locator(".card").first,
        page.locator(".sum .cost"),
        page.locator(".arithmetic"),
    )
    expect(cost).to_have_text("0.3333")

    grip = page.locator(".grip").bounding_box()
    five = page.locator(".picture text").get_by_text("5", exact=True).bounding_box()
    page.mouse.move(grip["x"] + grip["width"] / 2, grip["y"] + 5)
    page.mouse.down()
    page.mouse.move(five["x"] + five["width"] / 2 - 4, grip["y"], steps=5)
    # The button is still down, so Python has heard nothing yet.
    expect(first_side).to_contain_text("Petal.Length < 4.95")
    expect(first_side).to_contain_text("104 rows")
    expect(page.locator(".count")).to_have_text(["50", "0", "48", "2", "6", "44"])
    expect(cost).to_have_text("0.4086")
    expect(arithmetic).to_contain_text("Petal.Length < 2.45")
    page.mouse.up()
    expect(arithmetic).to_contain_text("Petal.Length < 4.95")

    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(arithmetic).to_contain_text("Petal.Length < 4.75")
    expect(page.get_by_role("spinbutton", name="Threshold")).to_have_value("4.75")

    app.enter("Threshold", 3.1416)
    expect(first_side).to_contain_text("Petal.Length < 3.1416")
    expect(first_side).to_contain_text("51 rows")
    page.get_by_role("slider", name="Split threshold").press("Enter")
    expect(arithmetic).to_contain_text("Petal.Length < 2.45")

    page.get_by_role("button", name="Sepal.Width < 3.35").click()
    expect(first_side).to_contain_text("Sepal.Width < 3.35")


def test_moving_levels_and_playing_growth(visit):
    app = visit("splits")
    page = app.page
    app.choose("Data", "Play outside")
    expect(page.locator(".level")).to_have_text(["Overcast", "Rainy", "Sunny"])
    page.get_by_role("button", name="Sunny", exact=True).click()
    expect(page.locator(".card").first).to_contain_text("Outlook = Overcast, Sunny")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".verdict")).to_contain_text("one side is empty")
    page.get_by_role("button", name="Cut after Rainy").click()
    expect(page.locator(".arithmetic")).to_contain_text("9/14 × 0.3457 + 5/14 × 0.48")

    app.choose("Data", "Iris")
    app.click("Watch it grow")
    expect(page.locator("[data-node]")).to_have_count(3)
    page.locator(".st-key-splits_play button").click()
    expect(page.locator("[data-node]")).to_have_count(5)
    expect(page.locator(".sentence")).to_contain_text("Split 2 of 2")
    expect(page.locator(".st-key-splits_play")).to_contain_text("Play")
