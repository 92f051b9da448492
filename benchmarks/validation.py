"""A default fit and its 10-fold cp table from a DataFrame, against rpart's default call, which does both."""

from functools import partial

import pandas as pd

import explorer
from benchmarks.measure import make_table, median_seconds, report
from benchmarks.rpart import rpart_seconds


def fit_and_validate(table: pd.DataFrame) -> pd.DataFrame:
    return explorer.cp_table(explorer.fit(table, "y"), table, folds=10)


def main(n_rows: int = 100_000) -> None:
    for task, n_classes, method in (("regression", 0, "anova"), ("2 classes", 2, "class")):
        table = make_table(n_rows, n_classes)
        ours = median_seconds(partial(fit_and_validate, table), 5)
        theirs = rpart_seconds(table, method, "xval = 10")
        report(f"{n_rows:,} × 20, {task}, fit and 10 folds", ours, {"rpart": theirs})


if __name__ == "__main__":
    main()
