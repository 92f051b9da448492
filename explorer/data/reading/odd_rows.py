"""Rows among the data that are not data: repeated headers, units, notes and totals."""

import re

import numpy as np
import pyarrow.compute as pc

from explorer.data.reading.cells import Grid, flags, matches, text_array
from explorer.data.reading.header import Head, is_value
from explorer.data.reading.numbers import ANY_NUMBER, parse_numbers
from explorer.data.reading.report import Report, examples, name_rows

LAST_ROWS = 12
_TOTAL = (
    r"(?i)\s*((grand |sub-?)?totals?|totaa?le?|sum|summe|somme|suma|gesamt(summe|ergebnis)?"
    r"|insgesamt|合计|合計)\s*(:|\(.*\))?\s*"
)
_SUMMARY = r"(?i)\b(totals?|average|avg|mean|mittelwert|moyenne|all|overall)\b"
_RULE = "[-+=`]{3,}"
_UNIT = r"\(.*\)|\[.*\]"


def rows_equal_to(cells: list[str], grid: Grid, among: np.ndarray) -> np.ndarray:
    """Which of the rows `among` read as `cells`. Each column is tried only on the rows still left."""
    found = among.copy()
    for index, cell in enumerate(cells):
        if index == 0:  # files that were joined keep their byte-order marks
            first = grid.first_cells
            found &= flags(pc.or_(pc.equal(first, cell), pc.equal(first, "\ufeff" + cell)))
        elif found.any():
            found[found] = flags(pc.equal(pc.utf8_trim_whitespace(grid.columns[index].filter(found)), cell))
    return found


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
        repeats = np.flatnonzero(rows_equal_to(header, grid, keep))
        if len(repeats) and head.share_of_words(header) == 0 and (head.numeric or len(header) == 1):
            ask("repeated header", repeats, "a repeat of the header")
        elif len(repeats):
            keep[repeats] = False
            report.note(f"Skipped the header where it is repeated, in {name_rows(repeats + grid.first_row)}.")
        ask("units", _units(grid, keep, head), "units or a second header")
    if head.usual_fill > 1 and keep.any():
        ask("notes", _notes(grid, keep, head), "a note")
    if head.numeric and keep.sum() > 2:
        last = _last_totals(grid, keep, head.numeric)
        wordy = keep & flags(pc.greater_equal(grid.first_cells, "A"))  # spares a column of numbers the search
        labelled = np.setdiff1d(np.flatnonzero(wordy)[matches(grid.first_cells.filter(wordy), _TOTAL)], last)
        # "Total" is a label like any other if it is used further up, among other labels.
        is_label = (
            len(labelled) > 0 and 0 not in head.numeric and "sub" not in grid.rows(labelled[:1])[0][0].lower()
        )
        ask("totals", np.union1d(labelled, np.array(last, int)), "totals", "keep" if is_label else "drop")
    if head.usual_fill > 2 and keep.sum() > 2:
        end = np.flatnonzero(keep)[-1:]
        cells = [cell for cell in grid.rows(end)[0] if cell]
        if len(cells) == 1 and not is_value(cells[0]) and _is_full_width(grid, end[0]):
            ask("last row", end, "a note", "keep")


def _is_full_width(grid: Grid, position: int) -> bool:
    """A row with too few cells is asked about anyway."""
    return grid.widths is None or grid.widths[position] >= grid.widths[position - 1]


def _units(grid: Grid, keep: np.ndarray, head: Head) -> list[int]:
    """The rows right under the header that have words where the others have numbers."""
    first = np.flatnonzero(keep)[:3]
    found: list[int] = []
    for position, row in zip(first[:-1], grid.rows(first) if len(first) else [], strict=False):
        cells = [cell for cell in row if cell]
        ruled = all(re.fullmatch(rf"[-–=:+]+|{_UNIT}", cell) for cell in cells) and len(row) > 1
        wordy = head.share_of_words(row) == 1
        if wordy and sum(bool(row[index]) for index in head.numeric) == 1:
            # Beside a label, one word is a stray in a row of data.
            wordy = len(cells) == 1 or any(re.fullmatch(_UNIT, cell) for cell in cells)
        continues = bool(found and head.numeric) and not any(row[index] for index in head.numeric)
        if not (ruled or wordy or continues):
            break
        found.append(int(position))
    return found


def _notes(grid: Grid, keep: np.ndarray, head: Head) -> np.ndarray:
    """Rows with one text and nothing else: comments anywhere, and whatever follows the table."""
    kept = np.flatnonzero(keep)
    found = []
    last = kept[1:][-LAST_ROWS:]
    for position, row in zip(last[::-1], grid.rows(last)[::-1] if len(last) else [], strict=True):
        cells = [cell for cell in row if cell]
        above = [other[row.index(cells[0])] for other in head.rows[1:] if sum(map(bool, other)) > 1]
        most_spaces = max((cell.count(" ") for cell in above), default=0)
        is_sentence = len(cells) == 1 and (
            cells[0].count(" ") > min(most_spaces + 1, 3) or ":" in cells[0] or re.fullmatch(_RULE, cells[0])
        )
        is_cut_short = grid.widths is not None and grid.widths[position] < grid.widths[kept[0]]
        is_labelled = re.match(r"(?i)#\s|\*|(source|notes?|quelle|exported|generated)\b.*:", cells[0])
        stands_apart = len(cells) == 1 and (not keep[position - 1] or (is_cut_short and " " in cells[0]))
        if is_value(cells[0]) or not (
            is_sentence or stands_apart or (is_labelled and (is_cut_short or len(cells) <= 2))
        ):
            break
        found.append(position)
    comments = keep & flags(pc.starts_with(grid.first_cells, "# "))
    comments &= comments.sum() < len(kept) / 2
    for index in head.numeric if comments.any() else []:  # "# of rooms" beside a number is data
        comments[comments] = ~matches(
            pc.utf8_trim_whitespace(grid.columns[index].filter(comments)), ANY_NUMBER
        )
    return np.union1d(np.array(found, int), np.flatnonzero(comments))


def _last_totals(grid: Grid, keep: np.ndarray, numeric: list[int]) -> list[int]:
    """The last rows, where they are labelled as totals, or hold the sums or means of the others."""
    kept = np.flatnonzero(keep)
    last = kept[2:][-3:]
    for count in range(len(last), 0, -1):
        rows = grid.rows(last[-count:])
        if all(_is_total(row, grid, kept[:-count], numeric) for row in rows):
            return last[-count:].tolist()
    return []


def _is_total(row: list[str], grid: Grid, above: np.ndarray, numeric: list[int]) -> bool:
    words = [cell for cell in row if cell and not is_value(cell)]
    if len(words) == 1 and re.fullmatch(_TOTAL, words[0]):
        return row.index(words[0]) < 2 or not any(row[: row.index(words[0])])
    if len(words) > 1 or not (re.search(_SUMMARY, words[0]) if words else "" in row):
        return False
    agree = []
    for index in [index for index in numeric if is_value(row[index])][:5]:
        texts = pc.utf8_trim_whitespace(grid.columns[index].take(above))
        stated = text_array([row[index]])
        agree.append(
            any(
                _sums_up(parse_numbers(texts, mark), parse_numbers(stated, mark)[0], bool(words))
                for mark in ".,"
            )
        )
    return sum(agree) > len(agree) / 2


def _sums_up(values: np.ndarray, stated: float, or_mean: bool) -> bool:
    values = values[~np.isnan(values)]
    if np.count_nonzero(values) < (2 if or_mean else 3):
        return False
    return bool(
        np.isclose(values.sum(), stated, rtol=1e-4)
        or (or_mean and np.isclose(values.mean(), stated, rtol=5e-3))
    )
