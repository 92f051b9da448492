"""Short cuts for columns that hold nothing but bare numbers or ISO dates, and so raise no question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.edges import NOTHING, bytes_at, content

COMMON_MARKERS = ("", "NA", "?", "NaN", "nan", "N/A", "NULL", "#N/A")
_MOST_EXACT = 1e15  # longer numbers are codes
_BARE_NUMBER = re.compile(r"\s*[-+]?[0-9.,]+(?:[eE][-+]?[0-9]+)?\s*")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9:.]+)?")


@dataclass(frozen=True)
class Plain:
    values: np.ndarray
    markers: list[str]  # those that were read as missing


def plain_numbers(column: pa.ChunkedArray, mark: str | None, markers: Sequence[str]) -> Plain | None:
    """Without a known decimal `mark` only whole numbers are plain, since 1.234 could be either."""
    if not _starts_like(_BARE_NUMBER, column, markers):
        return None
    cells = _joined(column)
    first = bytes_at(cells, 0)
    if (first == ord(" ")).any():  # padded to line up
        cells = pc.ascii_trim_whitespace(cells)
        first = bytes_at(cells, 0)
    from_zero = first == ord("0")
    if from_zero.any() and (from_zero & (bytes_at(cells, 1) >= ord("0"))).any():
        return None  # pyarrow would take 007 and 0x7

    gaps = (first < ord("+")) | (first > ord("9"))  # the signs and marks lie just below the digits
    words = gaps & (first != NOTHING)
    found = cells.filter(words).unique().to_pylist() if words.any() else []
    if gaps.all() or not set(found) <= set(markers):
        return None
    values = _numbers(_without(gaps, cells), mark)
    if values is None or np.count_nonzero(np.isnan(values)) > np.count_nonzero(gaps):  # it takes -nan too
        return None
    is_exact = -_MOST_EXACT < np.fmin.reduce(values) <= np.fmax.reduce(values) < _MOST_EXACT
    return Plain(values, found) if is_exact else None


def plain_dates(column: pa.ChunkedArray) -> Plain | None:
    if not _starts_like(_ISO_DATE, column, []):
        return None
    cells = _joined(column)
    gaps = pc.binary_length(cells).to_numpy() == 0
    values = None if gaps.all() else _cast(_without(gaps, cells), pa.timestamp("us"))
    return None if values is None else Plain(values, [])


def _starts_like(pattern: re.Pattern[str], column: pa.ChunkedArray, markers: Sequence[str]) -> bool:
    """A cast is slow to fail, so the first rows are asked first."""
    cells = filter(None, column.slice(0, 10).to_pylist())
    return all(pattern.fullmatch(cell) or cell.strip() in markers for cell in cells)


def _joined(column: pa.ChunkedArray) -> pa.StringArray:
    return (column.fill_null("") if column.null_count else column).combine_chunks()


def _without(gaps: np.ndarray, cells: pa.StringArray) -> pa.StringArray:
    """The same cells, not copied, with nulls at the gaps."""
    if not gaps.any():
        return cells
    _, offsets, content = cells.buffers()
    present = pa.py_buffer(np.packbits(~gaps, bitorder="little"))
    return pa.StringArray.from_buffers(len(cells), offsets.slice(4 * cells.offset), content, present)


def _numbers(cells: pa.StringArray, mark: str | None) -> np.ndarray | None:
    if _holds(cells, "."):
        return _cast(cells, pa.float64()) if mark == "." else None
    if mark == "," and _holds(cells, ","):
        return _cast(pc.replace_substring(cells, ",", "."), pa.float64())
    whole = _cast(cells, pa.int64())
    return _cast(cells, pa.float64()) if whole is None and mark else whole


def _holds(cells: pa.StringArray, mark: str) -> bool:
    letters = content(cells)
    return any((part == ord(mark)).any() for part in (letters[:1000], letters))


def _cast(cells: pa.StringArray, kind: pa.DataType) -> np.ndarray | None:
    with suppress(pa.ArrowInvalid):
        values = cells.cast(kind)
        if values.null_count:
            return values.to_numpy(zero_copy_only=False)
        return np.frombuffer(values.buffers()[1], kind.to_pandas_dtype(), len(values))  # writable, uncopied
    return None
