"""Permutation importance: how much worse the tree predicts rows it never saw, once a feature is shuffled."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.analysis.batches import Progress, stage
from explorer.analysis.features.importance import deciding_rules, importance_by_place
from explorer.analysis.scoring.held_out import held_out
from explorer.analysis.scoring.scores import Measure, fold_trees
from explorer.analysis.scoring.validation import row_errors, row_weights
from explorer.cart.records import Flags, Floats, Ints
from explorer.model.study import Study
from explorer.model.tree import Tree

N_SHUFFLES, MOST_ROWS = 10, 10_000

# To be pointed out, a feature must earn this share of the splits' gain, and keep less than that of its worth.
_NOTABLE_SHARE, _MOSTLY_LOST = 0.02, 0.2


class Losses(NamedTuple):
    """A loss is a fall in accuracy or a rise in RMSE."""

    each: Floats  # [feature, shuffle]
    is_clear: Flags  # by feature: the rows' errors rise by more than two standard errors
    n_rows: int  # that were scored

    @property
    def mean(self) -> Floats:
        return self.each.mean(axis=1)

    @property
    def spread(self) -> Floats:
        """The standard deviation over the shuffles."""
        return self.each.std(axis=1, ddof=1)


@dataclass(frozen=True, eq=False)
class Permutation:
    measure: Measure
    is_held_out: bool  # or else out of fold
    n_unseen: int  # more than unseen.n_rows if those are a sample
    unseen: Losses
    training: Losses
    training_only: Flags  # by feature
    is_split_on: Flags  # [tree that predicts unseen rows, feature]

    @property
    def rows_name(self) -> str:
        return "held-out rows" if self.is_held_out else "out-of-fold rows"


def permutation_importance(study: Study, progress: Progress | None = None) -> Permutation:
    """On the held-out rows if there are any, or else on each row by the fold tree that never saw it."""

    sample, measure, held = study.dataset.sample, Measure.of(study), held_out(study)
    rows = held or sample
    if held:
        tree, judges = study.tree, [(study.tree, np.arange(len(held.y)))]
    else:
        tree, judges = study.cart_tree, fold_trees(study, stage(progress, 0, 1 / 3))
    unseen = shuffled_losses(judges, rows.values, rows.y, measure, stage(progress, 1 / 3, 2 / 3))
    training = shuffled_losses(
        [(tree, np.arange(len(sample.y)))], sample.values, sample.y, measure, stage(progress, 2 / 3, 1)
    )

    gains = importance_by_place(tree)["primary"].sort_index().to_numpy()
    looks_important = (gains >= _NOTABLE_SHARE * gains.sum()) & training.is_clear
    is_not = ~unseen.is_clear & (unseen.mean < _MOSTLY_LOST * training.mean)
    is_split_on = np.array(
        [np.isin(np.arange(len(gains)), judge.structure.splits["feature"]) for judge, _ in judges]
    )
    return Permutation(
        measure, held is not None, len(rows.y), unseen, training, looks_important & is_not, is_split_on
    )


def shuffled_losses(
    judges: list[tuple[Tree, Ints]],
    values: Floats,
    y: Floats,
    measure: Measure,
    progress: Progress | None = None,
) -> Losses:
    """Each judge is a tree and the rows that it predicts.

    A feature is shuffled among all the rows. Within a fold of one or two rows, a shuffle would change nothing.
    """
    rng, n_rows = np.random.default_rng(0), len(y)
    donors = np.array([rng.permutation(n_rows) for _ in range(N_SHUFFLES)])
    is_scored = rng.permutation(n_rows) < MOST_ROWS
    has_missing = np.asarray(np.isnan(values).any(axis=1))
    parts = [_Part(tree, values, y, rows[is_scored[rows]], has_missing) for tree, rows in judges]
    before = np.concatenate([part.errors for part in parts])
    weights = np.concatenate([row_weights(part.y, part.tree.settings) for part in parts])
    weights /= weights.sum()

    each, is_clear = np.zeros((len(values), N_SHUFFLES)), np.zeros(len(values), np.bool_)
    # Shuffling a feature that no rule reads costs exactly nothing.
    features = sorted(set().union(*(part.features for part in parts)))
    for done, feature in enumerate(features):
        if progress:
            progress(done / len(features))
        rises = np.hstack([part.errors_with(feature, values[feature], donors) for part in parts]) - before
        each[feature] = [_loss(measure, float(before @ weights), rise) for rise in rises @ weights]
        by_row = rises.mean(axis=0)
        is_clear[feature] = by_row @ weights > 2 * np.linalg.norm((by_row - by_row @ weights) * weights)
    return Losses(each, is_clear, len(before))


def _loss(measure: Measure, error: float, rise: float) -> float:
    return rise if measure.is_accuracy else measure.score(max(error + rise, 0)) - measure.score(error)


class _Part:
    """The rows that one tree predicts."""

    def __init__(self, tree: Tree, values: Floats, y: Floats, rows: Ints, has_missing: Flags) -> None:
        self.tree, self.rows = tree, rows
        self.values, self.y = values.take(rows, axis=1), y[rows]
        self.features = set(deciding_rules(tree.structure, has_missing)["feature"].tolist())
        self._predictions = tree.structure.nodes["prediction"].copy()
        self.errors = self._errors()

    def errors_with(self, feature: int, x: Floats, donors: Ints) -> Floats:
        """[shuffle, row], when each row takes its donor's value of the feature."""
        errors = np.tile(self.errors, (len(donors), 1))
        if feature in self.features:
            for shuffle, cells in enumerate(x[donors[:, self.rows]]):
                self.values[feature] = cells
                errors[shuffle] = self._errors()
            self.values[feature] = x[self.rows]
        return errors

    def _errors(self) -> Floats:
        predicted = self._predictions[self.tree.structure.leaves_of(self.values)]
        return row_errors(self.y, predicted, self.tree.is_classifier)
