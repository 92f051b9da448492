"""The ways in: `read` for a typed table, and `read_cells` for its text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import pandas as pd

from explorer.data.reading.arff import is_arff, read_arff
from explorer.data.reading.cells import Cells, as_text
from explorer.data.reading.columns import ColumnReader
from explorer.data.reading.decoding import NOT_A_TABLE, decode
from explorer.data.reading.delimited import read_delimited, split_single_column
from explorer.data.reading.layout import lay_out
from explorer.data.reading.limits import MAX_MEGABYTES, Limits
from explorer.data.reading.names import with_new_names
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


def read(
    data: bytes | memoryview,
    name: str,
    options: ReadOptions = WORK_IT_OUT,
    max_megabytes: int = MAX_MEGABYTES,
    labels_as_text: bool = False,
) -> Reading:
    """Read a file's bytes. The content tells the format; `name` is for messages."""
    report = Report(options)
    with _naming(name):
        found = _find_cells(memoryview(data), Limits(max_megabytes), report)
        cells = with_new_names(found, report)
        reader = ColumnReader(cells, report)
        table = reader.table(labels_as_text)
    understood = cells.understood
    if understood.format in ("text", "workbook"):
        usual = max(".,", key=reader.numbers.marks_used.count)
        understood = replace(understood, decimal=options.decimal or usual)
    similar = ReadOptions(
        missing=options.missing,
        not_missing=options.not_missing,
        types=_types_of(table),
        answers=tuple(report.conventions.items()),
    )
    questions, answered = tuple(report.questions), tuple(report.answered)
    return Reading(
        table, tuple(found.columns), understood, report.notes, questions, answered, options, similar
    )


def read_cells(
    data: bytes | memoryview,
    name: str,
    options: ReadOptions = WORK_IT_OUT,
    max_megabytes: int = MAX_MEGABYTES,
) -> pd.DataFrame:
    """The rows and columns of `read(...).table`, with each cell as the text it was. Empty cells are ""."""
    report = Report(options)
    with _naming(name):
        cells = with_new_names(_find_cells(memoryview(data), Limits(max_megabytes), report), report)
    texts = {name: as_text(column).fill_null("") for name, column in cells.columns.items()}
    return pd.DataFrame({name: pd.array(column, dtype="str") for name, column in texts.items()})


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Cannot read {quote(name)}. {error}") from error


def _find_cells(data: memoryview, limits: Limits, report: Report) -> Cells:
    limits.check_file(len(data))
    head = bytes(data[:1000])
    for start, what in _OTHER_FORMATS.items():
        if re.match(start, head):
            raise InputError(f"It is {what}. {NOT_A_TABLE}")
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sheet = read_workbook(bytes(data), limits, report)
        cells = lay_out(split_single_column(sheet, limits, report), report)
    elif head.startswith((b"PAR1\x15", b"PAR1\x26")):
        cells = read_parquet(data, limits, report)
    else:
        text, encoding = decode(data, report.options.encoding)
        if encoding == "cp1252" and report.options.encoding is None:
            report.note(
                "The text was read as Western European. If letters look wrong, choose another encoding."
            )
        if is_arff(text):
            cells = read_arff(bytes(text), encoding, limits, report)
        else:
            grid = read_delimited(text, encoding, limits, report)
            cells = lay_out(
                grid if report.options.separator else split_single_column(grid, limits, report), report
            )
    if not cells.columns or not len(cells.row_numbers):
        raise InputError("The file has no rows of data. It needs at least one.")
    limits.check_shape(len(cells.row_numbers), len(cells.columns))
    return cells


def _types_of(table: pd.DataFrame) -> tuple[tuple[str, ColumnType], ...]:
    """An empty column shows no type."""
    starts_empty = table.columns[table.head(1).isna().any()]
    empty = {name for name in starts_empty if table[name].isna().all()}
    return tuple((str(name), _type_of(kind)) for name, kind in table.dtypes.items() if name not in empty)


def _type_of(kind: Any) -> ColumnType:
    if isinstance(kind, pd.CategoricalDtype):
        return ColumnType("ordered" if kind.ordered else "category", tuple(kind.categories))
    return ColumnType({"M": "date", "O": "category"}.get(kind.kind, "number"))
