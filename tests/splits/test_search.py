"""The numbers that the Splits page shows, against the fitted tree, brute force and the textbook."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.arithmetic import arithmetic, arithmetic_notes
from explorer.analysis.splits.division import divide
from explorer.analysis.splits.lineup import MOST_BLOCKS, line_up
from explorer.analysis.splits.thresholds import MOST_STOPS, thresholds_of
from explorer.analysis.splits.words import order_sentence, verdict, winner_sentence
from explorer.cart.records import LEFT, RIGHT
from explorer.data.dataset import Dataset
from tests.engine import brute_force
from tests.helpers import dataset, random_table

PROBLEMS = {
    "two classes": (2, {}),
    "two classes, weighted": (2, {"class_weights": {"c0": 2.5}}),
    "three classes": (3, {}),
    "entropy": (3, {"criterion": "entropy"}),
    "entropy, weighted": (4, {"criterion": "entropy", "class_weights": {"c1": 0.3, "c2": 4}}),
    "regression": (0, {"task": "regression"}),
}


def search_of(table, target, number=1, **settings):
    tree = explorer.fit(table, target, **settings)
    return NodeSearch(Dataset.encode(table, tree.features, tree.target), tree[number])


def searches(problem, seed):
    """One for every node of a random tree with blanks, categories, ordered levels and dates."""
    n_classes, settings = PROBLEMS[problem]
    table = random_table(seed, 70, n_classes)
    rng = np.random.default_rng(seed)
    table["grade"] = pd.cut(table.smooth + rng.normal(size=70), 5, labels=list("edcba"))
    table["day"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(
        table.steps * 9 + rng.integers(30, size=70), "D"
    )
    features = list(table.columns.drop("y"))
    tree = explorer.fit(table, "y", features, cp=None, min_split=10, max_depth=4, **settings)
    data = Dataset.encode(table, tree.features, tree.target)
    return [NodeSearch(data, tree[number]) for number in tree.nodes().index]


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("seed", range(4))
def test_the_best_point_is_the_fitted_split(problem, seed):
    splits = [search for search in searches(problem, seed) if not search.node.is_leaf]
    assert len(splits) > 2
    for search in splits:
        node, feature = search.node, search.candidates()[0].feature
        assert node.feature is search.dataset.features[feature]
        if node.feature.kind == "category":
            lineup = line_up(search, feature)
            costs, marked, by = (
                np.compress(lineup.allowed, lineup.costs),
                lineup.costs[lineup.best],
                lineup.cheapest,
            )
        else:
            thresholds = thresholds_of(search, feature)
            costs = [stop.cost for stop in thresholds.stops if stop.division.is_allowed]
            marked, by = thresholds.best.cost, thresholds.best.threshold
            assert by == node.rules[0]["threshold"]
        division = divide(search, feature, by)
        assert marked == pytest.approx(min(costs)) == division.cost
        assert division.gain == pytest.approx(node.gain)
        assert set(division.conditions) == {node.condition_for(LEFT), node.condition_for(RIGHT)}
        assert verdict(search, feature, division) == "the best for this feature"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_division_agrees_with_brute_force(problem):
    for search in searches(problem, 7)[:4]:
        tree = search.node.tree
        criterion = tree.settings.criterion if tree.is_classifier else "squares"
        weights = tree.settings.class_weights
        for feature, column in enumerate(tree.features):
            x, y = search.sample.values[feature][search.has_row], search.sample.y[search.has_row]
            as_cell = (lambda value: str(int(value))) if column.kind == "category" else float
            rows = [
                {"x": None if np.isnan(a) else as_cell(a), "y": b, "w": weights[int(b)] if weights else 1}
                for a, b in zip(x, y, strict=True)
            ]
            expected = list(brute_force.divisions(rows, "x"))
            if column.kind == "category":
                shown = [divide(search, feature, set(map(int, cut))) for cut, _, _ in expected]
            else:
                stops = thresholds_of(search, feature).stops if expected else []
                shown = [stop.division for stop in stops]
                assert [stop.cost for stop in stops] == pytest.approx([each.cost for each in shown])
            for division, (_, one, other) in zip(shown, expected, strict=True):
                whole, *parts = (brute_force.impurity(part, criterion) for part in (one + other, one, other))
                assert [side.rows for side in division.sides] == [len(one), len(other)]
                assert [side.impurity * side.weight for side in division.sides] == pytest.approx(parts)
                assert division.gain == pytest.approx(whole - sum(parts), abs=1e-7)


def test_iris_written_out():
    search = search_of(dataset("iris"), "Species")
    assert [(line.working, line.result) for line in arithmetic(search, divide(search, 2, 2.45))] == [
        ("Gini = 1 − (50/150)² − (50/150)² − (50/150)²", "0.6667"),
        ("Gini = 1 − (50/50)²", "0"),
        ("Gini = 1 − (50/100)² − (50/100)²", "0.5"),
        ("50/150 × 0 + 100/150 × 0.5", "0.3333"),
        ("0.6667 − 0.3333", "0.3333"),
        ("150 × 0.3333", "50"),
    ]
    assert winner_sentence(search).startswith(
        "Petal.Length < 2.45 ties with Petal.Width < 0.8 at a gain of 50"
    )
    assert winner_sentence(search_of(dataset("iris"), "Species", 3)).startswith("Petal.Width < 1.75 wins")


def test_height_and_weight_at_typed_thresholds():
    search = search_of(dataset("height_weight"), "Gender", criterion="entropy")
    divisions = [divide(search, *cut) for cut in [(1, 189), (1, 186), (0, 66.2), (0, 68.2)]]
    assert [(each.conditions[0].text(), round(each.cost, 2)) for each in divisions] == [
        ("Weight < 189", 0.93),
        ("Weight < 186", 0.88),
        ("Height < 66.2", 0.60),
        ("Height < 68.2", 0.51),
    ]
    assert [side.rows for side in thresholds_of(search, 0).best.division.sides] == [13, 7]


def test_noisy_sine_at_five():
    division = divide(search_of(dataset("noisy_sine"), "y"), 0, 5)
    sides = [(side.rows, round(side.mean, 3), round(side.impurity, 4)) for side in division.sides]
    assert (sides, round(division.cost, 4)) == ([(50, 0.146, 0.5168), (51, 0.178, 0.4427)], 0.4794)


def test_rows_without_the_feature_are_left_out_and_named():
    search = search_of(dataset("titanic"), "survived")
    age = [column.name for column in search.dataset.features].index("age")
    division = thresholds_of(search, age).best.division
    assert arithmetic(search, division)[0][:2] == (
        "Rows with age",
        "1,046 rows: 619 of “died” and 427 of “survived”",
    )
    assert "age is missing in 263 of this node's 1,309 rows" in " ".join(arithmetic_notes(search, division))


def test_thinning_keeps_the_best_and_typed_thresholds_exact():
    rng = np.random.default_rng(0)
    x = np.append(rng.normal(size=99_999), 1e9)
    y = (x > 0.3) + rng.normal(size=len(x))
    search = search_of(pd.DataFrame({"x": x, "y": y}), "y", features=["x"], max_depth=1)
    thresholds = thresholds_of(search, 0)
    assert 100 < len(thresholds.stops) <= MOST_STOPS < thresholds.n_cuts == 99_999
    assert thresholds.best.threshold == search.node.rules[0]["threshold"]
    for stop in thresholds.stops[1::40]:
        assert stop.division.sides[0].impurity == pytest.approx(y[x < stop.threshold].var())
    typed = divide(search, 0, 0.123456789)
    assert (typed.conditions[0].text(), typed.sides[0].rows) == ("x < 0.123456789", (x < 0.123456789).sum())


def test_a_target_far_from_zero_loses_no_digits():
    table = pd.DataFrame({"x": range(1, 7), "y": 1e8 + np.array([0, 0, 0, 1, 1, 1])})
    search = search_of(table, "y", features=["x"], task="regression", min_split=2)
    best = thresholds_of(search, 0).best
    assert (best.threshold, best.division.cost, best.division.gain) == (3.5, 0, 1.5)


def test_levels_are_in_search_order():
    ames = dataset("ames_train")
    search = search_of(ames, "Sale_Price", features=["Neighborhood"])
    labels = search.dataset.features[0].level_labels
    by_mean = ames.groupby("Neighborhood").Sale_Price.mean().sort_values()
    assert [labels[block.codes[0]] for block in line_up(search, 0).blocks] == list(by_mean.index)


def test_thousands_of_levels_are_grouped_without_moving_the_best_cut():
    rng = np.random.default_rng(0)
    towns = rng.integers(2000, size=8000)
    table = pd.DataFrame(
        {"town": towns.astype(str), "y": np.array(list("abc"))[(towns + (rng.random(8000) < 0.3)) % 3]}
    )
    search = search_of(table, "y", features=["town"], max_depth=1)
    lineup = line_up(search, 0)
    assert len(lineup.blocks) <= MOST_BLOCKS + 1 < lineup.n_levels == table.town.nunique()
    assert lineup.cheapest in [child.condition.codes for child in search.node.children]
    assert order_sentence(lineup).startswith("Approximate")
    assert (5,) in [block.codes for block in line_up(search, 0, apart=[5]).blocks]


def test_verdicts():
    search = search_of(dataset("iris"), "Species")
    assert [verdict(search, 2, divide(search, 2, at)) for at in (0.5, 1.15, 2, 4.75)] == [
        "not a split: one side is empty",
        "not allowed: a side has under 7 rows",
        "the best for this feature",
        "18% less than the best",
    ]


def test_features_are_ranked_by_falling_gain():
    gains = [split.gain for split in search_of(dataset("ames_train"), "Sale_Price", 2).candidates()]
    assert len(gains) > 60
    assert all(first >= second * (1 - 1e-9) for first, second in pairwise(gains))
