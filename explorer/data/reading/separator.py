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
_MARK_OR_QUOTE_OUTSIDE_NUMBER = re.compile(r'[\t;|"]|,(?![0-9])')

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
    by_spaces = list(_rows(lines, SPACES))
    by_mark = {mark: list(_rows(lines, mark)) for mark in MARKS if any(mark in line for line in lines)}
    by_mark = {mark: rows for mark, rows in by_mark.items() if _regularity(rows) > 0}
    rivals_of_comma = [*(rows for mark, rows in by_mark.items() if mark != ","), by_spaces]
    if "," in by_mark and _commas_belong_to_numbers(lines, rivals_of_comma):
        del by_mark[","]

    best = max(by_mark, key=lambda mark: _regularity(by_mark[mark]), default=None)
    if best is None:
        return SPACES if _is_table_of_words(by_spaces) else NO_SEPARATOR
    regularity = _regularity(by_mark[best])
    if len(tied := [mark for mark, rows in by_mark.items() if _regularity(rows) == regularity]) > 1:
        best = max(tied, key=lambda mark: _tidiness(by_mark[mark]))
    if _is_table_of_words(by_spaces) and _spaces_win(by_spaces, by_mark[best], lines):
        return SPACES
    is_stray = regularity < 0.2 and best not in lines[0]  # a few cells of a single column hold it
    return NO_SEPARATOR if is_stray else best


def is_lined_up(lines: list[str]) -> bool:
    """Whether only wide gaps make a table of these lines, as some cells hold a space: "New York   8.4"."""
    lines = [line for line in lines if line.strip()]
    if not lines or lines[0].startswith(" "):  # R and pandas leave room for their row names
        return False
    widths_by_gaps = {len(re.split("  +", line.strip())) for line in lines}
    widths_by_spaces = {len(line.split()) for line in lines}
    only_gaps_are_regular = len(widths_by_gaps) == 1 and widths_by_gaps != {1} and len(widths_by_spaces) > 1
    has_marks = "," in lines[0] or any(_MARK_OR_QUOTE_OUTSIDE_NUMBER.search(line) for line in lines)
    return only_gaps_are_regular and not has_marks


def _commas_belong_to_numbers(lines: list[str], rivals: list[Rows]) -> bool:
    """Decimal commas cut "1,5;2,5" as evenly as the semicolon does."""
    for rows in rivals:
        if _regularity(rows) >= 0.75:
            with_comma = [cell for row in rows if len(row) > 1 for cell in row if "," in cell]
            if sum(map(looks_like_number, with_comma)) > 0.75 * len(with_comma):
                return True
    has_one_name = len(lines) > 1 and "," not in lines[0]
    return has_one_name and all(looks_like_number(line) for line in lines[1:] if "," in line)


def _spaces_win(by_spaces: Rows, by_mark: Rows, lines: list[str]) -> bool:
    """Spaces also cut a title into words, which must not count in their favour."""
    below_titles = list(dropwhile(lambda row: len(row) < 2, by_mark))
    mark_makes_a_table = len(below_titles) >= len(by_mark) / 2 and _regularity(below_titles) == 1
    if not mark_makes_a_table:
        return _regularity(by_spaces) > _regularity(by_mark)
    # The mark may yet be part of a cell, if the first line lacks it or the lines are padded into columns.
    first_line_lacks_mark = len(below_titles) < len(by_mark)
    is_padded = all("  " in line.strip() for line in lines)
    finds_more_columns = len(by_spaces[-1]) > len(by_mark[-1])
    return _regularity(by_spaces) == 1 and finds_more_columns and (first_line_lacks_mark or is_padded)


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


def _is_table_of_words(rows: Rows) -> bool:
    """Tells a table from prose, and from one column of names such as "Ann Lee"."""
    if _regularity(rows) <= 0.7:
        return False
    has_numbers = any(looks_like_number(cell) for row in rows for cell in row)
    widths = {len(row) for row in rows[1:]}
    is_even_and_wide = len(widths) == 1 and min(widths) > 2
    return _tidiness(rows) > 0.9 and (has_numbers or is_even_and_wide)
