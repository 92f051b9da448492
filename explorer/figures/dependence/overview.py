"""Several features' curves side by side, on one scale."""

import math
from typing import Any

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
from explorer.figures.map_axes import axis_ticks, short
from explorer.figures.svg import text_width
from explorer.figures.theme import GREY


def draw_overview(
    curves: list[Curve], outputs: list[int], forests: list[ForestCurve] | None = None, height: int = 490
) -> go.Figure:
    """Small charts on one scale. A click's customdata[0] is the place of that chart's feature."""
    pen = Pen(curves[0].tree, outputs)
    n_across = 2 if len(curves) == 4 else min(len(curves), 3)
    n_down = math.ceil(len(curves) / n_across)
    y_axis = pen.y_axis(
        [curves[0].usual[None], *(curve.means for curve in curves), *(each.means for each in forests or [])]
    )
    kinds = {curve.grid.column.has_levels for curve in curves}
    traces = pen.legend_traces(False, bool(forests), False in kinds, True in kinds)
    layout: dict[str, Any] = {"annotations": [], "shapes": []}
    for k, curve in enumerate(curves):
        down, across = divmod(k, n_across)
        left, top = across / n_across * 1.025, 1 - down / n_down * (1 + 44 / height)
        bottom = top - (1 - (n_down - 1) * 44 / height) / n_down
        x, y, y_rows = f"x{k + 1 if k else ''}", f"y{2 * k + 1 if k else ''}", f"y{2 * k + 2}"
        own = [
            *pen.mean_traces(curve),
            *pen.badge_traces(curve),
            *(pen.forest_traces(forests[k]) if forests else []),
        ]
        quiet = {"xaxis": x, "hoverinfo": "skip"}
        traces += [trace | quiet | {"yaxis": y} for trace in own]
        traces += [
            distribution_trace(curve.grid, 30) | quiet | {"yaxis": y_rows},
            _click_target(curve, y_axis["range"]) | {"xaxis": x, "yaxis": y},
        ]
        layout[x.replace("x", "xaxis")] = {
            **x_axis(curve),
            **_few_ticks(curve, PLOT_WIDTH / n_across),
            "domain": [left, min(left + 1.025 / n_across - 0.025, 1)],
            "anchor": y_rows,
            "tickfont": {"size": 12},
            "fixedrange": True,
        }
        strip = max(bottom, 0) + 22 / height
        domain = [strip + 3 / height, top - 26 / height]
        layout[y.replace("y", "yaxis")] = y_axis | {
            "domain": domain,
            "anchor": x,
            "showticklabels": not across,
            "tickfont": {"size": 12},
            "automargin": True,
            "nticks": 6,
        }
        layout[y_rows.replace("y", "yaxis")] = COUNT_AXIS | {"domain": [max(bottom, 0), strip], "anchor": x}
        title = f"<b>{short(curve.grid.column.label, 0.8 * PLOT_WIDTH / n_across)}</b>"
        place = {
            "xref": f"{x} domain",
            "yref": f"{y} domain",
            "x": 0,
            "y": 1,
            "xanchor": "left",
            "yanchor": "bottom",
        }
        layout["annotations"].append({"text": title, "showarrow": False, "font": {"size": 15}, **place})
        if curve.is_flat(outputs):
            layout["annotations"].append(flat_annotation(curve, x, y, 13))
        if curve.grid.column.has_levels and pen.base(curve):
            layout["shapes"].append(base_line(pen.base(curve), x, y))
    side = {
        "xref": "paper",
        "yref": "paper",
        "x": 0,
        "y": 0.5,
        "xanchor": "right",
        "xshift": -56,
        "textangle": -90,
    }
    layout["annotations"].append({"text": pen.y_title, "showarrow": False, "font": {"size": 15}, **side})
    figure = new_figure(height).add_traces(traces)
    return figure.update_layout(
        layout, barmode="overlay", hovermode="closest", dragmode=False, margin={"l": 80}
    )


def _few_ticks(curve: Curve, width: float) -> dict[str, Any]:
    """Ticks that fit side by side. Of many levels, only the two at the ends are named."""
    grid = curve.grid
    if not grid.column.has_levels:
        return axis_ticks(grid.axis, compact=True) | {"tickangle": 0}
    labels = [grid.column.level_labels[int(code)] for code in grid.values]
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
