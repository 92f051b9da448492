"""A tree laid out as code asks it. The SQL and the Python function are both written from this."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from explorer.cart.records import LEFT, RIGHT
from explorer.data.columns import Column, cell_text
from explorer.model.node import Node
from explorer.model.tree import Tree


class Test(NamedTuple):
    """A split or a surrogate. It answers yes or no, or leaves a missing value to the next test."""

    feature: Column
    threshold: float  # NaN for a feature with levels
    yes_below: bool
    yes: tuple[int, ...]  # the codes of levels
    no: tuple[int, ...]


class Question(NamedTuple):
    tests: list[Test]  # the split, and then its surrogates
    majority: bool  # the answer when no test gives one
    node: Node
    if_yes: Node


class Layout:
    """Each subtree as a flat list: if … elif … else.

    A "yes" opens a nested list and a "no" goes on down the same one. Nesting the simpler child keeps the code
    within log2(leaves) levels, where SQLite's parser gives up at about 15.
    """

    def __init__(self, tree: Tree) -> None:
        lefts = tree.structure.nodes["left"].tolist()
        self.nesting = [0] * len(lefts)  # each node's Strahler number
        for place, left in reversed(list(enumerate(lefts))):
            if left:
                simpler, other = sorted(self.nesting[left : left + 2])
                self.nesting[place] = max(simpler + 1, other)

    def chain(self, node: Node) -> Iterator[Question | Node]:
        """The questions from `node` on, and then the leaf for a row that answers no to them all."""
        while not node.is_leaf:
            left, right = node.children
            side = LEFT if self.nesting[left.place] <= self.nesting[right.place] else RIGHT
            tests = [_test(node, rank, side) for rank in range(len(node.rules))]
            if_yes, if_no = (left, right) if side == LEFT else (right, left)
            yield Question(tests, bool(node.record["majority"] == side), node, if_yes)
            node = if_no
        yield node


def _test(node: Node, rank: int, side: int) -> Test:
    rule = node.rules[rank]
    feature = node.tree.features[rule["feature"]]
    if feature.has_levels:
        yes, no = (node.condition_for(way, rank).codes for way in (side, -side))
        return Test(feature, math.nan, False, yes, no)
    return Test(feature, float(rule["threshold"]), bool(rule["less_side"] == side), (), ())


def features_in_use(tree: Tree) -> list[Column]:
    return [tree.features[place] for place in tree.structure.used_features()]


def plain_value(cell: Any) -> str | int | float | bool:
    """A level or a name as something that code can spell out."""
    cell = cell.item() if isinstance(cell, np.number | np.bool_ | np.str_) else cell
    return cell if type(cell) in (str, int, float, bool) else cell_text(cell)


def leaf_value(leaf: Node) -> str | int | float | bool:
    return plain_value(leaf.tree.target.decode(leaf.value))


def first_moment(threshold: float) -> datetime:
    """The earliest time, to the microsecond, that is not below a date's threshold."""
    microseconds = round(Fraction(threshold) * 10**6)
    return datetime(1970, 1, 1) + timedelta(microseconds=microseconds + (microseconds / 10**6 < threshold))


def moment_text(moment: datetime) -> str:
    """In ISO order, without the zeros at its end: as text, "12:00" would sort before "12:00:00"."""
    text = moment.isoformat(" ")
    return text.rstrip("0") if moment.microsecond else text.removesuffix(":00").removesuffix(" 00:00")
