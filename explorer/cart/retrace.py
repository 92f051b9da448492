"""Choosing the splits on one row's path again, without that row.

Nodes off the path keep their rows, and so their splits, for as long as the nodes on it part the other rows as
before. Even on the path, most features were so far behind that one row cannot make them win.
"""

import math
from typing import NamedTuple

from explorer.cart.branch import add_rules
from explorer.cart.compiled import kernel
from explorer.cart.impurity import describe_node, row_weight
from explorer.cart.records import (
    ENTROPY,
    GINI,
    NOWHERE,
    Floats,
    Grown,
    Ints,
    Limits,
    Problem,
    Record,
    Records,
    Rows,
    Workspace,
)
from explorer.cart.route import rule_side, side_of
from explorer.cart.settings import DEEPEST
from explorer.cart.split import choose_split

_ROUNDING = 1e-6  # of a node's impurity: far more than rounding and the rule for ties can move a gain


class Original(NamedTuple):
    """The tree grown from all the rows."""

    nodes: Records
    rules: Records
    n_levels: int  # how many LEVELs its rules have
    order: Rows  # the sample's
    leaves: Ints  # by row: its leaf's place; the root's for a row that the tree did not learn from
    trails: Ints  # by row: its leaf's number, shifted left to the depth DEEPEST
    ceilings: Floats  # [node, feature]: no split of the node's rows on that feature gains more


class Remainder(NamedTuple):
    """The rows of the node in hand. A feature's order is brought up to date only when it is needed."""

    order: Rows
    lengths: Ints  # by feature: how many rows its order holds; -1 until it is first copied
    outsiders: Ints  # rows that the tree must direct but does not learn from; the deleted one is first


@kernel
def retrace(
    problem: Problem, limits: Limits, cp: float, old: Original, rest: Remainder, work: Workspace, out: Grown
) -> tuple[int, int, int]:
    """Rewrite the path in `out`, a copy of the original, down to a leaf or to a node that parts its rows otherwise.

    Returns that node's place, or -1 if there is none, and how many rules and levels `out` then holds.
    """
    deleted, place, n_rules, n_levels = rest.outsiders[0], 0, len(old.rules), old.n_levels
    while True:
        was, node = old.nodes[place], out.nodes[place]
        update_order(old, rest, 0, was)
        rows, depth = rest.order[0, : was["rows"] - 1], was["depth"]
        describe_node(problem, rows, node, work.counts[0])
        node["n_rules"] = node["left"] = 0
        if (
            len(rows) < limits.min_split
            or depth >= limits.max_depth
            or node["risk"] <= cp * out.nodes[0]["risk"]
        ):
            return -1, n_rules, n_levels
        if not was["left"]:
            return place, n_rules, n_levels

        feature = _choose_again(problem, old, rest, place, node, work)
        if feature != old.rules[was["first_rule"]]["feature"]:
            return place, n_rules, n_levels
        node["first_rule"], node["left"] = n_rules, was["left"]
        n_levels = _add_needed_rules(problem, limits, old, rest, was, feature, node, work, out, n_levels)
        n_rules += node["n_rules"]

        n_moved, turn = 0, DEEPEST - depth - 1
        for row in rows:
            side = work.sides[row]
            if side == NOWHERE:
                side = side_of(node, out.rules, out.levels, problem.values, row)[0]
            n_moved += (side > 0) != (old.trails[row] >> turn & 1)
        if n_moved:
            return place, n_rules, n_levels
        place = was["left"] + (old.trails[deleted] >> turn & 1)


@kernel
def _choose_again(
    problem: Problem, old: Original, rest: Remainder, place: int, node: Record, work: Workspace
) -> int:
    """Try the old winner first, and then only the features that could have caught up with it."""
    was, n = old.nodes[place], node["rows"]
    holder = old.rules[was["first_rule"]]["feature"]
    work.tried[:] = False
    work.tried[holder] = True
    update_order(old, rest, holder, was)
    winner = choose_split(problem, rest.order, 0, n, node, work)

    lift = _most_lift(problem, rest.order[0, :n], rest.outsiders[0], was) + _ROUNDING * was["total_impurity"]
    has_rival = False
    for feature in range(len(work.tried)):
        if feature != holder and old.ceilings[place, feature] + lift >= work.candidates[holder]["score"]:
            work.tried[feature] = has_rival = True
            update_order(old, rest, feature, was)
    return choose_split(problem, rest.order, 0, n, node, work) if has_rival else winner


@kernel
def _most_lift(problem: Problem, rows: Rows, deleted: int, was: Record) -> float:
    """The most that deleting a row can raise any split's gain: the most impurity that it can add to one side."""
    weight = row_weight(problem, deleted)
    if problem.criterion == GINI:
        return 2 * weight
    if problem.criterion == ENTROPY:
        return weight * math.log2(math.e * was["weight"] / weight)
    farthest = 0.0
    for row in rows:
        farthest = max(farthest, abs(problem.y[row] - problem.y[deleted]))
    return farthest**2


@kernel
def _add_needed_rules(
    problem: Problem,
    limits: Limits,
    old: Original,
    rest: Remainder,
    was: Record,
    feature: int,
    node: Record,
    work: Workspace,
    out: Grown,
    n_levels: int,
) -> int:
    """Surrogates need every feature scanned, so they are found only if the split leaves some row undirected."""
    n, x, split = node["rows"], problem.values[feature], work.candidates[feature]
    is_needed = math.isnan(x[rest.order[feature, n - 1]])
    for row in rest.outsiders:
        is_needed |= rule_side(split, work.levels, x[row]) == NOWHERE
    if is_needed:
        for other in range(len(rest.order)):
            update_order(old, rest, other, was)
    most = limits.max_surrogates[feature]
    limits.max_surrogates[feature] = most * is_needed
    n_levels = add_rules(problem, limits, rest.order, 0, n, feature, node, work, out, n_levels)
    limits.max_surrogates[feature] = most
    return n_levels


@kernel
def update_order(old: Original, rest: Remainder, feature: int, was: Record) -> None:
    """Leave only this node's remaining rows in the feature's order. They stay sorted."""
    length, kept = rest.lengths[feature], rest.order[feature]
    if length == was["rows"] - 1:
        return
    number, shift, deleted, n = was["number"], DEEPEST - was["depth"], rest.outsiders[0], 0
    for row in old.order[feature] if length < 0 else kept[:length]:
        kept[n] = row
        n += (old.trails[row] >> shift == number) & (row != deleted)
    rest.lengths[feature] = n
