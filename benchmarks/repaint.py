"""From a key press in Chromium to the frame that shows the last change to a picture on the screen."""

import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.measure import make_table, report
from explorer.data.source import example_source
from tests.browser import App, chromium, serve

_HERE = Path(__file__).parent
# Each page, and the buttons that lead to its views after the first.
VIEWS = {
    "tree": (),
    "splits": ("Impurity curves", "Gini or entropy?", "Watch it grow"),
    "boundaries": (),
    "importance": (),
    "dependence": ("One feature", "Two features"),
    "build": ("Compare with CART",),
    "pruning": ("Stop early", "One control"),
    "instability": ("Row influence", "Resample"),
    "forest": ("Members", "Delete rows"),
    "predict": ("Map",),
}


def _median(times: Sequence[float | None]) -> float | None:
    return statistics.median(filter(None, times)) if any(times) else None


def seconds_after(app: App, control: Any, key: str) -> float | None:
    """None if no picture changed."""
    control.focus()
    app.page.evaluate((_HERE / "repaint.js").read_text())
    app.page.keyboard.press(key)
    app.settle()
    app.page.wait_for_timeout(350)
    return app.page.evaluate("clock.painted && (clock.painted - clock.pressed) / 1000")


def step_depth(app: App, keys: Sequence[str]) -> float | None:
    slider = app.page.get_by_role("slider", name="Greatest depth")
    return _median([seconds_after(app, slider, key) for key in keys])


def set_depth_to_one(app: App) -> None:
    for key in ("Home", "ArrowRight"):
        app.page.get_by_role("slider", name="Greatest depth").press(key)
    app.settle()


@contextmanager
def saved(table: pd.DataFrame) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        table.to_parquet(path := f"{folder}/rows.parquet")
        yield path


def against_a_plain_page(browser: Any, name: str, table: pd.DataFrame) -> None:
    """Both draw the unpruned tree, stepping from depth 1 to 5 and back, twice."""
    keys = (["ArrowRight"] * 4 + ["ArrowLeft"] * 4) * 2
    with saved(table) as path:
        with serve(path, quiet=True) as address:
            app = App(browser, address)
            app.enter("Rows to split", 2)
            app.click("Prune")
            set_depth_to_one(app)
            ours = step_depth(app, keys)
            app.page.close()
        command = [sys.executable, "-m", "streamlit", "run", "plain_app.py", path]
        private = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.headless=true")
        with serve(command=command, cwd=_HERE, flags=(*private, "--server.port"), quiet=True) as address:
            app = App(browser, address)
            theirs = step_depth(app, keys)
            app.page.close()
    assert ours and theirs, "no picture changed"
    report(f"depth to repainted tree, {name}", ours, {"plain page": theirs})


def time_controls(app: App, n_rows: int) -> str:
    """Three changes of the rows per leaf, which make the tree grow again, and three steps of depth."""
    box, regrown = app.page.get_by_role("spinbutton", name="Rows per leaf"), []
    for share in (100, 30, 10):
        box.fill(str(n_rows // share))
        regrown.append(seconds_after(app, box, "Enter"))
    app.enter("Rows per leaf", 7)
    set_depth_to_one(app)
    times = {"depth": step_depth(app, ["ArrowRight"] * 3), "rows per leaf": _median(regrown)}
    app.click("Reset settings")
    times |= time_own_controls(app)
    return "  ".join(f"{control} {seconds:.2f} s" for control, seconds in times.items() if seconds)


def time_own_controls(app: App) -> dict[str, float | None]:
    """Three steps of each slider on the page itself, and of its first menu."""
    page, times = app.page.get_by_test_id("stMain"), {}
    for slider in page.get_by_role("slider").all():
        steps = [seconds_after(app, slider, key) for key in ("ArrowLeft", "ArrowLeft", "ArrowRight")]
        times[slider.get_attribute("aria-label")] = _median(steps)
    for menu in page.get_by_role("combobox").all()[:1]:
        steps = []
        for _ in range(3):
            menu.click()
            menu.press("ArrowDown")
            steps.append(seconds_after(app, menu, "Enter"))
        times[menu.get_attribute("aria-label")] = _median(steps)
    return times


def every_page(browser: Any, name: str, table: pd.DataFrame, pages: Sequence[str]) -> None:
    with saved(table) as path, serve(path, quiet=True) as address:
        for page in pages:
            for view in ("", *VIEWS[page]):
                app = App(browser, address, page)
                if view:
                    app.click(view)
                case = f"{name}: {page} {view}"
                print(f"{case:<48} {time_controls(app, len(table))}", flush=True)
                app.page.close()


def main(pages: Sequence[str] = tuple(VIEWS)) -> None:
    large, ames = make_table(100_000, 2), example_source("ames").table
    with chromium() as browser:
        if "tree" in pages:
            against_a_plain_page(browser, "iris", example_source("iris").table)
            against_a_plain_page(browser, "100,000 × 20", large)
        every_page(browser, "Ames", ames, pages)
        every_page(browser, "100,000 × 20", large, pages)


if __name__ == "__main__":
    main(sys.argv[1:] or tuple(VIEWS))
