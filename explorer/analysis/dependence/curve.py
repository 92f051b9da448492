"""Dependence on one feature: the tree's curve and the nodes behind its jumps, single rows' curves, and a forest's."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.analysis.batches import Progress, in_batches
from explorer.analysis.dependence.average import average, node_outputs
from explorer.analysis.dependence.grid import Grid, features_with_values
from explorer.analysis.dependence.steps import rounding_noise
from explorer.analysis.features.importance import importance_by_place
from explorer.analysis.stability.forest import Forest
from explorer.cart.records import Floats, Ints
from explorer.data.dataset import Dataset
from explorer.model.node import Node
from explorer.model.tree import Tree

MOST_FOREST_STEPS = 2_000


class Cause(NamedTuple):
    node: Node
    rank: int  # 0 for its split, or else that surrogate


class Jump(NamedTuple):
    cell: int  # the step that it leads into
    threshold: str
    causes: list[Cause]


@dataclass(frozen=True, eq=False)
class Curve:
    """An output is a class's probability, or a regression's one prediction."""

    tree: Tree
    grid: Grid
    means: Floats  # [step, output]
    usual: Floats  # by output: the mean prediction for the rows as they are
    # An entry for each rule that sends some row different ways as the feature changes.
    places: Ints
    ranks: Ints
    thresholds: Floats
    effects: Floats  # [entry, output]: what it adds to the curve at its threshold

    @classmethod
    def of(cls, tree: Tree, dataset: Dataset, feature: int) -> "Curve":
        grid, structure = Grid.of([tree], dataset, feature), tree.structure
        result = average(tree, dataset.sample.values, {feature: grid.values})
        places, ranks, rules = structure.rules_in_use()
        at = structure.nodes["first_rule"][places] + ranks
        acts, is_leaf = result.parted[at] > 0, ~structure.is_split
        usual = np.average(node_outputs(tree)[is_leaf], axis=0, weights=structure.nodes["rows"][is_leaf])
        entries = places[acts], ranks[acts], rules["threshold"][acts], result.jumps[at[acts]]
        return cls(tree, grid, result.means, usual, *entries)

    def is_flat(self, outputs: list[int]) -> bool:
        return not len(self.jump_cells(outputs))

    def causes(self) -> list[Cause]:
        return [self._cause(entry) for entry in range(len(self.places))]

    def jump_cells(self, outputs: list[int]) -> Ints:
        """The steps at whose start any of these outputs changes, the largest change first."""
        sizes = np.abs(np.diff(self.means[:, outputs], axis=0)).max(axis=1, initial=0)
        return 1 + np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > rounding_noise(self.tree))]

    def jumps(self, outputs: list[int], most: int) -> list[Jump]:
        """The largest jumps of a number's curve."""
        cells = self.jump_cells(outputs)[:most].tolist()
        bounds = self.grid.bounds(self.tree, cells)
        return [Jump(cell, bounds[cell].text, self.causes_at(cell, outputs)) for cell in cells]

    def causes_at(self, cell: int, outputs: list[int]) -> list[Cause]:
        """Several nodes can share a threshold. Those that move these outputs there, the most first."""
        entries = np.flatnonzero(self.thresholds == self.grid.values[cell])
        sizes = np.abs(self.effects[entries][:, outputs]).max(axis=1)
        return [
            self._cause(entry)
            for entry in entries[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
        ]

    def _cause(self, entry: int) -> Cause:
        return Cause(Node(self.tree, int(self.places[entry])), int(self.ranks[entry]))


class RowCurves(NamedTuple):
    """Individual conditional expectation (ICE): the curves of which partial dependence is the mean."""

    rows: Ints  # their places in the data set
    values: Floats  # [row, step, output]

    @classmethod
    def of(cls, curve: Curve, dataset: Dataset, most: int) -> "RowCurves":
        """Of all rows, or of a seeded sample of `most`."""
        tree, values = curve.tree, dataset.sample.values
        rows = np.sort(np.random.default_rng(0).permutation(values.shape[1])[:most])

        def predict(row: int) -> Floats:
            copies = values[:, [row]].repeat(len(curve.grid.values), axis=1)
            copies[curve.grid.axis.place] = curve.grid.values
            return node_outputs(tree)[tree.structure.leaves_of(copies)]

        return cls(rows, np.array([predict(row) for row in rows]))


class ForestCurve(NamedTuple):
    """For classes, the mean share of the trees that vote for each; for numbers, the mean prediction."""

    grid: Grid
    means: Floats  # [step, output]

    @classmethod
    def of(cls, forest: Forest, feature: int, progress: Progress | None = None) -> "ForestCurve":
        values = forest.dataset.sample.values
        grid = Grid.of(forest.members, forest.dataset, feature, MOST_FOREST_STEPS)

        def votes(tree: Tree) -> Floats:
            predictions = tree.structure.nodes["prediction"][:, None]
            outputs = (
                (predictions == np.arange(len(tree.target.levels))) * 1.0 if tree.is_classifier else None
            )
            return average(tree, values, {feature: grid.values}, outputs).means

        # The forest's vote is a mean over its trees, so its curve is the mean of theirs.
        total = sum(in_batches(votes, forest.members, 8 * values.shape[1], progress), np.zeros(1))
        return cls(grid, total / len(forest.members))


def leading_features(tree: Tree, dataset: Dataset, most: int) -> list[int]:
    """Those that the tree splits on, then its best surrogates to make up the number; the most important first."""
    ranked = importance_by_place(tree)
    ranked = ranked[ranked.index.isin(features_with_values(dataset))]
    chosen = ranked.sort_values("primary", ascending=False, kind="stable").index[:most]
    return ranked.index[ranked.index.isin(chosen)].tolist()
