"""From the bytes of a file to a typed table, with nothing dropped or changed silently."""

from explorer.data.reading.for_python import ReadWarning, read_table
from explorer.data.reading.options import ENCODINGS, KINDS, NO_HEADER, SEPARATORS, ColumnType, ReadOptions
from explorer.data.reading.reader import read, read_cells
from explorer.data.reading.report import Choice, Question
from explorer.data.reading.result import Reading, Understood

__all__ = [
    "ENCODINGS",
    "KINDS",
    "NO_HEADER",
    "SEPARATORS",
    "Choice",
    "ColumnType",
    "Question",
    "ReadOptions",
    "ReadWarning",
    "Reading",
    "Understood",
    "read",
    "read_cells",
    "read_table",
]
