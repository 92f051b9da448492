"""A tree as it grows, one split at a time, always opening the split of largest gain."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from explorer.analysis.stability.compare import split_text
from explorer.cart.prune import splits_by_gain
from explorer.cart.records import Floats, Ints
from explorer.model.node import Node
from explorer.model.numbers import count_text, figure_text, percent_text
from explorer.model.tree import Tree


@dataclass(frozen=True, eq=False, repr=False)
class YoungTree(Tree):
    """It keeps the grown tree's colour scale, so that a node has one colour at every step."""

    grown: Tree = field(kw_only=True)

    @cached_property
    def prediction_range(self) -> tuple[float, float]:
        return self.grown.prediction_range


@dataclass(frozen=True)
class Growth:
    """Step 0 is the root alone, and step k has k splits."""

    tree: Tree

    @cached_property
    def places(self) -> Ints:
        return np.fromiter(splits_by_gain(self.tree.structure), np.int64)

    @property
    def last_step(self) -> int:
        return len(self.places)

    @cached_property
    def impurities(self) -> Floats:
        """By step: the leaves' impurities, each counted by its share of the weight."""
        nodes = self.tree.structure.nodes
        totals, lefts = nodes["total_impurity"], nodes["left"][self.places]
        # Not the gains, which leave out rows that lack the split's feature.
        falls = totals[self.places] - totals[lefts] - totals[lefts + 1]
        # Adding up from the last step makes a tree of pure leaves end at exactly 0.
        rising = np.cumsum([totals[~self.tree.structure.is_split].sum(), *falls[::-1]])
        return rising[::-1] / nodes["weight"][0]

    def newest_split(self, step: int) -> Node:
        return Node(self.tree, int(self.places[step - 1]))

    def tree_at(self, step: int) -> Tree:
        keep = np.zeros(len(self.tree.structure.nodes), np.bool_)
        keep[self.places[:step]] = True
        young = replace(self.tree, structure=self.tree.structure.keeping_splits(keep))
        return YoungTree(**vars(young), grown=self.tree)

    def sentence(self, step: int) -> str:
        name, now = self.tree.impurity_name, self.impurities[step]
        if not step:
            rows = count_text(self.tree.root.rows, "row")
            return f"Before any split, all {rows} are in one leaf, whose {name} is {figure_text(now)}."
        node = self.newest_split(step)
        return (
            f"Split {step:,} of {self.last_step:,} divides the {node.rows:,} rows of node {node.number} by "
            f"{split_text(node)}. The tree's {name} falls from {figure_text(self.impurities[step - 1])} to "
            f"{figure_text(now)}, which is {percent_text(now / self.impurities[0])} of where it began."
        )
