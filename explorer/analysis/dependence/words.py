"""Partial dependence in sentences and tables."""

import math

import numpy as np
import pandas as pd

from explorer.analysis.dependence.curve import MOST_FOREST_STEPS, Cause, Curve, ForestCurve
from explorer.analysis.dependence.grid import Grid
from explorer.analysis.dependence.pair import Pair
from explorer.analysis.dependence.steps import rounding_noise
from explorer.analysis.features.importance import Credits, importance_by_place
from explorer.analysis.features.words import nodes_text
from explorer.analysis.stability.forest import Forest
from explorer.cart.records import Floats
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text, percent_text
from explorer.model.tree import Tree

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def output_name(tree: Tree, output: int) -> str:
    if not tree.is_classifier:
        return f"predicted {tree.target.label}"
    label = tree.target.level_labels[output]
    # A bare 0 or 1 does not say what it means.
    is_clear = len(label) > 2 and isinstance(tree.target.levels[0], str)
    return f"probability of {label if is_clear else f'{tree.target.label} = {label}'}"


def output_text(tree: Tree, value: float) -> str:
    if not tree.is_classifier:
        return tree.prediction_text(value)
    return f"{value:.1%}".replace(".0%", "%") if 0.005 <= value < 0.995 else percent_text(round(value, 12))


def decimals(tree: Tree, means: Floats) -> int:
    """Enough for a regression's means, where one format must serve them all."""
    return max(0, 3 - math.floor(math.log10(np.ptp(means) or tree.root.spread or 1)))


def causes_text(causes: list[Cause], most: int = 3) -> str:
    """nodes 1 and 5, and a surrogate at node 3"""
    splits, surrogates = ([c.node.number for c in causes if bool(c.rank) == kind] for kind in (False, True))
    parts = [nodes_text(splits, most)] if splits else []
    if surrogates:
        parts.append(f"{'surrogates' if surrogates[1:] else 'a surrogate'} at {nodes_text(surrogates, most)}")
    return ", and ".join(parts)


def curve_sentence(curve: Curve, outputs: list[int]) -> str:
    if curve.is_flat(outputs):
        return flat_sentence(curve, outputs)
    tree, grid = curve.tree, curve.grid
    if grid.column.has_levels:
        output = outputs[np.ptp(curve.means[:, outputs], axis=0).argmax()]
        means = curve.means[:, output]
        low, high = (
            f"{output_text(tree, end)} for "
            + list_text([grid.column.level_labels[int(code)] for code in grid.values[means == end]], most=3)
            for end in (means.min(), means.max())
        )
        return (
            f"With {grid.column.label} set on every row, the mean {output_name(tree, output)} goes from {low} "
            f"to {high}, because of {causes_text(curve.causes())}."
        )
    (cell, threshold, causes), n_jumps = curve.jumps(outputs, 1)[0], len(curve.jump_cells(outputs))
    output = outputs[np.abs(curve.means[cell, outputs] - curve.means[cell - 1, outputs]).argmax()]
    before, after = curve.means[cell - 1 : cell + 1, output]
    standing = {1: "only jump", 2: "larger of 2 jumps"}.get(n_jumps, f"largest of {n_jumps:,} jumps")
    return (
        f"As {grid.column.label} passes {threshold}, the mean {output_name(tree, output)} "
        f"{'rises' if after > before else 'falls'} from {output_text(tree, before)} to {output_text(tree, after)}, "
        f"because of {causes_text(causes)}. It is the {standing}."
    )


def flat_label(curve: Curve) -> str:
    """Why a curve is flat, in a few words."""
    if len(curve.places):
        return "Flat: its nodes leave this mean as it is"
    is_used = len(Credits.of(curve.tree).earned_by(curve.grid.axis.place).places)
    if curve.grid.n_steps > len(curve.grid.values):
        return "Flat over these levels"
    return "Flat: a surrogate that no row needs" if is_used else "Flat: the tree never uses it"


def flat_sentence(curve: Curve, outputs: list[int]) -> str:
    tree, feature, label = curve.tree, curve.grid.axis.place, curve.grid.column.label
    credits = Credits.of(tree).earned_by(feature)
    if len(curve.places):
        what = output_name(tree, outputs[0]) if len(outputs) == 1 else "probability of each class"
        return (
            f"{label} decides at {causes_text(curve.causes())}, yet its curve is flat: "
            f"whichever way the rows go there, the mean {what} comes out the same."
        )
    if not len(credits.places):
        return f"The curve is flat because the tree never asks about {label}, even as a surrogate."
    if curve.grid.n_steps > len(curve.grid.values):
        return f"The tree treats these levels of {label} alike."
    rank = importance_by_place(tree).index.get_loc(feature)
    standing = f"ranks {_ORDINALS[rank]} in importance" if rank < len(_ORDINALS) else "has some importance"
    split_on = list(dict.fromkeys(Node(tree, int(place)).feature.label for place in credits.places))
    return (
        f"{label} {standing}, yet its curve is flat: the tree never splits on it. It is only a surrogate for "
        f"{list_text(split_on, most=3)}, and no row needs it to stand in."
    )


def overview_sentence(curves: list[Curve], outputs: list[int]) -> str:
    """The feature that moves the prediction most, and why the first flat curve is flat."""
    ranges = np.array([np.ptp(curve.means[:, outputs], axis=0) for curve in curves])
    best, which = np.unravel_index(ranges.argmax(), ranges.shape)
    tree, means, sentences = curves[0].tree, curves[best].means[:, outputs[which]], []
    if not curves[best].is_flat(outputs):
        sentences.append(
            f"{curves[best].grid.column.label} moves the mean {output_name(tree, outputs[which])}"
            f"{' most' * (len(curves) > 1)}: "
            f"between {output_text(tree, means.min())} and {output_text(tree, means.max())}."
        )
    sentences += [flat_sentence(curve, outputs) for curve in curves if curve.is_flat(outputs)][:1]
    return " ".join(sentences)


def pair_sentence(pair: Pair) -> str:
    tree, means, name = pair.tree, pair.means, output_name(pair.tree, pair.output)
    labels = [grid.column.label for grid in pair.grids]
    matters = [bool(np.ptp(means, axis=axis).max() > rounding_noise(tree)) for axis in (0, 1)]
    if not any(matters):
        level = output_text(tree, means[0, 0])
        return f"Neither {labels[0]} nor {labels[1]} changes the mean {name}: it is {level} everywhere."
    low, high = output_text(tree, means.min()), output_text(tree, means.max())
    if any(grid.is_thinned for grid in pair.grids):
        return f"Over the steps that are drawn, the mean {name} runs from {low} to {high}."
    where = ", and ".join(condition.text("words", 3) for condition in pair.peak())
    if not all(matters):
        together = f"{labels[matters.index(False)]} changes nothing."
    elif pair.interaction > rounding_noise(tree):
        together = "The two interact: the effect of one depends on the other."
    else:
        together = "The two do not interact: their effects add up."
    return f"The mean {name} rises from {low} at its lowest to {high} where {where}. {together}"


def method_note(tree: Tree, what: str) -> str:
    return f"Partial dependence: set {what} on all {tree.root.rows:,} training rows, predict, and average."


def left_out_note(grid: Grid) -> str:
    if grid.n_steps == len(grid.values):
        return ""
    if grid.column.has_levels:
        return f"{grid.column.label}: the commonest {len(grid.values)} of {grid.n_steps:,} levels."
    return f"{grid.column.label}: drawn from {len(grid.values):,} of its {grid.n_steps:,} steps."


def forest_note(forest: Forest, curves: list[ForestCurve]) -> str:
    grown = f"The forest is the Forest page's: {forest.name}, {count_text(forest.n_trees, 'tree')}."
    what = (
        "It predicts by majority vote, so its curve averages the share of trees that vote for the class."
        if forest.dataset.target.has_levels
        else "Its curve averages its predictions."
    )
    is_thinned = any(curve.grid.is_thinned for curve in curves)
    thinned = f"It is drawn from {MOST_FOREST_STEPS:,} of its steps." if is_thinned else ""
    return f"{grown} {what} {thinned} {forest.left_out_text}"


def steps_table(curve: Curve, outputs: list[int], most: int) -> tuple[pd.DataFrame, int]:
    """A row for each level or step, or for the steps after the `most` largest jumps; and how many there are in all."""
    tree, grid = curve.tree, curve.grid
    if grid.column.has_levels:
        cells, n_all = list(range(len(grid.values))), len(grid.values)
        columns = {"Level": grid.level_labels}
    else:
        jumps = sorted(curve.jumps(outputs, most), key=lambda jump: jump.cell)
        cells, n_all = [0, *(jump.cell for jump in jumps)], 1 + len(curve.jump_cells(outputs))
        columns = {
            "From": ["the lowest", *(jump.threshold for jump in jumps)],
            "Because of": ["", *(causes_text(jump.causes, 8) for jump in jumps)],
        }
    means = {f"Mean {output_name(tree, output)}": curve.means[cells, output] for output in outputs}
    return pd.DataFrame(columns | means), n_all
