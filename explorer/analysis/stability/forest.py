"""Bagging and random forests: many trees, each grown on its own resample of the rows."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.analysis.batches import Progress, in_batches
from explorer.analysis.scoring.validation import row_errors, row_weights
from explorer.analysis.stability.compare import predictions_of
from explorer.cart.grow import grow
from explorer.cart.prune import cut_back
from explorer.cart.records import Floats, Ints
from explorer.cart.settings import DEEPEST, Settings
from explorer.data.dataset import Dataset
from explorer.model.numbers import count_text
from explorer.model.tree import Tree

MOST_TREES = 500
MOST_BYTES_KEPT = 200_000_000


@dataclass(frozen=True)
class Recipe:
    """With the data, this decides every member: each depends on its own index, and on no other member."""

    settings: Settings
    features_per_split: int | None = None  # None tries them all, which is bagging
    seed: int = 1
    deleted: tuple[int, ...] = ()  # the places of rows that no member may use

    def times_drawn(self, index: int, n_rows: int) -> Ints:
        """How often each row is in that member's bootstrap sample.

        Deleted rows are drawn like the rest and then dropped, so they do not disturb the other rows' draws.
        """
        draws = np.random.default_rng([self.seed, index]).integers(n_rows, size=n_rows)
        times = np.bincount(draws, minlength=n_rows)
        if np.isin(draws, self.deleted).all():
            times += 1  # a tree needs some rows
        times[list(self.deleted)] = 0
        return times

    def member(self, dataset: Dataset, index: int) -> Tree:
        sample = dataset.sample.take(self.times_drawn(index, len(dataset.sample.y)))
        grown = grow(
            sample,
            self.settings,
            features_per_split=self.features_per_split,
            seed=self.seed * MOST_TREES + index,
            spare_surrogates=False,
        )
        return Tree(cut_back(grown, self.settings), dataset.features, dataset.target, self.settings)


def usual_features_per_split(dataset: Dataset) -> int:
    """Breiman's choice: the square root of the features for classes, and a third of them for numbers."""
    n_features = len(dataset.features)
    return max(1, math.isqrt(n_features) if dataset.target.has_levels else n_features // 3)


def grown_in_full(settings: Settings, dataset: Dataset) -> Settings:
    """A forest's usual settings: no pruning, and leaves of one row, or of five for regression."""
    return replace(
        settings,
        cp=None,
        min_split=2,
        min_leaf=1 if dataset.target.has_levels else 5,
        max_depth=DEEPEST,
        max_leaves=None,
        # Surrogates take most of the time, and complete data hardly needs them.
        max_surrogates=settings.max_surrogates * bool(dataset.sample.has_missing.any()),
    )


class Ballot:
    """The members' predictions for some rows, added up: a majority vote for classes, or the mean."""

    def __init__(self, n_rows: int, n_classes: int) -> None:
        self.n_classes = n_classes
        self.totals = np.zeros((n_rows, n_classes or 1))
        self.n_voters = np.zeros(n_rows)

    def add(self, rows: Ints, predictions: Floats) -> None:
        self.n_voters[rows] += 1
        if self.n_classes:
            self.totals[rows, predictions.astype(np.int64)] += 1
        else:
            self.totals[rows, 0] += predictions

    def result(self, rows: Ints | slice = slice(None)) -> Floats:
        """A tied vote goes to the first class."""
        totals = self.totals[rows]
        return totals.argmax(axis=1).astype(float) if self.n_classes else totals[:, 0] / self.n_voters[rows]


def vote(members: Sequence[Tree], values: Floats, progress: Progress | None = None) -> Ballot:
    """What these trees together make of each row of values[feature, row]."""
    rows = np.arange(values.shape[1])
    ballot = Ballot(len(rows), len(members[0].target.levels))
    for predictions in in_batches(
        lambda tree: predictions_of(tree, values), members, 4 * len(rows), progress
    ):
        ballot.add(rows, predictions)
    return ballot


@dataclass(frozen=True, eq=False)
class Forest:
    dataset: Dataset
    recipe: Recipe
    members: tuple[Tree, ...]  # all of them, or as many of the first as fit in MOST_BYTES_KEPT
    errors: Floats  # out of bag, with 1, 2, … trees: the share misclassified, or the mean squared error

    @property
    def n_trees(self) -> int:
        return len(self.errors)

    @property
    def name(self) -> str:
        tried = self.recipe.features_per_split or len(self.dataset.features)
        return "random forest" if tried < len(self.dataset.features) else "bagged trees"

    def member(self, index: int) -> Tree:
        """Any member. One that was not kept is grown again."""
        return self.members[index] if index < len(self.members) else self.recipe.member(self.dataset, index)

    @property
    def left_out_text(self) -> str:
        """What to say beside anything that is worked out from `members`; empty if they are all there."""
        if len(self.members) == self.n_trees:
            return ""
        return (
            f"To save memory, this uses the first {count_text(len(self.members), 'tree')} "
            f"of the forest's {self.n_trees}."
        )


class Nursery:
    """Grows the members of one recipe, each only once. Work that is interrupted is taken up where it stopped."""

    def __init__(self, dataset: Dataset, recipe: Recipe, most_bytes: float = MOST_BYTES_KEPT) -> None:
        self.dataset, self.recipe, self._bytes_left = dataset, recipe, most_bytes
        sample = dataset.sample
        self._members: list[Tree] = []
        self._errors: list[float] = []
        self._out_of_bag = Ballot(len(sample.y), sample.n_classes)
        self._row_errors = np.zeros(len(sample.y))
        self._weights = row_weights(sample.y, recipe.settings)
        self._lock = threading.Lock()  # a page's last run can still be working when its next begins

    def forest(
        self, n_trees: int, progress: Progress | None = None, undeleted: Sequence[Tree] = ()
    ) -> Forest:
        """The forest of the first `n_trees` members.

        `undeleted` are the same recipe's members with no row deleted. Those that never drew one are reused.
        """
        wanted = range(len(self._errors), n_trees)
        grown = in_batches(partial(self._grow, undeleted), wanted, self.dataset.sample.values.size, progress)
        for index, result in zip(wanted, grown, strict=True):
            with self._lock:
                if index == len(self._errors):
                    self._add(*result)
        members, errors = tuple(self._members[:n_trees]), np.array(self._errors[:n_trees])
        return Forest(self.dataset, self.recipe, members, errors)

    def _grow(self, undeleted: Sequence[Tree], index: int) -> tuple[Tree, Ints, Floats]:
        """A member, the rows that it never saw, and its predictions for them."""
        values, deleted = self.dataset.sample.values, list(self.recipe.deleted)
        is_unseen = self.recipe.times_drawn(index, values.shape[1]) == 0
        is_unseen[deleted] = False
        whole = replace(self.recipe, deleted=())
        if index < len(undeleted) and not whole.times_drawn(index, values.shape[1])[deleted].any():
            tree = undeleted[index]
        else:
            tree = self.recipe.member(self.dataset, index)
        unseen = np.flatnonzero(is_unseen)
        return tree, unseen, predictions_of(tree, values.take(unseen, axis=1))

    def _add(self, tree: Tree, unseen: Ints, predictions: Floats) -> None:
        parts = tree.structure
        self._bytes_left -= sum(
            part.nbytes for part in (parts.nodes, parts.class_counts, parts.rules, parts.levels)
        )
        if self._bytes_left >= 0 or not self._members:
            self._members.append(tree)

        ballot = self._out_of_bag
        ballot.add(unseen, predictions)
        y = self.dataset.sample.y[unseen]
        self._row_errors[unseen] = row_errors(y, ballot.result(unseen), tree.is_classifier)
        # Rows that every member so far has seen have no out-of-bag prediction yet.
        weight = self._weights[ballot.n_voters > 0].sum()
        self._errors.append(float((self._weights * self._row_errors).sum() / weight) if weight else math.nan)
