"""The ways in which long and wide tables are read faster give what plain Python gives."""

import csv
import io
import random

import pyarrow as pa
import pytest

from explorer import InputError, read_table
from explorer.data.reading import edges, evening, lookup, regular
from explorer.data.reading.limits import Limits
from tests.reading.files import column_file, contents, read_text


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(edges, "PIECE", 50)
    monkeypatch.setattr("explorer.data.reading.cells._SHARE", 70)


def in_chunks(cells):
    """Sliced, as a column under a header is."""
    return pa.chunked_array([["name", *cells[:7]], cells[7:]], pa.string())[1:]


@pytest.mark.parametrize("letters", ["ab1", "a \t", "aé合\xa0\u2003", ""])
def test_edges_are_those_of_the_trimmed_text(letters, small_pieces):
    draw = random.Random(0)
    cells = ["".join(draw.choices(letters, k=draw.randint(0, 3) if letters else 0)) for _ in range(120)]
    first, last = edges.edges(in_chunks(cells))
    trimmed = [cell.strip().encode() or bytes([edges.NOTHING]) for cell in cells]
    assert first.tolist() == [cell[0] for cell in trimmed]
    assert last.tolist() == [cell[-1] for cell in trimmed]


@pytest.mark.parametrize(
    "labels",
    [["a", "bc", "ab", "c"], ["", "x", "xx"], [""], ["a", "a" * 257], [f"k{n}" for n in range(20)]],
    ids=["joined alike", "empty", "all empty", "long", "many"],
)
@pytest.mark.parametrize("late", [[], ["new", "b", "new"]])
def test_each_row_is_found_among_the_different_texts(labels, late, monkeypatch):
    monkeypatch.setattr(edges, "PIECE", 2002)
    cells = random.Random(0).choices(labels, k=lookup.MOST_LABELS + 1006) + late + labels
    texts, places = lookup.look_up(in_chunks(cells))
    assert sorted(texts.to_pylist()) == sorted(set(cells))
    assert texts.take(places).to_pylist() == cells


@pytest.mark.parametrize(
    ("late", "expected"),
    [("2.5", 2.5), ("", None), ("NA", None), (" 7", 7), ("1e3", 1000), ("-nan", None), ("0x1F", None)],
)
def test_a_late_piece_can_differ_from_the_whole_numbers_before_it(late, expected, small_pieces):
    reading = read_text(column_file([*range(230), late, *range(30)], ","))
    assert contents(reading.table)["x"] == [*range(230), expected, *range(30)]
    assert (late in "".join([*reading.notes, *(q.text for q in reading.questions)])) == (expected is None)


def test_a_late_code_keeps_the_column_as_text(small_pieces):
    cells = [*map(str, range(230)), "007"]
    assert contents(read_text(column_file(cells)).table)["x"] == cells


def test_dates_are_read_past_a_piece_without_any(small_pieces):
    cells = ["2025-01-31"] * 20 + [""] * 130 + ["2025-02-01"]
    assert contents(read_text(column_file(cells)).table)["x"] == [cell or None for cell in cells]


@pytest.mark.parametrize(
    ("cells", "kind", "note"),
    [
        (["7", "8"], "int64", None),
        (["7", "007"], "category", "“007”"),
        (["7", "NA"], "float64", "“NA” was read as missing"),
        (["7", "9" * 17], "category", "kept as text"),
        (["", ""], "float64", "every cell is empty"),
    ],
)
def test_columns_that_are_converted_together_keep_their_own_types(cells, kind, note):
    reading = read_text("whole,odd,half\n" + "".join(f"{n},{cells[n // 12]},{n / 2}\n" for n in range(24)))
    assert list(map(str, reading.table.dtypes)) == ["int64", kind, "float64"]
    assert contents(reading.table[["whole", "half"]]) == {
        "whole": [*range(24)],
        "half": [n / 2 for n in range(24)],
    }
    assert [said.startswith("In “odd”,") and note in said for said in reading.notes] == [True] * bool(note)


def test_missing_labels_are_missing_in_text_that_can_be_edited():
    table = read_table(io.StringIO(column_file(["a", "?", "b", "", "a"])))
    table.loc[0, "x"] = "c"
    assert contents(table)["x"] == ["c", None, "b", None, "a"]
    assert table["x"].str.len().sum() == 3


def test_numbers_are_found_below_thousands_of_different_words():
    words = [f"word{n}" for n in range(lookup.MOST_LABELS + 1)]
    assert not read_text(column_file(words)).questions
    (question,) = read_text(column_file([*words, *range(len(words) + 1)])).questions
    assert question.key == "not numbers:x"


@pytest.mark.parametrize(
    ("amounts", "last", "is_total"),
    [
        (["1", "2", "3"], "600", True),
        (["1,5", "NA", "2"], "350", True),
        (["1.000,5", "2"], "100.250", True),
        (["-5", "2", "3"], "0", True),
        (["1", "2", "3"], "2", False),
    ],
)
def test_an_unlabelled_total_is_told_from_a_row_with_a_gap(amounts, last, is_total, small_pieces):
    reading = read_text(column_file(amounts * 100) + f";{last}\n")
    assert [question.key for question in reading.questions] == ["totals"] * is_total
    assert len(reading.table) == len(amounts) * 100 + (not is_total)


@pytest.mark.parametrize("seed", range(40))
def test_uneven_rows_and_line_breaks_in_cells_are_read_as_the_csv_module_reads_them(seed, monkeypatch):
    monkeypatch.setattr(evening, "STRETCH", 7)
    draw = random.Random(seed)
    separator, line_end = draw.choice(",;\t|"), draw.choice(["\n", "\r\n"])
    cells = ["", "1", "é", f"a{separator}b", 'x"y"', "two\nlines", "two\r\nlines", "\n" * 9]
    rows = [draw.choices(cells, k=draw.choice([0, 1, 3, 3, 3, 4])) for _ in range(30)]
    csv.writer(file := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(rows)
    text = file.getvalue().removesuffix(draw.choice(["", line_end]))

    head, *later = csv.reader(io.StringIO(text, newline=None), delimiter=separator)
    columns, widths = regular.read_regular(memoryview(text.encode()), [head], separator, Limits(1))
    found = zip(*(column.to_pylist() for column in columns), strict=True)
    assert [list(row[:width]) for row, width in zip(found, widths, strict=True)] == later


@pytest.mark.parametrize(
    ("cells", "is_noted"),
    [
        (["2025-03-01T10:00:00Z"] * 12, False),
        (["2025-03-01T10:00:00Z"] * 11 + ["2025-03-01T12:00:00+02:00"], True),
        (["2025-03-01 04:30-0530"] * 11 + ["2025-03-01 10:00"], True),
        (["2025-03-01 10:00"] * 11 + ["2025-03-01 11:00+01"], True),
    ],
)
def test_times_with_zones_become_utc(cells, is_noted):
    reading = read_text(column_file([*cells, ""]))
    assert contents(reading.table)["x"] == ["2025-03-01 10:00:00"] * 12 + [None]
    assert any("UTC" in note for note in reading.notes) == is_noted


def test_two_stray_quotes_far_apart_do_not_swallow_the_rows_between():
    with pytest.raises(InputError, match="Row 202 has a quote"):
        read_text(column_file(["a"] * 200 + ['"'] + ["b"] * 40_000 + ['"', "c"]))


@pytest.mark.parametrize(
    ("names", "are_row_names"),
    [("1 2 3", True), ("3 1 2", True), ("1 2 2", False), ("b a c", True), ("b a b", False)],
)
def test_an_unnamed_first_column_holds_row_names_if_they_all_differ(names, are_row_names):
    table = read_text(",x\n" + "".join(f"{name},1.5\n" for name in names.split())).table
    assert list(table) == ["Row name" if are_row_names else "Column 1", "x"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("late", ['1 "a b"', ' 1 "a b"', '1  "a b"', '1\t"a b"', '1 "a b" '])
@pytest.mark.parametrize("rows_after", [0, 5])
def test_any_run_of_spaces_is_one_separator_late_in_a_file_too(late, line_end, rows_after):
    reading = read_text(line_end.join(["n label", *['1 "a b"'] * 150, late, *['1 "a b"'] * rows_after]))
    assert contents(reading.table) == {"n": [1] * (151 + rows_after), "label": ["a b"] * (151 + rows_after)}
    assert not reading.questions and not reading.notes


def test_very_long_numbers_beside_a_stray_word_are_still_numbers():
    reading = read_text(column_file([*(f"{n / 4:.120f}" for n in range(20)), "tbd"]))
    assert contents(reading.table)["x"] == [*(n / 4 for n in range(20)), None]
