"""Giving a column another type, with its labels in the order that people would expect."""

import calendar
import re
from collections.abc import Sequence

from explorer.data.reading.labels import MOST_LABELS
from explorer.data.reading.limits import MAX_MEGABYTES
from explorer.data.source import Source
from explorer.errors import InputError

_SCALES = [
    "none|very low|low|mild|medium|mid|moderate|normal|high|severe|very high|extreme",
    "very poor|poor|bad|fair|average|ok|good|very good|great|excellent",
    "xs|tiny|s|small|m|medium|l|large|big|xl|huge|xxl",
    "freezing|cold|cool|mild|warm|hot",
    "never|rarely|seldom|sometimes|often|usually|always",
    "strongly disagree|disagree|neutral|agree|strongly agree",
    "first|second|third|fourth|fifth",
    *("|".join(names).lower() for names in (calendar.month_name, calendar.month_abbr)),
    *("|".join(names).lower() for names in (calendar.day_name, calendar.day_abbr)),
]
_FIRST_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:,\d{3}(?!\d))*(?:[.,]\d+)?")


def retyped(source: Source, column: str, kind: str, max_megabytes: int = MAX_MEGABYTES) -> Source:
    """`kind` is one of reading.KINDS. The file is read again, so "007" becomes 7 and can come back."""
    has_labels = kind in ("category", "ordered")
    if has_labels and (n_labels := source.table[column].nunique()) > MOST_LABELS:
        raise InputError(
            f"“{column}” has {n_labels:,} different values, and can be given at most {MOST_LABELS:,} "
            "categories. Keep its type, or ignore it."
        )
    changed = source.read_again(source.options.with_type(column, kind), max_megabytes)
    cells = changed.table[column]
    if not cells.count():
        raise InputError(f"No cell of “{column}” can be read as a {kind}. Choose another type.")
    if has_labels and (order := natural_order(cells.cat.categories.tolist())) != list(cells.cat.categories):
        return source.read_again(source.options.with_type(column, kind, tuple(order)), max_megabytes)
    return changed


def natural_order(labels: Sequence[str]) -> list[str]:
    """Low, medium, high; or 2, 10, 100; or <5, 5-9, 10+. Other labels stay as they are."""
    for scale in _SCALES:
        places = {word: place for place, word in enumerate(scale.split("|"))}
        if all(label.lower() in places for label in labels):
            return sorted(labels, key=lambda label: places[label.lower()])
    numbers = {label: match[0] for label in labels if (match := _FIRST_NUMBER.search(label))}
    if len(numbers) < len(labels):
        return list(labels)

    def size(label: str) -> tuple[float, bool]:
        digits = re.sub(r",(?=\d{3}(?!\d))", "", numbers[label]).replace(",", ".")
        return float(digits), not label.lower().startswith(("<", "under", "less"))

    return sorted(labels, key=size)
