"""`tree.predict` on a DataFrame of a million rows, against scikit-learn with a tree grown to the same limits."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import explorer
from benchmarks.measure import make_table, median_seconds, report


def compare(case: str, training: pd.DataFrame, rows: pd.DataFrame, depth: int) -> None:
    tree = explorer.fit(training, "y", cp=None, max_depth=depth)
    model = DecisionTreeClassifier if tree.is_classifier else DecisionTreeRegressor
    learner = model(max_depth=depth, min_samples_split=20, min_samples_leaf=7)
    learner.fit(training.drop(columns="y"), training.y)
    for method in ("predict", "predict_proba")[: 1 + tree.is_classifier]:
        ours, theirs = (median_seconds(partial(getattr(each, method), rows), 5) for each in (tree, learner))
        report(f"{case}, depth {depth}, {method}", ours, {"scikit-learn": theirs})


def with_blanks(table: pd.DataFrame) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    return table.assign(
        **{name: table[name].mask(rng.random(len(table)) < 0.2) for name in table if name != "y"}
    )


def main(n_rows: int = 1_000_000, n_training: int = 50_000) -> None:
    rows = make_table(n_rows, seed=1).drop(columns="y")
    print(f"{n_rows:,} × 20 new rows; trees grown on {n_training:,}")
    for depth in (3, 6, 30):
        compare("regression", make_table(n_training), rows, depth)
        compare("2 classes", make_table(n_training, 2), rows, depth)
    compare("20% missing", with_blanks(make_table(n_training)), with_blanks(rows), 30)


if __name__ == "__main__":
    main()
