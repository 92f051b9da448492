from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer import InputError, importance
from explorer.analysis.building import Draft
from explorer.data.source import File, example_source, file_source
from explorer.model.by_hand import HandSplit
from explorer.model.study import Choices, Study
from tests.helpers import random_table


def study_of(source, **choices):
    return Study(source, replace(Choices.default(source), **choices))


def random_study(seed, **choices):
    n_classes = [0, 2, 3][seed % 3]
    source = file_source(File.read("t.csv", random_table(seed, 120, n_classes).to_csv(index=False).encode()))
    task, weights = ("classification", [None, "balanced"][seed % 2]) if n_classes else ("regression", None)
    features = ("smooth", "colour", "steps", "flag")
    return Study(source, Choices("y", task, features, class_weights=weights, min_split=9, **choices))


@pytest.mark.parametrize("seed", range(12))
def test_cart_finishing_the_root_gives_carts_tree_with_its_surrogates(seed):
    study = random_study(seed, cp=[0.01, None][seed // 6])
    empty = Draft(study, ())
    built = Draft(study, empty.cart_finish(empty.tree.root)).tree
    assert built.n_leaves > 2
    pd.testing.assert_frame_equal(built.nodes(), study.tree.nodes())
    pd.testing.assert_frame_equal(importance(built), importance(study.tree))
    new_rows = random_table(seed + 100, 200, missing=0.4)
    assert built.apply(new_rows).equals(study.tree.apply(new_rows))


@pytest.mark.parametrize("seed", range(6))
def test_a_step_and_then_finishing_each_side_gives_carts_tree(seed):
    study = random_study(seed)
    draft = Draft(study, ())
    draft = Draft(study, draft.cart_step(draft.tree.root))
    assert draft.tree.n_leaves == 2
    for number in (2, 3):
        draft = Draft(study, draft.cart_finish(draft.tree[number]))
    pd.testing.assert_frame_equal(draft.tree.nodes(), study.tree.nodes())


def test_a_chosen_split_has_the_counts_and_gain_worked_out_by_hand():
    study = study_of(example_source("iris"))
    draft = Draft(study, ())
    tree = Draft(study, draft.split(draft.tree.root, 0, 5.5)).tree
    table = study.source.table
    sides = [table.Species[table["Sepal.Length"] < 5.5], table.Species[table["Sepal.Length"] >= 5.5]]
    total_gini = [len(side) * (1 - (side.value_counts(normalize=True) ** 2).sum()) for side in sides]
    assert [node.rows for node in tree.root.children] == [len(side) for side in sides]
    assert tree.root.gain == pytest.approx(100 - sum(total_gini))
    assert tree[2].condition.text() == "Sepal.Length < 5.5"
    assert tree.apply(pd.DataFrame(table.iloc[:2]).assign(**{"Sepal.Length": [5.49, 5.5]})).tolist() == [2, 3]


def test_levels_are_chosen_by_name_and_pruning_takes_the_whole_branch():
    study = study_of(example_source("play_outside"))
    draft = Draft(study, (HandSplit("", "Outlook", None, ("Sunny",)),))
    sunny = draft.tree[draft.number_at("y")]
    assert (sunny.rows, sunny.condition.level_labels) == (5, ["Sunny"])
    draft = Draft(study, draft.cart_finish(sunny))
    assert draft.tree.n_leaves == 3
    assert Draft(study, draft.prune(draft.tree[sunny.number])).tree.n_leaves == 2
    assert draft.prune(draft.tree.root) == ()


def test_a_split_that_parts_nothing_is_refused():
    draft = Draft(study_of(example_source("iris")), ())
    with pytest.raises(InputError, match="one side empty"):
        draft.split(draft.tree.root, 3, 99)


def test_splits_outlive_a_change_of_rows_and_wait_for_a_missing_feature():
    splits = (HandSplit("", "sex", None, ("male",)), HandSplit("y", "age", 9.5))
    titanic = example_source("titanic")
    held = study_of(titanic, hand_splits=splits, test_share=0.3)
    assert (held.tree.by_hand, held.tree.n_leaves, held.tree.root.rows) == (True, 3, 916)
    assert study_of(titanic, hand_splits=splits, features=("sex", "sibsp")).tree.n_leaves == 2


def test_a_tree_that_cart_finished_draws_with_its_rival():
    study = study_of(example_source("titanic"))
    root = Draft(study, ())
    draft = Draft(study, root.cart_finish(root.tree.root))
    table = study.dataset.table
    assert draft.rival().apply(table).tolist() == draft.tree.apply(table).tolist()


def test_the_rival_has_as_many_leaves_even_where_the_settings_would_stop_it():
    study = study_of(example_source("height_weight"))
    weights = np.sort(study.source.table.Weight.to_numpy())
    splits = tuple(HandSplit("n" * step, "Weight", float(weights[4 * step + 4])) for step in range(2))
    draft = Draft(study, splits)
    assert study.tree.n_leaves == 2
    assert draft.rival().n_leaves == draft.tree.n_leaves == 3
