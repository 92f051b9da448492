"""What a report may show of a study. Without the rows, it shows nothing that stands for fewer than three.

A row hides in more than dots: in the ends of an axis, a median, a level that it alone has, or a leaf of its own.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.analysis.dependence.curve import Curve
from explorer.analysis.maps.plane import MARGIN, Axis, Plane, default_plane
from explorer.analysis.scoring.held_out import held_out
from explorer.analysis.scoring.leaf_checks import check_leaves
from explorer.analysis.table.profile import Profile, profile
from explorer.cart.records import Floats
from explorer.data.columns import Column
from explorer.data.dataset import Dataset
from explorer.errors import InputError
from explorer.model.numbers import DAY, leaves_text, number_text, value_text
from explorer.model.study import Study
from explorer.model.tree import Tree

FEWEST_ROWS = 3  # the mean and the spread of two rows give both away
RARE = "(rare)"


@dataclass(frozen=True, eq=False)
class Disclosure:
    study: Study
    with_rows: bool

    def __post_init__(self) -> None:
        held = held_out(self.study)
        if (
            not self.with_rows
            and min(self.study.tree.root.rows, len(held.y) if held else math.inf) < FEWEST_ROWS
        ):
            raise InputError(
                f"With fewer than {FEWEST_ROWS} training or held-out rows, the scores would give the rows away. "
                "Add rows, or include individual rows in the report."
            )

    @cached_property
    def dataset(self) -> Dataset:
        """The training rows, with the names of rare levels hidden."""
        dataset = self.study.dataset
        if self.with_rows:
            return dataset
        return replace(
            dataset, features=tuple(map(_without_rare_names, dataset.features, dataset.sample.values))
        )

    @cached_property
    def tree(self) -> Tree:
        """The tree to draw. A tiny leaf could be worked out from its parent and sibling, so its split goes."""
        tree = self.study.tree
        if self.with_rows:
            return tree
        rows, left = tree.structure.nodes["rows"], tree.structure.nodes["left"]
        smaller_side = np.minimum(rows[left], rows.take(left + 1, mode="clip"))
        structure = tree.structure.keeping_splits(smaller_side >= FEWEST_ROWS)
        return replace(tree, structure=structure, features=self.dataset.features)

    @cached_property
    def cut_short(self) -> set[int]:
        """The numbers of the nodes that are drawn as leaves, and are not."""
        whole, shown = self.study.tree.structure, self.tree.structure
        return set(np.intersect1d(whole.numbers[whole.is_split], shown.numbers[~shown.is_split]).tolist())

    @property
    def cut_note(self) -> str:
        if not self.cut_short:
            return ""
        return (
            "Some splits set apart just one or two rows, and would give them away. So the diagram, rules, "
            f"dependence and map stop above them, at {self.tree.n_leaves:,} of the tree's "
            f"{leaves_text(self.study.tree.n_leaves)}. Scores and importance are the whole tree's."
        )

    @cached_property
    def leaf_checks(self) -> pd.DataFrame | None:
        if not (held := held_out(self.study)):
            return None
        checks = check_leaves(self.tree, held)
        is_told = (checks["rows"] >= FEWEST_ROWS) | self.with_rows
        return checks.assign(held_out=checks["held_out"].where(is_told), fails=checks["fails"] & is_told)

    def plane(self) -> Plane:
        plane = default_plane(self.tree, self.dataset)
        return replace(plane, axes=tuple(map(self._axis, plane.axes)), target=self._axis(plane.target))

    def curve(self, feature: int) -> Curve:
        curve = Curve.of(self.tree, self.dataset, feature)
        grid = curve.grid
        if self.with_rows or grid.column.has_levels:
            return curve
        step = _round_step(grid.column, *grid.axis.seen)
        return replace(
            curve, grid=replace(grid, axis=self._axis(grid.axis), x=np.round(grid.x / step) * step)
        )

    def profile(self, column: Column) -> Profile:
        """Of the training rows, by class."""
        dataset, n_classes = self.study.dataset, len(self.study.dataset.target.levels)
        cells = dataset.table[column.name]
        facts = profile(cells, dataset.sample.y.astype(np.int64) * bool(n_classes), n_classes)
        if self.with_rows:
            return facts
        totals, counts = facts.counts.sum(axis=1), facts.counts.copy()
        is_rare = totals < FEWEST_ROWS
        counts[is_rare] = 0
        counts[is_rare, -1] = totals[is_rare]  # as rows of no class
        if facts.summary[1] != "median":
            hidden = {label: RARE for label, rare in zip(facts.labels, is_rare, strict=True) if rare}
            labels, axis = (
                tuple(hidden.get(text, text) for text in texts) for texts in (facts.labels, facts.axis)
            )
            return replace(facts, counts=counts, labels=labels, axis=axis)
        amounts = Column.of(cells)
        values = amounts.encode(cells)
        ends = _round_ends(amounts, np.nanmin(values), np.nanmax(values))
        mean = float(np.nanmean(values))
        return replace(
            facts,
            counts=counts,
            labels=("Rows",) * len(counts),
            axis=tuple(f"≈ {value_text(amounts, end)}" for end in ends),
            summary=(value_text(amounts, mean)[:10] if amounts.kind == "date" else number_text(mean), "mean"),
        )

    def _axis(self, axis: Axis) -> Axis:
        if self.with_rows or axis.column.has_levels:
            return axis
        return replace(axis, seen=_round_ends(axis.column, *axis.seen)).widened(MARGIN)


def _without_rare_names(column: Column, codes: Floats) -> Column:
    if not column.has_levels:
        return column
    counts = np.bincount(codes[~np.isnan(codes)].astype(np.int64), minlength=len(column.levels))
    levels = (
        level if count >= FEWEST_ROWS else RARE for level, count in zip(column.levels, counts, strict=True)
    )
    return replace(column, levels=tuple(levels))


def _round_step(column: Column, low: float, high: float) -> float:
    """The power of ten (of days, for dates) that cuts the range into ten to a hundred parts."""
    unit = DAY if column.kind == "date" else 1
    return unit * 10.0 ** math.floor(math.log10((high - low or abs(low) or 1) / unit / 10))


def _round_ends(column: Column, low: float, high: float) -> tuple[float, float]:
    step = _round_step(column, low, high)
    return math.floor(round(low / step, 9)) * step, math.ceil(round(high / step, 9)) * step
