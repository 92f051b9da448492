"""Figures that teachers will check."""

import pandas as pd
import pytest

import explorer
from explorer.analysis.search import NodeSearch
from explorer.cart.prune import collapse_cps
from explorer.data.dataset import Dataset
from tests.helpers import dataset

PETALS = ["Petal.Length", "Petal.Width"]


def edges(tree, *numbers):
    return [tree.node(number).condition.text() for number in numbers]


def search(tree, table):
    return NodeSearch(Dataset.encode(table, tree.features, tree.target), tree.root)


def weighted_cost(tree, table, feature, threshold):
    curve = search(tree, table).curve(feature)
    [gain] = curve.gains[(curve.below < threshold) & (threshold <= curve.above)]
    return tree.root.impurity - gain / tree.root.rows


def test_play_outside():
    tree = explorer.fit(dataset("play_outside"), "Play", min_split=2)
    assert (round(tree.root.impurity, 3), tree.root.class_counts) == (0.459, [5, 9])
    assert edges(tree, 2) == ["Outlook = Rainy, Sunny"]
    assert set(tree.nodes().query("is_leaf").index) == {8, 18, 19, 20, 21, 11, 3}


def test_iris_splits():
    iris = dataset("iris")
    tree = explorer.fit(iris, "Species")
    assert edges(tree, 2, 6) == ["Petal.Length < 2.45", "Petal.Width < 1.75"]
    assert tree.root.gain == pytest.approx(50)
    assert weighted_cost(tree, iris, 2, 2.45) == pytest.approx(1 / 3)
    tied = [split.condition.text() for split in search(tree, iris).candidates() if split.is_best]
    assert tied == ["Petal.Length < 2.45", "Petal.Width < 0.8"]


def test_iris_listing():
    assert str(explorer.fit(dataset("iris"), "Species")).splitlines()[5:] == [
        "1) root 150 100 setosa (0.3333333 0.3333333 0.3333333)",
        "  2) Petal.Length< 2.45 50 0 setosa (1.0000000 0.0000000 0.0000000) *",
        "  3) Petal.Length>=2.45 100 50 versicolor (0.0000000 0.5000000 0.5000000)",
        "    6) Petal.Width< 1.75 54 5 versicolor (0.0000000 0.9074074 0.0925926) *",
        "    7) Petal.Width>=1.75 46 1 virginica (0.0000000 0.0217391 0.9782609) *",
    ]


def test_iris_probabilities():
    shares = explorer.fit(dataset("iris"), "Species", PETALS).predict_proba(
        pd.DataFrame([[5.0, 1.5]], columns=PETALS)
    )
    assert shares.iloc[0].round(4).to_dict() == {"setosa": 0, "versicolor": 0.9074, "virginica": 0.0926}


def test_iris_pruning_sequence():
    tree = explorer.fit(dataset("iris"), "Species", cp=0)
    assert sorted(set(collapse_cps(tree.structure)), reverse=True) == pytest.approx([0.5, 0.44, 0])
    assert [tree.prune(cp).nodes().query("is_leaf").risk.sum() for cp in (0.5, 0.44, 0)] == [100, 50, 6]


def test_iris_importance():
    importance = explorer.importance(explorer.fit(dataset("iris"), "Species"))
    assert list(importance.total.round(2).items()) == [
        ("Petal.Width", 88.97),
        ("Petal.Length", 81.34),
        ("Sepal.Length", 54.10),
        ("Sepal.Width", 36.01),
    ]
    assert list(importance.primary[["Sepal.Length", "Sepal.Width"]]) == [0, 0]


def test_iris_rows_that_change_a_split():
    iris = dataset("iris")

    def splits(table):
        return explorer.fit(table, "Species", PETALS).nodes()[["feature", "threshold"]].dropna()

    whole = splits(iris)
    assert [row + 1 for row in iris.index if not splits(iris.drop(row)).equals(whole)] == [53, 73, 78, 84, 99]
    assert ["Petal.Length", 4.85] in splits(iris.drop(83)).to_numpy().tolist()


def test_height_and_weight():
    table = dataset("height_weight")
    tree = explorer.fit(table, "Gender", criterion="entropy")
    cuts = [(1, 189), (1, 186), (0, 66.2), (0, 68.2)]
    assert [round(weighted_cost(tree, table, *cut), 2) for cut in cuts] == [0.93, 0.88, 0.60, 0.51]
    assert list(tree.nodes().rows) == [20, 13, 7]


@pytest.mark.parametrize(
    ("settings", "leaves"),
    [
        ({"cp": 0, "min_split": 2}, 16),
        ({"cp": 0, "min_split": 2, "max_depth": 2}, 4),
        ({"cp": 0, "min_split": 30}, 3),
        ({"cp": 0.01, "min_split": 10}, 6),
    ],
)
def test_two_clouds(settings, leaves):
    assert explorer.fit(dataset("two_clouds"), "y", **settings).n_leaves == leaves


def test_five_regions():
    assert (
        list(explorer.fit(dataset("five_regions"), "region", ["X1", "X2"]).nodes().query("is_leaf").risk)
        == [0] * 5
    )


def test_noisy_sine():
    table = dataset("noisy_sine")
    tree = explorer.fit(table, "y", cp=0, max_depth=15)
    assert round(weighted_cost(tree, table, 0, 5), 4) == 0.4794
    assert tree.n_leaves == 10
    assert explorer.fit(table, "y", cp=0, max_depth=15, min_split=2).n_leaves > 90


def test_mtcars():
    tree = explorer.fit(dataset("mtcars"), "mpg")
    assert edges(tree, 3, 5) == ["cyl < 5", "hp < 192.5"]
    assert explorer.importance(tree).index[1] == "disp"


def test_titanic():
    tree = explorer.fit(dataset("titanic"), "survived", cp=0.02)
    assert edges(tree, 3, 5, 11) == ["sex = female", "age < 9.5", "sibsp < 2.5"]
    assert [round(tree.node(number).probabilities[1], 2) for number in (3, 11)] == [0.73, 0.89]


def test_ames():
    tree = explorer.fit(dataset("ames_train"), "Sale_Price")
    assert (tree.n_leaves, tree.root.rows, round(tree.root.value, 1)) == (11, 2054, 181_192.8)
    assert (tree.root.feature.name, [child.rows for child in tree.root.children]) == (
        "Overall_Qual",
        [1708, 346],
    )
    cps = sorted(set(collapse_cps(tree.structure)), reverse=True)
    assert cps[:3] == pytest.approx([0.47940879, 0.11290476, 0.06999005])
    assert tree.nodes().query("is_leaf").risk.sum() / tree.root.risk == pytest.approx(0.2101323)
