"""The best way to divide the levels of one categorical feature into two sets."""

import numpy as np

from explorer.cart.compiled import allocating_kernel, kernel
from explorer.cart.impurity import class_gain, squared_error_gain
from explorer.cart.records import (
    LEFT,
    RIGHT,
    SQUARED_ERROR,
    Floats,
    Ints,
    Problem,
    Record,
    Records,
    Rows,
    Workspace,
)

# Twelve levels have 2,047 divisions, and each further level doubles that.
MOST_LEVELS_TRIED_IN_FULL = 12


@allocating_kernel
def best_levels(
    problem: Problem, rows: Rows, node: Record, tie: float, work: Workspace, rule: Record
) -> None:
    levels = work.levels[rule["first_level"] :]
    sizes, sums = tally_levels(problem, rule["feature"], rows, node, levels)
    rule["n_levels"] = len(sizes)
    many_classes = len(problem.class_weights) > 2
    rule["approximate"] = many_classes and len(sizes) > MOST_LEVELS_TRIED_IN_FULL

    totals, left = np.zeros(sums.shape[1]), np.zeros(sums.shape[1])
    for level in range(len(sizes)):
        _add(totals, sums[level], 1.0)
    if many_classes and not rule["approximate"]:
        _try_subsets(problem, sizes, sums, left, totals, len(rows), tie, levels, rule)
    else:
        order = search_order(problem, sizes, sums, node)
        _try_prefixes(problem, order, sizes, sums, left, totals, len(rows), tie, levels, rule)


@allocating_kernel
def tally_levels(
    problem: Problem, feature: int, rows: Rows, node: Record, levels: Records
) -> tuple[Floats, Floats]:
    """For each level present: its rows, and its class counts or its sum of errors about the node's mean."""
    x = problem.values[feature]
    most = min(problem.n_levels[feature], len(rows))
    sizes, sums = np.zeros(most), np.zeros((most, max(1, len(problem.class_weights))))
    n_levels = start = 0
    while start < len(rows):
        code = x[rows[start]]
        end = _end_of_level(x, rows, start)
        levels[n_levels]["code"], sizes[n_levels] = int(code), end - start
        _tally(problem, rows[start:end], node, sums[n_levels])
        n_levels, start = n_levels + 1, end
    return sizes[:n_levels], sums[:n_levels]


@kernel
def _end_of_level(x: Floats, rows: Rows, start: int) -> int:
    """The rows are sorted by level, so a binary search finds where one ends."""
    code, low, high = x[rows[start]], start + 1, len(rows)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if x[rows[middle]] == code else (low, middle)
    return low


@kernel
def _tally(problem: Problem, rows: Rows, node: Record, sums: Floats) -> None:
    if len(sums) > 2:
        for row in rows:
            sums[int(problem.y[row])] += 1
        return
    centre, total = node["prediction"] if problem.criterion == SQUARED_ERROR else 0.0, 0.0
    for row in rows:
        total += problem.y[row] - centre
    if problem.criterion == SQUARED_ERROR:
        sums[0] = total
    else:  # the class indices are 0 and 1, so their sum counts the second class
        sums[-1], sums[0] = total, len(rows) - total


@kernel
def division_gain(problem: Problem, left: Floats, n_left: float, totals: Floats, n_rows: float) -> float:
    """The gain of putting `n_left` rows, whose tallies add up to `left`, on one side."""
    if problem.criterion == SQUARED_ERROR:
        return squared_error_gain(left[0], n_left, totals[0], n_rows)
    return class_gain(problem, left, totals)


@allocating_kernel
def search_order(problem: Problem, sizes: Floats, sums: Floats, node: Record) -> Ints:
    """Line the levels up. For a number or two classes, some prefix of this order is the best set."""
    keys = np.zeros(len(sizes))
    if len(problem.class_weights) > 2:
        _project_on_first_component(sums, problem.class_weights, keys)
    else:
        unit = np.sqrt(node["risk"] / node["rows"]) if problem.criterion == SQUARED_ERROR else 1.0
        for level in range(len(sizes)):
            keys[level] = sums[level, 0] / sizes[level] / unit
    for level in range(len(sizes)):
        # Equal keys must stay equal, in whatever order their rows were added up.
        keys[level] = np.rint(keys[level] * 1e11)
    return np.argsort(keys, kind="mergesort")


@allocating_kernel
def _project_on_first_component(counts: Floats, weights: Floats, keys: Floats) -> None:
    """Place each level along the direction in which the levels' class shares vary most."""
    n_levels, n_classes = counts.shape
    level_weights, shares = np.zeros(n_levels), np.zeros((n_levels, n_classes))
    mean, weight = np.zeros(n_classes), 0.0
    for level in range(n_levels):
        level_weights[level] = _dot(counts[level], weights)
        for k in range(n_classes):
            shares[level, k] = weights[k] * counts[level, k] / level_weights[level]
        _add(mean, shares[level], level_weights[level])
        weight += level_weights[level]
    for level in range(n_levels):
        _add(shares[level], mean, -1 / weight)

    # Power iteration, from a start so irregular that no real component is at right angles to it.
    direction, following = np.zeros(n_classes), np.zeros(n_classes)
    for k in range(n_classes):
        direction[k] = np.sin(k + 1.0)
    for _ in range(200):
        following[:] = 0
        for level in range(n_levels):
            keys[level] = _dot(shares[level], direction)
            _add(following, shares[level], level_weights[level] * keys[level])
        length = np.sqrt(_dot(following, following))
        if length == 0 or abs(1 - _dot(following, direction) / length) < 1e-14:
            return
        for k in range(n_classes):
            direction[k] = following[k] / length


@kernel
def _try_prefixes(
    problem: Problem,
    order: Ints,
    sizes: Floats,
    sums: Floats,
    left: Floats,
    totals: Floats,
    n_rows: int,
    tie: float,
    levels: Records,
    rule: Record,
) -> None:
    n_left, best = 0.0, -1
    for last in range(len(order) - 1):
        n_left += sizes[order[last]]
        _add(left, sums[order[last]], 1.0)
        if _improves(problem, left, n_left, totals, n_rows, tie, rule):
            best = last
    for place in range(len(order)):
        levels[order[place]]["side"] = LEFT if place <= best else RIGHT


@kernel
def _try_subsets(
    problem: Problem,
    sizes: Floats,
    sums: Floats,
    left: Floats,
    totals: Floats,
    n_rows: int,
    tie: float,
    levels: Records,
    rule: Record,
) -> None:
    # Bit i of `subset` puts level i on the left. In this (Gray code) order each step moves one level.
    n_left, subset, best = 0.0, 0, 0
    for step in range(1, 1 << (len(sizes) - 1)):
        moved = 0
        while not step >> moved & 1:
            moved += 1
        subset ^= 1 << moved
        sign = 1.0 if subset >> moved & 1 else -1.0
        n_left += sign * sizes[moved]
        _add(left, sums[moved], sign)
        if _improves(problem, left, n_left, totals, n_rows, tie, rule):
            best = subset
    for level in range(len(sizes)):
        levels[level]["side"] = LEFT if best >> level & 1 else RIGHT


@kernel
def _improves(
    problem: Problem, left: Floats, n_left: float, totals: Floats, n_rows: int, tie: float, rule: Record
) -> bool:
    """Whether this division is allowed and beats the rule's score, which it then becomes."""
    if min(n_left, n_rows - n_left) < problem.min_leaf:
        return False
    gain = division_gain(problem, left, n_left, totals, float(n_rows))
    if gain <= rule["score"] + tie:
        return False
    rule["score"] = gain
    return True


@kernel
def _add(total: Floats, part: Floats, factor: float) -> None:
    for k in range(len(total)):
        total[k] += factor * part[k]


@kernel
def _dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total
