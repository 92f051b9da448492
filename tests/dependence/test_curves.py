"""What the page adds to the values: the nodes behind jumps, single rows, the forest, empty areas and sentences."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from explorer.analysis.dependence import words
from explorer.analysis.dependence.curve import Curve, ForestCurve, RowCurves, leading_features
from explorer.analysis.dependence.grid import Grid
from explorer.analysis.dependence.pair import Pair
from explorer.analysis.stability.forest import Nursery, Recipe, grown_in_full, vote
from explorer.cart.settings import Settings
from explorer.data.dataset import Dataset
from explorer.figures.dependence.curve import draw_curve
from explorer.figures.dependence.pair import draw_heat_map, draw_surface
from explorer.model.fit import fit_dataset
from tests.dependence.definition import row_predictions
from tests.helpers import dataset, random_table


def fitted(table, target="y", features=None, task=None, **settings):
    rows = Dataset.prepare(table, target, features, task)
    return fit_dataset(rows, Settings(**settings)), rows


def random_fit(seed):
    n_classes = (3, 0)[seed % 2]
    table = random_table(seed, 90, n_classes, missing=0.25)
    return fitted(table, task=None if n_classes else "regression", cp=None, min_split=4)


def place(tree, name):
    return [column.name for column in tree.features].index(name)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", ["smooth", "steps"])
def test_a_jump_names_the_nodes_where_rows_part_ways(seed, name):
    tree, rows = random_fit(seed)
    curve = Curve.of(tree, rows, place(tree, name))
    predicted = row_predictions(tree, rows.table, [name], [(value,) for value in curve.grid.values])[..., 0]
    paths = [
        [tree[leaf].path for leaf in tree.apply(rows.table.assign(**{name: v}))] for v in curve.grid.values
    ]
    expected = {}
    for cell in range(1, len(paths)):
        changes = predicted[cell] - predicted[cell - 1]
        forks = [
            max(a.number for a, b in zip(*two, strict=False) if a == b)
            for two in zip(*paths[cell - 1 : cell + 1], strict=True)
        ]
        if abs(changes.sum()) > 1e-9:
            by_node = pd.Series(changes).groupby(forks).sum()
            expected[cell] = set(by_node.index[by_node.abs() > 1e-9])
    assert expected
    assert {
        cell: {cause.node.number for cause in causes} for cell, _, causes in curve.jumps([0], 1000)
    } == expected


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["smooth", "colour"])
def test_single_rows_are_predictions_and_their_mean_is_the_curve(seed, name):
    tree, rows = random_fit(seed)
    curve = Curve.of(tree, rows, place(tree, name))
    singles = RowCurves.of(curve, rows, 1000)
    settings = [(curve.grid.column.decode(value),) for value in curve.grid.values]
    assert_allclose(singles.values.swapaxes(0, 1), row_predictions(tree, rows.table, [name], settings))
    assert_allclose(singles.values.mean(axis=0), curve.means, atol=1e-12)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["smooth", "colour"])
def test_the_forests_curve_averages_its_votes(seed, name):
    tree, rows = random_fit(seed)
    forest = Nursery(rows, Recipe(grown_in_full(tree.settings, rows), 2)).forest(5)
    curve, values = ForestCurve.of(forest, place(tree, name)), rows.sample.values.copy()
    is_number = not curve.grid.column.has_levels
    for x in np.linspace(-4, 4, 33) + 0.001 if is_number else curve.grid.values:
        values[place(tree, name)] = x
        cell = (
            curve.grid.values[1:].searchsorted(x, "right") if is_number else list(curve.grid.values).index(x)
        )
        assert_allclose(curve.means[cell], vote(forest.members, values).totals.mean(axis=0) / 5, atol=1e-12)


def test_centred_curves_all_start_from_zero():
    tree, rows = fitted(dataset("mtcars"), "mpg")
    curve = Curve.of(tree, rows, place(tree, "hp"))
    figure = draw_curve(curve, rows, [0], rows=RowCurves.of(curve, rows, 100), centred=True)
    lines = [trace.y for trace in figure.data if trace.type == "scatter" and trace.line.shape == "hv"]
    # Cars with four cylinders never meet the split on hp. The other 21 fall from 18.26 to 13.41.
    assert {line[0] for line in lines} == {0}
    assert sorted(line[-1] for line in lines) == pytest.approx([-4.85, -4.85 * 21 / 32, 0])


def test_flat_curves_say_why():
    tree, rows = fitted(dataset("mtcars"), "mpg")
    assert [tree.features[each].name for each in leading_features(tree, rows, 3)] == ["cyl", "disp", "hp"]
    sentence = words.curve_sentence(Curve.of(tree, rows, place(tree, "disp")), [0])
    assert sentence.startswith(
        "disp ranks second in importance, yet its curve is flat: the tree never splits on it."
    )
    assert "surrogate for cyl and hp" in sentence
    assert "never asks about am" in words.curve_sentence(Curve.of(tree, rows, place(tree, "am")), [0])

    tree, rows = fitted(dataset("iris"), "Species")
    width = Curve.of(tree, rows, place(tree, "Petal.Width"))
    assert "decides at node 3, yet its curve is flat" in words.curve_sentence(width, [0])
    assert "passes 1.75, the mean probability of virginica rises from 6.2% to 65.2%" in words.curve_sentence(
        width, [2]
    )


def test_a_surrogates_jump_is_named_as_such():
    tree, rows = fitted(dataset("titanic"), "survived", cp=0.02)
    table, n_steps = words.steps_table(Curve.of(tree, rows, place(tree, "sibsp")), [1], 10)
    assert n_steps == 3
    assert table.iloc[1:, :2].to_numpy().tolist() == [["2.5", "node 5"], ["3.5", "a surrogate at node 2"]]


def test_bins_hold_equally_many_values_of_a_grid():
    x = np.arange(120) / 10
    tree, rows = fitted(pd.DataFrame({"x": x, "y": x**2}), features=["x"])
    assert set(Grid.of([tree], rows, 0).histogram(50)[1]) == {3}


def test_many_levels_keep_the_commonest():
    town = np.arange(60).repeat(np.arange(60) + 2)
    tree, rows = fitted(
        pd.DataFrame({"town": [f"t{t:02}" for t in town], "y": town % 7 / 2}), features=["town"]
    )
    grid = Grid.of([tree], rows, 0)
    assert sorted(grid.values) == list(range(20, 60))
    assert list(grid.histogram(50)[1]) == list(grid.values + 2)
    assert words.left_out_note(grid) == "town: the commonest 40 of 60 levels."


def three_corners(y_of):
    table = pd.DataFrame(
        [(u, kind) for u in range(4) for kind in "ab" if u < 2 or kind == "a"] * 10, columns=["u", "kind"]
    )
    tree, rows = fitted(table.assign(y=y_of(table.u >= 2, table.kind == "b")), task="regression", cp=0)
    return Pair.of(tree, rows, (0, 1), 0)


def test_both_pictures_show_the_steps_and_mark_the_corner_without_rows():
    pair = three_corners(lambda high, b: 10.0 * high + b)
    heat, stripes, dots = draw_heat_map(pair).data
    assert set(zip(dots.x.round(), dots.y.round(), strict=True)) == {
        (0, 0),
        (1, 0),
        (2, 0),
        (3, 0),
        (0, 1),
        (1, 1),
    }
    assert heat.x[1] == 1.5 and heat.z.tolist() == [[0, 10], [1, 10]]
    assert (np.nanmin(stripes.x), np.nanmin(stripes.y)) == (1.5, 0.5)
    coloured, grey = draw_surface(pair).data
    assert (grey.x[grey.i].min(), grey.y[grey.i].min()) == (1.5, 0.5)
    assert set(coloured.z[coloured.i]) == {0, 1, 10}
    assert words.pair_sentence(pair) == (
        "The mean predicted y rises from 0 at its lowest to 10 where u is at least 1.5. "
        "The two interact: the effect of one depends on the other."
    )


def test_effects_that_add_up_are_no_interaction():
    table = pd.DataFrame([(u, v) for u in (0, 1) for v in "ab"] * 20, columns=["u", "v"])
    tree, rows = fitted(table.assign(y=1e8 + table.u / 3 + (table.v == "b") / 7), task="regression")
    assert words.pair_sentence(Pair.of(tree, rows, (0, 1), 0)).endswith(
        "where u is at least 0.5, and v is b. The two do not interact: their effects add up."
    )


def test_thinned_steps_are_named_and_claim_no_region():
    tree, rows = random_fit(1)
    pair = Pair.of(tree, rows, (place(tree, "smooth"), place(tree, "colour")), 0, most=4)
    assert words.left_out_note(pair.grids[0]).startswith("smooth: drawn from 4 of its")
    assert words.pair_sentence(pair).startswith("Over the steps that are drawn")


def test_values_with_nothing_between_them_are_drawn():
    table = pd.DataFrame({"x": [1, np.nextafter(1, 2)] * 10, "y": list("ab") * 10})
    tree, rows = fitted(table, features=["x"])
    first_class = draw_curve(Curve.of(tree, rows, 0), rows, [0, 1]).data[0]
    assert list(first_class.y) == [1, 0, 0]
