"""A tree as arrays. It knows neither its data nor the names of things."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.cart.descend import descend, steps_of
from explorer.cart.records import Flags, Floats, Grown, Ints, Records
from explorer.cart.threads import map_on_threads

_ROWS_PER_JOB = 65_536
_VALUES_PER_BLOCK = 320_000


@dataclass(frozen=True, eq=False)
class Structure:
    nodes: Records  # NODEs by rising number, so the root is first and parents come before children
    class_counts: Floats  # [node, class]: rows, not weights
    rules: Records  # RULEs; a tree that was cut back shares them with the tree it came from
    levels: Records  # LEVELs

    @classmethod
    def assemble(cls, pieces: Sequence["Grown | Structure"]) -> "Structure":
        """Join pieces that hold each node of a tree once, in any order."""
        nodes, rules, levels = (
            join([getattr(piece, name) for piece in pieces]) for name in ("nodes", "rules", "levels")
        )
        n_nodes = n_rules = n_levels = 0
        for piece in pieces:
            nodes["first_rule"][n_nodes : n_nodes + len(piece.nodes)] += n_rules
            rules["first_level"][n_rules : n_rules + len(piece.rules)] += n_levels
            n_nodes, n_rules, n_levels = (
                n_nodes + len(piece.nodes),
                n_rules + len(piece.rules),
                n_levels + len(piece.levels),
            )
        by_number = np.argsort(nodes["number"])
        class_counts = np.concatenate([piece.class_counts for piece in pieces])
        return cls(_linked(nodes.take(by_number)), class_counts[by_number], rules, levels)

    @property
    def is_split(self) -> Flags:
        return self.nodes["n_rules"] > 0

    @cached_property
    def numbers(self) -> Ints:
        return self.nodes["number"].copy()  # contiguous, and so quick to search

    @cached_property
    def parents(self) -> Ints:
        """The place of each node's parent. The root is its own."""
        return np.concatenate([[0], np.flatnonzero(self.is_split).repeat(2)])

    @property
    def splits(self) -> Records:
        """The RULE of each split node, in the nodes' order."""
        return self.rules.take(self.nodes["first_rule"][self.is_split])

    def rules_in_use(self) -> tuple[Ints, Ints, Records]:
        """Every split and surrogate: its node's place, its rank there (0 is the split), and the RULE."""
        counts = self.nodes["n_rules"]
        places = np.arange(len(counts)).repeat(counts)
        ranks = np.arange(len(places)) - (np.cumsum(counts) - counts)[places]
        return places, ranks, self.rules.take(self.nodes["first_rule"][places] + ranks)

    def used_features(self) -> Ints:
        """The features of its splits and surrogates."""
        return np.unique(self.rules_in_use()[2]["feature"])

    def keeping_splits(self, keep: Flags) -> "Structure":
        """The subtree in which every other split node is a leaf."""
        parents, reached = self.parents, np.ones(len(self.nodes), np.bool_)
        for layer in self.layers()[1:]:
            reached[layer] = keep[parents[layer]] & reached[parents[layer]]
        nodes = self.nodes.compress(reached)
        nodes["n_rules"] *= keep[reached]
        nodes["gain"] *= keep[reached]
        return replace(self, nodes=_linked(nodes), class_counts=self.class_counts[reached])

    def layers(self) -> list[slice]:
        """The nodes of each depth, from the root down."""
        depths = self.nodes["depth"]
        bounds = np.searchsorted(depths, np.arange(depths[0], depths[-1] + 2)).tolist()
        return list(map(slice, bounds, bounds[1:]))

    def leaves_of(self, values: Floats) -> Ints:
        """The place of the leaf that each row of values[feature, row] reaches."""
        leaves = np.empty(values.shape[1], np.int64)

        def route(start: int) -> None:
            self._descend(values, start, leaves[start : start + _ROWS_PER_JOB])

        map_on_threads(route, range(0, len(leaves), _ROWS_PER_JOB), worthwhile=len(leaves) > _ROWS_PER_JOB)
        return leaves

    def leaves_of_columns(self, columns: Mapping[int, Floats], n_rows: int) -> Ints:
        """The same, from the values of each used feature. Infinite ones count as missing."""
        leaves, n_features = np.empty(n_rows, np.int64), max(columns, default=0) + 1
        size = max(1024, _VALUES_PER_BLOCK // n_features)
        asked, has_levels = set(self.splits["feature"].tolist()), self.splits["n_levels"].any()

        def copy(features: Iterable[int], start: int, block: Floats) -> bool:
            """Returns whether every value is finite."""
            finite = True
            for feature in features:
                values = block[feature, : min(size, n_rows - start)]
                values[:] = columns[feature][start : start + size]
                if not np.isfinite(values).all():
                    values[np.isinf(values)], finite = np.nan, False
            return finite

        def route(starts: range) -> None:
            # A block at a time, since it stays in the processor's cache. Surrogates are read only if needed.
            block = np.empty((n_features, min(size, n_rows)))
            for start in starts:
                if not copy(asked, start, block) or has_levels:
                    copy(columns.keys() - asked, start, block)
                self._descend(block, 0, leaves[start : start + size])

        starts = range(0, n_rows, size)
        map_on_threads(route, [starts[k : k + 4] for k in range(0, len(starts), 4)], len(starts) > 4)
        return leaves

    @cached_property
    def _steps(self) -> Records:
        return steps_of(self.nodes, self.splits)

    def _descend(self, values: Floats, first_row: int, leaves: Ints) -> None:
        descend(self._steps, self.nodes, self.rules, self.levels, values, first_row, leaves)


def join(parts: Sequence[Records]) -> Records:
    """Concatenate as plain bytes, since numpy copies records one field at a time."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)


def _linked(nodes: Records) -> Records:
    # In number order, the k-th split (from 0) has its children at places 2k + 1 and 2k + 2.
    is_split = nodes["n_rules"] > 0
    nodes["left"] = (2 * np.cumsum(is_split) - 1) * is_split
    return nodes
