"""Trying other settings: how large a tree each gives, and how well it does on rows that it never saw."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from explorer.analysis.batches import Progress, stage
from explorer.analysis.scoring.scores import (
    Measure,
    fold_labels,
    guess_error,
    settings_to_test,
    training_error,
)
from explorer.analysis.scoring.validation import Fold, errors_at_nodes, map_folds, pool_folds, row_weights
from explorer.cart.records import TIE, Floats
from explorer.cart.settings import CRITERIA, DEEPEST, Settings
from explorer.model.numbers import leaves_text, number_text
from explorer.model.study import Study, loosest
from explorer.model.tree import Tree

# By the field of Settings, its name in the sidebar.
CONTROLS = {
    "max_depth": "Greatest depth",
    "min_leaf": "Rows per leaf",
    "min_split": "Rows to split",
    "max_leaves": "Most leaves",
    "cp": "Pruning: cp",
    "criterion": "Criterion",
    "max_surrogates": "Surrogates per split",
}
GRID_DEPTHS = (1, 3, 6, 15)
_ROUND_NUMBERS = [digit * 10**power for power in range(8) for digit in (1, 2, 5)]


@dataclass(frozen=True)
class Trial:
    """The errors are means, as `Measure` reads them."""

    settings: Settings
    leaves: int
    training: float
    cross_validated: float
    standard_error: float


def try_settings(
    study: Study, candidates: Sequence[Settings], progress: Progress | None = None, seconds: float = math.inf
) -> list[Trial]:
    """Neighbours that differ only in where they stop share their fold trees, which are grown once and cut back.

    The last come first, as their trees are the smallest. After `seconds`, only those tried so far are returned.
    """
    deadline = time.monotonic() + seconds
    groups = [tuple(group) for _, group in groupby(candidates, loosest)]
    done = study.data_memory.part("trials", 64)
    trials: list[Trial] = []
    for place, group in enumerate(reversed(groups)):
        tell = stage(progress, place / len(groups), (place + 1) / len(groups))
        is_new = group not in done
        trials[:0] = done.get(group, partial(_try_group, study, group, tell))
        if is_new and time.monotonic() > deadline:
            break
    return trials


def best_trial(trials: Sequence[Trial]) -> Trial:
    """The least cross-validated error; the fewest leaves on a tie."""
    least = min(trial.cross_validated for trial in trials) * (1 + TIE)
    return min((trial for trial in trials if trial.cross_validated <= least), key=lambda trial: trial.leaves)


def verdict(trial: Trial, best: Trial) -> str:
    """A tree that predicts clearly worse than the best overfits if it does better on the training rows."""
    if trial is best:
        return "best"
    if trial.cross_validated <= (best.cross_validated + best.standard_error) * (1 + TIE):
        return "as good"
    if abs(trial.training - best.training) <= TIE * best.training:
        return "worse"
    return "overfits" if trial.training < best.training else "underfits"


def trials_sentence(trials: Sequence[Trial], names: Sequence[str], measure: Measure) -> str:
    """`names` say what each trial is, such as "depth 3"."""
    best = best_trial(trials)
    if all(trial.cross_validated <= best.cross_validated * (1 + TIE) for trial in trials):
        return f"All have the same cross-validated {measure.name}, {measure.text(best.cross_validated)}."
    opening = (
        f"The best cross-validated {measure.name}, {measure.text(best.cross_validated)}, comes with "
        f"{names[trials.index(best)]} ({leaves_text(best.leaves)})."
    )
    overfitting = [trial for trial in trials if verdict(trial, best) == "overfits"]
    if not overfitting:
        return f"{opening} None of the others clearly overfits."
    worst = max(overfitting, key=lambda trial: trial.cross_validated)
    return (
        f"{opening} With {names[trials.index(worst)]} the tree overfits: {measure.text(worst.training)} "
        f"on its own rows, but {measure.text(worst.cross_validated)} cross-validated."
    )


def grid_settings(study: Study) -> list[Settings]:
    """GRID_DEPTHS for each of a few leaf sizes that suit the number of rows, with nothing else stopping the tree."""
    n_rows = len(study.dataset.table)
    sizes = {
        min(_ROUND_NUMBERS, key=lambda size: abs(np.log(size / n_rows**power))) for power in (0, 0.33, 0.62)
    }
    loose = loosest(study.settings)
    return [replace(loose, min_leaf=size, max_depth=depth) for size in sorted(sizes) for depth in GRID_DEPTHS]


def grid_trees(study: Study, progress: Progress) -> list[Tree]:
    candidates = grid_settings(study)

    def grow_all() -> list[Tree]:
        trees = []
        for place, settings in enumerate(candidates):
            progress(place / len(candidates))
            trees.append(study.tree_with(settings))
        return trees

    return study.data_memory.get(("grid", *candidates), grow_all)


def limits_in_force(settings: Settings) -> dict[str, str]:
    """By control, the limits on depth and rows that can stop a tree before its leaves are pure."""
    limits = {
        "max_depth": (settings.max_depth < DEEPEST, f"depth {settings.max_depth}"),
        "min_split": (settings.min_split > 2 * settings.leaf_rows, f"{settings.min_split:,} rows to split"),
        "min_leaf": (settings.leaf_rows > 1, f"{settings.leaf_rows:,} rows per leaf"),
    }
    return {control: text for control, (applies, text) in limits.items() if applies}


def controls_for(study: Study) -> list[str]:
    """The controls that can make a difference to this data."""
    sample = study.dataset.sample
    idle = {"criterion": not sample.n_classes, "max_surrogates": not sample.has_missing.any()}
    return [control for control in CONTROLS if not idle.get(control)]


def values_to_try(study: Study, base: Settings, control: str) -> list[Any]:
    """Values over the control's useful range, among them the one that `base` has."""
    if control == "criterion":
        return list(CRITERIA)
    n_rows, own = len(study.dataset.table), value_in(base, control)
    if control == "max_depth":
        deepest = study.tree_with(replace(base, max_depth=DEEPEST, cp=None)).depth
        values: list[Any] = list(range(max(deepest, 1) + 1))
    elif control == "max_leaves":
        most = study.tree_with(replace(base, max_leaves=None, cp=None)).n_leaves
        values = [*(size for size in (*range(1, 10), *_ROUND_NUMBERS) if size < most), most]
    else:
        values = {
            "min_leaf": [size for size in _ROUND_NUMBERS if 2 * size <= n_rows],
            "min_split": [size for size in _ROUND_NUMBERS if 2 <= size <= n_rows],
            "cp": [0.0, *(size / 10_000 for size in _ROUND_NUMBERS[:12])],
            "max_surrogates": list(range(6)),
        }[control]
    # A limit beyond the whole tree's size gives the same tree as the last value does.
    is_beyond = control in ("max_depth", "max_leaves") and own is not None and own > values[-1]
    return sorted({*values} if own is None or is_beyond else {*values, own})


def value_in(settings: Settings, control: str) -> Any:
    return settings.leaf_rows if control == "min_leaf" else getattr(settings, control)


def value_name(value: Any) -> str:
    return value.capitalize() if isinstance(value, str) else number_text(value)


def _try_group(study: Study, group: Sequence[Settings], progress: Progress) -> list[Trial]:
    sample, trees = study.dataset.sample, [study.tree_with(settings) for settings in group]
    weights, unit = row_weights(sample.y, study.settings), guess_error(trees[0]) or 1.0
    tested = [settings_to_test(study, settings) for settings in group]

    def add_up(fold: Fold) -> Floats:
        at_nodes = errors_at_nodes(fold.grown, fold, sample, weights, unit)
        cut = (fold.tree(settings) for settings in tested)
        leaves = (fold.grown.numbers.searchsorted(tree.numbers[~tree.is_split]) for tree in cut)
        return np.column_stack([at_nodes[:, places].sum(axis=1) for places in leaves])

    needed = replace(
        loosest(group[0]),
        max_depth=max(settings.max_depth for settings in group),
        min_split=min(settings.min_split for settings in group),
    )
    pooled = pool_folds(map_folds(add_up, sample, needed, fold_labels(study), progress), weights)
    errors, spreads = (np.array(pooled) * unit / weights.sum()).tolist()
    return [
        Trial(tree.settings, tree.n_leaves, training_error(tree), error, spread)
        for tree, error, spread in zip(trees, errors, spreads, strict=True)
    ]
