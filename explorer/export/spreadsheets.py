"""Every spreadsheet that we write. Text that looks like a formula stays text, in the header too."""

import codecs
import io
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter

from explorer.cart.threads import map_on_threads
from explorer.data.columns import cell_text
from explorer.data.reading.cells import as_text
from explorer.errors import InputError

CSV, EXCEL = "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_EXCEL_CELLS = 1_000_000  # a workbook is written one cell at a time, and this many take ten seconds

_FORMULA = r"^(?:[\s\pZ]*[-=+@＝＋－＠]|[\t\r])"
_SIGNED_NUMBER = r"^\s*[-+][$€£]?[0-9., ]*(?:[eE][-+]?[0-9]+)?[%$€£]?\s*$"
_PLAIN_FIELD = r"^(?:-?[0-9.]*|\w[\w .-]*)$"  # most columns hold nothing else, and need only this one look
# Excel keeps 15 digits, and would drop the zeros of a code such as 007.
_PLAIN_NUMBER = re.compile(r"-?(?=.{1,15}$)(0|[1-9][0-9]*)([.,][0-9]+)?")
_LONGEST_CELL, _MOST_COLUMNS, _WIDEST_COLUMN = 32_767, 16_384, 70
_ROWS_AT_ONCE = 50_000


def to_csv(table: pd.DataFrame, separator: str = ",", decimal: str = ".") -> bytes:
    """UTF-8 that Excel opens. A CSV file has no types, so a would-be formula gets an apostrophe in front."""
    header = separator.join(_fields(pa.array(map(str, table.columns), pa.string()), separator).to_pylist())
    columns = map_on_threads(
        lambda column: _column_fields(column[1], separator, decimal),
        table.items(),
        len(table) > _ROWS_AT_ONCE,
    )
    parts = [codecs.BOM_UTF8, header.encode()]
    for start in range(0, len(table), _ROWS_AT_ONCE):
        fields = (column.slice(start, _ROWS_AT_ONCE).cast(pa.string()) for column in columns)
        lines = pc.binary_join_element_wise(*fields, separator, null_handling="replace")
        lines = pc.if_else(pc.equal(lines, ""), '""', lines)  # readers skip an empty line
        parts.append(b"\r\n".join(lines.cast(pa.binary()).to_pylist()))
    return parts[0] + b"\r\n".join([*parts[1:], b""])


def defused(texts: pa.Array) -> pa.Array:
    """The texts as a CSV file of ours holds them."""
    risky = pc.match_substring_regex(texts, _FORMULA)
    risky = pc.and_not(risky, pc.match_substring_regex(texts, _SIGNED_NUMBER))
    return pc.if_else(risky, pc.binary_join_element_wise("'", texts, ""), texts)


def _column_fields(cells: pd.Series, separator: str, decimal: str) -> pa.Array:
    if cells.dtype == "category":
        # Each level is written once, however many rows share it.
        levels, codes = pd.Series(cells.cat.categories), cells.cat.codes.to_numpy()
        fields = pa.chunked_array(_column_fields(levels, separator, decimal)).combine_chunks()
        return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), fields)
    if cells.dtype.kind not in "iufM" and cells.dtype != "str":
        cells = cells.map(cell_text, na_action="ignore").astype("str")
    texts = as_text(pa.array(cells))
    if cells.dtype.kind == "f" and decimal != ".":
        return _fields(pc.replace_substring(texts, ".", decimal), separator)
    is_plain = cells.dtype.kind in "iufM" or pc.all(pc.match_substring_regex(texts, _PLAIN_FIELD)).as_py()
    return texts if is_plain else _fields(texts, separator)


def _fields(texts: pa.Array, separator: str) -> pa.Array:
    texts = defused(texts)
    # A spreadsheet may split at another separator than ours, so those are quoted too.
    needs_quotes = pc.match_substring_regex(texts, f'[";\t\r\n{re.escape(separator)}]|,\\s*[-=+@]')
    if not pc.any(needs_quotes).as_py():
        return texts
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    return pc.if_else(needs_quotes, quoted, texts)


def why_too_large_for_excel(n_rows: int, n_columns: int) -> str | None:
    if n_rows * n_columns > MOST_EXCEL_CELLS or n_columns > _MOST_COLUMNS:
        return f"An Excel download holds at most {MOST_EXCEL_CELLS:,} cells in {_MOST_COLUMNS:,} columns. Use CSV."
    return None


def why_not_excel(table: pd.DataFrame) -> str | None:
    if reason := why_too_large_for_excel(*table.shape):
        return reason
    for name, cells in table.items():
        texts = cells.cat.categories if cells.dtype == "category" else cells
        if texts.dtype == "str" and texts.str.len().max() > _LONGEST_CELL:
            return f"“{name}” has more text in one cell than Excel's {_LONGEST_CELL:,} characters. Use CSV."
    return None


def to_excel(
    table: pd.DataFrame,
    sheet_name: str,
    formats: Mapping[Any, str] | None = None,
    numbers: pd.DataFrame | None = None,
) -> bytes:
    """`formats` are Excel's, by column. `numbers` are what text cells such as "5,1" were read as."""
    if reason := why_not_excel(table):
        raise InputError(reason)
    file = io.BytesIO()
    options = {"in_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with xlsxwriter.Workbook(file, options) as book:
        sheet = book.add_worksheet(sheet_name)
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for place, (name, cells) in enumerate(table.items()):
            width = max(
                len(str(cell)[: 12 if isinstance(cell, float) else None]) for cell in [name, *cells[:100]]
            )
            style = {"num_format": (formats or {}).get(name, "General"), "text_wrap": width > _WIDEST_COLUMN}
            sheet.set_column(place, place, min(width, _WIDEST_COLUMN) + 2, book.add_format(style))
            _write(sheet, 0, place, str(name))
            cells = cells.astype(object).where(cells.notna(), "")
            if numbers is not None and name in numbers:
                is_plain = cells.map(_PLAIN_NUMBER.fullmatch).notna() & numbers[name].notna()
                cells = cells.mask(is_plain, numbers[name])
            for row, cell in enumerate(cells.tolist(), 1):
                _write(sheet, row, place, cell)
    return file.getvalue()


def _write(sheet: Any, row: int, column: int, cell: Any) -> None:
    if isinstance(cell, pd.Timestamp):
        sheet.write_datetime(row, column, cell)
    elif isinstance(cell, int | float) and not isinstance(cell, bool) and np.isfinite(cell):
        sheet.write_number(row, column, cell)
    elif (text := str(cell)).startswith("<r>"):
        # XlsxWriter would copy this into the file as XML.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text)
