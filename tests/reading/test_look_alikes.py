"""Made-up tables in the shapes of well-known course files. Each must read rightly and find its planted rule."""

from dataclasses import dataclass, field

import pytest

import explorer
from tests.reading.files import read_text, workbook

ROWS = range(1, 61)


def size(row):
    return row * 37 % 61


def pick(row, low, high):
    """The planted rule."""
    return low if size(row) < 30 else high


def lines(header, write, end=""):
    return header + "".join(write(row) + "\n" for row in ROWS) + end


@dataclass
class LookAlike:
    data: str | bytes
    n_columns: int
    target: str
    cause: str
    missing: dict[str, int] = field(default_factory=dict)
    asked: tuple[str, ...] = ()


FILES = {
    "titanic": LookAlike(
        lines(
            "PassengerId,Survived,Name,Age,Fare,Cabin\n",
            lambda r: f'{r},{pick(r, 0, 1)},"Doe{r}, Mr. ""Jo""",{r % 7 or ""},{size(r)}.25,{"C85" * (r % 2)}',
        ),
        6, "Survived", "Fare", {"Age": 8, "Cabin": 30},
    ),
    "wine": LookAlike(
        lines('"fixed acidity";"density";"quality"\n', lambda r: f"{size(r)}.4;1.00{r % 3};{pick(r, 5, 7)}"),
        3, "quality", "fixed acidity",
    ),
    "adult": LookAlike(
        lines("", lambda r: f"{size(r) * 2}, {'Private' if r % 6 else '?'}, {pick(r, '<=50K', '>50K')}", "\n"),
        3, "Column 3", "Column 1", {"Column 2": 10},
    ),
    "mushrooms": LookAlike(
        lines("", lambda r: f"{pick(r, 'e', 'p')},{'tf'[r % 2]},{pick(r, 'n', 'y')},{'b?c'[r % 3]},p"),
        5, "Column 1", "Column 3", {"Column 4": 20},
    ),
    "auto-mpg": LookAlike(
        lines(
            "mpg horsepower weight car_name\n",
            lambda r: f'{pick(r, 30, 15)}.{r % 9}   {"95.0" if r % 20 else "?"}     {size(r)}04.\t"car no {r}"',
        ),
        4, "mpg", "weight", {"horsepower": 3},
    ),
    "breast cancer": LookAlike(
        lines('"id","diagnosis","radius_mean",\n', lambda r: f"84{r * 13},{pick(r, 'B', 'M')},{size(r)}.99"),
        3, "diagnosis", "radius_mean",
    ),
    "air quality": LookAlike(
        lines(
            "Date;Time;CO(GT);NOx;T;;\n",
            lambda r: f"{r % 28 + 1:02}/03/2004;18.00.00;{size(r)},6;{r % 5 or -200};{pick(r, 3, 9)},{r % 9};;",
            ";;;;;;\n" * 5,
        ),
        5, "T", "CO(GT)", {"NOx": 12}, asked=("stand-in -200",),
    ),
    "hitters": LookAlike(
        lines('"","Hits","Salary"\n', lambda r: f'"-Player {r}",{size(r) * 2},{pick(r, 90.5, 700) if r % 6 else "NA"}'),
        3, "Salary", "Hits", {"Salary": 10},
    ),
    "ozone": LookAlike(
        lines('"maxO3" "T9" "vent"\n', lambda r: f'"2001{600 + r}" {pick(r, 70, 120) + r % 9} {size(r)}.5 "Nord"'),
        4, "maxO3", "T9",
    ),
    "sleep": LookAlike(
        lines(
            "Person ID,Blood Pressure,Steps,Disorder\n",
            lambda r: f"{r},12{r % 2}/83,{size(r)}50,{pick(r, 'None', 'Sleep Apnea')}",
        ),
        4, "Disorder", "Steps",
    ),
    "bank": LookAlike(
        workbook([["ID", "Income", "Loan", "Online"], *([r, size(r) * 1.5, pick(r, 0, 1), r % 2] for r in ROWS)]),
        4, "Loan", "Income",
    ),
    "weather": LookAlike(
        lines(
            "@relation w\n\n@attribute humidity numeric\n@attribute windy {TRUE, FALSE}\n"
            "@attribute play {yes, no}\n\n@data\n",
            lambda r: f"{size(r) * 2},{str(r % 2 == 0).upper()},{pick(r, 'yes', 'no')}",
        ),
        3, "play", "humidity",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_a_look_alike_has_its_shape_and_gives_the_planted_tree(name):
    file = FILES[name]
    reading = read_text(file.data)
    table = reading.table
    assert table.shape == (len(ROWS), file.n_columns)
    assert {column: count for column, count in table.isna().sum().items() if count} == file.missing
    assert tuple(question.key for question in reading.questions) == file.asked
    assert explorer.fit(table, file.target).nodes().loc[1, "feature"] == file.cause
