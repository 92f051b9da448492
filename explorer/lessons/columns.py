"""Columns as they come: categories, gaps and units."""

from dataclasses import replace

import numpy as np

from explorer.analysis.predicting.case import Case
from explorer.cart.records import RIGHT
from explorer.lessons import questions, words
from explorer.lessons.lesson import Lesson, Question, Scene
from explorer.lessons.setups import IN_FULL, PEOPLE, TITANIC
from explorer.model.numbers import count_text, figure_text, list_text, number_text, percent_text

_WITHOUT_AGE = 1171  # a male passenger from a large family
categories = Lesson("categories", "Categories and missing values", "Labels and blanks aboard the Titanic.")


@categories.step("splits", TITANIC, views={"splits_feature": "pclass"})
def levels(scene: Scene) -> str:
    search = words.search_at(scene.study, 1)
    best, winner = search.best_on(words.place_of(scene.study, "pclass")), search.candidates()[0]
    assert best is not None
    return (
        "A category needs no coding as numbers: a split sends some of its levels one way and the rest the other. "
        f"The best grouping of ticket classes, {best.condition.text()}, gains {figure_text(best.gain)}, and "
        f"{winner.condition.feature.label} gains {figure_text(winner.gain)}. Move a level across and compare."
    )


@categories.step("tree", TITANIC)
def story(scene: Scene) -> str:
    women, boys = scene.tree[3], scene.tree[11]
    return (
        f"Categories and numbers mix freely in one tree. Of the {women.rows} women and girls, "
        f"{percent_text(women.probabilities[1])} survived. So did {percent_text(boys.probabilities[1])} of the "
        f"{boys.rows} in leaf {boys.number}: young boys with few siblings (sibsp) aboard."
    )


@categories.step("splits", TITANIC, node=2)
def gaps(scene: Scene) -> str:
    search = words.search_at(scene.study, 2)
    node, winner = search.node, search.candidates()[0]
    return (
        f"Of the {node.rows} male passengers, {winner.n_missing} have no recorded age. They stay in the tree, and no "
        f"age is made up: the search scores age on the other {node.rows - winner.n_missing} rows, "
        f"and {winner.condition.text()} still wins."
    )


@categories.step("predict", TITANIC, case=_WITHOUT_AGE)
def surrogate(scene: Scene) -> str:
    case = Case(scene.tree, scene.study.dataset.table.loc[_WITHOUT_AGE - 1].to_dict())
    step = next(step for step in case.steps if step.rank)
    stand_in = step.node.condition_for(RIGHT, step.rank)
    return (
        f"Row {_WITHOUT_AGE:,} has no age, so a surrogate stands in: the split on another feature that best copies "
        f"the real one. Here {stand_in.text()} sends him along with the young boys, to leaf {case.leaf.number}. "
        "Type an age, and the real split takes over."
    )


categories.step("tree", TITANIC)(questions.trace_row)


@categories.step("tree", TITANIC)
def all_blank(scene: Scene) -> Question:
    node = scene.tree[2]
    larger = max(node.children, key=lambda child: child.rows)
    return Question(
        f"A passenger reaches node {node.number} with no {node.feature.label}, and no value for any surrogate either. "
        "What happens?",
        f"He goes with the majority, to node {larger.number}",
        (f"His {node.feature.label} is taken to be 0", "He gets no prediction"),
        f"With nothing to go on, a row takes the busier side, where {larger.condition.text('words')}.",
    )


_INCH, _POUND = 2.54, 0.45359237
_AXES, _NO_LINES = ("Height", "Weight"), {"boundaries_lines": False}
AS_MEASURED = PEOPLE.but(**IN_FULL)
METRIC = replace(AS_MEASURED, rewrite=lambda table: table[list(_AXES)] * [_INCH, _POUND])
SQUEEZED = replace(AS_MEASURED, rewrite=lambda table: np.exp(table[["Weight"]] / 20))
MISTYPED = replace(AS_MEASURED, rewrite=lambda table: table.nlargest(1, "Weight")[["Weight"]] * 10)
rescaling = Lesson("rescaling", "Rescaling changes nothing", "Inches or centimetres: only the order counts.")


def _staying(scene: Scene) -> str:
    """How many rows are in the same leaf as with the data as it was measured."""
    before, now = AS_MEASURED.study(), scene.study
    is_same = before.tree.apply(before.dataset.table) == now.tree.apply(now.dataset.table)
    return f"{is_same.sum()} of the {len(is_same)} people"


def _weight_split(scene: Scene) -> str:
    return words.split(scene.tree[2])


@rescaling.step("boundaries", AS_MEASURED, axes=_AXES)
def inches(scene: Scene) -> str:
    return (
        f"These {scene.tree.root.rows} people were measured in inches and pounds. "
        f"Their tree has {words.size(scene.tree)}, and begins with {words.split(scene.tree.root)} and "
        f"{_weight_split(scene)}. Keep your eye on the map as you press “Next”."
    )


@rescaling.step("boundaries", METRIC, axes=_AXES)
def centimetres(scene: Scene) -> str:
    return (
        f"Now they are in centimetres and kilograms, and the first split reads {words.split(scene.tree.root)}. "
        f"The axes have changed and the picture has not: {_staying(scene)} are in the same leaf as before. "
        "A tree needs no standardising."
    )


@rescaling.step("boundaries", SQUEEZED, axes=_AXES, views=_NO_LINES)
def bent(scene: Scene) -> str:
    return (
        "Here Weight is bent by an exponential, which squeezes the light people together. "
        f"Still {_staying(scene)} keep their leaf, because a split uses only the order of the values. "
        "All that can shift is where a threshold falls in the gap between two rows."
    )


@rescaling.step("boundaries", MISTYPED, axes=_AXES, views=_NO_LINES)
def outlier(scene: Scene) -> str:
    heaviest = scene.study.dataset.table["Weight"].max()
    return (
        f"A slip of the finger has made the heaviest person weigh {count_text(int(heaviest), 'pound')}. "
        f"That would drag a fitted line far off course. But the heaviest is still the heaviest, so {_staying(scene)} "
        "keep their leaf."
    )


@rescaling.step("boundaries", AS_MEASURED, axes=_AXES)
def convert(scene: Scene) -> Question:
    top = scene.tree.root
    unit, factor = questions.in_turn((("centimetres", _INCH), ("millimetres", 10 * _INCH)), scene.turn)
    threshold = float(top.rules[0]["threshold"])
    answer, same = (f"Height < {number_text(threshold * each, 6)}" for each in (factor, 1))
    rows = list_text([str(child.rows) for child in top.children])
    return questions.generated(
        f"The first split is {words.split(top)} inches. Multiply every height by {factor:g} to get {unit}. "
        "What is the first split then?",
        answer,
        (same, "A split on Weight"),
        f"The order is the same, so the same {rows} people are parted, at {threshold:g} × {factor:g}.",
    )


@rescaling.step("boundaries", AS_MEASURED, axes=_AXES)
def what_would(scene: Scene) -> Question:
    return Question(
        "Which change could put these people in other leaves?",
        "Dividing each Weight by that person's Height",
        ("Taking the logarithm of Weight", "Subtracting the mean Weight"),
        "Dividing by another column changes who comes before whom. The other two keep the order.",
    )
