"""Short cuts for columns that hold nothing but bare numbers or ISO dates, and so raise no question."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import MISSING_NUMBER
from explorer.data.reading.edges import (
    NOTHING,
    bounds,
    bytes_at,
    content,
    edges,
    is_edge_of,
    pieces,
    with_nulls,
)

_MOST_EXACT = 1e15  # longer numbers are codes
_LIKE_A_NUMBER = re.compile(r"\s*[-+]?[0-9.,]+(?:[eE][-+]?[0-9]+)?\s*")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9:.]+(?P<zone>Z|[-+][0-9:]+)?)?")


@dataclass(frozen=True)
class Plain:
    values: np.ndarray
    markers: list[str]  # those that were read as missing
    was_zoned: bool = False


def plain_numbers(column: pa.ChunkedArray, mark: str | None, not_missing: Sequence[str] = ()) -> Plain | None:
    """Without a known decimal `mark` only whole numbers are plain, since 1.234 could be either."""
    if not starts_with_numbers(column):
        return None
    plain = _in_pieces(column, lambda cells: _bare_numbers(cells, mark))
    return (
        plain if plain and _are_exact(plain.values) and set(plain.markers).isdisjoint(not_missing) else None
    )


def plain_together(columns: list[pa.ChunkedArray], mark: str | None) -> list[Plain] | None:
    """Short columns end to end, as each on its own costs more to set up than to convert."""
    joined = plain_numbers(pa.chunked_array([chunk for cells in columns for chunk in cells.chunks]), mark)
    if joined is None or joined.markers:  # those are noted by column
        return None
    rows = joined.values.reshape(len(columns), -1)
    return None if np.isnan(rows).all(axis=1).any() else [Plain(values, []) for values in rows]


def plain_dates(column: pa.ChunkedArray) -> Plain | None:
    first = [_ISO_DATE.fullmatch(cell) for cell in _first_cells(column)]
    if not all(first):
        return None
    zones = {found["zone"] for found in first if found}
    kind = pa.timestamp("us", "UTC" if any(zones) else None)  # the cast takes zones in all rows, or in none
    plain = _in_pieces(column, lambda cells: _iso_dates(cells, kind))
    if plain is None or np.isnat(plain.values).all():
        return None
    has_offsets = any(zones) and not is_edge_of(edges(column)[1], ["Z", ""], -1).all()
    return replace(plain, was_zoned=has_offsets)


def are_all_different(column: pa.ChunkedArray) -> bool:
    """Row names nearly always count up, which is quicker to see."""
    plain = plain_numbers(column, None)
    return bool(plain and (plain.values[1:] > plain.values[:-1]).all()) or len(column.unique()) == len(column)


def starts_with_numbers(column: pa.ChunkedArray) -> bool:
    return all(_LIKE_A_NUMBER.fullmatch(cell) or _is_marker(cell.strip()) for cell in _first_cells(column))


def _first_cells(column: pa.ChunkedArray) -> list[str]:
    """A cast is slow to fail, so these are asked first."""
    return list(filter(None, column.slice(0, 10).to_pylist()))


def _is_marker(cell: str) -> bool:
    return not cell or cell.lower() in MISSING_NUMBER


def _in_pieces(column: pa.ChunkedArray, convert: Callable[[pa.StringArray], Plain | None]) -> Plain | None:
    room = pa.allocate_buffer(8 * len(column))  # quicker to fill than numpy's own memory
    values, end = np.frombuffer(room, np.int64), 0
    markers: list[str] = []
    for cells in pieces(column.fill_null("") if column.null_count else column):
        if (piece := convert(cells)) is None:
            return None
        if values.dtype.kind == "i" and piece.values.dtype.kind != "i":  # the first that is not whole numbers
            earlier, values = values[:end].copy(), np.frombuffer(room, piece.values.dtype)
            values[:end] = earlier
        values[end : end + len(cells)] = piece.values
        markers += [marker for marker in piece.markers if marker not in markers]
        end += len(cells)
    return Plain(values, markers)


def _bare_numbers(cells: pa.StringArray, mark: str | None) -> Plain | None:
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
    values = _numbers(with_nulls(cells, gaps), mark) if all(map(_is_marker, found)) else None
    if values is None or np.count_nonzero(np.isnan(values)) > np.count_nonzero(gaps):  # it takes -nan too
        return None
    return Plain(values, found)


def _iso_dates(cells: pa.StringArray, kind: pa.DataType) -> Plain | None:
    values = _cast(with_nulls(cells, np.diff(bounds(cells)) == 0), kind)
    return None if values is None else Plain(values, [])


def _are_exact(numbers: np.ndarray) -> bool:
    return bool(-_MOST_EXACT < np.fmin.reduce(numbers) <= np.fmax.reduce(numbers) < _MOST_EXACT)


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
        return cells.cast(kind).to_numpy(zero_copy_only=False)
    return None
