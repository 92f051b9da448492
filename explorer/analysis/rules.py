"""The tree as a table of rules, one for each leaf."""

from functools import cache

import numpy as np
import pandas as pd

from explorer.model.conditions import Condition, merge
from explorer.model.node import Node
from explorer.model.tree import Tree


def rules_table(tree: Tree, most: int | None = None) -> pd.DataFrame:
    """The `most` largest leaves, largest first: rule, prediction, rows, coverage, and probabilities or spread."""
    nodes = tree.structure.nodes
    leaves = np.flatnonzero(~tree.structure.is_split)
    leaves = leaves[np.argsort(-nodes["rows"][leaves], kind="stable")][:most]

    @cache
    def conditions(node: Node) -> list[Condition]:
        return merge([*conditions(node.parent), node.condition]) if node.parent else []

    columns = {
        "Leaf": nodes["number"][leaves],
        "Rule": [
            " and ".join(c.text() for c in conditions(Node(tree, leaf))) or "all rows"
            for leaf in leaves.tolist()
        ],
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
