"""The names of the columns: those that the file gives, and those that the user does."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from explorer.data.reading.cells import Cells
from explorer.data.reading.report import Report, examples, quote
from explorer.errors import InputError


def tidy_name(name: str) -> str:
    """On one line, with no stray spaces or loose accents."""
    return unicodedata.normalize("NFC", re.sub(r"\s*\n\s*", " ", name)).strip()


def unique_names(given: list[str], report: Report) -> list[str]:
    """Blank names become "Column 3", and the second "Age" becomes "Age (2)"."""
    given = list(map(tidy_name, given))
    taken, names = set(given), []
    for position, name in enumerate(given, 1):
        if not name or name in names:
            base = new = name or f"Column {position}"
            copy = 1
            while new in taken:
                copy += 1
                new = f"{base} ({copy})"
            taken.add(new)
            if any(given):
                cause = f"repeats the name {quote(name)}" if name else "has no name"
                report.note(f"Column {position} {cause}, and is called {quote(new)}.")
            name = new
        names.append(name)
    return names


def with_new_names(cells: Cells, report: Report) -> Cells:
    """A new name for a column that the file lacks is passed over, as another header row may have it."""
    given = dict(report.options.names)
    old = [name for name in cells.columns if given.get(name, name) != name]
    if not old:
        return cells
    new = dict(zip(cells.columns, checked_names([given.get(own, own) for own in cells.columns]), strict=True))
    report.note(f"Renamed {examples(old)} to {examples([new[name] for name in old])}.")
    columns = {new[name]: column for name, column in cells.columns.items()}
    return replace(
        cells, columns=columns, declared={new[name]: kind for name, kind in cells.declared.items()}
    )


def checked_names(names: Sequence[str]) -> list[str]:
    """A name for each column, tidied. Raises InputError if one is blank or used twice."""
    positions: dict[str, int] = {}
    for position, name in enumerate(map(tidy_name, names), 1):
        if not any(letter.isprintable() and letter != " " for letter in name):
            raise InputError(f"The name of column {position} would be blank. Type a name for it.")
        if name in positions:
            raise InputError(
                f"Columns {positions[name]} and {position} would both be called {quote(name)}. "
                "Give each a name of its own."
            )
        positions[name] = position
    return list(positions)


def split_names(text: str, n_columns: int) -> list[str]:
    """A pasted list, cut at whichever separator gives a name for each column."""
    lines = [line.strip(" ") for line in text.splitlines() if line.strip()]
    lists = [[line.strip() for line in lines]]
    for mark in "\t,;| ":
        if any(mark in line for line in lines) and (mark != " " or len(lists) == len(lines) == 1):
            try:
                rows = csv.reader(
                    (line.removesuffix(mark) for line in lines), delimiter=mark, skipinitialspace=True
                )
                lists.append([name for row in rows for name in row])
            except csv.Error:
                continue  # a name of more letters than a cell can hold
    names = min(lists, key=lambda names: abs(len(names) - n_columns))
    check_count(names, n_columns)
    return names


def check_count(names: Sequence[str], n_columns: int) -> None:
    if len(names) != n_columns:
        raise InputError(
            f"The table has {n_columns:,} columns, and the list names {len(names):,}. "
            "Give one name for each column, in the file's order."
        )
