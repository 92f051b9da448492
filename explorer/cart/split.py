"""Choosing a node's split: the best rule of each feature, then the best of those."""

import math

from explorer.cart.compiled import kernel
from explorer.cart.impurity import row_weight
from explorer.cart.levels import best_levels
from explorer.cart.numeric import best_threshold
from explorer.cart.records import (
    LEFT,
    RIGHT,
    SQUARED_ERROR,
    TIE,
    Floats,
    Problem,
    Record,
    Records,
    Rows,
    Workspace,
)
from explorer.cart.route import rule_side


@kernel
def choose_split(problem: Problem, order: Rows, start: int, end: int, node: Record, work: Workspace) -> int:
    """Put each feature's best rule in work.candidates. Return the winning feature, or -1 if none gains."""
    tie = TIE * node["total_impurity"]
    winner, best_gain = -1, 0.0
    for feature in range(len(order)):
        rule = work.candidates[feature]
        rule["score"] = 0.0
        if not work.tried[feature]:
            continue
        rows = order[feature, start:end]
        rows = rows[: prepare_scan(problem, feature, rows, work)]
        if len(rows) < 2 * problem.min_leaf:
            continue
        if problem.n_levels[feature]:
            best_levels(problem, rows, node, tie, work, rule)
        else:
            best_threshold(problem, rows, node, tie, work, rule)
        if rule["score"] > best_gain + tie:
            winner, best_gain = feature, rule["score"]
    return winner


@kernel
def count_present(x: Floats, rows: Rows) -> int:
    """How many of the sorted rows have a value. The missing ones come last."""
    n = len(rows)
    while n > 0 and math.isnan(x[rows[n - 1]]):
        n -= 1
    return n


@kernel
def prepare_scan(problem: Problem, feature: int, rows: Rows, work: Workspace) -> int:
    """Count the node's rows that have the feature, and put their class counts in work.counts[1]."""
    n = count_present(problem.values[feature], rows)
    if problem.criterion != SQUARED_ERROR:
        for k in range(len(problem.class_weights)):
            work.counts[1, k] = work.counts[0, k]
        for row in rows[n:]:
            work.counts[1, int(problem.y[row])] -= 1
    return n


@kernel
def direct_rows(
    problem: Problem, rows: Rows, node: Record, split: Record, levels: Records, work: Workspace
) -> tuple[float, float]:
    """Turn the split so that the smaller mean target is on the left, and note each row's side.

    Returns the weight sent left and right. Rows that lack the feature go NOWHERE for now.
    """
    x = problem.values[split["feature"]]
    left_weight = right_weight = left_sum = right_sum = 0.0
    for row in rows:
        side = rule_side(split, levels, x[row])
        work.sides[row] = side
        weight, error = row_weight(problem, row), problem.y[row] - node["prediction"]
        if side == LEFT:
            left_weight += weight
            left_sum += weight * error
        elif side == RIGHT:
            right_weight += weight
            right_sum += weight * error

    # Only class indices can have equal means across a split that gains.
    tie = 0.0 if problem.criterion == SQUARED_ERROR else TIE
    if left_sum / left_weight < right_sum / right_weight - tie:
        return left_weight, right_weight
    split["less_side"] = -split["less_side"]
    for level in range(split["first_level"], split["first_level"] + split["n_levels"]):
        levels[level]["side"] = -levels[level]["side"]
    for row in rows:
        work.sides[row] = rule_side(split, levels, x[row])
    return right_weight, left_weight
