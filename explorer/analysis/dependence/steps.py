"""The values of a feature at which a tree's predictions can change."""

from collections.abc import Iterable

import numpy as np

from explorer.analysis.features.importance import deciding_rules
from explorer.cart.records import TIE, Flags, Floats
from explorer.model.tree import Tree


def step_starts(trees: Iterable[Tree], feature: int, x: Floats, has_missing: Flags) -> Floats:
    """A value in each step, rising: every level, or the lowest of x and then each threshold.

    A threshold itself belongs to the step above it. With no value and no threshold, the one step is NaN.
    """
    starts = [np.array([np.fmin.reduce(x)])]
    for tree in trees:
        if tree.features[feature].has_levels:
            return np.arange(float(len(tree.features[feature].levels)))
        rules = deciding_rules(tree.structure, has_missing)
        own = rules[rules["feature"] == feature]
        starts[0] = np.fmin(starts[0], np.fmin.reduce(own["below"], initial=np.nan))
        starts.append(own["threshold"])
    return np.unique(np.concatenate(starts))


def differs_from_previous(means: Floats, axis: int = 0) -> Flags:
    """By cell of one axis. The first cell always counts."""
    along = np.moveaxis(means, axis, 0)
    return np.concatenate([[True], (along[1:] != along[:-1]).any(axis=tuple(range(1, means.ndim)))])


def rounding_noise(tree: Tree) -> float:
    """Means this close are equal. Thirds, for one, do not add up to exactly 1."""
    return TIE if tree.is_classifier else TIE * tree.root.spread + 1e-15 * abs(tree.root.value)


def at_most(starts: Floats, most: int) -> Floats:
    """Evenly chosen steps, with the first and the last."""
    return starts[np.linspace(0, len(starts) - 1, min(most, len(starts))).round().astype(int)]
