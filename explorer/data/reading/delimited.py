"""Delimited text to a grid. The csv module reads anything; pyarrow reads long regular stretches faster."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from explorer.data.reading.cells import Grid, text_array
from explorer.data.reading.limits import MAX_LINE_LENGTH, SPARE_ROWS, Limits
from explorer.data.reading.options import SPACES
from explorer.data.reading.report import Report
from explorer.data.reading.result import Understood
from explorer.data.reading.separator import NO_SEPARATOR, choose_separator, split_lines
from explorer.errors import InputError

HEAD_ROWS = 100
HEAD_BYTES = 2**18
BATCH_CELLS = 200_000
_LIKELY_ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "cp1252"}
NOT_A_TABLE = "Use a CSV, Excel, Parquet or ARFF file."

Block = tuple[list[pa.ChunkedArray], np.ndarray]  # some rows by column, and each row's width


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line ends, and the encoding that it had."""
    import charset_normalizer

    if encoding is None:
        # Every encoding that fits is returned, however odd the text looks. The strictest of them is right.
        fits = charset_normalizer.from_bytes(data, cp_isolation=list(_LIKELY_ENCODINGS), threshold=np.inf)
        names = {name for fit in fits for name in fit.could_be_from_charset}
        encoding = next((known for name, known in _LIKELY_ENCODINGS.items() if name in names), "utf-8")
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a").encode()
    except UnicodeError as error:
        raise InputError(
            f"The file is not {encoding} text. {NOT_A_TABLE} If it is one, choose its encoding."
        ) from error
    if b"\0" in text or len(re.findall(rb"[\x01-\x08\x0e-\x19]", text[:1000])) > 3:
        raise InputError(f"The file does not hold text. {NOT_A_TABLE} If it is one, choose its encoding.")
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text, encoding


def read_delimited(text: bytes, encoding: str, limits: Limits, report: Report) -> Grid:
    if b'"' not in text:  # without quotes, every line is a row
        limits.check_shape(text.count(b"\n"), 0, SPARE_ROWS)
    separator, first_row = report.options.separator, 1
    if stated := re.match(rb'"?sep=([^\n"\x80-\xff])"?[,;\t ]*\n', text, re.IGNORECASE):
        separator, first_row, text = separator or stated[1].decode(), 2, text[stated.end() :]
        report.note("Row 1 only names the separator, and was skipped.")
    lines = list(islice(_lines(io.BytesIO(text)), 3))
    if sum(map(len, lines)) < HEAD_BYTES:
        lines = text[:HEAD_BYTES].decode(errors="ignore").split("\n")[:HEAD_ROWS]
    separator = separator or choose_separator([line[:HEAD_BYTES] + "\n" for line in lines])
    if _escapes_quotes_with_backslash(lines):
        text = text.replace(b'\\"', b'""')

    blocks = list(_blocks(text, separator, first_row, limits))
    if not blocks:
        raise InputError("The file is empty. It needs a row of names and rows of data.")
    widths = np.concatenate([widths for _, widths in blocks])
    columns = [_join(blocks, index) for index in range(max(1, widths.max()))]
    shown = "," if separator == NO_SEPARATOR else separator
    return Grid(columns, Understood("text", separator=shown, encoding=encoding), widths, first_row)


def _escapes_quotes_with_backslash(lines: list[str]) -> bool:
    """R's write.table and many databases write \\" where CSV has two quotes."""
    return any(re.search(r'(?:^|[,;\t| ])"[^"]*\\"[^",;\t|\n]', line) for line in lines if '\\"' in line)


def _lines(stream: io.BytesIO) -> Iterator[str]:
    while line := stream.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError("A line is longer than 5 MB. Save the table with one row to a line.")
        yield line.decode()


def _blocks(text: bytes, separator: str, first_row: int, limits: Limits) -> Iterator[Block]:
    stream = io.BytesIO(text)
    records = _records(stream, separator, first_row, limits)
    head = list(islice(records, HEAD_ROWS))
    if not head:
        return
    yield _block(head)
    widest = max(map(len, head))
    if rest := _read_regular(text, stream.tell(), separator, len(head[-1]), widest, limits):
        yield rest
        return
    while batch := list(islice(records, BATCH_CELLS // max(widest, 20))):
        yield _block(batch)


def _records(stream: io.BytesIO, separator: str, first_row: int, limits: Limits) -> Iterator[list[str]]:
    source: list[str] = []  # the lines of the current row

    def remembered_lines() -> Iterator[str]:
        for line in _lines(stream):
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


def _read_regular(
    text: bytes, start: int, separator: str, width: int, widest: int, limits: Limits
) -> Block | None:
    """The text from `start`, if every line of it is one row of `width` cells."""
    import pyarrow.csv

    quoted = text.find(b'"', start) >= 0
    if start == len(text) or width == 0 or separator == SPACES or not separator.isascii():
        return None
    if quoted and (text.find(f'{separator} "'.encode(), start) >= 0 or text.find(b'  "', start) >= 0):
        return None  # pyarrow does not see a quote that follows a space
    if text[text.rfind(b"\n", 0, -1) :].count(b'"') % 2:
        return None  # nor one that is left open on the last line
    lines = text.count(b"\n", start) + (not text.endswith(b"\n"))
    names = [str(index) for index in range(width)]
    batches, count = [], 0
    try:
        for batch in pyarrow.csv.open_csv(
            pa.BufferReader(pa.py_buffer(text).slice(start)),
            pyarrow.csv.ReadOptions(column_names=names, block_size=max(2**20, width * 2**13)),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=quoted, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        ):
            count += batch.num_rows
            limits.check_shape(count, widest, SPARE_ROWS)
            batches.append(batch)
    except pa.ArrowInvalid:
        return None
    if count != lines:
        return None
    return pa.Table.from_batches(batches).columns, np.full(count, width, np.int16)


def _join(blocks: list[Block], index: int) -> pa.ChunkedArray:
    chunks: list[pa.Array] = []
    for columns, widths in blocks:
        chunks += columns[index].chunks if index < len(columns) else [pa.repeat("", len(widths))]
    return pa.chunked_array(chunks, pa.string())
