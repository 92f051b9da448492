"""The first rows of a file, by which its titles and its header are judged.

A "value" is a number or a date, and any other cell is a "word". Words above a column of values are the
best sign of a header.
"""

from collections.abc import Sequence

from explorer.data.reading.cells import MISSING_NUMBER
from explorer.data.reading.dates import looks_like_date
from explorer.data.reading.numbers import BARE_NUMBER, looks_like_number

TYPICAL_ROWS = 30
COLUMNS_TO_JUDGE_BY = 100

Row = list[str]


class Head:
    """The first rows that are not blank, with their row numbers."""

    def __init__(self, rows: list[Row], numbers: list[int]) -> None:
        self.rows, self.numbers = rows, numbers
        typical = rows[len(rows) // 2 :][-TYPICAL_ROWS:]  # far enough down to be data
        self.usual_filled = sorted(map(n_filled, typical))[len(typical) // 2]
        columns = zip(*typical, strict=True)
        self.value_columns = [index for index, cells in enumerate(columns) if _mostly_values(cells)]

    def share_of_words(self, row: Row) -> float:
        """Of the row's cells in columns of values, the share that are words instead."""
        step = 1 + len(self.value_columns) // COLUMNS_TO_JUDGE_BY
        cells = present([row[index] for index in self.value_columns[::step]])
        return sum(not is_value(cell) for cell in cells) / len(cells) if cells else 0.0

    def is_mostly_words(self, row: Row) -> bool:
        return self.share_of_words(row) > 0.5

    def is_like_data(self, row: Row) -> bool:
        """It has values, and no words, where the rows below have values."""
        return self.share_of_words(row) == 0 and any(is_value(row[index]) for index in self.value_columns)

    def has_gap_after(self, position: int) -> bool:
        """Whether a blank row follows."""
        return self.numbers[position + 1] > self.numbers[position] + 1


def is_value(cell: str) -> bool:
    return looks_like_number(cell) or looks_like_date(cell)


def n_filled(row: Row) -> int:
    return len(row) - row.count("")


def present(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.lower() not in MISSING_NUMBER]


def _mostly_values(cells: Sequence[str]) -> bool:
    if all(map(BARE_NUMBER.fullmatch, cells)):
        return True
    cells = present(cells)
    values = set(filter(is_value, set(cells)))
    return sum(cell in values for cell in cells) > 0.6 * len(cells)
