"""A table at a glance: what each column holds, and what the tree makes of the whole."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from explorer.cart.records import Floats, Ints
from explorer.data.columns import Column, cell_text, kind_of
from explorer.data.source import Source
from explorer.data.suggest import suggest_task, target_and_reason
from explorer.model.numbers import count_text, list_text, number_text, value_text
from explorer.model.study import Study

MOST_BARS, _BINS = 12, 30


@dataclass(frozen=True)
class Profile:
    kind: str
    n_missing: int
    counts: Ints  # by bar and class; the last "class" is the rows without one
    labels: tuple[str, ...]  # of each bar
    ends: tuple[str, str] | None  # of a histogram's axis; None where each bar is one value
    summary: str


def class_codes(study: Study) -> Ints:
    """For each row of the whole table. Rows without a class, and all rows in regression, get the last code."""
    target, table = study.dataset.target, study.source.table
    if not target.has_levels:
        return np.zeros(len(table), np.int64)
    return np.nan_to_num(target.encode(table[target.name]), nan=len(target.levels)).astype(np.int64)


def profile(cells: pd.Series, classes: Ints, n_classes: int) -> Profile:
    kind, present = kind_of(cells), cells.notna().to_numpy()
    if not present.any():
        return Profile(kind, len(cells), np.zeros((0, n_classes + 1), np.int64), (), None, "no values")
    filled, ends = cells[present], None
    is_measure = kind in ("number", "date")
    if is_measure and (
        filled.head(1000).nunique() > MOST_BARS or filled.nunique() > MOST_BARS or kind == "date"
    ):
        column = Column(cells.name, kind)
        values = column.encode(filled)
        bars, edges = _bins(values)
        texts = [value_text(column, edge) for edge in edges]
        labels = [f"{low} to {high}" for low, high in pairwise(texts)]
        ends = value_text(column, values.min()), value_text(column, values.max())
        middle = float(np.quantile(values, 0.5, method="lower" if kind == "date" else "linear"))
        summary = f"median {value_text(column, middle) if kind == 'date' else number_text(middle)}"
    else:
        bars, labels, n_values = _levels(filled, keep_order=kind != "category")
        summary = count_text(n_values, "value")
    width = n_classes + 1
    counts = np.bincount(bars * width + classes[present], minlength=len(labels) * width).reshape(-1, width)
    return Profile(kind, int((~present).sum()), counts, tuple(labels), ends, summary)


def _bins(values: Floats) -> tuple[Ints, Floats]:
    """Whole numbers get bins of a whole width, or some bins would hold more of them than others."""
    low, high = values.min(), values.max()
    n_bins = int(np.clip(2 * np.sqrt(len(values)), 8, _BINS))
    width = high / n_bins - low / n_bins or 1.0
    if (values == np.floor(values)).all():
        width = np.floor(width) + 1
        n_bins = int(high / width - low / width) + 1
    bars = np.minimum((values / width - low / width + 1e-9).astype(np.int64), n_bins - 1)
    return bars, np.minimum(low + width * np.arange(n_bins + 1), high)


def _levels(cells: pd.Series, keep_order: bool) -> tuple[Ints, list[str], int]:
    """Of many levels, the commonest get a bar each and the others share the last."""
    codes, levels = pd.factorize(cells, sort=True)
    if len(levels) <= MOST_BARS or (keep_order and len(levels) <= _BINS):
        return codes, [cell_text(level) for level in levels], len(levels)
    commonest = np.argsort(-np.bincount(codes), kind="stable")[: MOST_BARS - 1]
    bar_of = np.full(len(levels), len(commonest))
    bar_of[commonest] = np.arange(len(commonest))
    labels = [*(cell_text(levels[code]) for code in commonest), f"{len(levels) - len(commonest):,} others"]
    return bar_of[codes], labels, len(levels)


def size_text(table: pd.DataFrame) -> str:
    return f"{count_text(len(table), 'row')}, {count_text(table.shape[1], 'column')}"


def use_sentence(study: Study) -> str:
    dataset, table = study.dataset, study.source.table
    target, n_rows = dataset.target, dataset.sample.n_rows
    what = f"one of {len(target.levels)} classes" if target.has_levels else "a number"
    rows = f"all {n_rows:,}" if n_rows == len(table) else f"{n_rows:,} of the {len(table):,}"
    features = count_text(len(dataset.features), "feature")
    return f"The tree learns to predict “{target.label}”, {what}, from {features} and {rows} rows."


def suggestion_sentence(source: Source) -> tuple[str, str]:
    """The suggested target, and the reasons for it and for its task."""
    target, reason = target_and_reason(source.table, source.title)
    cells = source.table[target]
    task = suggest_task(cells)
    holds = "labels" if kind_of(cells) != "number" else f"{cells.nunique():,} different numbers"
    holds = "only " + holds if task == "classification" and kind_of(cells) == "number" else holds
    return (
        target,
        f"The suggested target is “{target}”, because {reason}. It holds {holds}, which suits {task}.",
    )


def rows_without_target_sentence(study: Study) -> str:
    table, target = study.source.table, study.choices.target
    rows = table.index[table[target].isna()]
    some = [f"{row + 1:,}" for row in rows[:5]] + ([f"{len(rows) - 5:,} more"] if len(rows) > 5 else [])
    if len(rows) == 1:
        return f"Row {some[0]} has no “{target}”, and is left out."
    return f"{len(rows):,} rows have no “{target}”, and are left out: rows {list_text(some)}."
