"""Many trees on one map, each drawn faintly."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.overlap import boundaries
from explorer.analysis.plane import Plane
from explorer.analysis.regions import find_regions
from explorer.figures.maps import translucent
from explorer.model.tree import Tree

_MOST_LINES = 2_500  # a browser draws each one by itself


def faint_trees(trees: Sequence[Tree], plane: Plane, colour: str, ink: float) -> tuple[go.Scatter, int]:
    """Step fits, or the lines where predictions change, for as many trees as draw quickly; and how many that is.

    `ink` is about how dark a line becomes where every tree draws it.
    """
    xs, ys, n_lines = [], [], 0
    for tree in trees:
        regions = find_regions(tree, plane)
        if plane.is_step_fit:
            by_x = np.argsort(regions.boxes[:, 0])
            xs.append(np.append(regions.boxes[by_x, :2], np.nan))
            ys.append(np.append(regions.predictions[by_x].repeat(2), np.nan))
            n_lines += len(by_x) // 10
        else:
            lines = boundaries(regions)
            gaps = np.full((len(lines), 1), np.nan)
            xs.append(np.hstack([lines[:, :2], gaps]).ravel())
            ys.append(np.hstack([lines[:, 2:], gaps]).ravel())
            n_lines += len(lines) + tree.n_leaves // 20
        if n_lines > _MOST_LINES:
            break
    line = {"color": translucent(colour, float(np.clip(ink / len(xs) ** 0.5, 0.05, 0.6))), "width": 1.5}
    trace = go.Scatter(
        x=np.concatenate(xs),
        y=np.concatenate(ys),
        mode="lines",
        line=line,
        hoverinfo="skip",
        showlegend=False,
    )
    return trace, len(xs)
