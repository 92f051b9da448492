"""Row influence against the slow way: fit the table without each row, and predict every row."""

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.stability.compare import differences
from explorer.analysis.stability.deletion import Deletion
from explorer.analysis.stability.influence import Influence, row_influence
from explorer.analysis.stability.survey import Survey
from explorer.cart.settings import Settings
from explorer.data.dataset import Dataset
from explorer.model.fit import fit_dataset
from tests.helpers import REFERENCE, dataset, random_table, read_plain

PETALS = ["Petal.Length", "Petal.Width"]

pytestmark = pytest.mark.filterwarnings("ignore:The tree never saw")


def assert_equals_refitting(table, target, every=1, **settings):
    settings["features"] = [name for name in table if name != target]
    tree = explorer.fit(table, target, **settings)
    found, before = row_influence(tree, table), tree.predict(table)
    # The rows said to matter most are always checked, along with a spread of the others.
    for row in {*table.index[::every], *found.nsmallest(5, "rank").index}:
        refit = explorer.fit(table.drop(row), target, **settings)
        after = refit.predict(table)
        change = (before != after).mean() if tree.is_classifier else (before - after).abs().mean()
        assert found.prediction_change[row] == pytest.approx(change, rel=1e-9, abs=1e-12), row
        assert found.leaves_change[row] == refit.n_leaves - tree.n_leaves, row
        same_codes = fit_dataset(Dataset.encode(table.drop(row), tree.features, tree.target), tree.settings)
        splits = [each for each in differences(tree, same_codes) if each.kind != "class"]
        assert found.splits_changed[row] == len(splits), row
    return found


def test_on_iris_petals_five_rows_change_a_split():
    iris = dataset("iris")
    found = explorer.row_influence(explorer.fit(iris, "Species", PETALS), iris)
    changes = found.structure_change[found.splits_changed > 0]
    assert dict(zip(changes.index + 1, changes, strict=True)) == {
        **dict.fromkeys([53, 73, 78, 84], "added"),
        99: "threshold",
    }
    assert set(found.nsmallest(5, "rank").index) == set(changes.index)
    assert found.sort_values("rank").prediction_change.is_monotonic_decreasing


@pytest.mark.parametrize(
    ("n_classes", "settings"),
    [
        (2, {"min_split": 6}),
        (2, {"cp": None, "min_split": 2, "class_weights": {"c0": 2.5}, "max_surrogates": 1}),
        (3, {"cp": 0.02, "min_split": 8, "criterion": "entropy", "class_weights": {"c1": 0.4}}),
        (4, {"cp": 0, "min_split": 4, "max_leaves": 6}),
        (0, {"cp": 0.015, "min_split": 5}),
        (0, {"cp": None, "max_depth": 3, "max_surrogates": 0}),
    ],
)
def test_it_equals_refitting_with_categories_ties_and_blanks(n_classes, settings):
    table = random_table(n_classes + len(settings), 130, n_classes)
    task = "classification" if n_classes else "regression"
    found = assert_equals_refitting(table, "y", every=6, task=task, **settings)
    assert found.splits_changed.any()


def test_a_row_whose_level_is_unique_is_sent_by_surrogates():
    table = random_table(5, 80, 0, missing=0)
    table.loc[::8, "colour"] = [f"rare {k}" for k in range(10)]
    assert_equals_refitting(table, "y", every=8, task="regression", min_split=6)


def test_deleting_an_outlier_lets_splits_in_far_from_its_path():
    table = random_table(6, 100, 0, missing=0)
    table.loc[3, "y"] = 500
    found = assert_equals_refitting(table, "y", every=50, task="regression")
    assert found["rank"][3] == 1
    assert found.leaves_change[3] > 1


def test_rows_without_a_target_have_no_influence_but_their_predictions_count():
    air = read_plain(REFERENCE / "data" / "airquality.csv").rename(index=lambda row: f"day {row}")
    found = assert_equals_refitting(air, "Ozone", every=9, task="regression")
    assert found.index.equals(air.index)
    assert not found.prediction_change[air.Ozone.isna()].any()


def test_two_rows_and_a_root():
    table = pd.DataFrame({"x": [1, 2], "y": ["a", "b"]})
    found = row_influence(explorer.fit(table, "y", min_split=2), table)
    assert found.prediction_change.tolist() == [0.5, 0.5]
    assert found.structure_change.tolist() == ["lost", "lost"]
    assert row_influence(explorer.fit(table, "y"), table).prediction_change.tolist() == [1, 0]


def test_the_next_row_to_delete_takes_the_tree_furthest_from_the_original():
    table = random_table(3, 60, 0)
    data = Dataset.prepare(table, "y", task="regression")
    tree, gone = fit_dataset(data, Settings(min_split=8)), (4, 17)
    moves = {row: Deletion.of(tree, data, (*gone, row)).shift.size for row in range(60) if row not in gone}
    assert Survey(tree, data, gone).top_row(60) == max(moves, key=moves.get)


def test_a_tie_for_the_most_influence_is_named():
    data = Dataset.prepare(dataset("iris"), "Species")
    survey = Survey(fit_dataset(data, Settings(cp=1)), data)
    survey.examine(survey.queue)
    # The root's three classes tie, so it turns when any of the 50 setosas goes.
    assert survey.sentence.endswith("changes 150 predictions (100%), tied for the most with 49 other rows.")


def test_another_table_is_refused():
    iris = dataset("iris")
    tree = explorer.fit(iris, "Species")
    for other in (iris[1:], iris.assign(Species=np.roll(iris.Species, 25))):
        with pytest.raises(explorer.InputError, match="not the rows"):
            row_influence(tree, other)


def test_interrupted_work_is_kept_and_finished_later():
    iris = dataset("iris")
    tree = explorer.fit(iris, "Species")
    influence = Influence(tree, Dataset.prepare(iris, "Species").sample)

    def interrupt(share):
        if influence.is_examined.any():
            raise InterruptedError

    with pytest.raises(InterruptedError):
        influence.examine(np.tile(np.arange(150), 100), interrupt)
    influence.examine(np.arange(150))
    pd.testing.assert_frame_equal(influence.ranking().sort_index(), row_influence(tree, iris))
