"""Trees whose splits the user chooses."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from explorer.cart.given import Question, grow_given
from explorer.cart.settings import Settings
from explorer.data.dataset import Dataset
from explorer.model.tree import Tree


class HandSplit(NamedTuple):
    """Does the feature lie below `threshold`, or is it one of `levels`?

    It names things as the user's table does, so that it outlives an edit or a change of features.
    """

    path: str  # the answers that lead to its node, each "y" or "n"; "" is the root
    feature: str
    threshold: float | None = None  # a date is in seconds since 1970; an ordered level is its place, from 0
    levels: tuple[str, ...] = ()


def build(dataset: Dataset, settings: Settings, splits: Iterable[HandSplit]) -> tuple[Tree, dict[int, str]]:
    """The tree, and the path of each node's number. A split that these rows no longer allow leaves a leaf."""
    places = {column.label: place for place, column in enumerate(dataset.features)}
    questions = {}
    for split in splits:
        if split.feature in places:
            labels, chosen = dataset.features[places[split.feature]].level_labels, set(split.levels)
            codes = tuple(code for code, label in enumerate(labels) if label in chosen)
            threshold = math.nan if split.threshold is None else split.threshold
            questions[split.path] = Question(places[split.feature], threshold, codes)
    structure, paths = grow_given(dataset.sample, settings, questions)
    unpruned = replace(settings, cp=None)
    return Tree(structure, dataset.features, dataset.target, unpruned, dataset.n_without_target, True), paths
