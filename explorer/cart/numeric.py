"""The best threshold on one numeric feature.

`rows` are always sorted by the feature. Cut i puts rows[: i + 1] on one side and the rest on the other.
"""

import math

from explorer.cart.compiled import kernel
from explorer.cart.impurity import entropy_gain, gini_gain, squared_error_gain
from explorer.cart.records import (
    GINI,
    LEFT,
    SQUARED_ERROR,
    Floats,
    Problem,
    Record,
    Rows,
    Workspace,
)


@kernel
def scan_gains(problem: Problem, rows: Rows, node: Record, work: Workspace) -> None:
    """Write the gain of every cut to work.scores. work.counts[1] holds the classes of `rows`."""
    y, gains, weights = problem.y, work.scores, problem.class_weights
    counts, left = work.counts[1], work.counts[2]
    n = len(rows)

    if problem.criterion == SQUARED_ERROR:
        total = _running_sums(y, rows, node["prediction"], gains)
        for i in range(n - 1):
            gains[i] = squared_error_gain(gains[i], i + 1.0, total, float(n))

    elif problem.criterion == GINI and len(counts) == 2:
        # The commonest case needs one running count, and its second loop does many cuts at a time.
        _running_sums(y, rows, 0.0, gains)
        first, second = weights[0], weights[1]
        total, weight = second * counts[1], first * counts[0] + second * counts[1]
        for i in range(n - 1):
            left_sum = second * gains[i]
            gains[i] = 2 * squared_error_gain(left_sum, left_sum + first * (i + 1 - gains[i]), total, weight)

    elif problem.criterion == GINI and not problem.weighted:
        _scan_gini_by_squares(y, rows, counts, left, gains)

    else:
        left[:] = 0
        for i in range(n - 1):
            left[int(y[rows[i]])] += 1
            if problem.criterion == GINI:
                gains[i] = gini_gain(left, counts, weights)
            else:
                gains[i] = entropy_gain(left, counts, weights, problem.weighted, problem.xlogx)


@kernel
def _scan_gini_by_squares(y: Floats, rows: Rows, counts: Floats, left: Floats, gains: Floats) -> None:
    """Total Gini is n − Σ count² / n, and a row that crosses the cut changes one square on each side."""
    n, left_squares, right_squares = len(rows), 0.0, 0.0
    for k in range(len(counts)):
        left[k] = 0
        right_squares += counts[k] ** 2
    unsplit = right_squares / n
    for i in range(n - 1):
        k = int(y[rows[i]])
        left_squares += 2 * left[k] + 1
        right_squares -= 2 * (counts[k] - left[k]) - 1
        left[k] += 1
        gains[i] = left_squares / (i + 1) + right_squares / (n - i - 1) - unsplit


@kernel
def _running_sums(y: Floats, rows: Rows, centre: float, sums: Floats) -> float:
    total = 0.0
    for i in range(len(rows)):
        total += y[rows[i]] - centre
        sums[i] = total
    return total


@kernel
def best_cut(scores: Floats, x: Floats, rows: Rows, first: int, end: int, floor: float, tie: float) -> int:
    """The cut in range(first, end) of highest score above `floor`, the lowest on a tie; else -1."""
    if first >= end:
        return -1
    best, to_beat = -1, floor + tie
    allowed = scores[first:end]
    for i in range(len(allowed)):
        # No threshold separates equal values.
        if allowed[i] > to_beat and x[rows[first + i]] < x[rows[first + i + 1]]:
            best, to_beat = first + i, allowed[i] + tie
    return best


@kernel
def set_cut(rule: Record, x: Floats, rows: Rows, cut: int, less_side: int) -> None:
    rule["below"] = x[rows[cut]]
    rule["above"] = x[rows[cut + 1]]
    rule["less_side"] = less_side
    rule["n_levels"] = 0


@kernel
def best_threshold(
    problem: Problem, rows: Rows, node: Record, tie: float, work: Workspace, rule: Record
) -> None:
    x = problem.values[rule["feature"]]
    scan_gains(problem, rows, node, work)
    cut = best_cut(work.scores, x, rows, problem.min_leaf - 1, len(rows) - problem.min_leaf, 0.0, tie)
    if cut >= 0:
        rule["score"] = work.scores[cut]
        set_cut(rule, x, rows, cut, LEFT)


@kernel
def midpoint(below: float, above: float) -> float:
    """The threshold between two values: `below` is less than it, and `above` is not."""
    middle = below / 2 + above / 2
    # Halfway from 0.1 to 0.2 comes out as 0.15000000000000002, which would put a new 0.15 below it.
    size = max(abs(below), abs(above))
    if 1e-9 < size < 1e12:
        scale = 10.0 ** (12 - math.floor(math.log10(size)))
        short = math.floor(middle * scale + 0.5) / scale
        if abs(short - middle) < 4e-16 * size and below < short < above:
            return short
    return middle if middle > below else above
