"""Held-out rows: they leak into nothing, are read as the training rows were, and expose a leaf that fails."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import mean_squared_error

import explorer
from explorer.analysis.scoring.held_out import HeldOut, held_out, with_test_file
from explorer.analysis.scoring.leaf_checks import check_leaves, checks_sentence
from explorer.analysis.scoring.pruning import Curve
from explorer.analysis.scoring.scores import scores
from explorer.figures.scoring.leaf_checks import folded_failures, leaf_marks
from explorer.model.study import Study
from tests.helpers import dataset, random_table
from tests.pruning.studies import study_for

TRAINING = b"x,colour,y\n" + b"".join(b"%d,red,%c\n" % (x % 4, b"aabc"[x % 4]) for x in range(80))


def with_file(training, test):
    study = study_for(training, features=("x", "colour"))
    return Study(with_test_file(study, "test.csv", test, 10), study.choices.changed(use_test_file=True))


def test_changing_the_held_out_rows_changes_no_fit_and_no_choice_of_cp():
    table = random_table(1, 200, 0)
    study = study_for(table, task="regression", test_share=0.25)
    held = study.held_out.index
    assert (len(held), len(study.dataset.table)) == (50, 150)
    table = table.copy()
    table.loc[held, ["smooth", "y"]] = 1000.0
    other = study_for(table, task="regression", test_share=0.25)
    assert str(other.tree) == str(study.tree) == str(explorer.fit(table.drop(held), "y", task="regression"))
    pd.testing.assert_frame_equal(Curve.of(other).table, Curve.of(study).table)
    assert scores(other) == scores(study)
    assert held_out(other).predictions(other.tree).error > 900**2


def test_the_share_is_seeded_and_takes_from_every_class():
    first, again, other = (study_for("iris", test_share=0.2, test_seed=seed).held_out for seed in (1, 1, 2))
    assert first.Species.value_counts().tolist() == [10, 10, 10]
    assert first.index.equals(again.index)
    assert not first.index.equals(other.index)


@pytest.mark.filterwarnings("ignore:The tree never saw")
def test_ames_is_scored_on_its_test_file():
    study, test = study_for("ames", use_test_file=True), dataset("ames_test")
    assert study.tree.root.rows == 2054
    expected = mean_squared_error(test.Sale_Price, study.tree.predict(test))
    assert held_out(study).predictions(study.tree).error == pytest.approx(expected)


def test_a_test_file_is_read_as_the_training_file_was():
    training = b"x;colour;y\n" + b"".join(b"%d,5;red;%c\n" % (x, b"ab"[x > 20]) for x in range(40))
    # Alone, this file could mean 1,250 and 30,500.
    study = with_file(training, b"y;colour;x\na;red;1,250\nb;red;30,500\n")
    assert held_out(study).values[0].tolist() == [1.25, 30.5]


def test_new_classes_count_as_mistakes_and_rows_without_a_target_are_named():
    study = with_file(TRAINING, b"x,colour,y\n0,red,a\n2,teal,b\n3,red,z\n1,red,\n3,red,c\n")
    held = held_out(study)
    assert (held.classes, held.predictions(study.tree).error) == (("a", "b", "c", "z"), 0.25)
    assert [
        word in remark for word, remark in zip(("z", "1 test row", "colour"), held.remarks, strict=True)
    ] == [True] * 3


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (b"z,y\n1,a\n2,b\n", "no column “x” or “colour”"),
        (b"x,colour\n1,red\n2,red\n", "no column “y”"),
        (b"x,colour,y\n1,red,0\n2,red,1\n", "usable “y”, such as a"),
        (TRAINING, "the training file itself"),
    ],
)
def test_an_unusable_test_file_is_refused_with_the_cause(test, message):
    with pytest.raises(explorer.InputError, match=message):
        with_file(TRAINING, test)


@pytest.mark.parametrize("n_classes", [0, 2])
def test_leaf_rates_and_intervals_match_scipy(n_classes):
    task = "classification" if n_classes else "regression"
    study = study_for(random_table(2, 400, n_classes), task=task, cp=None, test_share=0.3)
    tree, rows, training = study.tree, study.held_out, study.dataset.table
    checks, reached = check_leaves(tree, held_out(study)), tree.apply(rows)
    assert checks.rows.sum() == len(rows)
    assert (checks.rows >= 2).sum() > 8
    for leaf in checks[checks.rows >= 2].itertuples():
        own, y = training.y[tree.apply(training) == leaf.Index], rows.y[reached == leaf.Index]
        if n_classes:
            own, y = own == tree[leaf.Index].prediction_text, y == tree[leaf.Index].prediction_text
            interval = stats.binomtest(y.sum(), len(y)).proportion_ci(method="wilsoncc")
        else:
            interval = y.mean() + np.array([-1, 1]) * stats.t.ppf(0.975, len(y) - 1) * y.sem()
        assert (leaf.training, leaf.held_out) == pytest.approx((own.mean(), y.mean()))
        assert (leaf.low, leaf.high) == pytest.approx(tuple(interval), abs=1e-3 * (leaf.high - leaf.low))


def test_a_failing_leaf_stands_out_and_an_unreached_one_has_0_rows():
    study = study_for(TRAINING, features=("x", "colour"))
    rows = pd.DataFrame({"x": [0] * 200 + [2] * 20, "colour": "red", "y": ["a"] * 199 + ["c"] * 21})
    tree = study.tree
    checks = check_leaves(tree, HeldOut.encode(rows, study.dataset))
    sound, failing, unreached = tree.apply(pd.DataFrame({"x": [0, 2, 3], "colour": "red"}))
    marks = leaf_marks(tree, checks)
    assert [number for number, mark in marks.items() if mark.colour] == [failing]
    assert marks[failing].note == "✗ 100% → 0% held out\n0–20%, 20 rows"
    assert marks[sound].note.endswith("200 rows")
    assert marks[unreached].note == "held out: 0 rows"
    assert list(folded_failures(checks, {failing // 2, sound})) == [failing // 2]
    assert checks_sentence(tree, checks).startswith(f"Leaf {failing} fails on new rows")
