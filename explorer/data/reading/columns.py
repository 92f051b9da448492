"""The choice of each column's type, from all of its rows."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.cart.threads import map_on_threads
from explorer.data.reading import dates, disguised
from explorer.data.reading.cells import MISSING_NUMBER, Cells, matches
from explorer.data.reading.date_order import choose_order
from explorer.data.reading.decimals import NumberReader
from explorer.data.reading.distinct import Distinct
from explorer.data.reading.edges import PIECE
from explorer.data.reading.labels import Labels, note_missing, to_labels
from explorer.data.reading.numbers import ANY_NUMBER, parse_numbers, whole_if_possible
from explorer.data.reading.options import ColumnType
from explorer.data.reading.plain import (
    Plain,
    plain_dates,
    plain_numbers,
    plain_together,
    starts_with_numbers,
)
from explorer.data.reading.report import Report, quote

CATEGORY = ColumnType("category")
_TO_UTC = "times with a time zone were changed to UTC."
Job = TypeVar("Job")
MOST_LOOSE_COLUMNS = 50  # pandas warns about a table in many pieces, and joining them costs a copy


class ColumnReader:
    def __init__(self, cells: Cells, report: Report) -> None:
        self.cells, self.report = cells, report
        self.numbers = NumberReader(cells, report)
        self.types = cells.declared | dict(report.options.types)
        self.kinds = {name: given.kind for name, given in self.types.items()}

    def table(self, labels_as_text: bool) -> pd.DataFrame:
        cells, rows = self.cells.columns, self.cells.row_numbers
        scans: dict[str, Plain | Distinct] = {}
        for found in self._side_by_side(self._scan_together, self._batches()):
            scans |= found
        columns = {name: self._read(name, scans[name]) for name in cells}
        labelled = [name for name in columns if isinstance(columns[name], Labels)]
        by_row = self._side_by_side(lambda name: columns[name].by_row(labels_as_text), labelled)
        columns |= dict(zip(labelled, by_row, strict=True))
        numeric = {name: values for name, values in columns.items() if values.dtype.kind in "iuf"}
        disguised.blank_stand_ins(numeric, rows, self.report)
        for name, values in numeric.items():
            if name not in self.kinds:
                values = disguised.dates_if_counted(name, values, self.report)
            columns[name] = whole_if_possible(values)
        for name, values in columns.items():
            if isinstance(values, np.ndarray):
                columns[name] = np.require(values, requirements="W")  # pyarrow's own may be read-only
        return pd.DataFrame(columns, copy=len(columns) > MOST_LOOSE_COLUMNS)

    def _side_by_side(self, work: Callable[[Job], Any], jobs: list[Job]) -> list[Any]:
        n_cells = len(self.cells.row_numbers) * len(self.cells.columns)
        return map_on_threads(work, jobs, worthwhile=n_cells > PIECE)

    def _batches(self) -> list[list[str]]:
        """The largest first. Short columns that look like numbers go together."""
        cells, size = self.cells.columns, PIECE // len(self.cells.row_numbers)
        alike: dict[str | None, list[str]] = defaultdict(list)
        batches = []
        for name in sorted(cells, key=lambda name: -cells[name].get_total_buffer_size()):
            if size > 4 and name not in self.kinds and starts_with_numbers(cells[name]):
                alike[self.numbers.safe_mark(name)].append(name)
            else:
                batches.append([name])
        for names in alike.values():
            batches += [names[start : start + size] for start in range(0, len(names), size)]
        return batches

    def _scan_together(self, names: list[str]) -> dict[str, Plain | Distinct]:
        columns = [self.cells.columns[name] for name in names]
        plain = plain_together(columns, self.numbers.safe_mark(names[0])) if len(names) > 1 else None
        return dict(zip(names, plain or map(self._scan, names), strict=True))

    def _scan(self, name: str) -> Plain | Distinct:
        """The work that visits every row. It reports nothing, so that columns can be scanned side by side."""
        cells, kind, options = self.cells.columns[name], self.kinds.get(name), self.report.options
        plain = None
        if kind == "number" and (pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)):
            numbers = cells.to_numpy()
            infinite = np.isinf(numbers)
            return (
                Plain(np.where(infinite, np.nan, numbers), ["inf"]) if infinite.any() else Plain(numbers, [])
            )
        if kind == "date" and pa.types.is_timestamp(cells.type):
            return Plain(cells.to_numpy(), [])
        if kind in (None, "number") and pa.types.is_string(cells.type):
            plain = plain_numbers(cells, self.numbers.safe_mark(name), options.not_missing)
        if not plain and kind in (None, "date") and pa.types.is_string(cells.type) and not options.missing:
            plain = plain_dates(cells)
        return plain or Distinct(name, cells, self.cells.row_numbers, options)

    def _read(self, name: str, column: Plain | Distinct) -> Any:
        if isinstance(column, Plain):
            note_missing(column.markers, name, self.report)
            if column.was_zoned:
                self.report.note(_TO_UTC, name)
            if column.values.dtype.kind != "M":
                self.numbers.remember(name, self.numbers.safe_mark(name))
            return column.values

        kind, values = self.kinds.get(name), None
        if kind is None and column.missing(MISSING_NUMBER - {"none"}).all():
            self.report.note("every cell is empty or missing.", name)
            return np.full(len(column.codes), np.nan)
        present = ~column.missing(MISSING_NUMBER)
        if kind in (None, "number"):
            disguised.take_off_unit(column, present, kind is not None, self.report)
            values = self._as_numbers(column, present, forced=kind is not None)
        if values is None and kind in (None, "date"):
            values = self._as_dates(column, present, forced=kind is not None)
        if values is None:
            return to_labels(column, self.types.get(name, CATEGORY), name in self.cells.declared, self.report)
        note_missing(column.listed(~present), name, self.report)
        values[~present] = None
        return values[column.codes]

    def _as_numbers(self, column: Distinct, present: np.ndarray, forced: bool) -> np.ndarray | None:
        if not forced and not column.holds(ANY_NUMBER):
            return None
        parsed = self.numbers.parse(column)
        is_number = present & ~(np.isnan(parsed["."]) & np.isnan(parsed[","]))
        if not forced and disguised.are_codes(column, is_number, self.report):
            return None
        if not self._outweigh_words(column, is_number, present, "number", forced):
            return None
        parsed = {mark: np.where(present, numbers, np.nan) for mark, numbers in parsed.items()}
        return self.numbers.without_symbols(column, self.numbers.settle(column, parsed), forced)

    def _as_dates(self, column: Distinct, present: np.ndarray, forced: bool) -> np.ndarray | None:
        if not forced and not column.holds(dates.ANY_DATE):
            return None
        if forced and disguised.counts_days(numbers := parse_numbers(column.texts, ".")):
            self.report.note("numbers were read as a spreadsheet's count of days.", column.name)
            counted = disguised.from_day_counts(numbers)
        else:
            counted = np.full(len(present), np.datetime64("NaT", "us"))
        by_day = dates.parse_dates(column.texts, day_first=True, bare=forced)
        either_way = dates.order_matters(column.texts).any()
        by_month = dates.parse_dates(column.texts, day_first=False, bare=forced) if either_way else by_day
        is_date = present & ~(np.isnat(by_day) & np.isnat(by_month) & np.isnat(counted))
        if not self._outweigh_words(column, is_date, present, "date", forced):
            return None
        values = by_day
        if either_way:
            parsed = {"day": by_day, "month": by_month}
            european = self.cells.understood.separator == ";" or self.numbers.file_mark == ","
            values = parsed[choose_order(column, parsed, european, self.report)]
        if matches(column.texts, dates.ZONED).any():
            self.report.note(_TO_UTC, column.name)
        if (is_date & matches(column.texts, dates.SHORT_YEAR)).any():
            self.report.note("years of two digits were read as 1950 to 2049.", column.name)
        return np.where(np.isnat(values), counted, values)

    def _outweigh_words(
        self, column: Distinct, fits: np.ndarray, present: np.ndarray, kind: str, forced: bool
    ) -> bool:
        """Whether the numbers or dates in a column make its type, so that any words in it are missing."""
        words, name = present & ~fits, column.name
        if not words.any():
            return forced or bool(fits.any())
        if forced:
            self.report.note(f"what is not a {kind} was read as missing: {column.describe(words)}.", name)
            return True
        if not fits.any():
            return False
        share, n_words = column.rows_in(fits) / column.rows_in(present), column.count_different(words)
        few_words, many_values = n_words <= 5, fits.sum() > 10
        if share < 0.5 and not (few_words and many_values):
            return False
        # 2, 4 and "5 or more" are levels, and tickets such as "PC 17599" among numbered ones are codes.
        levels = not many_values and column.rows_in(words) >= 3 * n_words
        likely = not levels and (share >= 0.9 or (few_words and (share > 0.5 or many_values)))
        text = f"{quote(name)} holds {kind}s, but also {column.describe(words)}."
        choices = {kind: f"Read it as {kind}s, with those cells missing", "category": "Read it all as labels"}
        return self.report.ask(f"not {kind}s", text, choices, kind if likely else "category", name) == kind
