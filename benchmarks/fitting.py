"""`explorer.fit` from a DataFrame, sort included, against scikit-learn, rpart and YDF doing the same work."""

import tracemalloc
from functools import partial
from statistics import geometric_mean

import numpy as np
import pandas as pd
import ydf
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import explorer
from benchmarks.measure import make_table, median_seconds, report
from benchmarks.rpart import rpart_seconds


def our_seconds(table: pd.DataFrame, depth: int, surrogates: int = 0, criterion: str = "gini") -> float:
    return median_seconds(
        lambda: explorer.fit(
            table, "y", cp=None, max_depth=depth, max_surrogates=surrogates, criterion=criterion
        ),
        5,
    )


def their_seconds(table: pd.DataFrame, depth: int, surrogates: int = 0, criterion: str = "gini") -> float:
    # A negative cp keeps rpart from pruning; maxcompete and xval would be work that we do not do.
    control = f"cp = -1, maxdepth = {depth}, maxsurrogate = {surrogates}, maxcompete = 0, xval = 0"
    method = "anova" if table.y.dtype == float else "class"
    return rpart_seconds(table, method, control, criterion == "entropy", _repeats(table))


def ydf_seconds(table: pd.DataFrame, depth: int) -> float:
    is_regression = table.y.dtype == float
    learner = ydf.CartLearner(
        label="y",
        task=ydf.Task.REGRESSION if is_regression else ydf.Task.CLASSIFICATION,
        max_depth=depth + 1,  # its root has depth 1
        min_examples=7,
        validation_ratio=0.0,  # no pruning
    )
    rows = table if is_regression else table.assign(y=table.y.cat.codes)
    return median_seconds(partial(learner.train, rows, verbose=0), _repeats(table))


def _repeats(table: pd.DataFrame) -> int:
    return 1 if table.size > 5_000_000 else 3


def plain_cases(sizes: list[int]) -> None:
    ratios: dict[str, list[float]] = {"scikit-learn": [], "rpart": [], "YDF": []}
    for n_rows in sizes:
        for task, n_classes, model in (
            ("regression", 0, DecisionTreeRegressor),
            ("2 classes", 2, DecisionTreeClassifier),
        ):
            table = make_table(n_rows, n_classes, seed=n_rows)
            x, y = table.drop(columns="y"), table.y.cat.codes if n_classes else table.y
            for depth in (6, 30):
                learner = model(max_depth=depth, min_samples_split=20, min_samples_leaf=7)
                ours = our_seconds(table, depth)
                others = {
                    "scikit-learn": median_seconds(partial(learner.fit, x, y), _repeats(table)),
                    "rpart": their_seconds(table, depth),
                    "YDF": ydf_seconds(table, depth),
                }
                report(f"{n_rows:,} × 20, {task}, depth {depth}", ours, others)
                for name, seconds in others.items():
                    ratios[name].append(seconds / ours)
    print(
        "geometric mean:", ", ".join(f"{geometric_mean(each):.1f}× {name}" for name, each in ratios.items())
    )
    print(f"least ratio to any of them: {min(map(min, ratios.values())):.1f}×")


def harder_cases(n_rows: int = 100_000) -> None:
    two = make_table(n_rows, 2)
    features = two.drop(columns="y")
    shuffled = list("gcakelbhdjfi")
    categories = features.apply(lambda x: pd.Categorical(np.take(shuffled, pd.qcut(x, 12, labels=False))))
    blanks = features.mask(np.random.default_rng(1).random(features.shape) < 0.2)
    cases = {
        "entropy": (two, 0, "entropy"),
        "20 classes": (make_table(n_rows, 20), 0, "gini"),
        "categories of 12 levels": (categories.assign(y=two.y), 0, "gini"),
        "20% missing, 5 surrogates": (blanks.assign(y=two.y), 5, "gini"),
        "1,000 columns": (make_table(n_rows // 20, 2, 1000), 0, "gini"),
    }
    for name, (table, surrogates, criterion) in cases.items():
        ours, theirs = (seconds(table, 30, surrogates, criterion) for seconds in (our_seconds, their_seconds))
        report(f"{len(table):,} rows, {name}, depth 30", ours, {"rpart": theirs})


def peak_memory(n_rows: int) -> None:
    table = make_table(n_rows)
    tracemalloc.start()
    explorer.fit(table, "y", cp=None, max_surrogates=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"peak memory of a fit on {n_rows:,} × 20: {peak / table.memory_usage().sum():.1f}× the table")


def main(sizes: tuple[int, ...] = (10_000, 100_000, 1_000_000)) -> None:
    plain_cases(list(sizes))
    harder_cases()
    peak_memory(max(sizes))


if __name__ == "__main__":
    main()
