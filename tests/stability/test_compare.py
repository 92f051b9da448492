"""Differences between two trees, in their splits and on their maps."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.maps.overlap import boundaries, changed_area, is_inside
from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import find_regions
from explorer.analysis.stability.compare import differences, differences_text, predictions_of
from explorer.analysis.stability.deletion import Deletion
from explorer.cart.settings import Settings
from explorer.data.dataset import Dataset
from explorer.figures.tree.diagram import draw_tree
from explorer.figures.tree.differences import difference_marks, nodes_to_reveal
from explorer.model.fit import fit_dataset
from tests.helpers import dataset, random_table

PETALS = ["Petal.Length", "Petal.Width"]


def small_tree(y, **columns):
    return explorer.fit(
        pd.DataFrame({**columns, "y": y}), "y", list(columns), "regression", min_split=2, cp=0
    )


def without_iris_row(number):
    data = Dataset.prepare(dataset("iris"), "Species", PETALS)
    return Deletion.of(fit_dataset(data, Settings()), data, (number - 1,))


@pytest.mark.parametrize(
    ("number", "sentence"),
    [
        (84, "8 of the 150 predictions (5%). A new split at Petal.Length < 4.85 appears."),
        (99, "none of the 150 predictions. Petal.Length < 2.45 moves to 2.6."),
        (1, "none of the 150 predictions. Every split stays the same."),
    ],
)
def test_the_sentence_for_an_iris_row(number, sentence):
    assert without_iris_row(number).sentence == f"Deleting row {number} changes {sentence}"


def test_an_added_branch_is_marked_and_is_a_lost_one_backwards():
    deletion = without_iris_row(84)
    before, after = difference_marks(deletion.differences)
    assert (before, {number: mark.note for number, mark in after.items()}) == (
        {},
        {6: "+ new split", 12: "", 13: ""},
    )
    backwards = differences(deletion.after, deletion.before)
    assert differences_text(backwards) == "The split at Petal.Length < 4.85 disappears."
    focus = nodes_to_reveal(deletion.differences)[1]
    assert 6 in draw_tree(deletion.after, focus=focus, small=True, room=(100, 100)).open_nodes


def test_partners_fold_the_same_branches_and_share_their_bounds():
    data = Dataset.prepare(dataset("titanic"), "survived")
    deletion = Deletion.of(fit_dataset(data, Settings(cp=0.02)), data, (603,))
    draw = partial(draw_tree, small=True, room=(284, 430))
    after = draw(deletion.after, focus=nodes_to_reveal(deletion.differences)[1])
    before = draw(deletion.before, partner=after)
    assert (draw(deletion.before).folded, before.folded, after.folded) == (set(), {2}, {2})
    assert before.size < after.size
    assert '{:.1f} {:.1f}">'.format(*after.size) in before.svg
    assert 2 in draw(deletion.before, partner=after, folds={2: True}).open_nodes


def test_branches_that_only_swap_sides_are_no_difference():
    y, x, kind = np.array([0, 1, 10, 13]), [1, 2, 3, 4], list("aabb")
    assert differences(small_tree(y, x=x), small_tree(-y, x=x)) == []
    assert (
        differences(small_tree(y[:3], kind=kind[:3], x=x[:3]), small_tree(-y[:3], kind=kind[:3], x=x[:3]))
        == []
    )


def test_changed_features_and_regrouped_levels():
    u, v = [1, 1, 2, 2], [1, 2, 1, 2]
    found = differences(small_tree([0, 0, 1, 1], u=u, v=v), small_tree([0, 1, 0, 1], u=u, v=v))
    assert differences_text(found) == "u < 1.5 gives way to v < 1.5."
    found = differences(small_tree([0, 0, 1], kind=list("abc")), small_tree([0, 1, 1], kind=list("abc")))
    assert differences_text(found) == "kind = a, b becomes kind = a."


@pytest.mark.parametrize(("n_classes", "features"), [(3, (0, 1)), (0, (0, 2)), (0, (0,)), (2, (1, 3))])
def test_the_changed_area_is_where_the_trees_disagree(n_classes, features):
    data = Dataset.prepare(
        random_table(2, 150, n_classes), "y", task="classification" if n_classes else "regression"
    )
    deletion = Deletion.of(fit_dataset(data, Settings(cp=0, min_split=6)), data, tuple(range(0, 150, 3)))
    plane, rng = Plane.of(data, features), np.random.default_rng(0)
    x, y = (rng.uniform(axis.low, axis.high, 4000) for axis in (plane.x, plane.y))
    values = plane.values_at(x, y)
    disagree = predictions_of(deletion.before, values) != predictions_of(deletion.after, values)
    changed = changed_area(find_regions(deletion.before, plane), find_regions(deletion.after, plane))
    x0, x1, y0, y1 = changed.runs.T[:, :, None]
    assert disagree.any()
    assert (((x0 <= x) & (x < x1) & (y0 <= y) & (y < y1)).sum(axis=0) == disagree).all()
    assert changed.share_of(plane) == pytest.approx(disagree.mean(), abs=0.03)


def test_boundaries_leave_out_edges_between_leaves_of_one_class():
    deletion = without_iris_row(84)
    plane = Plane.of(deletion.dataset, (0, 1))
    lines = boundaries(find_regions(deletion.after, plane)).tolist()
    assert [line for line in lines if line[2] == line[3]] == [[2.45, 4.85, 1.75, 1.75]]
    assert {line[0] for line in lines if line[0] == line[1]} == {2.45, 4.85}


def test_a_lasso_with_a_notch():
    inside = is_inside(np.array([1, 2, 2, 5]), np.array([1, 1, 3, 1]), [0, 4, 4, 2, 0], [0, 0, 4, 2, 4])
    assert inside.tolist() == [True, True, False, False]
