"""The tree that a sample gives without one of its rows, for a fraction of the cost of growing it."""

from dataclasses import replace

import numpy as np

from explorer.cart.grow import grow
from explorer.cart.impurity import describe_node
from explorer.cart.prune import cut_back
from explorer.cart.records import LEVEL, NODE, RULE, Flags, Grown, Limits, Record, new_workspace
from explorer.cart.retrace import Original, Remainder, retrace
from explorer.cart.sample import Sample
from explorer.cart.settings import DEEPEST, Settings
from explorer.cart.split import choose_split
from explorer.cart.tree import Structure

# In a smaller node, trying every feature costs less than finding out which to try.
_ROWS_WORTH_SCREENING = 64


class LeaveOneOut:
    """Its trees predict exactly what refitted ones would for the rows of sample.values, and only for those."""

    def __init__(self, sample: Sample, settings: Settings) -> None:
        self.sample, self.settings, self.problem = sample, settings, sample.problem(settings)
        # Deleting a row lowers the root's risk, and with it the bar that a split must clear.
        loose = replace(settings, cp=settings.cp * self._least_risk_left()) if settings.cp else settings
        self.grown = grown = grow(sample, loose, spare_surrogates=False)
        self.depths = grown.nodes["depth"].copy()
        self.leaves = grown.leaves_of(sample.values)
        trails = (grown.numbers << (DEEPEST - self.depths))[self.leaves]
        ceilings = np.full((len(grown.nodes), len(sample.order)), np.inf)
        self.original = Original(grown.nodes, grown.rules, sample.order, trails, ceilings)
        self.is_unscreened = grown.is_split & (grown.nodes["rows"] >= _ROWS_WORTH_SCREENING)
        self.is_used = np.zeros(len(sample.y), np.bool_)
        self.is_used[sample.order[0]] = True
        self.outsiders = np.flatnonzero(~self.is_used)

    def without(self, row: int) -> Structure:
        path, must_regrow = self._new_path(row)
        last = path.nodes[-1]
        pieces: list[Grown | Structure] = [path, self._off_the_path(last)]
        if must_regrow:
            pieces[0] = path._replace(nodes=path.nodes[:-1], class_counts=path.class_counts[:-1])
            pieces.append(self._regrow(last, row, path.nodes[0]["risk"]))
        return cut_back(Structure.assemble(pieces), self.settings)

    def _new_path(self, row: int) -> tuple[Grown, bool]:
        sample, settings, place = self.sample, self.settings, self.leaves[row]
        n_nodes, n_features = self.depths[place] + 1, len(sample.order)
        while place:
            place = self.grown.parents[place]
            if self.is_unscreened[place]:
                self._find_ceilings(place)

        n_surrogates = min(settings.max_surrogates, n_features - 1)
        min_split = max(settings.min_split, 2 * settings.leaf_rows)
        limits = Limits(min_split, settings.max_depth, 0.0, np.full(n_features, n_surrogates), n_features, 0)
        rest = Remainder(np.empty_like(sample.order), np.full(n_features, -1), np.append(row, self.outsiders))
        work = new_workspace(self.problem, sample.n_rows)
        out = Grown(
            nodes=np.zeros(n_nodes, NODE),
            class_counts=np.empty((n_nodes, sample.n_classes)),
            rules=np.empty(n_nodes * (1 + n_surrogates), RULE),
            levels=np.empty(n_nodes * len(work.levels), LEVEL),
        )
        cp = float(settings.cp or 0)
        n_nodes, n_rules, n_levels, must_regrow = retrace(
            self.problem, limits, cp, self.original, rest, work, out
        )
        path = Grown(
            out.nodes[:n_nodes], out.class_counts[:n_nodes], out.rules[:n_rules], out.levels[:n_levels]
        )
        return path, must_regrow

    def _off_the_path(self, last: Record) -> Grown:
        """The original nodes that are neither above nor below that one."""
        grown, shared = self.grown, np.minimum(self.depths, last["depth"])
        is_off = grown.numbers >> (self.depths - shared) != last["number"] >> (last["depth"] - shared)
        return Grown(grown.nodes.compress(is_off), grown.class_counts[is_off], grown.rules, grown.levels)

    def _regrow(self, node: Record, row: int, root_risk: float) -> Structure:
        rows = self._rows_under(node)
        rows[row] = False
        # grow measures cp against the risk of the node that it starts from.
        cp = self.settings.cp and self.settings.cp * float(root_risk / node["risk"])
        settings, number = replace(self.settings, cp=cp), int(node["number"])
        return grow(self.sample.take(rows), settings, spare_surrogates=False, root_number=number)

    def _rows_under(self, node: Record) -> Flags:
        return (self.original.trails >> (DEEPEST - node["depth"]) == node["number"]) & self.is_used

    def _find_ceilings(self, place: int) -> None:
        # With leaves of any size allowed, the search is sure to find each feature's highest gain.
        node, problem = self.grown.nodes[place], self.problem._replace(min_leaf=1)
        work = new_workspace(problem, node["rows"])
        work.counts[0] = self.grown.class_counts[place]
        choose_split(problem, self.sample.take(self._rows_under(node)).order, 0, node["rows"], node, work)
        best = work.candidates
        self.original.ceilings[place] = np.where(best["approximate"], np.inf, best["score"])
        self.is_unscreened[place] = False

    def _least_risk_left(self) -> float:
        """The least share of the root's risk that remains when any one row is deleted."""
        rows, root = self.sample.order[0], np.zeros(1, NODE)[0]
        describe_node(self.problem, rows, root, np.zeros(self.sample.n_classes))
        if self.sample.n_classes:
            most = self.problem.class_weights.max()
        else:
            most = np.max((self.sample.y[rows] - root["prediction"]) ** 2) * len(rows) / max(len(rows) - 1, 1)
        return max(0.0, 1 - float(most / root["risk"])) if root["risk"] else 0.0
