"""Any division of a node's rows into two sides, with its cost and gain worked out as a textbook does it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from explorer.analysis.search import NodeSearch
from explorer.cart.numeric import midpoint
from explorer.cart.records import LEFT, RIGHT, TIE, Floats, Rows
from explorer.model.conditions import Condition
from explorer.model.tree import Tree

MEASURES = ("Gini", "entropy", "misclassification")


def impurity_of(shares: Floats, measure: str) -> Floats:
    """One of MEASURES, for class shares along the last axis."""
    if measure == "Gini":
        return (shares * (1 - shares)).sum(axis=-1)
    if measure == "entropy":
        return (shares * np.log2(1 / np.where(shares > 0, shares, 1))).sum(axis=-1)
    return 1 - shares.max(axis=-1)


@dataclass(frozen=True, eq=False)
class Side:
    """A summary of some rows. Adding two gives the summary of all their rows."""

    tree: Tree
    rows: int
    counts: Floats  # by class; empty for regression
    mean: float = 0.0
    squared_errors: float = 0.0

    @classmethod
    def of(cls, search: NodeSearch, rows: Rows) -> "Side":
        tree, y = search.node.tree, search.sample.y[rows]
        if tree.is_classifier:
            counts = np.bincount(y.astype(np.int64), minlength=search.sample.n_classes)
            return cls(tree, len(y), counts.astype(np.float64))
        if not len(y):
            return cls(tree, 0, y)
        # Measuring from one of the values keeps a constant target's error at exactly 0.
        offsets = y - y[0]
        offset = offsets.sum() / len(y)
        return cls(tree, len(y), np.empty(0), float(y[0] + offset), float(((offsets - offset) ** 2).sum()))

    def __add__(self, other: "Side") -> "Side":
        if not self.rows:
            return other
        rows, gap = self.rows + other.rows, other.mean - self.mean
        between = gap**2 * self.rows * other.rows / rows
        within = self.squared_errors + other.squared_errors
        mean = self.mean + gap * other.rows / rows
        return Side(self.tree, rows, self.counts + other.counts, mean, within + between)

    @cached_property
    def class_weights(self) -> Floats:
        """The weight of its rows of each class."""
        return self.counts * (self.tree.settings.class_weights or 1)

    @cached_property
    def weight(self) -> float:
        return float(self.class_weights.sum()) if self.tree.is_classifier else self.rows

    @property
    def shares(self) -> Floats:
        return self.class_weights / (self.weight or 1)

    @cached_property
    def impurity(self) -> float:
        """Gini, entropy or MSE, whichever the tree uses."""
        if self.tree.is_classifier:
            return float(impurity_of(self.shares, self.tree.impurity_name))
        return self.squared_errors / (self.rows or 1)


def weighted_cost(sides: tuple[Side, Side]) -> float:
    """The sides' impurities, each counted by its share of the weight."""
    return sum(side.weight * side.impurity for side in sides) / sum(side.weight for side in sides)


@dataclass(frozen=True, eq=False)
class Division:
    """Of the node's rows that have the feature. The first side has the lower values, or the levels named."""

    conditions: tuple[Condition, Condition]
    sides: tuple[Side, Side]
    whole: Side  # both sides together

    @property
    def cost(self) -> float:
        return weighted_cost(self.sides)

    @property
    def fall(self) -> float:
        fall = self.whole.impurity - self.cost
        return fall if fall > TIE * self.whole.impurity else 0.0

    @property
    def gain(self) -> float:
        return self.whole.weight * self.fall

    @property
    def fewest_rows(self) -> int:
        return min(side.rows for side in self.sides)

    @property
    def is_allowed(self) -> bool:
        return self.fewest_rows >= self.whole.tree.settings.leaf_rows


def divide(search: NodeSearch, feature: int, by: float | Collection[int]) -> Division:
    """Divide at a threshold, or into the levels with these codes and the rest."""
    column, rows = search.dataset.features[feature], search.rows_with(feature)
    x = search.sample.values[feature][rows]
    if isinstance(by, Collection):
        is_first = np.isin(x, list(by))
        one, other = (tuple(np.unique(part).astype(int).tolist()) for part in (x[is_first], x[~is_first]))
        conditions = Condition(column, codes=one), Condition(column, codes=other)
    else:
        is_first = x < by
        neighbours = (x[is_first][-1], x[~is_first][0]) if is_first.any() and not is_first.all() else (by, by)
        # The search's own thresholds are worded as in the tree; any other is written out in full.
        is_midway = midpoint(*neighbours) == by
        conditions = threshold_conditions(search, feature, by, *(neighbours if is_midway else (by, by)))
    first, second = Side.of(search, rows[is_first]), Side.of(search, rows[~is_first])
    return Division(conditions, (first, second), first + second)


def threshold_conditions(
    search: NodeSearch, feature: int, threshold: float, below: float, above: float
) -> tuple[Condition, Condition]:
    """x < threshold and x ≥ threshold, in enough digits to part `below` from `above`."""
    rule = {"n_levels": 0, "less_side": LEFT, "threshold": threshold, "below": below, "above": above}
    column, no_levels = search.dataset.features[feature], search.work.levels[:0]
    return Condition.of_rule(column, rule, no_levels, LEFT), Condition.of_rule(column, rule, no_levels, RIGHT)


def sides_of_each_cut(parts: Sequence[Side]) -> Iterator[tuple[Side, Side]]:
    """For each gap in a row of parts: all those before it, and all those after."""
    after = list(accumulate(reversed(parts[1:])))
    return zip(accumulate(parts[:-1]), reversed(after), strict=True)
