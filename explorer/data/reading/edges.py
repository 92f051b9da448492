"""Cells by the bytes at their ends, which set aside the few odd ones far faster than comparing texts does."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.cart.threads import map_on_threads

NOTHING = 0  # in the place of a byte that a cell is too short to have
PIECE = 2**19  # cells, whose working copies stay in the processor's cache


def pieces(column: pa.ChunkedArray) -> Iterator[pa.StringArray]:
    return (column.slice(start, PIECE).combine_chunks() for start in range(0, len(column), PIECE))


def bounds(cells: pa.StringArray) -> np.ndarray:
    """Where each cell starts among the stored bytes, and where the last one ends."""
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)


def as_one_cell(text: memoryview) -> pa.LargeStringArray:
    """A whole file's bytes, not copied, for pyarrow to search or check."""
    return pa.LargeStringArray.from_buffers(
        1, pa.py_buffer(np.array([0, len(text)], np.int64)), pa.py_buffer(text)
    )


def with_nulls(cells: pa.StringArray, gaps: np.ndarray) -> pa.StringArray:
    """The same cells, not copied, with nulls at the gaps."""
    if not gaps.any():
        return cells
    present = pa.py_buffer(np.packbits(~gaps, bitorder="little"))
    return pa.StringArray.from_buffers(len(cells), pa.py_buffer(bounds(cells)), cells.buffers()[2], present)


def content(cells: pa.StringArray) -> np.ndarray:
    """The bytes of all the cells, one after the other."""
    cuts = bounds(cells)
    return np.frombuffer(cells.buffers()[2], np.uint8)[cuts[0] : cuts[-1]]


def bytes_at(cells: pa.StringArray, position: int) -> np.ndarray:
    """Each cell's byte at this position, or its last one at -1. No cell may be null."""
    cuts, stored = bounds(cells), cells.buffers()[2]
    if not stored.size:
        return np.full(len(cells), NOTHING, np.uint8)
    starts, ends = cuts[:-1], cuts[1:]
    places = starts + position if position >= 0 else ends - 1
    is_inside = places < ends if position >= 0 else places >= starts
    places *= is_inside
    found = _picked(np.frombuffer(stored, np.uint8), places)
    return (found | (found == NOTHING)) * is_inside  # a cell that holds a NUL is not empty


def trimmed(cells: pa.StringArray) -> tuple[pa.StringArray, np.ndarray, np.ndarray]:
    """The cells without spaces at their ends, and the first and last byte of each."""
    first, last = bytes_at(cells, 0), bytes_at(cells, -1)
    if any(((found != NOTHING) & ((found <= ord(" ")) | (found > 127))).any() for found in (first, last)):
        cells = pc.utf8_trim_whitespace(cells)
        first, last = bytes_at(cells, 0), bytes_at(cells, -1)
    return cells, first, last


def edges(column: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    """The first and the last byte of each cell, once it is trimmed."""
    starts = range(0, max(len(column), 1), PIECE)
    found = map_on_threads(
        lambda at: trimmed(column.slice(at, PIECE).combine_chunks())[1:], starts, len(starts) > 1
    )
    first, last = map(np.concatenate, zip(*found, strict=True))
    return first, last


def is_edge_of(found: np.ndarray, texts: Iterable[str], position: int) -> np.ndarray:
    """Which bytes are the first (at 0) or the last (at -1) of one of these texts."""
    fits = np.zeros(256, np.uint8)
    fits[[text.encode()[position] if text else NOTHING for text in texts]] = True
    return _picked(fits, found).view(bool)


def _picked(letters: np.ndarray, places: np.ndarray) -> np.ndarray:
    """letters[places], for places known to be inside. numpy would first copy them to a wider type."""
    return pc.take(pa.array(letters), pa.array(places), boundscheck=False).to_numpy()
