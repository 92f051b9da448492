"""Forests and bootstrap summaries, against plain loops over tables and against scikit-learn."""

import os
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import explorer
from benchmarks.measure import make_table
from explorer.analysis.maps.overlap import Overlaps
from explorer.analysis.maps.plane import Plane
from explorer.analysis.stability.bootstrap import Bootstrap
from explorer.analysis.stability.forest import Nursery, Recipe, grown_in_full, vote
from explorer.analysis.stability.forest_map import ForestMap
from explorer.analysis.stability.forest_words import areas_sentence, forest_title
from explorer.analysis.stability.shapes import Gallery
from explorer.cart import threads
from explorer.cart.settings import Settings
from explorer.data.dataset import Dataset
from explorer.model.fit import fit_dataset
from tests.helpers import dataset, random_table


def mixed(n_classes, n_rows=80):
    task = "classification" if n_classes else "regression"
    return Dataset.prepare(random_table(1, n_rows, n_classes), "y", task=task)


def listings(forest):
    return [str(tree) for tree in forest.members]


@pytest.mark.parametrize("n_classes", [3, 0])
def test_members_votes_and_errors_match_fitting_each_resampled_table(n_classes):
    data, recipe = mixed(n_classes), Recipe(Settings(cp=0, min_split=6), seed=4)
    table, forest = data.table, Nursery(data, recipe).forest(7)
    bags = [recipe.times_drawn(index, 80) for index in range(7)]
    resamples = [
        Dataset.encode(table.loc[table.index.repeat(bag)], data.features, data.target) for bag in bags
    ]
    answers = [fit_dataset(each, recipe.settings).predict(table).tolist() for each in resamples]

    def combine(said):
        return max(sorted(said), key=said.count) if n_classes else np.mean(said)

    together = forest.members[0].decode(vote(forest.members, data.sample.values).result())
    assert list(together) == pytest.approx([combine(list(said)) for said in zip(*answers, strict=True)])
    for n_trees in (1, 7):
        errors = []
        for row, actual in enumerate(table.y):
            if said := [answers[index][row] for index in range(n_trees) if not bags[index][row]]:
                errors.append(combine(said) != actual if n_classes else (combine(said) - actual) ** 2)
        assert forest.errors[n_trees - 1] == pytest.approx(np.mean(errors))


@pytest.mark.parametrize("n_classes", [2, 0])
def test_out_of_bag_error_is_close_to_scikit_learns(n_classes):
    table = make_table(700, n_classes, 6)
    data = Dataset.prepare(table, "y")
    ours = Nursery(data, Recipe(grown_in_full(Settings(), data), 2)).forest(80).errors[-1]
    x, y, shared = (
        data.sample.values.T,
        data.sample.y,
        {"max_features": 2, "oob_score": True, "random_state": 0},
    )
    if n_classes:
        theirs = 1 - RandomForestClassifier(80, **shared).fit(x, y).oob_score_
    else:
        theirs = np.mean(
            (RandomForestRegressor(80, min_samples_leaf=5, **shared).fit(x, y).oob_prediction_ - y) ** 2
        )
    assert ours == pytest.approx(theirs, rel=0.1)


def test_adding_trees_keeps_the_old_ones_and_threads_change_nothing(monkeypatch):
    data, recipe = mixed(2, 1200), Recipe(Settings(), 2)
    nursery = Nursery(data, recipe)
    few, more = nursery.forest(3), nursery.forest(70)
    assert all(old is new for old, new in zip(few.members, more.members, strict=False))
    monkeypatch.setattr(threads, "can_share_work", lambda: False)
    alone = Nursery(data, recipe).forest(70)
    assert listings(alone) == listings(more)
    assert alone.errors.tolist() == more.errors.tolist()
    assert listings(Nursery(data, replace(recipe, seed=2)).forest(3)) != listings(few)


def test_an_interrupted_forest_stops_and_is_finished_later(monkeypatch):
    data, grown, member = mixed(0), [], Recipe.member
    monkeypatch.setattr(Recipe, "member", lambda *given: grown.append(given[2]) or member(*given))
    nursery = Nursery(data, Recipe(Settings()))

    def interrupt(share):
        if share:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        nursery.forest(60, interrupt)
    assert 0 < len(grown) < 60
    resumed = nursery.forest(60)
    assert grown == list(range(60))  # each only once
    assert resumed.errors.tolist() == Nursery(data, nursery.recipe).forest(60).errors.tolist()


def test_threads_work_only_a_little_ahead_of_a_reader_who_leaves():
    begun = []
    results = threads.stream_on_threads(lambda job: begun.append(job) or job, range(100_000))
    assert [next(results) for _ in range(5)] == [0, 1, 2, 3, 4]
    results.close()
    threads.map_on_threads(str, range(100))  # behind whatever was still waiting
    assert len(begun) <= 5 + os.cpu_count()


def test_deleting_a_row_leaves_the_other_draws_and_the_trees_that_never_drew_it():
    data = mixed(3)
    recipe = Recipe(grown_in_full(Settings(), data), 2)
    without = replace(recipe, deleted=(5,))
    forest = Nursery(data, recipe).forest(20)
    before, after = listings(forest), listings(Nursery(data, without).forest(20))
    assert listings(Nursery(data, without).forest(20, undeleted=forest.members)) == after
    for index in range(20):
        old, new = recipe.times_drawn(index, 80), without.times_drawn(index, 80)
        assert (new[5], np.delete(new, 5).tolist()) == (0, np.delete(old, 5).tolist())
        assert (before[index] == after[index]) == (old[5] == 0)


def test_a_forest_on_one_remaining_row_predicts_it():
    data = mixed(0)
    forest = Nursery(data, Recipe(Settings(), deleted=tuple(range(1, 80)))).forest(10)
    assert set(vote(forest.members, data.sample.values).result()) == {data.sample.y[0]}


def test_members_beyond_the_memory_limit_still_count_and_can_be_opened():
    data, recipe = mixed(2), Recipe(Settings(cp=None, min_split=2), 2)
    whole, small = Nursery(data, recipe).forest(12), Nursery(data, recipe, most_bytes=30_000).forest(12)
    assert 0 < len(small.members) < 12
    assert f"first {len(small.members)} tree" in small.left_out_text
    assert forest_title(small) == f"The first {len(small.members)} of 12 trees"
    assert small.errors.tolist() == whole.errors.tolist()
    assert str(small.member(11)) == str(whole.members[11])


def test_the_map_of_a_forest_is_its_members_mean():
    data = Dataset.prepare(dataset("mtcars"), "mpg", ["wt", "hp"])
    forest = Nursery(data, Recipe(Settings(min_split=4), 1)).forest(5)
    surface = ForestMap.of(forest, Plane.of(data, (0, 1)))
    for up, across in ((3, 20), (70, 5), (40, 110)):
        at = data.table[:1].assign(
            wt=surface.x_edges[across : across + 2].mean(), hp=surface.y_edges[up : up + 2].mean()
        )
        expected = np.mean([tree.predict(at) for tree in forest.members])
        assert surface.predictions[up, across] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("votes", "ending"), [(0.52, ", where the vote was close: 52% for the winner, on average."), (0.9, ".")]
)
def test_a_changed_area_is_put_down_to_a_close_vote_only_if_it_was_one(votes, ending):
    plane = Plane.of(Dataset.prepare(dataset("iris"), "Species"), (2, 3))
    x, y = (np.linspace(axis.low, axis.high, 3) for axis in plane.axes)
    before = ForestMap(plane, x, y, np.zeros((2, 2)), np.array([[votes, 1], [1, 1]]))
    after = replace(before, predictions=np.array([[1, 0], [0, 0]]))
    half = Overlaps(np.array([[x[0], x[1], y[0], y[2]]]), np.zeros(1), np.ones(1))
    assert (
        areas_sentence(half, before, after)
        == f"It changes 50% of the tree's map and 25% of the forest's{ending}"
    )


def test_what_comes_back_under_resampling():
    iris = dataset("iris")
    tree, data = explorer.fit(iris, "Species"), Dataset.prepare(iris, "Species")
    resampled = Nursery(data, Recipe(Settings())).forest(30).members
    bootstrap, tables = Bootstrap(tree, resampled), [each.nodes() for each in resampled]
    roots = Counter(table.feature[1] for table in tables)
    assert {bootstrap.root_label(feature): share for feature, share in bootstrap.root_shares.items()} == {
        name: count / 30 for name, count in roots.items()
    }
    # Species are numbered by rising petal size, so no iris tree has its top branches turned.
    again = [table.threshold[3] for table in tables if table.feature[3] == "Petal.Width"]
    assert 0 < len(again) < 30
    assert bootstrap.comebacks[tree[3].place] == len(again) / 30
    assert bootstrap.thresholds(tree[3]).tolist() == again
    shapes = Counter(tuple(table.feature.dropna().items()) for table in tables)
    gallery = Gallery(tree, resampled, 4)
    assert list(gallery.shares.values()) == [count / 30 for _, count in shapes.most_common()]
    assert gallery.shares[gallery.own] == shapes[tuple(tree.nodes().feature.dropna().items())] / 30


def test_levels_that_never_change_sides():
    data = Dataset.prepare(dataset("titanic"), "survived")
    tree = fit_dataset(data, Settings())
    shares = Bootstrap(tree, Nursery(data, Recipe(Settings())).forest(5).members).shares_left(tree.root)
    assert {tree.root.feature.levels[code]: share for code, share in shares.items()} == {
        "male": 1,
        "female": 0,
    }
