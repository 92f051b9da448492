"""Delimited text whose rows differ in width or span lines, made even so that pyarrow can read it."""

import csv
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.cart.threads import map_on_threads
from explorer.data.reading.counting import count_bytes
from explorer.data.reading.edges import as_one_cell
from explorer.data.reading.limits import SPARE_ROWS, Limits

STRETCH = 2**20  # bytes looked through at once


def even_out(
    text: memoryview, separator: str, skipped_rows: int, limits: Limits
) -> tuple[memoryview, np.ndarray] | None:
    """The later rows with separators added to the short ones, and the cells that each had.

    None if a stray quote leaves it unclear where the rows end.
    """
    steps: list[Callable[[memoryview, str], Any]] = [_has_proper_quotes, _find_rows]
    is_proper, (ends, widths) = map_on_threads(lambda step: step(text, separator), steps, len(text) > STRETCH)
    if not is_proper:
        return None
    codes = np.frombuffer(text, np.uint8)
    starts, ends, widths = ends[skipped_rows - 1 : -1] + 1, ends[skipped_rows:], widths[skipped_rows:]
    if not len(widths) or (ends - starts).max() > csv.field_size_limit():
        return None  # two stray quotes may have swallowed the rows between them
    limits.check_shape(len(widths), int(widths.max()), SPARE_ROWS)
    lacking = widths.max() - widths
    ends = ends - (codes[ends - 1] == ord("\r"))
    widths[ends == starts] = 0
    rows = codes[starts[0] :]
    if lacking.sum() > len(rows):
        return None  # a few rows are far longer than the rest
    if lacking.any():
        rows = np.insert(rows, np.repeat(ends - starts[0], lacking), ord(separator))
    return rows.data, widths.astype(np.int16)


def _has_proper_quotes(text: memoryview, separator: str) -> bool:
    """Whether quotes only enclose whole cells, or are doubled inside those."""
    if not count_bytes(text, '"'):
        return True
    mark = f"\\x{ord(separator):02x}"
    cell = rf'(?:"(?:[^"]|"")*"|[^"\r\n{mark}]*)'
    whole = as_one_cell(text).view(pa.large_binary())
    return bool(pc.match_substring_regex(whole, rf"^(?:{cell}(?:{mark}|\r?\n))*{cell}$")[0].as_py())


def _find_rows(text: memoryview, separator: str) -> tuple[np.ndarray, np.ndarray]:
    """Where each row ends, and how many cells it has."""
    codes = np.frombuffer(text, np.uint8)
    ends, cells_so_far, n_cells, is_open = [], [], 0, False
    for start in range(0, len(codes), STRETCH):
        part = codes[start : start + STRETCH]
        places = np.flatnonzero((part == ord(separator)) | (part == ord("\n")) | (part == ord('"')))
        is_quote = part.take(places) == ord('"')
        if is_open or is_quote.any():
            places = places.compress(~(is_quote | (np.logical_xor.accumulate(is_quote) ^ is_open)))
            is_open ^= bool(np.count_nonzero(is_quote) % 2)
        last_cells = np.flatnonzero(part.take(places) == ord("\n"))
        ends.append(start + places[last_cells])
        cells_so_far.append(n_cells + last_cells + 1)
        n_cells += len(places)
    if codes[-1] != ord("\n"):
        ends.append(np.array([len(codes)]))
        cells_so_far.append(np.array([n_cells + 1]))
    return np.concatenate(ends), np.diff(np.concatenate(cells_so_far), prepend=0)
