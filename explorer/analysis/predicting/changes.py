"""The smallest changes to a case that lead to another prediction.

The tree cuts the space of cases into boxes: one for each leaf, and more where a blank value lets surrogates
steer. The boxes are opened nearest first, so the first that holds a wanted leaf is the nearest of all.
Nearer means fewer features changed, and then a shorter move in standard deviations.
Of two that are as near, a level that the splits know beats one that only slips past them.
"""

import heapq
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import NamedTuple

from explorer.analysis.batches import Progress
from explorer.analysis.predicting.case import Case
from explorer.analysis.predicting.scales import Scale
from explorer.cart.records import LEFT, RIGHT, Flags
from explorer.model.conditions import Condition
from explorer.model.node import Node
from explorer.model.numbers import list_text

# By feature: what its value must satisfy, or None if it must stay blank.
Box = dict[int, Condition | None]

MOST_BOXES = 100_000
_BOXES_FOR_ALTERNATIVES = 1_500


class Move(NamedTuple):
    condition: Condition  # any value that satisfies this would do
    cell: object  # the nearest round one
    distance: float  # to the condition's edge


@dataclass(frozen=True)
class Change:
    moves: list[Move]
    case: Case  # with the moves made

    def unseen_at(self, move: Move) -> Node | None:
        """The first node that never saw the move's level, and so sends it on as it would a blank."""
        steps = self.case.steps
        return next(
            (node for node, _, rank in steps if rank and node.feature == move.condition.feature), None
        )


@dataclass(frozen=True)
class Changes:
    found: list[Change]  # smallest first
    gave_up: bool  # it opened MOST_BOXES and found none


def wanted_leaves(case: Case, goal: int | str | None = None, beyond: float | None = None) -> Flags:
    """By place. `goal` is a class's index; "higher" or "lower" than `beyond`; or None for any other prediction."""
    structure, now = case.tree.structure, case.leaf.value
    predictions = structure.nodes["prediction"]
    wanted = ~structure.is_split & (predictions != now)
    if isinstance(goal, str):
        bar = now if beyond is None else beyond
        return wanted & (predictions > bar if goal == "higher" else predictions < bar)
    return wanted if goal is None else wanted & (predictions == goal)


def smallest_changes(
    case: Case,
    scale_of: Callable[[int], Scale],
    wanted: Flags,
    locked: Collection[int] = (),
    most: int = 4,
    progress: Progress | None = None,
) -> Changes:
    """A change may fill in a blank but never makes one. One that only adds to a smaller change is left out."""
    search = _Search(case, scale_of, locked)
    found: list[Change] = []
    kinds: list[tuple[float, set[tuple[int, bool]]]] = []  # the outcome of each, and the ways that it moves
    tree, leads_there = case.tree, _with_ancestors(case, wanted)
    order = count()
    waiting: list[tuple[int, float, int, int, int, Box]] = [(0, 0.0, 0, 0, 0, {})] if leads_there[0] else []
    opened, limit = 0, MOST_BOXES
    while waiting and len(found) < most and opened < limit:
        *_, n_stand_ins, _, place, box = heapq.heappop(waiting)
        opened += 1
        if progress and opened % 500 == 0:
            progress(opened / limit)
        if not wanted[place]:
            for child, part, by_stand_in in search.parts(place, box):
                if leads_there[child]:
                    distances = [distance for distance in search.distances(part).values() if distance]
                    nearness = len(distances), sum(distances), n_stand_ins + by_stand_in
                    heapq.heappush(waiting, (*nearness, -next(order), child, part))
            continue
        value = Node(tree, place).value
        outcome = value if tree.is_classifier else value > case.leaf.value
        ways = search.ways(box)
        if not any(outcome == earlier and fewer <= ways for earlier, fewer in kinds):
            change = search.change(box)
            # The router has the last word: a date, for one, cannot be set more finely than a millisecond.
            if change.case.leaf.place == place:
                found.append(change)
                kinds.append((outcome, ways))
                limit = min(limit, opened + _BOXES_FOR_ALTERNATIVES)
    return Changes(found, bool(waiting) and not found)


def changes_sentence(case: Case, changes: Changes, exists: bool, has_locks: bool) -> str:
    """`exists`: some leaf makes the wanted prediction."""
    if changes.found:
        smallest = changes.found[0]
        moves = [
            f"{move.condition.feature.label} were {smallest.case.text(move.condition.feature)}"
            for move in smallest.moves
        ]
        return (
            f"If {list_text(moves)}, the tree would predict {smallest.case.leaf.prediction_text} "
            f"instead of {case.leaf.prediction_text}."
        )
    if not exists:
        return "No other leaf of this tree makes such a prediction."
    if changes.gave_up:
        return f"The search stopped after the {MOST_BOXES:,} nearest regions. Fill in blanks, or lock more features."
    if has_locks:
        return "No change to the unlocked features leads to such a prediction. Unlock one to see what would."
    return "Only a case with blank values reaches such a leaf."


def _with_ancestors(case: Case, wanted: Flags) -> Flags:
    structure, marked = case.tree.structure, wanted.copy()
    for layer in reversed(structure.layers()):
        marked[structure.parents[layer][marked[layer]]] = True
    return marked


class _Search:
    def __init__(self, case: Case, scale_of: Callable[[int], Scale], locked: Collection[int]) -> None:
        self.case, self.scale_of, self.locked = case, cache(scale_of), locked
        self.values: list[float] = case.values.tolist()
        self.rule = cache(self._rule)

    def _rule(self, place: int, rank: int) -> tuple[int, Condition, Condition, Condition]:
        """Its feature, the values that go left and right, and the levels that it cannot direct."""
        node = Node(self.case.tree, place)
        feature, left, right = (
            int(node.rules[rank]["feature"]),
            *(node.condition_for(s, rank) for s in (LEFT, RIGHT)),
        )
        unseen = set(range(len(left.feature.levels))).difference(left.codes, right.codes)
        return feature, left, right, Condition(left.feature, codes=tuple(sorted(unseen)))

    def parts(self, place: int, box: Box) -> Iterator[tuple[int, Box, bool]]:
        """The parts of the box that go to each child, and whether a surrogate or the majority sent them."""
        record = self.case.tree.structure.nodes[place]
        left, undirected = int(record["left"]), [box]
        for rank in range(record["n_rules"]):
            feature, *sides, unseen = self.rule(place, rank)
            boxes, undirected = undirected, []
            for whole in boxes:
                for child, condition in enumerate(sides, left):
                    yield from ((child, part, rank > 0) for part in self._narrowed(whole, feature, condition))
                if unseen.codes:
                    undirected += self._narrowed(whole, feature, unseen)
                if math.isnan(self.values[feature]) and whole.get(feature) is None:
                    undirected.append(whole | {feature: None})
            if not undirected:
                return
        yield from ((left + int(record["majority"] == RIGHT), part, True) for part in undirected)

    def _narrowed(self, box: Box, feature: int, condition: Condition) -> list[Box]:
        """The box within the condition; or nothing, if no allowed case is left in it."""
        if feature in box:
            if (earlier := box[feature]) is None:
                return []
            condition = earlier.both(condition)
        distance = self.scale_of(feature).distance(self.values[feature], condition)
        return (
            []
            if distance == math.inf or (distance and feature in self.locked)
            else [box | {feature: condition}]
        )

    def distances(self, box: Box) -> dict[int, float]:
        return {
            feature: self.scale_of(feature).distance(self.values[feature], condition)
            for feature, condition in box.items()
            if condition
        }

    def _targets(self, box: Box) -> dict[int, float]:
        """The new value of each feature that must move."""
        return {
            feature: self.scale_of(feature).nearest(self.values[feature], condition)
            for feature, distance in self.distances(box).items()
            if distance and (condition := box[feature])
        }

    def ways(self, box: Box) -> set[tuple[int, bool]]:
        """The features that move, and whether each goes up."""
        features = self.case.tree.features
        return {
            (feature, features[feature].kind != "category" and value > self.values[feature])
            for feature, value in self._targets(box).items()
        }

    def change(self, box: Box) -> Change:
        distances = self.distances(box)
        moves = [
            Move(condition, condition.feature.decode(value), distances[feature])
            for feature, value in self._targets(box).items()
            if (condition := box[feature])
        ]
        cells = {**self.case.cells, **{move.condition.feature.name: move.cell for move in moves}}
        return Change(moves, Case(self.case.tree, cells))
