"""Dependence on two features at once, and where the rows lie between them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.analysis.dependence.average import average, node_outputs
from explorer.analysis.dependence.grid import Grid
from explorer.analysis.dependence.steps import rounding_noise
from explorer.cart.records import Flags, Floats
from explorer.data.dataset import Dataset
from explorer.model.conditions import Condition
from explorer.model.tree import Tree

# For each feature. A map has about this many pixels across, and a surface with more is slow to turn.
MOST_MAP_STEPS, MOST_SURFACE_STEPS = 600, 50


@dataclass(frozen=True, eq=False)
class Pair:
    tree: Tree
    dataset: Dataset
    grids: tuple[Grid, Grid]  # across, then up
    output: int  # a class's index; 0 for regression
    means: Floats  # [step across, step up]

    @classmethod
    def of(
        cls, tree: Tree, dataset: Dataset, features: tuple[int, int], output: int, most: int = MOST_MAP_STEPS
    ) -> "Pair":
        across, up = (Grid.of([tree], dataset, feature, most) for feature in features)
        grids = {grid.axis.place: grid.values for grid in (across, up)}
        means = average(tree, dataset.sample.values, grids, node_outputs(tree)[:, [output]]).means
        return cls(tree, dataset, (across, up), output, means[..., 0])

    @cached_property
    def points(self) -> Floats:
        """[axis, row]: the rows that have a place on both axes."""
        positions = np.array([grid.positions for grid in self.grids])
        return positions[:, ~np.isnan(positions).any(axis=0)]

    @cached_property
    def bins(self) -> list[Floats]:
        """The edges of a coarse mesh, fine enough to follow the rows without showing every gap between two."""
        most = int(np.clip(math.sqrt(self.points.shape[1]) / 1.5, 3, 20))
        return [np.unique([grid.axis.low, *grid.bins(most)[1:-1], grid.axis.high]) for grid in self.grids]

    @cached_property
    def is_empty(self) -> Flags:
        """[bin across, bin up]"""
        return np.histogram2d(self.points[0], self.points[1], self.bins)[0] == 0

    def peak(self) -> list[Condition]:
        """Conditions that are enough for the highest mean. A feature that may then have any value has none."""
        is_top = self.means >= self.means.max() - rounding_noise(self.tree)
        i, j = np.unravel_index(is_top.argmax(), is_top.shape)
        across = _stretch(self.grids[0], is_top[:, j], int(i))
        up = _stretch(self.grids[1], is_top[across].all(axis=0), int(j))
        conditions = []
        for grid, cells in zip(self.grids, (across, up), strict=True):
            if len(cells) < grid.n_steps:
                first, last = grid.conditions(self.tree, [cells[0], cells[-1]])
                codes = sorted(map(int, grid.values[cells])) if grid.column.has_levels else []
                conditions.append(replace(first, high=last.high, codes=tuple(codes)))
        return conditions

    @property
    def interaction(self) -> float:
        """The most by which the effect of one feature differs from one step of the other to another."""
        relative = self.means - self.means[:1]
        return float(np.ptp(relative, axis=1).max())


def _stretch(grid: Grid, is_wanted: Flags, cell: int) -> list[int]:
    """The wanted steps that can be named together with `cell`: any categories, or else its neighbours."""
    if grid.column.kind == "category":
        return np.flatnonzero(is_wanted).tolist()
    runs = np.cumsum(~is_wanted)
    return np.flatnonzero(is_wanted & (runs == runs[cell])).tolist()
