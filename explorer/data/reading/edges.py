"""Cells by the bytes at their ends, which set aside the few odd ones far faster than comparing texts does."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.cart.threads import map_on_threads

NOTHING = 0  # in the place of a byte that a cell is too short to have
_PIECE = 2**18  # cells


def content(cells: pa.StringArray) -> np.ndarray:
    """The bytes of all the cells, one after the other."""
    bounds = _bounds(cells)
    return np.frombuffer(cells.buffers()[2], np.uint8)[bounds[0] : bounds[-1]]


def bytes_at(cells: pa.StringArray, position: int) -> np.ndarray:
    """Each cell's byte at this position, or its last one at -1. No cell may be null."""
    bounds, stored = _bounds(cells), cells.buffers()[2]
    if not stored.size:
        return np.full(len(cells), NOTHING, np.uint8)
    starts, ends = bounds[:-1], bounds[1:]
    places = starts + position if position >= 0 else ends - 1
    is_inside = places < ends if position >= 0 else places >= starts
    places *= is_inside
    letters = pa.array(np.frombuffer(stored, np.uint8))
    found = pc.take(
        letters, pa.array(places), boundscheck=False
    ).to_numpy()  # numpy would widen the places first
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
    pieces = [column.slice(start, _PIECE) for start in range(0, max(len(column), 1), _PIECE)]
    found = map_on_threads(lambda piece: trimmed(piece.combine_chunks())[1:], pieces, len(pieces) > 1)
    first, last = map(np.concatenate, zip(*found, strict=True))
    return first, last


def is_edge_of(found: np.ndarray, texts: Iterable[str], position: int) -> np.ndarray:
    """Which bytes are the first (at 0) or the last (at -1) of one of these texts."""
    fits = np.zeros(len(found), bool)
    for byte in {text.encode()[position] if text else NOTHING for text in texts}:
        fits |= found == byte
    return fits


def _bounds(cells: pa.StringArray) -> np.ndarray:
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)
