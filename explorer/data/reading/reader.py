"""The ways in: `read`, `read_cells` and `read_table`."""

import os
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pandas as pd

from explorer.data.reading.arff import is_arff, read_arff
from explorer.data.reading.cells import Cells, as_text
from explorer.data.reading.columns import ColumnReader
from explorer.data.reading.delimited import NOT_A_TABLE, decode, read_delimited
from explorer.data.reading.labels import MOST_LABELS
from explorer.data.reading.layout import lay_out
from explorer.data.reading.limits import MAX_MEGABYTES, MEGABYTE, Limits
from explorer.data.reading.options import ColumnType, ReadOptions
from explorer.data.reading.parquet import read_parquet
from explorer.data.reading.report import Report, quote
from explorer.data.reading.result import Reading
from explorer.data.reading.workbook import read_workbook
from explorer.errors import InputError

WORK_IT_OUT = ReadOptions()
_OTHER_FORMATS = {
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!": "a compressed archive, to be unpacked first",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)[\s>]": "a web page or XML",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:': "JSON",
    rb"\{\\rtf": "formatted text",
}


class ReadWarning(UserWarning):
    """`read_table` had to assume something."""


def read(
    data: bytes, name: str, options: ReadOptions = WORK_IT_OUT, max_megabytes: int = MAX_MEGABYTES
) -> Reading:
    """Read a file's bytes. The content tells the format; `name` is for messages."""
    report = Report(options)
    with _naming(name):
        cells = _find_cells(data, Limits(max_megabytes), report)
        reader = ColumnReader(cells, report)
        table = reader.table()
    understood = cells.understood
    if understood.format in ("text", "workbook"):
        usual = max(".,", key=reader.numbers.marks_used.count)
        understood = replace(understood, decimal=options.decimal or usual)
    similar = ReadOptions(
        missing=options.missing,
        not_missing=options.not_missing,
        types=tuple((column, _type_of(values)) for column, values in table.items() if values.notna().any()),
        answers=tuple(report.conventions.items()),
    )
    return Reading(
        table, understood, report.notes, tuple(report.questions), tuple(report.answered), options, similar
    )


def read_cells(
    data: bytes, name: str, options: ReadOptions = WORK_IT_OUT, max_megabytes: int = MAX_MEGABYTES
) -> pd.DataFrame:
    """The rows and columns of `read(...).table`, with each cell as the text it was. Empty cells are ""."""
    with _naming(name):
        cells = _find_cells(data, Limits(max_megabytes), Report(options))
    texts = {name: as_text(column).fill_null("") for name, column in cells.columns.items()}
    return pd.DataFrame({name: pd.array(column, dtype="str") for name, column in texts.items()})


def read_table(
    source: str | os.PathLike[str] | IO[Any],
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    missing: Sequence[str] = (),
    not_missing: Sequence[str] = (),
    types: Mapping[str, str | Sequence[str]] | None = None,
    answers: Mapping[str, str] | None = None,
    max_megabytes: int = MAX_MEGABYTES,
) -> pd.DataFrame:
    """Read delimited text, a workbook, Parquet or ARFF from a path or an open file.

    `header_row` counts from 1, and 0 means that there is none. `types` gives a column "number", "category",
    "date", or the list of its labels in order. Whatever is ambiguous raises a ReadWarning that gives the
    `answers` to settle it. What was skipped or changed is listed in the table's `attrs["notes"]`.
    """
    kinds = {
        column: ColumnType(kind) if isinstance(kind, str) else ColumnType("ordered", tuple(map(str, kind)))
        for column, kind in (types or {}).items()
    }
    data, is_decoded = _load(source, max_megabytes * MEGABYTE + 1)
    given: dict[str, Any] = {
        "missing": missing,
        "not_missing": not_missing,
        "types": kinds,
        "answers": answers or {},
    }
    options = ReadOptions(sheet, separator, decimal, header_row, "utf-8" if is_decoded else encoding, **given)
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "the file")
    reading = read(data, Path(str(path)).name, options, max_megabytes)
    table = reading.table
    if unknown := [column for column in kinds if column not in table]:
        raise InputError(f"The table has no column {quote(unknown[0])}. Check the names in `types`.")
    for question in reading.questions:
        ways = "; ".join(
            f"{ ({question.key: choice.value})!r} ({choice.label})" for choice in question.choices
        )
        message = (
            f"{question.text} Assumed: {question.assumed_label}. Settle it with answers= one of: {ways}."
        )
        warnings.warn(message, ReadWarning, stacklevel=2)
    # Plain text can be edited freely. A category is kept only where its order says something.
    for column, dtype in table.dtypes.items():
        if dtype == "category" and not dtype.ordered and dtype.categories.is_monotonic_increasing:
            table[column] = table[column].astype("str")
    table.attrs["notes"] = list(reading.notes)
    return table


def _load(source: Any, most: int) -> tuple[bytes, bool]:
    """At most `most` bytes, and whether they came as text."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                return file.read(most), False
        content = source.read(most)
    except OSError as error:
        raise InputError(f"Cannot open {quote(str(source))}: {error.strerror}. Check the path.") from error
    except (AttributeError, ValueError) as error:
        raise InputError("Give the path of a file, or a file opened in binary mode.") from error
    return (content.encode(errors="replace"), True) if isinstance(content, str) else (content, False)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Cannot read {quote(name)}. {error}") from error


def _find_cells(data: bytes, limits: Limits, report: Report) -> Cells:
    limits.check_file(len(data))
    for start, what in _OTHER_FORMATS.items():
        if re.match(start, data[:1000]):
            raise InputError(f"It is {what}. {NOT_A_TABLE}")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        cells = lay_out(read_workbook(data, limits, report), report)
    elif data.startswith((b"PAR1\x15", b"PAR1\x26")):
        cells = read_parquet(data, limits, report)
    else:
        text, encoding = decode(data, report.options.encoding)
        if encoding == "cp1252" and report.options.encoding is None:
            report.note(
                "The text was read as Western European. If letters look wrong, choose another encoding."
            )
        if is_arff(text):
            cells = read_arff(text, encoding, limits, report)
        else:
            cells = lay_out(read_delimited(text, encoding, limits, report), report)
    if not cells.columns or not len(cells.row_numbers):
        raise InputError("The file has no rows of data. It needs at least one.")
    limits.check_shape(len(cells.row_numbers), len(cells.columns))
    return cells


def _type_of(values: pd.Series) -> ColumnType:
    if values.dtype != "category":
        return ColumnType("date" if values.dtype.kind == "M" else "number")
    labels = values.cat.categories
    if values.cat.ordered:
        return ColumnType("ordered", tuple(labels))
    return ColumnType("category", tuple(labels) if len(labels) <= MOST_LABELS else ())
