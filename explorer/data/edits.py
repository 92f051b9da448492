"""Changes that the user makes to a table by hand. The table as it was read is never touched."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorer.data.columns import cell_text, cells_of, kind_of
from explorer.data.reading.numbers import whole_if_possible
from explorer.errors import InputError


class Cell(NamedTuple):
    row: int  # in the table's index: from 0, and unchanged when other rows are removed
    column: str
    text: str  # "" is missing. As text, it outlives a change of the column's type


class Edit(NamedTuple):
    """One step that can be undone."""

    cells: tuple[Cell, ...] = ()
    adds_row: bool = False  # an empty one, after all the others
    removed: tuple[int, ...] = ()


def apply_edits(table: pd.DataFrame, edits: Sequence[Edit]) -> pd.DataFrame:
    """`table` has its rows numbered from 0. Columns that no edit touches are shared with it."""
    n_rows = len(table) + sum(edit.adds_row for edit in edits)
    removed = {row for edit in edits for row in edit.removed}
    texts: dict[str, dict[int, str]] = defaultdict(dict)
    for row, column, text in (cell for edit in edits for cell in edit.cells):
        if row not in removed:
            texts[column][row] = text
    if strays := [row for row in removed.union(*texts.values()) if not 0 <= row < n_rows]:
        raise InputError(f"An edit is about row {strays[0] + 1:,}, and the table has no such row.")

    edited = table.reindex(pd.RangeIndex(n_rows))
    for column, by_row in texts.items():
        edited[column] = _with_cells(cells_of(edited, column), by_row)
    return edited.drop(index=list(removed)) if removed else edited


def with_columns_renamed(edits: Sequence[Edit], new: Mapping[str, str]) -> tuple[Edit, ...]:
    def follow(cell: Cell) -> Cell:
        return cell._replace(column=new.get(cell.column, cell.column))

    return tuple(edit._replace(cells=tuple(map(follow, edit.cells))) for edit in edits)


def changed_cells(table: pd.DataFrame, entered: Iterable[tuple[int, str, Any]]) -> tuple[Cell, ...]:
    """Of these (row, column, value), the ones that differ from what the table holds."""
    changed = []
    for row, column, value in entered:
        text, cells = "" if value is None else cell_text(value).strip(), table[column]
        if _value_of(text, cells, row) != (None if pd.isna(cells[row]) else cells[row]):
            changed.append(Cell(row, column, text))
    return tuple(changed)


def _value_of(text: str, cells: pd.Series, row: int) -> Any:
    """What `text` stands for in this column; None if it is empty."""
    kind = kind_of(cells)
    if not text or kind not in ("number", "date"):
        return text or None
    try:
        if kind == "date":
            return pd.to_datetime(text, format="ISO8601").tz_localize(None).as_unit("us")
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise InputError(
        f"Row {row + 1:,} of “{cells.name}” was edited to “{text}”, which is not a {kind}. "
        "Change that cell, or undo the edit."
    )


def _with_cells(cells: pd.Series, texts: dict[int, str]) -> Any:
    rows, values = list(texts), [_value_of(text, cells, row) for row, text in texts.items()]
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return _with_labels(cells.array, rows, values)
    is_date = kind_of(cells) == "date"
    changed = cells.to_numpy("datetime64[us]" if is_date else np.float64, copy=True)
    changed[rows] = np.array(values, changed.dtype)
    return changed if is_date else whole_if_possible(changed)


def _with_labels(labels: pd.Categorical, rows: list[int], values: list[str | None]) -> pd.Categorical:
    """New labels go last, so that the classes keep their colours."""
    new = [value for value in dict.fromkeys(values) if value is not None and value not in labels.categories]
    labels = labels.add_categories(new)
    labels[rows] = values
    return labels
