"""The fitted tree that users and pages hold."""

import math
import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from explorer.cart.prune import prune
from explorer.cart.records import Floats, Ints
from explorer.cart.settings import Settings
from explorer.cart.tree import Structure
from explorer.data.columns import Column, cells_of, without_infinite
from explorer.errors import InputError
from explorer.model.listing import listing
from explorer.model.node import Node
from explorer.model.numbers import list_text, number_text


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    structure: Structure
    features: tuple[Column, ...]
    target: Column
    settings: Settings
    n_without_target: int = 0
    by_hand: bool = False  # its splits were chosen by the user, so the settings do not explain them

    def nodes(self) -> pd.DataFrame:
        """A row for each node, indexed by node number."""
        nodes, is_split = self.structure.nodes, self.structure.is_split
        splits = self.structure.splits
        feature, threshold = np.full(len(nodes), None), np.full(len(nodes), np.nan)
        feature[is_split] = [self.features[place].name for place in splits["feature"]]
        has_levels = np.array([column.has_levels for column in self.features])
        threshold[is_split] = np.where(has_levels[splits["feature"]], np.nan, splits["threshold"])
        columns = {
            "feature": feature,
            "threshold": threshold,
            "rows": nodes["rows"],
            "prediction": self.decode(nodes["prediction"]),
            "risk": nodes["risk"],
            "impurity": nodes["total_impurity"] / nodes["weight"],
            "is_leaf": ~is_split,
        }
        return pd.DataFrame(columns, index=pd.Index(nodes["number"], name="node"))

    def predict(self, rows: pd.DataFrame) -> pd.Series:
        """The class or number predicted for each row."""
        predictions = self.decode(self.structure.nodes["prediction"])
        return pd.Series(predictions.take(self.leaves_of(rows)), rows.index, name="prediction", copy=False)

    def predict_proba(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A column of probabilities for each class."""
        if not self.is_classifier:
            raise InputError("A regression tree has no class probabilities. Use predict.")
        probabilities = self.probabilities.take(self.leaves_of(rows), axis=0)
        return pd.DataFrame(probabilities, rows.index, list(self.target.levels), copy=False)

    def apply(self, rows: pd.DataFrame) -> pd.Series:
        """The number of the leaf that each row reaches."""
        return pd.Series(self.structure.nodes["number"][self.leaves_of(rows)], rows.index, name="leaf")

    def prune(self, cp: float | None) -> "Tree":
        """A new tree without the branches that save at most cp · risk(root) per split."""
        replace(self.settings, cp=cp)  # refuses an impossible cp
        if cp is None:
            return self
        settings = replace(self.settings, cp=max(cp, self.settings.cp or 0))
        return replace(self, structure=prune(self.structure, cp), settings=settings)

    def __repr__(self) -> str:
        return listing(self)

    def _repr_svg_(self) -> str:
        from explorer.figures.tree.diagram import draw_tree

        return draw_tree(self).svg

    @property
    def is_classifier(self) -> bool:
        return self.target.has_levels

    @property
    def impurity_name(self) -> str:
        return (
            {"gini": "Gini", "entropy": "entropy"}[self.settings.criterion] if self.is_classifier else "MSE"
        )

    @property
    def n_leaves(self) -> int:
        return (len(self.structure.nodes) + 1) // 2

    @property
    def depth(self) -> int:
        return int(self.structure.nodes["depth"][-1])

    @property
    def root(self) -> Node:
        return Node(self, 0)

    def node(self, number: int) -> Node | None:
        """The node of that number, if this tree has it."""
        numbers = self.structure.numbers
        place = int(numbers.searchsorted(number))
        return Node(self, place) if place < len(numbers) and numbers[place] == number else None

    def __getitem__(self, number: int) -> Node:
        if node := self.node(number):
            return node
        raise KeyError(number)

    @cached_property
    def prediction_range(self) -> tuple[float, float]:
        predictions = self.structure.nodes["prediction"]
        return float(predictions.min()), float(predictions.max())

    @cached_property
    def probabilities(self) -> Floats:
        """[node's place, class]: the classes' shares of the node's weight."""
        weights = self.structure.class_counts * (self.settings.class_weights or 1)
        return weights / weights.sum(axis=1, keepdims=True)

    def decode(self, predictions: Floats) -> Any:
        """Class indices as the classes themselves; numbers as they are."""
        return (
            pd.Index(self.target.levels).take(predictions.astype(int)) if self.is_classifier else predictions
        )

    def prediction_text(self, value: float) -> str:
        if self.is_classifier:
            return self.target.level_labels[int(value)]
        # A target far from 0 needs more digits to tell its means apart.
        spread = self.root.spread
        extra = math.floor(math.log10(abs(value) / spread)) - 1 if spread and abs(value) > 100 * spread else 0
        return number_text(value, min(4 + extra, 15))

    def leaves_of(self, rows: pd.DataFrame) -> Ints:
        """The place of the leaf that each row reaches."""
        return self.structure.leaves_of_columns(self._encode_used(rows, stacklevel=4), len(rows))

    def encode(self, rows: pd.DataFrame, stacklevel: int = 3) -> Floats:
        """The rows as values[feature, row]. Features that the tree does not use are not needed, and stay 0."""
        values = np.zeros((len(self.features), len(rows)))
        for place, encoded in self._encode_used(rows, stacklevel + 1).items():
            values[place] = without_infinite(encoded)
        return values

    def _encode_used(self, rows: pd.DataFrame, stacklevel: int) -> dict[int, Floats]:
        values = {}
        for place in self.structure.used_features().tolist():
            column = self.features[place]
            cells = cells_of(rows, column.name)
            # Finding infinite values would take a pass of its own.
            values[place] = column.encode(cells, keep_infinite=True)
            if column.has_levels and (unknown := column.unknown_levels(cells[np.isnan(values[place])])):
                warnings.warn(
                    f"The tree never saw {list_text(unknown, most=5)} in “{column.label}”, "
                    "and treats that as missing.",
                    stacklevel=stacklevel,
                )
        return values
