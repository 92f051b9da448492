"""The growth loop: describe a node, choose its split, divide its rows, and do the same to its children."""

import math

import numpy as np

from explorer.cart.compiled import kernel
from explorer.cart.impurity import describe_node
from explorer.cart.numeric import midpoint
from explorer.cart.records import (
    LEFT,
    NOWHERE,
    RIGHT,
    TIE,
    Flags,
    Grown,
    Limits,
    Problem,
    Record,
    Records,
    Rows,
    Sides,
    Workspace,
)
from explorer.cart.route import side_of
from explorer.cart.split import choose_split, direct_rows
from explorer.cart.surrogate import best_surrogate, find_surrogates


@kernel
def grow_branch(
    problem: Problem, limits: Limits, order: Rows, stack: Records, work: Workspace, out: Grown
) -> tuple[int, int, int, int]:
    """Grow the branch stack[0] until it is finished or `out` is full.

    Returns how many branches are left on the stack, and how many nodes, rules and levels were written.
    """
    n_waiting, n_nodes, n_rules, n_levels = 1, 0, 0, 0
    while n_waiting and n_nodes < len(out.nodes) and n_levels + len(work.levels) <= len(out.levels):
        n_waiting -= 1
        branch = stack[n_waiting]
        number, depth, start, end = branch["number"], branch["depth"], branch["start"], branch["end"]
        rows = order[0, start:end]

        node = out.nodes[n_nodes]
        node["number"], node["depth"] = number, depth
        describe_node(problem, rows, node, work.counts[0])
        for k in range(len(problem.class_weights)):
            out.class_counts[n_nodes, k] = work.counts[0, k]
        n_nodes += 1
        if len(rows) < limits.min_split or depth >= limits.max_depth or node["risk"] <= limits.min_risk:
            continue

        _draw_features(work.tried, limits.features_per_split, limits.seed, number)
        feature = choose_split(problem, order, start, end, node, work)
        if feature < 0:
            continue
        node["first_rule"] = n_rules
        n_levels = add_rules(problem, limits, order, start, end, feature, node, work, out, n_levels)
        n_rules += node["n_rules"]

        n_left = divide_rows(problem, limits, order, start, end, node, work, out)
        _set_branch(stack[n_waiting], 2 * number + 1, depth + 1, start + n_left, end)
        _set_branch(stack[n_waiting + 1], 2 * number, depth + 1, start, start + n_left)
        n_waiting += 2
    return n_waiting, n_nodes, n_rules, n_levels


@kernel
def add_rules(
    problem: Problem,
    limits: Limits,
    order: Rows,
    start: int,
    end: int,
    feature: int,
    node: Record,
    work: Workspace,
    out: Grown,
    n_levels: int,
) -> int:
    """Give the node its split on `feature`, its surrogates and its majority side."""
    work.candidates[feature]["adjusted"] = 1.0
    n_levels = _keep_rule(feature, node, work, out, n_levels)
    split = out.rules[node["first_rule"]]
    node["gain"] = split["score"]
    left, right = direct_rows(problem, order[feature, start:end], node, split, out.levels, work)
    node["majority"] = LEFT if left >= right * (1 - TIE) else RIGHT

    if limits.max_surrogates[feature]:
        find_surrogates(problem, order, start, end, feature, left, right, work)
    for _ in range(limits.max_surrogates[feature]):
        surrogate = best_surrogate(work)
        if surrogate < 0:
            break
        n_levels = _keep_rule(surrogate, node, work, out, n_levels)
        work.candidates[surrogate]["adjusted"] = 0.0
    return n_levels


@kernel
def _keep_rule(feature: int, node: Record, work: Workspace, out: Grown, n_levels: int) -> int:
    """Copy the feature's candidate to the end of the node's rules."""
    candidate, place = work.candidates[feature], node["first_rule"] + node["n_rules"]
    node["n_rules"] += 1
    out.rules[place] = candidate
    rule = out.rules[place]
    rule["threshold"] = math.nan if rule["n_levels"] else midpoint(rule["below"], rule["above"])
    rule["first_level"] = n_levels
    for i in range(rule["n_levels"]):
        out.levels[n_levels + i] = work.levels[candidate["first_level"] + i]
    return n_levels + rule["n_levels"]


@kernel
def divide_rows(
    problem: Problem,
    limits: Limits,
    order: Rows,
    start: int,
    end: int,
    node: Record,
    work: Workspace,
    out: Grown,
) -> int:
    """Put the left child's rows first in every feature's order, and count them."""
    n_left = 0
    for row in order[0, start:end]:
        if work.sides[row] == NOWHERE:
            work.sides[row] = side_of(node, out.rules, out.levels, problem.values, row)[0]
        n_left += work.sides[row] == LEFT

    # Children that cannot be split need their rows in one order only.
    larger = max(n_left, end - start - n_left)
    both_leaves = node["depth"] + 1 == limits.max_depth or larger < limits.min_split
    for feature in range(1 if both_leaves else len(order)):
        _partition(order[feature, start:end], work.sides, work.spare_rows)
    return n_left


@kernel
def _partition(rows: Rows, sides: Sides, spare: Rows) -> None:
    """Move the left child's rows to the front. Each side stays sorted, so nothing is ever sorted again."""
    one = np.uint64(1)
    n_left = n_right = np.uint64(0)
    for row in rows:
        # Writing to both sides and advancing one is faster than a branch that goes either way at random.
        rows[n_left] = spare[n_right] = row
        goes_left = np.uint64(sides[row] == LEFT)
        n_left += goes_left
        n_right += one - goes_left
    right_rows = rows[n_left:]
    for i in range(len(right_rows)):
        right_rows[i] = spare[i]


@kernel
def _set_branch(branch: Record, number: int, depth: int, start: int, end: int) -> None:
    branch["number"], branch["depth"], branch["start"], branch["end"] = number, depth, start, end


@kernel
def _draw_features(tried: Flags, wanted: int, seed: int, number: int) -> None:
    """Pick the features that a node may split on.

    The draw depends on the seed and the node's number alone, not on threads or on the rest of the tree.
    """
    if wanted >= len(tried):
        return
    state = _scramble(_scramble(np.uint64(seed)) + np.uint64(number))
    for feature in range(len(tried)):
        state = _scramble(state)
        tried[feature] = state % np.uint64(len(tried) - feature) < np.uint64(wanted)
        wanted -= int(tried[feature])


@kernel
def _scramble(state: np.uint64) -> np.uint64:
    """One step of the SplitMix64 random number generator."""
    state += np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))
