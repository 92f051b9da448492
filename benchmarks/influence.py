"""`explorer.row_influence` against a loop that refits scikit-learn's tree without each row and predicts every row."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import explorer
from benchmarks.measure import make_table, median_seconds, report


def their_seconds(table: pd.DataFrame, max_depth: int, n_threads: int, n_timed: int) -> float:
    """Every refit costs the same, so `n_timed` of them are timed and scaled up to all rows."""
    is_regression = table.y.dtype == float
    x = table.drop(columns="y").to_numpy(np.float32)
    y = (table.y if is_regression else table.y.cat.codes).to_numpy()
    model = DecisionTreeRegressor if is_regression else DecisionTreeClassifier

    def refit(row: int) -> object:
        learner = model(max_depth=max_depth, min_samples_split=20, min_samples_leaf=7)
        return learner.fit(np.delete(x, row, axis=0), np.delete(y, row)).predict(x)

    with ThreadPoolExecutor(n_threads) as pool:
        return median_seconds(lambda: list(pool.map(refit, range(n_timed)))) * len(table) / n_timed


def main(n_rows: int = 2_000, n_timed: int = 40) -> None:
    for task, n_classes in (("2 classes", 2), ("regression", 0)):
        table = make_table(n_rows, n_classes)
        for name, cp, depth in (("cp 0.01", 0.01, 30), ("unpruned", None, 30), ("depth 4", None, 4)):
            tree = explorer.fit(table, "y", cp=cp, max_depth=depth)
            others = {
                "scikit-learn loop": their_seconds(table, depth, 1, n_timed),
                "the loop on all cores": their_seconds(table, depth, os.cpu_count() or 1, n_timed),
            }
            ours = median_seconds(partial(explorer.row_influence, tree, table))
            report(f"influence of {n_rows:,} × 20, {task}, {name}", ours, others)


if __name__ == "__main__":
    main()
