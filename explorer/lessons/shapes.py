"""The shapes that a tree can draw: rectangles for classes, and steps for numbers."""

import math
from dataclasses import replace

from explorer.analysis.predicting.case import Case
from explorer.analysis.splits.division import divide
from explorer.lessons import questions, words
from explorer.lessons.lesson import Lesson, Question, Scene, Setup
from explorer.lessons.setups import IN_FULL
from explorer.lessons.words import figure
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text

REGIONS = Setup("five_regions")
DIAGONAL, DIAGONAL_AXES = Setup("diagonal", IN_FULL, {"rows": 1000}), ("x1", "x2")
rectangles = Lesson("rectangles", "Rectangles and staircases", "What a tree can draw, and what it cannot.")


@rectangles.step("splits", REGIONS, views={"splits_view": "growth"}, axes=("X1", "X2"))
def lines(scene: Scene) -> str:
    return (
        "A split asks about one feature, so on the map it is a line parallel to an axis. "
        f"The first is {words.split(scene.tree.root)}. Press “Play”: each later line stops at the edge of its own "
        f"node, and {scene.tree.n_leaves - 1} of them part the {len(scene.tree.target.levels)} clusters."
    )


@rectangles.step("boundaries", REGIONS, node=6, axes=("X1", "X2"))
def leaf_is_rectangle(scene: Scene) -> str:
    leaf = scene.tree[6]
    return (
        f"Every leaf is a rectangle, and together the {scene.tree.n_leaves} of them cover the map. "
        f"Leaf {leaf.number} is the strip {list_text([condition.text() for condition in leaf.conditions])}. "
        "Click a rectangle to find its leaf, or a node to find its rectangle."
    )


def _at_this_angle(scene: Scene) -> str:
    return f"At {scene.study.source.controls['angle']}° this tree uses {words.size(scene.tree)}"


@rectangles.step(
    "boundaries",
    replace(DIAGONAL, generator={"rows": 1000, "angle": 0}),
    controls=("angle",),
    axes=DIAGONAL_AXES,
)
def level(scene: Scene) -> str:
    return (
        "Here the true boundary is one straight line, which is easy for a tree as long as it runs along an axis. "
        f"{_at_this_angle(scene)}. Now turn “Angle”, a little at a time."
    )


@rectangles.step(
    "boundaries", DIAGONAL, views={"boundaries_lines": False}, controls=("rows",), axes=DIAGONAL_AXES
)
def staircase(scene: Scene) -> str:
    return (
        f"A slanted line can only be copied as a staircase. {_at_this_angle(scene)} "
        "for that one line. Add rows: the stairs get finer, but stay stairs."
    )


@rectangles.step("boundaries", DIAGONAL, views={"boundaries_lines": False}, axes=DIAGONAL_AXES)
def cure(scene: Scene) -> Question:
    return Question(
        "The boundary is the line x2 = x1. What would let a tree draw it with one split?",
        "A new feature, x2 − x1",
        ("Entropy in place of Gini", "Ten times as many rows"),
        "A split cuts one feature. Along x2 − x1, the slanted line is a plain threshold at 0.",
    )


SINE = Setup("noisy_sine")
_BEYOND = {"boundaries_beyond": True, "boundaries_lines": False}
regression = Lesson("regression", "Regression in steps", "Predict a number, but never a trend.")


@regression.step("splits", SINE, views={"splits_threshold": 5.0})
def squared_error(scene: Scene) -> str:
    division = divide(words.search_at(scene.study, 1), 0, 5.0)
    left, right = division.sides
    return (
        "For a number, each side predicts its mean, and the cost is the mean squared error. "
        f"{division.conditions[0].text()} parts {left.rows} rows with mean {figure(left.mean)} from {right.rows} with "
        f"mean {figure(right.mean)}, at a cost of {division.cost:.4f}. Drag the line to find a cheaper cut."
    )


@regression.step("boundaries", SINE.but(**IN_FULL, max_depth=2), controls=("max_depth",))
def steps(scene: Scene) -> str:
    return (
        f"Each leaf is one flat step, so this tree follows the wave with {count_text(scene.tree.n_leaves, 'step')}. "
        f"Its {words.both_scores(scene.study)}. Raise the depth one level at a time."
    )


@regression.step(
    "boundaries",
    SINE.but(**IN_FULL, max_depth=15, min_leaf=1),
    views={"boundaries_lines": False},
    controls=("min_leaf",),
)
def noise(scene: Scene) -> str:
    return (
        f"Tiny leaves chase the noise instead of the wave. With {words.size(scene.tree)} for {scene.tree.root.rows} "
        f"rows, {words.both_scores(scene.study)}. Set “Rows per leaf” to 7, so that each step averages some noise away."
    )


def _leaf_at(scene: Scene, x: float) -> Node:
    return Case(scene.tree, {"x": x}).leaf


@regression.step("boundaries", SINE, views=_BEYOND)
def beyond(scene: Scene) -> str:
    last = scene.study.dataset.table["x"].max()
    leaf = _leaf_at(scene, last)
    return (
        f"The rows end at x = {last:g}, and the wave goes on without them. The tree cannot follow: every "
        f"{leaf.conditions[0].text()} falls in leaf {leaf.number} and gets {leaf.prediction_text}. "
        "A tree never predicts outside the range of the targets that it has seen."
    )


regression.step("boundaries", SINE.but(**IN_FULL, min_leaf=3), views={"boundaries_lines": False})(
    questions.leaf_mean
)


# Boundaries would spell the answer out, so this is asked beside the diagram.
@regression.step("tree", SINE.but(max_depth=3))
def far_away(scene: Scene) -> Question:
    x = questions.in_turn((-5, 20, -8, 14), scene.turn)
    leaf, seen = _leaf_at(scene, x), scene.study.dataset.table["x"]
    return questions.generated(
        f"The rows run from x = {seen.min():g} to {seen.max():g}. What does this tree predict at x = {x}?",
        f"{leaf.value:.2f}",
        (f"{slip:.2f}" for slip in (math.sin(x), scene.tree.root.value)),
        f"Every {leaf.conditions[0].text()}, however far off, gets the mean of leaf {leaf.number}. "
        f"The wave itself is at {math.sin(x):.2f} there.",
        answer_node=leaf.number,
    )
