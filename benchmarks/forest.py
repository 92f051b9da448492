"""A forest from a DataFrame, with its out-of-bag error, against scikit-learn's on the same cores and settings."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from benchmarks.measure import make_table, median_seconds, report
from explorer.analysis.stability.forest import Nursery, Recipe, grown_in_full, usual_features_per_split
from explorer.cart.settings import Settings
from explorer.data.dataset import Dataset


def our_error(table: pd.DataFrame, n_trees: int) -> float:
    dataset = Dataset.prepare(table, "y")
    recipe = Recipe(grown_in_full(Settings(), dataset), usual_features_per_split(dataset))
    return float(Nursery(dataset, recipe).forest(n_trees).errors[-1])


def their_error(table: pd.DataFrame, n_trees: int) -> float:
    x, shared = table.drop(columns="y"), {"oob_score": True, "n_jobs": -1, "random_state": 1}
    if table.y.dtype == float:
        forest = RandomForestRegressor(n_trees, max_features=x.shape[1] // 3, min_samples_leaf=5, **shared)
        return float(np.mean((forest.fit(x, table.y).oob_prediction_ - table.y) ** 2))
    return 1 - RandomForestClassifier(n_trees, **shared).fit(x, table.y.cat.codes).oob_score_


def peak_memory(n_rows: int, n_trees: int) -> None:
    table = make_table(n_rows, 2)
    tracemalloc.start()
    our_error(table, n_trees)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"peak memory of {n_trees} trees on {n_rows:,} × 20: {peak / 1e6:.0f} MB")


def main(n_rows: int = 20_000, n_trees: int = 100) -> None:
    for task, n_classes in (("2 classes", 2), ("regression", 0)):
        table = make_table(n_rows, n_classes)
        errors = our_error(table, n_trees), their_error(table, n_trees)
        ours, theirs = (median_seconds(partial(grow, table, n_trees), 1) for grow in (our_error, their_error))
        report(f"{n_trees} trees on {n_rows:,} × 20, {task}", ours, {"scikit-learn": theirs})
        print("  out-of-bag error: ours {:.4f}, scikit-learn {:.4f}".format(*errors))
    peak_memory(5 * n_rows, 5 * n_trees)


if __name__ == "__main__":
    main()
