"""What a user can say about how to read a file. Whatever is left unsaid is worked out."""

import codecs
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from explorer.errors import InputError

NO_HEADER = 0
SPACES = " "
KINDS = ("number", "category", "ordered", "date")
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", SPACES: "Spaces"}
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp850": "Western European (DOS)",
    "mac-roman": "Western European (Mac)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}


@dataclass(frozen=True)
class ColumnType:
    """One of KINDS. `order` lists the labels of an ordered category, lowest first."""

    kind: str
    order: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _require(self.kind in KINDS, "A column's type", self.kind, "one of " + ", ".join(KINDS))
        distinct = _are_texts(self.order) and len(set(self.order)) == len(self.order)
        _require(distinct, "A column's order", self.order, "a list of different labels")
        object.__setattr__(self, "order", tuple(self.order))


@dataclass(frozen=True)
class ReadOptions:
    """None and () mean "work it out". Lists and dicts are accepted, and stored as tuples."""

    sheet: str | None = None
    separator: str | None = None  # one character; SPACES stands for any run of spaces and tabs
    decimal: str | None = None
    header_row: int | None = None  # counted from 1, as in a spreadsheet, or NO_HEADER
    encoding: str | None = None
    missing: tuple[str, ...] = ()  # missing in every column, on top of the usual markers
    not_missing: tuple[str, ...] = ()  # usual markers that are values in this file
    types: tuple[tuple[str, ColumnType], ...] = ()  # by column name
    answers: tuple[tuple[str, str], ...] = ()  # a choice's value, by question key
    names: tuple[tuple[str, str], ...] = ()  # new names by the file's own. `types` and `answers` use the new

    def __post_init__(self) -> None:
        _require(isinstance(self.sheet, str | None), "The sheet", self.sheet, "a sheet's name")
        separator, row = self.separator, self.header_row
        single = isinstance(separator, str) and len(separator) == 1 and separator not in '"\r\n\0'
        _require(separator is None or single, "The separator", separator, "one character, such as ;")
        _require(self.decimal in (None, ".", ","), "The decimal mark", self.decimal, "a point or a comma")
        counted = row is None or (type(row) is int and row >= 0)
        _require(counted, "The header row", row, "a row number from 1, or 0 for no header")
        known = self.encoding is None or _is_encoding(self.encoding)
        _require(known, "The encoding", self.encoding, "a name such as utf-8 or cp1250")
        for field in ("missing", "not_missing"):
            markers = getattr(self, field)
            _require(_are_texts(markers), "Missing markers", markers, "a list of texts")
            object.__setattr__(self, field, tuple(markers))
        object.__setattr__(self, "types", _sorted_pairs(self.types, ColumnType, "Column types"))
        object.__setattr__(self, "answers", _sorted_pairs(self.answers, str, "Answers"))
        object.__setattr__(self, "names", _sorted_pairs(self.names, str, "New names"))

    def with_answer(self, key: str, value: str) -> "ReadOptions":
        """These options, with one question settled."""
        return replace(self, answers=(*self.answers, (key, value)))

    def with_type(self, column: str, kind: str | None, order: tuple[str, ...] = ()) -> "ReadOptions":
        """These options, with one column's type set. None has it worked out again."""
        others = tuple(pair for pair in self.types if pair[0] != column)
        return replace(self, types=others if kind is None else (*others, (column, ColumnType(kind, order))))

    def to_dict(self) -> dict[str, Any]:
        types = {name: {"kind": given.kind, "order": list(given.order)} for name, given in self.types}
        markers = {"missing": list(self.missing), "not_missing": list(self.not_missing)}
        by_name = {"types": types, "answers": dict(self.answers), "names": dict(self.names)}
        return asdict(self) | markers | by_name

    @classmethod
    def from_dict(cls, content: Any) -> "ReadOptions":
        try:
            types = {name: ColumnType(**given) for name, given in content.get("types", {}).items()}
            return cls(**(content | {"types": types}))
        except (TypeError, AttributeError) as error:
            raise InputError("The saved reading options are damaged. Load the data file afresh.") from error


def _require(holds: bool, subject: str, value: object, expected: str) -> None:
    if not holds:
        raise InputError(f"{subject} must be {expected}, not {value!r:.60}.")


def _are_texts(values: object) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(value, str) for value in values)


def _is_encoding(name: str) -> bool:
    try:
        return bool("a".encode(name)) and codecs.lookup(name).name not in ("idna", "punycode")
    except (LookupError, TypeError, ValueError):
        return False


def _sorted_pairs(pairs: Any, value_type: type, subject: str) -> tuple[tuple[str, Any], ...]:
    """One order for equal content, so that equal options hash alike. The last pair of a name wins."""
    items = list(pairs.items()) if isinstance(pairs, Mapping) else pairs
    valid = isinstance(items, list | tuple) and all(
        isinstance(item, list | tuple) and len(item) == 2 and isinstance(item[0], str) for item in items
    )
    _require(
        valid and all(isinstance(item[1], value_type) for item in items), subject, pairs, "given by name"
    )
    return tuple(sorted(dict(items).items()))
