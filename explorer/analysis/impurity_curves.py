"""A node's impurity as a curve: of one class's share p, or for regression, of the number predicted."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.arithmetic import figure_text
from explorer.analysis.division import MEASURES, impurity_of
from explorer.cart.records import TIE, Floats
from explorer.model.node import Node
from explorer.model.numbers import list_text, number_text


@dataclass(frozen=True)
class ImpurityCurves:
    """As p changes the other classes keep their proportions, so the node lies exactly on every curve."""

    node: Node
    code: int  # the class whose share is p

    @property
    def label(self) -> str:
        return self.node.tree.target.level_labels[self.code]

    @property
    def p(self) -> float:
        return float(self.node.probabilities[self.code])

    @property
    def other_shares(self) -> Floats:
        """Of the classes that make up the rest. In a pure node, one class stands for them."""
        others = np.delete(self.node.probabilities, self.code)
        return others[others > 0] / others.sum() if others.any() else np.ones(1)

    @property
    def children_on_curves(self) -> tuple[Node, ...]:
        """With three classes or more, each child has its own mix of the others, and so curves of its own."""
        return self.node.children if len(self.other_shares) == 1 else ()

    def at(self, p: Floats, measure: str) -> Floats:
        return impurity_of(np.column_stack([p, np.outer(1 - p, self.other_shares)]), measure)


def before_and_after(node: Node, measure: str) -> tuple[float, float]:
    """The node's impurity by any of MEASURES, and its children's weighted average; for a leaf, its own again."""
    parts = node.children or (node,)
    after = np.average(
        [impurity_of(part.probabilities, measure) for part in parts],
        weights=[part.record["weight"] for part in parts],
    )
    before = float(impurity_of(node.probabilities, measure))
    return before, float(after) if before - after > TIE else before


def curves_sentence(curves: ImpurityCurves) -> str:
    node = curves.node
    figures = {measure: before_and_after(node, measure) for measure in MEASURES}
    place = f"In node {node.number} the share of {node.tree.target.label} = {curves.label} is {number_text(curves.p, 3)}"
    if node.risk == 0:
        return f"{place}: it is pure, so all three measures are 0."
    if node.is_leaf:
        each = [f"{measure} {number_text(before, 3)}" for measure, (before, _) in figures.items()]
        return f"{place}, which gives {list_text(each)}."
    falls = {measure: before - after for measure, (before, after) in figures.items()}
    if falls["Gini"] and not falls["misclassification"]:
        return (
            f"{place}. Its split lowers Gini and entropy but leaves misclassification as it was, "
            "which is why CART does not grow trees by misclassification."
        )
    return f"{place}. Its split lowers {list_text([f'{m} by {number_text(fall, 3)}' for m, fall in falls.items()])}."


def error_of_guess(node: Node, guesses: Floats) -> Floats:
    """The mean squared error of predicting each of these numbers for all the node's rows."""
    return node.impurity + (guesses - node.value) ** 2


def error_sentence(node: Node) -> str:
    least = (
        f"No single guess for node {node.number} beats its mean, {node.prediction_text}, "
        f"whose MSE of {figure_text(node.impurity)} is the node's impurity."
    )
    if node.is_leaf:
        return least
    after = sum(child.risk for child in node.children) / node.rows
    return f"{least} Giving each child its own mean lowers that to {figure_text(after)}."
