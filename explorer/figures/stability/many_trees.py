"""Many trees on one map, each drawn faintly."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.overlap import boundaries
from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import Regions, find_regions
from explorer.cart.records import Floats
from explorer.figures.maps.flat import step_trace
from explorer.figures.theme import translucent
from explorer.model.tree import Tree

_MOST_RECTANGLES = 2_000  # a browser draws each of their edges by itself


def faint_trees(trees: Sequence[Tree], plane: Plane, colour: str, ink: float) -> tuple[go.Scatter, int]:
    """Step fits, or the lines where predictions change, for as many trees as draw quickly; and how many that is.

    `ink` is about how dark a line becomes where every tree draws it.
    """
    paths: list[Floats] = []
    n_rectangles = 0
    for tree in trees:
        regions = find_regions(tree, plane)
        # Steps make one long line, which is far quicker to draw than as many short ones.
        n_rectangles += len(regions.boxes) // (10 if plane.is_step_fit else 1) + tree.n_leaves // 20
        if n_rectangles > _MOST_RECTANGLES:
            break
        paths.append(_path(regions))
    x, y = np.concatenate([np.empty((2, 0)), *paths], axis=1)
    line = {"color": translucent(colour, min(ink / max(len(paths), 1) ** 0.5, 0.6)), "width": 1.5}
    return go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", showlegend=False), len(paths)


def _path(regions: Regions) -> Floats:
    """[x or y, corner], with NaN after each line."""
    if regions.plane.is_step_fit:
        steps = step_trace(regions)
        return np.array([np.append(steps.x, np.nan), np.append(steps.y, np.nan)])
    lines = boundaries(regions)
    gaps = np.full((len(lines), 1), np.nan)
    return np.array([np.hstack([ends, gaps]).ravel() for ends in (lines[:, :2], lines[:, 2:])])
