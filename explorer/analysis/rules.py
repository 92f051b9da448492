"""The tree as a table of rules, one for each leaf."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pandas as pd

from explorer.model.conditions import Condition, merge
from explorer.model.node import Node
from explorer.model.tree import Tree

MISSING_IN_RULES = (
    "A row that lacks a value is sent on by a surrogate, and counts in the leaf that it reaches."
)


def conditions_of(tree: Tree, places: Iterable[int]) -> list[list[Condition]]:
    """Node.conditions for many nodes, with the paths that they share worked out once."""

    @cache
    def conditions(node: Node) -> list[Condition]:
        return merge([*conditions(node.parent), node.condition]) if node.parent else []

    return [conditions(Node(tree, place)) for place in places]


def rule_text(conditions: Iterable[Condition]) -> str:
    return " and ".join(condition.text() for condition in conditions) or "all rows"


def rules_table(tree: Tree, most: int | None = None) -> pd.DataFrame:
    """The `most` largest leaves, largest first: rule, prediction, rows, coverage, and probabilities or spread."""
    nodes = tree.structure.nodes
    leaves = np.flatnonzero(~tree.structure.is_split)
    leaves = leaves[np.argsort(-nodes["rows"][leaves], kind="stable")][:most]

    columns = {
        "Leaf": nodes["number"][leaves],
        "Rule": [rule_text(conditions) for conditions in conditions_of(tree, leaves.tolist())],
        "Prediction": nodes["prediction"][leaves],
        "Rows": nodes["rows"][leaves],
        "Coverage": nodes["rows"][leaves] / tree.root.rows,
    }
    if tree.is_classifier:
        labels = tree.target.level_labels
        columns["Prediction"] = [labels[int(code)] for code in columns["Prediction"]]
        columns |= {f"P({label})": tree.probabilities[leaves, code] for code, label in enumerate(labels)}
    else:
        columns["SD"] = np.sqrt(nodes["risk"][leaves] / nodes["rows"][leaves])
    return pd.DataFrame(columns)
