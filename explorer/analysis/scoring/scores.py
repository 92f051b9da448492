"""How well a study's tree predicts: on its own rows, on rows that it never saw, and beside always guessing."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.analysis.batches import Progress
from explorer.analysis.scoring.sequence import Subtrees
from explorer.analysis.scoring.validation import (
    N_FOLDS,
    Fold,
    map_folds,
    row_errors,
    row_weights,
    seeded_folds,
)
from explorer.cart.records import Floats, Ints
from explorer.cart.settings import DEEPEST, Settings
from explorer.cart.threads import map_on_threads
from explorer.model.numbers import number_text
from explorer.model.study import Study, loosest
from explorer.model.tree import Tree

# Fold trees are grown as far as the first of these cps that will do, and so serve many settings.
_FLOORS = (0.005, 0.001)


@dataclass(frozen=True)
class Measure:
    """The score that people read, which follows from the mean error: accuracy, or RMSE."""

    name: str
    is_accuracy: bool

    @classmethod
    def of(cls, study: Study) -> "Measure":
        if not study.dataset.target.has_levels:
            return cls("RMSE", False)
        if len(set(study.settings.class_weights or [1])) == 1:
            return cls("accuracy", True)
        return cls(
            f"{'balanced' if study.choices.class_weights == 'balanced' else 'weighted'} accuracy", True
        )

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]

    def score(self, error: float) -> float:
        return 1 - error if self.is_accuracy else math.sqrt(error)

    def text(self, error: float) -> str:
        """The score for this mean error."""
        score = self.score(error)
        if not self.is_accuracy:
            return number_text(score, 3)
        return ">99.9%" if 0.9995 <= score < 1 - 1e-9 else f"{abs(score):.1%}"


@dataclass(frozen=True, eq=False)
class Predictions:
    """Each array has an entry for each row. Classes are given by their index."""

    actual: Floats
    predicted: Floats
    probabilities: Floats | None  # [row, class]; None for regression
    weights: Floats

    @classmethod
    def of(cls, tree: Tree, leaves: Ints, actual: Floats) -> "Predictions":
        """For rows that reach the leaves at these places."""
        predicted = tree.structure.nodes["prediction"][leaves]
        probabilities = tree.probabilities[leaves] if tree.is_classifier else None
        return cls(actual, predicted, probabilities, row_weights(actual, tree.settings))

    @cached_property
    def errors(self) -> Floats:
        return row_errors(self.actual, self.predicted, self.probabilities is not None)

    @property
    def error(self) -> float:
        """The share of the weight that is misclassified, or the mean squared error."""
        return float(np.average(self.errors, weights=self.weights))


@dataclass(frozen=True)
class Scores:
    """Mean errors. `measure.score` turns one into accuracy or RMSE, and `measure.text` into its text."""

    measure: Measure
    training: float
    cross_validated: float
    guess: float  # of always predicting the root's class or mean


def scores(study: Study, progress: Progress | None = None) -> Scores:
    tree = study.tree
    return Scores(
        Measure.of(study), training_error(tree), out_of_fold(study, progress).error, guess_error(tree)
    )


def training_error(tree: Tree) -> float:
    nodes = tree.structure.nodes
    return float(nodes["risk"][~tree.structure.is_split].sum() / nodes["weight"][0])


def guess_error(tree: Tree) -> float:
    return tree.root.risk / float(tree.root.record["weight"])


def on_training_rows(study: Study) -> Predictions:
    tree, sample = study.tree, study.dataset.sample
    return Predictions.of(tree, tree.structure.leaves_of(sample.values), sample.y)


def fold_labels(study: Study) -> Ints:
    """Each training row's fold. Every page uses the same folds."""
    return study.data_memory.get("fold labels", lambda: seeded_folds(study.dataset.sample))


def fold_trees(study: Study, progress: Progress | None = None) -> list[tuple[Tree, Ints]]:
    """For each fold, CART's tree for the study's settings, and the places of the rows that it never saw.

    These trees have only the surrogates that the study's own rows can need.
    """

    def compute() -> list[tuple[Tree, Ints]]:
        tested = settings_to_test(study, study.settings)
        return map_on_threads(
            lambda fold: (replace(study.tree, structure=fold.tree(tested), by_hand=False), fold.rows),
            _grown_folds(study, tested, progress),
        )

    return study.memory.get("fold trees", compute)


def out_of_fold(study: Study, progress: Progress | None = None) -> Predictions:
    """Every training row, as predicted by the fold tree that never saw it."""

    def compute() -> Predictions:
        sample = study.dataset.sample
        predicted, probabilities = np.empty(len(sample.y)), np.empty((len(sample.y), sample.n_classes))
        for tree, rows in fold_trees(study, progress):
            leaves = tree.structure.leaves_of(sample.values.take(rows, axis=1))
            predicted[rows] = tree.structure.nodes["prediction"][leaves]
            if tree.is_classifier:
                probabilities[rows] = tree.probabilities[leaves]
        weights = row_weights(sample.y, study.settings)
        return Predictions(sample.y, predicted, probabilities if sample.n_classes else None, weights)

    return study.memory.get("out of fold", compute)


def folds_text(study: Study) -> str:
    """How the rows are dealt out, to follow "cross-validation"."""
    if len(study.dataset.table) <= N_FOLDS:
        return "leaving out one row at a time"
    return f"in {N_FOLDS} folds"


def why_worse_than_guessing(tree: Tree, cross_validated: float) -> str:
    """A root is the guess, so a cross-validated error far above the guess's needs a word. Else empty."""
    if not (tree.is_classifier and tree.root.is_leaf and cross_validated > guess_error(tree) + 0.1):
        return ""
    return (
        "With so few rows, leaving some out tips the majority against them, so cross-validation is too harsh."
    )


def settings_to_test(study: Study, settings: Settings) -> Settings:
    """The settings for the fold trees. They try a pruned tree at the same cp as its row of the whole cp table does.

    So a tree has one cross-validated score, on every page and whichever cp chose it.
    """
    if settings.cp is None:
        return settings
    # The tree's range of cp ends where the next subtree begins, which a partly grown tree usually shows.
    for floor in (min(settings.cp, _FLOORS[-1]), 0.0):
        larger = study.tree_with(replace(settings, cp=floor, max_leaves=None))
        subtrees = Subtrees.of(larger.structure, floor)
        step = subtrees.step_at(settings.cp)
        if not floor or step < max(len(subtrees) - 1, 1):
            break
    return replace(settings, cp=float(subtrees.tested_cps[step])) if step else replace(settings, max_depth=0)


def _grown_folds(study: Study, tested: Settings, progress: Progress | None) -> list[Fold]:
    floor = next((floor for floor in _FLOORS if floor <= (tested.cp or 0)), None)
    loose = replace(loosest(tested, floor), max_depth=DEEPEST if tested.max_depth else 0)
    # Ten large trees take much room, so only the latest are kept.
    recent = study.data_memory.part("grown folds", 2)
    return recent.get(
        loose, lambda: map_folds(lambda fold: fold, study.dataset.sample, loose, fold_labels(study), progress)
    )
