"""explorer.partial_dependence against its definition."""

import itertools
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import explorer
from benchmarks.measure import make_table
from explorer import InputError, partial_dependence
from tests.dependence.definition import by_definition
from tests.helpers import dataset, random_table


def check(tree, table, features, grid=None):
    result = partial_dependence(tree, table, features, grid)
    assert_allclose(result, by_definition(tree, table, result.index), rtol=1e-12, atol=1e-12)
    return result


def random_fit(seed):
    n_classes = (0, 2, 3)[seed % 3]
    table = random_table(seed, 70, n_classes, missing=(0.3, 0.1, 0.5, 0)[seed % 4])
    table["grade"] = pd.qcut(table.smooth + table.steps, 4, list("wxyz"))
    settings = (
        {"class_weights": "balanced"} if n_classes == 3 else {"task": None if n_classes else "regression"}
    )
    return explorer.fit(
        table, "y", cp=None, min_split=4, max_surrogates=(5, 1, 0, 5, 5)[seed % 5], **settings
    ), table


@pytest.mark.parametrize("seed", range(12))
def test_random_trees_with_blanks_equal_the_definition(seed):
    tree, table = random_fit(seed)
    names = [column.name for column in tree.features]
    for features in [*names, *map(list, itertools.permutations(names, 2))][seed % 2 :: 2]:
        check(tree, table, features)


@pytest.mark.parametrize("seed", range(8))
def test_no_step_is_missed_or_spare(seed):
    tree, table = random_fit(seed)
    steps = partial_dependence(tree, table, "smooth")
    fine = pd.Index(np.arange(-600, 600, 5) / 100 + 0.001, name="smooth").union(steps.index)
    within = np.maximum(steps.index.searchsorted(fine, side="right") - 1, 0)
    assert_allclose(steps.iloc[within], by_definition(tree, table, fine), atol=1e-12)
    assert steps.diff().iloc[1:].abs().max(axis=1).gt(1e-9).all()


@pytest.mark.parametrize("seed", range(4))
def test_a_grid_keeps_its_order_and_may_repeat_or_be_missing(seed):
    tree, table = random_fit(seed)
    grid = {"smooth": [1, None, -1, 1, np.inf, 0.25], "colour": ["e", "green", "a", None]}
    with pytest.warns(UserWarning, match="no level green"):
        both = check(tree, table, ["smooth", "colour"], grid)
    assert len(both) == 24 and list(both.index[:3]) == [(1, "e"), (1, "green"), (1, "a")]
    check(tree, table, ["steps", "smooth"], {"smooth": grid["smooth"]})


def test_a_feature_that_is_only_a_surrogate_moves_the_rows_with_blanks():
    x = np.arange(40.0)
    table = pd.DataFrame({"u": x, "v": np.where(x % 10 == 0, 39 - x, x), "y": (x >= 20) * 10.0})
    tree = explorer.fit(table, "y", ["u", "v"], "regression", max_depth=1)
    assert list(partial_dependence(tree, table, "v").prediction) == [5]
    blanks = table.assign(u=table.u.mask(x >= 30))
    assert list(check(tree, blanks, "v").prediction) == [2.5, 5]


def test_mtcars():
    table = dataset("mtcars")
    tree = explorer.fit(table, "mpg")
    cyl = partial_dependence(tree, table, ["cyl"], {"cyl": [4, 6, 8]})
    assert list(cyl.prediction.round(2)) == [26.66, 17.20, 17.20]
    assert partial_dependence(tree, table, "cyl").index.tolist() == [4, 5]
    assert list(partial_dependence(tree, table, "disp").prediction.round(2)) == [20.09]


def test_classes_name_the_columns_and_the_target_is_not_needed():
    table = dataset("iris")
    result = check(explorer.fit(table, "Species"), table.drop(columns="Species"), "Petal.Length")
    assert list(result) == ["setosa", "versicolor", "virginica"]
    assert result.index.tolist() == [1, 2.45] and result.iloc[0].tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("x", "starts"),
    [
        (np.arange(1, 7).repeat(10), [1, 4.5]),
        (np.tile([1, 2, np.nan, 3, 4, np.nan], 10), [1, 3.5]),
        (np.concatenate([np.zeros(4000, int), np.arange(1, 121)]), [0, 80.5]),
        (np.array([1e-8, 2e-8, 5e-8, 6e-8]), [1e-8, 3.5e-8]),
    ],
    ids=["whole numbers", "blanks", "4,000 zeros", "tiny"],
)
@pytest.mark.parametrize("offset", [0, 1e8])
def test_columns_that_break_percentile_grids(x, starts, offset):
    table = pd.DataFrame({"x": x, "y": offset + (x > starts[1])})
    result = check(explorer.fit(table, "y", ["x"], "regression", min_split=2), table, "x")
    assert list(result.index) == pytest.approx(starts)
    assert list(result.prediction - offset) == [0, 1]


def test_dates_and_booleans_come_back_as_they_went_in():
    day = pd.date_range("2024-01-01", periods=40)
    table = pd.DataFrame({"day": day, "flag": np.arange(40) % 2 == 0})
    table["y"] = (day >= "2024-01-21") * 10.0 + table.flag * 3.5
    tree = explorer.fit(table, "y", ["day", "flag"], "regression")
    result = check(tree, table, ["day", "flag"])
    assert list(result.index) == list(
        itertools.product([day[0], pd.Timestamp("2024-01-20 12:00")], [False, True])
    )
    assert list(partial_dependence(tree, table, "day", {"day": ["2024-01-20", "2024-01-21"]}).prediction) == [
        1.75,
        11.75,
    ]


def test_a_root_and_an_empty_column_are_flat():
    table = pd.DataFrame({"u": [1, 2, 3, 4], "blank": np.nan, "y": list("aabb")})
    tree = explorer.fit(table, "y", ["u", "blank"])
    assert partial_dependence(tree, table, ["u", "blank"]).to_numpy().tolist() == [[0.5, 0.5]]


def test_rows_beyond_the_thresholds_still_give_every_step():
    table = dataset("iris")
    result = check(explorer.fit(table, "Species"), table.tail(50), "Petal.Length")
    assert result.setosa.tolist() == [1, 0]


def test_thousands_of_thresholds_on_several_threads(monkeypatch):
    table = make_table(40_000, n_features=5)
    tree = explorer.fit(table, "y", ["x0", "x1", "x2"], cp=None, min_split=10)
    partial_dependence(tree, table, "x2", {"x2": [0]})  # compiling takes memory too
    tracemalloc.start()
    result = partial_dependence(tree, table, "x0")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(result) > 2000 and peak < 20e6  # a value for each row and step would take 700 MB
    assert_allclose(result[::400], by_definition(tree, table, result.index[::400]), atol=1e-11)
    assert result.equals(partial_dependence(tree, table[::-1], "x0"))
    with pytest.raises(InputError, match="Pass a grid with fewer values"):
        partial_dependence(tree, table, ["x0", "x1"], {"x1": range(20_000)})


@pytest.mark.parametrize(
    ("features", "grid", "message"),
    [
        ("mpg", None, "“mpg” is not one of the tree's features"),
        ([], None, "one feature or two"),
        (["cyl", "cyl"], None, "two different"),
        (["cyl", "hp", "wt"], None, "one feature or two"),
        ("cyl", [4, 6], r"\{feature: values\}"),
        ("cyl", {"hp": [1]}, "not in features"),
        ("cyl", {"cyl": []}, "one value or more"),
        ("cyl", {"cyl": 4}, "must be a list"),
        ("cyl", {"cyl": ["four"]}, "where a number is needed"),
    ],
)
def test_bad_arguments_name_the_cause(features, grid, message):
    table = dataset("mtcars")
    with pytest.raises(InputError, match=message):
        partial_dependence(explorer.fit(table, "mpg"), table, features, grid)


def test_bad_tables_name_the_cause():
    table = dataset("mtcars")
    tree = explorer.fit(table, "mpg")
    for rows, message in (
        (table.head(0), "no rows"),
        (table.drop(columns="hp"), "no column “hp”"),
        ([1], "DataFrame"),
    ):
        with pytest.raises(InputError, match=message):
            partial_dependence(tree, rows, "cyl")
