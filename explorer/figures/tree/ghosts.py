"""A pruned tree drawn on the tree that it came from, so that the cut branches show as ghosts."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from explorer.figures.theme import CHANGED
from explorer.figures.tree.diagram import Mark
from explorer.model.tree import Tree


def with_ghosts(pruned: Tree, whole: Tree, open_nodes: Collection[int]) -> tuple[Tree, dict[int, Mark]]:
    """The tree to draw, and its marks: a ring where a branch was cut, and the branch faded.

    Ghosts hang only from leaves whose parents are in `open_nodes`. So a folded node counts real leaves alone.
    """
    leaves = pruned.structure.numbers[~pruned.structure.is_split]
    in_sight = np.isin(leaves // 2, [0, *open_nodes])
    drawn = whole.structure.keeping_splits(~np.isin(whole.structure.numbers, leaves[~in_sight]))
    ghosts = drawn.numbers[~np.isin(drawn.numbers, pruned.structure.numbers)]
    cuts = np.intersect1d(leaves[in_sight], drawn.numbers[drawn.is_split])
    marks = dict.fromkeys(ghosts.tolist(), Mark(None, faded=True, folded_as="cut")) | dict.fromkeys(
        cuts.tolist(), Mark(CHANGED, folded_as="cut")
    )
    return replace(whole, structure=drawn), marks
