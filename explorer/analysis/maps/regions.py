"""A tree's exact rectangles on a plane, found by handing the whole plane down the tree.

plane = default_plane(tree, dataset)   # or Plane.of(…), or ui.plane.current_plane()
regions = find_regions(tree, plane)    # any tree with the same features
figure = draw_map(regions, plane.points(dataset))
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from explorer.analysis.maps.plane import Axis, Plane, Points
from explorer.cart.prune import splits_by_gain
from explorer.cart.records import LEFT, NOWHERE, RIGHT, Flags, Floats, Ints
from explorer.model.conditions import Condition
from explorer.model.node import Node
from explorer.model.tree import Tree

# x from, x to, y from, y to, in the axes' positions. It holds its lower edges and not its upper ones.
Box = tuple[float, float, float, float]


class SplitLine(NamedTuple):
    order: int  # from 1, as the whole tree grows with the largest gain first
    node: Node
    segments: list[Box]  # boxes without width or without height


@dataclass(frozen=True, eq=False)
class Regions:
    """With one feature, every box is as high as the picture."""

    tree: Tree
    plane: Plane
    boxes_of: dict[int, list[Box]]  # by place, for each node that the plane reaches; levels can make several
    held: tuple[int, ...]  # the features off the axes whose values in plane.row steered the way

    @cached_property
    def leaves(self) -> Ints:
        """The place of each rectangle's leaf."""
        is_split = self.tree.structure.is_split.tolist()
        places = [place for place, boxes in self.boxes_of.items() if not is_split[place] for _ in boxes]
        return np.array(places, np.int64)

    @cached_property
    def boxes(self) -> Floats:
        """[rectangle, 4]. Together they cover the plane once."""
        return np.array([box for leaf in dict.fromkeys(self.leaves.tolist()) for box in self.boxes_of[leaf]])

    @cached_property
    def predictions(self) -> Floats:
        """Each rectangle's class index or mean."""
        return self.tree.structure.nodes["prediction"][self.leaves]

    @cached_property
    def n_leaves(self) -> int:
        return len(np.unique(self.leaves))

    @property
    def is_slice(self) -> bool:
        """Whether features that are not drawn have a say, so that another row could give another map."""
        return bool(self.held)

    @cached_property
    def lines(self) -> list[SplitLine]:
        """The splits that cross the plane, in the order of growth. Each ends at the edge of its node's region."""
        lefts = self.tree.structure.nodes["left"].tolist()
        lines = []
        for order, place in enumerate(splits_by_gain(self.tree.structure), 1):
            left, right = self.boxes_of.get(lefts[place]), self.boxes_of.get(lefts[place] + 1)
            if left and right and (segments := _borders(left, right) + _borders(right, left)):
                lines.append(SplitLine(order, Node(self.tree, place), segments))
        return lines

    def boxes_of_node(self, number: int | None) -> list[Box]:
        """Empty if the tree has no such node, or if the plane misses it."""
        node = self.tree.node(number) if number else None
        return self.boxes_of.get(node.place, []) if node else []

    def leaves_at(self, x: Floats, y: Floats | None = None) -> Ints:
        """The place of the leaf that is drawn at each position."""
        return self.tree.structure.leaves_of(self.plane.values_at(x, y))

    def misses(self, points: Points) -> Flags:
        """For each point, whether its other features take it to another leaf than the one it is drawn on."""
        own = points.values
        on_axes = np.isin(np.arange(len(own)), self.plane.features)
        drawn = np.where(on_axes[:, None], own, self.plane.row[:, None])
        return self.tree.structure.leaves_of(own) != self.tree.structure.leaves_of(drawn)

    def shadow_of(self, conditions: Iterable[Condition]) -> list[Box]:
        """Where a node's conditions on the axes put it, whether or not the plane meets it."""
        on = {condition.feature.name: condition for condition in conditions}
        across, up = (_allowed(axis, on.get(axis.column.name)) for axis in (self.plane.x, self.plane.y))
        return _joined([(*x, *y) for x in across for y in up])


def find_regions(tree: Tree, plane: Plane) -> Regions:
    """Each node parts its boxes as it would part rows: by its split, else by a surrogate, else by the majority."""
    nodes, rules = tree.structure.nodes, tree.structure.rules
    boxes_of = {0: [(plane.x.low, plane.x.high, plane.y.low, plane.y.high)]}
    held: dict[int, None] = {}
    waiting = [0]
    walk = nodes[["left", "first_rule", "n_rules", "majority"]]
    for place in waiting:
        left, first_rule, n_rules, majority = walk[place].item()
        if not left:
            continue
        undirected = boxes_of[place]
        sent: dict[int, list[Box]] = {LEFT: [], RIGHT: []}
        for index in range(first_rule, first_rule + n_rules):
            rule = _Rule(tree, rules[index])
            if rule.feature not in plane.features:
                held[rule.feature] = None
            parts, undirected = [part for box in undirected for part in rule.parts(box, plane)], []
            for side, box in parts:
                sent.get(side, undirected).append(box)
            if not undirected:
                break
        sent[majority] += undirected
        for child, side in ((left, LEFT), (left + 1, RIGHT)):
            if sent[side]:
                boxes_of[child] = _joined(sent[side])
                waiting.append(child)
    return Regions(tree, plane, boxes_of, tuple(held))


class _Rule:
    """A split or surrogate that directs boxes, as cart.route directs rows."""

    def __init__(self, tree: Tree, record: np.void) -> None:
        self.feature, self.threshold = int(record["feature"]), float(record["threshold"])
        self.less_side, first = int(record["less_side"]), record["first_level"]
        self.sides = dict(tree.structure.levels[first : first + record["n_levels"]].tolist())

    def side(self, value: float) -> int:
        if math.isnan(value):
            return NOWHERE
        if self.sides:
            return self.sides.get(int(value), NOWHERE)
        return self.less_side if value < self.threshold else -self.less_side

    def parts(self, box: Box, plane: Plane) -> list[tuple[int, Box]]:
        x0, x1, y0, y1 = box
        if self.feature == plane.x.place:
            return [(side, (low, high, y0, y1)) for side, low, high in self._stretches(plane.x, x0, x1)]
        if self.feature == plane.y.place:
            return [(side, (x0, x1, low, high)) for side, low, high in self._stretches(plane.y, y0, y1)]
        return [(self.side(plane.row[self.feature]), box)]

    def _stretches(self, axis: Axis, low: float, high: float) -> list[tuple[int, float, float]]:
        if not axis.column.has_levels:
            if low < self.threshold < high:
                return [(self.less_side, low, self.threshold), (-self.less_side, self.threshold, high)]
            return [(self.side(low), low, high)]
        stretches = []
        for side, codes in groupby(axis.codes[round(low + 0.5) : round(high + 0.5)], self.side):
            stretches.append((side, low, low := low + len(list(codes))))
        return stretches


def _allowed(axis: Axis, condition: Condition | None) -> list[tuple[float, float]]:
    if not condition:
        return [(axis.low, axis.high)]
    if axis.column.has_levels:
        return [
            (slot - 0.5, slot + 0.5) for slot in axis.positions(np.array(condition.codes, float)).tolist()
        ]
    low, high = condition.low, condition.high
    return [(low.value if low else axis.low, high.value if high else axis.high)]


def _joined(boxes: list[Box]) -> list[Box]:
    """The same area, with boxes that share a whole edge made one."""
    if len(boxes) == 1:
        return boxes
    for _ in "xy":
        joined: list[Box] = []
        # Each pass joins along one axis and swaps the two.
        for y0, y1, x0, x1 in sorted(box[2:] + box[:2] for box in boxes):
            if joined and joined[-1][:2] == (y0, y1) and joined[-1][3] == x0:
                x0 = joined.pop()[2]
            joined.append((y0, y1, x0, x1))
        boxes = joined
    return boxes


def _borders(lower: list[Box], upper: list[Box]) -> list[Box]:
    """Where a box of `lower` ends and one of `upper` begins."""
    at_x, at_y = defaultdict(list), defaultdict(list)
    for x0, x1, y0, y1 in upper:
        at_x[x0].append((y0, y1))
        at_y[y0].append((x0, x1))
    borders: list[Box] = []
    for x0, x1, y0, y1 in lower:
        borders += [(x1, x1, max(y0, a), min(y1, b)) for a, b in at_x[x1] if a < y1 and y0 < b]
        borders += [(max(x0, a), min(x1, b), y1, y1) for a, b in at_y[y1] if a < x1 and x0 < b]
    return borders
