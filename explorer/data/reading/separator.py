"""Which character separates the cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import Any

from explorer.data.reading.numbers import looks_like_number
from explorer.data.reading.options import SPACES

MARKS = "\t;|,"  # the rarer a mark is inside a cell, the sooner it wins a tie
NO_SEPARATOR = "\x1f"  # for a single column: a control character that text does not hold
_QUOTED_OR_TAB = re.compile(r'("[^"]*")|\t')

Rows = list[list[str]]


def split_lines(lines: Iterable[str], separator: str) -> Any:
    """A csv.reader over the lines."""
    if separator == SPACES:
        lines = (_QUOTED_OR_TAB.sub(lambda found: found[1] or " ", line).strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def choose_separator(lines: list[str]) -> str:
    """The one that cuts the most of these first lines into the same number of cells."""
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    splits = {mark: list(_rows(lines, mark)) for mark in MARKS if any(mark in line for line in lines)}
    splits = {mark: rows for mark, rows in splits.items() if _regularity(rows) > 0}
    by_spaces = list(_rows(lines, SPACES))
    others = [rows for mark, rows in splits.items() if mark != ","] + [by_spaces]
    if any(_regularity(rows) >= 0.75 and _commas_are_in_numbers(rows) for rows in others):
        splits.pop(",", None)
    if len(lines) > 1 and "," not in lines[0] and all(_is_number_or_word(line) for line in lines[1:]):
        splits.pop(",", None)  # a single column with decimal commas

    best = max(splits, key=lambda mark: (_regularity(splits[mark]), _tidiness(splits[mark])), default=None)
    regularity = _regularity(splits[best]) if best else 0.0
    could_be_spaces = _regularity(by_spaces) > 0.7 and _is_table_of_words(by_spaces)
    if could_be_spaces and (best is None or _spaces_win(by_spaces, splits[best], lines)):
        return SPACES
    if best is None or (regularity < 0.2 and best not in lines[0]):
        return NO_SEPARATOR
    return best


def is_lined_up(lines: list[str]) -> bool:
    """Whether only wide gaps make a table of these lines, as some cells hold a space: "New York   8.4"."""
    lines = [line for line in lines if line.strip()]
    if not lines or lines[0].startswith(" "):  # R and pandas leave room for their row names
        return False
    widths = {len(re.split("  +", line.strip())) for line in lines}
    if len(widths) != 1 or widths == {1} or any(re.search(r'[\t;|"]|,(?![0-9])', line) for line in lines):
        return False
    return "," not in lines[0] and len({len(line.split()) for line in lines}) > 1


def _spaces_win(by_spaces: Rows, by_mark: Rows, lines: list[str]) -> bool:
    """Spaces also cut a title into words, which must not count in their favour."""
    below_titles = list(dropwhile(lambda row: len(row) < 2, by_mark))
    if len(below_titles) < len(by_mark) / 2 or _regularity(below_titles) < 1:
        return _regularity(by_spaces) > _regularity(by_mark)
    has_own_header = len(below_titles) < len(by_mark)
    is_aligned = all("  " in line.strip() for line in lines)
    finds_more = len(by_spaces[-1]) > len(by_mark[-1])
    return _regularity(by_spaces) == 1 and finds_more and (has_own_header or is_aligned)


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    try:
        yield from split_lines(lines, separator)
    except csv.Error:
        return  # the wrong separator can make a cell of any length


def _regularity(rows: Rows) -> float:
    """From 0 to 1. A row earns half for being cut at all, and half for having the usual width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return (widths.total() + max(widths.values())) / (2 * len(rows)) if widths else 0.0


def _tidiness(rows: Rows) -> float:
    """The share of cells with no other separator or quote left in them."""
    cells = [cell for row in rows for cell in row]
    return sum(not re.search(r'[\t;|,"]', cell) or looks_like_number(cell) for cell in cells) / len(cells)


def _commas_are_in_numbers(rows: Rows) -> bool:
    cells = [cell for row in rows if len(row) > 1 for cell in row if "," in cell]
    return sum(map(looks_like_number, cells)) > 0.75 * len(cells)


def _is_number_or_word(line: str) -> bool:
    return "," not in line or looks_like_number(line)


def _is_table_of_words(rows: Rows) -> bool:
    """Tells a table from prose, and from one column of names such as "Ann Lee"."""
    has_numbers = any(looks_like_number(cell) for row in rows for cell in row)
    widths = {len(row) for row in rows[1:]}
    return _tidiness(rows) > 0.9 and (has_numbers or (len(widths) == 1 and min(widths) > 2))
