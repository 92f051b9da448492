"""The short cut for long delimited text: pyarrow reads it on every core.

It must give the cells that the csv module would, and declines whenever it cannot. Only a stray space before a
cell may stay, as every cell is trimmed when it is typed.
"""

import re
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.cart.threads import map_on_threads
from explorer.data.reading.cells import sample
from explorer.data.reading.counting import count_bytes, count_line_ends, count_pairs, count_unquoted_line_ends
from explorer.data.reading.edges import bytes_at, content
from explorer.data.reading.evening import even_out
from explorer.data.reading.limits import MAX_ROWS, SPARE_ROWS, Limits
from explorer.data.reading.options import SPACES

_LONGEST_LAST_LINE = 2**19
_PADDING = (b"  ", b"\n ", b" \n", b" \r")

Block = tuple[list[pa.ChunkedArray], np.ndarray]  # some rows by column, and each row's width


def read_regular(text: memoryview, head: list[list[str]], separator: str, limits: Limits) -> Block | None:
    """The rows after `head`."""
    lines = count_line_ends(text) + (text[-1:] != b"\n")
    rows = count_unquoted_line_ends(text) if lines > MAX_ROWS and count_bytes(text, '"') else lines
    limits.check_shape(rows, max(map(len, head)), SPARE_ROWS)
    if not separator.isascii() or (separator == SPACES and _is_padded(text)):
        return None
    block = _read_even(text, head, separator, lines) or _read_uneven(text, len(head), separator, limits)
    if block is None or (columns := _without_leading_spaces(block[0], text, separator)) is None:
        return None
    return columns, block[1]


def _is_padded(text: memoryview) -> bool:
    """Single spaces between cells, as R writes them, are a separator like any other."""
    return count_bytes(text, "\t") > 0 or any(count_pairs(text, gap) for gap in _PADDING) or text[-1:] == b" "


def _read_even(text: memoryview, head: list[list[str]], separator: str, lines: int) -> Block | None:
    """If each row is one line, with as many cells as the last of `head`."""
    width, end = len(head[-1]), bytes(text[-_LONGEST_LAST_LINE:])
    last_line = end.rfind(b"\n", 0, -1)
    if width == 0 or last_line < 0 or end.count(b'"', last_line) % 2:
        return None  # pyarrow does not see a quote that is left open on the last line
    head_lines = len(head) + sum("".join(row).count("\n") for row in head)
    if head_lines > len(head) + 1:
        return None  # later rows will span lines too
    table = _parse(text, width, separator, skipped_lines=head_lines)
    if table is None or head_lines + len(table) != lines:
        return None
    widths = np.full(len(table), width, np.int16)
    if _has_empty_row(table):  # pyarrow fills an empty line with empty cells
        widths[_are_empty_lines(text)[head_lines:lines]] = 0
    return table.columns, widths


def _read_uneven(text: memoryview, skipped_rows: int, separator: str, limits: Limits) -> Block | None:
    if (evened := even_out(text, separator, skipped_rows, limits)) is None:
        return None
    rows, widths = evened
    table = _parse(rows, max(int(widths.max()), 1), separator, spans_lines=True)
    if table is None or len(table) != len(widths):
        return None
    return map_on_threads(_with_plain_line_ends, table.columns), widths


def _parse(
    text: memoryview, width: int, separator: str, skipped_lines: int = 0, spans_lines: bool = False
) -> pa.Table | None:
    import pyarrow.csv

    names = [str(index) for index in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(
                skip_rows=skipped_lines, column_names=names, block_size=max(2**21, width * 2**13)
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator, ignore_empty_lines=False, newlines_in_values=spans_lines
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None


def _with_plain_line_ends(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    has_returns = any((content(chunk) == ord("\r")).any() for chunk in cells.chunks)
    return (
        pc.replace_substring(pc.replace_substring(cells, "\r\n", "\n"), "\r", "\n") if has_returns else cells
    )


def _without_leading_spaces(
    columns: list[pa.ChunkedArray], text: memoryview, separator: str
) -> list[pa.ChunkedArray] | None:
    """In "a, b", the space belongs to the separator. None if quotes make that unsafe."""
    is_spaced = (bytes_at(sample(columns), 0) == ord(" ")).any()
    if is_spaced or count_pairs(text, b' "'):
        # pyarrow misses a quote that follows a space, and a space that follows the quote is the cell's own.
        mark = re.escape(separator.encode())
        if re.search(rb'"(?:(?<=[%s\n ] ")|(?<=[%s\n]") )' % (mark, mark), text):
            return None
    return map_on_threads(lambda cells: pc.ascii_ltrim(cells, " "), columns) if is_spaced else columns


def _has_empty_row(table: pa.Table) -> bool:
    lengths = accumulate(map(pc.binary_length, table.itercolumns()), pc.add)
    return all(pc.min(so_far).as_py() == 0 for so_far in lengths)


def _are_empty_lines(text: memoryview) -> np.ndarray:
    codes = np.frombuffer(text, np.uint8)
    starts = np.append(0, np.flatnonzero(codes[:-1] == ord("\n")) + 1)
    return np.isin(codes[starts], list(b"\r\n"))
