"""The SQL and the Python function, by running them."""

import ast
import csv
import datetime
import io
import sqlite3
import sys

import duckdb
import pandas as pd
import pytest

import explorer
from explorer.export.sql import sql_lines
from tests.export.tables import deep_table, fit_all, hard_rows, mixed_table
from tests.helpers import dataset

pytestmark = pytest.mark.filterwarnings("ignore:The tree never saw")


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def sqlite_with(header, records, kind="", name="data"):
    database = sqlite3.connect(":memory:")
    database.execute(f"CREATE TABLE {quoted(name)} ({', '.join(f'{quoted(c)} {kind}' for c in header)})")
    database.executemany(f"INSERT INTO {quoted(name)} VALUES ({', '.join('?' * len(header))})", records)
    return database


def by_sqlite(tree, rows):
    def stored(cell):
        return cell.isoformat().removesuffix("T00:00:00") if isinstance(cell, pd.Timestamp) else cell

    records = [list(map(stored, row)) for row in rows.astype(object).where(rows.notna(), None).to_numpy()]
    return [row[-1] for row in sqlite_with(rows.columns, records).execute(explorer.to_sql(tree))]


def by_duckdb(tree, rows):
    with duckdb.connect(config={"threads": 1}) as database:
        database.register("data", rows)
        return [row[-1] for row in database.execute(explorer.to_sql(tree)).fetchall()]


def function_of(tree):
    names = {}
    exec(explorer.to_python(tree), names)
    return names["predict"]


def by_python(tree, rows):
    return list(map(function_of(tree), rows.to_dict("records")))


everywhere = pytest.mark.parametrize("run", [by_sqlite, by_duckdb, by_python])


@everywhere
@pytest.mark.parametrize("seed", range(6))
def test_random_trees_predict_as_the_app_does(run, seed):
    table = mixed_table(seed, 90, n_classes=[0, 2, 4][seed % 3])
    tree = fit_all(table, max_surrogates=[5, 1][seed // 5])
    rows = hard_rows(tree, table, seed)
    assert tree.n_leaves > 10
    assert run(tree, rows) == tree.predict(rows).tolist()


@everywhere
def test_depth_30_with_surrogates(run):
    table = deep_table()
    tree = fit_all(table, min_split=6, min_leaf=3)
    rows = pd.concat([table.drop(columns="y"), hard_rows(tree, table, 0)], ignore_index=True)
    assert (tree.depth, len(tree.root.rules)) == (30, 6)
    assert run(tree, rows) == tree.predict(rows).tolist()
    assert len(explorer.to_sql(tree)) < 1200 * tree.n_leaves


@everywhere
@pytest.mark.parametrize(
    ("x", "y", "new", "expected"),
    [
        ([2, 4], ["a", "b"], [3, 2.999], ["b", "a"]),
        ([1e-8, 2e-8, 5e-8, 6e-8], list("aabb"), [3.4e-8, 3.6e-8], ["a", "b"]),
        ([1, 2, 3], [2, 5, 9], [3, 1], [9, 2]),
        ([1, 2], [1.5, 2.5], [2, 1], [2.5, 1.5]),
        ([1, 2], [True, False], [2, 1], [False, True]),
        ([1, 2], ["None", "Mild"], [1], ["None"]),
        (["red", "red", "blue"], list("aab"), ["green", "blue"], ["a", "b"]),
        (["TRUE", "TRUE", "FALSE"], list("aab"), ["FALSE", "TRUE"], ["b", "a"]),
        ([1, 1, 1], list("aab"), [5, 6], ["a", "a"]),
    ],
)
def test_small_cases(run, x, y, new, expected):
    tree = fit_all(pd.DataFrame({"x": x, "y": y}), min_split=2, task="classification")
    assert run(tree, pd.DataFrame({"x": new})) == expected


def test_sqlite_parses_a_bushy_tree():
    """A full tree of depth 11 nests 11 deep, which takes far more leaves in a tree that is lopsided."""
    table = pd.DataFrame({"x": range(2**11), "y": range(2**11)})
    tree = fit_all(table, min_split=2)
    assert by_sqlite(tree, table[["x"]]) == table.y.tolist()


def test_sqlite_table_imported_from_csv_holds_only_text():
    table = dataset("titanic")
    tree = fit_all(table, min_split=20)
    header, *records = csv.reader(io.StringIO(table.to_csv(index=False)))
    found = sqlite_with(header, records, "TEXT").execute(explorer.to_sql(tree))
    assert [row[-1] for row in found] == tree.predict(table).tolist()


def test_duckdb_nan_is_missing_and_single_precision_is_not_rounded():
    tree = fit_all(pd.DataFrame({"x": [0.6, 0.6, 0.8], "y": list("aab")}), min_split=2)
    with duckdb.connect() as database:
        database.execute("CREATE TABLE data AS SELECT unnest(['nan', '0.7', '0.75'])::FLOAT AS x")
        assert [row[-1] for row in database.execute(explorer.to_sql(tree)).fetchall()] == ["a", "a", "b"]


def test_query_keeps_the_columns_and_names_one_that_is_absent():
    tree = fit_all(pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}), min_split=2)
    name = 'my "new". rows; --'
    found = sqlite_with(["id", "x"], [(7, 2)], name=name).execute(explorer.to_sql(tree, ("main", name)))
    assert ([column[0] for column in found.description], *found) == (["id", "x", "prediction"], (7, 2, "b"))
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        sqlite_with(["id"], [(7,)]).execute(explorer.to_sql(tree))


def test_a_feature_named_prediction_does_not_hide_the_answer():
    tree = fit_all(pd.DataFrame({"Prediction": [1, 2], "y": ["a", "b"]}), min_split=2)
    found = pd.read_sql(explorer.to_sql(tree), sqlite_with(["Prediction"], [(2,)]))
    assert found.to_dict("records") == [{"prediction (given)": 2, "prediction": "b"}]


@pytest.mark.parametrize(
    ("names", "message"), [(["a", "A"], "apart"), (["a", ""], "empty"), (["a", "\0"], "zero")]
)
def test_names_that_sql_cannot_hold_are_refused(names, message):
    table = pd.DataFrame({name: range(8) for name in names}).assign(y=list("aaaabbbb"))
    with pytest.raises(explorer.InputError, match=message):
        list(sql_lines(fit_all(table), ["data"]))


def test_function_takes_plain_python_values_and_imports_only_the_standard_library():
    table = mixed_table(1)
    tree = fit_all(table)
    blank = pd.DataFrame({name: [None] for name in table.columns})
    assert function_of(tree)({}) == tree.predict(blank).item()
    parts = list(ast.walk(ast.parse(explorer.to_python(tree))))
    assert not any(isinstance(part, ast.Import) for part in parts)
    assert {part.module for part in parts if isinstance(part, ast.ImportFrom)} <= sys.stdlib_module_names

    days = fit_all(pd.DataFrame({"day": pd.date_range("2024-01-01", periods=4), "y": list("aabb")}))
    values = [datetime.date(2024, 1, 2), "2024-01-03", "2024-01-02T12:00", "2024-01-02 13:00+02:00"]
    assert [function_of(days)({"day": value}) for value in values] == ["a", "b", "b", "a"]
    codes = fit_all(pd.DataFrame({"code": ["1", "1", "2"], "y": list("aab")}), min_split=2)
    assert [function_of(codes)({"code": value}) for value in (2, 2.0, "2", "2.0")] == ["b", "b", "b", "a"]
