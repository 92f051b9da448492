"""The choices made for a table when the user has made none: target, task and features."""

import re
from typing import Any, Literal

import numpy as np
import pandas as pd

from explorer.data.columns import cells_of, kind_of

Task = Literal["classification", "regression"]

MOST_CLASSES = 100
_MOST_NUMBERED_CLASSES = 10
_FEWEST_ROWS_TO_JUDGE = 10  # in a smaller table, any column may be all different by chance

_TARGET_WORDS = {"target", "class", "label", "outcome", "response", "y", "survived", "species", "diagnosis"}
_IDENTIFIER_WORDS = {"id", "no", "nr", "num", "number", "#", "key", "code", "index", "row", "uuid", "serial"}
_MEASURE_WORDS = {"year", "month", "week", "day", "hour", "minute", "second", "time", "age", "x", "t"}


def suggest_target(table: pd.DataFrame) -> Any:
    """A column named like a target, or else the last one that could be predicted."""
    named = [name for name in table.columns if " ".join(_words(name)) in _TARGET_WORDS]
    if table.shape[1] <= 3 and cells_of(table, table.columns[-1]).nunique() < 2:
        return table.columns[
            -1
        ]  # surely the one that is meant, so the user should hear what is wrong with it
    for name in [*reversed(named), *reversed(table.columns)]:
        cells = cells_of(table, name)
        most = np.inf if kind_of(cells) == "number" else MOST_CLASSES
        if 2 <= cells.nunique() <= most and not reason_to_leave_out(cells):
            return name
    return table.columns[-1]


def suggest_task(cells: pd.Series) -> Task:
    """Numbers are classes when there are only two, or a few whole ones that repeat."""
    if kind_of(cells) != "number":
        return "classification"
    if cells.head(1000).nunique() > _MOST_NUMBERED_CLASSES:
        return "regression"
    distinct = cells.dropna().drop_duplicates().astype(float)
    repeats = len(distinct) <= min(_MOST_NUMBERED_CLASSES, cells.count() / 2)
    return "classification" if len(distinct) <= 2 or (repeats and _are_whole(distinct)) else "regression"


def left_out_by_default(table: pd.DataFrame, target: Any) -> dict[Any, str]:
    """The columns that only name their rows, each with the reason. A tree would just memorise them."""
    others = [name for name in table.columns if name != target]
    reasons = {name: reason for name in others if (reason := reason_to_leave_out(cells_of(table, name)))}
    # With nothing else to go on, even a row number is what the user means to use.
    return reasons if len(reasons) < len(others) else {}


def reason_to_leave_out(cells: pd.Series) -> str | None:
    kind, words = kind_of(cells), _words(cells.name)
    named_as_identifier = bool(words) and (words[-1] in _IDENTIFIER_WORDS or words[0] == "id")
    if kind == "category":
        distinct, filled = cells.nunique(), cells.count()
        mostly_different = distinct > filled / 2 and distinct > 20
        if mostly_different or (
            distinct == filled and (named_as_identifier or filled >= _FEWEST_ROWS_TO_JUDGE)
        ):
            return (
                f"it looks like a name or code ({distinct:,} different values in {filled:,} rows)"
                if filled
                else None
            )
    if kind == "number":
        return _reason_for_numbers(cells, named_as_identifier, bool(_MEASURE_WORDS.intersection(words)))
    return None


def _reason_for_numbers(cells: pd.Series, named_as_identifier: bool, named_as_measure: bool) -> str | None:
    if not _are_whole(cells.iloc[:100].to_numpy(float, na_value=np.nan)):
        return None
    numbers = cells.dropna().to_numpy(float)
    if len(numbers) < 2 or not _are_whole(numbers):
        return None
    if named_as_identifier:
        share_distinct = len(pd.unique(numbers)) / len(numbers)
        is_an_id = "id" in _words(cells.name) and share_distinct * len(numbers) > 20
        if share_distinct > 0.9 or is_an_id:
            return "it looks like an identifying number"
    if len(numbers) >= _FEWEST_ROWS_TO_JUDGE and not named_as_measure:
        steps = np.diff(numbers)
        counts_up = (steps > 0).all() and (steps == 1).mean() >= 0.8
        shuffled = len(numbers) > 20 and np.ptp(numbers) == len(numbers) - 1 == len(pd.unique(numbers)) - 1
        if counts_up or shuffled:
            return "it looks like a row number"
    return None


def _are_whole(numbers: Any) -> bool:
    return not (np.floor(numbers) < numbers).any()


def _words(name: Any) -> list[str]:
    """PassengerId, passenger_id and "Passenger ID" all give passenger, id."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower())
