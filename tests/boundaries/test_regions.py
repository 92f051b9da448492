"""Rectangles against the tree's own predictions, and against the worked examples."""

import itertools

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.maps.plane import Plane, default_plane, row_reaching, typical_row
from explorer.analysis.maps.regions import find_regions
from explorer.data.dataset import Dataset
from explorer.model.node import Node
from tests.helpers import dataset, random_table


def random_tree(seed):
    """Numbers, categories, ordered levels and dates, with blanks in all of them."""
    rng = np.random.default_rng(seed)
    table = random_table(seed, 150, n_classes=(0, 2, 4)[seed % 3])
    grades = pd.qcut(table.smooth + rng.normal(size=150), 5, list("EDCBA"))
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(
        (40 * table.steps + rng.normal(0, 40, 150)).round(), "D"
    )
    table = table.assign(grade=grades, day=days, town=rng.choice(list("pqrstuvwx"), 150))
    options = {
        "features": list(table.columns.drop("y")),
        "task": "classification" if seed % 3 else "regression",
    }
    tree = explorer.fit(table, "y", cp=None, min_split=4, max_surrogates=5 * (seed % 4 > 0), **options)
    return tree, Dataset.prepare(table, "y", **options), rng


def some_planes(data, rng):
    for features in [*itertools.combinations(range(7), 2), *zip(range(7))]:
        row = int(rng.integers(150)) if rng.random() < 0.7 else None
        yield Plane.of(data, rng.permutation(features).tolist(), row).widened(0.3)


def rows_at(plane, features, x, y):
    """The rows that a reader of the map would type in, read off the axes' own labels."""
    cells = {column.name: column.decode(value) for column, value in zip(features, plane.row, strict=True)}
    for axis, positions in zip(plane.axes, (x, y), strict=False):
        values = np.take(axis.codes, np.rint(positions).astype(int)) if axis.codes else positions
        cells[axis.column.name] = [axis.column.decode(value) for value in values]
    return pd.DataFrame(cells)


def area(boxes):
    x0, x1, y0, y1 = np.reshape(boxes, (-1, 4)).T
    return ((x1 - x0) * (y1 - y0)).sum()


def contains(box, x, y):
    return (box[0] <= x) & (x < box[1]) & (box[2] <= y) & (y < box[3])


@pytest.mark.parametrize("seed", range(8))
def test_a_point_inside_a_region_gets_its_prediction(seed):
    tree, data, rng = random_tree(seed)
    for plane in some_planes(data, rng):
        regions = find_regions(tree, plane)
        x0, x1, y0, y1 = regions.boxes.repeat(6, axis=0).T
        across, up = rng.choice([0.001, 0.3, 0.6, 0.999], (2, len(x0)))
        x, y = x0 + across * (x1 - x0), y0 + up * (y1 - y0)
        rows = rows_at(plane, tree.features, x, y)
        assert tree.apply(rows).tolist() == tree.structure.numbers[regions.leaves].repeat(6).tolist()
        assert tree.predict(rows).tolist() == list(tree.decode(regions.predictions.repeat(6)))
        # No overlap and no gap.
        assert (sum(contains(box, x, y) for box in regions.boxes) == 1).all()
        assert area(regions.boxes) == pytest.approx(area(regions.boxes_of[0]))


@pytest.mark.parametrize("seed", range(3))
def test_a_line_parts_its_nodes_two_children(seed):
    tree, data, rng = random_tree(seed)
    for plane in some_planes(data, rng):
        regions = find_regions(tree, plane)
        for line in regions.lines:
            for x0, x1, y0, y1 in line.segments:
                x, y = (
                    np.linspace(low, high, 5)[[1, 3]] + 0.001 * (high - low)
                    for low, high in ((x0, x1), (y0, y1))
                )
                nudge = np.array([-1e-4, 1e-4])
                sides = regions.leaves_at(x + nudge * (x0 == x1), y + nudge * (y0 == y1))
                children = {Node(tree, leaf).path[line.node.depth + 1] for leaf in sides}
                assert children == set(line.node.children)


def test_a_map_that_is_no_slice_is_the_same_through_every_row():
    n_whole = 0
    for seed in range(6):
        tree, data, rng = random_tree(seed)
        tree = tree.prune(0.08)
        for plane in some_planes(data, rng):
            if not (regions := find_regions(tree, plane)).is_slice:
                n_whole += 1
                for row in data.sample.values.T[:10]:
                    assert find_regions(tree, plane.through(row, "")).boxes_of == regions.boxes_of
    assert n_whole > 5


def test_every_node_is_met_through_one_of_its_rows_where_its_shadow_was():
    table = dataset("ames_train")
    tree, data = explorer.fit(table, "Sale_Price", cp=0.003), Dataset.prepare(table, "Sale_Price")
    plane = default_plane(tree, data)
    typical = find_regions(tree, plane)
    assert typical.n_leaves < tree.n_leaves
    for node in map(tree.node, tree.structure.numbers.tolist()):
        regions = find_regions(tree, Plane.of(data, plane.features, row_reaching(node, data, plane)))
        x0, x1, y0, y1 = np.array(typical.shadow_of(node.conditions)).T
        covered = sum(
            contains(box, (x0 + x1) / 2, (y0 + y1) / 2) for box in regions.boxes_of_node(node.number)
        )
        assert np.all(covered == 1)


def fitted(name, target, **options):
    table = dataset(name)
    tree, data = (
        explorer.fit(table, target, **options),
        Dataset.prepare(table, target, options.get("features")),
    )
    return tree, data, find_regions(tree, default_plane(tree, data))


def test_iris_has_three_rectangles_and_the_second_line_ends_at_the_first():
    tree, _, regions = fitted("iris", "Species")
    x, y = regions.plane.axes
    assert (x.column.name, y.column.name, regions.is_slice) == ("Petal.Length", "Petal.Width", False)
    assert list(tree.decode(regions.predictions)) == ["setosa", "versicolor", "virginica"]
    assert regions.boxes == pytest.approx(
        np.array([(x.low, 2.45, y.low, y.high), (2.45, x.high, y.low, 1.75), (2.45, x.high, 1.75, y.high)])
    )
    assert [(line.order, line.segments) for line in regions.lines] == [
        (1, [(2.45, 2.45, y.low, y.high)]),
        (2, [(2.45, x.high, 1.75, 1.75)]),
    ]
    (leaf,) = regions.leaves[[contains(box, 5.0, 1.5) for box in regions.boxes]]
    assert tree.probabilities[leaf] == pytest.approx([0, 0.9074, 0.0926], abs=5e-5)


def test_five_regions_has_four_lines_and_five_pure_rectangles():
    _, data, regions = fitted("five_regions", "region", features=["X1", "X2"])
    assert [line.order for line in regions.lines] == [1, 2, 3, 4]
    inside = [data.table.region[contains(box, data.table.X1, data.table.X2)] for box in regions.boxes]
    assert sorted(rows.tolist() for rows in inside) == [[f"R{k}"] * 25 for k in range(1, 6)]


def test_noisy_sines_steps_are_the_means_of_their_rows_and_stay_flat():
    tree, data, regions = fitted("noisy_sine", "y")
    x, y = data.table.x, data.table.y
    means = [y[(low <= x) & (x < high)].mean() for low, high, _, _ in regions.boxes]
    assert regions.predictions == pytest.approx(means)
    far = find_regions(tree, regions.plane.widened(100))
    assert (far.predictions == regions.predictions).all()
    assert (far.boxes[:, 0].min(), far.boxes[:, 1].max()) == (-1000, 1010)


def test_noisy_sine_overfits_at_depth_15_only_with_small_leaves():
    _, _, stopped = fitted("noisy_sine", "y", cp=0, max_depth=15)
    _, _, overfit = fitted("noisy_sine", "y", cp=0, max_depth=15, min_split=2)
    assert stopped.n_leaves <= 101 // 7
    assert overfit.n_leaves > 90


def test_titanic_is_sliced_where_its_second_split_shows_and_counts_missing_ages():
    _, data, regions = fitted("titanic", "survived", cp=0.02)
    assert [axis.column.name for axis in regions.plane.axes] == ["sex", "age"]
    assert [data.features[place].name for place in regions.held] == ["sibsp"]
    points, table = regions.plane.points(data), data.table
    assert (points.n_missing, len(points.rows)) == (263, 1309 - 263)
    off_the_slice = table.index[(table.sex == "male") & (table.age < 9.5) & (table.sibsp > 2.5)]
    assert points.rows[regions.misses(points)].tolist() == off_the_slice.tolist()


def test_a_typical_row_has_middle_values_and_commonest_categories():
    table = pd.DataFrame({"n": [1, 100, None, 3], "c": ["b", "a", "b", None], "y": list("pqpq")})
    assert typical_row(Dataset.prepare(table, "y", ["n", "c"])).tolist() == [3, 1]


def test_a_sample_of_points_is_seeded_and_each_lies_in_its_own_leaf():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"few": rng.integers(0, 6, 9000), "kind": rng.choice(list("abcdef"), 9000)})
    table["y"] = table.few * (table.kind > "c") + rng.normal(size=9000)
    tree, data = explorer.fit(table, "y", cp=0), Dataset.prepare(table, "y")
    regions = find_regions(tree, default_plane(tree, data))
    points, again = regions.plane.points(data), regions.plane.points(data)
    assert (len(set(points.rows)), points.n_placed) == (2500, 9000)
    assert (points.rows == again.rows).all() and (points.x == again.x).all()
    drawn_on = regions.leaves[np.argmax([contains(box, points.x, points.y) for box in regions.boxes], axis=0)]
    assert (drawn_on == tree.leaves_of(table.iloc[points.rows])).all()
