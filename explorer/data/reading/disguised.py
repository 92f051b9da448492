"""Numbers that are a code, a missing value or a spreadsheet's date, and numbers that look like labels."""

import re

import numpy as np
import pyarrow.compute as pc

from explorer.data.reading.cells import matches, text_array
from explorer.data.reading.distinct import Distinct
from explorer.data.reading.labels import note_missing
from explorer.data.reading.numbers import CODE, parse_numbers
from explorer.data.reading.report import Report, examples, quote

STAND_INS = (-99, -200, -999, -9999, -99999)  # what instruments and surveys write for "no value"
_DATE_NAME = re.compile(r"(?i:(?<![a-z])(date|datum|fecha|day|dob)(?![a-z]))|Date(?![a-z])")
MOST_LEVELS = 10  # "36 months" and "60 months" do well as labels
_AMOUNT = "[-+]?(?:0|[1-9][0-9]*)(?:[.,][0-9]+)* ?"
_WITH_UNIT = re.compile(rf"{_AMOUNT}([A-Za-zµ°][A-Za-zµ°/²³]{{0,9}})")
_DAY_ZERO = np.datetime64("1899-12-30", "us")
_LIKELY_DAYS = (10_000, 73_000)  # 1927 to 2099


def are_codes(column: Distinct, is_number: np.ndarray, report: Report) -> bool:
    """Leading zeros make a column text, unless a few stand among numbers of all lengths and may be slips."""
    codes = is_number & matches(column.texts, CODE)
    if not codes.any():
        return False
    lengths = pc.binary_length(column.texts.filter(is_number)).unique()
    if len(lengths) == 1 or column.rows_in(codes) > 0.1 * column.rows_in(is_number):
        example = column.texts[int(codes.argmax())].as_py()
        report.note(f"codes such as {quote(example)} were kept as text.", column.name)
        return True
    text = f"{quote(column.name)} holds numbers, but {column.describe(codes)} could be a code."
    choices = {"category": "Keep it all as text", "number": "Read it as numbers"}
    only_digits = matches(column.texts, "[0-9]+")[is_number].all()
    return (
        report.ask("codes", text, choices, "category" if only_digits else "number", column.name) == "category"
    )


def take_off_unit(column: Distinct, present: np.ndarray, forced: bool, report: Report) -> None:
    """Cells such as "39.1 mm" lose a unit that they all share, or each would be a label of its own."""
    if present.sum() <= (0 if forced else MOST_LEVELS):
        return
    found = _WITH_UNIT.fullmatch(column.texts[int(present.argmax())].as_py())
    if not found or not matches(column.texts, rf"{_AMOUNT}\Q{found[1]}\E")[present].all():
        return
    text = f"{quote(column.name)} holds numbers followed by {quote(found[1])}, such as {quote(found[0])}."
    choices = {"number": "Read them as numbers, without it", "category": "Read them as labels"}
    if report.ask("unit", text, choices, "number", column.name) == "number":
        column.texts = pc.replace_substring_regex(column.texts, rf"([0-9.,]) ?\Q{found[1]}\E$", r"\1")
        column.may_hold_values = True


def blank_stand_ins(columns: dict[str, np.ndarray], row_numbers: np.ndarray, report: Report) -> None:
    """Blanks the numbers that were named as missing, and asks about a -999 far below all the others."""
    markers = text_array(marker.strip() for marker in report.options.missing)
    markers = markers.filter(~matches(markers, ".*[.,][0-9]{3}"))  # these count only as they are written
    named = np.fmin(parse_numbers(markers, "."), parse_numbers(markers, ","))
    suspects: dict[int, list[str]] = {}
    for name, values in columns.items():
        if len(named) and (found := np.isin(values, named)).any():
            note_missing([f"{value:g}" for value in np.unique(values[found])], name, report)
            values = columns[name] = np.where(found, np.nan, values)
        lowest = np.fmin.reduce(values)
        if lowest in STAND_INS and not (values[values > lowest] < lowest / 2).any():
            suspects.setdefault(int(lowest), []).append(name)
    for number, names in suspects.items():
        row = row_numbers[(columns[names[0]] == number).argmax()]
        text = f"In {examples(names)}, {number} (first in row {row}) lies far below the other values."
        choices = {"number": "It is a true value", "missing": "It means missing"}
        assumed = "missing" if _surely_stands_in(number, [columns[name] for name in names]) else "number"
        if report.ask(f"stand-in {number}", text, choices, assumed, lasting=True) == "missing":
            columns |= {name: np.where(columns[name] == number, np.nan, columns[name]) for name in names}


def _surely_stands_in(number: int, columns: list[np.ndarray]) -> bool:
    """-200 may be a refund, unless it recurs in several columns or lies further off than the rest spans."""
    if number <= -999 or sum((values == number).sum() > 1 for values in columns) > 1:
        return True
    others = (values[values > number] for values in columns)
    return any(len(rest) and 0 < np.ptp(rest) < rest.min() - number for rest in others)


def dates_if_counted(name: str, numbers: np.ndarray, report: Report) -> np.ndarray:
    """A spreadsheet's date that loses its format shows as a count of days, such as 45750."""
    is_in_question = _DATE_NAME.search(name) or f"day counts:{name}" in report.answers  # it may be renamed
    if not (is_in_question and counts_days(numbers)):
        return numbers
    dates, first = from_day_counts(numbers), np.isfinite(numbers).argmax()
    day = dates[first].item()
    text = f"In {quote(name)}, {numbers[first]:g} could be how a spreadsheet counts {day.day} {day:%B %Y}."
    choices = {"number": "They are numbers", "date": "They are dates"}
    return dates if report.ask("day counts", text, choices, "number", name) == "date" else numbers


def counts_days(numbers: np.ndarray) -> bool:
    return bool(_LIKELY_DAYS[0] < np.fmin.reduce(numbers) and np.fmax.reduce(numbers) < _LIKELY_DAYS[1])


def from_day_counts(numbers: np.ndarray) -> np.ndarray:
    return _DAY_ZERO + np.round(numbers * 86_400.0).astype("timedelta64[s]")
