"""Every cell of a text file or a sheet as text, before titles, header and data are told apart."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import flags
from explorer.data.reading.edges import edges, is_edge_of
from explorer.data.reading.result import Understood

_MARK = "\ufeff"  # files that were joined keep their byte-order marks


@dataclass
class Grid:
    """Rows go by their position, and a mask has an entry for each."""

    columns: list[pa.ChunkedArray]
    understood: Understood
    widths: np.ndarray | None = None  # the cells that each row had before padding; sheets have no such thing
    first_row: int = 1
    typed_numbers: frozenset[str] | None = None  # in a sheet, the numbers that it holds as text
    _rows_seen: dict[int, list[str]] = field(default_factory=dict, init=False)

    def rows(self, positions: Sequence[int] | np.ndarray) -> list[list[str]]:
        """The trimmed cells of a few rows, given in ascending order."""
        if new := [position for position in positions if position not in self._rows_seen]:
            picks, span = pa.array(np.subtract(new, new[0])), new[-1] - new[0] + 1
            stretches = [column.slice(new[0], span) for column in self.columns]
            cells = [(part if span == len(new) else part.take(picks)).to_pylist() for part in stretches]
            rows = (list(map(str.strip, row)) for row in zip(*cells, strict=True))
            self._rows_seen.update(zip(new, rows, strict=True))
        return [self._rows_seen[position] for position in positions]

    def cells(self, index: int, positions: np.ndarray) -> pa.Array:
        """A column's trimmed cells in some rows, given in ascending order."""
        start, end = (positions[0], positions[-1] + 1) if len(positions) else (0, 0)
        stretch = self.columns[index].slice(start, end - start).combine_chunks()
        return pc.utf8_trim_whitespace(stretch.take(positions - start))

    def rows_like(self, starts: Sequence[str], ends: Sequence[str], among: np.ndarray) -> np.ndarray:
        """The positions of all rows whose first cell starts and ends so, and perhaps of others.

        Without `ends`, it may end in any way.
        """
        first, last = self._edges
        fits = among & is_edge_of(first, starts, 0)
        return np.flatnonzero(fits & is_edge_of(last, ends, -1) if ends and fits.any() else fits)

    def rows_equal_to(self, cells: list[str], among: np.ndarray) -> np.ndarray:
        """The positions of the rows that read as `cells`. Each column is tried only on the rows still left."""
        left = self.rows_like([cells[0], _MARK], [cells[0], _MARK], among)
        for index, cell in enumerate(cells):
            if len(left):
                texts = self.cells(index, left)
                is_equal = flags(pc.equal(texts, cell))
                left = left[is_equal if index else is_equal | flags(pc.equal(texts, _MARK + cell))]
        return left

    @cached_property
    def _edges(self) -> tuple[np.ndarray, np.ndarray]:
        return edges(self.columns[0])


def first_of(mask: np.ndarray, count: int) -> np.ndarray:
    """The first positions in a mask. Listing them all is slow, and seldom needed."""
    found = np.flatnonzero(mask[: 100 * count])
    return (found if len(found) >= count else np.flatnonzero(mask))[:count]


def last_of(mask: np.ndarray, count: int) -> np.ndarray:
    return len(mask) - 1 - first_of(mask[::-1], count)[::-1]


def only(mask: np.ndarray, columns: list[pa.ChunkedArray]) -> list[pa.ChunkedArray]:
    first, n_rows = int(mask.argmax()), np.count_nonzero(mask)
    is_unbroken = mask[first : first + n_rows].all()  # a slice copies nothing
    return [column.slice(first, n_rows) if is_unbroken else column.filter(mask) for column in columns]
