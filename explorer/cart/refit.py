"""Refitting without each of some rows: patch a copy of the original tree, cut it back, and see what changed.

The patched tree is not tidied into number order. New nodes go at its end, and those they replace are unlinked.
"""

from typing import NamedTuple

import numpy as np

from explorer.cart.branch import grow_branch
from explorer.cart.compiled import kernel
from explorer.cart.match import CLASS, SAME, match_nodes
from explorer.cart.prune import weakest_links
from explorer.cart.records import TIE, Flags, Floats, Grown, Ints, Limits, Problem, Record, Records, Workspace
from explorer.cart.retrace import Original, Remainder, retrace, update_order
from explorer.cart.route import side_of

EFFECT = np.dtype(
    [
        ("prediction_change", "f8"),  # the share of classes that differ, or the mean absolute difference
        ("splits_changed", "i8"),
        ("kind", "i8"),  # the gravest of those changes, or SAME
        ("depth", "f8"),  # of the highest of them, or NaN
        ("leaves", "i8"),  # in the refitted tree
    ]
)


class Reference(NamedTuple):
    """The tree that each refit is compared with, and how the refits are cut back."""

    tree: Grown
    predictions: Floats  # by row
    is_ordered: Flags  # by feature
    cp: float  # negative for no pruning
    max_leaves: int


class Scratch(NamedTuple):
    """Room that one thread reuses from row to row. The first three have an entry for each node."""

    branches: Records
    worth: Floats
    places: Ints
    pairs: Ints
    stack: Records


@kernel
def measure_effects(
    problem: Problem,
    limits: Limits,
    old: Original,
    reference: Reference,
    rest: Remainder,
    work: Workspace,
    out: Grown,
    scratch: Scratch,
    rows: Ints,
    effects: Records,
) -> None:
    """Write the EFFECT of deleting each of `rows`. `out` begins with the original's rules and levels."""
    for turn in range(len(rows)):
        rest.outsiders[0], rest.lengths[:], n_nodes = rows[turn], -1, len(old.nodes)
        for place in range(n_nodes):
            out.nodes[place] = old.nodes[place]
        top, n_rules, n_levels = retrace(problem, limits, reference.cp, old, rest, work, out)
        if top >= 0:
            n_nodes = _regrow(
                problem, limits, reference.cp, old, rest, work, out, scratch, top, n_rules, n_levels
            )
        _cut_back(out.nodes[:n_nodes], reference, scratch)
        effects[turn]["leaves"] = _find_ends(out.nodes[:n_nodes], scratch.places)
        _compare(problem, old, reference, out, scratch, rows[turn], effects[turn])


@kernel
def _regrow(
    problem: Problem,
    limits: Limits,
    cp: float,
    old: Original,
    rest: Remainder,
    work: Workspace,
    out: Grown,
    scratch: Scratch,
    place: int,
    n_rules: int,
    n_levels: int,
) -> int:
    """Grow that node's branch afresh, a node at a time. Returns how many nodes `out` then holds."""
    was, branches, stack = old.nodes[place], scratch.branches, scratch.stack
    for feature in range(len(rest.order)):
        update_order(old, rest, feature, was)
    work.tried[:] = True
    min_risk = max(cp, 0.0) * out.nodes[0]["risk"]
    limits = Limits(limits.min_split, limits.max_depth, min_risk, limits.max_surrogates, len(rest.order), 0)
    top = branches[place]
    top["number"], top["depth"], top["start"], top["end"] = was["number"], was["depth"], 0, was["rows"] - 1
    n_nodes = following = len(old.nodes)
    while True:
        node, stack[0] = out.nodes[place], branches[place]
        node["n_rules"] = node["left"] = 0
        piece = Grown(
            out.nodes[place : place + 1], out.class_counts, out.rules[n_rules:], out.levels[n_levels:]
        )
        n_children, _, more_rules, more_levels = grow_branch(problem, limits, rest.order, stack, work, piece)
        if n_children:
            node["first_rule"], node["left"] = n_rules, n_nodes
            for rank in range(more_rules):
                piece.rules[rank]["first_level"] += n_levels
            branches[n_nodes], branches[n_nodes + 1] = stack[1], stack[0]
            n_nodes, n_rules, n_levels = n_nodes + 2, n_rules + more_rules, n_levels + more_levels
        if following == n_nodes:
            return n_nodes
        place, following = following, following + 1


@kernel
def _cut_back(nodes: Records, reference: Reference, scratch: Scratch) -> None:
    """As prune.cut_back does, but in place: a split that goes loses its rules."""
    if reference.cp >= 0:
        worth = scratch.worth[: len(nodes)]
        worth[:] = 0
        weakest_links(nodes, worth, scratch.places)
        for place in range(len(nodes)):
            nodes[place]["n_rules"] *= worth[place] / (nodes[0]["risk"] or 1.0) > reference.cp + TIE
    if 2 * reference.max_leaves > len(nodes):
        return

    leaves, n_leaves, unit = scratch.places, 1, TIE * nodes[0]["total_impurity"] or 1.0
    leaves[0] = 0
    while n_leaves < reference.max_leaves:
        best, best_gain, best_number = -1, -1.0, 0
        for i in range(n_leaves):
            node = nodes[leaves[i]]
            gain = np.rint(node["gain"] / unit)
            if node["n_rules"] and (gain > best_gain or (gain == best_gain and node["number"] < best_number)):
                best, best_gain, best_number = i, gain, node["number"]
        if best < 0:
            break
        leaves[best] = nodes[leaves[best]]["left"]
        leaves[n_leaves] = leaves[best] + 1
        n_leaves += 1
    for place in leaves[:n_leaves]:
        nodes[place]["n_rules"] = 0


@kernel
def _find_ends(nodes: Records, ends: Ints) -> int:
    """Unlink what was cut, and count the leaves.

    A node's end is itself, or the leaf that absorbed it, or -1 if it was replaced.
    """
    ends[: len(nodes)], n_leaves = -1, 1
    ends[0] = 0
    for place in range(len(nodes)):
        left = nodes[place]["left"]
        if left and ends[place] == place and nodes[place]["n_rules"]:
            ends[left], ends[left + 1] = left, left + 1
            n_leaves += 1
        elif left and ends[place] >= 0:
            ends[left] = ends[left + 1] = ends[place]
            nodes[place]["left"] = 0
    return n_leaves


@kernel
def _compare(
    problem: Problem,
    old: Original,
    reference: Reference,
    new: Grown,
    scratch: Scratch,
    deleted: int,
    effect: Record,
) -> None:
    total = 0.0
    for row in range(len(old.leaves)):
        # Most rows are still in their old leaf. The others start again from the root.
        place = 0 if row == deleted else max(scratch.places[old.leaves[row]], 0)
        while new.nodes[place]["left"]:
            side = side_of(new.nodes[place], new.rules, new.levels, problem.values, row)[0]
            place = new.nodes[place]["left"] + (side > 0)
        move = abs(new.nodes[place]["prediction"] - reference.predictions[row])
        total += min(move, 1.0) if len(problem.class_weights) else move
    effect["prediction_change"] = total / len(old.leaves)

    effect["splits_changed"], effect["kind"], effect["depth"] = 0, SAME, np.nan
    for pair in range(match_nodes(reference.tree, new, reference.is_ordered, scratch.pairs) - 1, -1, -1):
        place, kind = scratch.pairs[pair, 0], scratch.pairs[pair, 2]
        if kind < CLASS:
            effect["splits_changed"] += 1
            effect["kind"] = min(effect["kind"], kind)
            effect["depth"] = reference.tree.nodes[place]["depth"]
