"""Delimited text whose header or rows have too few cells, or too many."""

import numpy as np

from explorer.data.reading.cells import is_blank
from explorer.data.reading.grid import Grid
from explorer.data.reading.head import is_value
from explorer.data.reading.options import SPACES
from explorer.data.reading.plain import are_all_different
from explorer.data.reading.report import Report, name_rows, quote

ROW_NAMES = "Row name"
ROW_NAMES_NOTE = f"The first column holds row names, and is called {quote(ROW_NAMES)}."


def line_up(
    names: list[str], header: int | None, grid: Grid, widths: np.ndarray, keep: np.ndarray, report: Report
) -> list[str]:
    """The names of the row at `header`, moved over their columns. Clears `keep` for uneven rows left out."""
    usual = _commonest(widths[keep])
    if header is not None:
        header_width = int(widths[header])
        if np.count_nonzero(keep & (widths == header_width)) >= np.count_nonzero(keep) / 4:
            usual = header_width  # enough rows bear the header out
        if usual > header_width and _has_row_names(header_width, usual, grid, keep, report):
            names = [ROW_NAMES, *names[:-1]]
    n_named = max((index + 1 for index, name in enumerate(names) if name), default=0)
    width = max(usual, n_named)

    too_long = np.zeros_like(keep)
    for index in range(width, len(grid.columns)):
        too_long |= _filled(grid, index, keep)
    while width > max(n_named, 1) and not _filled(grid, width - 1, keep).any():
        width -= 1  # trailing separators
    too_short = keep & (widths < width)

    def ask(topic: str, rows: np.ndarray, fault: str, if_kept: str, assumed: str) -> None:
        if len(found := np.flatnonzero(rows)):
            line = (grid.understood.separator or "").join(grid.rows(found[:1])[0][: widths[found[0]]])
            text = f"{fault} than {width} cells are in {name_rows(found + grid.first_row)}: {quote(line)}."
            if report.ask(topic, text, {"keep": if_kept, "drop": "Leave out"}, assumed) == "drop":
                keep[found] = False

    ask("long rows", too_long, "More", "Keep, with the extra cells in new columns", "drop")
    ask("short rows", too_short, "Fewer", "Keep, with the last cells missing", "keep")
    return names


def _filled(grid: Grid, index: int, keep: np.ndarray) -> np.ndarray:
    return keep & ~is_blank(grid.columns[index])


def _commonest(widths: np.ndarray) -> int:
    return int(widths[0] if (widths == widths[0]).all() else np.bincount(widths).argmax())


def _has_row_names(header_width: int, width: int, grid: Grid, keep: np.ndarray, report: Report) -> bool:
    """R writes no name over its row names, so that its header is one cell short."""
    if not _filled(grid, header_width, keep).any():
        return False  # the extra cell is only a trailing separator
    first = grid.columns[0].filter(keep)
    could_be = width == header_width + 1 and are_all_different(first)
    labels = first[:20].to_pylist()
    like_names = labels == [str(n + 1) for n in range(len(labels))] or not any(map(is_value, labels))
    is_as_r_writes = could_be and grid.understood.separator == SPACES
    if not is_as_r_writes:
        text = (
            f"The header has {header_width} names, but the rows have {width} cells. If a cell holds the "
            "separator, such as a decimal comma, save the file again with another separator."
        )
        choices = {"first": "The first column holds row names", "last": "The last columns have no names"}
        if (
            report.ask("short header", text, choices, "first" if could_be and like_names else "last")
            == "last"
        ):
            return False
    report.note(ROW_NAMES_NOTE)
    return True
