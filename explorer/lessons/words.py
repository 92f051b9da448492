"""Phrases that the lessons fill in from the live tree."""

from collections.abc import Iterable

import numpy as np

from explorer.analysis.scoring.scores import scores
from explorer.analysis.search import NodeSearch
from explorer.model.listing import depth_first
from explorer.model.node import Node
from explorer.model.numbers import leaves_text, list_text, number_text
from explorer.model.study import Study
from explorer.model.tree import Tree


def size(tree: Tree) -> str:
    return leaves_text(tree.n_leaves)


def leaves(tree: Tree) -> list[Node]:
    return [node for node in depth_first(tree.root) if node.is_leaf]


def mix(tree: Tree, counts: Iterable[float]) -> str:
    """5 No and 9 Yes"""
    pairs = zip(counts, tree.target.level_labels, strict=True)
    return list_text([f"{int(count):,} {label}" for count, label in pairs if count])


def classes(node: Node) -> str:
    return mix(node.tree, node.class_counts)


def split(node: Node) -> str:
    return node.children[0].condition.text()


def figure(value: float) -> str:
    return number_text(value, 3)


def working(node: Node, measure: str) -> str:
    """The sum that gives a node's Gini or entropy, without its result."""
    shares = [f"{count}/{node.rows}" for count in node.class_counts if count]
    if measure == "Gini":
        return "1 − " + " − ".join(f"({share})²" for share in shares)
    return "−" + " − ".join(f"({share}) log₂({share})" for share in shares)


def both_scores(study: Study) -> str:
    """accuracy is 96.0% on the training rows and 92.7% cross-validated"""
    found = scores(study)
    training, unseen = map(found.measure.text, (found.training, found.cross_validated))
    return f"{found.measure.name} is {training} on the training rows and {unseen} cross-validated"


def search_at(study: Study, number: int) -> NodeSearch:
    return study.memory.get(("search", number), lambda: NodeSearch(study.dataset, study.tree[number]))


def place_of(study: Study, feature: str) -> int:
    return study.choices.features.index(feature)


def count_cuts(search: NodeSearch) -> int:
    """The thresholds that are allowed at a node, over all features that are split by order."""
    ordered = np.flatnonzero(search.sample.n_levels == 0).tolist()
    return sum(int(search.curve(feature).allowed.sum()) for feature in ordered if search.varies(feature))
