"""Rows of totals or means, which a spreadsheet adds among its data."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.cart.threads import map_on_threads
from explorer.data.reading.cells import SAMPLE_ROWS, matches, text_array
from explorer.data.reading.grid import Grid, last_of, only
from explorer.data.reading.head import is_value
from explorer.data.reading.numbers import count_proofs, parse_numbers
from explorer.data.reading.plain import COMMON_MARKERS, plain_numbers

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
    last = last_of(keep, 5)[2:]  # at least two rows are data
    numbers = cache(lambda index: _numbers(*only(keep, [grid.columns[index]])))
    for count in range(len(last), 0, -1):
        rows = grid.rows(last[-count:])
        if all(_is_total(row, value_columns, numbers, count) for row in reversed(rows)):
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

    def agrees(index: int) -> bool:
        return any(
            _sums_up(values[:-n_totals], parse_numbers(text_array([row[index]]), mark)[0], bool(words))
            for mark, values in numbers(index).items()
        )

    judged = list(islice((index for index in value_columns if is_value(row[index])), 5))
    half = (len(judged) + 1) // 2
    n_agreeing = sum(
        map_on_threads(agrees, judged[:half])
    )  # if none of these does, the rest cannot outvote them
    return n_agreeing > 0 and n_agreeing + sum(map(agrees, judged[half:])) > len(judged) / 2


def _numbers(column: pa.ChunkedArray) -> ByMark:
    """Where the first rows prove one decimal mark, the other is not tried."""
    proofs = count_proofs(column[:SAMPLE_ROWS])
    numbers = {}
    for mark in [mark for mark in ".," if proofs[mark]] or ".,":
        plain = plain_numbers(column, mark, COMMON_MARKERS)
        numbers[mark] = plain.values if plain else parse_numbers(pc.utf8_trim_whitespace(column), mark)
    return numbers


def _sums_up(values: np.ndarray, stated: float, or_mean: bool) -> bool:
    present = ~np.isnan(values)
    if np.count_nonzero(present & (values != 0)) < (2 if or_mean else 3):
        return False
    total = np.fmax(values, 0).sum() + np.fmin(values, 0).sum()  # several times quicker than nansum
    return bool(
        np.isclose(total, stated, rtol=1e-4)
        or (or_mean and np.isclose(total / np.count_nonzero(present), stated, rtol=5e-3))
    )
