"""The short cut for long delimited text with one row to a line: pyarrow reads it on every core.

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
from explorer.data.reading.counting import count_line_ends, count_pairs, count_unquoted_line_ends
from explorer.data.reading.edges import bytes_at
from explorer.data.reading.limits import MAX_ROWS, SPARE_ROWS, Limits
from explorer.data.reading.options import SPACES

_LONGEST_LAST_LINE = 2**19

Block = tuple[list[pa.ChunkedArray], np.ndarray]  # some rows by column, and each row's width


def read_regular(text: memoryview, head: list[list[str]], separator: str, limits: Limits) -> Block | None:
    """The rows after `head`, if each is one line with as many cells as the last of `head`."""
    lines = count_line_ends(text) + (text[-1:] != b"\n")
    rows = count_unquoted_line_ends(text) if lines > MAX_ROWS and re.search(b'"', text) else lines
    limits.check_shape(rows, max(map(len, head)), SPARE_ROWS)

    width = len(head[-1])
    if width == 0 or separator == SPACES or not separator.isascii():
        return None
    end = bytes(text[-_LONGEST_LAST_LINE:])
    last_line = end.rfind(b"\n", 0, -1)
    if last_line < 0 or end.count(b'"', last_line) % 2:
        return None  # pyarrow does not see a quote that is left open on the last line
    head_lines = len(head) + sum("".join(row).count("\n") for row in head)
    table = _parse(text, head_lines, width, separator)
    if table is None or head_lines + len(table) != lines:
        return None
    columns = _without_leading_spaces(table.columns, text, separator)
    if columns is None:
        return None
    widths = np.full(len(table), width, np.int16)
    if _has_empty_row(table):  # pyarrow fills an empty line with empty cells
        widths[_are_empty_lines(text)[head_lines:lines]] = 0
    return columns, widths


def _parse(text: memoryview, skipped_lines: int, width: int, separator: str) -> pa.Table | None:
    import pyarrow.csv

    names = [str(index) for index in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(
                skip_rows=skipped_lines, column_names=names, block_size=max(2**21, width * 2**13)
            ),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None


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
