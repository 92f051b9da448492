"""The nested subtrees that pruning passes through, from the root to the whole tree."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.cart.prune import collapse_cps
from explorer.cart.records import TIE, Floats, Ints
from explorer.cart.tree import Structure


@dataclass(frozen=True, eq=False)
class Subtrees:
    """Each array has an entry for each subtree, root first."""

    cps: Floats  # the least cp that gives it
    ceilings: Floats  # the cp at which it loses a split
    splits: Ints
    rel_errors: Floats  # its risk, as a share of the root's

    @classmethod
    def of(cls, tree: Structure, own_cp: float | None) -> "Subtrees":
        own_cp, nodes, collapse = own_cp or 0.0, tree.nodes, collapse_cps(tree)
        places = np.flatnonzero(collapse > own_cp + TIE)
        places = places[np.argsort(-collapse[places])]
        worth = np.concatenate([[np.inf], collapse[places], [own_cp]])
        # Splits of equal worth go together, so a subtree ends only where the worth drops.
        splits = np.flatnonzero(worth[:-1] > worth[1:] + TIE)
        risk, left = nodes["risk"], nodes["left"][places]
        saved = np.concatenate([[0], np.cumsum(risk[places] - risk[left] - risk[left + 1])])
        rel_errors = 1 - saved[splits] / (risk[0] or 1)
        return cls(worth[splits + 1], worth[splits] - TIE, splits, np.where(rel_errors < TIE, 0, rel_errors))

    def __len__(self) -> int:
        return len(self.cps)

    @property
    def tested_cps(self) -> Floats:
        """Where cross-validation tries each subtree: the geometric middle of its range of cp."""
        return np.concatenate([[np.inf], np.sqrt(self.cps[:-1] * self.cps[1:])])

    def step_at(self, cp: float | None) -> int:
        """Which subtree pruning at this cp leaves."""
        return int(np.count_nonzero(self.ceilings > (cp or 0))) - 1

    def short_cp(self, step: int) -> float:
        """A cp that gives this subtree, in as few digits as will do."""
        low, high = float(self.cps[step]), min(float(self.ceilings[step]), 1.0)
        middle = math.sqrt(low * high)
        rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 16))
        return next((cp for cp in rounded if low <= cp < high), min(low, 1.0))
