"""The best way to divide the levels of one categorical feature into two sets."""

import numpy as np

from explorer.cart.compiled import inner_kernel, kernel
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
    Tallies,
    Workspace,
)

# Twelve levels have 2,047 divisions, and each further level doubles that.
MOST_LEVELS_TRIED_IN_FULL = 12


@kernel
def best_levels(
    problem: Problem, rows: Rows, node: Record, tie: float, work: Workspace, rule: Record
) -> None:
    levels, tallies = work.levels[rule["first_level"] :], work.tallies
    n_levels = rule["n_levels"] = tally_levels(problem, rule["feature"], rows, node, levels, tallies)
    many_classes = len(problem.class_weights) > 2
    rule["approximate"] = many_classes and n_levels > MOST_LEVELS_TRIED_IN_FULL

    totals, left = tallies.spare[0], tallies.spare[1]
    totals[:] = left[:] = 0
    for level in range(n_levels):
        _add(totals, tallies.sums[level], 1.0)
    if many_classes and not rule["approximate"]:
        _try_subsets(problem, tallies, len(rows), tie, levels[:n_levels], rule)
    else:
        line_up(problem, node, tallies, n_levels)
        _try_prefixes(problem, tallies, len(rows), tie, levels[:n_levels], rule)


@inner_kernel
def tally_levels(
    problem: Problem, feature: int, rows: Rows, node: Record, levels: Records, tallies: Tallies
) -> int:
    """Count the levels present. Note each one's rows, and its class counts or its sum of errors about the mean."""
    x = problem.values[feature]
    n_levels = start = 0
    while start < len(rows):
        end = end_of_level(x, rows, start)
        levels[n_levels]["code"], tallies.sizes[n_levels] = int(x[rows[start]]), end - start
        _tally(problem, rows[start:end], node, tallies.sums[n_levels])
        n_levels, start = n_levels + 1, end
    return n_levels


@inner_kernel
def end_of_level(x: Floats, rows: Rows, start: int) -> int:
    """The rows are sorted by level. Strides beat a binary search, whose every step waits for memory."""
    code, last = x[rows[start]], start
    for stride in (256, 16, 1):
        while last + stride < len(rows) and x[rows[last + stride]] == code:
            last += stride
    return last + 1


@inner_kernel
def _tally(problem: Problem, rows: Rows, node: Record, sums: Floats) -> None:
    if len(sums) > 2:
        sums[:] = 0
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


@inner_kernel
def division_gain(problem: Problem, left: Floats, n_left: float, totals: Floats, n_rows: float) -> float:
    """The gain of putting `n_left` rows, whose tallies add up to `left`, on one side."""
    if problem.criterion == SQUARED_ERROR:
        return squared_error_gain(left[0], n_left, totals[0], n_rows)
    return class_gain(problem, left, totals)


@inner_kernel
def line_up(problem: Problem, node: Record, tallies: Tallies, n_levels: int) -> None:
    """Put the levels in tallies.order. For a number or two classes, some prefix of it is the best set."""
    keys = tallies.keys[:n_levels]
    if len(problem.class_weights) > 2:
        _project_on_first_component(tallies, problem.class_weights, keys)
    else:
        unit = np.sqrt(node["risk"] / node["rows"]) if problem.criterion == SQUARED_ERROR else 1.0
        for level in range(n_levels):
            keys[level] = tallies.sums[level, 0] / tallies.sizes[level] / unit
    for level in range(n_levels):
        # Equal keys must stay equal, in whatever order their rows were added up.
        keys[level] = np.rint(keys[level] * 1e11)
    _sort_by_key(keys, tallies.order)


@kernel
def _sort_by_key(keys: Floats, order: Ints) -> None:
    """Shellsort, with ties in the levels' own order. For a few levels, np.argsort spends its time making arrays."""
    gap = 1
    for level in range(len(keys)):
        order[level] = level
    while 9 * gap < len(keys) - 8:
        gap = 3 * gap + 1
    while gap:
        for end in range(gap, len(keys)):
            level, place = order[end], end
            while place >= gap and (keys[level], level) < (keys[order[place - gap]], order[place - gap]):
                order[place] = order[place - gap]
                place -= gap
            order[place] = level
        gap //= 3


@kernel
def _project_on_first_component(tallies: Tallies, weights: Floats, keys: Floats) -> None:
    """Place each level along the direction in which the levels' class shares vary most."""
    counts, shares, n_levels, n_classes = tallies.sums, tallies.shares, len(keys), len(weights)
    mean, direction, following = tallies.spare[2], tallies.spare[3], tallies.spare[4]
    level_weights, mean[:], weight = tallies.weights, 0, 0.0
    for level in range(n_levels):
        level_weights[level] = _dot(counts[level], weights)
        for k in range(n_classes):
            shares[level, k] = weights[k] * counts[level, k] / level_weights[level]
        _add(mean, shares[level], level_weights[level])
        weight += level_weights[level]
    for level in range(n_levels):
        _add(shares[level], mean, -1 / weight)

    # Power iteration, from a start so irregular that no real component is at right angles to it.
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


@inner_kernel
def _try_prefixes(
    problem: Problem, tallies: Tallies, n_rows: int, tie: float, levels: Records, rule: Record
) -> None:
    order, totals, left = tallies.order, tallies.spare[0], tallies.spare[1]
    n_left, best = 0.0, -1
    for last in range(len(levels) - 1):
        n_left += tallies.sizes[order[last]]
        _add(left, tallies.sums[order[last]], 1.0)
        if _improves(problem, left, n_left, totals, n_rows, tie, rule):
            best = last
    for place in range(len(levels)):
        levels[order[place]]["side"] = LEFT if place <= best else RIGHT


@kernel
def _try_subsets(
    problem: Problem, tallies: Tallies, n_rows: int, tie: float, levels: Records, rule: Record
) -> None:
    # Bit i of `subset` puts level i on the left. In this (Gray code) order each step moves one level.
    totals, left = tallies.spare[0], tallies.spare[1]
    n_left, subset, best = 0.0, 0, 0
    for step in range(1, 1 << (len(levels) - 1)):
        moved = 0
        while not step >> moved & 1:
            moved += 1
        subset ^= 1 << moved
        sign = 1.0 if subset >> moved & 1 else -1.0
        n_left += sign * tallies.sizes[moved]
        _add(left, tallies.sums[moved], sign)
        if _improves(problem, left, n_left, totals, n_rows, tie, rule):
            best = subset
    for level in range(len(levels)):
        levels[level]["side"] = LEFT if best >> level & 1 else RIGHT


@inner_kernel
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


@inner_kernel
def _add(total: Floats, part: Floats, factor: float) -> None:
    for k in range(len(total)):
        total[k] += factor * part[k]


@kernel
def _dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total
