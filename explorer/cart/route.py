"""Sending rows down the tree. Fitting and prediction both go through `side_of`."""

import math

from explorer.cart.compiled import inner_kernel
from explorer.cart.records import NOWHERE, Floats, Record, Records


@inner_kernel
def rule_side(rule: Record, levels: Records, x: float) -> int:
    """Where one rule sends the value x: NOWHERE if x is missing, or a level that the node never saw."""
    if math.isnan(x):
        return NOWHERE
    if rule["n_levels"] == 0:
        return rule["less_side"] if x < rule["threshold"] else -rule["less_side"]
    low, high = rule["first_level"], rule["first_level"] + rule["n_levels"] - 1
    while low < high:
        middle = (low + high) // 2
        if levels[middle]["code"] < x:
            low = middle + 1
        else:
            high = middle
    return levels[low]["side"] if levels[low]["code"] == x else NOWHERE


@inner_kernel
def side_of(node: Record, rules: Records, levels: Records, values: Floats, row: int) -> tuple[int, int]:
    """The split decides; else the first surrogate that can; else the majority.

    Returns the side, and the rank of what decided: 0 for the split, up to n_rules for the majority.
    """
    for rank in range(node["n_rules"]):
        rule = rules[node["first_rule"] + rank]
        side = rule_side(rule, levels, values[rule["feature"], row])
        if side != NOWHERE:
            return side, rank
    return node["majority"], node["n_rules"]
