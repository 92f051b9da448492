"""A forest's map or fitted curve, and its out-of-bag error."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Points
from explorer.analysis.scoring.scores import Measure
from explorer.analysis.stability.forest import Forest
from explorer.analysis.stability.forest_map import ForestMap
from explorer.analysis.stability.forest_words import error_name, error_text, shown_error
from explorer.data.dataset import Dataset
from explorer.figures.charts import new_figure
from explorer.figures.maps.axes import empty_map, short
from explorer.figures.maps.points import point_traces
from explorer.figures.theme import ACCENT, GREY, VALUE_COLOURS, class_colour, translucent
from explorer.model.tree import Tree

_UNSURE_OPACITY, _SURE_OPACITY, _VALUE_OPACITY = 0.1, 0.32, 0.7


def draw_forest(surface: ForestMap, points: Points, value_range: tuple[float, float]) -> go.Figure:
    """`value_range` gives the ends of a regression's colours, so that it can share them with a tree's map."""
    plane = surface.plane
    rows = point_traces(plane, points, value_range=value_range)
    traces = [*rows, fit_trace(surface)] if plane.is_step_fit else [_cells(surface, value_range), *rows]
    figure = empty_map(plane).add_traces(traces)
    if plane.target.column.has_levels and len(lines := surface.boundary):
        path = "".join(f"M{x0},{y0}L{x1},{y1}" for x0, x1, y0, y1 in lines.tolist())
        line = {"color": GREY, "width": float(np.interp(len(lines), [600, 3000], [2.5, 0.6]))}
        figure.add_shape(type="path", path=path, line=line, layer="between")
    return figure


def shared_range(tree: Tree, dataset: Dataset) -> tuple[float, float]:
    """Ends for the colours that suit a forest too, whose predictions reach further than a pruned tree's."""
    ends = [*tree.prediction_range, *np.quantile(dataset.sample.y, [0.02, 0.98]).tolist()]
    return min(ends), max(ends)


def fit_trace(surface: ForestMap, colour: str = ACCENT, width: float = 3) -> go.Scatter:
    x, y = surface.x_edges.repeat(2)[1:-1], surface.predictions[0].repeat(2)
    line = {"color": colour, "width": width}
    return go.Scatter(x=x, y=y, mode="lines", line=line, name="forest", hoverinfo="skip")


def _cells(surface: ForestMap, value_range: tuple[float, float]) -> go.Heatmap:
    target = surface.plane.target.column
    n_classes = len(target.levels)
    if n_classes:
        # One scale holds every class: each has a stretch of it, which runs from a close vote to a unanimous one.
        sureness = np.clip(2 * surface.agreement - 1, 0, 1)
        z, ends = surface.predictions + 0.01 + 0.98 * sureness, (0.0, float(n_classes))
        scale = [
            ((code + end) / n_classes, translucent(class_colour(code), opacity))
            for code in range(n_classes)
            for end, opacity in enumerate((_UNSURE_OPACITY, _SURE_OPACITY))
        ]
    else:
        z, ends = surface.predictions, value_range
        colours = [translucent(colour, _VALUE_OPACITY) for colour in VALUE_COLOURS]
        scale = list(zip(np.linspace(0, 1, len(colours)).tolist(), colours, strict=True))
    return go.Heatmap(
        x=surface.x_edges,
        y=surface.y_edges,
        z=z,
        zmin=ends[0],
        zmax=ends[1],
        colorscale=scale,
        showscale=not n_classes,
        colorbar={
            "title": {"text": short(target.label, 300), "side": "right"},
            "thickness": 12,
            "outlinewidth": 0,
            "xpad": 4,
        },
        hoverinfo="skip",
    )


def draw_errors(forest: Forest, measure: Measure, tree_error: float) -> go.Figure:
    """Out-of-bag error as trees are added, against the single tree's cross-validated error."""
    name, counts = error_name(measure), np.arange(1, forest.n_trees + 1)
    errors, level = shown_error(measure, forest.errors), float(shown_error(measure, tree_error))
    figure = new_figure(200, "Number of trees", name[0].upper() + name[1:])
    figure.add_scatter(
        x=counts,
        y=errors,
        mode="lines+markers" if forest.n_trees <= 30 else "lines",
        line={"color": ACCENT, "width": 3},
        name=f"forest, out of bag: {error_text(measure, forest.errors[-1])}",
        hovertext=[error_text(measure, error) for error in forest.errors],
        hovertemplate="%{x} trees: %{hovertext}<extra></extra>",
    )
    last = max(forest.n_trees, 10)
    figure.add_scatter(
        x=[0, last],
        y=[level, level],
        mode="lines",
        line={"color": GREY, "width": 2.5, "dash": "dot"},
        name=f"single tree, cross-validated: {error_text(measure, tree_error)}",
        hoverinfo="skip",
    )
    return figure.update_layout(
        xaxis={"range": [0, last * 1.01], "showgrid": False, "title_font_size": 13, "title_standoff": 0},
        yaxis={"tickformat": ".1~%" if measure.is_accuracy else "", "nticks": 5, "title_font_size": 13},
        legend={"orientation": "v", "x": 1.01, "y": 0.5, "yanchor": "middle", "itemclick": False},
        margin={"l": 48, "b": 36, "t": 4, "pad": 0},
        hovermode="x",
        dragmode=False,
    )
