"""An uploaded file's classes and thresholds are the same in the rule, the diagram and the map."""

import pytest

import explorer
from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import find_regions
from explorer.data.dataset import Dataset
from explorer.figures.maps.flat import draw_map
from explorer.figures.tree.diagram import draw_tree
from tests.figures.test_diagram import parts, texts
from tests.reading.files import read_text


def drawn(classes, start=1, step=1):
    """One row of each class, so that each has a leaf. Gives the tree, its leaves' boxes and its map."""
    rows = (f"{start + place * step},{label}\n" for place, label in enumerate(classes))
    table = read_text("x,y\n" + "".join(rows)).table
    tree, data = explorer.fit(table, "y", ["x"], min_split=2), Dataset.prepare(table, "y", ["x"])
    plane = Plane.of(data, [0])
    boxes = parts(draw_tree(tree, folds="none"), "data-node")
    leaves = [boxes[number] for number in tree.apply(table)]
    return tree, leaves, draw_map(find_regions(tree, plane), plane.points(data))


@pytest.mark.parametrize("classes", [["yes", "no"], list("LKJIHGFEDCBA"), list("ZYXWVUTSRQPONMLKJIHGFEDCBA")])
def test_each_class_has_a_colour_of_its_own_in_both_diagram_and_map(classes):
    _, leaves, figure = drawn(classes)
    colour_at = {trace.x[0]: trace.marker.color for trace in figure.data if trace.customdata}
    assert len(set(colour_at.values())) == len(classes)
    for x, (label, leaf) in enumerate(zip(classes, leaves, strict=True), 1):
        assert label in texts(leaf).split(" | ")
        assert {part.get("fill") for part in leaf.iter()} & set(colour_at.values()) == {colour_at[x]}


def test_the_diagram_puts_a_value_on_the_threshold_where_the_prediction_does():
    tree, (_, upper), _ = drawn(["a", "b"], start=2, step=2)
    assert "x ≥ 3" in texts(upper) and "b" in texts(upper).split(" | ")
    assert tree.predict(read_text("x,z\n3,0\n").table).tolist() == ["b"]
