"""The records that the engine reads and writes. Start here."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Rows = NDArray[np.uint32]  # row numbers
Sides = NDArray[np.int8]  # LEFT, RIGHT or NOWHERE for each row
Records = NDArray[Any]  # an array of NODE, RULE, LEVEL or BRANCH
Record = Any  # one element of such an array

GINI, ENTROPY, SQUARED_ERROR = 0, 1, 2
LEFT, NOWHERE, RIGHT = -1, 0, 1

# Quantities this close, relative to their scale, are equal: rounding noise must not pick a winner.
TIE = 1e-10

NODE = np.dtype(
    [
        ("number", "i8"),  # the root is 1; the children of k are 2k and 2k + 1
        ("depth", "i8"),
        ("rows", "i8"),
        ("weight", "f8"),  # the rows, each counted at its class's weight
        ("prediction", "f8"),  # the index of the heaviest class, or the mean
        ("risk", "f8"),  # the weight misclassified, or the sum of squared errors
        ("total_impurity", "f8"),  # weight × Gini or entropy, or the sum of squared errors
        ("gain", "f8"),  # the total impurity that the split removes; 0 in a leaf
        ("left", "i8"),  # the left child's place in the array, with the right child next; 0 in a leaf
        ("first_rule", "i8"),  # the split's place among the rules, with its surrogates next
        ("n_rules", "i8"),  # 0 in a leaf
        ("majority", "i8"),  # the side for rows that no rule directs
    ],
    align=True,
)

# A rule sends a row left or right by one feature. It is a split or a surrogate.
RULE = np.dtype(
    [
        ("feature", "i8"),
        ("score", "f8"),  # a split's gain; the share of weight that a surrogate sends the split's way
        ("adjusted", "f8"),  # 1 for a split; for a surrogate, from 0 (the majority's agreement) to 1
        ("threshold", "f8"),  # NaN for a categorical rule
        ("below", "f8"),  # the node's values on either side of the threshold
        ("above", "f8"),
        ("less_side", "i8"),  # where x < threshold goes
        ("first_level", "i8"),  # a categorical rule's place among the levels
        ("n_levels", "i8"),  # 0 for a numeric rule
        ("approximate", "?"),  # there were too many levels to try every subset
    ],
    align=True,
)

# One level of a categorical rule. A rule lists only the levels that its node saw, by rising code.
LEVEL = np.dtype([("code", "i4"), ("side", "i4")], align=True)

# A node that is still to be grown. Its rows are order[f, start:end], for every feature f.
BRANCH = np.dtype([("number", "i8"), ("depth", "i8"), ("start", "i8"), ("end", "i8")], align=True)


class Problem(NamedTuple):
    """What the search for a split needs to know."""

    values: Floats  # [feature, row]: a number or a level's code; NaN is missing
    n_levels: Ints  # by feature; 0 for one that is split by order
    y: Floats  # by row: the class index or the number to predict
    class_weights: Floats  # empty for regression
    weighted: bool  # whether any class weight differs from 1
    criterion: int
    xlogx: Floats  # k · log2(k) for every count k; empty unless the criterion is entropy
    min_leaf: int


class Limits(NamedTuple):
    """When to stop growing, and how much to search."""

    min_split: int
    max_depth: int
    min_risk: float  # a node with no more risk than this would be pruned, so it is not split
    max_surrogates: Ints  # by the feature that is split on
    features_per_split: int  # fewer than all makes a random forest's tree
    seed: int


class Tallies(NamedTuple):
    """Room to divide the levels of one feature. A sum is a count for each class, or one sum of errors."""

    sizes: Floats  # by level: its rows
    sums: Floats  # [level, class]
    weights: Floats  # by level
    shares: Floats  # [level, class]
    keys: Floats  # by level: what they are lined up by
    order: Ints
    spare: Floats  # [5, class]


class Workspace(NamedTuple):
    """Arrays that one thread reuses from node to node."""

    scores: Floats  # one for each cut of the feature being scanned
    sides: Sides
    spare_rows: Rows
    counts: Floats  # [3, class]: the node's rows, those that have the feature, and those left of the cut
    candidates: Records  # each feature's best RULE
    levels: Records  # their LEVELs, each feature with a stretch of its own
    tried: Flags  # by feature: whether this node may split on it
    tallies: Tallies


class Grown(NamedTuple):
    """A tree, or a piece of one."""

    nodes: Records
    class_counts: Floats  # [node, class]: rows, not weights
    rules: Records
    levels: Records


def new_workspace(problem: Problem, n_rows: int) -> Workspace:
    """Make room to work on a node of `n_rows` rows and on its descendants."""
    n_features, n_all_rows = problem.values.shape
    room = np.minimum(problem.n_levels, n_rows)
    candidates = np.zeros(n_features, RULE)
    candidates["feature"] = np.arange(n_features)
    candidates["first_level"] = np.cumsum(room) - room
    most, width = room.max(), max(1, len(problem.class_weights))
    sizes, weights, keys = np.empty((3, most))
    sums, shares = np.empty((2, most, width))
    return Workspace(
        scores=np.empty(n_rows),
        sides=np.empty(n_all_rows, np.int8),
        spare_rows=np.empty(n_rows, np.uint32),
        counts=np.zeros((3, len(problem.class_weights))),
        candidates=candidates,
        levels=np.empty(room.sum(), LEVEL),
        tried=np.ones(n_features, np.bool_),
        tallies=Tallies(sizes, sums, weights, shares, keys, np.empty(most, np.int64), np.empty((5, width))),
    )
