"""Large trees, threads, resamples and reuse of a grown tree."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import explorer
from explorer.cart.grow import grow
from explorer.cart.settings import Settings
from explorer.cart.threads import map_on_threads
from explorer.data.dataset import Dataset
from explorer.model.fit import fit_dataset
from tests.helpers import random_table


@pytest.mark.parametrize("n_classes", [0, 2, 5])
def test_threads_change_nothing(n_classes):
    data = Dataset.prepare(random_table(1, 30_000, n_classes), "y")
    settings = Settings(cp=None, min_split=2)
    shared = fit_dataset(data, settings)
    [alone] = map_on_threads(lambda _: fit_dataset(data, settings), [0])
    assert len(shared.nodes()) > 10_000
    assert shared.nodes().equals(alone.nodes())
    assert explorer.importance(shared).equals(explorer.importance(alone))
    assert shared.apply(data.table).value_counts().to_dict() == shared.nodes().query("is_leaf").rows.to_dict()


def test_a_large_regression_tree_predicts_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    table = random_table(2, 70_000, 0, missing=0)[["smooth", "steps"]].assign(y=rng.normal(size=70_000))
    theirs = DecisionTreeRegressor(max_depth=8, min_samples_leaf=20).fit(table[["smooth", "steps"]], table.y)
    ours = explorer.fit(table, "y", cp=None, min_split=2, min_leaf=20, max_depth=8)
    np.testing.assert_allclose(ours.predict(table), theirs.predict(table[["smooth", "steps"]]), atol=1e-12)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_resample_of_the_sort_equals_the_resampled_table(criterion):
    table = random_table(3, 300, 3)
    times = np.random.default_rng(0).poisson(1.3, 300)
    data, settings = Dataset.prepare(table, "y"), Settings(criterion, cp=None, min_split=5)
    reused = fit_dataset(replace(data, sample=data.sample.take(times)), settings)
    assert reused.nodes().equals(
        fit_dataset(Dataset.prepare(table.loc[table.index.repeat(times)], "y"), settings).nodes()
    )


@pytest.mark.parametrize(
    "change", [{"max_depth": 3}, {"min_split": 60}, {"cp": 0.005, "max_depth": 5}, {"max_leaves": 7}]
)
def test_cutting_back_equals_growing_afresh(change):
    data, loose = Dataset.prepare(random_table(4, 500, 2), "y"), Settings(cp=None, min_split=2, min_leaf=2)
    settings = replace(loose, **change)
    assert (
        fit_dataset(data, settings, grow(data.sample, loose))
        .nodes()
        .equals(fit_dataset(data, settings).nodes())
    )


def test_drawn_features_are_even_and_follow_the_seed():
    sample = Dataset.prepare(random_table(5, 200, 0, missing=0), "y").sample

    def root_feature(seed):
        return grow(sample, Settings(max_depth=1), features_per_split=1, seed=seed).splits["feature"][0]

    drawn = [root_feature(seed) for seed in range(400)]
    assert np.bincount(drawn).min() > 70
    assert drawn[:20] == [root_feature(seed) for seed in range(20)]


def test_thousands_of_levels():
    rng = np.random.default_rng(0)
    towns = rng.integers(3000, size=30_000)
    table = random_table(6, 30_000, 0).assign(town=towns.astype(str), y=towns % 97 + rng.normal(size=30_000))
    tree = explorer.fit(table, "y", cp=None)
    assert tree.root.feature.name == "town"
    assert tree.apply(table).value_counts().to_dict() == tree.nodes().query("is_leaf").rows.to_dict()
