"""The names of the columns."""

import re
import unicodedata

from explorer.data.reading.report import Report, quote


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
