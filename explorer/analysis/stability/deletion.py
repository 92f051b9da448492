"""The experiment: delete some rows, grow the tree again, and see what moved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.analysis.maps.plane import Plane
from explorer.analysis.stability.compare import (
    Difference,
    differences,
    differences_text,
    prediction_change,
    prediction_range_of,
    predictions_of,
)
from explorer.cart.grow import grow
from explorer.cart.prune import cut_back
from explorer.cart.records import TIE, Flags, Floats
from explorer.cart.sample import Sample
from explorer.data.dataset import Dataset
from explorer.errors import InputError
from explorer.model.numbers import count_text, list_text, number_text, percent_text
from explorer.model.tree import Tree


def clear_move(dataset: Dataset) -> float:
    """How far a prediction must move to be marked: a tenth of the target's spread, since every mean shifts a little."""
    return 0.0 if dataset.target.has_levels else float(f"{dataset.sample.y.std() / 10:.1g}")


@dataclass(frozen=True, eq=False)
class Shift:
    """A model's predictions for every training row, deleted ones too, before and after."""

    dataset: Dataset
    before: Floats
    after: Floats

    @cached_property
    def moves(self) -> Floats:
        """By row: 1 where the class differs, or the distance moved."""
        moves = np.abs(self.after - self.before)
        if self.dataset.target.has_levels:
            return np.sign(moves)
        return moves * (moves > TIE * self.dataset.sample.y.std())

    @property
    def n_changed(self) -> int:
        return int(np.count_nonzero(self.moves))

    @property
    def is_clear(self) -> Flags:
        return self.moves > clear_move(self.dataset)

    @property
    def size(self) -> float:
        return prediction_change(self.before, self.after, self.dataset.target.has_levels)

    @property
    def text(self) -> str:
        """What follows "Deleting it changes"."""
        if not self.n_changed:
            return f"none of the {len(self.moves):,} predictions"
        count = f"{self.n_changed:,} of the {len(self.moves):,} predictions"
        if self.dataset.target.has_levels:
            return f"{count} ({percent_text(self.size)})"
        return f"{count}, by up to {number_text(self.moves.max(), 3)}"


@dataclass(frozen=True, eq=False)
class Deletion:
    dataset: Dataset
    rows: tuple[int, ...]  # the places of the deleted rows
    before: Tree
    after: Tree

    @classmethod
    def of(cls, tree: Tree, dataset: Dataset, rows: tuple[int, ...]) -> "Deletion":
        if not rows:
            return cls(dataset, rows, tree, tree)
        grown = grow(sample_without(dataset, rows), tree.settings)
        after = Tree(cut_back(grown, tree.settings), tree.features, tree.target, tree.settings)
        return cls(dataset, rows, tree, after)

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.before, self.after)

    @cached_property
    def shift(self) -> Shift:
        values = self.dataset.sample.values
        return Shift(self.dataset, predictions_of(self.before, values), predictions_of(self.after, values))

    @property
    def prediction_range(self) -> tuple[float, float]:
        return prediction_range_of([self.before, self.after])

    @property
    def rows_text(self) -> str:
        return rows_text(self.dataset, self.rows)

    @property
    def sentence(self) -> str:
        return f"Deleting {self.rows_text} changes {self.shift.text}. {differences_text(self.differences)}"

    def through_the_change(self, plane: Plane) -> Plane:
        """The same axes, sliced through the row whose prediction moved most among those that can be drawn."""
        values = self.dataset.sample.values
        moves = self.shift.moves * ~np.isnan(values[list(plane.features)]).any(axis=0)
        if not moves.any():
            return plane
        row = int(moves.argmax())
        return plane.through(values[:, row], rows_text(self.dataset, [row]))


def sample_without(dataset: Dataset, rows: Sequence[int]) -> Sample:
    is_kept = np.ones(len(dataset.sample.y), np.bool_)
    is_kept[list(rows)] = False
    return dataset.sample.take(is_kept) if len(rows) else dataset.sample


def rows_text(dataset: Dataset, rows: Sequence[int]) -> str:
    """Rows by the numbers that users see, or only counted if they are many."""
    if not 0 < len(rows) <= 4:
        return count_text(len(rows), "row")
    numbers = [str(label + 1) for label in dataset.table.index[list(rows)]]
    return f"{'row' if len(rows) == 1 else 'rows'} {list_text(numbers)}"


def read_row_numbers(text: str, last: int) -> list[int]:
    """Numbers and ranges, such as "84, 100-105"."""
    numbers: list[int] = []
    for part in re.findall(r"[^,;\s]+", re.sub(r"\s*[-–]\s*", "-", text)):
        ends = sorted(map(int, part.split("-"))) if re.fullmatch(r"\d{1,9}(-\d{1,9})?", part) else [0]
        if not 1 <= ends[0] <= ends[-1] <= last:
            raise InputError(f"“{part}” is not a row. Type numbers from 1 to {last}, such as 3, 10-12.")
        numbers += range(ends[0], ends[-1] + 1)
    return numbers
