"""Rows of totals or means, which a spreadsheet adds among its data."""

import re

import numpy as np
import pyarrow.compute as pc

from explorer.data.reading.cells import Grid, flags, matches, text_array
from explorer.data.reading.head import is_value
from explorer.data.reading.numbers import parse_numbers

_TOTAL = (
    r"(?i)\s*((grand |sub-?)?totals?|totaa?le?|sum|summe|somme|suma|gesamt(summe|ergebnis)?"
    r"|insgesamt|合计|合計)\s*(:|\(.*\))?\s*"
)
_SUMMARY = r"(?i)\b(totals?|average|avg|mean|mittelwert|moyenne|all|overall)\b"


def find_totals(grid: Grid, keep: np.ndarray, value_columns: list[int]) -> tuple[np.ndarray, bool]:
    """Their positions, and whether they are likelier to be data all the same."""
    last = np.array(_last_totals(grid, keep, value_columns), int)
    # Only the few different words are matched, and a column of numbers has none.
    words = grid.first_cells.filter(pc.greater_equal(grid.first_cells, "A")).unique()
    labels = words.filter(matches(words, _TOTAL))
    if not len(labels):
        return last, False
    higher_up = np.setdiff1d(np.flatnonzero(keep & flags(pc.is_in(grid.first_cells, labels))), last)
    # "Total" is a label like any other if it is used further up, among other labels.
    is_label = (
        len(higher_up) > 0 and 0 not in value_columns and "sub" not in grid.rows(higher_up[:1])[0][0].lower()
    )
    return np.union1d(higher_up, last), is_label


def _last_totals(grid: Grid, keep: np.ndarray, value_columns: list[int]) -> list[int]:
    """The last rows, where they are labelled as totals, or hold the sums or means of the others."""
    kept = np.flatnonzero(keep)
    last = kept[2:][-3:]
    for count in range(len(last), 0, -1):
        rows = grid.rows(last[-count:])
        if all(_is_total(row, grid, kept[:-count], value_columns) for row in rows):
            return last[-count:].tolist()
    return []


def _is_total(row: list[str], grid: Grid, above: np.ndarray, value_columns: list[int]) -> bool:
    words = [cell for cell in row if cell and not is_value(cell)]
    if len(words) == 1 and re.fullmatch(_TOTAL, words[0]):
        return row.index(words[0]) < 2 or not any(row[: row.index(words[0])])
    if len(words) > 1 or not (re.search(_SUMMARY, words[0]) if words else "" in row):
        return False
    agree = []
    for index in [index for index in value_columns if is_value(row[index])][:5]:
        texts = pc.utf8_trim_whitespace(grid.columns[index].take(above))
        stated = text_array([row[index]])
        agree.append(
            any(
                _sums_up(parse_numbers(texts, mark), parse_numbers(stated, mark)[0], bool(words))
                for mark in ".,"
            )
        )
    return sum(agree) > len(agree) / 2


def _sums_up(values: np.ndarray, stated: float, or_mean: bool) -> bool:
    values = values[~np.isnan(values)]
    if np.count_nonzero(values) < (2 if or_mean else 3):
        return False
    return bool(
        np.isclose(values.sum(), stated, rtol=1e-4)
        or (or_mean and np.isclose(values.mean(), stated, rtol=5e-3))
    )
