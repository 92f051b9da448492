"""How numbers, and lists of things, are written for people."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.data.columns import Column, cell_text

DAY = 86_400  # in seconds, as dates are encoded


def number_text(value: float, digits: int = 4) -> str:
    """At least `digits` significant digits, and the whole part in full unless it is huge."""
    if value == 0:
        return "0"
    if not 1e-5 <= abs(value) < 1e15:
        return np.format_float_scientific(value, digits - 1, trim="-", exp_digits=1).replace("+", "")
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    # Years read better without a separator.
    text = f"{value:{',' if abs(value) >= 10_000 else ''}.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def short_number_text(value: float) -> str:
    """Three digits, for tight spaces: 0.517, 80.2k, 6.43B. These are the letters that Plotly's axes use."""
    if abs(value) >= 1e15:
        return f"{value:.2e}".replace("+", "")
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= max(size, 1e4):
            return number_text(value / size, 3) + suffix
    return number_text(value, 3)


def figure_text(value: float) -> str:
    """Four digits, or three and a suffix for the squares of large numbers."""
    return number_text(value) if abs(value) < 1e6 else short_number_text(value)


def percent_text(share: float) -> str:
    """A whole percentage that says 0% or 100% only when that is exact."""
    if 0 < share < 0.005:
        return f"{share:.1%}" if share >= 0.0005 else "<0.1%"
    if 0.995 <= share < 1:
        return f"{share:.1%}" if share < 0.9995 else ">99.9%"
    return f"{share:.0%}"


def count_text(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def leaves_text(count: int) -> str:
    return count_text(count, "leaf", "leaves")


def list_text(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """a, b and c; or, past `most` items, a, b and 5 more."""
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def value_text(column: Column, value: float) -> str:
    """An encoded value of a column, in the column's own terms."""
    if math.isnan(value):
        return "missing"
    return number_text(value, 6) if column.kind == "number" else cell_text(column.decode(value))


def threshold_text(column: Column, threshold: float, below: float, above: float) -> str:
    """The threshold itself if that is short; else the shortest text that still parts `below` from `above`."""
    if column.kind == "date":
        rounded = (math.ceil(threshold / unit) * unit for unit in (DAY, 60, 1))
        return value_text(column, next((moment for moment in rounded if moment <= above), above))
    if _read_back(text := number_text(threshold, 15 if threshold % 0.5 == 0 else 6)) == threshold:
        return text
    texts = (number_text(threshold, digits) for digits in range(4, 18))
    return next((text for text in texts if below < _read_back(text) < above), repr(threshold))


def _read_back(text: str) -> float:
    return float(text.replace(",", ""))
