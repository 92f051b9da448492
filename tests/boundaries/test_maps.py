"""What the figures really draw."""

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import find_regions
from explorer.analysis.maps.words import region_cards
from explorer.data.dataset import Dataset
from explorer.figures.maps.axes import axis_ticks
from explorer.figures.maps.flat import draw_map
from explorer.figures.maps.steps_3d import draw_steps_3d
from explorer.figures.theme import class_colour, translucent
from tests.boundaries.test_regions import fitted, random_tree, rows_at


def colours_at(figure, x, y):
    """The fills that cover a point, by counting the edges that a ray from it crosses."""

    def covers(trace):
        xs, ys = np.append(trace.x, trace.x[0]), np.append(trace.y, trace.y[0])
        return np.count_nonzero(((ys[:-1] > y) != (ys[1:] > y)) & (xs[:-1] > x)) % 2

    return [trace.fillcolor for trace in figure.select_traces({"fill": "toself"}) if covers(trace)]


@pytest.mark.parametrize(("seed", "features"), [(1, [0, 5]), (2, [6, 1]), (5, [4, 0]), (8, [0])])
def test_the_colour_at_any_point_is_that_of_the_predicted_class(seed, features):
    tree, data, rng = random_tree(seed)
    plane = Plane.of(data, features, 3)
    figure = draw_map(find_regions(tree, plane))
    x, y = (rng.uniform(axis.low, axis.high, 60) for axis in (plane.x, plane.y))
    for at_x, at_y, label in zip(x, y, tree.predict(rows_at(plane, tree.features, x, y)), strict=True):
        assert colours_at(figure, at_x, at_y) == [translucent(class_colour(int(label[1:])), 0.25)]


def test_iris_rings_its_six_mistakes_and_shades_by_probability():
    tree, data, regions = fitted("iris", "Species")
    figure = draw_map(regions, regions.plane.points(data), probability_of=2, labelled=True, numbered=True)
    (rings,), wrong = (
        figure.select_traces({"name": "mistake"}),
        data.table[tree.predict(data.table) != data.table.Species],
    )
    assert len(wrong) == 6
    assert (list(rings.x), list(rings.y)) == (list(wrong["Petal.Length"]), list(wrong["Petal.Width"]))
    assert len({trace.marker.symbol for trace in figure.data if trace.customdata}) == 3
    assert sorted(next(figure.select_traces({"name": "labels"})).text) == ["0%", "9%", "98%"]
    assert colours_at(figure, 5.0, 1.5) == [translucent(class_colour(2), 0.6 * 5 / 54)]
    numbers = next(figure.select_traces({"meta": "numbers"}))
    assert (numbers.text, numbers.x[0], numbers.y[1]) == (("1", "2"), 2.45, 1.75)


def test_the_step_fit_is_the_trees_prediction_even_beyond_the_data():
    tree, _, regions = fitted("noisy_sine", "y")
    figure = draw_map(find_regions(tree, regions.plane.widened(0.5)))
    (steps,), x = figure.select_traces({"name": "tree"}), np.linspace(-4.99, 14.99, 300)
    assert np.interp(x, steps.x, steps.y) == pytest.approx(tree.predict(pd.DataFrame({"x": x})).to_numpy())
    assert [(band.x0, band.x1) for band in figure.select_shapes({"xref": "x"})] == [(-5, 0), (10, 15)]


def test_each_block_in_3d_is_as_high_as_the_prediction_at_its_middle():
    tree, data, _ = random_tree(3)
    plane = Plane.of(data, [0, 5])
    blocks = draw_steps_3d(find_regions(tree, plane), plane.points(data)).data[0]
    x, y, z = (np.reshape(corners, (-1, 8)) for corners in (blocks.x, blocks.y, blocks.z))
    rows = rows_at(plane, tree.features, x.mean(axis=1), y.mean(axis=1))
    assert z.max(axis=1).tolist() == tree.predict(rows).tolist()
    assert list(blocks.customdata[::8]) == tree.apply(rows).tolist()


def test_a_card_gives_the_merged_rule():
    _, _, regions = fitted("five_regions", "region", features=["X1", "X2"])
    assert region_cards(regions)[6] == ("R3", ["10.38 ≤ X1 < 19.96"], 25, "25 rows, 100% R3")
    assert list(region_cards(regions, most=1)) == [6]


@pytest.mark.parametrize("step", ["1s", "7min", "3h", "1D", "40D", "2000D"])
def test_a_date_axis_has_a_few_ticks_that_say_where_they_are(step):
    table = pd.DataFrame(
        {"when": pd.date_range("1990-03-04 17:20", periods=30, freq=step), "y": list("ab") * 15}
    )
    axis = Plane.of(Dataset.prepare(table, "y", ["when"]), [0]).x
    ticks = axis_ticks(axis, compact=False)
    shown = [
        text
        for at, text in zip(ticks["tickvals"], ticks["ticktext"], strict=True)
        if axis.low <= at <= axis.high
    ]
    assert 3 <= len(set(shown)) == len(shown) <= 12


@pytest.mark.parametrize(
    "x", [[5.0] * 40, [None] * 40, [1e15 + k for k in range(40)], [k * 1e-300 for k in range(40)]]
)
def test_an_axis_that_is_constant_empty_or_extreme_still_has_a_width(x):
    table = pd.DataFrame({"x": pd.Series(x, dtype=float), "z": np.arange(40.0), "y": ["a"] * 20 + ["b"] * 20})
    tree, data = explorer.fit(table, "y", ["x", "z"]), Dataset.prepare(table, "y", ["x", "z"])
    regions = find_regions(tree, Plane.of(data, [0, 1]))
    figure = draw_map(regions, regions.plane.points(data), numbered=True, labelled=True)
    assert figure.layout.xaxis.range[0] < figure.layout.xaxis.range[1]
    assert sorted(next(figure.select_traces({"name": "labels"})).text) == ["a", "b"]


def test_a_card_owns_up_to_a_level_that_its_rule_does_not_name():
    cells = [("lo", "p", "a")] * 30 + [("lo", "q", "b")] * 20 + [("hi", kind, "c") for kind in "pqr" * 30]
    table = pd.DataFrame(cells, columns=["side", "kind", "y"])
    tree = explorer.fit(table, "y")
    cards = region_cards(find_regions(tree, Plane.of(Dataset.prepare(table, "y"), [0, 1])))
    assert tree.predict(pd.DataFrame({"side": ["lo"], "kind": ["r"]})).tolist() == ["a"]
    assert [card.prediction for card in cards.values() if "majority" in card.rule[-1]] == ["a"]
