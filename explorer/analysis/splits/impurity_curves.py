"""A node's impurity as a curve: of one class's share p, or for regression, of the number predicted."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.splits.division import MEASURES, impurity_of
from explorer.cart.records import TIE, Floats
from explorer.model.node import Node
from explorer.model.numbers import figure_text, list_text, number_text


@dataclass(frozen=True)
class ImpurityCurves:
    """As p changes the other classes keep their proportions, so the node lies exactly on every curve."""

    node: Node
    code: int  # the class whose share is p
    against_rest: bool = False  # count all the other classes as one, which gives the textbook's curves

    @property
    def label(self) -> str:
        return self.node.tree.target.level_labels[self.code]

    @property
    def p(self) -> float:
        return float(self.node.probabilities[self.code])

    def shares_in(self, node: Node) -> Floats:
        """With p first."""
        others = np.delete(node.probabilities, self.code)
        return np.append(node.probabilities[self.code], others.sum() if self.against_rest else others)

    @property
    def other_shares(self) -> Floats:
        """Of the classes that make up the rest. In a pure node, one class stands for them."""
        others = self.shares_in(self.node)[1:]
        return others[others > 0] / others.sum() if others.any() else np.ones(1)

    @property
    def children_on_curves(self) -> tuple[Node, ...]:
        """With three classes or more, each child has its own mix of the others, and so curves of its own."""
        return self.node.children if len(self.other_shares) == 1 else ()

    def at(self, p: Floats, measure: str) -> Floats:
        return impurity_of(np.column_stack([p, np.outer(1 - p, self.other_shares)]), measure)

    def before_and_after(self, measure: str) -> tuple[float, float]:
        """The node's impurity, and its children's weighted average; for a leaf, its own again."""
        parts = self.node.children or (self.node,)
        after = np.average(
            [impurity_of(self.shares_in(part), measure) for part in parts],
            weights=[part.record["weight"] for part in parts],
        )
        before = float(impurity_of(self.shares_in(self.node), measure))
        return before, float(after) if before - after > TIE else before

    @property
    def sentence(self) -> str:
        node = self.node
        figures = {measure: self.before_and_after(measure) for measure in MEASURES}
        share = f"the share of “{self.label}” is {number_text(self.p, 3)}"
        place = f"In node {node.number} {share}" + ", against all other classes as one" * self.against_rest
        if not figures["Gini"][0]:
            return f"{place}: nothing is mixed, so all three measures are 0."
        if node.is_leaf:
            each = [f"{measure} {number_text(before, 3)}" for measure, (before, _) in figures.items()]
            return f"{place}, which gives {list_text(each)}."
        falls = {measure: before - after for measure, (before, after) in figures.items()}
        if falls["Gini"] and not falls["misclassification"]:
            return (
                f"{place}. Its split lowers Gini and entropy but leaves misclassification as it was, "
                "which is why CART does not grow trees by misclassification."
            )
        each = [f"{measure} by {number_text(fall, 3)}" for measure, fall in falls.items()]
        return f"{place}. Its split lowers {list_text(each)}."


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
