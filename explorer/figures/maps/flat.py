"""The one picture of what a tree predicts everywhere: a class map, a probability map, a heat map or steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Points
from explorer.analysis.maps.regions import Box, Regions
from explorer.cart.records import Flags, Floats
from explorer.figures.maps.axes import empty_map, short
from explorer.figures.maps.marks import beyond_the_data, number_badges, region_labels
from explorer.figures.maps.points import mistake_trace, point_traces
from explorer.figures.theme import (
    ACCENT,
    GREY,
    INK,
    PAPER,
    VALUE_COLOURS,
    class_colour,
    translucent,
    value_colour,
)

_LINE = "#66707f"  # it shows on every fill, in both themes
_SHADES = 32  # each colour is a trace, and many traces are slow
_CLASS_OPACITY, _VALUE_OPACITY, _CERTAIN_OPACITY = 0.25, 0.5, 0.6


def draw_map(
    regions: Regions,
    points: Points | None = None,
    *,
    probability_of: int | None = None,
    lines: bool = True,
    numbered: bool = False,
    labelled: bool = False,
    lit: int | None = None,
    mistakes: bool = True,
    grey: bool = False,
    faded: Flags | None = None,
    value_range: tuple[float, float] | None = None,
    height: int = 480,
    compact: bool = False,
) -> go.Figure:
    """With one feature, a regression tree is drawn as steps, and classes as bands with a lane for each.

    points: plane.points(dataset). A clicked or lassoed point's customdata[0] is its place in dataset.table.
    probability_of: a class's index, to shade by its probability.
    lines, numbered: draw the splits, and number the first few.
    labelled: write each region's prediction in it, where there is room.
    lit: the number of a node whose region is outlined.
    mistakes: ring the rows that this tree gets wrong.
    grey: draw the rows without colour.
    faded: an entry for each of points.rows.
    value_range: the ends of a regression's colour scale, for trees that share one; else this tree's.
    compact: small type and points, and no legend, colour bar or hover.
    """
    tree, plane = regions.tree, regions.plane
    value_range = value_range or tree.prediction_range
    is_steps = len(plane.axes) == 1 and not tree.is_classifier
    traces = [] if is_steps else _fills(regions, probability_of, value_range, compact)
    if points is not None:
        traces += point_traces(
            plane, points, compact=compact, value_range=value_range, grey=grey, faded=faded
        )
        if mistakes and tree.is_classifier:
            predictions = tree.structure.nodes["prediction"][tree.structure.leaves_of(points.values)]
            traces.append(mistake_trace(points, predictions, compact))
    if is_steps:
        traces.append(step_trace(regions, width=2 if compact else 3))
    if boxes := regions.boxes_of_node(lit):
        traces += [outline_trace(boxes, PAPER, 6), outline_trace(boxes, INK, 3)]
    badges = number_badges(regions, points) if numbered else None
    if labelled and not is_steps:
        traces.append(region_labels(regions, points, badges, probability_of))
    if badges:
        traces.append(badges)
    figure = empty_map(plane, height, compact).add_traces(traces)
    shapes, figure.layout.annotations = beyond_the_data(plane)
    if lines and regions.lines:
        shapes.append(_split_lines(regions, faint=is_steps or compact))
    figure.layout.shapes = shapes
    if not compact:
        # Margins that already suffice spare Plotly drawing everything again to widen them.
        has_legend = is_steps or (tree.is_classifier and points is not None)
        has_bar = probability_of is not None or not (tree.is_classifier or is_steps)
        figure.layout.margin.update(l=58, b=52, t=44 if has_legend else 10, r=98 if has_bar else 10)
    if probability_of is not None and figure.layout.legend.orientation == "v":
        figure.layout.showlegend = False  # the colour bar has its place
    return figure


def step_trace(regions: Regions, colour: str = ACCENT, width: float = 3, **more: Any) -> go.Scatter:
    """A regression tree's fit along one feature. `more` goes to go.Scatter."""
    by_x = np.argsort(regions.boxes[:, 0])
    return go.Scatter(
        x=regions.boxes[by_x, :2].ravel(),
        y=regions.predictions[by_x].repeat(2),
        mode="lines",
        line={"color": colour, "width": width},
        **{"name": "tree", "hoverinfo": "skip"} | more,
    )


def outline_trace(boxes: Sequence[Box] | Floats, colour: str, width: float, **more: Any) -> go.Scatter:
    """The edges of some boxes. With fill="toself" and a fillcolor, their insides too."""
    x0, x1, y0, y1 = np.asarray(boxes).reshape(-1, 4).T
    gap = np.full(len(x0), np.nan)
    return _path([x0, x1, x1, x0, x0, gap], [y0, y0, y1, y1, y0, gap], colour, width, **more)


def _path(x: list[Floats], y: list[Floats], colour: str, width: float, **more: Any) -> go.Scatter:
    return go.Scatter(
        x=np.column_stack(x).ravel(),
        y=np.column_stack(y).ravel(),
        mode="lines",
        line={"color": colour, "width": width, "simplify": False},
        **{"hoverinfo": "skip", "showlegend": False} | more,
    )


def _fills(
    regions: Regions, probability_of: int | None, value_range: tuple[float, float], compact: bool
) -> list[go.Scatter]:
    tree, bar = regions.tree, None
    if not tree.is_classifier:
        low, high = value_range
        shares = (
            (regions.predictions - low) / (high - low) if high > low else np.full(len(regions.leaves), 0.5)
        )
        keys, colours = _shades(shares), lambda share: translucent(value_colour(share), _VALUE_OPACITY)
        scale = [translucent(colour, _VALUE_OPACITY) for colour in VALUE_COLOURS]
        bar = _colour_bar(short(tree.target.label, 300), scale, low, high) if high > low else None
    elif probability_of is None:
        keys, colours = regions.predictions, lambda code: translucent(class_colour(int(code)), _CLASS_OPACITY)
    else:
        keys = _shades(tree.probabilities[regions.leaves, probability_of])
        colours = lambda share: translucent(class_colour(probability_of), share * _CERTAIN_OPACITY)  # noqa: E731
        title = f"Probability of {short(tree.target.level_labels[probability_of], 200)}"
        bar = _colour_bar(title, [colours(0), colours(1)], 0, 1, tickformat=".0%")
    fills = [
        _fill(regions.boxes[keys == key], regions.plane.y.low, colours(key))
        for key in np.unique(keys).tolist()
    ]
    return [*fills, bar] if bar and not compact else fills


def _shades(shares: Floats) -> Floats:
    shares = shares.clip(0, 1)
    return shares if len(np.unique(shares)) <= _SHADES else np.round(shares * _SHADES) / _SHADES


def _colour_bar(title: str, scale: list[str], low: float, high: float, **more: Any) -> go.Scatter:
    bar = {"title": {"text": title, "side": "right"}, "thickness": 12, "outlinewidth": 0, "xpad": 4, **more}
    marker = {"color": [low], "colorscale": scale, "cmin": low, "cmax": high, "colorbar": bar}
    return go.Scatter(x=[None], y=[None], mode="markers", marker=marker, showlegend=False, hoverinfo="skip")


def _fill(boxes: Floats, floor: float, colour: str) -> go.Scatter:
    """One unbroken outline, since Plotly is slow to draw many. Each box hangs on a thread from the floor."""
    x0, x1, y0, y1 = boxes.T
    foot = np.full(len(boxes), floor)
    x, y = [x0, x0, x1, x1, x0, x0], [foot, y1, y1, y0, y0, foot]
    return _path(x, y, GREY, 0, fill="toself", fillcolor=colour)


def _split_lines(regions: Regions, faint: bool) -> dict[str, Any]:
    """A single shape, for the same reason."""
    segments = [box for line in regions.lines for box in line.segments]
    width = float(np.interp(len(segments), [15, 300], [1, 0.4] if faint else [2, 0.6]))
    path = "".join(f"M{x0},{y0}L{x1},{y1}" for x0, x1, y0, y1 in segments)
    line = {"color": _LINE, "width": width}
    return {"type": "path", "path": path, "line": line, "layer": "between", "name": "splits"}
