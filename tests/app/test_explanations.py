"""Every sentence must be true of its tree."""

import pandas as pd
import pytest

import explorer
from explorer.analysis.explain import rule_sentence, tree_sentence, why_it_stopped, why_sides_agree
from explorer.analysis.rules import rules_table
from explorer.analysis.search import NodeSearch
from explorer.data.dataset import Dataset
from tests.helpers import dataset, random_table


def stop(table, target, number, **settings):
    tree = explorer.fit(table, target, **settings)
    return why_it_stopped(NodeSearch(Dataset.encode(table, tree.features, tree.target), tree[number]))


@pytest.mark.parametrize(
    ("number", "settings", "setting", "words"),
    [
        (2, {}, None, "pure"),
        (3, {"max_depth": 1}, "max_depth", "depth 1"),
        (3, {"min_split": 101, "min_leaf": 1}, "min_split", "100 rows"),
        (1, {"min_leaf": 76}, "min_leaf", "76 rows on each side"),
        (3, {"max_leaves": 2}, "max_leaves", "2 leaves"),
        (3, {"cp": 0.45}, "cp", "44% of the root's error per split, and cp 0.45 asks for more than 45%"),
        (7, {}, "cp", "predicting virginica does as well"),
    ],
)
def test_why_a_leaf_stopped(number, settings, setting, words):
    reason = stop(dataset("iris"), "Species", number, **settings)
    assert reason.setting == setting
    assert words in reason.text


def test_a_leaf_whose_rows_cannot_be_told_apart():
    assert (
        "No split on any feature"
        in stop(pd.DataFrame({"x": [1, 1], "y": ["a", "b"]}), "y", 1, min_split=2).text
    )


def test_a_split_whose_sides_agree_says_why():
    titanic = explorer.fit(dataset("titanic"), "survived")
    assert why_sides_agree(titanic.root) is None
    assert "Pruning is off" in why_sides_agree(explorer.fit(dataset("iris"), "Species", cp=None)[7])
    play = explorer.fit(dataset("play_outside"), "Play", min_split=2)
    assert "leaf 19 predicts Yes" in why_sides_agree(play[4])
    assert play[19].prediction_text == "Yes"


def test_sentences():
    tree = explorer.fit(dataset("titanic"), "survived", cp=0.02)
    assert tree_sentence(tree) == (
        "The tree sorts 1,309 rows into 4 leaves. "
        "It first parts the rows where sex is male (81% died) from the rest (73% survived)."
    )
    assert rule_sentence(tree[11]) == (
        "If sex is male, age is below 9.5 and sibsp is below 2.5, the tree predicts survived."
    )


def test_repeated_conditions_are_merged():
    rules = rules_table(explorer.fit(dataset("mtcars"), "mpg", ["wt"], min_split=10)).Rule
    assert "2.26 ≤ wt < 3.325" in list(rules)
    assert not rules.str.contains(" and ").any()


@pytest.mark.parametrize("seed", range(5))
def test_a_merged_rule_selects_exactly_its_leafs_rows(seed):
    table = random_table(seed, 300, 3, missing=0)
    tree = explorer.fit(table, "y", cp=0, min_split=5)
    for rule in rules_table(tree).to_dict("records"):
        rows = table
        for part in rule["Rule"].split(" and "):
            name, is_levels, levels = part.partition(" = ")
            rows = (
                rows[rows[name].isin(levels.split(", "))]
                if is_levels
                else rows.query(part.replace("≥", ">=").replace("≤", "<="))
            )
        assert set(tree.apply(rows)) == {rule["Leaf"]}
        assert (len(rows), len(rows) / 300, (rows.y == "c1").mean()) == pytest.approx(
            (rule["Rows"], rule["Coverage"], rule["P(c1)"])
        )
