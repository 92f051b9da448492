"""What a forest predicts across a plane, on a grid: its members cut the plane too finely to draw each piece."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.batches import Progress
from explorer.analysis.maps.overlap import Overlaps
from explorer.analysis.maps.plane import Axis, Plane
from explorer.analysis.stability.forest import Forest, vote
from explorer.cart.records import Floats

_STEPS_ALONE, _STEPS_ACROSS, _STEPS_UP = 600, 160, 100
_MOST_VALUES_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class ForestMap:
    plane: Plane
    x_edges: Floats
    y_edges: Floats
    predictions: Floats  # [up, across], at the centre of each cell
    agreement: Floats  # for classes, the winner's share of the votes

    @classmethod
    def of(cls, forest: Forest, plane: Plane, progress: Progress | None = None) -> "ForestMap":
        if len(plane.axes) == 1:
            x_edges, y_edges = _edges(plane.x, _STEPS_ALONE), np.array([plane.y.low, plane.y.high])
        else:
            x_edges, y_edges = _edges(plane.x, _STEPS_ACROSS), _edges(plane.y, _STEPS_UP)
        x, y = np.meshgrid(*((edges[1:] + edges[:-1]) / 2 for edges in (x_edges, y_edges)))
        predictions, agreement = np.empty(x.shape), np.empty(x.shape)
        step = max(1, _MOST_VALUES_AT_ONCE // len(plane.row))
        for start in range(0, x.size, step):
            cells = slice(start, start + step)
            ballot = vote(forest.members, plane.values_at(x.flat[cells], y.flat[cells]), progress)
            predictions.flat[cells] = ballot.result()
            agreement.flat[cells] = ballot.totals.max(axis=1) / ballot.n_voters
        return cls(plane, x_edges, y_edges, predictions, agreement)

    @property
    def boundary(self) -> Floats:
        """[line, 4]: the edges between cells of different predictions."""
        x, y = self.x_edges, self.y_edges
        up, across = np.nonzero(np.diff(self.predictions, axis=1))
        upright = np.column_stack([x[across + 1], x[across + 1], y[up], y[up + 1]])
        up, across = np.nonzero(np.diff(self.predictions, axis=0))
        return np.vstack([upright, np.column_stack([x[across], x[across + 1], y[up + 1], y[up + 1]])])

    def changed_area(self, after: "ForestMap", beyond: float = 0.0) -> Overlaps:
        """The cells whose predictions are more than `beyond` apart."""
        up, across = np.nonzero(np.abs(self.predictions - after.predictions) > beyond)
        x, y = self.x_edges, self.y_edges
        boxes = np.column_stack([x[across], x[across + 1], y[up], y[up + 1]])
        return Overlaps(boxes, self.predictions[up, across], after.predictions[up, across])


def _edges(axis: Axis, steps: int) -> Floats:
    return np.linspace(
        axis.low, axis.high, 1 + (max(len(axis.codes), 1) if axis.column.has_levels else steps)
    )
