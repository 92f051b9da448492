"""Whether the table's first row names the columns, or is data."""

import re
from itertools import pairwise

from explorer.data.reading.dates import looks_like_date
from explorer.data.reading.head import Head, Row, n_filled, present
from explorer.data.reading.options import ReadOptions
from explorer.data.reading.report import Report, examples


def has_header(head: Head, start: int, report: Report) -> bool:
    """Clear cases are settled. The others become a question, with the likelier answer assumed."""
    first = head.rows[start]
    words = head.share_of_words(first)
    if words >= 0.5 or _has_expected_names(first, report.options):
        return True

    # A name is not found again in its column, while a label usually is.
    below = [row for row in head.rows[start + 1 :] if row != first] or [[""] * len(first)]
    n_found_again, n_judged = _count_found_again(head, first, below)
    if n_judged > 1 and n_found_again >= 0.75 * n_judged and not words:
        return False
    if head.is_like_data(first):
        likely = _has_numbers_as_names(head, first, below) or (n_judged > 1 and not n_found_again)
        if n_found_again and not likely:
            return False
    elif not n_found_again:
        return True
    else:
        likely = words > 0 or n_found_again <= n_judged / 2
    text = f"Row {head.numbers[start]} ({examples(present(first) or first)}) could be names or data."
    choices = {"names": "It names the columns", "data": "It is a row of data"}
    return report.ask("header", text, choices, "names" if likely else "data") == "names"


def _has_expected_names(row: Row, options: ReadOptions) -> bool:
    """The options speak of most of these names, as they do for a test file."""
    own_names = {new: own for own, new in options.names}
    expected = {own_names.get(name, name) for name, _ in options.types}
    expected = {name for name in expected if not re.fullmatch(r"Column \d+", name)}
    return len(expected.intersection(row)) > n_filled(row) / 2


def _count_found_again(head: Head, first: Row, below: list[Row]) -> tuple[int, int]:
    """How many of the row's labels recur below, and of how many. A column that never repeats shows nothing."""
    found = [
        label in cells
        for index, (label, *cells) in enumerate(zip(first, *below, strict=True))
        if label and index not in head.value_columns and (label in cells or len(set(cells)) < len(cells))
    ]
    return sum(found), len(found)


def _has_numbers_as_names(head: Head, first: Row, below: list[Row]) -> bool:
    """The row is a series, and the next ones are not."""
    own, *others = ([row[index] for index in head.value_columns if row[index]] for row in (first, *below[:5]))
    return _is_series(own) and not any(map(_is_series, others))


def _is_series(cells: list[str]) -> bool:
    """0, 1, 2 or 1, 2, 3, or years or dates that all differ."""
    if all(re.fullmatch(r"(19|20)\d\d", cell) or looks_like_date(cell) for cell in cells):
        return len(set(cells)) == len(cells)
    whole = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,4}", cell)]
    consecutive = len(whole) == len(cells) > 1 and all(b == a + 1 for a, b in pairwise(whole))
    return consecutive and (whole[0] == 0 or whole[:3] == [1, 2, 3])
