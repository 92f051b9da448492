"""Cross-validation: a tree for each fold, tried on the rows that it never saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from explorer.analysis.batches import Progress, in_batches
from explorer.analysis.scoring.sequence import Subtrees
from explorer.cart.grow import grow
from explorer.cart.prune import collapse_cps, cut_back
from explorer.cart.records import TIE, Floats, Ints
from explorer.cart.sample import Sample
from explorer.cart.settings import Settings
from explorer.cart.tree import Structure
from explorer.data.columns import cells_of
from explorer.data.dataset import Dataset
from explorer.data.holdout import deal_folds
from explorer.errors import InputError
from explorer.model.tree import Tree

Result = TypeVar("Result")

N_FOLDS, SEED = 10, 1


@dataclass(frozen=True, eq=False)
class Fold:
    rows: Ints  # held out of this fold's tree
    values: Floats  # [feature, held-out row]
    grown: Structure  # from all the other rows
    cp_scale: float  # turns a cp for all the data into this tree's, so that a leaf costs the same per row

    def tree(self, settings: Settings) -> Structure:
        """The fold's tree for settings that are no looser than those it was grown with."""
        return cut_back(self.grown, _scaled(settings, self.cp_scale))


def seeded_folds(sample: Sample, n_folds: int = N_FOLDS, seed: int = SEED) -> Ints:
    """Each row's fold. Every fold gets its share of each class."""
    if len(sample.y) < 2:
        raise InputError("Cross-validation needs two training rows or more. Add rows, or hold fewer out.")
    return deal_folds(sample.y, sample.n_classes > 0, n_folds, seed)


def map_folds(
    use: Callable[[Fold], Result],
    sample: Sample,
    settings: Settings,
    labels: Ints,
    progress: Progress | None = None,
) -> list[Result]:
    """Grow each fold's tree on a thread and hand it to `use`. It can be pruned at `settings.cp` or more."""
    weights = row_weights(sample.y, settings)
    risk_per_weight = _root_risk(sample.y, weights, sample.n_classes) / weights.sum()

    def run(label: int) -> Result:
        kept = labels != label
        own_risk = _root_risk(sample.y[kept], weights[kept], sample.n_classes)
        scale = float(risk_per_weight * weights[kept].sum() / own_risk) if own_risk else 1.0
        grown = grow(sample.take(kept), _scaled(settings, scale), spare_surrogates=False)
        _unround_thresholds(grown)
        rows = np.flatnonzero(~kept)
        return use(Fold(rows, sample.values.take(rows, axis=1), grown, scale))

    return list(in_batches(run, range(int(labels.max()) + 1), sample.values.size, progress))


def row_weights(y: Floats, settings: Settings) -> Floats:
    """A class beyond the tree's own, which only a test file can have, weighs 1."""
    if not settings.class_weights:
        return np.ones(len(y))
    return np.array([*settings.class_weights, 1.0]).take(y.astype(np.int64), mode="clip")


def row_errors(y: Floats, predicted: Floats, is_classifier: bool) -> Floats:
    """0 or 1 for classes, and the squared error for numbers."""
    return (y != predicted).astype(np.float64) if is_classifier else (y - predicted) ** 2


def cp_table(tree: Tree, table: pd.DataFrame, folds: Any = N_FOLDS, seed: int = SEED) -> pd.DataFrame:
    """A row for each subtree that pruning can leave, root first: cp, splits, rel_error, cv_error and cv_std.

    table: the rows that the tree was fitted to.
    folds: a count, or a label for each row of the table.
    """
    dataset = Dataset.encode(table, tree.features, tree.target)
    sample = dataset.sample
    reached = np.bincount(tree.structure.leaves_of(sample.values), minlength=len(tree.structure.nodes))
    if (reached != tree.structure.nodes["rows"])[~tree.structure.is_split].any():
        raise InputError("These are not the rows that the tree was fitted to. Pass the table given to fit.")
    if isinstance(folds, Integral) and int(folds) >= 2:
        labels = seeded_folds(sample, min(int(folds), sample.n_rows), seed)
    else:
        labels = _given_folds(folds, tree, table)
    subtrees = Subtrees.of(tree.structure, tree.settings.cp)
    return cross_validate(subtrees, tree, sample, labels)


def cross_validate(
    subtrees: Subtrees, tree: Tree, sample: Sample, labels: Ints, progress: Progress | None = None
) -> pd.DataFrame:
    """The cp table of a tree's subtrees."""
    settings, tested = tree.settings, subtrees.tested_cps
    weights, unit = row_weights(sample.y, settings), tree.root.risk or 1.0
    if settings.max_leaves is not None:
        needed = settings  # which splits make the limit depends on the tree's own cp
    elif len(subtrees) == 1:
        needed = replace(settings, max_depth=0)
    else:
        needed = replace(settings, cp=float(tested[-1]))

    def add_up(fold: Fold) -> Floats:
        whole = fold.grown if settings.max_leaves is None else fold.tree(settings)
        at_nodes = errors_at_nodes(whole, fold, sample, weights, unit)
        return _errors_of_subtrees(whole, at_nodes, tested * fold.cp_scale)

    errors, spreads = pool_folds(map_folds(add_up, sample, needed, labels, progress), weights)
    columns = {
        "cp": subtrees.cps,
        "splits": subtrees.splits,
        "rel_error": subtrees.rel_errors,
        "cv_error": errors,
        "cv_std": spreads,
    }
    return pd.DataFrame(columns)


def pool_folds(sums: Sequence[Floats], weights: Floats) -> tuple[Floats, Floats]:
    """From each fold's Σwe and Σwe², the total error and its standard error."""
    errors, squares = np.maximum(np.sum(sums, axis=0), 0)
    return errors, np.sqrt(np.maximum(squares - errors**2 / weights.sum(), 0))


def best_step(table: pd.DataFrame) -> int:
    """The row of a cp table with the least cross-validated error; the smallest tree on a tie."""
    errors = table["cv_error"].to_numpy()
    return int(np.argmax(errors <= errors.min() + TIE))


def one_se_limit(table: pd.DataFrame) -> float:
    return float(table[["cv_error", "cv_std"]].iloc[best_step(table)].sum())


def one_se_step(table: pd.DataFrame) -> int:
    """The row of the smallest tree whose error is within one standard error of the least."""
    return int(np.argmax(table["cv_error"].to_numpy() <= one_se_limit(table) + TIE))


def errors_at_nodes(tree: Structure, fold: Fold, sample: Sample, weights: Floats, unit: float) -> Floats:
    """[2, node]: Σwe and Σwe² of the held-out rows that pass through each node, were it a leaf."""
    sums, predictions = np.zeros((2, len(tree.nodes))), tree.nodes["prediction"].copy()
    places, y, weights = tree.leaves_of(fold.values), sample.y[fold.rows], weights[fold.rows]
    while len(places):
        errors = row_errors(y, predictions[places], sample.n_classes > 0) / unit
        np.add.at(sums[0], places, weights * errors)
        np.add.at(sums[1], places, weights * errors**2)
        climbing = places > 0
        places, y, weights = tree.parents[places[climbing]], y[climbing], weights[climbing]
    return sums


def _errors_of_subtrees(tree: Structure, at_nodes: Floats, falling_cps: Floats) -> Floats:
    """[2, cp]: the same sums over the leaves of the tree pruned at each cp, with no pruning done.

    As cp falls, each split appears at one point, and there its children's errors replace its own.
    """
    places = np.flatnonzero(tree.is_split)
    left = tree.nodes["left"][places]
    changes = at_nodes[:, left] + at_nodes[:, left + 1] - at_nodes[:, places]
    appears = np.searchsorted(-(falling_cps + TIE), -collapse_cps(tree)[places], side="right")
    by_cp = [np.bincount(appears, change, len(falling_cps) + 1)[:-1] for change in changes]
    return at_nodes[:, :1] + np.cumsum(by_cp, axis=1)


def _unround_thresholds(tree: Structure) -> None:
    """A held-out 0.15 lies midway between 0.1 and 0.2, so the threshold's last bit decides its side.

    The engine rounds that bit away, for thresholds that people read. Nobody reads a fold's tree, and with
    the bit left in, such rows go where rpart sends them.
    """
    rules = tree.rules
    middle = rules["below"] / 2 + rules["above"] / 2
    np.copyto(rules["threshold"], middle, where=(rules["n_levels"] == 0) & (middle > rules["below"]))


def _root_risk(y: Floats, weights: Floats, n_classes: int) -> float:
    if n_classes:
        return float(np.sort(np.bincount(y.astype(np.int64), weights))[:-1].sum())
    return float(np.var(y - y[0]) * len(y))


def _scaled(settings: Settings, scale: float) -> Settings:
    return replace(settings, cp=settings.cp * scale) if settings.cp else settings


def _given_folds(folds: Sequence[Any], tree: Tree, table: pd.DataFrame) -> Ints:
    if np.ndim(folds) != 1 or len(folds) != len(table):
        raise InputError(
            f"folds must be a whole number from 2 up, or a label for each of the table's {len(table):,} rows."
        )
    has_target = ~np.isnan(tree.target.encode(cells_of(table, tree.target.name)))
    labels, distinct = pd.factorize(np.asarray(folds, dtype=object)[has_target])
    if len(distinct) < 2 or labels.min() < 0:
        raise InputError("Every row needs a fold, and there must be two folds or more. Check the labels.")
    return labels.astype(np.int64)
