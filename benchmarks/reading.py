"""How long reading a clean 50 MB CSV takes, as a ratio to pandas.read_csv. Run: python -m benchmarks.reading"""

import io
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from explorer.data.reading import read

SIZE = 50 * 2**20
REPEATS = 3


def tables(rows: int) -> dict[str, pd.DataFrame]:
    random = np.random.default_rng(0)
    decimals = pd.DataFrame(random.normal(50, 20, (rows, 20)).round(4)).add_prefix("x")
    whole = pd.DataFrame(random.integers(0, 1000, (rows, 20))).add_prefix("n")
    labels = pd.DataFrame(random.choice(["red", "green", "blue", "light grey"], (rows, 20))).add_prefix("c")
    mixed = pd.concat([decimals.iloc[:, :8], whole.iloc[:, :5], labels.iloc[:, :5]], axis=1)
    mixed["day"] = np.datetime64("2020-01-01") + random.integers(0, 2000, rows)
    mixed["x0"] = mixed["x0"].mask(random.random(rows) < 0.1)
    mixed["name"] = [f"Customer, no. {number}" for number in random.permutation(rows)]
    return {"decimals": decimals, "whole numbers": whole, "labels": labels, "mixed, with names": mixed}


def seconds(work: Callable[[], object]) -> np.ndarray:
    """On the clock, and of processor time."""
    start = np.array([time.perf_counter(), time.process_time()])
    work()
    return np.array([time.perf_counter(), time.process_time()]) - start


def main() -> None:
    for name, table in tables(700_000).items():
        rows = SIZE * 1000 // len(table.head(1000).to_csv(index=False))
        data = table.head(rows).to_csv(index=False).encode()
        ours, theirs = np.min(
            [
                [seconds(partial(read, data, "table.csv")), seconds(partial(pd.read_csv, io.BytesIO(data)))]
                for _ in range(REPEATS)
            ],
            axis=0,
        )
        clock, processor = ours / theirs
        print(
            f"{name:18} {ours[0]:.2f} s, {clock:.2f} × pandas.read_csv ({processor:.2f} × in processor time)"
        )


if __name__ == "__main__":
    main()
