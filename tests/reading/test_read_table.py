"""`explorer.read_table`, as Python users meet it."""

import ast
import io
import re

import numpy as np
import pandas as pd
import pytest

from explorer import InputError, read_table
from explorer.data.reading import ReadWarning, read
from tests.helpers import ROOT, read_plain
from tests.reading.files import contents

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", ["iris", "titanic", "penguins", "mtcars"])
def test_a_clean_file_is_read_as_pandas_reads_it(name):
    path = ROOT / "datasets" / f"{name}.csv"
    pd.testing.assert_frame_equal(read_table(path), read_plain(path))


def test_a_long_file_is_read_as_pandas_reads_it(tmp_path):
    """Past 4 MB and 20,000 rows the work is shared out, and labels are first sought in the first rows."""
    random, rows = np.random.default_rng(0), 120_000
    table = pd.DataFrame(
        {
            "usual": random.choice(["red", "rosé", "light, grey"], rows),
            "gaps": random.choice(["yes", "no", None], rows),
            "sorted": np.sort(random.choice([f"town {letter}" for letter in "abcdefgh"], rows)),
            "late names": ["nobody"] * 6_000 + [f"person {number}" for number in range(rows - 6_000)],
            "amount": random.normal(size=rows).round(3),
        }
    )
    table.to_csv(path := tmp_path / "long.csv", index=False, encoding="utf-8-sig")
    expected, ours = pd.read_csv(path), read_table(path)
    pd.testing.assert_frame_equal(ours, expected)
    assert contents(read(path.read_bytes(), path.name).table) == contents(expected)
    ours.loc[0] = ours.loc[1]  # nothing is read-only


def test_an_ambiguity_warns_with_the_argument_that_settles_it(tmp_path):
    path = tmp_path / "visits.csv"
    path.write_text("day,n\n03/04/2025,1\n")
    with pytest.warns(
        ReadWarning, match=r"visits.csv: In “day”, “03/04/2025” \(row 2\).*Assumed: 4 March"
    ) as caught:
        read_table(path)
    assert caught[0].filename == __file__
    offers = map(ast.literal_eval, re.findall(r"answers=(\{.*?\})", str(caught[0].message)))
    days = [contents(read_table(path, answers=answers))["day"] for answers in offers]
    assert days == [["2025-04-03"], ["2025-03-04"]]


def test_a_guessed_windows_encoding_warns():
    data = "town,n\nŁódź,1\n".encode("cp1250")
    with pytest.warns(ReadWarning, match="Western European"):
        read_table(io.BytesIO(data))
    assert contents(read_table(io.BytesIO(data), encoding="cp1250"))["town"] == ["Łódź"]


def test_open_files_types_and_notes():
    text = "Sizes\nsize,zip\nlarge,12\nsmall,\n"
    for file in (io.StringIO(text), io.BytesIO(text.encode())):
        table = read_table(file, types={"size": ["small", "large"], "zip": "category"})
        assert contents(table) == {"size": ["large", "small"], "zip": ["12", None]}
        assert table["size"].min() == "small"
        assert table.attrs["notes"] == ["Skipped row 1 above the table, starting “Sizes”."]


def test_the_table_can_be_edited():
    table = read_table(io.StringIO("n,x,day,label\n1,1.5,2025-04-03,a\n"))
    for name, cell in {"n": 2, "x": 2.5, "day": pd.Timestamp("2026-01-01"), "label": "new"}.items():
        table.loc[0, name] = cell
    assert contents(table) == {"n": [2], "x": [2.5], "day": ["2026-01-01"], "label": ["new"]}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"separator": ";;"}, "one character"),
        ({"decimal": "·"}, "a point or a comma"),
        ({"header_row": -1}, "a row number"),
        ({"header_row": 9}, "Row 9"),
        ({"encoding": "klingon"}, "The encoding"),
        ({"encoding": "ascii"}, "not ascii text"),
        ({"missing": "NA"}, "a list of texts"),
        ({"types": {"c": "number"}}, "no column “c”"),
        ({"types": {"a": "float"}}, "one of number"),
        ({"answers": {"decimal:a": "comma"}}, "does not answer"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(io.BytesIO("a;b\n1,234;é\n".encode()), **options)


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot open"):
        read_table(tmp_path / "absent.csv")
