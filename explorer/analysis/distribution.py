"""How a node's rows lie along its split's feature: the numbers behind the small chart in each node."""

from dataclasses import dataclass

import numpy as np

from explorer.cart.records import LEFT, RIGHT, Floats, Ints
from explorer.data.dataset import Dataset
from explorer.model.node import Node
from explorer.model.numbers import count_text, short_number_text, value_text
from explorer.model.tree import Tree

MOST_POINTS = 200
_BINS = 20


@dataclass(frozen=True)
class Distribution:
    """Positions run from 0 to 1 across the chart."""

    positions: Floats  # of the rows that the split directs
    y: Floats
    n_bins: int
    cut: float  # always on the edge of a bin
    left_child_first: bool
    labels: tuple[str, str]  # for the two ends of the axis

    def histogram(self, n_classes: int) -> Ints:
        """[bin, class]"""
        bins = np.minimum(self.positions * self.n_bins, self.n_bins - 1).astype(np.int64)
        return np.bincount(
            bins * n_classes + self.y.astype(np.int64), minlength=self.n_bins * n_classes
        ).reshape(-1, n_classes)

    def points(self) -> tuple[Floats, Floats]:
        """The rows, or a seeded sample of them."""
        chosen = np.random.default_rng(0).choice(len(self.y), min(len(self.y), MOST_POINTS), replace=False)
        return self.positions[chosen], self.y[chosen]


class Distributions:
    """Finds each node's rows from its parent's, so a whole tree costs one pass over the rows per depth."""

    def __init__(self, tree: Tree, dataset: Dataset) -> None:
        self.sample = dataset.sample
        self.leaves = tree.structure.leaves_of(self.sample.values)
        self.known_rows = {1: np.arange(len(self.leaves))}

    def rows(self, node: Node) -> Ints:
        if node.number not in self.known_rows:
            above = self.rows(node.path[-2])
            self.known_rows[node.number] = above[node.holds(self.leaves[above])]
        return self.known_rows[node.number]

    def of(self, node: Node) -> Distribution:
        rows = self.rows(node)
        x = self.sample.values[node.rules[0]["feature"]][rows]
        present = ~np.isnan(x)
        spread_out = _over_levels if node.feature.has_levels else _over_numbers
        return spread_out(node, x[present], self.sample.y[rows[present]])


def _over_numbers(node: Node, x: Floats, y: Floats) -> Distribution:
    low, high, threshold = x.min(), x.max(), node.rules[0]["threshold"]
    width = (high - low) / _BINS
    # Values often lie on a grid, such as tenths. Each bin must span as many of its points as the next.
    step = np.diff(np.unique([low, high, *x[:500]])).min()
    width = np.ceil(width / step) * step if width / 50 < step < 10 * width else width
    bins_below = np.ceil((threshold - low) / width)
    n_bins = int(bins_below + np.floor((high - threshold) / width) + 1)
    positions = ((x - threshold) / width + bins_below) / n_bins
    first, last = (
        value_text(node.feature, end)[:10] if node.feature.kind == "date" else short_number_text(end)
        for end in (low, high)
    )
    return Distribution(
        positions, y, n_bins, bins_below / n_bins, node.rules[0]["less_side"] == LEFT, (first, last)
    )


def _over_levels(node: Node, x: Floats, y: Floats) -> Distribution:
    sides = [node.condition_for(side) for side in (LEFT, RIGHT)]
    codes = [code for side in sides for code in side.codes]
    slots = np.zeros(len(node.feature.levels))
    slots[codes] = np.arange(len(codes))
    jitter = np.random.default_rng(0).uniform(0.25, 0.75, len(x))
    first, last = (
        ", ".join(side.level_labels) if len(side.codes) < 3 else count_text(len(side.codes), "level")
        for side in sides
    )
    positions = (slots[x.astype(np.int64)] + jitter) / len(codes)
    return Distribution(positions, y, len(codes), len(sides[0].codes) / len(codes), True, (first, last))
