"""Numbers, dates, labels and missing values."""

import unicodedata

import pytest

from explorer.data.reading import ColumnType, ReadOptions, read
from tests.reading.files import column_file, contents, read_text

CLEAR = {
    "decimal commas": (["1,5", "-2,25", "3"], [1.5, -2.25, 3]),
    "thousands commas": (["1,234.5", "1,000", "12,34,567"], [1234.5, 1000, 1234567]),
    "thousands points": (["1.234,5", "1.000"], [1234.5, 1000]),
    "thousands spaces": (["1 234", "2\u202f000,5", "3'000"], [1234, 2000.5, 3000]),
    "a leading zero proves the mark": (["0,125", "1,234"], [0.125, 1.234]),
    "percent": (["12.3%", "5 %", "0", "1e1%"], [0.123, 0.05, 0, 0.1]),
    "dollars": (["$1,200.50", "-$3", "($4.00)", "$ -5"], [1200.5, -3, -4, -5]),
    "euros": (["1.200,50 €", "−3 €"], [1200.5, -3]),
    "prices without cents": (["12,-", "13,50", "1.200,–", "-5,--", "7,5-"], [12, 13.5, 1200, -5, -7.5]),
    "Swiss prices": (["CHF 12.-", "CHF 13.50", "1’200.–"], [12, 13.5, 1200]),
    "an accountant's zero": ([" $ 1,200.00 ", " $ -   ", " $ (35.10)"], [1200, 0, -35.1]),
    "invisible marks": (["1\u200b", "\u200e2 ", "\ufeff3"], [1, 2, 3]),
    "years of two digits": (["25/03/55", "01/02/49"], ["1955-03-25", "2049-02-01"]),
    "exponents": (["1e-8", "2.5E+3", ".5", "3504."], [1e-8, 2500, 0.5, 3504]),
    "missing numbers": (["1", "", "?", "NA", "n/a", "#DIV/0!", "None", "-"], [1, *[None] * 7]),
    "None as a label": (["None", "Mild", "Severe", ""], ["None", "Mild", "Severe", None]),
    "leading zeros": (["00501", "10001"], ["00501", "10001"]),
    "zeros guarded for Excel": (['="007"', '="120"'], ["007", "120"]),
    "long codes": (["12345678901234567", "12345678901234568"], ["12345678901234567", "12345678901234568"]),
    "truth values": (["TRUE", "FALSE"], ["TRUE", "FALSE"]),
    "not dates": (["126/83", "1.2.10", "10:30"], ["126/83", "1.2.10", "10:30"]),
    "loose accents": ([unicodedata.normalize("NFD", "thé"), "thé"], ["thé", "thé"]),
    "nothing at all": (["", "NA"], [None, None]),
    "ISO dates": (["2025-04-03", "", "2025-04-03 14:30"], ["2025-04-03", None, "2025-04-03 14:30:00"]),
    "day first": (["03/04/2025", "25/04/2025", "NA"], ["2025-04-03", "2025-04-25", None]),
    "month first": (["3/4/25 2:30 PM", "4/25/25 12:00 AM"], ["2025-03-04 14:30:00", "2025-04-25"]),
    "dotted dates": (["03.04.2025", "5.6.2025"], ["2025-04-03", "2025-06-05"]),
    "named months": (
        ["3-Apr-25", "April 5, 2025", "1. März 2025"],
        ["2025-04-03", "2025-04-05", "2025-03-01"],
    ),
    "time zones": (
        ["2025-04-03T10:00+02:00", "2025-04-03 10:00"],
        ["2025-04-03 08:00:00", "2025-04-03 10:00:00"],
    ),
}


@pytest.mark.parametrize("case", CLEAR)
def test_a_clear_column_needs_no_help(case):
    cells, expected = CLEAR[case]
    reading = read_text(column_file(cells))
    assert (contents(reading.table)["x"], reading.questions) == (expected, ())


WEIGHTS = [f"{n},5 kg" for n in range(12)]
# The question's topic, what it must quote, and the column after each answer, the assumed one first.
AMBIGUOUS = [
    (["1,234", "5"], "decimal", "“1,234” (row 2)", {",": [1.234, 5], ".": [1234, 5]}),
    (["1.234", "5"], "decimal", "“1.234” (row 2)", {".": [1.234, 5], ",": [1234, 5]}),
    (["03/04/2025"], "dates", "“03/04/2025” (row 2)", {"day": ["2025-04-03"], "month": ["2025-03-04"]}),
    (
        ["25/04/2025", "04/26/2025"],
        "dates",
        "“04/26/2025” (row 3)",
        {"day": ["2025-04-25", None], "month": [None, "2025-04-26"]},
    ),
    (["EU", "NA", "APAC"], "marker", "“NA” (row 3)", {"label": ["EU", "NA", "APAC"], "missing": ["EU", None, "APAC"]}),
    (["male", "NA"], "marker", "“NA” (row 3)", {"missing": ["male", None], "label": ["male", "NA"]}),
    (["Yes", "yes", "Yes"], "case", "“yes” (row 3)", {"apart": ["Yes", "yes", "Yes"], "merge": ["Yes"] * 3}),
    (["1", "tbd", "3"], "not numbers", "“tbd” (row 3)", {"number": [1, None, 3], "category": ["1", "tbd", "3"]}),
    (["tbd", "1", "3"], "not numbers", "“tbd” (row 2)", {"number": [None, 1, 3], "category": ["tbd", "1", "3"]}),
    (["2", "4", "more"] * 3, "not numbers", "“more”", {"category": ["2", "4", "more"] * 3, "number": [2, 4, None] * 3}),
    (
        ["2025-01-01", "2025-02-30", "2025-01-01"],
        "not dates",
        "“2025-02-30” (row 3)",
        {"date": ["2025-01-01", None, "2025-01-01"], "category": ["2025-01-01", "2025-02-30", "2025-01-01"]},
    ),
    (["05"] + ["1.5"] * 10, "codes", "“05” (row 2)", {"number": [5] + [1.5] * 10, "category": ["05"] + ["1.5"] * 10}),
    (WEIGHTS, "unit", "“kg”", {"number": [n + 0.5 for n in range(12)], "category": WEIGHTS}),
    (["No", "No.", "No"], "case", "“No.” (row 3)", {"apart": ["No", "No.", "No"], "merge": ["No"] * 3}),
    (["$5", "€6"], "symbols", "“$” and “€”", {"number": [5, 6], "category": ["$5", "€6"]}),
    (["10%", "20"], "percent", "“20” (row 3)", {"percent": [0.1, 0.2], "fraction": [0.1, 20]}),
    (["5", "-999", "7"], "stand-in -999", "row 3", {"missing": [5, None, 7], "number": [5, -999, 7]}),
    (["5", "-200", "7"], "stand-in -200", "row 3", {"missing": [5, None, 7], "number": [5, -200, 7]}),
    (["5", "-200", "900"], "stand-in -200", "row 3", {"number": [5, -200, 900], "missing": [5, None, 900]}),
]  # fmt: skip


@pytest.mark.parametrize(("cells", "topic", "quoted", "outcomes"), AMBIGUOUS)
def test_an_ambiguity_is_named_and_one_answer_settles_it(cells, topic, quoted, outcomes):
    data = column_file(cells).encode()
    reading = read_text(data)
    (question,) = reading.questions
    assert question.key.startswith(topic) and "“x”" in question.text and quoted in question.text
    assert contents(reading.table)["x"] == next(iter(outcomes.values()))
    assert {choice.value for choice in question.choices} == set(outcomes)
    for answer, expected in outcomes.items():
        settled = read(data, "table.csv", reading.options_for(question, answer))
        assert (contents(settled.table)["x"], settled.questions) == (expected, ())


def test_between_commas_a_point_is_a_decimal_point_but_a_comma_is_asked_about():
    for cells in (["1.234", "2.345"], ["1.234 ", "2.345"]):
        reading = read_text(column_file(cells, ","))
        assert (contents(reading.table)["x"], reading.questions) == ([1.234, 2.345], ())
    reading = read_text(column_file(['"1,234"', "5"], ","))
    assert (contents(reading.table)["x"], len(reading.questions)) == ([1234, 5], 1)


def test_other_columns_settle_the_decimal_mark_unless_every_value_could_be_either():
    reading = read_text("a;b\n1,5;1.234\n2,5;20\n")
    assert (contents(reading.table)["b"], reading.questions) == ([1234, 20], ())
    assert reading.notes == ("In “b”, the point was read as separating thousands.",)
    reading = read_text("a;b\n1,5;52.520\n2,5;48.137\n")
    assert [(question.key, question.assumed) for question in reading.questions] == [("decimal:b", ",")]


def test_a_stray_word_far_down_a_long_column_is_found():
    cells = [*range(30_000), "tbd", 5]
    reading = read_text(column_file(cells))
    assert contents(reading.table)["x"] == [*range(30_000), None, 5]
    assert "“tbd” (row 30002)" in reading.questions[0].text


def test_a_stand_in_that_recurs_in_several_columns_is_missing_until_told_otherwise():
    table = read_text("a,b\n-200,600\n-200,-200\n7,-200\n900,2000\n").table
    assert contents(table) == {"a": [None, None, 7, 900], "b": [600, None, None, 2000]}


def test_thousands_of_names_stay_text():
    names = [f"Name {number}" for number in range(6000)]
    assert contents(read_text(column_file([*names, " Name 1", "?"])).table)["x"] == [*names, "Name 1", None]


def test_a_date_that_lost_its_format_is_asked_about():
    text = "Order date,n\n45750,1\n45751.5,2\n,3\n"
    reading = read_text(text)
    assert "3 April 2025" in reading.questions[0].text
    assert contents(reading.table)["Order date"] == [45750, 45751.5, None]
    for options in (
        {"answers": {"day counts:Order date": "date"}},
        {"types": {"Order date": ColumnType("date")}},
    ):
        dates = contents(read_text(text, **options).table)["Order date"]
        assert dates == ["2025-04-03", "2025-04-04 12:00:00", None]


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,234", "5"], {"decimal": "."}, [1234, 5]),
        (["1.234", "5"], {"decimal": ","}, [1234, 5]),
        (["1", "99", "99.0"], {"missing": ["99"]}, [1, None, None]),
        (["a", "unknown"], {"missing": ["unknown"]}, ["a", None]),
        (["a", "?", "NA"], {"not_missing": ["?", "NA"]}, ["a", "?", "NA"]),
        (["007", "12", "abc"], {"types": {"x": ColumnType("number")}}, [7, 12, None]),
        (["1.0", "2"], {"types": {"x": ColumnType("category")}}, ["1.0", "2"]),
        (["20250403", "2025"], {"types": {"x": ColumnType("date")}}, ["2025-04-03", "2025-01-01"]),
    ],
)
def test_options_overrule_the_guesses(cells, options, expected):
    reading = read_text(column_file(cells), **options)
    assert (contents(reading.table)["x"], reading.questions) == (expected, ())


def test_an_order_is_kept_and_labels_that_it_lacks_are_named():
    reading = read_text(
        column_file(["high", "low", "odd"]), types={"x": ColumnType("ordered", ("low", "high"))}
    )
    assert reading.table["x"].cat.ordered
    assert list(reading.table["x"].cat.categories) == ["low", "high", "odd"]
    assert "“odd”" in reading.notes[0]


def test_a_similar_file_is_read_like_the_first():
    first = read_text("code;day;n\n007;04/25/2025;1.234,5\nA1;04/26/2025;2,5\n")
    second = read(b"code;day;n\n12;03/04/2025;1.234\n", "new.csv", first.options_for_similar_file())
    assert contents(second.table) == {"code": ["12"], "day": ["2025-03-04"], "n": [1234]}
    saved_elsewhere = read(b"code,day,n\n12,2025-03-04,1.234\n", "new.csv", first.options_for_similar_file())
    assert contents(saved_elsewhere.table)["n"] == [1.234]


def test_options_survive_being_saved():
    options = (
        ReadOptions(separator=";", missing=["-1"]).with_type("x", "ordered", ("a", "b")).with_answer("k", "v")
    )
    assert ReadOptions.from_dict(options.to_dict()) == options
