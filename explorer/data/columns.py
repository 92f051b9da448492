"""What kind of thing a column holds, and how its cells become the numbers that the engine reads."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from explorer.cart.records import Floats
from explorer.errors import InputError

Kind = Literal["number", "date", "category", "ordered"]

_KIND_OF_CELLS: dict[str, Kind] = {
    **dict.fromkeys(("integer", "floating", "mixed-integer-float", "decimal", "empty"), "number"),
    **dict.fromkeys(("datetime64", "datetime", "date"), "date"),
}
EPOCH = pd.Timestamp(0, unit="s")


@dataclass(frozen=True)
class Column:
    """A number is encoded as itself, a date as seconds since 1970, and a level as its place in `levels`."""

    name: Any  # the table's own key, which need not be text
    kind: Kind
    levels: tuple[Any, ...] = ()

    @classmethod
    def of(cls, cells: pd.Series) -> "Column":
        kind = kind_of(cells)
        if kind == "ordered":
            return cls(cells.name, kind, tuple(cells.cat.categories.tolist()))
        return cls.of_levels(cells) if kind == "category" else cls(cells.name, kind)

    @classmethod
    def of_levels(cls, cells: pd.Series) -> "Column":
        """The column as categories, whatever it holds: in a pandas categorical's order, or else sorted."""
        present = pd.Series(cells.unique()).dropna()
        try:
            levels = present.sort_values().tolist()
        except TypeError:  # numbers mixed with text
            levels = sorted(present, key=str)
        return cls(cells.name, "category", tuple(level for level in levels if level not in (np.inf, -np.inf)))

    @property
    def label(self) -> str:
        return str(self.name)

    @property
    def has_levels(self) -> bool:
        return self.kind in ("category", "ordered")

    @cached_property
    def level_labels(self) -> tuple[str, ...]:
        return tuple(map(cell_text, self.levels))

    @cached_property
    def _codes(self) -> dict[Any, int]:
        # A level is also known by its text, since another file may hold 3 as "3".
        return {key: code for keys in (self.level_labels, self.levels) for code, key in enumerate(keys)}

    def code_of(self, cell: Any) -> float:
        """A level's code, or NaN if there is no such level."""
        return self._codes.get(cell, self._codes.get(cell_text(cell), np.nan))

    def encode(self, cells: pd.Series, keep_infinite: bool = False) -> Floats:
        """Missing cells, infinite values and unknown levels all become NaN."""
        if self.has_levels:
            is_coded = isinstance(cells.dtype, pd.CategoricalDtype)
            places, distinct = (
                (cells.array.codes, cells.array.categories) if is_coded else pd.factorize(cells)
            )
            return np.array([*map(self.code_of, distinct.tolist()), np.nan], np.float64).take(places)
        numbers = self._seconds(cells) if self.kind == "date" else self._numbers(cells)
        return numbers if keep_infinite else without_infinite(numbers)

    def decode(self, value: float) -> Any:
        """The cell that a value stands for; None if it is missing."""
        if np.isnan(value):
            return None
        if self.has_levels:
            return self.levels[int(value)]
        return EPOCH + pd.Timedelta(round(value * 1e3), "ms") if self.kind == "date" else float(value)

    def unknown_levels(self, cells: pd.Series) -> list[str]:
        if not self.has_levels:
            return []
        return [cell_text(cell) for cell in cells.dropna().unique() if np.isnan(self.code_of(cell))]

    def _numbers(self, cells: pd.Series) -> Floats:
        if not pd.api.types.is_numeric_dtype(cells):
            cells = self._checked(cells, pd.to_numeric(cells.astype(object), errors="coerce"), "a number")
        # Naming a missing value makes pandas copy even a column that already has NaN.
        return cells.to_numpy() if cells.dtype == np.float64 else cells.to_numpy(np.float64, na_value=np.nan)

    def _seconds(self, cells: pd.Series) -> Floats:
        if not pd.api.types.is_datetime64_any_dtype(cells):
            dates = pd.to_datetime(cells.astype(str), errors="coerce", format="ISO8601", utc=True)
            cells = self._checked(cells, dates, "a date such as 2025-04-30")
        return (cells.dt.tz_localize(None) - EPOCH).dt.total_seconds().to_numpy(np.float64, na_value=np.nan)

    def _checked(self, cells: pd.Series, converted: pd.Series, expected: str) -> pd.Series:
        unreadable = cells[converted.isna() & cells.notna()]
        if len(unreadable):
            raise InputError(
                f"The column “{self.label}” holds “{unreadable.iloc[0]}” where {expected} is needed. "
                "Correct that cell or leave it empty."
            )
        return converted


def without_infinite(values: Floats) -> Floats:
    infinite = np.isinf(values)
    return np.where(infinite, np.nan, values) if infinite.any() else values


def kind_of(cells: pd.Series) -> Kind:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return "ordered" if cells.cat.ordered else "category"
    return _KIND_OF_CELLS.get(pd.api.types.infer_dtype(cells, skipna=True), "category")


def cell_text(cell: Any) -> str:
    """A cell as people write it: 2 rather than 2.0, and a day without its midnight."""
    if isinstance(cell, float | np.floating):
        return str(cell).removesuffix(".0")
    if isinstance(cell, pd.Timestamp):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)


def cells_of(table: pd.DataFrame, name: Any) -> pd.Series:
    """The one column of that name."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"The data must be a pandas DataFrame, not {type(table).__name__}. Try explorer.read_table."
        )
    if name not in table.columns:
        some = ", ".join(f"“{column}”" for column in table.columns[:12]) + (
            ", …" if table.shape[1] > 12 else ""
        )
        raise InputError(f"There is no column “{name}”. Add it, or check the spelling: the table has {some}.")
    cells = table[name]
    if isinstance(cells, pd.DataFrame):
        raise InputError(f"{cells.shape[1]} columns are named “{name}”. Give each a name of its own.")
    return cells
