"""The thresholds of one feature at one node, worked out ahead so that a drag needs no computing."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.search import Curve, NodeSearch
from explorer.analysis.splits.division import Division, Side, sides_of_each_cut, threshold_conditions
from explorer.cart.numeric import midpoint
from explorer.cart.records import Floats, Ints

MOST_STOPS = 500


@dataclass(frozen=True, eq=False)
class Stop:
    """A threshold that the drag can rest on. Any from `below` (excluded) to `above` divides the rows alike."""

    threshold: float
    below: float
    above: float
    cost: float  # from the scan that fits the tree
    division: Division


@dataclass(frozen=True, eq=False)
class Thresholds:
    x: Floats  # of the node's rows that have the feature, rising
    y: Floats
    stops: list[Stop]
    n_cuts: int  # how many thresholds the search tried; the stops may be fewer
    best: Stop | None  # None if no threshold is allowed and gains anything

    @property
    def whole(self) -> Side:
        return self.stops[0].division.whole

    @property
    def cheapest(self) -> Stop:
        """The best stop, or failing that the one that would be best if any were allowed."""
        return self.best or min(self.stops, key=lambda stop: (stop.cost, -stop.division.fewest_rows))


def thresholds_of(search: NodeSearch, feature: int) -> Thresholds | None:
    """None if the feature has fewer than two values in this node."""
    return search.memory.get(("thresholds", feature), lambda: _thresholds(search, feature))


def _thresholds(search: NodeSearch, feature: int) -> Thresholds | None:
    rows, curve = search.rows_with(feature), search.curve(feature)
    if not len(curve.gains):
        return None
    winner = search.best_on(feature)
    best_cut = int(curve.below.searchsorted(winner.rule["below"])) if winner else int(curve.gains.argmax())
    cuts = _thinned(curve, best_cut)
    parts = [Side.of(search, part) for part in np.split(rows, curve.n_below[cuts])]
    whole, stops = Side.of(search, rows), {}
    for cut, sides in zip(cuts.tolist(), sides_of_each_cut(parts), strict=True):
        below, above = float(curve.below[cut]), float(curve.above[cut])
        threshold = midpoint(below, above)
        division = Division(threshold_conditions(search, feature, threshold, below, above), sides, whole)
        cost = max(0.0, whole.impurity - curve.gains[cut] / whole.weight)
        stops[cut] = Stop(threshold, below, above, cost, division)
    x, y = search.sample.values[feature][rows], search.sample.y[rows]
    return Thresholds(x, y, list(stops.values()), len(curve.gains), stops[best_cut] if winner else None)


def _thinned(curve: Curve, best_cut: int) -> Ints:
    """Cuts spread evenly along the axis, and evenly through the rows for when those are bunched together."""
    n_cuts = len(curve.gains)
    if n_cuts <= MOST_STOPS:
        return np.arange(n_cuts)
    share = np.linspace(0, 1, MOST_STOPS * 3 // 5)
    along = curve.below.searchsorted(curve.below[0] * (1 - share) + curve.below[-1] * share)
    through = np.linspace(0, n_cuts - 1, MOST_STOPS // 3).astype(np.int64)
    allowed = np.flatnonzero(curve.allowed)
    return np.unique([*np.minimum(along, n_cuts - 1), *through, *allowed[:1], *allowed[-1:], best_cut])
