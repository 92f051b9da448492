"""A map of 2,000 regions: against scikit-learn predicting a grid, and repainted in Chromium."""

import statistics

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import explorer
from benchmarks.measure import make_table, median_seconds, report
from explorer.analysis.maps.plane import MOST_POINTS, Plane
from explorer.analysis.maps.regions import find_regions
from explorer.data.dataset import Dataset
from tests.browser import App, chromium, serve

# From a click on a button to the first frame after the new figure has its points.
_REPAINT = """async label => {
  const chart = () => document.querySelector(".st-key-boundaries_map .js-plotly-plot")
  const frame = () => new Promise(requestAnimationFrame)
  const [before, start] = [chart().data, performance.now()]
  Array.from(document.querySelectorAll("button")).find(button => button.textContent === label).click()
  while (chart()?.data === before || !chart()?.querySelector(".point")) await frame()
  await frame()
  return (performance.now() - start) / 1000
}"""


def regions_against_a_grid(table: pd.DataFrame, leaves: int = 2000, side: int = 1000) -> None:
    tree = explorer.fit(table, "y", cp=None, min_split=2, max_leaves=leaves)
    plane = Plane.of(Dataset.prepare(table, "y"), [0, 1])
    theirs = DecisionTreeClassifier(max_leaf_nodes=leaves).fit(
        table[["x0", "x1"]].to_numpy(), table.y.cat.codes
    )
    grid = np.dstack(np.meshgrid(*(np.linspace(axis.low, axis.high, side) for axis in plane.axes))).reshape(
        -1, 2
    )
    others = {f"scikit-learn on a {side} × {side} grid": median_seconds(lambda: theirs.predict(grid))}
    report(
        f"{tree.n_leaves:,} exact regions", median_seconds(lambda: find_regions(tree, plane).boxes), others
    )


def repaint_seconds(app: App) -> float:
    times = []
    for label in ("Probability", "Classes") * 3:
        times.append(app.page.evaluate(_REPAINT, label))
        app.settle()
    return statistics.median(times)


def repaints(table: pd.DataFrame) -> None:
    with serve() as address, chromium() as browser:
        app = App(browser, address, "boundaries")
        iris = repaint_seconds(app)
        app.upload("noise.csv", table.to_csv(index=False).encode())
        app.enter("Rows to split", 2)
        app.click("More settings")
        app.enter("Most leaves", 2000)
        app.click("Prune")
        app.page.get_by_text("into 2,000 regions").wait_for()
        report(
            f"repaint of 2,000 regions and {MOST_POINTS:,} points",
            repaint_seconds(app),
            {"iris's 3 regions": iris},
        )


def main() -> None:
    table = make_table(20_000, 2)[["x0", "x1", "y"]]
    regions_against_a_grid(table)
    repaints(table)


if __name__ == "__main__":
    main()
