"""A table made ready for the engine: its target and features encoded, and sorted once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.cart.records import Floats
from explorer.cart.sample import Sample
from explorer.data.columns import Column, cells_of, kind_of
from explorer.data.suggest import MOST_CLASSES, left_out_by_default, suggest_task
from explorer.errors import InputError

ClassWeights = str | Mapping[Any, float] | None


@dataclass(frozen=True, eq=False)
class Dataset:
    table: pd.DataFrame  # the rows that have a target, with their own index; row i of `sample` is its i-th
    features: tuple[Column, ...]
    target: Column  # with levels for classification
    sample: Sample
    n_without_target: int

    @classmethod
    def prepare(
        cls, table: pd.DataFrame, target: Any, features: Sequence[Any] | None = None, task: str | None = None
    ) -> "Dataset":
        """Work out the columns' kinds. Choices left as None are made as the app makes them."""
        target_column = _target_column(cells_of(table, target), task)
        if features is None:
            left_out = left_out_by_default(table, target)
            features = [name for name in table.columns if name != target and name not in left_out]
        names = [features] if isinstance(features, str) else list(dict.fromkeys(features))
        if not names:
            raise InputError(
                f"There is no feature to predict “{target}” from. Choose at least one other column."
            )
        if target in names:
            raise InputError(
                f"“{target}” is the target, so it cannot be a feature too. Take it out of the features."
            )
        dataset = cls.encode(table, tuple(Column.of(cells_of(table, name)) for name in names), target_column)
        _check_target_varies(target_column, dataset.sample.y)
        return dataset

    @classmethod
    def encode(cls, table: pd.DataFrame, features: tuple[Column, ...], target: Column) -> "Dataset":
        """Encode a table by columns that are already known, such as a tree's."""
        y = target.encode(cells_of(table, target.name))
        has_target = ~np.isnan(y)
        if not has_target.any():
            raise InputError(
                f"No row has a value for “{target.label}”. Fill it in, or choose another target."
            )
        if not has_target.all():
            table = table[has_target]
        n_levels = np.array(
            [len(column.levels) if column.kind == "category" else 0 for column in features], np.int64
        )
        sample = Sample.sort(encode_features(table, features), n_levels, y[has_target], len(target.levels))
        return cls(table, features, target, sample, int((~has_target).sum()))

    def resolve_weights(self, class_weights: ClassWeights) -> tuple[float, ...] | None:
        """Turn "balanced" or {class: weight} into a weight for each class."""
        if class_weights is None:
            return None
        classes = self.target.level_labels
        if not classes:
            raise InputError(
                "Class weights need classes, and this is regression. Leave them out or change the task."
            )
        if isinstance(class_weights, str) and class_weights == "balanced":
            counts = np.bincount(self.sample.y.astype(np.int64), minlength=len(classes))
            return tuple((counts.sum() / (len(classes) * np.maximum(counts, 1))).tolist())
        if not isinstance(class_weights, Mapping):
            raise InputError(
                f"Class weights cannot be {class_weights!r}. Use 'balanced' or {{class: weight}}."
            )
        weights = [1.0] * len(classes)
        for name, weight in class_weights.items():
            code = self.target.code_of(name)
            if np.isnan(code):
                raise InputError(f"There is no class “{name}” to weight. Use one of: {', '.join(classes)}.")
            weights[int(code)] = weight
        return tuple(weights)


def encode_features(table: pd.DataFrame, features: Sequence[Column]) -> Floats:
    """The table as values[feature, row]."""
    values = np.empty((len(features), len(table)))
    for place, feature in enumerate(features):
        values[place] = feature.encode(cells_of(table, feature.name))
    return values


def _target_column(cells: pd.Series, task: str | None) -> Column:
    task = suggest_task(cells) if task is None else task
    is_number = kind_of(cells) == "number"
    if task == "regression":
        if not is_number:
            raise InputError(
                f"Regression predicts a number, and “{cells.name}” does not hold numbers. "
                "Use classification, or choose another target."
            )
        return Column(cells.name, "number")
    if task != "classification":
        raise InputError(f"The task cannot be {task!r}. Use 'classification' or 'regression'.")
    if (n_classes := cells.nunique()) > MOST_CLASSES:
        cure = "Use regression" if is_number else "Group its values"
        raise InputError(
            f"“{cells.name}” has {n_classes:,} different values, and a tree takes at most "
            f"{MOST_CLASSES} classes. {cure}, or choose another target."
        )
    return Column.of_levels(cells)


def _check_target_varies(target: Column, y: Floats) -> None:
    spread = float(y.max()) - float(y.min())
    if spread == 0:
        value = target.level_labels[0] if target.levels else f"{y[0]:g}"
        raise InputError(
            f"The target “{target.label}” has only one value, “{value}”, so there is nothing to predict. "
            "Choose another target, or add rows with other values."
        )
    if not 1e-100 < spread < 1e100:
        raise InputError(
            f"The values of “{target.label}” are too large or too small to square. Change their unit."
        )
