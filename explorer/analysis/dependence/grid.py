"""A feature's steps as a picture lays them out, and how the rows lie along it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.analysis.dependence.steps import at_most, step_starts
from explorer.analysis.maps.plane import Axis, Plane
from explorer.cart.records import Floats, Ints
from explorer.data.columns import Column
from explorer.data.dataset import Dataset
from explorer.model.conditions import Bound, Condition
from explorer.model.numbers import threshold_text
from explorer.model.tree import Tree

MOST_LEVELS = 40


@dataclass(frozen=True, eq=False)
class Grid:
    axis: Axis
    x: Floats  # the feature's value in each training row
    values: Floats  # one from each step that is drawn, from left to right
    n_steps: int  # more than len(values) if some are left out

    @classmethod
    def of(cls, trees: Sequence[Tree], dataset: Dataset, feature: int, most: int | None = None) -> "Grid":
        """`most` thins out a number's steps. Of many levels, the commonest are kept."""
        axis, x = Plane.of(dataset, [feature]).x, dataset.sample.values[feature]
        if not axis.column.has_levels:
            starts = step_starts(trees, feature, x, dataset.sample.has_missing)
            return cls(axis, x, at_most(starts, most or len(starts)), len(starts))
        counts = np.bincount(x[~np.isnan(x)].astype(np.int64), minlength=len(axis.codes))
        common = set(np.argsort(-counts, kind="stable")[:MOST_LEVELS].tolist())
        # The rare levels move off the end of the axis.
        codes = tuple(sorted(axis.codes, key=lambda code: code not in common))
        axis = replace(axis, codes=codes, high=len(common) - 0.5)
        return cls(axis, x, np.array(codes[:MOST_LEVELS], np.float64), len(codes))

    @property
    def column(self) -> Column:
        return self.axis.column

    @property
    def level_labels(self) -> list[str]:
        """Of the levels that are drawn, from left to right."""
        return [self.column.level_labels[int(code)] for code in self.values]

    @property
    def is_thinned(self) -> bool:
        """Whether some of a number's steps stand for their neighbours too."""
        return len(self.values) < self.n_steps and not self.column.has_levels

    @property
    def edges(self) -> Floats:
        """Where the steps begin and end on the axis."""
        if self.column.has_levels:
            return np.arange(-0.5, len(self.values), dtype=np.float64)
        return np.array([self.axis.low, *self.values[1:], self.axis.high])

    @cached_property
    def positions(self) -> Floats:
        """Where each row lies on the axis. NaN if it has no place there."""
        positions = self.axis.positions(self.x)
        return np.where(positions <= self.axis.high, positions, np.nan)

    def bins(self, most: int) -> Floats:
        """The edges of equal bins that hold every row: one for each level, or for each value if they are few."""
        if self.column.has_levels:
            return self.edges
        low, high = self.axis.seen
        # Values often lie on a grid, such as tenths. Each bin must span as many of its points as the next.
        gap = np.fmin.reduce(np.diff(np.unique(self.x)), initial=high - low or max(abs(low), 1))
        width = gap * np.ceil((high - low + gap) / most / gap)
        return low - gap / 2 + width * np.arange((high - low + gap / 2) // width + 2)

    def histogram(self, most: int) -> tuple[Floats, Ints]:
        """The bins' edges and counts."""
        edges = self.bins(most)
        return edges, np.bincount(
            edges[1:-1].searchsorted(self.positions[~np.isnan(self.positions)]), minlength=len(edges) - 1
        )

    def conditions(self, tree: Tree, cells: Sequence[int]) -> list[Condition]:
        """What the values in those steps have in common. The grid must be this tree's."""
        if self.column.has_levels:
            return [Condition(self.column, codes=(int(self.values[cell]),)) for cell in cells]
        bounds = self.bounds(tree, [*cells, *(cell + 1 for cell in cells)])
        return [Condition(self.column, bounds.get(cell), bounds.get(cell + 1)) for cell in cells]

    def bounds(self, tree: Tree, cells: Sequence[int]) -> dict[int, Bound]:
        """The thresholds at which those steps of a number begin, worded as in the tree. The first step has none."""
        rules = tree.structure.rules[tree.structure.rules["feature"] == self.axis.place]

        def bound(threshold: float) -> Bound:
            rule = rules[np.argmax(rules["threshold"] == threshold)]
            return Bound(
                threshold, threshold_text(self.column, threshold, float(rule["below"]), float(rule["above"]))
            )

        return {cell: bound(float(self.values[cell])) for cell in set(cells) if 0 < cell < len(self.values)}

    def step_texts(self, tree: Tree, cells: Sequence[int]) -> list[str]:
        if len(self.values) == 1 and not self.column.has_levels:
            return [f"{self.column.label} has any value" for _ in cells]
        return [condition.text() for condition in self.conditions(tree, cells)]


def features_with_values(dataset: Dataset) -> list[int]:
    """A column that is blank throughout has no axis to draw."""
    sample = dataset.sample
    return [place for place, x in enumerate(sample.values) if not np.isnan(x[sample.order[place, 0]])]
