"""A grid to named columns of data: finds the header, and lines the names up with the cells."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from explorer.data.reading.cells import Cells, Grid, is_blank
from explorer.data.reading.header import Head, is_value, unique_names
from explorer.data.reading.odd_rows import drop_odd_rows, rows_equal_to
from explorer.data.reading.options import NO_HEADER, SPACES
from explorer.data.reading.report import Report, name_rows, quote
from explorer.errors import InputError

HEAD_ROWS = 200
ROW_NAMES = "Row name"


def lay_out(grid: Grid, report: Report) -> Cells:
    blank = rows_equal_to([""] * len(grid.columns), grid, np.ones(len(grid.columns[0]), bool))
    filled = np.flatnonzero(~blank)
    wanted = report.options.header_row
    if len(filled) < (1 if wanted == NO_HEADER else 2):
        cause = "has only one line" if len(filled) else "is empty"
        raise InputError(f"The file {cause}. It needs a row of names and at least one row of data.")
    if wanted and wanted - grid.first_row not in filled[:-1]:
        raise InputError(f"Row {wanted} is empty or has no data below it. Choose another header row.")

    top = filled[filled >= wanted - grid.first_row][:HEAD_ROWS] if wanted else filled[:HEAD_ROWS]
    head = Head(grid.rows(top), (top + grid.first_row).tolist())
    start = 0 if wanted else head.table_start()
    has_header = head.has_header(start, report) if wanted is None else wanted != NO_HEADER
    if len(titles := filled[filled < top[start]]):
        title = " ".join(grid.rows(titles[:1])[0]).strip()
        report.note(f"Skipped {name_rows(titles + grid.first_row)} above the table, starting {quote(title)}.")
    keep = ~blank
    keep[: top[start] + has_header] = False
    gaps = np.flatnonzero(blank[top[start] : filled[-1]]) + top[start]
    # Rows that are to be handed back keep their empty ones. A line without separators is no row, though.
    is_row = grid.widths is None or len(grid.columns) == 1 or grid.widths[gaps] > 1
    is_kept = np.full(len(gaps), report.answers.get("empty rows") == "keep") & is_row
    if not is_kept.all():
        report.note(f"Skipped empty {name_rows(gaps[~is_kept] + grid.first_row)}.")

    header = head.rows[start] if has_header else None
    if header is None:
        report.note("No row names the columns, so they are called Column 1, Column 2 and so on.")
    drop_odd_rows(grid, keep, head, header, report)
    names = header or [""] * len(grid.columns)
    if grid.widths is not None and keep.any():
        header_width = int(grid.widths[top[start]]) if has_header else None
        names = _line_up(names, header_width, grid, grid.widths, keep, report)
    if not keep.any():
        raise InputError("The file has no rows of data. It needs a row of names and at least one row below.")
    keep[gaps[is_kept]] = True

    understood = replace(grid.understood, header_row=head.numbers[start] if has_header else NO_HEADER)
    columns = _named_columns(names, grid, keep, report)
    return Cells(columns, np.flatnonzero(keep) + grid.first_row, understood, {}, grid.typed_numbers)


def _line_up(
    names: list[str],
    header_width: int | None,
    grid: Grid,
    widths: np.ndarray,
    keep: np.ndarray,
    report: Report,
) -> list[str]:
    """Settles rows with too few or too many cells, and returns the names moved over their columns."""
    usual = int(np.bincount(widths[keep]).argmax())
    named = max((index + 1 for index, name in enumerate(names) if name), default=0)
    if header_width is not None and (widths[keep] == header_width).mean() >= 0.25:
        usual = header_width
    if (
        header_width is not None
        and usual > header_width
        and _has_row_names(header_width, usual, grid, keep, report)
    ):
        names, named = [ROW_NAMES, *names[:-1]], named + 1
    width = max(usual, named)

    too_long = np.zeros_like(keep)
    for column in grid.columns[width:]:
        too_long |= keep & ~is_blank(column)
    while width > max(named, 1) and is_blank(grid.columns[width - 1])[keep].all():
        width -= 1  # trailing separators
    for rows, topic, fault, if_kept, assumed in (
        (
            too_long,
            "long rows",
            f"More than {width} cells",
            "Keep, with the extra cells in new columns",
            "drop",
        ),
        (
            keep & (widths < width),
            "short rows",
            f"Fewer than {width} cells",
            "Keep, with the last cells missing",
            "keep",
        ),
    ):
        if len(found := np.flatnonzero(rows)):
            line = (grid.understood.separator or "").join(grid.rows(found[:1])[0][: widths[found[0]]])
            text = f"{fault} are in {name_rows(found + grid.first_row)}: {quote(line)}."
            if report.ask(topic, text, {"keep": if_kept, "drop": "Leave out"}, assumed) == "drop":
                keep[found] = False
    return names


def _has_row_names(header_width: int, width: int, grid: Grid, keep: np.ndarray, report: Report) -> bool:
    """R writes no name over its row names, so that its header is one cell short."""
    if is_blank(grid.columns[header_width])[keep].all():
        return False
    first = grid.columns[0].filter(keep)
    distinct = width == header_width + 1 and len(first.unique()) == len(first)
    labels = first[:20].to_pylist()
    like_names = labels == [str(n + 1) for n in range(len(labels))] or not any(map(is_value, labels))
    answer = "first" if distinct and (like_names or grid.understood.separator == SPACES) else "last"
    if answer == "last" or grid.understood.separator != SPACES:
        text = (
            f"The header has {header_width} names, but the rows have {width} cells. If a cell holds the "
            "separator, such as a decimal comma, save the file again with another separator."
        )
        choices = {"first": "The first column holds row names", "last": "The last columns have no names"}
        answer = report.ask("short header", text, choices, answer)
    if answer == "first":
        report.note(f"The first column holds row names, and is called {quote(ROW_NAMES)}.")
    return answer == "first"


def _named_columns(
    names: list[str], grid: Grid, keep: np.ndarray, report: Report
) -> dict[str, pa.ChunkedArray]:
    rows = np.flatnonzero(keep)
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    columns = [c.slice(rows[0], len(rows)) if unbroken else c.filter(keep) for c in grid.columns]
    # Without a header, an empty column between others still counts: names go by position.
    used = [
        i
        for i, column in enumerate(columns)
        if names[i] or not (is_blank(column[:1])[0] and is_blank(column).all())
    ]
    if not any(names):
        used = list(range(used[0], used[-1] + 1))
    width = len(columns) if grid.widths is None else int(grid.widths[keep].max())
    if empty := len(set(range(width)) - set(used)):
        report.note(f"Left out {empty} empty {'column' if empty == 1 else 'columns'} without a name.")
    names, columns = [names[index] for index in used], [columns[index] for index in used]
    if not names[0] and all(names[1:]) and len(names) > 1 and len(columns[0].unique()) == len(rows):
        names[0] = ROW_NAMES
        report.note(f"The first column holds row names, and is called {quote(ROW_NAMES)}.")
    return dict(zip(unique_names(names, report), columns, strict=True))
