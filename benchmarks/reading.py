"""How long a clean 50 MB CSV takes to read, against pandas.read_csv. Run: python -m benchmarks.reading"""

import io
import statistics
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measure import make_table, median_seconds
from explorer.data.reading import ReadWarning, read, read_table
from tests.helpers import ROOT

SIZE = 50 * 2**20
ROWS = 700_000
REPEATS = 11


def tables() -> Iterator[tuple[str, pd.DataFrame]]:
    random = np.random.default_rng(0)
    decimals = pd.DataFrame(random.normal(50, 20, (ROWS, 20)).round(4)).add_prefix("x")
    whole = pd.DataFrame(random.integers(0, 1000, (ROWS, 20))).add_prefix("n")
    labels = pd.DataFrame(random.choice(["red", "green", "blue", "light grey"], (ROWS, 20))).add_prefix("c")
    mixed = pd.concat([decimals.iloc[:, :8], whole.iloc[:, :5], labels.iloc[:, :5]], axis=1)
    mixed["day"] = np.datetime64("2020-01-01") + random.integers(0, 2000, ROWS)
    mixed["x0"] = mixed["x0"].mask(random.random(ROWS) < 0.1)
    mixed["name"] = [f"Customer, no. {number}" for number in random.permutation(ROWS)]
    yield "mixed, with names and dates", mixed
    yield "mixed, with accents", mixed.replace("red", "rosé")
    yield "mixed, with line breaks in cells", mixed.replace("light grey", "light\ngrey")
    for name in ("ames_train", "titanic", "penguins"):
        path = ROOT / "datasets" / f"{name}.csv"
        copies = 2 * SIZE // path.stat().st_size  # more than enough
        yield f"{name}, resampled", pd.read_csv(path).sample(frac=copies, replace=True, random_state=0)
    yield "whole numbers", whole
    yield "decimals", decimals
    yield "decimals, with row names", decimals.reset_index(names="")
    yield "decimals, 15% missing", decimals.mask(random.random(decimals.shape) < 0.15)
    yield "decimals of 17 digits", make_table(ROWS, n_classes=2, n_features=10)
    yield "1,000 columns", make_table(10_000, n_features=999).round(3)
    yield "labels only, 4 to a column", labels

    def words(count: int) -> np.ndarray:
        known = ["".join(random.choice([*ascii_lowercase], random.integers(3, 14))) for _ in range(count)]
        return random.choice(known, ROWS)

    yield "labels only, 2 to 1,024", pd.DataFrame({f"c{power}": words(2**power) for power in range(1, 11)})


def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """In turns, as a machine's speed drifts from one second to the next."""
    turns = [(median_seconds(ours, 1), median_seconds(theirs, 1)) for _ in range(REPEATS)]
    our_seconds, their_seconds = map(statistics.median, zip(*turns, strict=True))
    print(
        f"{name:<48} ours {our_seconds:.3f} s, {our_seconds / their_seconds:.1f} times pandas's", flush=True
    )


def compare_both_ways(name: str, path: Path) -> None:
    """pandas reads a path on several cores, but an upload's bytes on one."""
    data = path.read_bytes()
    compare(f"{name}, uploaded", lambda: read(data, path.name), lambda: pd.read_csv(io.BytesIO(data)))
    compare(f"{name}, from a path", lambda: read_table(path), lambda: pd.read_csv(path))


def main() -> None:
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore", category=ReadWarning):
        path = Path(folder) / "table.csv"
        for name, table in tables():
            rows = SIZE * 1000 // len(table.head(1000).to_csv(index=False))
            table.head(rows).to_csv(path, index=False)
            compare_both_ways(name, path)


if __name__ == "__main__":
    main()
