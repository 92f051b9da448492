"""The search for a split, run again at one node by the kernels that fit the tree, so that it can be shown."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.cart.impurity import describe_node
from explorer.cart.levels import line_up, tally_levels
from explorer.cart.numeric import midpoint, scan_gains
from explorer.cart.records import (
    LEFT,
    LEVEL,
    NODE,
    TIE,
    Flags,
    Floats,
    Ints,
    Record,
    Rows,
    new_workspace,
)
from explorer.cart.split import choose_split, count_present, prepare_scan
from explorer.data.dataset import Dataset
from explorer.model.conditions import Condition
from explorer.model.node import Node
from explorer.model.study import Memory, Study


@dataclass(frozen=True)
class Candidate:
    """One feature's best split. Its rule sends LEFT the lower values, or the levels that come first."""

    condition: Condition
    gain: float
    is_best: bool  # it wins, or ties with the winner
    n_missing: int
    rule: Record

    @property
    def feature(self) -> int:
        return int(self.rule["feature"])


class Curve(NamedTuple):
    """Every cut between two different values of a feature, by rising value."""

    below: Floats
    above: Floats
    gains: Floats
    n_below: Ints
    allowed: Flags  # it leaves enough rows on both sides


class NodeSearch:
    def __init__(self, dataset: Dataset, node: Node) -> None:
        self.dataset, self.node = dataset, node
        self.has_row = node.holds(node.tree.structure.leaves_of(dataset.sample.values))
        self.sample = dataset.sample.take(self.has_row) if node.depth else dataset.sample
        self.problem = self.sample.problem(node.tree.settings)
        self.work = new_workspace(self.problem, self.sample.n_rows)
        self.record = np.zeros(1, NODE)[0]
        describe_node(self.problem, self.sample.order[0], self.record, self.work.counts[0])
        self.memory = Memory(4)  # for results about one feature at this node

    def candidates(self) -> list[Candidate]:
        """The best split of each feature that has one: the winner, then by falling gain."""
        return list(self._candidates)

    def best_on(self, feature: int) -> Candidate | None:
        return next((split for split in self._candidates if split.feature == feature), None)

    def rows_with(self, feature: int) -> Rows:
        """The node's rows that have the feature, by rising value."""
        rows = self.sample.order[feature]
        return rows[: count_present(self.sample.values[feature], rows)]

    def varies(self, feature: int) -> bool:
        """Whether the feature has at least two values in this node."""
        rows, x = self.rows_with(feature), self.sample.values[feature]
        return len(rows) > 0 and bool(x[rows[0]] < x[rows[-1]])

    @cached_property
    def _candidates(self) -> list[Candidate]:
        order = self.sample.order
        winner = choose_split(self.problem, order, 0, self.sample.n_rows, self.record, self.work)
        rules, levels = self.work.candidates.copy(), self.work.levels.copy()
        tie = TIE * self.record["total_impurity"]
        found = []
        for feature in np.flatnonzero(rules["score"] > 0).tolist():
            rule = rules[feature]
            rule["threshold"] = np.nan if rule["n_levels"] else midpoint(rule["below"], rule["above"])
            condition = Condition.of_rule(self.dataset.features[feature], rule, levels, LEFT)
            is_best = bool(rule["score"] >= rules[winner]["score"] - tie)
            n_missing = self.sample.n_rows - len(self.rows_with(feature))
            found.append(Candidate(condition, float(rule["score"]), is_best, n_missing, rule))
        return sorted(found, key=lambda split: -np.inf if split.is_best else -round(split.gain / tie))

    def curve(self, feature: int) -> Curve:
        """The gain of every threshold of a feature that is split by order."""
        rows = self.sample.order[feature]
        rows = rows[: prepare_scan(self.problem, feature, rows, self.work)]
        scan_gains(self.problem, rows, self.record, self.work)
        x = self.sample.values[feature][rows]
        cuts = np.flatnonzero(x[:-1] < x[1:])
        allowed = np.minimum(cuts + 1, len(rows) - cuts - 1) >= self.problem.min_leaf
        return Curve(x[cuts], x[cuts + 1], self.work.scores[cuts], cuts + 1, allowed)

    def level_order(self, feature: int) -> Ints:
        """The codes of a categorical feature's levels in this node, lined up as the search lines them up."""
        levels = np.empty(self.sample.n_levels[feature], LEVEL)
        problem, tallies = self.problem, self.work.tallies
        n_levels = tally_levels(problem, feature, self.rows_with(feature), self.record, levels, tallies)
        line_up(problem, self.record, tallies, n_levels)
        return levels["code"][tallies.order[:n_levels]].astype(np.int64)


def search_at(study: Study, node: Node) -> NodeSearch:
    """For a node of the study's own tree."""
    return study.memory.get(("search", node.number), lambda: NodeSearch(study.dataset, node))
