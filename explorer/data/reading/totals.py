"""Rows of totals or means, which a spreadsheet adds among its data."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import SAMPLE_ROWS, matches
from explorer.data.reading.grid import Grid, last_of, only
from explorer.data.reading.head import is_value
from explorer.data.reading.numbers import count_proofs, parse_numbers
from explorer.data.reading.plain import plain_numbers

_WORDS = (
    "total", "totals", "grand total", "grand totals", "subtotal", "subtotals", "sub-total", "sub-totals", "sum",
    "totale", "totaal", "summe", "somme", "suma", "gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt",
    "合计", "合計",
)  # fmt: skip
_TOTAL = rf"(?i)\s*({'|'.join(_WORDS)})\s*(:|\(.*\))?\s*"
_SUMMARY = r"(?i)\b(totals?|average|avg|mean|mittelwert|moyenne|all|overall)\b"

ByMark = dict[str, np.ndarray]  # a column's numbers with each decimal mark


def find_totals(grid: Grid, keep: np.ndarray, value_columns: list[int]) -> tuple[np.ndarray, bool]:
    """Their positions, and whether they are likelier to be data all the same."""
    last = np.array(_last_totals(grid, keep, value_columns), int)
    spellings = [*_WORDS, *map(str.upper, _WORDS)]
    rows = grid.rows_like(spellings, [*spellings, ":", ")"], keep)
    higher_up = np.setdiff1d(rows[matches(grid.cells(0, rows), _TOTAL)], last)
    # "Total" is a label like any other if it is used further up, among other labels.
    is_label = (
        len(higher_up) > 0 and 0 not in value_columns and "sub" not in grid.rows(higher_up[:1])[0][0].lower()
    )
    return np.union1d(higher_up, last), is_label


def _last_totals(grid: Grid, keep: np.ndarray, value_columns: list[int]) -> list[int]:
    """The last rows, where they are labelled as totals, or hold the sums or means of the others."""
    numbers = cache(lambda index: _numbers_by_mark(only(keep, [grid.columns[index]])[0]))
    last = last_of(keep, 5)[2:]  # at least two rows are data
    for count in range(len(last), 0, -1):
        if all(_is_total(row, value_columns, numbers, count) for row in reversed(grid.rows(last[-count:]))):
            return last[-count:].tolist()
    return []


def _is_total(
    row: list[str], value_columns: list[int], numbers: Callable[[int], ByMark], n_totals: int
) -> bool:
    words = list(islice((cell for cell in row if cell and not is_value(cell)), 2))
    if len(words) == 1 and re.fullmatch(_TOTAL, words[0]):
        return row.index(words[0]) < 2 or not any(row[: row.index(words[0])])
    if len(words) > 1 or not (re.search(_SUMMARY, words[0]) if words else "" in row):
        return False
    judged = list(islice((index for index in value_columns if is_value(row[index])), 5))
    n_wrong = 0
    for index in judged:
        stated = pa.chunked_array([[row[index]]])
        n_wrong += not any(
            _sums_up(values[:-n_totals], _numbers(stated, mark)[0], bool(words))
            for mark, values in numbers(index).items()
        )
        if n_wrong >= len(judged) / 2:
            return False
    return bool(judged)


def _numbers_by_mark(column: pa.ChunkedArray) -> ByMark:
    """Where the first rows prove one decimal mark, the other is not tried."""
    proofs = count_proofs(column[:SAMPLE_ROWS])
    return {mark: _numbers(column, mark) for mark in [mark for mark in ".," if proofs[mark]] or ".,"}


def _numbers(column: pa.ChunkedArray, mark: str) -> np.ndarray:
    plain = plain_numbers(column, mark)
    return plain.values if plain else parse_numbers(pc.utf8_trim_whitespace(column), mark)


def _sums_up(values: np.ndarray, stated: float, or_mean: bool) -> bool:
    values = values.compress(~np.isnan(values))
    if np.count_nonzero(values) < (2 if or_mean else 3):
        return False
    return bool(
        np.isclose(values.sum(), stated, rtol=1e-4)
        or (or_mean and np.isclose(values.mean(), stated, rtol=5e-3))
    )
