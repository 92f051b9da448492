"""Small ways to make files and to look at what was read."""

import io

import openpyxl
import pandas as pd

from explorer.data.reading import ReadOptions, read


def read_text(text, **options):
    return read(text if isinstance(text, bytes) else text.encode(), "table.csv", ReadOptions(**options))


def contents(table):
    """Plain lists by column: None where a cell is missing, and dates as ISO text."""

    def plain(cell):
        if pd.isna(cell):
            return None
        return str(cell).removesuffix(" 00:00:00") if isinstance(cell, pd.Timestamp) else cell

    return {name: [plain(cell) for cell in cells.tolist()] for name, cells in table.items()}


def column_file(cells, separator=";"):
    """A column "x" beside one of labels."""
    return f"group{separator}x\n" + "".join(f"g{separator}{cell}\n" for cell in cells)


def workbook(*sheets, edit=None):
    """Sheets are called "Sheet 1", "Sheet 2" and so on. `edit` may change the openpyxl workbook."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(file := io.BytesIO())
    return file.getvalue()
