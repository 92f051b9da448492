"""Features that give the target away, such as a copy of it or a code that was filled in afterwards.

With the rows sorted by such a feature, each row's target is nearly always that of its neighbour.
A row is never compared with itself, so a column of names gives nothing away.
"""

import numpy as np
import pandas as pd

from explorer.cart.records import Floats
from explorer.data.dataset import Dataset
from explorer.model.study import Study

MOST_ROWS = 3000
_MOST_MISMATCH = 0.02  # as a share of the mismatch between rows taken at random
_FEWEST_CHANCES = 15  # with fewer mismatches to expect, finding none could be luck


def giveaways_of(study: Study) -> list[str]:
    return study.data_memory.get("giveaways", lambda: giveaways(study.dataset))


def giveaways(dataset: Dataset) -> list[str]:
    """The features' names, judged on at most MOST_ROWS rows."""
    if len(dataset.features) == 1:
        return []
    sample, is_class = dataset.sample, dataset.target.has_levels
    # Shuffled, or a file sorted by its target would put equal targets side by side.
    rows = np.random.default_rng(0).choice(sample.n_rows, min(sample.n_rows, MOST_ROWS), replace=False)
    # Ranks, so that one huge value cannot decide.
    targets = sample.y[rows] if is_class else pd.Series(sample.y[rows]).rank().to_numpy()
    found = []
    for column, values in zip(dataset.features, sample.values[:, rows], strict=True):
        present = ~np.isnan(values)
        if present.mean() < 0.5:
            continue
        x, y = values[present], targets[present]
        is_band_of_target = not is_class and _follows(x, y, is_class=True, by_level=False)
        if is_band_of_target or _follows(y, x, is_class, by_level=column.kind == "category"):
            found.append(column.name)
    return found


def giveaway_sentence(name: str, target: str) -> str:
    return (
        f"“{name}” alone all but gives “{target}” away. If it is worked out from the target, or known "
        "only afterwards, leave it out."
    )


def _follows(y: Floats, x: Floats, is_class: bool, by_level: bool) -> bool:
    order = np.argsort(x, kind="stable")
    steps = np.diff(y[order])
    if by_level:
        steps = steps[np.diff(x[order]) == 0]
    if len(steps) < len(y) / 2:
        return False
    if not is_class:
        return len(steps) >= 2 * _FEWEST_CHANCES and bool(np.mean(steps**2) < _MOST_MISMATCH * 2 * y.var())
    shares = np.unique(y, return_counts=True)[1] / len(y)
    by_chance = len(steps) * float(1 - shares @ shares)
    unavoidable = 0 if by_level else len(shares) - 1  # one step from each class to the next
    mismatches = int(np.count_nonzero(steps)) - unavoidable
    return by_chance - unavoidable >= _FEWEST_CHANCES and mismatches <= _MOST_MISMATCH * (
        by_chance - unavoidable
    )
