"""Scores against scikit-learn's metrics, and against refitting each fold from the table."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import explorer
from explorer.analysis.scoring import metrics
from explorer.analysis.scoring.pruning import Curve, Pruning
from explorer.analysis.scoring.scores import fold_labels, on_training_rows, out_of_fold, scores
from tests.helpers import random_table
from tests.pruning.studies import study_for


@pytest.mark.parametrize("n_classes", [0, 3])
def test_each_row_is_predicted_by_a_tree_fitted_without_its_fold(n_classes):
    table, task = random_table(4, 90, n_classes), "classification" if n_classes else "regression"
    study = study_for(table, task=task, cp=None, min_split=8)
    folds, ours = fold_labels(study), out_of_fold(study)
    for fold in range(10):
        tree, held = explorer.fit(table[folds != fold], "y", task=task, cp=None, min_split=8), folds == fold
        assert list(study.tree.decode(ours.predicted[held])) == pytest.approx(list(tree.predict(table[held])))
        if n_classes:
            np.testing.assert_allclose(ours.probabilities[held], tree.predict_proba(table[held]))


@pytest.mark.parametrize("data", ["iris", "titanic", "penguins"])
def test_class_scores_match_scikit_learn(data):
    study = study_for(data)
    predictions, n_classes = out_of_fold(study), study.dataset.sample.n_classes
    actual, predicted = predictions.actual, predictions.predicted
    counts = metrics.confusion(predictions, n_classes)
    assert (counts == sk.confusion_matrix(actual, predicted)).all()
    ours = metrics.by_class(counts)[["precision", "recall", "f1", "rows"]]
    np.testing.assert_allclose(ours.T, sk.precision_recall_fscore_support(actual, predicted))
    assert 1 - scores(study).cross_validated == pytest.approx(sk.accuracy_score(actual, predicted))
    curves = metrics.roc_curves(predictions)
    assert list(curves) == list(range(n_classes))
    for code, roc in curves.items():
        one_against_rest = actual == code, predictions.probabilities[:, code]
        np.testing.assert_allclose(roc, sk.roc_curve(*one_against_rest, drop_intermediate=False))
        assert roc.area == pytest.approx(sk.roc_auc_score(*one_against_rest))


def test_balanced_weights_give_balanced_accuracy():
    study = study_for("titanic", class_weights="balanced")
    result = scores(study)
    assert (result.measure.name, result.guess) == ("balanced accuracy", pytest.approx(0.5))
    for error, rows in (
        (result.training, on_training_rows(study)),
        (result.cross_validated, out_of_fold(study)),
    ):
        assert 1 - error == pytest.approx(sk.balanced_accuracy_score(rows.actual, rows.predicted))


def test_regression_scores_match_scikit_learn():
    study = study_for("mtcars", min_split=6)
    pair = out_of_fold(study).actual, out_of_fold(study).predicted
    expected = sk.root_mean_squared_error(*pair), sk.mean_absolute_error(*pair), sk.r2_score(*pair)
    assert metrics.fit_of(*pair) == pytest.approx(expected)
    result = scores(study)
    assert result.measure.score(result.cross_validated) == pytest.approx(expected[0])
    assert result.guess == pytest.approx(np.var(pair[0]))
    assert np.isnan(metrics.fit_of(np.full(3, 0.1), 2.0).r_squared)


def test_a_class_of_one_row_is_never_found_out_of_fold():
    table = pd.DataFrame({"x": np.arange(41) / 3, "y": ["a"] * 20 + ["b"] * 20 + ["c"]})
    rare = metrics.by_class(metrics.confusion(out_of_fold(study_for(table)), 3)).iloc[2]
    assert (rare.rows, rare.recall, np.isnan(rare.precision)) == (1, 0, True)


@pytest.mark.parametrize(
    ("data", "choices"),
    [("titanic", {}), ("titanic", {"class_weights": "balanced"}), ("noisy_sine", {"min_split": 6})],
)
def test_a_tree_has_one_cross_validated_score_whichever_page_or_cp_shows_it(data, choices):
    study = study_for(data, **choices)
    subtrees, curve = Pruning.of(study).subtrees, Curve.of(study)
    assert len(subtrees) > 6
    for step in range(len(subtrees)):
        for cp in (subtrees.cps[step], subtrees.short_cp(step)):
            result = scores(type(study)(study.source, study.choices.changed(cp=float(cp)), study))
            expected = curve.table.loc[step, ["rel_error", "cv_error"]] * curve.root_error
            assert [result.training, result.cross_validated] == pytest.approx(list(expected))
