"""Workbooks, Parquet and ARFF."""

import datetime as dt
import decimal
import io

import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from explorer import InputError
from tests.reading.files import contents, read_text, workbook

SMALL = [["a", "b"], [1, "x"], [2.5, "y"]]


def test_of_two_tables_the_first_is_read_and_the_other_offered():
    data = workbook([["Read me"], ["Some notes"]], SMALL, [["c", "d"], [7, 8]])
    reading = read_text(data)
    assert contents(reading.table) == {"a": [1, 2.5], "b": ["x", "y"]}
    assert [choice.value for choice in reading.questions[0].choices] == ["Sheet 2", "Sheet 3"]
    for options in ({"sheet": "Sheet 3"}, {"answers": {"sheet": "Sheet 3"}}):
        assert contents(read_text(data, **options).table) == {"c": [7], "d": [8]}
    with pytest.raises(InputError, match=r"no sheet “Data”.*“Sheet 1”"):
        read_text(data, sheet="Data")


def test_a_hidden_sheet_is_passed_over():
    def hide(book):
        book["Sheet 1"].sheet_state = "hidden"

    reading = read_text(workbook([["old", "data"], [0, 0]], SMALL, edit=hide))
    assert (reading.understood.sheet, reading.questions) == ("Sheet 2", ())


def test_cells_of_every_kind():
    rows = [
        ["n", "code", "day", "ok", "typed"],
        [1.234, "007", dt.datetime(2025, 4, 3), True, "1,5"],
        ["#DIV/0!", "012", dt.datetime(2025, 4, 3, 14, 30), False, 1.234],
    ]
    reading = read_text(workbook(rows))
    assert not reading.questions
    assert contents(reading.table) == {
        "n": [1.234, None],
        "code": ["007", "012"],
        "day": ["2025-04-03", "2025-04-03 14:30:00"],
        "ok": ["TRUE", "FALSE"],
        "typed": [1.5, 1.234],
    }


def test_a_stored_number_says_nothing_about_the_mark_of_a_typed_one():
    reading = read_text(workbook([["x", "y"], [1.5, "a"], ["1,234", "b"]]))
    assert [question.key for question in reading.questions] == ["decimal:x"]
    assert contents(read_text(workbook([["x"], [1.5], ["1,234"]]), decimal=",").table) == {"x": [1.5, 1.234]}


def test_merged_cells_are_repeated_and_rows_keep_the_sheets_numbers():
    rows = [[], [], [None, "region", "n"], [None, "North", 1], [None, None, "tbd"], [None, "South", 3]]
    reading = read_text(workbook(rows, edit=lambda book: book["Sheet 1"].merge_cells("B4:B5")))
    assert contents(reading.table) == {"region": ["North", "North", "South"], "n": [1, None, 3]}
    assert reading.understood.header_row == 3
    assert "(row 5)" in reading.questions[0].text


def test_a_csv_pasted_into_one_column_of_a_sheet_is_split():
    reading = read_text(workbook([["a;b"], ["1,5;x"], ["2,5;y"]]))
    assert contents(reading.table) == {"a": [1.5, 2.5], "b": ["x", "y"]}


def parquet(table):
    pyarrow.parquet.write_table(table, file := io.BytesIO())
    return file.getvalue()


def test_parquet_keeps_its_declared_types():
    sizes = pd.Categorical(["small", "large"], ["small", "medium", "large"], ordered=True)
    columns = {
        "tiny": pa.array([127, -128], pa.int8()),
        "short": pa.array([0.1, None], pa.float32()),
        "endless": [1.5, float("inf")],
        "money": [decimal.Decimal("1.10"), None],
        "code": ["12", "NA"],
        "note": ["b", None],
        "size": pa.array(sizes),
        "ok": [True, None],
        "day": [dt.date(2025, 4, 3), None],
        "wait": [dt.timedelta(minutes=1), None],
        "nothing": [None, None],
        "list": [[1], [2]],
    }
    reading = read_text(parquet(pa.table(columns)))
    assert contents(reading.table) == {
        "tiny": [127, -128],
        "short": [0.1, None],
        "endless": [1.5, None],
        "money": [1.1, None],
        "code": ["12", "NA"],
        "note": ["b", None],
        "size": ["small", "large"],
        "ok": ["True", None],
        "day": ["2025-04-03", None],
        "wait": [60, None],
        "nothing": [None, None],
    }
    assert reading.table["size"].dtype == sizes.dtype
    assert "“list” was left out" in reading.notes[0]


ARFF = """% A comment
@RELATION walks
@attribute 'the sky' {sunny, 'light rain', None}
@attribute km REAL
@attribute day date "yyyy-MM-dd"
@attribute zip string
@data
'light rain', 1.234, 2025-04-03, '007' % another
?,?,?,'it\\'s'
{2 2025-04-05, 3 x}
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_arff_with_quotes_gaps_and_a_sparse_row(line_end):
    assert contents(read_text(ARFF.replace("\n", line_end)).table) == {
        "the sky": ["light rain", None, "sunny"],
        "km": [1.234, None, 0],
        "day": ["2025-04-03", None, "2025-04-05"],
        "zip": ["007", "it's", "x"],
    }


REFUSED = {
    "empty": (b"", "is empty"),
    "blank lines": (b"\xef\xbb\xbf\r\n \n,,\n", "is empty"),
    "one line": (b"a,b,c\n", "only one line"),
    "one line of numbers": (b"1,2,3", "only one line"),
    "a header twice": (b"a,b\na,b\n", "no rows of data"),
    "empty workbook": (workbook([]), "empty or has one row"),
    "one-row workbook": (workbook([["a", "b"]]), "empty or has one row"),
    "cut workbook": (workbook(SMALL)[:900], "damaged"),
    "cut old workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
    "cut Parquet": (parquet(pa.table({"a": [1]}))[:-20], "damaged"),
    "Parquet without rows": (parquet(pa.table({"a": pa.array([], pa.int8())})), "no rows of data"),
    "binary Parquet": (parquet(pa.table({"a": [b"\xff"]})), "binary data"),
    "ARFF without rows": (ARFF[: ARFF.index("@data") + 6], "no rows of data"),
    "ARFF without data": (ARFF[: ARFF.index("@data")], "no @data"),
    "short ARFF row": (ARFF + "sunny,1\n", "Line 11 has 2 values"),
    "PDF": (b"%PDF-1.7\n", "a PDF"),
    "JSON": (b'[{"a": 1},\n{"a": 2}]', "JSON"),
    "web page": (b"<!DOCTYPE html>\n<html>\n", "a web page"),
    "NUL in a cell": (b"a,b\n" + b"1,2\n" * 99 + b"3,\0\n", "Line 101 holds a NUL"),
    "binary": (bytes(range(256)), "text"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_table_is_refused_by_name_and_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(InputError, match=f"Cannot read “table.csv”.*{cause}"):
        read_text(data)
