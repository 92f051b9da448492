"""The pruning sequence and early stopping: what is tried, and what is said about it."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest

from explorer.analysis.scoring import stopping
from explorer.analysis.scoring.pruning import MOST_STOPS, Curve, Pruning
from explorer.analysis.scoring.scores import out_of_fold, scores
from explorer.analysis.scoring.stopping import Trial, best_trial, try_settings, verdict
from explorer.figures.tree.ghosts import with_ghosts
from explorer.model.study import Study
from tests.pruning.studies import study_for


@pytest.mark.parametrize("control", stopping.CONTROLS)
def test_a_trial_scores_as_the_tree_does_once_adopted(control):
    study = study_for("titanic", cp=0.005, class_weights="balanced")
    values = stopping.values_to_try(study, study.settings, control)[:: 1 if control == "criterion" else 3]
    trials = try_settings(study, [replace(study.settings, **{control: value}) for value in values])
    for value, trial in zip(values, trials, strict=True):
        adopted = Study(study.source, study.choices.changed(**{control: value}), study)
        result, rows = scores(adopted), out_of_fold(adopted)
        spread = np.sqrt(np.cov(rows.errors, aweights=rows.weights, ddof=0) / rows.weights.sum())
        expected = adopted.tree.n_leaves, result.training, result.cross_validated, spread
        assert list(asdict(trial).values())[1:] == pytest.approx(expected)


def test_trials_cut_short_are_the_last_ones_and_each_call_adds_one():
    usual = study_for("titanic")
    study, fresh = (Study(usual.source, usual.choices) for _ in range(2))
    candidates = [replace(study.settings, min_leaf=rows) for rows in (1, 10, 100)]
    whole = try_settings(fresh, candidates)
    assert [try_settings(study, candidates, seconds=-1) for _ in range(4)] == [
        whole[2:],
        whole[1:],
        whole,
        whole,
    ]


def verdicts_on(data):
    study = study_for(data)
    trials = try_settings(study, stopping.grid_settings(study))
    return {(t.settings.max_depth, t.settings.leaf_rows): verdict(t, best_trial(trials)) for t in trials}


def test_depth_15_overfits_only_where_the_scores_say_so():
    sine = verdicts_on("noisy_sine")
    assert [sine[1, 1], sine[15, 1], sine[15, 5], sine[15, 20]] == [
        "underfits",
        "overfits",
        "as good",
        "underfits",
    ]
    assert verdicts_on("five_regions")[15, 1] in ("best", "as good")


def test_the_best_of_equals_is_the_smallest():
    large, small = Trial(None, 9, 0.0, 0.2, 0.01), Trial(None, 3, 0.1, 0.2, 0.01)
    assert best_trial([large, small]) is small


@pytest.mark.parametrize("choices", [{"cp": 0.5}, {"cp": None}, {"max_leaves": 2}])
def test_the_sequence_is_whole_whatever_the_cp(choices):
    leaves = Pruning.of(study_for("two_clouds", min_split=2, **choices)).leaves
    assert (leaves[0], leaves[-1]) == (1, 16)


def test_the_sentence_follows_the_scores():
    curve = Curve.of(study_for("noisy_sine", min_split=2))
    assert "underfits" in curve.sentence(0)
    assert "overfits" in curve.sentence(len(curve.table) - 1)
    assert "This is the best tree" in curve.sentence(curve.best)


def test_very_many_subtrees_are_thinned_but_keep_the_ones_that_matter():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 60, 3000)
    curve = Curve.of(
        study_for(pd.DataFrame({"x": x, "y": np.sin(x) + rng.normal(0, 0.2, 3000)}), min_split=2)
    )
    stops, last = curve.stops(777), len(curve.table) - 1
    assert last > 1000
    assert len(stops) <= MOST_STOPS + 3
    assert {0, 1, 777, curve.best, curve.simplest, last} <= set(stops)


def test_ghosts_are_exactly_the_cut_branches():
    pruning = Pruning.of(study_for("two_clouds", min_split=2))
    pruned, everything = pruning.tree(2), set(pruning.whole.nodes().index)
    drawn, marks = with_ghosts(pruned, pruning.ranked, everything)
    kept = pruned.nodes()
    assert set(drawn.nodes().index) == everything
    assert {number for number, mark in marks.items() if mark.faded} == everything - set(kept.index)
    cuts = {number for number in kept.index[kept.is_leaf] if 2 * number in everything}
    assert {number for number, mark in marks.items() if mark.colour} == cuts
    # With only the root open, a folded child has its real leaves under it and no ghosts.
    folded, _ = with_ghosts(pruning.tree(3), pruning.ranked, {1})
    assert folded.n_leaves == pruning.tree(3).n_leaves


def test_a_progress_callback_can_stop_the_work_and_nothing_half_done_is_kept():
    study, told = study_for("iris"), []

    def stop(share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        Curve.of(study, stop)
    assert Curve.of(study, told.append).table.equals(Curve.of(study_for("iris")).table)
    assert told[0] == 0
