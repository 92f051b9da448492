"""A grid to named columns of data: skips the titles, takes the header, and leaves out what is not data."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from explorer.data.reading.cells import Cells, is_all_blank
from explorer.data.reading.grid import Grid, first_of, last_of, only
from explorer.data.reading.head import Head
from explorer.data.reading.header import has_header
from explorer.data.reading.names import unique_names
from explorer.data.reading.odd_rows import drop_odd_rows
from explorer.data.reading.options import NO_HEADER
from explorer.data.reading.plain import are_all_different
from explorer.data.reading.report import Report, name_rows, quote
from explorer.data.reading.titles import table_start
from explorer.data.reading.uneven_rows import ROW_NAMES, ROW_NAMES_NOTE, line_up
from explorer.errors import InputError

HEAD_ROWS = 200


def lay_out(grid: Grid, report: Report) -> Cells:
    """Rows go by their position in the grid, and `keep` marks those that are data."""
    keep = np.ones(len(grid.columns[0]), bool)
    blank = grid.rows_equal_to([""] * len(grid.columns), keep)
    keep[blank] = False
    head, start, is_named = _find_start(grid, keep, report)
    first = head.numbers[start] - grid.first_row
    if len(titles := np.flatnonzero(keep[:first])):
        title = " ".join(grid.rows(titles[:1])[0]).strip()
        report.note(f"Skipped {name_rows(titles + grid.first_row)} above the table, starting {quote(title)}.")
    kept_gaps = _gaps_to_keep(blank[(blank > first) & (blank < last_of(keep, 1)[0])], grid, report)
    keep[: first + is_named] = False

    header = head.rows[start] if is_named else None
    if header is None:
        so = "go by their order" if report.options.names else "are called Column 1, Column 2 and so on"
        report.note(f"No row names the columns, so they {so}.")
    drop_odd_rows(grid, keep, head, header, report)
    names = header or [""] * len(grid.columns)
    if grid.widths is not None and keep.any():
        names = line_up(names, first if is_named else None, grid, grid.widths, keep, report)
    if not keep.any():
        raise InputError("The file has no rows of data. It needs a row of names and at least one row below.")
    keep[kept_gaps] = True

    understood = replace(grid.understood, header_row=head.numbers[start] if is_named else NO_HEADER)
    columns = _named_columns(names, grid, keep, report)
    return Cells(columns, np.flatnonzero(keep) + grid.first_row, understood, {}, grid.typed_numbers)


def _find_start(grid: Grid, filled: np.ndarray, report: Report) -> tuple[Head, int, bool]:
    """The first rows, which of them starts the table, and whether that one names the columns."""
    stated = report.options.header_row
    if np.count_nonzero(filled) < (1 if stated == NO_HEADER else 2):
        cause = "has only one line" if filled.any() else "is empty"
        raise InputError(f"The file {cause}. It needs a row of names and at least one row of data.")
    skipped = max(stated - grid.first_row, 0) if stated else 0
    positions = first_of(filled[skipped:], HEAD_ROWS) + skipped
    if stated and (len(positions) < 2 or positions[0] + grid.first_row != stated):
        raise InputError(f"Row {stated} is empty or has no data below it. Choose another header row.")
    head = Head(grid.rows(positions), (positions + grid.first_row).tolist())
    if stated:
        return head, 0, True
    start = table_start(head)
    return head, start, stated != NO_HEADER and has_header(head, start, report)


def _gaps_to_keep(gaps: np.ndarray, grid: Grid, report: Report) -> np.ndarray:
    """Rows that are to be handed back keep their empty ones. A line without separators is no row, though."""
    is_row = grid.widths is None or len(grid.columns) == 1 or grid.widths[gaps] > 1
    is_kept = np.full(len(gaps), report.answers.get("empty rows") == "keep") & is_row
    if not is_kept.all():
        report.note(f"Skipped empty {name_rows(gaps[~is_kept] + grid.first_row)}.")
    return gaps[is_kept]


def _named_columns(
    names: list[str], grid: Grid, keep: np.ndarray, report: Report
) -> dict[str, pa.ChunkedArray]:
    columns = only(keep, grid.columns)
    used = [index for index, column in enumerate(columns) if names[index] or not is_all_blank(column)]
    if not any(names):  # an empty column between others still counts, as names then go by position
        used = list(range(used[0], used[-1] + 1))
    width = len(columns) if grid.widths is None else int((grid.widths * keep).max())
    if empty := len(set(range(width)) - set(used)):
        report.note(f"Left out {empty} empty {'column' if empty == 1 else 'columns'} without a name.")
    names, columns = [names[index] for index in used], [columns[index] for index in used]
    only_first_is_unnamed = len(names) > 1 and not names[0] and all(names[1:])
    if only_first_is_unnamed and are_all_different(columns[0]):
        names[0] = ROW_NAMES
        report.note(ROW_NAMES_NOTE)
    return dict(zip(unique_names(names, report), columns, strict=True))
