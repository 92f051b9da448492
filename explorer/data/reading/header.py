"""Which of the first rows are titles, and whether the next one names the columns."""

import re
import unicodedata
from itertools import pairwise

from explorer.data.reading.cells import MISSING_NUMBER
from explorer.data.reading.dates import looks_like_date
from explorer.data.reading.numbers import looks_like_number
from explorer.data.reading.report import Report, examples, quote

MAX_TITLE_ROWS = 60
COLUMNS_TO_JUDGE_BY = 100

Row = list[str]


class Head:
    """The first rows that are not blank, with their row numbers."""

    def __init__(self, rows: list[Row], numbers: list[int]) -> None:
        self.rows, self.numbers = rows, numbers
        body = rows[len(rows) // 2 :][-30:]
        self.usual_fill = sorted(map(_fill, body))[len(body) // 2]
        self.numeric = [index for index, cells in enumerate(zip(*body, strict=True)) if _mostly_values(cells)]

    def share_of_words(self, row: Row) -> float:
        """Of the row's cells in columns of numbers or dates, the share that are words instead."""
        step = 1 + len(self.numeric) // COLUMNS_TO_JUDGE_BY
        cells = _present([row[index] for index in self.numeric[::step]])
        return sum(not is_value(cell) for cell in cells) / len(cells) if cells else 0.0

    def table_start(self) -> int:
        """The position of the first row that is no title or comment."""
        start = 0
        while start < len(self.rows) - 1 and self._is_title(start):
            start += 1
        for later in range(start + 1, min(MAX_TITLE_ROWS, len(self.rows) - 1)):
            if self._could_name(self.rows[later]) and self._is_preamble(start, later):
                start = later
        return start

    def _could_name(self, row: Row) -> bool:
        return self.share_of_words(row) > 0.5 and _fill(row) >= self.usual_fill - 1

    def _is_preamble(self, start: int, end: int) -> bool:
        """Whether these rows are narrower than the names at `end`, or are labels with their values."""
        first, *others = above = self.rows[start:end]
        widest, width = max(map(_fill, above)), _fill(self.rows[end])
        if self.rows[end] in above or (self._could_name(first) and sum(map(self._is_data, others)) > 1):
            return False
        if widest < width:
            return bool(first[0]) or widest < width - 1  # a header may lack the name over the row names
        return widest == 2 and (self._gap_after(end - 1) or first[0].endswith(":"))

    def _gap_after(self, position: int) -> bool:
        return self.numbers[position + 1] > self.numbers[position] + 1

    def _is_title(self, position: int) -> bool:
        row, fill = self.rows[position], _fill(self.rows[position])
        if fill == 1:
            over_row_names = self.usual_fill == 2 and row[-1] and not self._gap_after(position)
            return (
                self.usual_fill > 1 and not over_row_names and not (position == 0 and self._lone_value(row))
            )
        narrow = fill < self.usual_fill
        if re.match(r"(#|//) ", row[0]) and (narrow or self.share_of_words(self.rows[position + 1]) > 0.5):
            return True
        set_apart = self._gap_after(position) and self.share_of_words(self.rows[position + 1]) > 0.5
        if not self.numeric:
            set_apart = self._gap_after(position) and bool(row[0])
        return narrow and (set_apart or 2 * fill < self.usual_fill) and not self._is_data(row)

    def _lone_value(self, row: Row) -> bool:
        return self._is_data(row) and self.share_of_words(self.rows[1]) == 0

    def _is_data(self, row: Row) -> bool:
        return self.share_of_words(row) == 0 and any(is_value(row[index]) for index in self.numeric)

    def has_header(self, start: int, report: Report) -> bool:
        first = self.rows[start]
        known = {name for name, _ in report.options.types if not re.fullmatch(r"Column \d+", name)}
        words = self.share_of_words(first)
        if words >= 0.5 or len(known.intersection(first)) > _fill(first) / 2:
            return True
        # A name is not found again in its column, while a label usually is.
        below = [row for row in self.rows[start + 1 :] if row != first] or [[""] * len(first)]
        found_again = [
            first[index] in cells
            for index, cells in enumerate(zip(*below, strict=True))
            if index not in self.numeric
            and first[index]
            and (first[index] in cells or len(set(cells)) < len(cells))
        ]
        if len(found_again) > 1 and sum(found_again) >= 0.75 * len(found_again) and not words:
            return False
        if self._is_data(first):
            likely = self._counts_columns(first, below) or (len(found_again) > 1 and not any(found_again))
            if any(found_again) and not likely:
                return False
        elif not any(found_again):
            return True
        else:
            likely = words > 0 or 2 * sum(found_again) <= len(found_again)
        text = f"Row {self.numbers[start]} ({examples(_present(first) or first)}) could be names or data."
        choices = {"names": "It names the columns", "data": "It is a row of data"}
        return report.ask("header", text, choices, "names" if likely else "data") == "names"

    def _counts_columns(self, first: Row, below: list[Row]) -> bool:
        """Whether the row reads 0, 1, 2 or 2022, 2023, 2024 or lists dates, and the next ones do not."""

        def counts(row: Row) -> bool:
            cells = [row[index] for index in self.numeric if row[index]]
            if all(re.fullmatch(r"(19|20)\d\d", cell) or looks_like_date(cell) for cell in cells):
                return len(set(cells)) == len(cells)
            whole = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,4}", cell)]
            consecutive = len(whole) == len(cells) > 1 and all(b == a + 1 for a, b in pairwise(whole))
            return consecutive and (whole[0] == 0 or whole[:3] == [1, 2, 3])

        return counts(first) and not any(counts(row) for row in below[:5])


def is_value(cell: str) -> bool:
    return looks_like_number(cell) or looks_like_date(cell)


def unique_names(given: list[str], report: Report) -> list[str]:
    """Blank names become "Column 3", and the second "Age" becomes "Age (2)"."""
    given = [unicodedata.normalize("NFC", re.sub(r"\s*\n\s*", " ", name)).strip() for name in given]
    taken, names = set(given), []
    for position, name in enumerate(given, 1):
        if not name or name in names:
            base = new = name or f"Column {position}"
            copy = 1
            while new in taken:
                copy += 1
                new = f"{base} ({copy})"
            taken.add(new)
            if any(given):
                cause = f"repeats the name {quote(name)}" if name else "has no name"
                report.note(f"Column {position} {cause}, and is called {quote(new)}.")
            name = new
        names.append(name)
    return names


def _fill(row: Row) -> int:
    return len(row) - row.count("")


def _present(cells: Row | tuple[str, ...]) -> Row:
    return [cell for cell in cells if cell.lower() not in MISSING_NUMBER]


def _mostly_values(cells: tuple[str, ...]) -> bool:
    present = _present(cells)
    return bool(present) and sum(map(is_value, present)) > 0.6 * len(present)
