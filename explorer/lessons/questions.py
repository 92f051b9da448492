"""Questions made from the current tree. Each turn takes another node, row or pair of splits."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np

from explorer.analysis.predicting.case import Case
from explorer.analysis.splits.arithmetic import cost_working
from explorer.analysis.splits.division import Division, divide, impurity_of
from explorer.lessons import words
from explorer.lessons.lesson import Question, Scene
from explorer.lessons.words import figure
from explorer.model.listing import depth_first
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text, number_text, percent_text

Item = TypeVar("Item")


def in_turn(items: Sequence[Item], turn: int) -> Item:
    return items[turn % len(items)]


def generated(prompt: str, answer: str, slips: Iterable[str], reason: str, **nodes: int) -> Question:
    """`slips` are the results of likely mistakes. The first two that differ from the answer are offered."""
    wrong = tuple(slip for slip in dict.fromkeys(slips) if slip != answer)[:2]
    return Question(prompt, answer, wrong, reason, has_others=True, **nodes)


def _mixed_nodes(scene: Scene) -> list[Node]:
    """The root comes last, since the lessons work it out as their example."""
    root, *others = (node for node in depth_first(scene.tree.root) if node.risk)
    return [*reversed(others), root]


def node_impurity(scene: Scene, measure: str) -> Question:
    node = in_turn(_mixed_nodes(scene), scene.turn)
    shares = np.array(node.class_counts) / node.rows
    value, largest = float(impurity_of(shares, measure)), float(shares.max())
    if measure == "Gini":
        slips = [1 - value, 1 - largest, value / 2, 1.0]
        method = "Square each class's share, and take the squares from 1"
    else:
        slips = [value * np.log(2), float(impurity_of(shares, "Gini")), 0.0]
        method = "Use logarithms to base 2"
    return generated(
        f"Node {node.number} holds {words.classes(node)}. What is its {measure}?",
        figure(value),
        map(figure, slips),
        f"{method}: {words.working(node, measure)} = {figure(value)}.",
        node=node.number,
    )


def trace_row(scene: Scene) -> Question:
    """Turns go from leaf to leaf, deepest first, and take rows that have every value asked for."""
    tree, table = scene.tree, scene.study.dataset.table
    asked = [tree.features[place] for place in sorted(set(tree.structure.splits["feature"].tolist()))]
    complete = table.dropna(subset=[column.name for column in asked])
    ends = sorted(words.leaves(tree), key=lambda node: -node.depth)
    leaf = in_turn(ends, scene.turn)
    row = in_turn(complete.index[tree.apply(complete) == leaf.number], scene.turn // len(ends))
    case = Case(tree, table.loc[row].to_dict())
    values = list_text([f"{column.label} {case.text(column)}" for column in asked])
    neighbours = sorted(ends, key=lambda other: -len(set(other.path) & set(leaf.path)))
    return generated(
        f"Row {row + 1} has {values}. Trace it down the tree: where does it end?",
        f"Leaf {leaf.number}",
        (f"Leaf {other.number}" for other in neighbours),
        f"On its way, {'; then '.join(node.condition.text('words') for node in leaf.path[1:])}. "
        f"Leaf {leaf.number} predicts {leaf.prediction_text}.",
        answer_node=leaf.number,
    )


def which_split_wins(scene: Scene, number: int) -> Question:
    """Between two numeric features' best splits at that node."""
    search = words.search_at(scene.study, number)
    pairs = [
        pair for pair in combinations(search.candidates(), 2) if not np.isclose(pair[0].gain, pair[1].gain)
    ]
    winner, loser = (
        divide(search, split.feature, float(split.rule["threshold"])) for split in in_turn(pairs, scene.turn)
    )

    def option(division: Division) -> str:
        return f"{division.conditions[0].text()} takes {words.mix(scene.tree, division.sides[0].counts)}"

    return generated(
        f"Node {number} holds {words.classes(search.node)}. Which split wins?",
        option(winner),
        [option(loser)],
        f"Its weighted {scene.tree.impurity_name} is {cost_working(winner, brief=True)} = {figure(winner.cost)}, "
        f"against {figure(loser.cost)}. The lower cost wins.",
        node=number,
    )


def leaf_probability(scene: Scene) -> Question:
    tree = scene.tree
    pairs = [
        (leaf, code) for leaf in words.leaves(tree) if leaf.risk for code in np.flatnonzero(leaf.class_counts)
    ]
    leaf, code = in_turn(pairs[::-1], scene.turn)
    label, count = tree.target.level_labels[code], leaf.class_counts[code]
    share = count / leaf.rows
    return generated(
        f"Leaf {leaf.number} holds {words.classes(leaf)}. What probability does it give to {label}?",
        percent_text(share),
        map(percent_text, [float(code == leaf.value), count / tree.root.rows, 1 - share, 0.5]),
        f"It is the class's share of this leaf's rows alone: {count}/{leaf.rows} = {percent_text(share)}.",
        answer_node=leaf.number,
    )


def leaf_mean(scene: Scene) -> Question:
    tree, table = scene.tree, scene.study.dataset.table
    small = [leaf for leaf in words.leaves(tree) if leaf.rows == 3]
    # The deepest come first, since the page does not show their means.
    leaf = in_turn(sorted(small, key=lambda leaf: -leaf.depth), scene.turn)
    y = table.loc[tree.apply(table) == leaf.number, tree.target.name]
    return generated(
        f"Leaf {leaf.number} holds {leaf.rows} rows, with y of {list_text([f'{value:.2f}' for value in y])}. "
        "About what does it predict?",
        f"{leaf.value:.2f}",
        (f"{slip:.2f}" for slip in (y.max(), y.min(), y.sum()) if abs(slip - leaf.value) > 0.02),
        "A leaf predicts the mean of its rows, because no other single number has a smaller squared error.",
        answer_node=leaf.number,
    )


def split_gain(scene: Scene) -> Question:
    node = in_turn([node for node in _mixed_nodes(scene) if not node.is_leaf], scene.turn)
    left, right = node.children
    before, *after = (f"{each.rows} × {figure(each.impurity)}" for each in (node, left, right))
    return generated(
        f"Node {node.number} has {count_text(node.rows, 'row')} with Gini {figure(node.impurity)}. Its children have "
        f"{left.rows} with {figure(left.impurity)} and {right.rows} with {figure(right.impurity)}. "
        f"About what does {node.feature.label} earn there?",
        number_text(node.gain, 2),
        (number_text(slip, 2) for slip in (node.gain / node.rows, node.rows * node.impurity)),
        f"The gain is the fall in rows × Gini: {before} − {' − '.join(after)} ≈ {number_text(node.gain, 2)}.",
        node=node.number,
    )
