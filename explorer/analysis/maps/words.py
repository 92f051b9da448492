"""What a map shows, in words."""

from typing import NamedTuple

import numpy as np

from explorer.analysis.explain import rule_sentence
from explorer.analysis.maps.regions import Box, Regions
from explorer.analysis.rules import conditions_of
from explorer.cart.records import TIE
from explorer.model.conditions import outcome_text
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text, number_text, percent_text, value_text

MOST_CARDS = 2_500
_MOST_LEVELS = 6


class Card(NamedTuple):
    """What is said of a region."""

    prediction: str
    rule: list[str]
    rows: int
    facts: str


def region_cards(regions: Regions, most: int = MOST_CARDS) -> dict[int, Card]:
    """By leaf number, for the `most` regions that take the most room."""
    tree, boxes = regions.tree, regions.boxes
    areas = np.bincount(regions.leaves, (boxes[:, 1] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 2]))
    leaves = np.unique(regions.leaves)
    largest = leaves[np.argsort(-areas[leaves], kind="stable")[:most]].tolist()

    cards = {}
    for place, conditions in zip(largest, conditions_of(tree, largest), strict=True):
        node = Node(tree, place)
        rule = [condition.text(most_levels=_MOST_LEVELS) for condition in conditions] or ["all rows"]
        if _area(regions.boxes_of[place]) > _area(regions.shadow_of(conditions)) * (1 + TIE):
            rule.append("(and values that surrogates or the majority send here)")
        cards[node.number] = Card(node.prediction_text, rule, node.rows, _contents(node))
    return cards


def _area(boxes: list[Box]) -> float:
    return sum((x1 - x0) * (y1 - y0) for x0, x1, y0, y1 in boxes)


def map_sentence(regions: Regions, selected: Node | None = None) -> str:
    if selected:
        return _node_sentence(regions, selected)
    tree, plane = regions.tree, regions.plane
    names = list_text([axis.column.label for axis in plane.axes])
    if regions.n_leaves == 1:
        answer = outcome_text(tree.target, tree.prediction_text(regions.predictions[0]))
        return f"No split crosses this map: whatever the {names}, the tree predicts {answer} here."
    splits = count_text(regions.n_leaves - 1, "split cuts", "splits cut")
    opening = f"{splits} {'this slice' if regions.is_slice else 'the map'} into {regions.n_leaves:,} regions"
    if tree.is_classifier:
        fullest = Node(tree, int(regions.leaves[tree.structure.nodes["rows"][regions.leaves].argmax()]))
        where = list_text([condition.text("words", 3) for condition in fullest.conditions], most=3)
        return f"{opening}. The fullest, where {where}, predicts {outcome_text(tree.target, fullest.prediction_text)}."
    low, high = (tree.prediction_text(end(regions.predictions)) for end in (np.min, np.max))
    return f"{opening}, which predict from {low} to {high}. {_beyond(regions)}".strip()


def _node_sentence(regions: Regions, node: Node) -> str:
    where = f"{node.name} ({_contents(node)})"
    if node.place in regions.boxes_of:
        return f"{where}. {rule_sentence(node)}"
    # The first node on its path that the plane misses shows why.
    turn = next(above for above in node.path if above.place not in regions.boxes_of)
    needs = turn.condition.text(most_levels=3)
    return f"{where} is off this slice, since it needs {needs}. Dashes show where it would be."


def _contents(node: Node) -> str:
    rows = count_text(node.rows, "row")
    if not node.tree.is_classifier:
        return f"{rows}, SD {number_text(node.spread, 3)}"
    by_weight = " by weight" if node.tree.settings.class_weights else ""
    return f"{rows}, {percent_text(node.probabilities[int(node.value)])} {node.prediction_text}{by_weight}"


def _beyond(regions: Regions) -> str:
    """That a tree does not extrapolate."""
    axis = regions.plane.x
    if all(axis.column.has_levels for axis in regions.plane.axes):
        return ""
    if len(regions.plane.axes) > 1:
        return "Beyond the data the fit stays flat."
    ends = regions.predictions[[regions.boxes[:, 0].argmin(), regions.boxes[:, 0].argmax()]]
    first, last = map(regions.tree.prediction_text, ends)
    low, high = (value_text(axis.column, end) for end in axis.seen)
    below, above = ("before", "after") if axis.column.kind == "date" else ("below", "above")
    left, right = f"{first} for any {axis.column.label} {below} {low}", f"{last} {above} {high}"
    return f"Beyond the data the fit stays flat: {left}, and {right}."
