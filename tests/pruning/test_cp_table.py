"""The cp table against rpart's answers, and against refitting every fold from the table."""

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.scoring.sequence import Subtrees
from explorer.analysis.scoring.validation import best_step, one_se_step
from explorer.data.holdout import deal_folds
from tests.helpers import REFERENCE, RPART_FITS, dataset, random_table, read_plain


@pytest.mark.parametrize("fit", [fit for fit in RPART_FITS if "cp_table" in fit], ids=lambda fit: fit["name"])
def test_matches_rpart(fit):
    table = read_plain(REFERENCE / fit["data"])
    tree = explorer.fit(table, fit["target"], fit["features"], **fit["settings"])
    ours, expected = explorer.cp_table(tree, table, np.arange(len(table)) % 10), pd.DataFrame(fit["cp_table"])
    assert list(ours) == ["cp", "splits", "rel_error", "cv_error", "cv_std"]
    np.testing.assert_allclose(ours[list(expected)], expected, atol=1e-7)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("n_classes", "settings"),
    [
        (0, {"cp": None}),
        (0, {"cp": 0.02, "max_depth": 4}),
        (0, {"cp": 0, "max_leaves": 5}),
        (2, {"cp": 0, "criterion": "entropy"}),
        (3, {"cp": 0.01, "class_weights": {"c0": 3, "c2": 0.5}}),
    ],
)
def test_matches_refitting_each_fold(n_classes, settings, seed):
    table, folds = random_table(seed, 70, n_classes), np.arange(70) % 4
    options = {"task": "classification" if n_classes else "regression", "min_split": 6, **settings}
    tree = explorer.fit(table, "y", **options)
    ours = explorer.cp_table(tree, table, folds)
    weights = np.array([settings.get("class_weights", {}).get(y, 1) for y in table.y], float)
    errors = np.zeros((len(ours), len(table)))
    for fold in range(4):
        kept, held = table[folds != fold], table[folds == fold]
        whole = explorer.fit(kept, "y", **options | {"cp": None})
        scale = tree.root.risk * weights[folds != fold].sum() / weights.sum() / whole.root.risk
        for row, cp in enumerate([1e9, *np.sqrt(ours.cp * ours.cp.shift())[1:]]):
            start = explorer.fit(kept, "y", **options) if "max_leaves" in settings else whole
            predicted = start.prune(cp * scale).predict(held)
            errors[row, folds == fold] = predicted != held.y if n_classes else (predicted - held.y) ** 2
    total = errors @ weights
    np.testing.assert_allclose(ours.cv_error, total / tree.root.risk)
    np.testing.assert_allclose(
        ours.cv_std, np.sqrt(errors**2 @ weights - total**2 / weights.sum()) / tree.root.risk
    )


@pytest.mark.parametrize("n_classes", [0, 3])
def test_each_row_is_what_pruning_at_its_cp_leaves(n_classes):
    table = random_table(5, 300, n_classes)
    tree = explorer.fit(table, "y", task=None if n_classes else "regression", cp=None, min_split=2)
    subtrees = Subtrees.of(tree.structure, None)
    assert len(subtrees) > 8
    for step, least in enumerate(subtrees.cps):
        for cp in (least, subtrees.short_cp(step)):
            leaves = tree.prune(cp).nodes().query("is_leaf")
            assert (len(leaves) - 1, subtrees.step_at(cp)) == (subtrees.splits[step], step)
            assert leaves.risk.sum() / tree.root.risk == pytest.approx(subtrees.rel_errors[step])
        if least > 1e-8:
            assert tree.prune(least - 1e-9).n_leaves > len(leaves)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_on_pure_noise_the_one_se_rule_mostly_picks_the_root(task):
    roots = 0
    for seed in range(20):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.normal(size=(200, 5)), columns=list("abcdy"))
        table["y"] = table.y > 0 if task == "classification" else table.y
        tree = explorer.fit(table, "y", task=task, cp=0)
        assert tree.n_leaves > 5
        roots += one_se_step(explorer.cp_table(tree, table)) == 0
    assert roots >= 12


def test_best_and_one_se_rows():
    table = pd.DataFrame({"cv_error": [1, 0.56, 0.55, 0.5, 0.5], "cv_std": [0.2, 0.2, 0.01, 0.05, 0.3]})
    assert (best_step(table), one_se_step(table)) == (3, 2)


def test_folds_are_seeded_and_share_out_every_class():
    y = np.repeat([0.0, 1, 2], [53, 20, 1])
    folds = deal_folds(y, True, 10, seed=1)
    counts = pd.crosstab(folds, y)
    assert (counts.max() - counts.min()).tolist() == [1, 0, 1]
    assert np.ptp(np.bincount(folds)) == 1
    assert (folds == deal_folds(y, True, 10, seed=1)).all()
    assert (folds != deal_folds(y, True, 10, seed=2)).any()


def test_fewer_rows_than_folds_leaves_one_out_at_a_time():
    table = pd.DataFrame({"x": [1, 2, 3, 7, 8, 9], "y": list("aaabbb")})
    result = explorer.cp_table(explorer.fit(table, "y", min_split=2), table)
    assert result.cv_error.tolist() == pytest.approx([2, 0])


def test_a_root_and_a_class_of_one_row():
    table = pd.DataFrame({"x": np.arange(30) / 7, "y": ["a"] * 29 + ["b"]})
    result = explorer.cp_table(explorer.fit(table, "y"), table)
    assert result.to_numpy().tolist() == [pytest.approx([0.01, 0, 1, 1, (29 / 30) ** 0.5])]


def test_the_unit_of_the_target_does_not_matter():
    cars = dataset("mtcars")
    tables = [cars, cars.assign(mpg=cars.mpg * 1e90), cars.assign(mpg=cars.mpg * 1e-90)]
    first, *others = (explorer.cp_table(explorer.fit(table, "mpg", min_split=6), table) for table in tables)
    for other in others:
        pd.testing.assert_frame_equal(first, other)


@pytest.mark.parametrize("folds", [1, 0, 2.5, True, "ten", None, [0, 1], [7] * 150, [None, 1, 2] * 50])
def test_impossible_folds_are_refused(folds):
    iris = dataset("iris")
    with pytest.raises(explorer.InputError, match="fold"):
        explorer.cp_table(explorer.fit(iris, "Species"), iris, folds)


def test_other_rows_are_refused():
    iris = dataset("iris")
    with pytest.raises(explorer.InputError, match="not the rows"):
        explorer.cp_table(explorer.fit(iris, "Species"), iris[::2])
