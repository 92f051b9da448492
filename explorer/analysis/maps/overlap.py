"""Geometry on a map: where two trees disagree, where one tree's prediction changes, and what a lasso holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import Regions
from explorer.cart.records import Flags, Floats

_PAIRS_AT_ONCE = 1_000_000


class Overlaps(NamedTuple):
    """Boxes that a rectangle of one map shares with a rectangle of another, and what each map predicts there."""

    boxes: Floats  # [overlap, 4]; a shared edge has no width or no height
    first: Floats
    second: Floats

    def where(self, wanted: Flags) -> "Overlaps":
        return Overlaps(*(part[wanted] for part in self))

    @property
    def sides(self) -> Floats:
        """[overlap, 2]: width and height."""
        return self.boxes[:, 1::2] - self.boxes[:, ::2]

    @property
    def runs(self) -> Floats:
        """The boxes, with each one that carries on to the right of the last made part of it."""
        x0, x1, y0, y1 = self.boxes.T
        is_first = np.ones(len(x0), np.bool_)
        is_first[1:] = (x0[1:] != x1[:-1]) | (y0[1:] != y0[:-1]) | (y1[1:] != y1[:-1])
        return np.column_stack([x0[is_first], x1[np.roll(is_first, -1)], y0[is_first], y1[is_first]])

    def share_of(self, plane: Plane) -> float:
        return float(
            (self.sides / [plane.x.high - plane.x.low, plane.y.high - plane.y.low]).prod(axis=1).sum()
        )


def changed_area(before: Regions, after: Regions, beyond: float = 0.0) -> Overlaps:
    """Exactly where the two trees' predictions are more than `beyond` apart."""
    found = _overlaps(before, after)
    return found.where((found.sides > 0).all(axis=1) & (np.abs(found.first - found.second) > beyond))


def boundaries(regions: Regions) -> Floats:
    """[line, 4]: the edges across which the prediction changes."""
    found = _overlaps(regions, regions)
    return found.boxes[found.sides.any(axis=1) & (found.first < found.second)]


def _overlaps(one: Regions, other: Regions) -> Overlaps:
    x0, x1, y0, y1 = other.boxes.T.copy()
    step, pairs = max(1, _PAIRS_AT_ONCE // len(x0)), []
    for start in range(0, len(one.boxes), step):
        left, right, bottom, top = one.boxes[start : start + step].T[:, :, None]
        meet = (left <= x1) & (x0 <= right) & (bottom <= y1) & (y0 <= top)
        pairs.append(np.argwhere(meet) + np.array([start, 0]))
    i, j = np.concatenate(pairs).T
    a, b = one.boxes[i], other.boxes[j]
    boxes = np.where([True, False, True, False], np.maximum(a, b), np.minimum(a, b))
    return Overlaps(boxes, one.predictions[i], other.predictions[j])


def is_inside(x: Floats, y: Floats, corners_x: Sequence[float], corners_y: Sequence[float]) -> Flags:
    """A point is inside a polygon if a ray from it crosses an odd number of edges."""
    inside = np.zeros(len(x), np.bool_)
    corners = list(zip(corners_x, corners_y, strict=True))
    for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], *corners[:1]], strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) / (y1 - y0) * (x1 - x0))
    return inside
