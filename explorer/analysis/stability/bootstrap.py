"""What comes back when the tree is grown again on bootstrap samples of its rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.analysis.stability.compare import matched_nodes, split_text
from explorer.cart.match import LEVELS, SAME, THRESHOLD
from explorer.cart.records import LEFT, RIGHT, Floats, Ints
from explorer.model.node import Node
from explorer.model.numbers import count_text, percent_text, value_text
from explorer.model.tree import Tree

NO_SPLIT = -1


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """A split comes back when a resample's tree asks about the same feature in the same place."""

    tree: Tree
    resampled: Sequence[Tree]

    @cached_property
    def root_shares(self) -> dict[int, float]:
        """By the feature's place, or NO_SPLIT: how often it wins the root, the commonest first."""
        counts = Counter(map(root_feature, self.resampled))
        return {feature: count / len(self.resampled) for feature, count in counts.most_common()}

    @cached_property
    def _counterparts(self) -> Ints:
        """[resample, place in the tree]: the place of the split that came back, or -1."""
        is_split = self.tree.structure.is_split
        places = np.full((len(self.resampled), len(is_split)), -1)
        for found, other in zip(places, self.resampled, strict=True):
            own, theirs, kind = matched_nodes(self.tree, other.structure).T
            is_back = is_split[own] & ((kind == SAME) | (kind == THRESHOLD) | (kind == LEVELS))
            found[own[is_back]] = theirs[is_back]
        return places

    @cached_property
    def comebacks(self) -> Floats:
        """By place in the tree: the share of resamples in which its split comes back."""
        return (self._counterparts >= 0).mean(axis=0)

    def counterparts(self, node: Node) -> list[Node]:
        places = self._counterparts[:, node.place].tolist()
        return [Node(tree, place) for tree, place in zip(self.resampled, places, strict=True) if place >= 0]

    def thresholds(self, node: Node) -> Floats:
        """Where the split fell, each time it came back."""
        return np.array([other.rules[0]["threshold"] for other in self.counterparts(node)])

    def shares_left(self, node: Node) -> dict[int, float]:
        """For a split by levels: how often each level goes left, of the times it came back and saw that level."""
        own = {code: side for side in (LEFT, RIGHT) for code in node.condition_for(side).codes}
        sides: dict[int, list[int]] = {code: [] for code in own}
        for other in self.counterparts(node):
            theirs = {code: side for side in (LEFT, RIGHT) for code in other.condition_for(side).codes}
            shared = own.keys() & theirs.keys()
            turn = -1 if sum(own[code] * theirs[code] for code in shared) < 0 else 1
            for code in shared:
                sides[code].append(turn * theirs[code])
        return {code: each.count(LEFT) / len(each) for code, each in sides.items() if each}

    def root_label(self, feature: int) -> str:
        return "no split" if feature == NO_SPLIT else self.tree.features[feature].label

    @property
    def root_sentence(self) -> str:
        own, shares = root_feature(self.tree), self.root_shares
        share = f"{percent_text(shares.get(own, 0))} of {count_text(len(self.resampled), 'resample')}"
        opening = (
            f"The tree stays only a root in {share}."
            if own == NO_SPLIT
            else f"{self.root_label(own)} wins the root again in {share}."
        )
        rival = next((feature for feature in shares if feature != own), None)
        if rival is None:
            is_threshold = own != NO_SPLIT and not self.tree.root.feature.has_levels
            return f"{opening[:-1]}; {self._range_text(self.tree.root)}." if is_threshold else opening
        if rival == NO_SPLIT:
            return f"{opening} In {percent_text(shares[rival])} there is no split at all."
        return f"{opening} {self.root_label(rival)} takes it in {percent_text(shares[rival])}."

    @property
    def splits_sentence(self) -> str:
        """The tree must have a split."""
        places = np.flatnonzero(self.tree.structure.is_split)
        if len(places) == 1:
            return self.split_sentence(self.tree.root)
        weakest = Node(self.tree, int(places[self.comebacks[places].argmin()]))
        n_firm = int((self.comebacks > 0.5).sum())
        return (
            f"Of the {len(places):,} splits, {n_firm:,} {'comes' if n_firm == 1 else 'come'} back in most of the "
            f"{len(self.resampled):,} resamples. The least sure is {split_text(weakest)}, "
            f"back in {percent_text(self.comebacks[weakest.place])}."
        )

    def split_sentence(self, node: Node) -> str:
        share = self.comebacks[node.place]
        opening = (
            f"{split_text(node)} comes back in {percent_text(share)} of {len(self.resampled):,} resamples"
        )
        if node.feature.has_levels or not share:
            return f"{opening}."
        return f"{opening}; {self._range_text(node)}."

    def _range_text(self, node: Node) -> str:
        ends = np.quantile(self.thresholds(node), [0.05, 0.95], method="nearest")
        low, high = (value_text(node.feature, end) for end in ends)
        where = f"at {low}" if low == high else f"from {low} to {high}"
        return f"nine times in ten its threshold lies {where}"


def root_feature(tree: Tree) -> int:
    return NO_SPLIT if tree.root.is_leaf else int(tree.root.rules[0]["feature"])
