"""From a table to a fitted tree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from explorer.cart.grow import grow
from explorer.cart.prune import cut_back
from explorer.cart.settings import Settings
from explorer.cart.tree import Structure
from explorer.data.dataset import ClassWeights, Dataset
from explorer.model.tree import Tree


def fit(
    table: pd.DataFrame,
    target: Any,
    features: Sequence[Any] | None = None,
    task: str | None = None,
    criterion: str = "gini",
    cp: float | None = 0.01,
    min_split: int = 20,
    min_leaf: int | None = None,
    max_depth: int = 30,
    max_leaves: int | None = None,
    max_surrogates: int = 5,
    class_weights: ClassWeights = None,
) -> Tree:
    """Fit a CART tree that predicts the column `target`. The defaults are rpart's.

    features: by default every other column, except those that look like names or row numbers.
    task: "classification" or "regression"; by default chosen from the target's values.
    criterion: "gini" or "entropy". Regression always uses squared error.
    cp: a branch must save more than this share of the root's error per split. None turns pruning off.
    min_split, min_leaf: the fewest rows in a node that is split, and on each side (by default a third).
    class_weights: "balanced", or {class: weight}.
    """
    settings = Settings(criterion, cp, min_split, min_leaf, max_depth, max_leaves, max_surrogates)
    dataset = Dataset.prepare(table, target, features, task)
    return fit_dataset(dataset, replace(settings, class_weights=dataset.resolve_weights(class_weights)))


def fit_dataset(dataset: Dataset, settings: Settings, grown: Structure | None = None) -> Tree:
    """Fit on rows that are already sorted. `grown` is a larger tree to cut back, if one is at hand."""
    structure = cut_back(grown or grow(dataset.sample, settings), settings)
    return Tree(structure, dataset.features, dataset.target, settings, dataset.n_without_target)
