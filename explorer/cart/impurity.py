"""How mixed a set of rows is, and how much a split of it gains.

The gain is I(rows) − I(left) − I(right), where I is the total impurity. The Gini and squared-error
gains below are that difference rearranged, so that no large numbers cancel.
"""

import math

from explorer.cart.compiled import inner_kernel, kernel
from explorer.cart.records import ENTROPY, SQUARED_ERROR, TIE, Floats, Problem, Record, Rows


@kernel
def describe_node(problem: Problem, rows: Rows, node: Record, counts: Floats) -> None:
    """Fill in what the node predicts and how wrong it is, and count its classes."""
    node["rows"] = len(rows)
    if problem.criterion == SQUARED_ERROR:
        _describe_numbers(problem.y, rows, node)
    else:
        _describe_classes(problem, rows, node, counts)


@kernel
def _describe_numbers(y: Floats, rows: Rows, node: Record) -> None:
    # Measuring from one of the values keeps a constant target's error at exactly 0.
    origin = y[rows[0]]
    total = 0.0
    for row in rows:
        total += y[row] - origin
    offset = total / len(rows)
    squared_errors = 0.0
    for row in rows:
        squared_errors += (y[row] - origin - offset) ** 2
    node["weight"] = len(rows)
    node["prediction"] = origin + offset
    node["risk"] = node["total_impurity"] = squared_errors


@kernel
def _describe_classes(problem: Problem, rows: Rows, node: Record, counts: Floats) -> None:
    weights = problem.class_weights
    counts[:] = 0
    for row in rows:
        counts[int(problem.y[row])] += 1

    weight, heaviest = 0.0, 0
    for k in range(len(counts)):
        weight += weights[k] * counts[k]
        if weights[k] * counts[k] > weights[heaviest] * counts[heaviest] * (1 + TIE):
            heaviest = k

    risk = impurity = 0.0
    for k in range(len(counts)):
        share = weights[k] * counts[k] / weight
        if k != heaviest:
            risk += weights[k] * counts[k]
        if share > 0:
            impurity += share * (-math.log2(share) if problem.criterion == ENTROPY else 1 - share)
    node["weight"] = weight
    node["prediction"] = heaviest
    node["risk"] = risk
    node["total_impurity"] = weight * impurity


@kernel
def squared_error_gain(left_sum: float, left_weight: float, total_sum: float, weight: float) -> float:
    """The fall in the sum of squared errors when each side gets its own mean."""
    excess = left_sum * weight - total_sum * left_weight
    return excess * excess / (weight * left_weight * (weight - left_weight))


@inner_kernel
def gini_gain(left: Floats, counts: Floats, weights: Floats) -> float:
    """The gain of sending `left` of the `counts` rows of each class to one side.

    Gini is the squared error of the classes' 0/1 indicators, so this sums the gain above over them.
    """
    left_weight = weight = 0.0
    for k in range(len(counts)):
        left_weight += weights[k] * left[k]
        weight += weights[k] * counts[k]
    excess = 0.0
    for k in range(len(counts)):
        excess += (weights[k] * (left[k] * weight - counts[k] * left_weight)) ** 2
    return excess / (weight * left_weight * (weight - left_weight))


@inner_kernel
def entropy_gain(left: Floats, counts: Floats, weights: Floats, weighted: bool, xlogx: Floats) -> float:
    """The same in bits. With f(x) = x · log2(x), total entropy is f(weight) − Σ f(class weight)."""
    left_weight = weight = within_classes = 0.0
    for k in range(len(counts)):
        left_weight += weights[k] * left[k]
        weight += weights[k] * counts[k]
        within_classes += weights[k] * (
            xlogx[int(counts[k])] - xlogx[int(left[k])] - xlogx[int(counts[k] - left[k])]
        )
    right_weight = weight - left_weight
    if weighted:
        overall = left_weight * math.log2(weight / left_weight) + right_weight * math.log2(
            weight / right_weight
        )
    else:
        overall = xlogx[int(weight)] - xlogx[int(left_weight)] - xlogx[int(right_weight)]
    return overall - within_classes


@kernel
def class_gain(problem: Problem, left: Floats, counts: Floats) -> float:
    if problem.criterion == ENTROPY:
        return entropy_gain(left, counts, problem.class_weights, problem.weighted, problem.xlogx)
    return gini_gain(left, counts, problem.class_weights)


@inner_kernel
def row_weight(problem: Problem, row: int) -> float:
    return problem.class_weights[int(problem.y[row])] if problem.weighted else 1.0
