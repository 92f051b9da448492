"""Several features' curves side by side, on one scale."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.dependence.curve import Curve, ForestCurve
from explorer.figures.charts import new_figure
from explorer.figures.dependence.frame import (
    COUNT_AXIS,
    PLOT_WIDTH,
    base_line,
    distribution_trace,
    flat_annotation,
    x_axis,
)
from explorer.figures.dependence.pen import Pen, Trace
from explorer.figures.maps.axes import axis_ticks, short
from explorer.figures.svg import text_width
from explorer.figures.theme import GREY

# In pixels: between two rows of charts, above a chart for its title, and beneath it for the distribution.
_GAP, _TITLE, _STRIP = 44, 26, 24
_GAP_ACROSS = 0.025


def draw_overview(
    curves: list[Curve], outputs: list[int], forests: list[ForestCurve] | None = None, height: int = 490
) -> go.Figure:
    """A click's customdata[0] is the place of that chart's feature."""
    pen = Pen(curves[0].tree, outputs)
    n_across = 2 if len(curves) == 4 else min(len(curves), 3)
    columns = _shares(n_across, _GAP_ACROSS)
    rows = _shares(math.ceil(len(curves) / n_across), _GAP / height)[::-1]
    drawn = [
        curves[0].usual[None],
        *(curve.means for curve in curves),
        *(each.means for each in forests or []),
    ]
    y_axis: dict[str, Any] = pen.y_axis(drawn) | {"tickfont": {"size": 12}, "nticks": 6}
    kinds = {curve.grid.column.has_levels for curve in curves}
    traces = pen.legend_traces(False, bool(forests), False in kinds, True in kinds)
    side = {
        "xref": "paper",
        "yref": "paper",
        "x": 0,
        "y": 0.5,
        "xanchor": "right",
        "xshift": -56,
        "textangle": -90,
    }
    layout: dict[str, Any] = {"annotations": [_label(pen.y_title, side)], "shapes": []}

    for k, curve in enumerate(curves):
        # Plotly calls its first axes x and y, and the rest x2, y2 and so on.
        x, y, y_rows = f"x{k + 1 if k else ''}", f"y{2 * k + 1 if k else ''}", f"y{2 * k + 2}"
        lines = [
            *pen.mean_traces(curve),
            *pen.badge_traces(curve),
            *(pen.forest_traces(forests[k]) if forests else []),
        ]
        traces += [trace | {"xaxis": x, "yaxis": y, "hoverinfo": "skip"} for trace in lines]
        traces.append(distribution_trace(curve.grid, 30) | {"xaxis": x, "yaxis": y_rows, "hoverinfo": "skip"})
        traces.append(_click_target(curve, y_axis["range"]) | {"xaxis": x, "yaxis": y})

        (bottom, top), width = rows[k // n_across], PLOT_WIDTH / n_across
        strip = bottom + _STRIP / height
        ticks = _few_ticks(curve, width) | {"tickfont": {"size": 12}, "fixedrange": True}
        layout[f"xaxis{x[1:]}"] = x_axis(curve) | ticks | {"domain": columns[k % n_across], "anchor": y_rows}
        layout[f"yaxis{y[1:]}"] = y_axis | {
            "domain": [strip, top - _TITLE / height],
            "anchor": x,
            "showticklabels": k % n_across == 0,
        }
        layout[f"yaxis{y_rows[1:]}"] = COUNT_AXIS | {"domain": [bottom, strip], "anchor": x}

        corner = {"xref": f"{x} domain", "yref": f"{y} domain", "x": 0, "y": 1, "yanchor": "bottom"}
        layout["annotations"].append(_label(f"<b>{short(curve.grid.column.label, 0.8 * width)}</b>", corner))
        if curve.is_flat(outputs):
            layout["annotations"].append(flat_annotation(curve, pen, y_axis["range"], x, y))
        if curve.grid.column.has_levels and pen.base(curve):
            layout["shapes"].append(base_line(pen.base(curve), x, y))
    figure = new_figure(height).add_traces(traces)
    return figure.update_layout(
        layout, barmode="overlay", hovermode="closest", dragmode=False, margin={"l": 80}
    )


def _shares(count: int, gap: float) -> list[list[float]]:
    """Equal stretches of 0 to 1, with gaps between them."""
    starts = np.linspace(0, 1 + gap, count + 1)
    return np.column_stack([starts[:-1], starts[1:] - gap]).clip(0, 1).tolist()


def _label(text: str, place: dict[str, Any]) -> dict[str, Any]:
    return {"text": text, "showarrow": False, "font": {"size": 15}, "xanchor": "left"} | place


def _few_ticks(curve: Curve, width: float) -> dict[str, Any]:
    """Ticks that fit side by side. Of many levels, only the two at the ends are named."""
    grid = curve.grid
    if not grid.column.has_levels:
        return axis_ticks(grid.axis, compact=True) | {"tickangle": 0}
    labels = grid.level_labels
    if len(labels) <= 4 or max(text_width(label, 13) for label in labels) * len(labels) < 0.8 * width:
        texts = [short(label, 0.9 * width / len(labels)) for label in labels]
        return {"tickvals": list(range(len(labels))), "ticktext": texts, "tickangle": 0}
    text = f"{len(labels)} levels, {short(labels[0], width / 3.5)} to {short(labels[-1], width / 3.5)}"
    return {"tickvals": [(len(labels) - 1) / 2], "ticktext": [text], "tickangle": 0}


def _click_target(curve: Curve, y_range: list[float]) -> Trace:
    axis = curve.grid.axis
    return {
        "type": "bar",
        "x": [(axis.low + axis.high) / 2],
        "width": axis.high - axis.low,
        "base": y_range[0],
        "y": [y_range[1] - y_range[0]],
        "customdata": [[axis.place]],
        "opacity": 0,
        "marker": {"color": GREY},
        "hovertemplate": f"Open {short(axis.column.label, 200)}<extra></extra>",
        "showlegend": False,
    }
