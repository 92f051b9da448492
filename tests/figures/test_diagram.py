"""The drawing of a tree, read back as XML."""

import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.distribution import Distributions
from explorer.data.dataset import Dataset
from explorer.figures.axis import number_ticks
from explorer.figures.theme import GREY, class_colour, class_shape
from explorer.figures.tree.diagram import ROOM, Mark, draw_tree
from explorer.figures.tree.dot import to_dot
from explorer.figures.tree.folding import MOST_NODES_DRAWN
from explorer.ui.diagram import FRAME_HEIGHT
from tests.apps import AWKWARD, NAMES
from tests.helpers import dataset, random_table, read_plain


def parts(drawing, attribute):
    return {int(g.get(attribute)): g for g in ElementTree.fromstring(drawing.svg).iter() if g.get(attribute)}


def texts(element):
    return " | ".join(part.text for part in element.iter() if part.tag.endswith("text"))


@pytest.fixture(scope="module")
def noise():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(20_000, 3)), columns=list("abc")).assign(y=rng.normal(size=20_000))
    return explorer.fit(table, "y", cp=None, min_split=2)


def test_a_node_shows_its_facts_and_its_edge():
    drawing = draw_tree(explorer.fit(dataset("iris"), "Species"))
    node = parts(drawing, "data-node")[6]
    for fact in ("Petal.Width < 1.75", "versicolor", "0 / 49 / 5", "54 rows", "36%", "Gini 0.168"):
        assert fact in texts(node)
    bar = {part.get("fill"): float(part.get("width")) for part in node if part.get("height") == "8.0"}
    assert bar[class_colour(1)] / bar[class_colour(2)] == pytest.approx(49 / 5, rel=0.02)
    widths = {
        number: float(edge[0].get("stroke-width")) for number, edge in parts(drawing, "data-into").items()
    }
    assert sorted(widths, key=widths.get) == [7, 2, 6, 3]  # 46, 50, 54 and 100 rows


def test_purer_nodes_are_shaded_more():
    nodes = parts(draw_tree(explorer.fit(dataset("iris"), "Species")), "data-node")
    shade = {
        number: float(node.find("*[@class='box']").get("fill-opacity")) for number, node in nodes.items()
    }
    assert sorted(shade, key=shade.get) == [1, 3, 6, 7, 2]


def test_the_ames_tree_opens_whole_with_mean_and_spread():
    drawing = draw_tree(explorer.fit(dataset("ames_train"), "Sale_Price"))
    assert drawing.n_hidden == 0
    assert texts(parts(drawing, "data-node")[1]).startswith("181,193 | ± 80.2k")


@pytest.mark.parametrize("seed", range(8))
def test_boxes_never_overlap_and_left_is_left(seed):
    table = random_table(seed, 200, seed % 4 and seed % 4 + 1)
    tree = explorer.fit(table, "y", cp=None, min_split=8, task=None if seed % 4 else "regression")
    drawing = draw_tree(
        tree, folds="none", rows=Dataset.encode(table, tree.features, tree.target) if seed > 3 else None
    )
    boxes = {}
    for number, node in parts(drawing, "data-node").items():
        (x, y), box = map(float, node.get("data-at").split()), node.find("*[@class='box']")
        boxes[number] = (
            x - float(box.get("width")) / 2,
            x + float(box.get("width")) / 2,
            y,
            y + float(box.get("height")),
        )
    assert len(boxes) == len(tree.nodes())
    for a, b in combinations(sorted(boxes), 2):
        assert boxes[a][1] < boxes[b][0] if a.bit_length() == b.bit_length() else boxes[a][3] < boxes[b][2]


def test_a_huge_tree_opens_folded_readable_and_counted(noise):
    drawing = draw_tree(noise)
    nodes = parts(drawing, "data-node")
    _, width, height = map(
        float, ElementTree.fromstring(drawing.svg).find("*[@class='scene']").get("data-bounds").split()
    )
    assert len(nodes) >= 9 and min(ROOM[0] / width, ROOM[1] / height) > 0.8
    assert len(nodes) + drawing.n_hidden == len(noise.nodes())
    leaves = noise.nodes().query("is_leaf").index
    for number in drawing.folded:
        under = sum(
            leaf >> max(0, leaf.bit_length() - number.bit_length()) == number for leaf in leaves.tolist()
        )
        assert f"+ {under:,} leaves" in texts(nodes[number])


def test_folding_by_hand_revealing_and_the_cap(noise):
    deepest = int(noise.nodes().index[-1])
    assert deepest in parts(draw_tree(noise, reveal=[deepest]), "data-node")
    assert list(parts(draw_tree(noise, folds={1: False}), "data-node")) == [1]
    assert len(parts(draw_tree(noise, folds="none"), "data-node")) == MOST_NODES_DRAWN


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_histogram_holds_each_childs_rows_on_its_side_of_the_threshold(n_classes):
    table = random_table(1, 400, n_classes, missing=0)
    tree = explorer.fit(table, "y", cp=None)
    distributions = Distributions(tree, Dataset.encode(table, tree.features, tree.target))
    for number in tree.nodes().query("not is_leaf").index:
        rows = distributions.of(tree[number])
        counts, cut = rows.histogram(n_classes), round(rows.cut * rows.n_bins)
        children = tree[number].children[:: 1 if rows.left_child_first else -1]
        assert [counts[:cut].sum(0).tolist(), counts[cut:].sum(0).tolist()] == [
            child.class_counts for child in children
        ]


def test_names_stay_text():
    table = read_plain(io.BytesIO(AWKWARD["awkward names"]))
    for name in [*NAMES, "back\\slash\x07"]:
        tree = explorer.fit(table.assign(**{name: table[NAMES].sum(axis=1)}), "y", [name])
        drawing = draw_tree(tree)
        assert name.replace("\x07", "\ufffd") in parts(drawing, "data-node")[2][0].text
        assert "<5" in texts(parts(drawing, "data-node")[2])
        assert tree._repr_svg_() == drawing.svg
        assert "<b>" not in to_dot(tree) and "&lt;5" in to_dot(tree)


def test_a_long_list_of_levels_is_shortened_and_marked_approximate():
    nodes = parts(draw_tree(explorer.fit(read_plain(io.BytesIO(AWKWARD["40 towns"])), "y")), "data-node")
    assert "≈" in texts(nodes[1]) and " more" in texts(nodes[2])


def test_a_hundred_classes_differ():
    assert len({class_colour(code) for code in range(100)}) == 100
    assert all(class_shape(code) != class_shape(code + 1) for code in range(100))


@pytest.mark.parametrize("n_classes", [2, 12, 24])
def test_a_small_tree_is_readable_under_a_legend_of_any_length(n_classes):
    x = np.arange(2400)
    table = pd.DataFrame({"x": x, "y": [f"class number {code}" for code in (x**0.5).astype(int) % n_classes]})
    drawing = draw_tree(explorer.fit(table, "y", cp=0), small=True, room=(420, 420))
    legend = ElementTree.fromstring(drawing.svg).find("*[@class='legend']")
    left_for_tree = 420 + FRAME_HEIGHT - float(legend.get("data-height"))
    assert left_for_tree / drawing.size[1] > 0.8


def test_a_faded_node_is_grey_and_dashed_but_keeps_its_words():
    tree = explorer.fit(dataset("iris"), "Species")
    node = parts(draw_tree(tree, marks={2: Mark(None, faded=True)}), "data-node")[2]
    box = node.find("*[@class='box']")
    assert (box.get("stroke"), box.get("stroke-dasharray")) == (GREY, "4 3")
    assert float(node.get("opacity")) >= 0.6
    assert "setosa" in texts(node)


def test_large_numbers_have_the_letters_of_plotlys_axes():
    assert [label for _, label in number_ticks(4e9, 8e9, 2)] == ["4B", "6B", "8B"]
    assert [label for _, label in number_ticks(1e12, 2e12, 1)] == ["1T", "2T"]
