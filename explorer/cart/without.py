"""What deleting one row of a sample does to its tree, for a fraction of the cost of growing the tree again."""

from dataclasses import replace

import numpy as np

from explorer.cart.grow import grow
from explorer.cart.impurity import describe_node
from explorer.cart.records import (
    BRANCH,
    LEVEL,
    NODE,
    RULE,
    Flags,
    Grown,
    Ints,
    Limits,
    Record,
    Records,
    new_workspace,
)
from explorer.cart.refit import EFFECT, Reference, Scratch, measure_effects
from explorer.cart.retrace import Original, Remainder
from explorer.cart.sample import Sample
from explorer.cart.settings import DEEPEST, Settings
from explorer.cart.split import choose_split
from explorer.cart.tree import Structure

# In a smaller node, trying every feature costs less than finding out which to try.
_ROWS_WORTH_SCREENING = 64


class LeaveOneOut:
    """Compares each refit with `tree`, over all the rows of sample.values, whether or not the sample uses them."""

    def __init__(self, sample: Sample, settings: Settings, tree: Structure, is_ordered: Flags) -> None:
        self.sample, self.settings, self.problem = sample, settings, sample.problem(settings)
        # Deleting a row lowers the root's risk, and with it the bar that a split must clear.
        loose = replace(settings, cp=settings.cp * self._least_risk_left()) if settings.cp else settings
        self.grown = grown = grow(sample, loose, spare_surrogates=False)
        self.is_used = np.zeros(len(sample.y), np.bool_)
        self.is_used[sample.order[0]] = True
        self.is_unscreened = grown.is_split & (grown.nodes["rows"] >= _ROWS_WORTH_SCREENING)

        leaves = grown.leaves_of(sample.values)
        trails = (grown.numbers << (DEEPEST - grown.nodes["depth"]))[leaves]
        ceilings = np.full((len(grown.nodes), len(sample.order)), np.inf)
        self.original = Original(
            grown.nodes, grown.rules, len(grown.levels), sample.order, leaves * self.is_used, trails, ceilings
        )
        self.reference = Reference(
            Grown(tree.nodes, tree.class_counts, tree.rules, tree.levels),
            tree.nodes["prediction"][tree.leaves_of(sample.values)],
            is_ordered,
            -1.0 if settings.cp is None else float(settings.cp),
            settings.max_leaves or len(grown.nodes) + sample.n_rows,
        )

    def effects(self, rows: Ints) -> Records:
        """The EFFECT of deleting each of these rows alone. Several threads may ask at once."""
        sample, settings, n_features = self.sample, self.settings, len(self.sample.order)
        places = self.original.leaves[rows]
        while places.any():
            places = np.unique(self.grown.parents[places])
            for place in places[self.is_unscreened[places]]:
                self._find_ceilings(place)

        n_surrogates = min(settings.max_surrogates, n_features - 1) * sample.can_be_undirected
        min_split = max(settings.min_split, 2 * settings.leaf_rows)
        limits = Limits(min_split, settings.max_depth, 0.0, n_surrogates, n_features, 0)
        outsiders = np.append(0, np.flatnonzero(~self.is_used))
        rest = Remainder(np.empty_like(sample.order), np.empty(n_features, np.int64), outsiders)
        work, effects = new_workspace(self.problem, sample.n_rows), np.empty(len(rows), EFFECT)
        out, scratch = self._make_room(1 + n_surrogates.max(), len(work.levels))
        measure_effects(
            self.problem, limits, self.original, self.reference, rest, work, out, scratch, rows, effects
        )
        return effects

    def _make_room(self, rules_per_split: int, levels_of_candidates: int) -> tuple[Grown, Scratch]:
        """Enough for the original, a new path, and the largest branch that the rows could grow."""
        sample, grown = self.sample, self.grown
        n_splits = DEEPEST + 1 + sample.n_rows // self.settings.leaf_rows
        n_levels = min(n_splits * sample.n_levels.max(), (DEEPEST + 1) * sample.n_rows) * rules_per_split
        n_nodes = len(grown.nodes) + 2 * n_splits
        out = Grown(
            nodes=np.empty(n_nodes, NODE),
            class_counts=np.empty((1, sample.n_classes)),  # nobody reads them
            rules=np.empty(len(grown.rules) + n_splits * rules_per_split, RULE),
            levels=np.empty(len(grown.levels) + n_levels + levels_of_candidates, LEVEL),
        )
        out.rules[: len(grown.rules)], out.levels[: len(grown.levels)] = grown.rules, grown.levels
        pairs = np.empty((len(self.reference.tree.nodes), 3), np.int64)
        branches, places = np.empty(n_nodes, BRANCH), np.empty(n_nodes, np.int64)
        return out, Scratch(branches, np.empty(n_nodes), places, pairs, np.empty(2, BRANCH))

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
