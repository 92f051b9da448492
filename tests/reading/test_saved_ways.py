"""One table, saved as Windows and spreadsheets save it in several countries."""

import csv
import datetime as dt
import io
import itertools

import pytest
import xlsxwriter

from explorer.data.reading.decoding import HEAD_BYTES
from tests.reading.files import contents, read_text

NAMES = ["Prénom", "Größe", "Preis €", "Share", "Day"]
ROWS = [
    ["Zoë", 1.75, 1234.5, 0.125, dt.date(2025, 4, 3)],
    ["José; Jr", 1.8, 25000.75, 0.5, dt.date(2025, 1, 25)],
    ["Müller, Åsa", 1.625, -310.25, 0.07, dt.date(2024, 12, 31)],
    ["L’Œuf", None, 1000.0, 1.0, None],
]
EXPECTED = {
    name: [str(cell) if isinstance(cell, dt.date) else cell for cell in cells]
    for name, *cells in zip(NAMES, *ROWS, strict=True)
}
# Separator, decimal mark, thousands separator, money and date.
COUNTRIES = {
    "plain": (",", ".", "", "{}", "%Y-%m-%d"),
    "US": (",", ".", ",", "${}", "%m/%d/%Y"),
    "UK": (",", ".", ",", "£{}", "%d-%b-%y"),
    "Germany": (";", ",", ".", "{} €", "%d.%m.%Y"),
    "France": (";", ",", "\u00a0", "{}\u00a0€", "%d/%m/%Y 00:00"),
    "Switzerland": (";", ".", "’", "CHF {}", "%d.%m.%y"),
    "Brazil, from an online sheet": (",", ",", ".", "R$ {}", "%d/%m/%Y"),
    "US, pasted": ("\t", ".", ",", "{}", "%m/%d/%y"),
    "Netherlands, pasted": ("\t", ",", ".", "€ {}", "%d-%m-%Y"),
}
ENCODINGS = [
    ("utf-8", ""),
    ("utf-8", "\ufeff"),
    ("cp1252", ""),
    ("utf-16-le", "\ufeff"),
    ("utf-16-be", "\ufeff"),
]


def shown_rows(country):
    _, mark, thousands, money, date = COUNTRIES[country]
    local = str.maketrans({".": mark, ",": thousands})
    return [
        [
            name,
            "" if height is None else str(height).translate(local),
            money.format(f"{price:,.2f}".translate(local)),
            f"{share:.1%}".translate(local),
            day.strftime(date) if day else "",
        ]
        for name, height, price, share, day in ROWS
    ]


def assert_read_rightly(data):
    reading = read_text(data)
    assert (contents(reading.table), reading.questions) == (EXPECTED, ())
    assert reading.table["Day"].dtype.kind == "M"


@pytest.mark.parametrize(("encoding", "order_mark"), ENCODINGS)
@pytest.mark.parametrize("country", COUNTRIES)
def test_saved_as_text(country, encoding, order_mark):
    for line_end, quoting in [("\r\n", csv.QUOTE_MINIMAL), ("\n", csv.QUOTE_ALL)]:
        file = io.StringIO()
        writer = csv.writer(file, delimiter=COUNTRIES[country][0], lineterminator=line_end, quoting=quoting)
        writer.writerows([NAMES, *shown_rows(country)])
        assert_read_rightly((order_mark + file.getvalue()).encode(encoding))


def saved_workbook(rows, top=0, **options):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "dd/mm/yyyy", **options}) as book:
        sheet = book.add_worksheet()
        if top:
            sheet.merge_range(0, 0, 0, 4, "Données 2025")
        sheet.set_column(3 + bool(top), 3 + bool(top), None, book.add_format({"num_format": "0.0%"}))
        for number, row in enumerate([NAMES, *rows], top):
            sheet.write_row(number, int(bool(top)), row)
        sheet.write_blank(40, 9, None, book.add_format({"bold": True}))
        book.add_worksheet()
    return file.getvalue()


@pytest.mark.parametrize(
    ("top", "mac_dates", "inline_texts"), list(itertools.product([0, 2], *[[False, True]] * 2))
)
def test_saved_as_a_workbook(top, mac_dates, inline_texts):
    assert_read_rightly(saved_workbook(ROWS, top, date_1904=mac_dates, constant_memory=inline_texts))


@pytest.mark.parametrize("country", COUNTRIES)
def test_saved_as_a_workbook_of_texts(country):
    assert_read_rightly(saved_workbook(shown_rows(country)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("word", ["€6", "é", "°C", "L’Œuf"])
def test_one_accent_at_the_end_of_a_long_file(word, encoding):
    text = "n,word\n" + "1234567,something plain\n" * 10_000 + f"2,{word}"
    assert read_text(text.encode(encoding)).table["word"].iloc[-1] == word


@pytest.mark.parametrize("before", ["plain", "rosé"])
@pytest.mark.parametrize("letter", ["é", "温", "🌳"])
@pytest.mark.parametrize("bytes_inside", [1, 2, 3])
def test_a_letter_cut_in_two_by_the_end_of_the_sampled_text(before, letter, bytes_inside):
    start = ("n,word\n" + f"1234567,something {before}\n" * 10_000 + "2,").encode()
    word = "x" * (HEAD_BYTES - len(start) - bytes_inside) + letter
    reading = read_text(start + f"{word}\n3,end\n".encode())
    assert (reading.understood.encoding, reading.table["word"].iloc[-2]) == ("utf-8", word)
