"""Small inputs that break other tree tools, and input that must be refused."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer.data.suggest import left_out_by_default, suggest_target
from tests.helpers import ROOT, dataset

AABB = list("aabb")


def tiny(x, y, **options):
    return explorer.fit(pd.DataFrame({"x": x, "y": y}), "y", min_split=2, **options)


def predict(tree, *values):
    return list(tree.predict(pd.DataFrame({"x": values})))


def test_tiny_feature_values():
    tree = tiny([1e-8, 2e-8, 5e-8, 6e-8], AABB)
    assert list(tree.nodes().rows) == [4, 2, 2]
    assert tree.node(2).condition.text() == "x < 3.5e-8"


def test_target_far_from_zero():
    tree = tiny(range(1, 7), 1e8 + np.array([0, 0, 0, 1, 1, 1]), task="regression")
    assert list(tree.nodes().threshold.dropna()) == [3.5]
    assert tree.root.prediction_text == "100,000,000.5"


@pytest.mark.parametrize(
    ("x", "shown"),
    [
        ([0.001, 0.002, 0.003, 0.004], "0.0025"),
        ([0, 0.1, 0.2, 1], "0.15"),
        ([-200, -100.1, 100.3, 200], "0.1"),
        ([1, 1234567, 1234568, 2e6], "1,234,567.5"),
        ([1900, 1984, 1985, 2000], "1984.5"),
        ([1, 3.14159265, 3.14159299, 4], "3.1415928"),
        (pd.to_datetime(["2024-01-01", "2024-03-01", "2024-03-02", "2025-01-01"]), "2024-03-02"),
        (
            pd.to_datetime(["2024-01-01 08:00", "2024-01-01 09:00", "2024-01-01 10:00", "2024-01-01 11:00"]),
            "2024-01-01 09:30:00",
        ),
    ],
)
def test_thresholds_read_well(x, shown):
    assert tiny(x, AABB).node(2).condition.text() == f"x < {shown}"


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    st.floats(allow_nan=False, allow_infinity=False),
    st.floats(allow_nan=False, allow_infinity=False),
    st.booleans(),
)
def test_the_threshold_shown_parts_the_rows_as_the_tree_does(low, other, adjacent):
    high = float(np.nextafter(low, sys.float_info.max)) if adjacent else other
    low, high = sorted([low, high])
    if low < high:
        tree = tiny([low, high], ["a", "b"])
        assert predict(tree, low, high) == ["a", "b"]
        assert low < float(tree.node(2).condition.high.text.replace(",", "")) <= high


def test_a_value_on_the_threshold_goes_where_the_rule_says():
    tree = tiny([2, 4], ["a", "b"])
    assert (tree.node(3).condition.text(), predict(tree, 3)) == ("x ≥ 3", ["b"])
    assert predict(tiny([0.1, 0.2], ["a", "b"]), 0.15) == ["b"]


def test_counts_carry_the_right_class():
    tree = tiny([1, 2], ["yes", "no"])
    assert tree.predict_proba(pd.DataFrame({"x": [1]})).to_dict("records") == [{"no": 0, "yes": 1}]


@pytest.mark.parametrize(
    ("y", "labels"),
    [
        ([2, 2, 5, 5, 9, 9], ("2", "5", "9")),
        ([1.5, 2.5], ("1.5", "2.5")),
        ([0, 0, 1, 1], ("0", "1")),
        ([True, False], ("False", "True")),
        (["None", "Mild", "Severe"], ("Mild", "None", "Severe")),
        (pd.Categorical(["low", "high"], ["low", "unused", "high"]), ("low", "high")),
    ],
)
def test_classes_keep_their_names(y, labels):
    tree = tiny(range(len(y)), y)
    assert tree.target.level_labels == labels
    assert predict(tree, *range(len(y))) == list(y)


def test_an_unknown_level_is_routed_as_missing_with_a_notice():
    tree = tiny(["red", "blue", "blue"], ["a", "b", "b"])
    with pytest.warns(UserWarning, match="never saw green"):
        assert predict(tree, "green", None, "red") == ["b", "b", "a"]


def test_many_levels_and_classes_are_approximate_but_good():
    towns = np.arange(400) // 10
    tree = tiny([f"town {town}" for town in towns], [f"class {town % 3}" for town in towns])
    assert tree.root.rules[0]["approximate"]
    assert list(tree.nodes().query("is_leaf").risk) == [0, 0, 0]
    assert not tiny(
        [f"town {town}" for town in towns % 12], [f"class {town % 3}" for town in towns]
    ).root.rules[0]["approximate"]


def test_ordered_levels_are_split_by_order_only():
    sizes = pd.Categorical(["S", "S", "M", "L"], ["S", "M", "L"], ordered=True)
    tree = tiny(sizes, ["a", "a", "b", "a"])
    assert [tree.node(number).condition.text() for number in (2, 3)] == ["x = S", "x = M, L"]
    assert tree.nodes().threshold.isna().all()


def test_infinite_values_and_rows_without_a_target():
    tree = tiny([1, 2, np.inf, 4, 5, 6], [0, 0, 0.5, 1, np.nan, -np.inf], task="regression", max_depth=1)
    assert (tree.n_without_target, tree.root.rules[0]["threshold"], tree.node(2).rows) == (2, 3, 3)


def test_a_column_with_no_values_and_a_class_with_one_row():
    table = pd.DataFrame({"blank": [None] * 5, "x": range(5), "y": list("aabbc")})
    assert list(explorer.fit(table, "y", min_split=2).predict(table)) == list("aabbc")


def test_a_tie_goes_to_the_first_feature():
    table = pd.DataFrame({"u": [1, 2, 3, 4], "v": [10, 20, 30, 40], "y": AABB})
    assert explorer.fit(table, "y", min_split=2).root.feature.name == "u"


def test_balanced_weights_wake_a_rare_class():
    x = np.arange(1000.0) / 7
    table = pd.DataFrame(
        {"x": x, "y": np.where((np.arange(1000) >= 880) & (np.arange(1000) % 4 == 0), "rare", "usual")}
    )
    assert explorer.fit(table, "y").n_leaves == 1
    balanced = explorer.fit(table, "y", class_weights="balanced")
    assert list(balanced.root.probabilities) == pytest.approx([0.5, 0.5])
    assert predict(balanced, 0, 140) == ["usual", "rare"]


def test_columns_that_only_name_rows_are_left_out_and_can_be_put_back():
    rng = np.random.default_rng(0)
    table = dataset("iris").assign(
        first=range(1, 151),
        CustomerNumber=np.sort(rng.choice(10**6, 150, replace=False)),
        name=[f"flower {row}" for row in range(150)],
        year=range(1850, 2000),
        price=rng.choice(10**6, 150, replace=False),
        room_number=rng.integers(1, 6, 150),
    )
    assert list(left_out_by_default(table, "Species")) == ["first", "CustomerNumber", "name"]
    assert suggest_target(table) == "Species"
    assert "first" not in explorer.importance(explorer.fit(table, "Species")).index
    assert explorer.fit(table, "Species", ["first", "Sepal.Width"]).root.feature.name == "first"


def test_rows_are_matched_by_column_name_and_keep_their_index():
    iris = dataset("iris")
    tree = explorer.fit(iris, "Species")
    assert tree.predict(iris.iloc[[120, 0], ::-1]).to_dict() == {120: "virginica", 0: "setosa"}
    assert tree.predict(iris.head(0)).empty
    with pytest.raises(explorer.InputError, match=r"no column “Petal\.Width”"):
        tree.predict(iris.drop(columns="Petal.Width"))
    with pytest.raises(explorer.InputError, match="holds “wide” where a number is needed"):
        tree.predict(iris.assign(**{"Petal.Width": "wide"}))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "same"}, "only one value, “k”"),
        ({"target": "blank"}, "No row has a value"),
        ({"target": "species"}, "no column “species”"),
        ({"target": "name"}, "at most 100 classes"),
        ({"features": []}, "no feature"),
        ({"features": ["Species"]}, "cannot be a feature too"),
        ({"task": "regression"}, "does not hold numbers"),
        ({"task": "cluster"}, "task cannot be"),
        ({"criterion": "mse"}, "criterion cannot be"),
        ({"cp": -1}, "cp cannot be"),
        ({"cp": float("nan")}, "cp cannot be"),
        ({"max_depth": 31}, "max_depth.*from 0 to 30"),
        ({"min_split": 2.5}, "min_split"),
        ({"min_leaf": 0}, "min_leaf"),
        ({"max_leaves": 0}, "max_leaves"),
        ({"max_surrogates": "5"}, "max_surrogates"),
        ({"class_weights": {"rose": 2}}, "no class “rose”"),
        ({"class_weights": {"setosa": 0}}, "weight cannot be 0"),
        ({"class_weights": "even"}, "Use 'balanced'"),
        ({"target": "Sepal.Width", "class_weights": "balanced"}, "need classes"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    table = dataset("iris").assign(same="k", blank=np.nan, name=[f"n{row}" for row in range(150)])
    with pytest.raises(explorer.InputError, match=cause):
        explorer.fit(table, **{"target": "Species"} | options)


def test_the_package_loads_neither_streamlit_nor_scikit_learn():
    script = "import sys, explorer; print({'streamlit', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "set()"
