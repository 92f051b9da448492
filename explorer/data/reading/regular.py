"""The short cut for long delimited text with one row to a line: pyarrow reads it on every core."""

import re

import numpy as np
import pyarrow as pa

from explorer.data.reading.limits import MAX_ROWS, SPARE_ROWS, Limits
from explorer.data.reading.options import SPACES

_STRETCH = 2**18  # fits in the processor's cache


def read_regular(text: bytes, head: list[list[str]], separator: str, limits: Limits) -> pa.Table | None:
    """The rows after `head`, if each is one line with as many cells as the last of `head`."""
    import pyarrow.csv

    quoted = b'"' in text
    lines = _count(text, b"\n") + (not text.endswith(b"\n"))
    rows = _count_unquoted_line_ends(text) if quoted and lines > MAX_ROWS else lines
    limits.check_shape(rows, max(map(len, head)), SPARE_ROWS)

    width = len(head[-1])
    if width == 0 or separator == SPACES or not separator.isascii():
        return None
    if quoted and _count(text, b' "') and re.search(b'"(?<=[%s ] ")' % re.escape(separator.encode()), text):
        return None  # pyarrow does not see a quote that follows a space
    if text[text.rfind(b"\n", 0, -1) :].count(b'"') % 2:
        return None  # nor one that is left open on the last line
    head_lines = len(head) + sum(cell.count("\n") for row in head for cell in row)
    names = [str(index) for index in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(
                skip_rows=head_lines, column_names=names, block_size=max(2**21, width * 2**13)
            ),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return table if head_lines + len(table) == lines else None


def _count(text: bytes, part: bytes) -> int:
    """bytes.count, for one or two bytes, several times faster."""
    codes, total = np.frombuffer(text, np.uint8), 0
    for start in range(0, len(codes), _STRETCH):
        stretch = codes[start : start + _STRETCH + len(part) - 1]
        found = stretch == part[0] if len(part) == 1 else (stretch[:-1] == part[0]) & (stretch[1:] == part[1])
        total += int(np.count_nonzero(found))
    return total


def _count_unquoted_line_ends(text: bytes) -> int:
    codes = np.frombuffer(text, np.uint8)
    inside = np.logical_xor.accumulate(codes == ord('"'))
    return int(np.count_nonzero(codes[~inside] == ord("\n")))
