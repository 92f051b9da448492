"""Honest leaves are seldom marked as failing, and leaves fitted to noise are."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import explorer
from explorer.analysis.chance import beyond_chance, chance_of_so_few, chance_of_t
from explorer.analysis.scoring.held_out import HeldOut
from explorer.analysis.scoring.leaf_checks import check_leaves
from explorer.data.dataset import Dataset


def failing(training, test, **settings):
    tree = explorer.fit(training, "y", **settings)
    return check_leaves(
        tree, HeldOut.encode(test, Dataset.encode(training, tree.features, tree.target))
    ).fails


def test_the_chances_match_scipy():
    rng = np.random.default_rng(0)
    rows, others = rng.integers(1, 300, (2, 200))
    hits, other_hits = rng.integers(0, rows + 1), rng.integers(0, others + 1)
    chances = chance_of_so_few(hits, rows, other_hits, others)
    assert chances == pytest.approx(stats.hypergeom.cdf(hits, rows + others, hits + other_hits, rows))
    chances = rng.random(200) ** 3
    assert beyond_chance(chances, 0.1).tolist() == (stats.false_discovery_control(chances) <= 0.1).tolist()
    t = rng.uniform(-4, 4, 200)
    assert chance_of_t(t, rows + 4) == pytest.approx(2 * stats.t.sf(abs(t), rows + 4), rel=0.05)


@pytest.mark.parametrize(("mistakes", "fails"), [(1, False), (6, True)])
def test_one_mistake_in_seven_does_not_fail_a_small_pure_leaf(mistakes, fails):
    training = pd.DataFrame({"x": [0] * 10 + [1] * 10, "y": ["a"] * 10 + ["b"] * 10})
    test = pd.DataFrame({"x": 0, "y": ["b"] * mistakes + ["a"] * (7 - mistakes)})
    assert failing(training, test).tolist() == [fails, False]


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("n_rows", [300, 3000])
def test_a_tree_of_30_true_groups_seldom_has_a_mark(task, n_rows):
    rng = np.random.default_rng(1)

    def rows():
        group = rng.integers(0, 30, n_rows)
        if task == "regression":  # skewed, and more spread in some groups
            return pd.DataFrame({"x": group, "y": group % 2 * 5 + rng.exponential(1 + group % 3)})
        return pd.DataFrame({"x": group, "y": (rng.random(n_rows) < 0.85) ^ (group % 2 == 0)})

    trees = [failing(rows(), rows(), task=task, cp=None, min_split=2) for _ in range(60)]
    assert np.mean([len(fails) for fails in trees]) > 29
    assert np.mean([fails.any() for fails in trees]) <= 0.15
    assert np.concatenate(trees).mean() < 0.01


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_tree_fitted_to_noise_has_many_marks(task):
    rng = np.random.default_rng(2)

    def rows():
        table = pd.DataFrame(rng.normal(size=(750, 6)), columns=[*"abcde", "y"])
        return table if task == "regression" else table.assign(y=table.y > 0)

    trees = [failing(rows(), rows(), task=task, cp=0.004) for _ in range(20)]
    assert np.mean([fails.any() for fails in trees]) >= 0.9
    assert np.concatenate(trees).mean() > 0.1
