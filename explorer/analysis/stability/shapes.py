"""A tree's shape: which feature is asked where, whatever the thresholds and whichever way the branches turn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from explorer.cart.records import RIGHT
from explorer.model.node import Node
from explorer.model.numbers import count_text, percent_text
from explorer.model.tree import Tree

# (feature's place, shape, shape), or () for a leaf and for whatever lies too deep to be compared.
Shape = tuple[Any, ...]

DEEPEST_COMPARED = 4
_WORTH_CALLING_COMMON = 0.05


def shape_of(node: Node, levels: int) -> Shape:
    """The top `levels` of splits. The side below a threshold comes first."""
    if not levels or node.is_leaf:
        return ()
    split = node.rules[0]
    sides = [shape_of(child, levels - 1) for child in node.children]
    is_turned = not split["n_levels"] and split["less_side"] == RIGHT
    return int(split["feature"]), *(sides[::-1] if is_turned else sides)


@dataclass(frozen=True, eq=False)
class Gallery:
    tree: Tree
    resampled: Sequence[Tree]
    levels: int

    @cached_property
    def own(self) -> Shape:
        return shape_of(self.tree.root, self.levels)

    @cached_property
    def shares(self) -> dict[Shape, float]:
        """The commonest first."""
        counts = Counter(shape_of(tree.root, self.levels) for tree in self.resampled)
        return {shape: count / len(self.resampled) for shape, count in counts.most_common()}

    @property
    def is_cut_short(self) -> bool:
        return any(tree.depth > self.levels for tree in (self.tree, *self.resampled))

    @property
    def sentence(self) -> str:
        shares, own = self.shares, self.shares.get(self.own, 0)
        part = (
            " at the root" if self.levels == 1 else f" in their top {self.levels} levels"
        ) * self.is_cut_short
        if own == 1:
            return f"All {len(self.resampled):,} resamples give this tree's own shape{part}."
        opening = f"{len(self.resampled):,} resamples give {count_text(len(shares), 'shape')}{part}."
        if not own:
            return f"{opening} This tree's own shape never comes back."
        is_commonest = own == max(shares.values())
        verdict = "is the commonest, at" if is_commonest else "is not the commonest: it comes back in"
        return f"{opening} This tree's own {verdict} {percent_text(own)}."


def telling_levels(tree: Tree, resampled: Sequence[Tree]) -> int:
    """The most levels at which some shape is still common. Deep trees are nearly all unique."""
    levels = 1
    while levels < DEEPEST_COMPARED and Gallery(tree, resampled, levels).is_cut_short:
        if max(Gallery(tree, resampled, levels + 1).shares.values()) < _WORTH_CALLING_COMMON:
            break
        levels += 1
    return levels
