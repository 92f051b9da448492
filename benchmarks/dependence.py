"""`explorer.partial_dependence` from a DataFrame, against scikit-learn's brute method on the same grid."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.inspection import partial_dependence
from sklearn.tree import DecisionTreeRegressor

import explorer
from benchmarks.measure import make_table, median_seconds, report

PAIR = ["x0", "x1"]
GRID = {name: np.linspace(-2, 2, 40) for name in PAIR}


def on_a_grid(table: pd.DataFrame, depth: int) -> None:
    x = table.drop(columns="y")
    tree = explorer.fit(table, "y", cp=None, max_depth=depth)
    theirs = DecisionTreeRegressor(max_depth=depth, min_samples_split=20, min_samples_leaf=7).fit(x, table.y)
    ours = median_seconds(lambda: explorer.partial_dependence(tree, table, PAIR, GRID), 5)
    brute = median_seconds(lambda: partial_dependence(theirs, x, PAIR, custom_values=GRID, method="brute"), 1)
    report(f"{len(table):,} rows, 40 × 40, {tree.n_leaves:,} leaves", ours, {"scikit-learn": brute})


def at_every_step(case: str, table: pd.DataFrame) -> None:
    tree = explorer.fit(table, "y", cp=None)
    for features in (PAIR[:1], PAIR):
        tracemalloc.start()
        n_steps = len(explorer.partial_dependence(tree, table, features))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        seconds = median_seconds(partial(explorer.partial_dependence, tree, table, features))
        report(f"{case}, {n_steps:,} exact steps, {peak / 1e6:.0f} MB", seconds, {})


def main(n_rows: int = 100_000) -> None:
    table = make_table(n_rows)
    for depth in (6, 30):
        on_a_grid(table, depth)
    at_every_step("no blanks", table)
    blanks = table.mask(np.random.default_rng(1).random(table.shape) < 0.2).assign(y=table.y)
    at_every_step("20% blanks", blanks)


if __name__ == "__main__":
    main()
