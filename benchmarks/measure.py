"""What the benchmarks share: their data, their stopwatch and their output."""

import statistics
import time
from collections.abc import Callable

import numpy as np
import pandas as pd


def make_table(n_rows: int, n_classes: int = 0, n_features: int = 20, seed: int = 0) -> pd.DataFrame:
    """Normal features x0, x1, …, and a noisy target y that depends on five of them. 0 classes is regression."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n_features, n_rows))
    y = x[0] + np.sin(2 * x[1]) + x[2] * x[3] + np.abs(x[4]) + rng.normal(size=n_rows)
    table = pd.DataFrame({f"x{place}": column for place, column in enumerate(x)})
    return table.assign(y=pd.qcut(y, n_classes, [f"c{k}" for k in range(n_classes)]) if n_classes else y)


def median_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """With three or more repeats, the median leaves out a first run that compiles or warms up."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(case: str, ours: float, others: dict[str, float]) -> None:
    ratios = "  ".join(f"{name} {seconds:.3f} s ({seconds / ours:.1f}×)" for name, seconds in others.items())
    print(f"{case:<48} ours {ours:.3f} s  {ratios}", flush=True)
