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

_MOST_BARS, _FEW_NUMBERS = 30, 12
_Bars = tuple[
    Ints, list[str], tuple[str, ...], tuple[str, str]
]  # each row's bar (-1: none), labels, axis, summary


@dataclass(frozen=True)
class Profile:
    kind: str
    n_missing: int
    counts: Ints  # by bar and class; the last "class" is the rows without one
    labels: tuple[str, ...]  # of each bar
    axis: tuple[str, ...]  # what to write under the bars, if not their labels
    summary: tuple[str, str]  # a figure, and what it is


def class_codes(study: Study) -> Ints:
    """For each row of the whole table. Rows without a class, and all rows in regression, get the last code."""
    target, table = study.dataset.target, study.source.table
    if not target.has_levels:
        return np.zeros(len(table), np.int64)
    return np.nan_to_num(target.encode(table[target.name]), nan=len(target.levels)).astype(np.int64)


def profile(cells: pd.Series, classes: Ints, n_classes: int) -> Profile:
    kind, present = kind_of(cells), cells.notna().to_numpy()
    filled = cells[present]
    # The first rows usually settle it, which spares counting all of them.
    is_varied = any(part.nunique() > _FEW_NUMBERS for part in (filled.head(1000), filled))
    if is_varied and kind in ("number", "date"):
        bars, labels, axis, summary = _histogram(filled, Column(cells.name, kind))
    else:
        bars, labels, axis, summary = _levels(filled)
    width, shown = n_classes + 1, bars >= 0
    counts = np.bincount((bars * width + classes[present])[shown], minlength=len(labels) * width)
    return Profile(kind, len(cells) - len(filled), counts.reshape(-1, width), tuple(labels), axis, summary)


def _histogram(cells: pd.Series, column: Column) -> _Bars:
    values = column.encode(cells)
    bars, edges = _bins(values)
    labels = [f"{low} to {high}" for low, high in pairwise(value_text(column, edge) for edge in edges)]
    if column.kind == "date":
        median = value_text(column, np.quantile(values, 0.5, method="lower"))[:10]
    else:
        median = number_text(np.median(values))
    return (
        bars,
        labels,
        (value_text(column, values.min()), value_text(column, values.max())),
        (median, "median"),
    )


def _bins(values: Floats) -> tuple[Ints, Floats]:
    """Whole numbers get bins of a whole width, or some bins would hold more of them than others."""
    low, high = values.min(), values.max()
    n_bins = int(np.clip(2 * np.sqrt(len(values)), 8, _MOST_BARS))
    width = high / n_bins - low / n_bins or 1.0
    if (values == np.floor(values)).all():
        width = np.floor(width) + 1
        n_bins = int(high / width - low / width) + 1
    bars = np.minimum((values / width - low / width + 1e-9).astype(np.int64), n_bins - 1)
    return bars, np.append((low / width + np.arange(n_bins)) * width, high)


def _levels(cells: pd.Series) -> _Bars:
    codes, levels = pd.factorize(cells, sort=True)
    summary = f"{len(levels):,}", "value" if len(levels) == 1 else "values"
    if len(levels) <= _MOST_BARS:
        labels = [cell_text(level) for level in levels]
        is_crowded = len(labels) > 7 and max(map(len, labels)) * len(labels) > 36
        return codes, labels, (labels[0], labels[-1]) if is_crowded else (), summary
    commonest = np.argsort(-np.bincount(codes), kind="stable")[:_MOST_BARS]
    bar_of = np.full(len(levels), -1)
    bar_of[commonest] = np.arange(_MOST_BARS)
    labels = [cell_text(levels[code]) for code in commonest]
    return bar_of[codes], labels, (f"the {_MOST_BARS} commonest",), summary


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
