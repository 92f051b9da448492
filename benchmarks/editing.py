"""An edit of one cell, up to the new tree: against reading the file again with pandas and refitting scikit-learn."""

import io

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from benchmarks.measure import make_table, median_seconds, report
from explorer.data.edits import Cell, Edit
from explorer.data.source import File, file_source
from explorer.model.study import Choices, Study


def one_edit(n_rows: int) -> None:
    content = make_table(n_rows, 2).round(4).to_csv(index=False).encode()
    source = file_source(File.read("table.csv", content))
    choices, edits = Choices.default(source).changed(max_depth=6), (Edit((Cell(5, "x0", "1.5"),)),)

    def again() -> None:
        table = pd.read_csv(io.BytesIO(content))
        DecisionTreeClassifier(max_depth=6).fit(table.drop(columns="y"), table["y"])

    ours = median_seconds(lambda: Study(source.with_edits(edits), choices).tree)
    report(
        f"edit a cell of {n_rows:,} × 20, and refit", ours, {"pandas and scikit-learn": median_seconds(again)}
    )


if __name__ == "__main__":
    for size in (2000, 100_000):
        one_edit(size)
