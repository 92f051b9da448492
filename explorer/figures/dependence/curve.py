"""Dependence on one feature: steps with every jump named, or bars."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.dependence.curve import Curve, ForestCurve, Jump, RowCurves
from explorer.analysis.dependence.words import causes_text, output_name, output_text
from explorer.data.dataset import Dataset
from explorer.figures.charts import new_figure, plain
from explorer.figures.dependence.frame import (
    COUNT_AXIS,
    PLOT_WIDTH,
    base_line,
    distribution_trace,
    drawn_axis,
    flat_annotation,
    x_axis,
)
from explorer.figures.dependence.pen import Pen, Trace
from explorer.figures.maps.axes import axis_ticks, short
from explorer.figures.svg import text_width
from explorer.figures.theme import ACCENT, GREY

MOST_JUMPS_MARKED = 300

_LABEL_SIZE, _MOST_LABELS = 13, 12
_MOST_BARS_LABELLED = 14


def draw_curve(
    curve: Curve,
    dataset: Dataset,
    outputs: list[int],
    *,
    rows: RowCurves | None = None,
    centred: bool = False,
    forest: ForestCurve | None = None,
    lit: int | None = None,
    height: int = 490,
) -> go.Figure:
    """`lit` is the number of a node whose jump stands out. A clicked jump's customdata[0] is its node's number."""
    pen, grid = Pen(curve.tree, outputs, centred), curve.grid
    has_bars = grid.column.has_levels
    means = pen.mean_traces(curve)
    if (
        has_bars
        and len(grid.values) * len(outputs) <= _MOST_BARS_LABELLED
        and not (centred or forest or rows)
    ):
        for trace, output in zip(means, outputs, strict=True):
            texts = [output_text(curve.tree, mean) for mean in curve.means[:, output]]
            trace |= {"text": texts, "textposition": "outside", "cliponaxis": False, "constraintext": "none"}
    jumps = [] if has_bars else curve.jumps(outputs, MOST_JUMPS_MARKED)
    traces = [
        *(pen.row_traces(grid, rows, dataset.table.index[rows.rows].to_numpy() + 1) if rows else []),
        *means,
        *(pen.forest_traces(forest) if forest else []),
        *pen.badge_traces(curve),
        *_jump_markers(pen, curve, jumps),
        distribution_trace(grid, 50) | {"yaxis": "y2"},
        *pen.legend_traces(bool(rows), bool(forest), not has_bars, has_bars),
    ]
    drawn = [
        curve.means,
        *[curve.usual[None]] * has_bars,
        *([rows.values] if rows else []),
        *([forest.means] if forest else []),
    ]
    # Grid lines would pass for rows' curves.
    y_axis: dict[str, Any] = pen.y_axis(drawn) | {"showgrid": not rows}
    ticks = axis_ticks(drawn_axis(grid), compact=False)
    if has_bars:
        labels = [short(label, 120) for label in grid.level_labels]
        ticks = {"tickvals": list(range(len(labels))), "ticktext": labels}
    shapes, annotations = _jump_labels(curve, jumps, lit)
    if curve.is_flat(outputs):
        annotations.append(flat_annotation(curve, pen, y_axis["range"], "x", "y"))
    if has_bars and pen.base(curve):
        shapes.append(base_line(pen.base(curve), "x", "y"))
        label = {
            "text": "mean<br>prediction",
            "xref": "paper",
            "x": 1,
            "xanchor": "left",
            "y": pen.base(curve),
        }
        annotations.append(label | {"showarrow": False, "font": {"size": 12}, "align": "left"})

    figure = new_figure(height).add_traces(traces)
    return figure.update_layout(
        xaxis={
            "title": {"text": short(grid.column.label, 600)},
            "anchor": "y2",
            **x_axis(curve),
            **ticks,
            "fixedrange": has_bars,
        },
        yaxis={"title": {"text": pen.y_title, "standoff": 16}, "domain": [0.15, 0.95], **y_axis},
        yaxis2={
            **COUNT_AXIS,
            "domain": [0, 0.12],
            "tickvals": [0.5],
            "ticktext": ["rows"],
            "showticklabels": True,
        },
        shapes=shapes,
        annotations=annotations,
        margin={"r": 66 if has_bars and pen.base(curve) else 8},
        barmode="overlay",
        hovermode="closest",
    )


def _jump_markers(pen: Pen, curve: Curve, jumps: list[Jump]) -> list[Trace]:
    """A dot halfway up each jump, to point at."""
    heights, traces = pen.heights(curve.means), []
    for output in pen.outputs:
        means, moves = curve.means[:, output], set(curve.jump_cells([output]).tolist())
        own = [
            jump._replace(causes=curve.causes_at(jump.cell, [output])) for jump in jumps if jump.cell in moves
        ]
        cells = np.array([jump.cell for jump in own], np.int64)
        hovers = [
            plain(f"At {threshold}, mean {output_name(pen.tree, output)}: ")
            + plain(" → ".join(output_text(pen.tree, mean) for mean in means[cell - 1 : cell + 1]))
            + f"<br>because of {causes_text(causes, 6)}"
            for cell, threshold, causes in own
        ]
        traces.append(
            {
                "mode": "markers",
                "x": curve.grid.values[cells],
                "y": (heights[cells - 1, output] + heights[cells, output]) / 2,
                "marker": {"color": pen.colour(output), "size": 9 if len(jumps) < 30 else 5},
                "customdata": [[jump.causes[0].node.number] for jump in own],
                "hovertext": hovers,
                "hoverinfo": "text",
                "legendgroup": str(output),
                "showlegend": False,
            }
        )
    return traces


def _jump_labels(
    curve: Curve, jumps: list[Jump], lit: int | None
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """A dotted line and a label for each jump that has room: the lit node's first, then the largest."""

    def is_lit(jump: Jump) -> bool:
        return any(cause.node.number == lit for cause in jump.causes)

    axis, shapes, labels = curve.grid.axis, [], []
    taken: list[tuple[int, float, float]] = []  # each label's line, centre and half width
    for jump in sorted(jumps, key=lambda jump: not is_lit(jump)):
        names = [f"{cause.node.number}{'*' * bool(cause.rank)}" for cause in jump.causes]
        text = f"node{'s' * (len(names) > 1)} {', '.join(names[:3])}{', …' * (len(names) > 3)}"
        x, half = curve.grid.values[jump.cell], text_width(text, _LABEL_SIZE) / 2 + 2
        centre = (x - axis.low) / (axis.high - axis.low) * PLOT_WIDTH
        # Two lines of labels let close neighbours both be named.
        free = [
            line for line in (0, 1) if all(at != line or abs(centre - c) > half + h for at, c, h in taken)
        ]
        if not free or len(taken) == _MOST_LABELS:
            continue
        taken.append((free[0], centre, half))
        line = {"color": ACCENT, "width": 2} if is_lit(jump) else {"color": GREY, "width": 1, "dash": "dot"}
        shapes.append(
            {
                "type": "line",
                "x0": x,
                "x1": x,
                "yref": "paper",
                "y0": 0,
                "y1": 0.93,
                "line": line,
                "layer": "below",
            }
        )
        place = {"x": x, "yref": "paper", "y": 0.93, "yanchor": "bottom", "yshift": 15 * free[0] - 2}
        labels.append(
            {
                "text": f"<b>{text}</b>" if is_lit(jump) else text,
                "showarrow": False,
                "font": {"size": _LABEL_SIZE},
                **place,
            }
        )
    return shapes, labels
