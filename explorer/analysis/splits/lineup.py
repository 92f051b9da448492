"""The levels of one categorical feature at one node, lined up in the order of the search."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.division import Side, sides_of_each_cut, weighted_cost
from explorer.cart.levels import MOST_LEVELS_TRIED_IN_FULL

MOST_BLOCKS = 150


@dataclass(frozen=True, eq=False)
class Block:
    """One level; or, where there are too many to list, some neighbours in the order."""

    codes: tuple[int, ...]
    side: Side


@dataclass(frozen=True, eq=False)
class Lineup:
    blocks: list[Block]
    costs: list[float]  # of the cut after each block but the last
    allowed: list[bool]
    best: int | None  # the cut that the search picks; None if none is allowed and gains anything
    whole: Side

    @property
    def n_levels(self) -> int:
        return sum(len(block.codes) for block in self.blocks)

    @property
    def tries_every_subset(self) -> bool:
        return len(self.whole.counts) > 2 and self.n_levels <= MOST_LEVELS_TRIED_IN_FULL

    @property
    def cheapest(self) -> tuple[int, ...]:
        """The levels before the best cut, or failing that before the one that would be best if any were allowed."""
        cut = int(np.argmin(self.costs)) if self.best is None else self.best
        return tuple(sorted(code for block in self.blocks[: cut + 1] for code in block.codes))


def line_up(search: NodeSearch, feature: int, apart: Collection[int] = ()) -> Lineup | None:
    """None if the node has fewer than two levels. No block mixes levels in `apart` with others."""
    if not search.varies(feature):
        return None
    rows = search.rows_with(feature)
    x = search.sample.values[feature][rows]
    order, winner = search.level_order(feature), search.best_on(feature)
    best_codes = winner.condition.codes if winner else ()
    # Where every subset is tried, the best one need not lead the order. Elsewhere this changes nothing.
    order = order[np.argsort(~np.isin(order, best_codes), kind="stable")]

    even = np.linspace(0, len(order), min(len(order), MOST_BLOCKS) + 1).round().astype(np.int64)
    changes = np.flatnonzero(np.diff(np.isin(order, list(apart)))) + 1
    edges = np.unique([*even, *changes, len(best_codes)]).tolist()
    starts, ends = x.searchsorted(order).tolist(), x.searchsorted(order, "right").tolist()
    blocks = [
        Block(
            tuple(order[first:last].tolist()),
            Side.of(search, np.concatenate([rows[starts[i] : ends[i]] for i in range(first, last)])),
        )
        for first, last in pairwise(edges)
    ]
    cuts = list(sides_of_each_cut([block.side for block in blocks]))
    return Lineup(
        blocks,
        [weighted_cost(sides) for sides in cuts],
        [min(one.rows, other.rows) >= search.problem.min_leaf for one, other in cuts],
        edges.index(len(best_codes)) - 1 if winner else None,
        Side.of(search, rows),
    )
