"""Rows among the data that are not data: repeated headers, units, notes and totals."""

import re

import numpy as np
import pyarrow.compute as pc

from explorer.data.reading.cells import flags, matches
from explorer.data.reading.grid import Grid, first_of, last_of
from explorer.data.reading.head import Head, is_value, n_filled
from explorer.data.reading.numbers import ANY_NUMBER
from explorer.data.reading.report import Report, examples, name_rows
from explorer.data.reading.totals import find_totals

LAST_ROWS = 12
_RULE = "[-+=`]{3,}"
_UNIT = r"\(.*\)|\[.*\]"


def drop_odd_rows(grid: Grid, keep: np.ndarray, head: Head, header: list[str] | None, report: Report) -> None:
    """Clears `keep` for each row that is left out."""

    def ask(topic: str, rows: list[int] | np.ndarray, what: str, assumed: str = "drop") -> None:
        if len(rows):
            cells = [cell for cell in grid.rows(rows[:1])[0] if cell]
            where = name_rows(np.array(rows) + grid.first_row)
            text = f"There may be {what} in {where}: {examples(cells)}."
            if report.ask(topic, text, {"drop": "Leave out", "keep": "Keep as data"}, assumed) == "drop":
                keep[rows] = False

    if header is not None:
        repeats = grid.rows_equal_to(header, keep)
        if len(repeats) and head.share_of_words(header) == 0 and (head.value_columns or len(header) == 1):
            ask("repeated header", repeats, "a repeat of the header")
        elif len(repeats):
            keep[repeats] = False
            report.note(f"Skipped the header where it is repeated, in {name_rows(repeats + grid.first_row)}.")
        ask("units", _units(grid, keep, head), "units or a second header")
    if head.usual_filled > 1 and keep.any():
        ask("notes", np.union1d(_footnotes(grid, keep, head), _comments(grid, keep, head)), "a note")
    if head.value_columns and np.count_nonzero(keep) > 2:
        totals, could_be_data = find_totals(grid, keep, head.value_columns)
        ask("totals", totals, "totals", "keep" if could_be_data else "drop")
    if head.usual_filled > 2 and np.count_nonzero(keep) > 2:
        end = last_of(keep, 1)
        cells = [cell for cell in grid.rows(end)[0] if cell]
        if len(cells) == 1 and not is_value(cells[0]) and _is_full_width(grid, end[0]):
            ask("last row", end, "a note", "keep")


def _is_full_width(grid: Grid, position: int) -> bool:
    """A row with too few cells is asked about anyway."""
    return grid.widths is None or grid.widths[position] >= grid.widths[position - 1]


def _units(grid: Grid, keep: np.ndarray, head: Head) -> list[int]:
    """The rows right under the header that have words where the others have numbers."""
    first = first_of(keep, 3)
    found: list[int] = []
    for position, row in zip(first[:-1], grid.rows(first), strict=False):
        cells = [cell for cell in row if cell]
        ruled = all(re.fullmatch(rf"[-–=:+]+|{_UNIT}", cell) for cell in cells) and len(row) > 1
        wordy = head.share_of_words(row) == 1
        if wordy and sum(bool(row[index]) for index in head.value_columns) == 1:
            # Beside a label, one word is a stray in a row of data.
            wordy = len(cells) == 1 or any(re.fullmatch(_UNIT, cell) for cell in cells)
        continues = bool(found and head.value_columns) and not any(row[index] for index in head.value_columns)
        if not (ruled or wordy or continues):
            break
        found.append(int(position))
    return found


def _footnotes(grid: Grid, keep: np.ndarray, head: Head) -> np.ndarray:
    """The last rows, for as long as they read as text about the table."""
    found = []
    last = last_of(keep, LAST_ROWS + 1)[1:]  # never the only row
    for position, row in zip(last[::-1], grid.rows(last)[::-1], strict=True):
        cells = [cell for cell in row if cell]
        is_sentence = len(cells) == 1 and _is_sentence(cells[0], row.index(cells[0]), head)
        is_cut_short = grid.widths is not None and grid.widths[position] < grid.widths[keep.argmax()]
        is_labelled = re.match(r"(?i)#\s|\*|(source|notes?|quelle|exported|generated)\b.*:", cells[0])
        stands_apart = len(cells) == 1 and (not keep[position - 1] or (is_cut_short and " " in cells[0]))
        if is_value(cells[0]) or not (
            is_sentence or stands_apart or (is_labelled and (is_cut_short or len(cells) <= 2))
        ):
            break
        found.append(position)
    return np.array(found, int)


def _is_sentence(cell: str, index: int, head: Head) -> bool:
    most_spaces = max((row[index].count(" ") for row in head.rows[1:] if n_filled(row) > 1), default=0)
    return cell.count(" ") > min(most_spaces + 1, 3) or ":" in cell or bool(re.fullmatch(_RULE, cell))


def _comments(grid: Grid, keep: np.ndarray, head: Head) -> np.ndarray:
    """Rows anywhere that start with "# ", unless most do."""
    rows = grid.rows_like(["#"], [], keep)
    rows = rows[flags(pc.starts_with(grid.cells(0, rows), "# "))]
    if not len(rows) or len(rows) >= np.count_nonzero(keep) / 2:
        return rows[:0]
    for index in head.value_columns:  # "# of rooms" beside a number is data
        rows = rows[~matches(grid.cells(index, rows), ANY_NUMBER)]
    return rows
