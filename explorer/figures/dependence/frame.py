"""What surrounds a curve: its axes, the rows' distribution beneath it, and why it is flat."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.analysis.dependence.curve import Curve
from explorer.analysis.dependence.grid import Grid
from explorer.analysis.dependence.words import flat_label
from explorer.analysis.maps.plane import Axis
from explorer.figures.dependence.pen import Pen, Trace
from explorer.figures.theme import GREY, INK, PAPER
from explorer.model.numbers import count_text

PLOT_WIDTH = 920  # on a 1366 × 768 screen
COUNT_AXIS = {"range": [0, 1], "showticklabels": False, "showgrid": False, "fixedrange": True}
_LEAST_BAR = 0.08  # of the tallest, so that a single row still shows beside thousands


def x_axis(curve: Curve) -> dict[str, Any]:
    ends = [curve.grid.axis.low, curve.grid.axis.high]
    return {"type": "linear", "range": ends, "showgrid": False, "zeroline": False, "automargin": True}


def base_line(base: float, x: str, y: str) -> dict[str, Any]:
    ends = {"xref": f"{x} domain", "x0": 0, "x1": 1, "yref": y, "y0": base, "y1": base}
    return {"type": "line", "line": {"color": GREY, "width": 1}, **ends}


def flat_annotation(curve: Curve, pen: Pen, y_range: list[float], x: str, y: str) -> dict[str, Any]:
    """It goes above the curve, or if there is no room there, on a patch of paper."""
    label = {"text": flat_label(curve), "showarrow": False, "font": {"size": 13}}
    place = {"xref": f"{x} domain", "yref": f"{y} domain", "x": 0.5, "y": 0.9}
    if np.interp(pen.heights(curve.means)[:, pen.outputs].max(), y_range, [0, 1]) > 0.7:
        return label | place | {"y": 0.4, "bgcolor": PAPER, "font": {"size": 13, "color": INK}}
    return label | place


def distribution_trace(grid: Grid, most_bins: int) -> Trace:
    edges, counts = grid.histogram(most_bins)
    width = 0.76 if grid.column.has_levels else min(0.92 * np.ptp(edges[:2]), np.ptp(grid.edges) / 14)
    return {
        "type": "bar",
        "x": (edges[:-1] + edges[1:]) / 2,
        "y": np.where(counts, np.maximum(counts / counts.max(), _LEAST_BAR), 0),
        "width": width,
        "marker": {"color": GREY, "opacity": 0.6, "line": {"width": 0}},
        "hovertext": [count_text(count, "row") for count in counts],
        "hoverinfo": "text",
        "showlegend": False,
    }


def drawn_axis(grid: Grid) -> Axis:
    """The grid's axis without the levels that lie beyond its end."""
    return replace(grid.axis, codes=grid.axis.codes[: len(grid.values)])
