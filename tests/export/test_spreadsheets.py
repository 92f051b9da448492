"""What we write, as other programs read it."""

import csv
import io

import openpyxl
import pandas as pd
import pytest

from explorer import InputError
from explorer.export.spreadsheets import to_csv, to_excel

FORMULAS = ["=1+1", "+A1", "-2+A1", "@SUM(A1)", "\t=1", " =1", "＝1", "-1+1", "=A1\n+1"]
HARMLESS = ["-5", "-1,5", "+3%", "-1e-3", "-", "<5", ">=5", 'size 6"', "a,b", "a\r\nb", "温度", "007", "a;=1"]


def read_csv(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def read_sheet(data):
    return list(openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows())


@pytest.mark.parametrize("dtype", ["str", "category", object])
def test_csv_defuses_formulas_and_changes_nothing_else(dtype):
    texts, expected = FORMULAS + HARMLESS, [*(f"'{text}" for text in FORMULAS), *HARMLESS]
    header, *rows = read_csv(to_csv(pd.DataFrame(dict.fromkeys(texts, texts), dtype=dtype)))
    assert header == expected
    assert rows == [[text] * len(texts) for text in expected]


def test_csv_defuses_a_formula_that_is_alone_in_its_column():
    table = pd.DataFrame([FORMULAS + HARMLESS])
    assert read_csv(to_csv(table))[1] == [*(f"'{text}" for text in FORMULAS), *HARMLESS]


def test_csv_keeps_every_digit_and_leaves_blanks_empty():
    days = pd.to_datetime(["2025-04-30 00:00", None])
    table = pd.DataFrame(
        {"x": [-0.1 - 0.2, None], "day": days, "k": pd.Categorical([None, "a"]), "n": [1, 2]}
    )
    assert read_csv(to_csv(table, ";", ","), ";")[1:] == [
        ["-0,30000000000000004", "2025-04-30", "", "1"],
        ["", "", "a", "2"],
    ]


def test_csv_of_many_rows_and_of_one_blank_column_loses_none():
    table = pd.DataFrame({"n": range(120_001)})
    assert pd.read_csv(io.BytesIO(to_csv(table))).equals(table)
    assert pd.read_csv(io.BytesIO(to_csv(pd.DataFrame({"x": [1, None, 2]})))).shape == (3, 1)


def test_excel_holds_text_as_typed():
    texts = [*FORMULAS, "{=A1}", "<r><t>x</t></r>", "http://127.0.0.1:9/y", "-5", "温度"]
    rows = read_sheet(to_excel(pd.DataFrame(dict.fromkeys(texts, texts)), "Rules"))
    assert [cell.value for cell in rows[0]] == [row[0].value for row in rows[1:]] == texts
    assert {(cell.data_type, cell.hyperlink) for row in rows for cell in row} == {("s", None)}


def test_excel_makes_typed_numbers_numbers_only_where_nothing_is_lost():
    typed = ["5,1", "1.234", "007", "12345678901234567", "-999", ""]
    read = pd.DataFrame({"x": [5.1, 1234, 7, 12345678901234567, None, None]})
    rows = read_sheet(to_excel(pd.DataFrame({"x": typed, "code": "12"}), "Rows", numbers=read))
    assert [row[0].value for row in rows[1:]] == [5.1, 1234, *typed[2:5], None]
    assert rows[1][1].value == "12"


@pytest.mark.parametrize("cells", [range(1_000_001), ["a" * 40_000]])
def test_what_excel_would_cut_short_is_refused(cells):
    with pytest.raises(InputError, match="Use CSV"):
        to_excel(pd.DataFrame({"x": cells}), "Rows")
