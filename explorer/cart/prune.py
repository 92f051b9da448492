"""Cutting a grown tree back: by size, by cost-complexity, and to a number of leaves."""

import heapq
from collections.abc import Iterator
from itertools import islice

import numpy as np

from explorer.cart.compiled import kernel
from explorer.cart.records import TIE, Floats, Ints, Records
from explorer.cart.settings import DEEPEST, Settings
from explorer.cart.tree import Structure


def cut_back(grown: Structure, settings: Settings) -> Structure:
    """The tree for these settings, from one grown with the same or looser depth, min_split and cp."""
    allowed = (grown.nodes["depth"] < settings.max_depth) & (grown.nodes["rows"] >= settings.min_split)
    tree = grown if allowed[grown.is_split].all() else grown.keeping_splits(allowed)
    if settings.cp is not None:
        tree = prune(tree, settings.cp)
    if settings.max_leaves is not None:
        keep = np.zeros(len(tree.nodes), np.bool_)
        keep[list(islice(splits_by_gain(tree), settings.max_leaves - 1))] = True
        tree = tree.keeping_splits(keep)
    return tree


def prune(tree: Structure, cp: float) -> Structure:
    """The smallest subtree that minimises risk + cp · risk(root) · leaves."""
    return tree.keeping_splits(collapse_cps(tree) > cp + TIE)


def collapse_cps(tree: Structure) -> Floats:
    """For each node, the least cp at which pruning removes its split; 0 for a leaf."""
    worth = np.zeros(len(tree.nodes))
    weakest_links(tree.nodes, worth, np.empty(DEEPEST + 2, np.int64))
    return worth / (tree.nodes["risk"][0] or 1)


@kernel
def weakest_links(nodes: Records, worth: Floats, stack: Ints) -> None:
    """A branch is worth the most risk that it can save per split, over all ways of cutting it short."""
    for place in range(len(nodes) - 1, -1, -1):
        if nodes[place]["n_rules"]:
            # Only splits worth more than the average help it, and each rise may shut more of them out.
            average = _saving_per_split(nodes, worth, place, 0.0, stack)
            while average > worth[place]:
                worth[place] = average
                average = _saving_per_split(nodes, worth, place, average, stack)

    # A split goes no later than its parent.
    for place in range(len(nodes)):
        if nodes[place]["n_rules"]:
            left = nodes[place]["left"]
            worth[left] = min(worth[left], worth[place])
            worth[left + 1] = min(worth[left + 1], worth[place])


@kernel
def _saving_per_split(nodes: Records, worth: Floats, top: int, floor: float, stack: Ints) -> float:
    """The risk saved per split by the split at `top` and those below it that are worth more than `floor`."""
    leaf_risk, n_splits = 0.0, 0
    stack[0], n_waiting = top, 1
    while n_waiting:
        n_waiting -= 1
        place = stack[n_waiting]
        if place == top or worth[place] > floor:
            n_splits += 1
            stack[n_waiting], stack[n_waiting + 1] = nodes[place]["left"], nodes[place]["left"] + 1
            n_waiting += 2
        else:
            leaf_risk += nodes[place]["risk"]
    return (nodes[top]["risk"] - leaf_risk) / n_splits


def splits_by_gain(tree: Structure) -> Iterator[int]:
    """The places of the splits, from the root, always opening the one of largest gain next."""
    nodes = tree.nodes
    gains = np.rint(nodes["gain"] / (TIE * nodes["total_impurity"][0] or 1))
    waiting = [(0.0, 0)]
    while waiting:
        _, place = heapq.heappop(waiting)
        if left := int(nodes["left"][place]):
            yield place
            for child in (left, left + 1):
                heapq.heappush(waiting, (-gains[child], child))
