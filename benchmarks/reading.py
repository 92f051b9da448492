"""How long a clean 50 MB CSV takes to read, against pandas.read_csv. Run: python -m benchmarks.reading"""

import io
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measure import median_seconds, report
from explorer.data.reading import read, read_table

SIZE = 50 * 2**20
REPEATS = 9


def tables(rows: int) -> dict[str, pd.DataFrame]:
    random = np.random.default_rng(0)
    decimals = pd.DataFrame(random.normal(50, 20, (rows, 20)).round(4)).add_prefix("x")
    whole = pd.DataFrame(random.integers(0, 1000, (rows, 20))).add_prefix("n")
    labels = pd.DataFrame(random.choice(["red", "green", "blue", "light grey"], (rows, 20))).add_prefix("c")
    mixed = pd.concat([decimals.iloc[:, :8], whole.iloc[:, :5], labels.iloc[:, :5]], axis=1)
    mixed["day"] = np.datetime64("2020-01-01") + random.integers(0, 2000, rows)
    mixed["x0"] = mixed["x0"].mask(random.random(rows) < 0.1)
    mixed["name"] = [f"Customer, no. {number}" for number in random.permutation(rows)]
    kinds = {"decimals": decimals, "whole numbers": whole, "labels": labels, "mixed, with names": mixed}
    return kinds | {"mixed, with accents": mixed.replace("red", "rosé")}


def compare(name: str, path: Path) -> None:
    """pandas reads a path on several cores, but an upload's bytes on one."""
    seconds = partial(median_seconds, repeats=REPEATS)
    data = path.read_bytes()
    theirs = seconds(lambda: pd.read_csv(io.BytesIO(data)))
    report(f"{name}, uploaded", seconds(lambda: read(data, path.name)), {"pandas": theirs})
    theirs = seconds(lambda: pd.read_csv(path))
    report(f"{name}, from a path", seconds(lambda: read_table(path)), {"pandas": theirs})


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, table in tables(700_000).items():
            rows = SIZE * 1000 // len(table.head(1000).to_csv(index=False))
            table.head(rows).to_csv(path, index=False)
            compare(name, path)


if __name__ == "__main__":
    main()
