"""Permutation importance against shuffling a DataFrame and predicting, and against scikit-learn."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.inspection import permutation_importance as their_permutation_importance
from sklearn.tree import DecisionTreeRegressor

from explorer.analysis.features import permutation
from explorer.analysis.features.permutation import N_SHUFFLES, permutation_importance
from explorer.analysis.features.words import Ranking, method_note, training_only_sentence
from explorer.analysis.scoring.scores import fold_trees
from explorer.data.source import File, file_source
from explorer.model.by_hand import HandSplit
from explorer.model.study import Choices, Study
from tests.helpers import dataset, random_table


def study_for(table, **choices):
    source = file_source(File.read("data.csv", table.to_csv(index=False).encode()))
    features = tuple(name for name in table if name != "y")
    return Study(source, replace(Choices.default(source, "y"), features=features, **choices))


def by_shuffling(study, table, judges):
    """[feature, shuffle]"""
    rng = np.random.default_rng(0)
    orders = [rng.permutation(len(table)) for _ in range(N_SHUFFLES)]

    def badness(rows):
        predicted = pd.concat([tree.predict(rows.iloc[own]) for tree, own in judges]).loc[rows.index]
        if not study.tree.is_classifier:
            return ((predicted - rows.y) ** 2).mean() ** 0.5
        weights = dict(zip(study.tree.target.levels, study.settings.class_weights or [1] * 3, strict=True))
        return np.average(predicted != rows.y, weights=rows.y.map(weights).astype(float))

    shuffled = (
        [badness(table.assign(**{name: table[name].to_numpy()[order]})) for order in orders]
        for name in study.choices.features
    )
    return np.array(list(shuffled)) - badness(table)


@pytest.mark.parametrize(
    ("n_classes", "choices"),
    [
        (3, {}),
        (0, {"task": "regression", "test_share": 0.3}),
        (3, {"test_share": 0.3, "class_weights": (("c0", 4.0),)}),
    ],
)
def test_losses_equal_shuffling_and_predicting(n_classes, choices):
    study = study_for(random_table(5, 120, n_classes, missing=0.2), min_split=8, **choices)
    result, training = permutation_importance(study), study.dataset.table
    if study.held_out is None:
        expected = by_shuffling(study, training, fold_trees(study))
    else:
        expected = by_shuffling(study, study.held_out, [(study.tree, slice(None))])
    assert expected.any() and result.is_held_out == ("test_share" in choices)
    assert_allclose(result.unseen.each, expected, atol=1e-12)
    assert_allclose(
        result.training.each, by_shuffling(study, training, [(study.tree, slice(None))]), atol=1e-12
    )


def test_a_sample_of_rows_agrees_with_scikit_learn_and_is_named(monkeypatch):
    monkeypatch.setattr(permutation, "MOST_ROWS", 1500)
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(4000, 3)).round(3), columns=list("abc"))
    study = study_for(table.assign(y=3 * table.a + table.b), cp=None, max_depth=5, test_share=0.5)
    theirs = DecisionTreeRegressor(max_depth=5, min_samples_split=20, min_samples_leaf=7)
    theirs.fit(study.dataset.table[list("abc")], study.dataset.table.y)
    x, y = study.held_out[list("abc")], study.held_out.y
    expected = their_permutation_importance(
        theirs, x, y, scoring="neg_root_mean_squared_error", random_state=0
    )
    result = permutation_importance(study)
    assert_allclose(result.unseen.mean, expected.importances_mean, rtol=0.08, atol=0.01)
    assert "a sample of 1,500 of the 2,000 held-out rows" in method_note(result, Ranking(study.tree))


def with_a_noise_feature(seed, test_share):
    rng = np.random.default_rng(seed)
    real = rng.random(600) < 0.5
    columns = {"real": np.where(real, "on", "off"), "ticket": [f"t{k}" for k in rng.integers(100, size=600)]}
    return study_for(pd.DataFrame(columns | {"y": real + rng.normal(size=600)}), test_share=test_share)


@pytest.mark.parametrize("test_share", [0, 0.3])
def test_a_many_valued_noise_feature_is_pointed_out_and_the_real_one_is_not(test_share):
    studies = [with_a_noise_feature(seed, test_share) for seed in range(10)]
    results = [permutation_importance(study) for study in studies]
    real, noise = np.sum([result.training_only for result in results], axis=0)
    # Now and then noise helps on unseen rows too, by chance.
    assert real == 0 and noise >= 8
    sentence = training_only_sentence(results[0], studies[0].dataset)
    assert sentence.startswith("ticket looks important in training only") and "different values" in sentence


def test_a_warning_that_rests_on_few_rows_says_so():
    study = study_for(dataset("height_weight").rename(columns={"Gender": "y"}))
    sentence = training_only_sentence(permutation_importance(study), study.dataset)
    assert sentence.startswith("Height looks") and sentence.endswith("only 20 such rows, that may be chance.")


def test_folds_of_one_row_still_show_what_matters():
    study = study_for(pd.DataFrame({"x": [1, 2, 3, 4, 11, 12, 13, 14], "y": list("aaaabbbb")}), min_split=2)
    assert permutation_importance(study).unseen.mean[0] > 0.3


def test_a_tree_built_by_hand_is_tested_only_on_held_out_rows():
    table, by_hand = random_table(1, 200, missing=0), (HandSplit("", "flag", levels=("yes",)),)
    study = study_for(table, hand_splits=by_hand)
    assert "CART's tree" in method_note(permutation_importance(study), Ranking(study.tree))
    tested = permutation_importance(study_for(table, hand_splits=by_hand, test_share=0.5))
    assert list(tested.unseen.each.any(axis=1)) == [False, False, False, True]
