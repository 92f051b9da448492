"""Random tables, written in random dialects, come back as they were."""

import csv
import datetime as dt
import io
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer import InputError
from explorer.data.reading import read
from tests.reading.files import contents, read_text

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
NAMES = ["age", "Größe", "price, net", "R&D", 'size 6"', "a;b", "day of visit", "y"]
LABELS = ["red", "café", "None", "light grey", "a, b", "x;y", "p|q", 'say "hi"', "two\nlines", "<5", "it's"]
CELLS = {
    "whole": st.integers(-50, 10**7),
    "decimal": st.builds(lambda n, places: n / 10**places, st.integers(-50, 10**7), st.integers(1, 3)),
    "label": st.sampled_from(LABELS),
    "code": st.integers(0, 999).map("{:05}".format),
    "date": st.dates(dt.date(1970, 1, 1), dt.date(2060, 1, 1)),
}
DATE_FORMS = {"%Y-%m-%d": None, "%d/%m/%Y": "day", "%m/%d/%Y": "month", "%d.%m.%Y": None, "%d %b %Y": None}


@st.composite
def tables(draw):
    n_rows, copies = draw(st.integers(3, 8)), draw(st.sampled_from([1, 1, 40]))
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True))
    table = {}
    for place, name in enumerate(names):
        cells = CELLS[draw(st.sampled_from(list(CELLS)))]
        table[name] = draw(st.lists(cells, min_size=n_rows, max_size=n_rows))
        if place > 1 and draw(st.booleans()):
            table[name][draw(st.integers(0, n_rows - 1))] = None
    return {name: cells * copies for name, cells in table.items()}


dialects = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t|"),
        "mark": st.sampled_from(".,"),
        "thousands": st.booleans(),
        "date": st.sampled_from(list(DATE_FORMS)),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "line_end": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "missing": st.sampled_from(["", "?", "#N/A"]),
        "above": st.sampled_from([[], [], [["Visits in 2025"]], [["Report"], []]]),
        "trailing": st.sampled_from([[], [], [""]]),
    }
)


def write(table, dialect):
    def spell(cell):
        if isinstance(cell, int | float):
            text = f"{cell:,}" if dialect["thousands"] else str(cell)
            return text if dialect["mark"] == "." else text.translate(str.maketrans(".,", ",."))
        if isinstance(cell, dt.date):
            return cell.strftime(dialect["date"])
        return dialect["missing"] if cell is None else cell

    rows = [list(table), *([spell(cell) for cell in row] for row in zip(*table.values(), strict=True))]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=dialect["separator"], quoting=dialect["quoting"], lineterminator="\n")
    writer.writerows(dialect["above"] + [row + dialect["trailing"] for row in rows])
    return file.getvalue().replace("\n", dialect["line_end"]).encode(dialect["encoding"])


@settings(SEEDED, max_examples=100)
@given(tables(), dialects)
def test_a_table_comes_back_once_true_ambiguities_are_answered(table, dialect):
    data = write(table, dialect)
    truth = {"decimal": dialect["mark"], "dates": DATE_FORMS[dialect["date"]], "header": "names"}
    answers = {question.key: truth[question.key.split(":")[0]] for question in read_text(data).questions}
    expected = {
        name: [str(cell) if isinstance(cell, dt.date) else cell for cell in cells]
        for name, cells in table.items()
    }
    assert contents(read_text(data, answers=answers).table) == expected


PIECES = [*',,;\t "\n\n\n', "a", "b", "1", "2.5", "1,234", "NA", "Total", "# ", "3/4/25", "%", "-", "é", "\r"]


@settings(SEEDED, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=40).map("".join))
def test_any_text_and_any_answer_give_a_table_or_a_clear_refusal(text):
    with suppress(InputError):
        reading = read_text(text)
        assert reading.table.size and reading.table.columns.is_unique
        for question in reading.questions:
            for choice in question.choices:
                settled = read(text.encode(), "table.csv", reading.options_for(question, choice.value))
                assert question.key in [answered.key for answered in settled.answered]
