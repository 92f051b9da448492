"""How much impurity each feature removes, and at which nodes."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.cart.records import Flags, Floats, Ints, Records
from explorer.cart.tree import Structure
from explorer.model.tree import Tree


class Credits(NamedTuple):
    """An entry for each split and each surrogate."""

    features: Ints
    places: Ints  # of their nodes
    ranks: Ints  # 0 for a split
    amounts: Floats

    @classmethod
    def of(cls, tree: Tree) -> "Credits":
        places, ranks, rules = tree.structure.rules_in_use()
        return cls(rules["feature"], places, ranks, tree.structure.nodes["gain"][places] * rules["adjusted"])

    def earned_by(self, feature: int) -> "Credits":
        """That feature's entries, largest first."""
        own = np.flatnonzero(self.features == feature)
        own = own[np.argsort(-self.amounts[own], kind="stable")]
        return Credits(self.features[own], self.places[own], self.ranks[own], self.amounts[own])


def importance(tree: Tree) -> pd.DataFrame:
    """By feature, largest first: the gain of its own splits, its credit as a surrogate, and their total.

    A surrogate is credited with its adjusted agreement times the split's gain. The total is rpart's figure.
    """
    names = pd.Index([column.name for column in tree.features], name="feature")
    table = importance_by_place(tree)
    return table.set_axis(names[table.index])


def importance_by_place(tree: Tree) -> pd.DataFrame:
    """The same, indexed by each feature's place in `tree.features`."""
    credits = Credits.of(tree)
    primary, surrogate = (
        np.bincount(credits.features, credits.amounts * chosen, len(tree.features)).astype(float)
        for chosen in (credits.ranks == 0, credits.ranks > 0)
    )
    table = pd.DataFrame({"primary": primary, "surrogate": surrogate, "total": primary + surrogate})
    return table.sort_values("total", ascending=False, kind="stable")


def deciding_rules(structure: Structure, has_missing: Flags) -> Records:
    """The splits, and the surrogates that rows could reach because every rule before them can fail.

    has_missing is by feature. A categorical rule can always fail, on a level that its node never saw.
    """
    _, ranks, rules = structure.rules_in_use()
    never_fails = ~has_missing[rules["feature"]] & (rules["n_levels"] == 0)
    n_before = np.cumsum(never_fails) - never_fails
    return rules.compress(n_before == n_before[np.arange(len(ranks)) - ranks])
