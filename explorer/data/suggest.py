"""The choices made for a table when the user has made none: target, task, features and settings."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd

from explorer.cart.settings import Settings
from explorer.data.columns import cells_of, kind_of

Task = Literal["classification", "regression"]

MOST_CLASSES = 100
_MOST_NUMBERED_CLASSES = 10
_FEWEST_ROWS_TO_JUDGE = 10  # in a smaller table, any column may be all different by chance

_TARGET_WORDS = {"target", "class", "label", "outcome", "response", "y", "survived", "species", "diagnosis"}
_OUTCOME_WORDS = {"target", "outcome", "churn", "churned", "exited", "attrition", "fraud"}
_AMOUNT_WORDS = {"price", "salary", "mpg"}
_POSTAL_CODES = {"zip", "zipcode", "postcode", "postalcode", "plz"}
_IDENTIFIER_WORDS = {"id", "no", "nr", "num", "number", "#", "key", "code", "index", "row", "uuid", "serial"}
_MEASURE_WORDS = {"year", "month", "week", "day", "hour", "minute", "second", "time", "age", "x", "t"}


def suggest_target(table: pd.DataFrame, file_name: str = "") -> Any:
    return target_and_reason(table, file_name)[0]


def target_and_reason(table: pd.DataFrame, file_name: str = "") -> tuple[Any, str]:
    """The likeliest column that could be predicted, and why it is taken for the target."""
    last = table.columns[-1]
    # In so narrow a table the last is surely meant, so the user should hear what is wrong with it.
    if table.shape[1] <= 3 and cells_of(table, last).nunique() < 2:
        return last, "it is the last column"
    for name, reason in _likely_targets(table, file_name):
        cells = cells_of(table, name)
        most = {"number": np.inf, "date": 0}.get(kind_of(cells), MOST_CLASSES)
        if 2 <= cells.nunique() <= most and not reason_to_leave_out(cells):
            return name, reason
    return last, "it is the last column"


def _likely_targets(table: pd.DataFrame, file_name: str) -> Iterator[tuple[Any, str]]:
    words = {name: _words(name) for name in reversed(table.columns)}
    first, last = table.columns[0], table.columns[-1]
    for name in words:
        if " ".join(words[name]) in _TARGET_WORDS:
            yield name, "its name suggests it"
    # A class at the end, such as "purchased", is likelier than a price or salary that helps to explain it.
    ends_with_class = cells_of(table, last).nunique() <= _MOST_NUMBERED_CLASSES
    for name in words:
        ending = "".join(words[name][-1:])
        stands_out = table.shape[1] > 8 and name in (*table.columns[:2], table.columns[-2])
        if ending in _OUTCOME_WORDS or (ending in _AMOUNT_WORDS and (stands_out or not ends_with_class)):
            yield name, "its name suggests it"
    # In sales_by_region.csv, the region is what the sales are explained by.
    subject = f" {' '.join(_words(file_name.rpartition('.')[0]))} ".partition(" by ")[0] + " "
    named = [name for name in words if len(str(name)) > 2 and f" {' '.join(words[name])} " in subject]
    if len(named) == 1 and not _MEASURE_WORDS.intersection(words[named[0]]):
        yield named[0], "the file is named after it"
    # Files without a header come from archives that put the class either first or last.
    ends_are_labels = first == "Column 1" and kind_of(table[first]) == kind_of(table[last]) == "category"
    if ends_are_labels and table[first].nunique() == 2 < table[last].nunique():
        yield first, "it comes first and has two values"
    for name in words:
        yield name, "it is the last column" + ("" if name == last else " that could be predicted")


def suggest_task(cells: pd.Series) -> Task:
    """Numbers are classes when there are only two, or a few whole ones that repeat."""
    if kind_of(cells) != "number":
        return "classification"
    if cells.head(1000).nunique() > _MOST_NUMBERED_CLASSES:
        return "regression"
    distinct = cells.dropna().drop_duplicates().astype(float)
    repeats = len(distinct) <= min(_MOST_NUMBERED_CLASSES, cells.count() / 2)
    return "classification" if len(distinct) <= 2 or (repeats and _are_whole(distinct)) else "regression"


def suggest_settings(cells: pd.Series) -> dict[str, Any]:
    """For this target. The usual settings never split a table as small as a textbook's."""
    return {"min_split": 2} if _FEWEST_ROWS_TO_JUDGE <= cells.count() < Settings.min_split else {}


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
        return _reason_for_labels(cells, named_as_identifier)
    if kind == "number" and "".join(words) in _POSTAL_CODES and cells.nunique() > 20:
        return "it looks like a postal code"
    if kind == "number":
        return _reason_for_numbers(cells, named_as_identifier, bool(_MEASURE_WORDS.intersection(words)))
    return None


def _reason_for_labels(cells: pd.Series, named_as_identifier: bool) -> str | None:
    distinct, filled = cells.nunique(), cells.count()
    mostly_different = distinct > filled / 2 and distinct > 20
    all_different = 0 < distinct == filled and (named_as_identifier or filled >= _FEWEST_ROWS_TO_JUDGE)
    if not (mostly_different or all_different):
        return None
    is_wordy = np.median([len(str(cell).split()) for cell in cells.dropna().head(100)]) > 5
    what = "free text" if is_wordy else "a name or code"
    return f"it looks like {what} ({distinct:,} different values in {filled:,} rows)"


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
