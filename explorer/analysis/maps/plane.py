"""The one or two features that a map shows, and the row at which it holds all the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.features.importance import importance_by_place
from explorer.cart.records import Floats, Ints
from explorer.data.columns import Column
from explorer.data.dataset import Dataset
from explorer.model.node import Node
from explorer.model.tree import Tree

MOST_POINTS = 2_500
_MOST_IN_A_SMALL_MAP, _SAMPLE_IN_A_SMALL_MAP = 1_500, 800
MARGIN, _JITTER = 0.04, 0.36
_FEW_VALUES, _CROWD, _PROBES, _MOST_ACROSS = 20, 100, 100, 6


@dataclass(frozen=True)
class Axis:
    """A number or date is drawn at its encoded value. The k-th level of `codes` fills k - ½ to k + ½."""

    place: int  # among the features; -1 for the target
    column: Column
    low: float  # the ends of the picture
    high: float
    seen: tuple[float, float]  # the ends of the training rows
    codes: tuple[int, ...] = ()
    is_spread: bool = False  # it holds a few whole numbers, whose rows would hide each other

    @classmethod
    def of(cls, place: int, column: Column, values: Floats, codes: Sequence[int] | None = None) -> "Axis":
        if column.has_levels:
            ends = -0.5, max(len(column.levels), 1) - 0.5
            return cls(place, column, *ends, ends, tuple(codes or range(len(column.levels))))
        present = values[~np.isnan(values)]
        low, high = (float(present.min()), float(present.max())) if len(present) else (0.0, 0.0)
        is_spread = (
            place >= 0 and len(present) > _CROWD and high - low < _FEW_VALUES and not (present % 1).any()
        )
        return cls(place, column, low, high, (low, high), is_spread=is_spread).widened(MARGIN)

    def widened(self, share: float) -> "Axis":
        """Reaching that share of the training range beyond each end of it. Levels have no beyond."""
        if self.column.has_levels:
            return self
        low, high = self.seen
        margin = max(share * (high - low or abs(low) or 1), self.is_spread / 2)
        return replace(self, low=low - margin, high=high + margin)

    def positions(self, values: Floats) -> Floats:
        """Where encoded values are drawn. Missing ones stay NaN."""
        if not self.column.has_levels:
            return values
        slots = np.append(np.argsort(self.codes), np.nan)
        return slots[np.nan_to_num(values, nan=-1).astype(int)]

    def values(self, positions: Floats) -> Floats:
        """The encoded values that are drawn at these positions."""
        if not self.column.has_levels:
            return positions
        slots = np.floor(positions + 0.5).astype(int)
        return np.array(self.codes or [np.nan], np.float64).take(slots, mode="clip")


@dataclass(frozen=True, eq=False)
class Points:
    """The rows that a map draws."""

    dataset: Dataset
    rows: Ints  # their places in dataset.table and dataset.sample
    x: Floats
    y: Floats  # with one feature, the target
    n_missing: int  # rows that lack a value on an axis, and so have no place
    n_placed: int  # rows that have a place; more than len(rows) if those are a sample

    @property
    def targets(self) -> Floats:
        return self.dataset.sample.y[self.rows]

    @property
    def values(self) -> Floats:
        """[feature, point], for Structure.leaves_of."""
        return self.dataset.sample.values.take(self.rows, axis=1)


@dataclass(frozen=True, eq=False)
class Plane:
    """It knows no tree, so every tree with the same features can be drawn on it."""

    axes: tuple[Axis, ...]  # one or two
    target: Axis
    row: Floats  # an encoded value for every feature; those of the axes are not read
    row_name: str = "a typical row"

    @classmethod
    def of(cls, dataset: Dataset, features: Sequence[int], row: int | None = None) -> "Plane":
        """`features` are places in dataset.features. `row` is a place in dataset.table, or None for a typical row."""
        sample = dataset.sample
        axes = tuple(
            Axis.of(place, dataset.features[place], sample.values[place], _level_order(dataset, place))
            for place in features
        )
        target = Axis.of(-1, dataset.target, sample.y)
        if row is None:
            return cls(axes, target, typical_row(dataset))
        return cls(axes, target, sample.values[:, row].copy(), f"row {dataset.table.index[row] + 1:,}")

    @property
    def x(self) -> Axis:
        return self.axes[0]

    @property
    def y(self) -> Axis:
        """The second feature; or, with one feature, the target."""
        return self.axes[1] if len(self.axes) > 1 else self.target

    @property
    def features(self) -> tuple[int, ...]:
        return tuple(axis.place for axis in self.axes)

    @property
    def is_step_fit(self) -> bool:
        """One feature against a number, so that a tree is drawn as steps."""
        return len(self.axes) == 1 and not self.target.column.has_levels

    def through(self, row: Floats, name: str) -> "Plane":
        """The same axes, with the other features held at any encoded row. NaN is missing."""
        return replace(self, row=row, row_name=name)

    def widened(self, share: float) -> "Plane":
        return replace(self, axes=tuple(axis.widened(share) for axis in self.axes))

    def values_at(self, x: Floats, y: Floats | None = None) -> Floats:
        """values[feature, point] for positions on the map, for Structure.leaves_of."""
        values = np.repeat(self.row[:, None], len(x), axis=1)
        for axis, positions in zip(self.axes, (x, y), strict=False):
            values[axis.place] = axis.values(np.asarray(positions, np.float64))
        return values

    def few_points(self, dataset: Dataset) -> Points:
        """For a map that shares its page: few enough to paint at once, and for the boundaries to show through."""
        is_small = len(dataset.table) <= _MOST_IN_A_SMALL_MAP
        return self.points(dataset, _MOST_IN_A_SMALL_MAP if is_small else _SAMPLE_IN_A_SMALL_MAP)

    def points(self, dataset: Dataset, most: int = MOST_POINTS, among: Ints | None = None) -> Points:
        """The rows (or those `among` them) that have a place here, or a seeded sample of `most`.

        Rows of one level, or of one of a few whole numbers, are scattered about it, always in the same way.
        """
        sample, rng = dataset.sample, np.random.default_rng(0)
        wanted = np.arange(len(sample.y)) if among is None else among
        placed = wanted[~np.isnan(sample.values[list(self.features)][:, wanted]).any(axis=0)]
        rows = np.sort(rng.choice(placed, most, replace=False)) if len(placed) > most else placed

        def positions(axis: Axis, seed: int) -> Floats:
            exact = axis.positions((sample.y if axis is self.target else sample.values[axis.place])[rows])
            if not (axis.column.has_levels or axis.is_spread):
                return exact
            return exact + np.random.default_rng(seed).uniform(-_JITTER, _JITTER, len(sample.y))[rows]

        x, y = positions(self.x, 1), positions(self.y, 2)
        return Points(dataset, rows, x, y, len(wanted) - len(placed), len(placed))


def ranked_features(tree: Tree) -> list[int]:
    """The places of all features: by the gain of their own splits, and then by their credit as surrogates."""
    return importance_by_place(tree).sort_values("primary", ascending=False, kind="stable").index.tolist()


def default_plane(tree: Tree, dataset: Dataset) -> Plane:
    """The two features that matter most to this tree, or the only one, through a typical row."""
    return Plane.of(dataset, default_features(tree, dataset))


def default_features(tree: Tree, dataset: Dataset) -> tuple[int, ...]:
    """The feature that matters most, and the next one that a typical row is asked about as the first varies.

    They are in the table's order, so that the map does not turn over when one overtakes the other,
    except that many categories go up the side, where their names can be read.
    """
    first, *others = ranked_features(tree)
    rows = dataset.sample.order[first, :: max(1, dataset.sample.n_rows // _PROBES)]
    values = typical_row(dataset)[:, None].repeat(len(rows), axis=1)
    values[first] = dataset.sample.values[first, rows]
    leaves = np.unique(tree.structure.leaves_of(values)).tolist()
    asked = {node.rules[0]["feature"] for leaf in leaves for node in Node(tree, leaf).path[:-1]}
    chosen = [first, *([place for place in others if place in asked] or others)[:1]]
    return tuple(sorted(chosen, key=lambda place: (dataset.sample.n_levels[place] > _MOST_ACROSS, place)))


def row_reaching(node: Node, dataset: Dataset, plane: Plane) -> int:
    """The place of a row of this node, through which the plane should meet it: one that lacks no value, if any."""
    structure, values = node.tree.structure, dataset.sample.values
    rows = np.flatnonzero(node.holds(structure.leaves_of(values)))
    gaps = np.isnan(values[:, rows])
    return int(rows[np.lexsort([gaps.sum(axis=0), gaps[list(plane.features)].sum(axis=0)])[0]])


def typical_row(dataset: Dataset) -> Floats:
    """Each feature's middle value, or its commonest category."""
    sample = dataset.sample
    row = np.full(len(dataset.features), np.nan)
    for place, (values, order) in enumerate(zip(sample.values, sample.order, strict=True)):
        present = order[: np.count_nonzero(~np.isnan(values))]
        if len(present) and sample.n_levels[place]:
            row[place] = np.bincount(values[present].astype(int)).argmax()
        elif len(present):
            row[place] = values[present[(len(present) - 1) // 2]]
    return row


def _level_order(dataset: Dataset, place: int) -> list[int] | None:
    """Many categories go by their mean target, which tends to keep a region in one piece."""
    n_levels, codes = dataset.sample.n_levels[place], dataset.sample.values[place]
    if n_levels <= 3:
        return None
    present = ~np.isnan(codes)
    counts, totals = (
        np.bincount(codes[present].astype(int), weights, n_levels)
        for weights in (None, dataset.sample.y[present])
    )
    return np.argsort(np.where(counts, totals / np.maximum(counts, 1), np.inf), kind="stable").tolist()
