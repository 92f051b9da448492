"""`read_table`: the reader for Python users, whose questions come as warnings."""

import os
import warnings
from collections.abc import Mapping, Sequence, Sized
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa

from explorer.data.reading.limits import MAX_MEGABYTES, MEGABYTE
from explorer.data.reading.names import check_count
from explorer.data.reading.options import ColumnType, ReadOptions
from explorer.data.reading.reader import read, read_cells
from explorer.data.reading.report import Question, quote
from explorer.errors import InputError


class ReadWarning(UserWarning):
    """`read_table` had to assume something."""


def read_table(
    source: str | os.PathLike[str] | IO[Any],
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    names: Sequence[str] | Mapping[str, str] = (),
    missing: Sequence[str] = (),
    not_missing: Sequence[str] = (),
    types: Mapping[str, str | Sequence[str]] | None = None,
    answers: Mapping[str, str] | None = None,
    max_megabytes: int = MAX_MEGABYTES,
) -> pd.DataFrame:
    """Read delimited text, a workbook, Parquet or ARFF from a path or an open file.

    `header_row` counts from 1, and 0 means that there is none. `names` lists a name for every column, or maps
    some of the file's names to new ones. `types` gives a column "number", "category", "date", or the list of
    its labels in order. Whatever is ambiguous raises a ReadWarning that gives the `answers` to settle it.
    What was skipped or changed is listed in the table's `attrs["notes"]`.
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
    name = Path(str(path)).name
    if not isinstance(names, Sized) or isinstance(names, str | set):
        raise InputError("`names` must be a list of names, or a dict from the file's names to new ones.")
    if len(names):
        options = _with_names(options, names, list(read_cells(data, name, options, max_megabytes)))
    reading = read(data, name, options, max_megabytes, labels_as_text=True)  # text can be edited freely
    table = reading.table
    if unknown := [column for column in kinds if column not in table]:
        raise InputError(f"The table has no column {quote(unknown[0])}. Check the names in `types`.")
    for question in reading.questions:
        warnings.warn(f"{name}: {_worded(question)}", ReadWarning, stacklevel=2)
    if encoding is None and reading.understood.encoding == "cp1252":
        advice = "Settle it with encoding='cp1252' or, if letters look wrong, another such as 'cp1250'."
        warnings.warn(f"{name}: The text was read as Western European. {advice}", ReadWarning, stacklevel=2)
    table.attrs["notes"] = list(reading.notes)
    return table


def _with_names(
    options: ReadOptions, names: Sequence[str] | Mapping[str, str], own: list[str]
) -> ReadOptions:
    if not isinstance(names, Mapping):
        check_count(names, len(own))
        names = dict(zip(own, names, strict=True))
    if unknown := [name for name in names if name not in own]:
        raise InputError(f"The file has no column {quote(str(unknown[0]))}. Check the keys of `names`.")
    return replace(
        options, names=tuple((name, "" if new is None else str(new)) for name, new in names.items())
    )


def _worded(question: Question) -> str:
    ways = (f"answers={ ({question.key: choice.value})!r} ({choice.label})" for choice in question.choices)
    return f"{question.text} Assumed: {question.assumed_label}. Settle it with {' or '.join(ways)}."


def _load(source: Any, most: int) -> tuple[bytes | memoryview, bool]:
    """At most `most` bytes, and whether they came as text."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                return _content(file, most), False
        content = source.read(most)
    except OSError as error:
        raise InputError(f"Cannot open {quote(str(source))}: {error.strerror}. Check the path.") from error
    except (AttributeError, ValueError) as error:
        raise InputError("Give the path of a file, or a file opened in binary mode.") from error
    return (content.encode(errors="replace"), True) if isinstance(content, str) else (content, False)


def _content(file: BufferedReader, most: int) -> bytes | memoryview:
    size = min(os.fstat(file.fileno()).st_size, most)
    if not size:  # a pipe does not know its size
        return file.read(most)
    room = memoryview(pa.allocate_buffer(size)).cast("B")  # several times quicker to fill than new bytes
    return room[: file.readinto(room)]
