"""Weka's ARFF to cells. Its columns keep the types that it declares."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa

from explorer.data.reading.cells import Cells, text_array
from explorer.data.reading.limits import SPARE_ROWS, Limits
from explorer.data.reading.names import unique_names
from explorer.data.reading.options import ColumnType
from explorer.data.reading.report import Report, quote
from explorer.data.reading.result import Understood
from explorer.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|\w+)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[^\s,]+")
_KINDS = {"numeric": "number", "real": "number", "integer": "number", "date": "date", "string": "category"}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}

Lines = Iterator[tuple[int, str]]


def is_arff(text: memoryview) -> bool:
    return bool(re.match(rb"(?i)(?:\s++|%[^\n]*+)*+@relation\s", text))


def read_arff(text: bytes, encoding: str, limits: Limits, report: Report) -> Cells:
    limits.check_shape(text.count(b"\n"), 0, SPARE_ROWS)
    stripped = enumerate((line.decode().strip() for line in io.BytesIO(text)), 1)
    lines = ((number, line) for number, line in stripped if line and not line.startswith("%"))
    given, types = _attributes(lines, limits)
    names = unique_names(given, report)
    chunks: list[list[pa.Array]] = [[] for _ in names]
    row_numbers: list[int] = []
    while batch := list(islice(lines, 1000)):
        row_numbers += [number for number, _ in batch]
        limits.check_shape(len(row_numbers), len(names))
        rows = [_row(number, line, types) for number, line in batch]
        for column, cells in zip(chunks, zip(*rows, strict=True), strict=True):
            column.append(text_array(cells))
    columns = {
        name: pa.chunked_array(column, pa.string()) for name, column in zip(names, chunks, strict=True)
    }
    declared = dict(zip(names, types, strict=True))
    return Cells(columns, np.array(row_numbers), Understood("arff", encoding=encoding), declared)


def _attributes(lines: Lines, limits: Limits) -> tuple[list[str], list[ColumnType]]:
    names: list[str] = []
    types: list[ColumnType] = []
    for number, line in islice(lines, 1, None):  # after @relation
        if line.lower().startswith("@data") and names:
            return names, types
        found = _ATTRIBUTE.match(line)
        if found and found[2].startswith("{"):
            labels = (_unquote(token).strip() for token in _tokens(found[2][1:-1]))
            types.append(ColumnType("category", tuple(dict.fromkeys(labels))))
        elif found and found[2].lower() in _KINDS:
            types.append(ColumnType(_KINDS[found[2].lower()]))
        else:
            raise InputError(
                f"Line {number}, {quote(line)}, is not a numeric, nominal, string or date attribute. "
                "Correct or remove it."
            )
        names.append(_unquote(found[1]))
        limits.check_shape(0, len(names))
    raise InputError("The ARFF file has no @data line. Save or download it again.")


def _row(number: int, line: str, types: list[ColumnType]) -> list[str | None]:
    if line.startswith("{"):  # a sparse row lists "position value" pairs; the rest is 0 or the first label
        tokens = _tokens(line[1:].removesuffix("}"))
        stated = dict(zip(tokens[::2], tokens[1::2], strict=False))
        zeros = (repr(given.order[0]) if given.order else "0" for given in types)
        tokens = [stated.pop(str(index), zero) for index, zero in enumerate(zeros)] + list(stated)
    else:
        tokens = _tokens(line)
    if len(tokens) != len(types):
        raise InputError(
            f"Line {number} has {len(tokens)} values, but the file declares {len(types)} attributes. "
            "Correct that line: a missing value is written as ?, and a value with spaces in quotes."
        )
    return [None if token == "?" else _unquote(token) for token in tokens]


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _unquote(token: str) -> str:
    if token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
