"""CART by its definition, trying everything. Rows are dicts with None for missing and a weight "w"."""

import math
from itertools import combinations, pairwise


def weight(rows):
    return sum(row["w"] for row in rows)


def impurity(rows, criterion):
    if criterion == "squares":
        mean = sum(row["y"] for row in rows) / len(rows)
        return sum((row["y"] - mean) ** 2 for row in rows)
    shares = [
        weight([row for row in rows if row["y"] == y]) / weight(rows) for y in {row["y"] for row in rows}
    ]
    return weight(rows) * sum(p * (1 - p if criterion == "gini" else -math.log2(p)) for p in shares)


def risk(rows, criterion):
    if criterion == "squares":
        return impurity(rows, criterion)
    return weight(rows) - max(weight([r for r in rows if r["y"] == y]) for y in {r["y"] for r in rows})


def divisions(rows, feature):
    """Every cut of the rows that have the feature, as (threshold or levels, one side, the other)."""
    rows = [row for row in rows if row[feature] is not None]
    values = sorted({row[feature] for row in rows})
    if values and isinstance(values[0], str):
        sets = [set(some) for size in range(1, len(values)) for some in combinations(values, size)]
        cuts = [(levels, levels) for levels in sets]
    else:
        cuts = [
            ((low + high) / 2, {value for value in values if value <= low}) for low, high in pairwise(values)
        ]
    for cut, inside in cuts:
        yield cut, [r for r in rows if r[feature] in inside], [r for r in rows if r[feature] not in inside]


def best_split(rows, features, criterion, min_leaf):
    """(gain, feature, cut), the first of the best; or None."""
    tie, best = 1e-10 * impurity(rows, criterion), None
    for feature in features:
        for cut, one, other in divisions(rows, feature):
            if min(len(one), len(other)) >= min_leaf:
                gain = (
                    impurity(one + other, criterion) - impurity(one, criterion) - impurity(other, criterion)
                )
                if gain > (best[0] if best else 0) + tie:
                    best = gain, feature, cut
    return best


def best_agreement(rows, feature):
    """The most weight that a rule on the feature sends to each row's "side" (None if the split gave none)."""
    agreements = [0]
    for _, one, other in divisions(rows, feature):
        one, other = ([row for row in side if row["side"]] for side in (one, other))
        if min(len(one), len(other)) >= 2:
            same = weight([r for r in one if r["side"] < 0]) + weight([r for r in other if r["side"] > 0])
            agreements += [same, weight(one + other) - same]
    return max(agreements)


def subtrees(risks, number=1):
    """The leaves of every subtree, given {node number: risk}."""
    yield [number]
    if 2 * number in risks:
        yield from (
            left + right for left in subtrees(risks, 2 * number) for right in subtrees(risks, 2 * number + 1)
        )
