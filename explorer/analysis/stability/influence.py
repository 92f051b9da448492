"""Row influence: exactly what happens to a tree when each row in turn is left out."""

import math
import time

import numpy as np
import pandas as pd

from explorer.analysis.batches import Progress, in_batches
from explorer.analysis.stability.compare import KINDS, matched_nodes, ordered_features
from explorer.cart.match import SAME
from explorer.cart.prune import cut_back
from explorer.cart.records import Ints
from explorer.cart.refit import EFFECT
from explorer.cart.sample import Sample
from explorer.cart.without import LeaveOneOut
from explorer.data.columns import cells_of
from explorer.data.dataset import encode_features
from explorer.errors import InputError
from explorer.model.tree import Tree

# A refit reads about an eighth of the cells, so a job of this many is brief.
_CELLS_PER_JOB, _MOST_ROWS_PER_JOB = 4_000_000, 128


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
        self.refits = LeaveOneOut(sample, tree.settings, tree.structure, ordered_features(tree))
        self.is_examined = np.zeros(len(sample.y), np.bool_)
        self._effects = np.full(len(sample.y), np.array((0, 0, SAME, np.nan, tree.n_leaves), EFFECT))

    def examine(self, rows: Ints, progress: Progress | None = None, seconds: float = math.inf) -> None:
        """After `seconds`, the other rows are left for later."""
        deadline = time.monotonic() + seconds
        waiting, cells = rows[~self.is_examined[rows]], self.sample.values.size
        size = min(max(1, _CELLS_PER_JOB // cells), _MOST_ROWS_PER_JOB)
        jobs = [waiting[start : start + size] for start in range(0, len(waiting), size)]
        for job, effects in zip(
            jobs, in_batches(self.refits.effects, jobs, size * cells // 8, progress), strict=True
        ):
            self._effects[job], self.is_examined[job] = effects, True
            if time.monotonic() > deadline:
                return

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
            "leaves_change": effects["leaves"] - self.tree.n_leaves,
            "rank": np.arange(1, len(rows) + 1),
        }
        return pd.DataFrame(columns, index=rows[order])
