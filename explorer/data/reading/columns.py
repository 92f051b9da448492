"""The choice of each column's type, from all of its rows."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.data.reading import dates
from explorer.data.reading.cells import MISSING_NUMBER, Cells, as_text, matches, text_array
from explorer.data.reading.decimals import NumberReader, symbols_in
from explorer.data.reading.distinct import Distinct
from explorer.data.reading.labels import note_missing, to_categories
from explorer.data.reading.numbers import ANY_NUMBER, CODE, parse_numbers, whole_if_possible
from explorer.data.reading.options import ColumnType
from explorer.data.reading.report import Report, examples, quote

CATEGORY = ColumnType("category")
STAND_INS = (-99, -200, -999, -9999, -99999)  # what instruments and surveys write for "no value"


class ColumnReader:
    def __init__(self, cells: Cells, report: Report) -> None:
        self.cells, self.report = cells, report
        self.numbers = NumberReader(cells, report)
        self.types = cells.declared | dict(report.options.types)
        markers = text_array(marker.strip() for marker in report.options.missing)
        self.missing_numbers = np.fmin(parse_numbers(markers, "."), parse_numbers(markers, ","))
        self.missing_numbers[matches(markers, ".*[.,][0-9]{3}")] = np.nan

    def table(self) -> pd.DataFrame:
        columns = {name: self._read(name, column) for name, column in self.cells.columns.items()}
        numeric = {name: values for name, values in columns.items() if values.dtype == np.float64}
        self._blank_stand_ins(numeric)
        columns |= {name: whole_if_possible(values) for name, values in numeric.items()}
        return pd.DataFrame(columns, copy=False).copy()

    def _read(self, name: str, cells: pa.ChunkedArray) -> Any:
        given = self.types.get(name)
        kind = given and given.kind
        if kind == "number" and (pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)):
            return self._stored_numbers(name, cells)
        if kind == "date" and pa.types.is_timestamp(cells.type):
            return cells.to_numpy()
        if kind in (None, "number"):
            numbers = self.numbers.read_plain(name, cells) if pa.types.is_string(cells.type) else None
            if numbers is not None:
                return numbers
        if kind in (None, "date") and pa.types.is_string(cells.type) and not self.report.options.missing:
            with suppress(pa.ArrowInvalid):  # the short cut for ISO dates
                cells[:10].cast(pa.timestamp("us"))
                return as_text(cells).cast(pa.timestamp("us")).to_numpy()

        column = Distinct(name, cells, self.cells.row_numbers, self.report.options)
        values = None
        present = ~column.missing(MISSING_NUMBER)
        if kind is None and column.missing(MISSING_NUMBER - {"none"})[~present].all() and not present.any():
            self.report.note("every cell is empty or missing.", name)
            return np.full(len(cells), np.nan)
        if kind in (None, "number"):
            values = self._as_numbers(column, present, forced=kind is not None)
        if values is None and kind in (None, "date"):
            values = self._as_dates(column, present, forced=kind is not None)
        if values is None:
            return to_categories(column, given or CATEGORY, name in self.cells.declared, self.report)
        note_missing(column.listed(~present), name, self.report)
        values[~present] = None
        return values[column.codes]

    def _stored_numbers(self, name: str, cells: pa.ChunkedArray) -> np.ndarray:
        numbers = cells.to_numpy()
        if numbers.dtype == np.int64 and np.abs(numbers).max() >= 2**53:
            return numbers
        if (infinite := np.isinf(numbers)).any():
            self.report.note("infinite values were read as missing.", name)
        return np.where(infinite, np.nan, numbers.astype(np.float64))

    def _as_numbers(self, column: Distinct, present: np.ndarray, forced: bool) -> np.ndarray | None:
        if not forced and not (present & matches(column.texts, ANY_NUMBER)).any():
            return None
        parsed = self.numbers.parse(column)
        is_number = present & ~(np.isnan(parsed["."]) & np.isnan(parsed[","]))
        if not forced and (codes := is_number & matches(column.texts, CODE)).any():
            self.report.note(
                f"codes such as {quote(column.listed(codes)[0])} were kept as text.", column.name
            )
            return None
        if not self._outweigh_words(column, is_number, present, "number", forced):
            return None
        if not forced and len(symbols := symbols_in(column.texts.filter(is_number))) > 1:
            text = f"{quote(column.name)} mixes amounts in {examples(symbols)}."
            choices = {"number": "Read them as numbers, without the signs", "category": "Read them as labels"}
            if self.report.ask("symbols", text, choices, "number", column.name) == "category":
                return None
        return self.numbers.settle(column, parsed)

    def _as_dates(self, column: Distinct, present: np.ndarray, forced: bool) -> np.ndarray | None:
        if not forced and 2 * column.rows_in(matches(column.texts, dates.ANY_DATE)) <= column.rows_in(
            present
        ):
            return None
        parsed = {"day": dates.parse_dates(column.texts, day_first=True, bare=forced)}
        either_way = dates.order_matters(column.texts)
        parsed["month"] = (
            dates.parse_dates(column.texts, False, forced) if either_way.any() else parsed["day"]
        )
        valid = {order: present & ~np.isnat(values) for order, values in parsed.items()}
        if not forced and 2 * column.rows_in(valid["day"] | valid["month"]) <= column.rows_in(present):
            return None
        order = self._date_order(column, parsed, valid) if either_way.any() else "day"
        if not self._outweigh_words(column, valid[order], present, "date", forced):
            return None
        if matches(column.texts, dates.ZONED).any():
            self.report.note("times with a time zone were changed to UTC.", column.name)
        if (valid[order] & matches(column.texts, dates.SHORT_YEAR)).any():
            self.report.note("years of two digits were read as 1969 to 2068.", column.name)
        return parsed[order]

    def _date_order(
        self, column: Distinct, parsed: dict[str, np.ndarray], valid: dict[str, np.ndarray]
    ) -> str:
        only = {"day": valid["day"] & ~valid["month"], "month": valid["month"] & ~valid["day"]}
        proven = [order for order in only if only[order].any()]
        unclear = valid["day"] & valid["month"] & (parsed["day"] != parsed["month"])
        dotted = not matches(column.texts, "[0-9]{1,2}[-/].*").any()  # 03.04.2025 is day first everywhere
        key = f"dates:{column.name}"
        if len(proven) == 1 or (not proven and dotted and key not in self.report.answers):
            order = self.report.conventions[key] = proven[0] if proven else "day"
            self.report.note(f"dates were read with the {order} first.", column.name)
            return order
        if proven:
            both = " but also ".join(column.describe(mask) for mask in only.values())
            text = f"{quote(column.name)} has dates in both orders: {both}."
            choices = {"day": "The day comes first", "month": "The month comes first"}
            return self.report.ask(
                "dates", text, choices, max(only, key=lambda o: column.rows_in(only[o])), column.name
            )
        if not unclear.any():
            return "day"
        first = np.arange(len(unclear)) == unclear.argmax()
        days = {order: parsed[order][first][0].item() for order in parsed}
        meant = {order: f"{day.day} {day:%B %Y}" for order, day in days.items()}
        text = (
            f"In {quote(column.name)}, {column.describe(first)} could be {meant['day']} or {meant['month']}."
        )
        choices = {order: f"{meant[order]} ({order} first)" for order in meant}
        earlier = [order for key, order in self.report.conventions.items() if key.startswith("dates:")]
        european = self.cells.understood.separator == ";" or self.numbers.file_mark == ","
        assumed = earlier[0] if earlier else "day" if european else "month"
        return self.report.ask("dates", text, choices, assumed, column.name)

    def _outweigh_words(
        self, column: Distinct, fits: np.ndarray, present: np.ndarray, kind: str, forced: bool
    ) -> bool:
        """Whether the numbers or dates in a column make its type, so that any words in it are missing."""
        words = present & ~fits
        if not words.any():
            return forced or bool(fits.any())
        if forced:
            self.report.note(
                f"what is not a {kind} was read as missing: {column.describe(words)}.", column.name
            )
            return True
        share = column.rows_in(fits) / column.rows_in(present)
        few_words, many_values = words.sum() <= 5, fits.sum() > 10
        if share < 0.5 and not (few_words and many_values):
            return False
        # 2, 4 and "5 or more" are levels, and tickets such as "PC 17599" among numbered ones are codes.
        levels = not many_values and column.rows_in(words) >= 3 * words.sum()
        likely = not levels and (share >= 0.9 or (few_words and (share > 0.5 or many_values)))
        text = f"{quote(column.name)} holds {kind}s, but also {column.describe(words)}."
        choices = {kind: f"Read it as {kind}s, with those cells missing", "category": "Read it all as labels"}
        return (
            self.report.ask(f"not {kind}s", text, choices, kind if likely else "category", column.name)
            == kind
        )

    def _blank_stand_ins(self, columns: dict[str, np.ndarray]) -> None:
        """Blanks the numbers that were named as missing, and asks about a -999 far below all the others."""
        suspects: dict[int, list[str]] = {}
        for name, values in columns.items():
            if len(self.missing_numbers) and (named := np.isin(values, self.missing_numbers)).any():
                note_missing([f"{value:g}" for value in np.unique(values[named])], name, self.report)
                values = columns[name] = np.where(named, np.nan, values)
            lowest = np.fmin.reduce(values)
            if lowest in STAND_INS and not (values[values > lowest] < lowest / 2).any():
                suspects.setdefault(int(lowest), []).append(name)
        for number, names in suspects.items():
            row = self.cells.row_numbers[(columns[names[0]] == number).argmax()]
            text = f"In {examples(names)}, {number} (first in row {row}) lies far below the other values."
            choices = {"number": "It is a true value", "missing": "It means missing"}
            key = f"stand-in {number}"
            self.report.conventions[key] = self.report.ask(key, text, choices, "number")
            if self.report.conventions[key] == "missing":
                columns |= {name: np.where(columns[name] == number, np.nan, columns[name]) for name in names}
