"""How much impurity each feature removes."""

import numpy as np
import pandas as pd

from explorer.model.tree import Tree


def importance(tree: Tree) -> pd.DataFrame:
    """By feature, largest first: the gain of its own splits, its credit as a surrogate, and their total.

    A surrogate is credited with its adjusted agreement times the split's gain. The total is rpart's figure.
    """
    places, ranks, rules = tree.structure.rules_in_use()
    credit = tree.structure.nodes["gain"][places] * rules["adjusted"]
    primary, surrogate = (
        np.bincount(rules["feature"], credit * chosen, len(tree.features)).astype(float)
        for chosen in (ranks == 0, ranks > 0)
    )
    names = pd.Index([column.name for column in tree.features], name="feature")
    table = pd.DataFrame({"primary": primary, "surrogate": surrogate, "total": primary + surrogate}, names)
    return table.sort_values("total", ascending=False, kind="stable")
