"""Row influence: exactly what happens to a tree when each row in turn is left out."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.analysis.batches import in_batches
from explorer.analysis.compare import KINDS, matched_nodes, prediction_change, predictions_of
from explorer.analysis.validation import Progress
from explorer.cart.match import CLASS, SAME
from explorer.cart.prune import cut_back
from explorer.cart.records import Ints
from explorer.cart.sample import Sample
from explorer.cart.without import LeaveOneOut
from explorer.data.columns import cells_of
from explorer.data.dataset import encode_features
from explorer.errors import InputError
from explorer.model.tree import Tree

_EFFECT = np.dtype(
    [("prediction_change", "f8"), ("splits_changed", "i8"), ("kind", "i8"), ("depth", "f8"), ("leaves", "i8")]
)


def row_influence(tree: Tree, table: pd.DataFrame) -> pd.DataFrame:
    """What changes when the tree is refitted without each row of `table`, the table that it was fitted to.

    prediction_change: over all rows, the share of predicted classes that differ, or the mean absolute difference.
    splits_changed: how many splits differ. A branch that is added or lost counts once.
    structure_change: the gravest change: "feature", "added", "lost", "levels", "threshold" or "none".
    change_depth: the depth of the highest changed split; NaN if there is none.
    leaves_change: the leaves gained or lost.
    rank: 1 for the row that matters most, by changed predictions and then by change of structure.

    The refitted trees keep this tree's settings, its class weights included.
    """
    if tree.by_hand:
        raise InputError("A tree built by hand cannot be refitted. Use a tree from explorer.fit.")
    y = tree.target.encode(cells_of(table, tree.target.name))
    has_target = ~np.isnan(y)
    if has_target.sum() != tree.root.rows:
        raise _other_rows()
    # Rows without a target teach the tree nothing, but their predictions count.
    n_levels = np.array([len(column.levels) * (column.kind == "category") for column in tree.features])
    values = encode_features(table, tree.features)
    sample = Sample.sort(values, n_levels, np.nan_to_num(y), len(tree.target.levels)).take(has_target)
    influence = Influence(tree, sample)
    pairs = matched_nodes(tree, cut_back(influence.refits.grown, tree.settings))
    if (pairs[:, 2] != SAME).any():
        raise _other_rows()
    influence.examine(np.flatnonzero(has_target))
    return influence.ranking(np.arange(len(table))).sort_index().set_axis(table.index)


def _other_rows() -> InputError:
    return InputError("These are not the rows that the tree was fitted to. Pass the table given to fit.")


class Influence:
    """The effects found so far. Each row is examined once, so interrupted work is taken up where it stopped."""

    def __init__(self, tree: Tree, sample: Sample) -> None:
        if sample.n_rows < 2:
            raise InputError("A tree needs at least one row, so the last row cannot be deleted.")
        self.tree, self.sample = tree, sample
        self.refits = LeaveOneOut(sample, tree.settings)
        self.predictions = predictions_of(tree, sample.values)
        self.is_examined = np.zeros(len(sample.y), np.bool_)
        self._effects = np.full(len(sample.y), np.array((0, 0, SAME, np.nan, 0), _EFFECT))

    def examine(self, rows: Ints, progress: Progress | None = None) -> None:
        waiting = rows[~self.is_examined[rows]].tolist()
        effects = in_batches(self._effect_of, waiting, self.sample.values.size, progress)
        for row, effect in zip(waiting, effects, strict=True):
            self._effects[row], self.is_examined[row] = effect, True

    def ranking(self, rows: Ints | None = None) -> pd.DataFrame:
        """`row_influence`'s columns for the examined rows, indexed by place, the row that matters most first."""
        rows = np.flatnonzero(self.is_examined) if rows is None else rows
        effects = self._effects[rows]
        # Mirror-image rows must tie, in whatever order their means were added up.
        change = effects["prediction_change"]
        rounded = np.round(change / (change.max(initial=0) or 1), 9)
        order = np.lexsort((-effects["splits_changed"], effects["depth"], effects["kind"], -rounded))
        effects = effects[order]
        columns = {
            "prediction_change": effects["prediction_change"],
            "splits_changed": effects["splits_changed"],
            "structure_change": np.array([*KINDS, "none"])[effects["kind"]],
            "change_depth": effects["depth"],
            "leaves_change": effects["leaves"],
            "rank": np.arange(1, len(rows) + 1),
        }
        return pd.DataFrame(columns, index=rows[order])

    def _effect_of(self, row: int) -> tuple[float, int, int, float, int]:
        tree = self.tree
        after = replace(tree, structure=self.refits.without(row))
        predictions = predictions_of(after, self.sample.values)
        change = prediction_change(self.predictions, predictions, tree.is_classifier)
        pairs = matched_nodes(tree, after.structure)
        changed = pairs[pairs[:, 2] < CLASS]
        if not len(changed):
            return change, 0, SAME, np.nan, 0
        depth = tree.structure.nodes["depth"][changed[0, 0]]
        return change, len(changed), changed[:, 2].min(), depth, after.n_leaves - tree.n_leaves
