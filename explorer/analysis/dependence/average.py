"""A tree's mean prediction over some rows, for every setting of one or two features."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from explorer.analysis.dependence.walk import BLOCK_SIZE, Axes, Tally, walk
from explorer.cart.records import Floats, Ints, Rows
from explorer.cart.threads import map_on_threads
from explorer.model.tree import Tree

# Each job keeps a tally of its own, so large grids are shared among fewer jobs.
_ROWS_PER_JOB, _ROOM_FOR_TALLIES = 16_384, 4_000_000


@dataclass(frozen=True, eq=False)
class Averages:
    means: Floats  # [cell, output], or [cell, cell, output] for two features
    parted: Ints  # by rule: the rows that it sends different ways as the first feature changes
    jumps: Floats  # [rule, output]: for one numeric feature, how much the mean rises at the rule's threshold


def node_outputs(tree: Tree) -> Floats:
    """[node, output]: each class's probability, or the one prediction."""
    return tree.probabilities if tree.is_classifier else tree.structure.nodes["prediction"][:, None]


def average(
    tree: Tree, values: Floats, grids: Mapping[int, Floats], outputs: Floats | None = None
) -> Averages:
    """Average outputs[leaf] over the rows of values[feature, row], with each feature in `grids` set to each value.

    A grid may be in any order, and NaN in it stands for missing.
    """
    structure, n_rows = tree.structure, values.shape[1]
    outputs = node_outputs(tree) if outputs is None else outputs
    whole, lowest, unit = _in_whole_units(outputs, n_rows)
    features = np.array([*grids, -1][:2])
    first, second = [*map(np.unique, grids.values()), np.zeros(1)][:2]
    by_order = np.array([*(tree.features[place].kind != "category" for place in features), False])
    shape = (len(first) + 1, len(second) + 1, whole.shape[1])

    def add_up(rows: Rows) -> Tally:
        members = (np.arange(len(first), dtype=np.uint32), np.arange(len(second), dtype=np.uint32), rows)
        tally = Tally(
            changes=np.zeros(shape, np.int64),
            parted=np.zeros(len(structure.rules), np.int64),
            jumps=np.zeros((len(structure.rules) + 1, shape[2]), np.int64),
            cutters=np.full(shape[0], len(structure.rules)),
        )
        stack = np.zeros((2 * tree.depth + 4, BLOCK_SIZE), np.int64)
        axes = Axes(features, (first, second), by_order, members)
        walk(structure.nodes, structure.rules, structure.levels, values, whole, axes, tally, stack)
        return tally

    tally_size = math.prod(shape) + len(structure.rules) * shape[2]
    n_jobs = max(1, min(n_rows // _ROWS_PER_JOB, _ROOM_FOR_TALLIES // tally_size))
    jobs = np.array_split(np.arange(n_rows, dtype=np.uint32), n_jobs)
    total, *others = map_on_threads(add_up, jobs, worthwhile=n_jobs > 1)
    for other in others:
        for ours, theirs in zip(total[:3], other[:3], strict=True):
            ours += theirs

    for axis in (0, 1):
        total.changes.cumsum(axis, out=total.changes)
    cells = [
        ordered.searchsorted(grid) for ordered, grid in zip((first, second), grids.values(), strict=False)
    ]
    means = total.changes[np.ix_(*[*cells, [0]][:2])] / n_rows
    means *= unit
    means += lowest
    return Averages(means if len(grids) == 2 else means[:, 0], total.parted, total.jumps[:-1] / n_rows * unit)


def _in_whole_units(outputs: Floats, n_rows: int) -> tuple[Ints, Floats, float]:
    """The outputs as lowest + unit × a whole number, with the finest unit whose sums fit 64 bits.

    Whole numbers add up without rounding, so a flat stretch is exactly flat, whatever the rows' order.
    """
    lowest = outputs.min(axis=0)
    above = outputs - lowest
    unit = 2.0 ** (math.frexp(above.max())[1] + n_rows.bit_length() - 63)
    return np.rint(above / unit).astype(np.int64, order="C"), lowest, unit
