"""Dates as people write them. Each is put in ISO order, and pandas parses that."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import matches, on_every_core

_MONTH_NAMES = (
    "january jan januar janvier janv enero ene", "february feb februar février févr febrero",
    "march mar märz mär mrz mars marzo", "april apr avril avr abril abr", "may mai mayo",
    "june jun juni juin junio", "july jul juli juillet juil julio", "august aug août agosto ago",
    "september sep sept septembre septiembre", "october oct oktober okt octobre octubre",
    "november nov novembre noviembre", "december dec dezember dez décembre déc diciembre dic",
)  # fmt: skip
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_NAME = "(?:" + "|".join(_MONTHS) + r")\.?"
_YEAR = "(?P<year>[0-9]{4}|[0-9]{2})"
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>[0-9]{1,2}):(?P<rest>[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)"
    "[ \u202f]?(?P<half>[ap]m)? ?(?P<zone>z|utc|[-+][0-9]{2}(?::?[0-9]{2})?)?)?"
)
_WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
_YEAR_FIRST = "(?P<year>[0-9]{4})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})"
_DOTTED = r"(?P<day>[0-9]{1,2})\. ?(?P<month>[0-9]{1,2})\. ?(?P<year>[0-9]{4})"
_DOTTED_SHORT = r"(?P<day>[0-9]{2})\.(?P<month>[0-9]{2})\.(?P<year>[0-9]{2})"  # but 1.2.10 is a version
_EITHER_ORDER = f"(?P<day>[0-9]{{1,2}})[-/](?P<month>[0-9]{{1,2}})[-/]{_YEAR}"
_NAMED = [
    f"{_WEEKDAY}{_DAY}[- /]?(?P<month>{_NAME})[- /,]*{_YEAR}",
    f"{_WEEKDAY}(?P<month>{_NAME})[- ]{_DAY}[-, ]+{_YEAR}",
]
_FORMS = [_YEAR_FIRST, _EITHER_ORDER, _DOTTED, _DOTTED_SHORT, *_NAMED]
# These pass for numbers or labels, and are dates only in a column that is said to hold dates.
_BARE_FORMS = [
    "(?P<year>[0-9]{4})(?P<month>[0-9]{2})(?P<day>[0-9]{2})",
    "(?P<year>[0-9]{4})(?:[-/](?P<month>[0-9]{1,2}))?(?P<day>)",
    f"(?P<month>{_NAME})[- ](?P<year>[0-9]{{4}})(?P<day>)",
]
ANY_DATE = re.sub(r"\?P<\w+>", "?:", f"(?i:(?:{'|'.join(_FORMS)}){_TIME})")
ZONED = r"(?i).*:[0-9.]+ ?(?:[ap]m ?)?[-+][0-9:]+"
SHORT_YEAR = r"(?:[0-9]{1,2}[^0-9:]+|[^0-9:]+)(?:[0-9]{1,2}[^0-9:]+)?[0-9]{2}(?:,? [0-9]+:.*)?"


def looks_like_date(cell: str) -> bool:
    return len(cell) < 100 and re.fullmatch(ANY_DATE, cell) is not None


def order_matters(texts: pa.Array) -> np.ndarray:
    """Which texts could have the day or the month first, by their form."""
    return matches(texts, r"[0-9]{1,2}[-/][0-9]{1,2}[-/].*|[0-9]{1,2}\. ?[0-9]{1,2}\. ?[0-9]{4}.*")


def parse_dates(texts: pa.Array, day_first: bool, bare: bool = False) -> np.ndarray:
    """NaT wherever a text is not a date. With `bare`, 20250403, 2025-04 and 2025 are dates too."""
    return on_every_core(lambda part: _parse_dates(part, day_first, bare), texts)


def _parse_dates(texts: pa.Array, day_first: bool, bare: bool) -> np.ndarray:
    dates = np.full(len(texts), np.datetime64("NaT"), "datetime64[us]")
    lowered, left = pc.utf8_lower(texts), np.arange(len(texts))
    for form in _FORMS + _BARE_FORMS * bare:
        parts = pc.extract_regex(lowered.take(left), f"^{form}{_TIME}$")
        found = parts.is_valid().to_numpy(zero_copy_only=False)
        if found.any():
            swap = not day_first and form in (_EITHER_ORDER, _DOTTED)
            dates[left[found]] = _assemble(pa.Table.from_struct_array(parts.filter(found)).to_pandas(), swap)
        if not len(left := left[~found]):
            break
    return dates


def _assemble(parts: pd.DataFrame, swap: bool) -> np.ndarray:
    day, month = (parts["month"], parts["day"]) if swap else (parts["day"], parts["month"])
    if month.iloc[0][:1].isalpha():
        month = month.str.rstrip(".").map(_MONTHS).astype("str")
    year = parts["year"]
    year = year.mask((year.str.len() == 2) & (year < "50"), "20" + year)
    year = year.mask(year.str.len() == 2, "19" + year)
    hour = parts["hour"].replace("", "0").astype(int)
    hour = hour.mask(parts["half"] != "", hour % 12 + 12 * (parts["half"] == "pm"))
    day, month, hour = (
        part.astype("str").replace("", "1").str.pad(2, fillchar="0") for part in (day, month, hour)
    )
    zone = parts["zone"].replace(["z", "utc"], "")
    zone = zone.mask(zone == "", "+00:00")  # or pandas would lend a time without a zone its neighbour's
    minutes = parts["rest"].replace("", "00").str.slice(0, 12)
    iso = year + "-" + month + "-" + day + "T" + hour + ":" + minutes + zone
    parsed = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True)
    return parsed.dt.tz_localize(None).to_numpy("datetime64[us]")
