"""A sheet of an Excel or OpenDocument workbook to a grid."""

import io
import zipfile
import zlib
from datetime import datetime, time
from typing import Any

import pyarrow as pa

from explorer.data.reading.archive import check_archive
from explorer.data.reading.cells import matches, text_array
from explorer.data.reading.grid import Grid
from explorer.data.reading.limits import Limits
from explorer.data.reading.numbers import ANY_NUMBER
from explorer.data.reading.report import Report, examples, quote
from explorer.data.reading.result import Understood
from explorer.errors import InputError

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def read_workbook(data: bytes, limits: Limits, report: Report) -> Grid:
    import python_calamine as calamine

    try:
        if data.startswith(b"PK"):
            check_archive(data, limits)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in listed)
        visible = [sheet.name for sheet in listed if sheet.visible == calamine.SheetVisibleEnum.Visible]
        merges = b"opendocument" not in data[:100] and b"xl/workbook.bin" not in data
        sheet = _choose_sheet(book, names, visible, merges, report)
    except calamine.PasswordError as error:
        raise InputError("The workbook has a password. Save a copy without one.") from error
    except InputError:
        raise
    except (calamine.CalamineError, *_ZIP_FAULTS) as error:
        if "limit" in str(error):
            raise InputError(
                "A sheet spans too many cells. Copy the table alone to a new workbook."
            ) from error
        raise InputError(
            "The file is damaged, or is not a workbook. Unpack it if it is a zip file, or save it again "
            "as .xlsx or CSV."
        ) from error

    limits.check_sheet(sheet.height, sheet.width)
    limits.check_shape(sheet.height, sheet.width)
    top, left = sheet.start
    rows = sheet.to_python(preserve_errors=True)
    if merges:
        _fill_merged_cells(rows, sheet.merged_cell_ranges, top, left, report)
    columns = [pa.chunked_array([text_array(map(_spell, values))]) for values in zip(*rows, strict=True)]
    texts = text_array({value.strip() for row in rows for value in row if isinstance(value, str)})
    typed = texts.filter(matches(texts, ANY_NUMBER) & matches(texts, ".*[.,].*")).to_pylist()
    understood = Understood("workbook", sheet=sheet.name, sheets=names)
    return Grid(columns, understood, first_row=top + 1, typed_numbers=frozenset(typed))


def _choose_sheet(book: Any, names: tuple[str, ...], visible: list[str], merges: bool, report: Report) -> Any:
    wanted = report.options.sheet
    if wanted is not None and wanted not in names:
        raise InputError(f"The workbook has no sheet {quote(wanted)}. Choose among {examples(names)}.")
    filled = {}
    for name in visible if wanted is None else [wanted]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
        if sheet.height > 1:
            filled[name] = sheet
    if not filled:
        subject = "The workbook" if wanted is None else f"The sheet {quote(wanted)}"
        raise InputError(f"{subject} is empty or has one row. It needs a row of names and rows of data.")
    tables = [name for name, sheet in filled.items() if sheet.width > 1] or list(filled)
    chosen = tables[0]
    if len(tables) > 1:
        text = f"The sheets {examples(tables)} each hold a table."
        chosen = report.ask("sheet", text, {name: f"Read {quote(name)}" for name in tables}, chosen)
    elif wanted is None and len(names) > 1:
        report.note(f"The sheet {quote(chosen)} was read. No other visible sheet holds a table.")
    return filled[chosen]


def _fill_merged_cells(rows: list[list[Any]], ranges: Any, top: int, left: int, report: Report) -> None:
    """A cell merged downwards holds for each row that it spans."""
    for (first, column), (last, _) in ranges:
        first, last, column = first - top, min(last - top, len(rows) - 1), column - left
        if 0 <= first < last and 0 <= column < len(rows[0]):
            for row in rows[first + 1 : last + 1]:
                row[column] = rows[first][column]
            report.note("Cells that are merged over several rows were repeated in each of those rows.")


def _spell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(getattr(value, "value", value))  # an error such as #DIV/0! is spelled in `value`
