"""Delimited text to a grid. The csv module reads anything; pyarrow reads long regular stretches faster."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from explorer.data.reading.cells import is_all_blank, text_array
from explorer.data.reading.counting import count_line_ends
from explorer.data.reading.decoding import HEAD_BYTES
from explorer.data.reading.grid import Grid
from explorer.data.reading.limits import MAX_LINE_LENGTH, SPARE_ROWS, Limits
from explorer.data.reading.regular import Block, read_regular
from explorer.data.reading.report import Report, quote
from explorer.data.reading.result import Understood
from explorer.data.reading.separator import MARKS, NO_SEPARATOR, choose_separator, is_lined_up, split_lines
from explorer.errors import InputError

HEAD_ROWS = 100
BATCH_CELLS = 200_000


def read_delimited(text: memoryview, encoding: str, limits: Limits, report: Report) -> Grid:
    separator, first_row = report.options.separator, 1
    if stated := re.match(rb'"?sep=([^\n"\x80-\xff])"?[,;\t ]*\r?\n', text, re.IGNORECASE):
        separator, first_row, text = separator or stated[1].decode(), 2, text[stated.end() :]
        report.note("Row 1 only names the separator, and was skipped.")
    lines = _first_lines(text)
    if not separator and is_lined_up(lines):
        limits.check_shape(count_line_ends(text), 0, SPARE_ROWS)
        report.note("Columns were told apart by gaps of two or more spaces.")
        tabbed = re.sub(rb"(?m)^ +|(?<=\S)( ) +", lambda gap: b"\t" if gap[1] else b"", text)
        separator, text = "\t", memoryview(tabbed)
    separator = separator or choose_separator(lines)
    if _escapes_quotes_with_backslash(lines):
        text = memoryview(bytes(text).replace(b'\\"', b'""'))
    return _grid(text, separator, Understood("text", encoding=encoding), first_row, limits)


def split_single_column(grid: Grid, limits: Limits, report: Report) -> Grid:
    """A spreadsheet that opens a CSV with the wrong separator puts each whole line in one cell."""
    if len(grid.columns[0]) < 2 or not all(map(is_all_blank, grid.columns[1:])):
        return grid
    lines = grid.columns[0][:HEAD_ROWS].to_pylist()
    separator = choose_separator([line + "\n" for line in lines])
    if separator not in MARKS or not all(separator in line for line in lines if line):
        return grid
    text = f"The table has one column, but each cell looks like a whole row: {quote(lines[0])}."
    choices = {"split": "Split the cells into columns", "keep": "Keep one column"}
    if report.ask("one column", text, choices, "split") == "keep":
        return grid
    joined = "\n".join(grid.columns[0].to_pylist()).encode()
    return _grid(memoryview(joined), separator, grid.understood, grid.first_row, limits)


def _grid(text: memoryview, separator: str, understood: Understood, first_row: int, limits: Limits) -> Grid:
    blocks = list(_blocks(text, separator, first_row, limits))
    if not blocks:
        raise InputError("The file is empty. It needs a row of names and rows of data.")
    widths = np.concatenate([widths for _, widths in blocks])
    columns = [_join(blocks, index) for index in range(max(1, widths.max()))]
    shown = "," if separator == NO_SEPARATOR else separator
    return Grid(columns, replace(understood, separator=shown), widths, first_row)


def _first_lines(text: memoryview) -> list[str]:
    lines: list[str] = []
    for line in islice(_lines(text), HEAD_ROWS):
        lines.append(line[:HEAD_BYTES])
        if len(lines) > 2 and sum(map(len, lines)) > HEAD_BYTES:
            break
    return lines


def _escapes_quotes_with_backslash(lines: list[str]) -> bool:
    """R's write.table and many databases write \\" where CSV has two quotes."""
    return any(re.search(r'(?:^|[,;\t| ])"[^"]*\\"[^",;\t|\n]', line) for line in lines if '\\"' in line)


def _lines(text: memoryview) -> Iterator[str]:
    """Each ends in a plain \\n, whatever it ended in."""
    stream = io.TextIOWrapper(pa.BufferReader(text), "utf-8")
    while line := stream.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError("A line is longer than 5 MB. Save the table with one row to a line.")
        yield line


def _blocks(text: memoryview, separator: str, first_row: int, limits: Limits) -> Iterator[Block]:
    records = _records(text, separator, first_row, limits)
    head = list(islice(records, HEAD_ROWS))
    if not head:
        return
    yield _block(head)
    widest = max(map(len, head))
    if len(head) == HEAD_ROWS and (rest := read_regular(text, head, separator, limits)):
        yield rest
        return
    while batch := list(islice(records, BATCH_CELLS // max(widest, 20))):
        yield _block(batch)


def _records(text: memoryview, separator: str, first_row: int, limits: Limits) -> Iterator[list[str]]:
    source: list[str] = []  # the lines of the current row

    def remembered_lines() -> Iterator[str]:
        for line in _lines(text):
            source.append(line)
            yield line
        source.append("")  # reached within a row only if a quote is still open

    count = widest = 0
    try:
        for record in split_lines(remembered_lines(), separator):
            if len(source) > 1:  # a cell with line breaks, unless a stray quote swallowed rows
                list(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
            source.clear()
            count += 1
            if len(record) > widest or count % 1000 == 0:
                widest = max(widest, len(record))
                limits.check_shape(count, widest, SPARE_ROWS)
            yield record
    except csv.Error as error:
        raise InputError(
            f'Row {first_row + count} has a quote (") that is never closed, or a cell of more than '
            f"{csv.field_size_limit():,} characters. Correct that row and load the file again."
        ) from error


def _block(records: list[list[str]]) -> Block:
    columns = [pa.chunked_array([text_array(cells)]) for cells in zip_longest(*records, fillvalue="")]
    return columns, np.array([len(record) for record in records], np.int16)


def _join(blocks: list[Block], index: int) -> pa.ChunkedArray:
    chunks: list[pa.Array] = []
    for columns, widths in blocks:
        chunks += columns[index].chunks if index < len(columns) else [pa.repeat("", len(widths))]
    return pa.chunked_array(chunks, pa.string())
