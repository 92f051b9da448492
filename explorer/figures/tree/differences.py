"""The differences between two trees, as marks on their diagrams."""

from collections.abc import Sequence

from explorer.analysis.stability.compare import Difference, Kind
from explorer.figures.theme import ADDED, CHANGED, LOST
from explorer.figures.tree.diagram import Mark
from explorer.model.listing import depth_first
from explorer.model.node import Node

Marks = dict[int, Mark]

# Each note starts with a sign of its own, so that the kinds can be told apart without colour.
_NOTES: dict[Kind, str] = {
    "feature": "≠ feature",
    "threshold": "↔ threshold",
    "levels": "↔ groups",
    "class": "≠ class",
}


def difference_marks(found: Sequence[Difference]) -> tuple[Marks, Marks]:
    """`draw_tree`'s marks for the tree before and for the tree after."""
    before: Marks = {}
    after: Marks = {}
    for difference in found:
        if difference.kind == "added":
            after |= _branch_marks(difference.after, Mark(ADDED, "+ new split"))
        elif difference.kind == "lost":
            before |= _branch_marks(difference.before, Mark(LOST, "× lost split"))
        else:
            mark = Mark(CHANGED, _NOTES[difference.kind])
            before[difference.before.number] = after[difference.after.number] = mark
    return before, after


def nodes_to_reveal(found: Sequence[Difference], most: int = 1) -> tuple[list[int], list[int]]:
    """`draw_tree`'s focus or reveal for each tree, so that the highest differences are never folded away."""

    def shown(nodes: list[Node]) -> list[int]:
        return [each.number for node in nodes for each in node.children or [node]]

    highest = found[:most]
    return shown([each.before for each in highest]), shown([each.after for each in highest])


def _branch_marks(top: Node, mark: Mark) -> Marks:
    """The note goes on the top of the branch, and the ring on all of it."""
    return {node.number: Mark(mark.colour) for node in depth_first(top)} | {top.number: mark}
