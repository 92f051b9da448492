"""Partial dependence for Python users: DataFrames in, a DataFrame out."""

import math
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from explorer.analysis.dependence.average import average
from explorer.analysis.dependence.steps import differs_from_previous, step_starts
from explorer.cart.records import Flags, Floats
from explorer.data.columns import Column, cells_of
from explorer.errors import InputError
from explorer.model.numbers import list_text
from explorer.model.tree import Tree

MOST_VALUES = 20_000_000


def partial_dependence(
    tree: Tree, table: pd.DataFrame, features: Any, grid: Mapping[Any, Any] | None = None
) -> pd.DataFrame:
    """The mean prediction over the table's rows, with one or two features set to each of some values.

    The result is indexed by those values, with a column of mean probabilities for each class, or "prediction".

    features: a name, or a list of one or two.
    grid: {feature: values}, in which None stands for missing. By default, the exact steps: every level of a
        category; for a number, its lowest value and then each threshold at which the result changes.
    """
    places = _places_of(tree, features)
    given = _given_values(tree, places, {} if grid is None else grid)
    values = tree.encode(table)
    if not len(table):
        raise InputError("The table has no rows to average over. Pass the rows that the tree was fitted to.")

    has_missing = np.asarray(np.isnan(values).any(axis=1))
    wanted = {place: _encode_grid(tree.features[place], cells) for place, cells in given.items()}
    for place, x in wanted.items():
        has_missing[place] = np.isnan(x).any()
    labels = dict(given)
    for place in set(places) - set(given):
        labels[place] = _exact_steps(tree, table, place, has_missing)
        wanted[place] = tree.features[place].encode(labels[place])

    names = list(tree.target.levels) or ["prediction"]
    _check_size([len(wanted[place]) for place in places], len(names))
    means = average(tree, values, {place: wanted[place] for place in places}).means
    for axis, place in enumerate(places):
        if place not in given and not tree.features[place].has_levels:
            is_step = differs_from_previous(means, axis)
            means, labels[place] = means.compress(is_step, axis), labels[place][is_step]

    axes = [pd.Index(labels[place], name=tree.features[place].name) for place in places]
    index = axes[0] if len(axes) == 1 else pd.MultiIndex.from_product(axes)
    return pd.DataFrame(means.reshape(-1, len(names)), index, names, copy=False)


def _places_of(tree: Tree, features: Any) -> list[int]:
    known = [column.name for column in tree.features]
    names = list(features) if is_list_like(features) else [features]
    for name in names:
        if is_list_like(name) or name not in known:
            some = list_text([f"“{each}”" for each in known], "or", most=12)
            raise InputError(f"“{name}” is not one of the tree's features. Choose from {some}.")
    if len(names) not in (1, 2) or len(set(names)) < len(names):
        raise InputError("Partial dependence takes one feature or two different ones. Name one or two.")
    return [known.index(name) for name in names]


def _given_values(tree: Tree, places: list[int], grid: Mapping[Any, Any]) -> dict[int, pd.Series]:
    if not isinstance(grid, Mapping):
        raise InputError("grid must say which feature its values are for. Write it as {feature: values}.")
    place_of = {tree.features[place].name: place for place in places}
    for name, cells in grid.items():
        if name not in place_of:
            raise InputError(
                f"grid has values for “{name}”, which is not in features. Add it, or take them out."
            )
        if not is_list_like(cells) or not np.size(cells) or np.ndim(cells) != 1:
            raise InputError(f"The grid for “{name}” must be a list of one value or more, such as [1, 2, 3].")
    return {place_of[name]: pd.Series(list(cells), name=name) for name, cells in grid.items()}


def _encode_grid(column: Column, cells: pd.Series) -> Floats:
    if unknown := column.unknown_levels(cells):
        warnings.warn(
            f"“{column.label}” has no level {list_text(unknown, 'or', most=5)}, so that is taken as missing.",
            stacklevel=3,
        )
    return column.encode(cells)


def _exact_steps(tree: Tree, table: pd.DataFrame, place: int, has_missing: Flags) -> pd.Series:
    column = tree.features[place]
    starts = step_starts([tree], place, column.encode(cells_of(table, column.name)), has_missing)
    if column.kind == "date":
        # Dates are written to the millisecond, and must not round down into the step before.
        starts[1:] = np.ceil(starts[1:] * 1e3) / 1e3
    return pd.Series(starts if column.kind == "number" else [*map(column.decode, starts)] or [None])


def _check_size(lengths: list[int], n_outputs: int) -> None:
    if (size := math.prod(lengths) * n_outputs) > MOST_VALUES:
        raise InputError(
            f"{' × '.join(f'{length:,}' for length in lengths)} steps would make {size:,} values, and the most is "
            f"{MOST_VALUES:,}. Pass a grid with fewer values, or prune the tree."
        )
