"""One node of a tree, in the data's own terms."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from explorer.cart.records import LEFT, RIGHT, Flags, Floats, Ints, Record, Records
from explorer.data.columns import Column
from explorer.model.conditions import Condition, merge

if TYPE_CHECKING:
    from explorer.model.tree import Tree


@dataclass(frozen=True)
class Node:
    """A light view of `tree.structure.nodes[place]`."""

    tree: "Tree"
    place: int

    @property
    def record(self) -> Record:
        return self.tree.structure.nodes[self.place]

    @property
    def number(self) -> int:
        return int(self.record["number"])

    @property
    def name(self) -> str:
        return f"{'Leaf' if self.is_leaf else 'Node'} {self.number}"

    @property
    def depth(self) -> int:
        return int(self.record["depth"])

    @property
    def rows(self) -> int:
        return int(self.record["rows"])

    @property
    def share(self) -> float:
        """Its share of all training rows."""
        return self.rows / self.tree.root.rows

    @property
    def risk(self) -> float:
        return float(self.record["risk"])

    @property
    def gain(self) -> float:
        return float(self.record["gain"])

    @property
    def impurity(self) -> float:
        """Gini, entropy or mean squared error."""
        return float(self.record["total_impurity"] / self.record["weight"])

    @property
    def spread(self) -> float:
        """For regression, the standard deviation of its rows."""
        return math.sqrt(self.impurity)

    @property
    def value(self) -> float:
        """The index of the class that it predicts, or its mean."""
        return float(self.record["prediction"])

    @property
    def prediction_text(self) -> str:
        return self.tree.prediction_text(self.value)

    @property
    def class_counts(self) -> list[int]:
        return self.tree.structure.class_counts[self.place].astype(int).tolist()

    @property
    def probabilities(self) -> Floats:
        return self.tree.probabilities[self.place]

    @property
    def is_leaf(self) -> bool:
        return not self.record["left"]

    @property
    def children(self) -> tuple["Node", ...]:
        """Left then right, or none."""
        left = int(self.record["left"])
        return (Node(self.tree, left), Node(self.tree, left + 1)) if left else ()

    @property
    def parent(self) -> "Node | None":
        return Node(self.tree, int(self.tree.structure.parents[self.place])) if self.place else None

    @property
    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def rules(self) -> Records:
        """Its split and then its surrogates, best first."""
        first = self.record["first_rule"]
        return self.tree.structure.rules[first : first + self.record["n_rules"]]

    @property
    def feature(self) -> Column:
        """The feature that it splits on. A leaf has none."""
        return self.tree.features[self.rules[0]["feature"]]

    def condition_for(self, side: int, rank: int = 0) -> Condition:
        """What sends a row to `side`: by the split (rank 0), or by that surrogate."""
        rule = self.rules[rank]
        return Condition.of_rule(self.tree.features[rule["feature"]], rule, self.tree.structure.levels, side)

    @property
    def condition(self) -> Condition:
        """The condition on the edge into it. The root has none."""
        assert self.parent is not None
        return self.parent.condition_for(RIGHT if self.number % 2 else LEFT)

    @property
    def conditions(self) -> list[Condition]:
        """Everything on the way from the root, with repeated features merged."""
        return merge(node.condition for node in self.path[1:])

    def holds(self, places: Ints) -> Flags:
        """For each place, whether the node there is this one or lies below it."""
        nodes = self.tree.structure.nodes
        return nodes["number"][places] >> np.maximum(nodes["depth"][places] - self.depth, 0) == self.number
