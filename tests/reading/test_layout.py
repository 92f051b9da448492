"""Separators, titles, headers and odd rows."""

import pytest

from explorer import InputError
from explorer.data.reading import NO_HEADER, ReadOptions, read_cells
from tests.reading.files import contents, read_text

PLAIN = "name,age,town\nAnn,31,Oslo\nBob,45,Rome\nCy,28,Oslo\n"
PEOPLE = {"name": ["Ann", "Bob", "Cy"], "age": [31, 45, 28], "town": ["Oslo", "Rome", "Oslo"]}

# Each with what the notes must say, if anything was skipped.
SAME_AS_PLAIN = {
    "semicolons": (PLAIN.replace(",", ";"), None),
    "tabs": (PLAIN.replace(",", "\t"), None),
    "pipes": (PLAIN.replace(",", "|"), None),
    "runs of spaces": (PLAIN.replace(",", "   "), None),
    "stray spaces": (PLAIN.replace(",", " ,\u00a0 "), None),
    "Windows line ends": (PLAIN.replace("\n", "\r\n"), None),
    "doubled Windows line ends": (PLAIN.replace("\n", "\r\r\n"), None),
    "old Mac line ends": (PLAIN.replace("\n", "\r"), None),
    "no last line end": (PLAIN.rstrip(), None),
    "end-of-file mark": (PLAIN + "\x1a", None),
    "empty rows at the end": (PLAIN + ",,\n\n,,\n", None),
    "sep line": ("sep=;\r\n" + PLAIN.replace(",", ";"), "Row 1 only names the separator"),
    "title": ("Staff list\n" + PLAIN, "row 1 above the table, starting “Staff list”"),
    "title over tabs": ("List of 2025\n" + PLAIN.replace(",", "\t"), "row 1 above"),
    "padded titles": ("Staff list,,\nMay 2025,,\n,,\n" + PLAIN, "rows 1 and 2 above"),
    "labelled preamble": ("Made by:,HR\nYear:,2025\n\n" + PLAIN, "rows 1 and 2 above"),
    "comments": ("# made by a script, twice\n" + PLAIN, "row 1 above"),
    "empty row": (PLAIN.replace("Bob", "\nBob"), "empty row 3"),
    "repeated header": (PLAIN.replace("Cy", "name,age,town\nCy"), "repeated, in row 4"),
    "joined files": (PLAIN.replace("Cy", "\ufeffname,age,town\nCy"), "repeated, in row 4"),
    "trailing separators": (PLAIN.replace("\n", ",,\n"), "2 empty columns"),
    "trailing separators on data only": (PLAIN.replace("o\n", "o,\n").replace("me\n", "me,\n"), "1 empty"),
    "empty first column": ("".join(f",{line}\n" for line in PLAIN.split()), "1 empty column"),
}


@pytest.mark.parametrize("case", SAME_AS_PLAIN)
def test_a_quirk_needs_no_help_and_what_is_skipped_is_said(case):
    text, note = SAME_AS_PLAIN[case]
    reading = read_text(text)
    assert contents(reading.table) == PEOPLE
    assert not reading.questions
    assert [note in said for said in reading.notes] == ([True] if note else [])


# The question's key, the row it must name, and the number of rows after each answer, the assumed one first.
ODD_ROWS = {
    "totals": (PLAIN + "Total,104,\n", "totals", "row 5", {"drop": 3, "keep": 4}),
    "unlabelled totals": (PLAIN + ",104,\n", "totals", "row 5", {"drop": 3, "keep": 4}),
    "average": (PLAIN + "Average,34.67,\n", "totals", "row 5", {"drop": 3, "keep": 4}),
    "subtotal": (PLAIN.replace("Cy", "Subtotal,76,\nCy"), "totals", "row 4", {"drop": 3, "keep": 4}),
    "a firm called Total": (PLAIN.replace("Bob", "Total"), "totals", "row 3", {"keep": 3, "drop": 2}),
    "units": (PLAIN.replace("Ann", ",years,\nAnn"), "units", "row 2", {"drop": 3, "keep": 4}),
    "dashes": (PLAIN.replace("Ann", "-,-,-\nAnn"), "units", "row 2", {"drop": 3, "keep": 4}),
    "footnote": (PLAIN + "\nSource: the payroll,,\n", "notes", "row 6", {"drop": 3, "keep": 4}),
    "comment": (PLAIN.replace("Bob", "# checked,,\nBob"), "notes", "row 3", {"drop": 3, "keep": 4}),
    "code fence": (f"```csv\n{PLAIN}```\n", "notes", "row 6", {"drop": 3}),
    "a name alone": (PLAIN + "Jo Smith,,\n", "last row", "row 5", {"keep": 4, "drop": 3}),
    "too few cells": (PLAIN.replace("45,Rome", "45"), "short rows", "row 3", {"keep": 3, "drop": 2}),
    "too many cells": (PLAIN.replace("Rome", "Rome,Italy"), "long rows", "row 3", {"drop": 2, "keep": 3}),
    "names or data": ("shop,2023,2024\nA,5,9\nB,7,3\n", "header", "Row 1", {"names": 2, "data": 3}),
    "numbers only": ("5,9\n7,3\n2,8\n", "header", "Row 1", {"data": 3, "names": 2}),
}


@pytest.mark.parametrize("case", ODD_ROWS)
def test_an_odd_row_is_named_and_one_answer_settles_it(case):
    text, key, row, outcomes = ODD_ROWS[case]
    reading = read_text(text)
    (question,) = reading.questions
    assert (question.key, question.assumed) == (key, next(iter(outcomes)))
    assert row in question.text
    assert len(reading.table) == outcomes[question.assumed]
    for answer, n_rows in outcomes.items():
        settled = read_text(text, answers={key: answer})
        assert len(settled.table) == n_rows
        assert [asked.key for asked in settled.answered] == [key]
        assert key not in [asked.key for asked in settled.questions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,a,,a\n1,2,3,4\n", {"a": [1], "a (2)": [2], "Column 3": [3], "a (3)": [4]}),
        ('"weight\n(kg)",y\n1,a\n', {"weight (kg)": [1], "y": ["a"]}),
        ("1,a\n2,b\n3,a\n", {"Column 1": [1, 2, 3], "Column 2": ["a", "b", "a"]}),
        ('"","x"\n"Fiat",1\n"Audi",2\n', {"Row name": ["Fiat", "Audi"], "x": [1, 2]}),
        ('"x" "y"\n"1" 5 "a b"\n"2" 6 "c"\n', {"Row name": [1, 2], "x": [5, 6], "y": ["a b", "c"]}),
        ("name\nAnn Lee\nBob Ray\n", {"name": ["Ann Lee", "Bob Ray"]}),
        ("Staff 2025\nname\tn\nAnn Lee\t1\nBob Ray\t2\n", {"name": ["Ann Lee", "Bob Ray"], "n": [1, 2]}),
        ("full name\tn\nAnn Lee\t1\nBob Ray\t2\n", {"full name": ["Ann Lee", "Bob Ray"], "n": [1, 2]}),
        ('a  b\tc\n1  2\t"x y"\n3  4\t"z"\n', {"a": [1, 3], "b": [2, 4], "c": ["x y", "z"]}),
        ("City      Pop\nNew York  8,4\n Rome     2,8 \n", {"City": ["New York", "Rome"], "Pop": [8.4, 2.8]}),
        ("\n   a  b\n1 10  5\n2 11  7\n", {"Row name": [1, 2], "a": [10, 11], "b": [5, 7]}),
        ("name     n\nAnn Lee  1\nBob Ray  2\n", {"name": ["Ann Lee", "Bob Ray"], "n": [1, 2]}),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ('a,b\n"say ""hi"", ok",1\n"two\r\nlines",2\n', {"a": ['say "hi", ok', "two\nlines"], "b": [1, 2]}),
        ('a,b\n"a \\"big\\" one",1\nc,2\n', {"a": ['a "big" one', "c"], "b": [1, 2]}),
        ('a,b\n6" pipe,1\n7" pipe,2\n', {"a": ['6" pipe', '7" pipe'], "b": [1, 2]}),
        ("a,b\n# of rooms,1\nbeds,2\nbaths,3\n", {"a": ["# of rooms", "beds", "baths"], "b": [1, 2, 3]}),
        ("a;b\nx, y;1\nz, w;2\n", {"a": ["x, y", "z, w"], "b": [1, 2]}),
    ],
)
def test_names_quotes_and_single_columns(text, expected):
    reading = read_text(text)
    assert (contents(reading.table), reading.questions) == (expected, ())


def test_awkward_names_and_labels_stay_as_typed():
    reading = read_text('R&D,"size 6""",a_b*c,$5 to $9,温度,![x](y)\n1,2,3,4,<5,=1+1\n5,6,7,8,>=5,<b>\n')
    assert list(reading.table) == ["R&D", 'size 6"', "a_b*c", "$5 to $9", "温度", "![x](y)"]
    assert list(contents(reading.table).values())[-2:] == [["<5", ">=5"], ["=1+1", "<b>"]]


def test_whole_rows_in_single_cells_are_split_with_a_question():
    text = '"a,b"\n"1,2"\n"3,4"\n'
    reading = read_text(text)
    assert contents(reading.table) == {"a": [1, 3], "b": [2, 4]}
    assert [question.key for question in reading.questions] == ["one column"]
    assert list(read_text(text, answers={"one column": "keep"}).table) == ["a,b"]


def test_each_guess_is_shown_and_can_be_overruled():
    understood = read_text("Title\n\na;b\n1,5;é\n".encode("cp1252")).understood
    guesses = (understood.separator, understood.decimal, understood.header_row, understood.encoding)
    assert guesses == (";", ",", 3, "cp1252")
    assert contents(read_text("a:b\n1:2\n", separator=":").table) == {"a": [1], "b": [2]}
    assert list(read_text(PLAIN, header_row=2).table) == ["Ann", "31", "Oslo"]
    assert len(read_text(PLAIN, header_row=NO_HEADER).table) == 4
    assert contents(read_text("город,n\nОмск,1\n".encode("cp1251"), encoding="cp1251").table)["город"] == [
        "Омск"
    ]


def test_cells_can_be_had_as_they_were_written():
    cells = read_cells(b"Title\nprice;day\n1,50;03.04.2025\n;NA\n", "table.csv")
    assert contents(cells) == {"price": ["1,50", ""], "day": ["03.04.2025", "NA"]}


LONG = [f"{number},plain" for number in range(300)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("position", [5, 99, 200, 299])
@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ('7,"a, b"', [7, "a, b"]),
        ('7, "a"', [7, "a"]),
        ('7, "a, b"', [7, "a, b"]),
        (" 7, a", [7, "a"]),
        ('7,"a\nb"', [7, "a\nb"]),
        ("7", [7, None]),
        ("007,a", ["007", "a"]),
        ("0x7,a", [None, "a"]),
        ("7.5,a", [7.5, "a"]),
        ("NA,a", [None, "a"]),
    ],
)
def test_a_row_reads_the_same_wherever_it_lies_in_a_long_file(line, cells, position, line_end):
    text = "\n".join(["n,label", *LONG[:position], line, *LONG[position + 1 :], ""])
    n, label = contents(read_text(text.replace("\n", line_end)).table).values()
    assert [n[position], label[position]] == cells
    assert [int(cell) for cell in n[:position] + n[position + 1 :]] == [
        k for k in range(300) if k != position
    ]


@pytest.mark.parametrize("position", [5, 200, 299])
@pytest.mark.parametrize("later", ["9,plain", '9,"quoted"'])
def test_a_quote_left_open_never_swallows_rows(position, later):
    lines = ["n,label", *LONG[:position], '7,"open', *[later] * (299 - position)]
    with pytest.raises(InputError, match=f"Row {position + 2} has a quote"):
        read_text("\n".join(lines) + "\n")


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (PLAIN.replace("\n", ";;\n"), ["one column"]),
        (
            "+--+\n|name|age|town|\n+--+\n|Ann|31|Oslo|\n|Bob|45|Rome|\n|Cy|28|Oslo|\n+--+\n",
            ["units", "notes"],
        ),
        (PLAIN.replace("Ann", ",continuous,\nmeta,,class\nAnn"), ["units"]),
    ],
    ids=["saved again with semicolons", "a database's frame", "Orange's three header rows"],
)
def test_what_other_programs_put_around_a_table_is_taken_off_and_named(text, asked):
    reading = read_text(text)
    assert (contents(reading.table), [question.key for question in reading.questions]) == (PEOPLE, asked)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        (["1, a b, c"], [["1", "a b", "c"]]),
        (["  1,   a ,c"], [["1", "a ", "c"]]),
        (['1," a",c'], [["1", " a", "c"]]),
        (['1," a", c'], [["1", " a", "c"]]),
        (['1, "a, b", c'], [["1", "a, b", "c"]]),
        ([' "1",a,c'], [["1", "a", "c"]]),
        (['1,"a, b",c'], [["1", "a, b", "c"]]),
        (["", ",,", "1,a,c"], [["", "", ""], ["1", "a", "c"]]),
    ],
)
def test_a_line_gives_the_same_cells_early_and_late_in_a_file(lines, rows, line_end):
    text = line_end.join(["x,y,z", *lines, *["2,p,q"] * 150, *lines])
    cells = read_cells(text.encode(), "table.csv", ReadOptions(answers={"empty rows": "keep"}))
    assert cells.to_numpy().tolist() == [*rows, *[["2", "p", "q"]] * 150, *rows]
