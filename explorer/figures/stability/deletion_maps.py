"""Maps for the deletion experiment: the changed area and the deleted rows."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.overlap import Overlaps, changed_area
from explorer.analysis.maps.plane import Plane, Points
from explorer.analysis.maps.regions import Regions
from explorer.analysis.stability.deletion import Deletion, Shift, clear_move
from explorer.figures.maps.extras import low_map, name_tags, plain_map, put_under_points
from explorer.figures.maps.flat import draw_map, outline_trace, step_trace
from explorer.figures.maps.points import hover_texts, point_size
from explorer.figures.theme import GREY, INK, LOST, PAPER, translucent
from explorer.model.numbers import number_text


def draw_before(deletion: Deletion, before: Regions, after: Regions, points: Points) -> go.Figure:
    """It has the same axes, colours and hatching as `draw_after`."""
    return _draw_side(deletion, before, points, _changes(deletion, before, after))


def draw_after(deletion: Deletion, before: Regions, after: Regions, points: Points) -> go.Figure:
    figure = _draw_side(deletion, after, points, _changes(deletion, before, after))
    return put_under_points(figure, step_trace(before, GREY, 2)) if before.plane.is_step_fit else figure


def _draw_side(deletion: Deletion, regions: Regions, points: Points, changed: Overlaps) -> go.Figure:
    figure = draw_map(
        regions,
        points,
        mistakes=False,
        lines=not regions.plane.is_step_fit,
        value_range=deletion.prediction_range,
    )
    return mark_deletion(figure, regions.plane, points, deletion.rows, deletion.shift, changed)


def _changes(deletion: Deletion, before: Regions, after: Regions) -> Overlaps:
    return changed_area(before, after, 0 if before.plane.is_step_fit else clear_move(deletion.dataset))


def marks_text(deletion: Deletion, plane: Plane) -> str:
    if deletion.before.is_classifier:
        return "Hatched areas and ringed rows change class."
    if plane.is_step_fit:
        return "The gap from the old fit, in grey, is hatched."
    return f"Hatched areas move by more than {number_text(clear_move(deletion.dataset))}."


def as_half(figure: go.Figure, plane: Plane, name: str, has_x_title: bool) -> go.Figure:
    """One of two maps that stand one above the other, with its name up its side."""
    low_map(plain_map(figure), plane)
    figure.layout.yaxis.title.text = f"<b>{name}</b><br>{figure.layout.yaxis.title.text}"
    if not has_x_title:
        figure.layout.xaxis.title.text = ""
    return figure.update_layout(margin={"l": 66, "b": 42 if has_x_title else 24})


def mark_deletion(
    figure: go.Figure,
    plane: Plane,
    points: Points,
    rows: tuple[int, ...],
    shift: Shift,
    changed: Overlaps,
    outlined: bool = True,
) -> go.Figure:
    """Hatch the changed area, or the gap between two fits; ring the rows that change class; cross out the deleted."""
    boxes = changed.runs
    if plane.is_step_fit:
        boxes = np.column_stack([changed.boxes[:, :2], changed.first, changed.second])
    pattern = {
        "shape": "/",
        "fgcolor": LOST,
        "bgcolor": translucent(LOST, 0 if outlined else 0.25),
        "size": 7,
        "solidity": 0.22,
    }
    width = float(np.interp(len(boxes), [10, 60], [1.2, 0.4])) * outlined
    put_under_points(
        figure, outline_trace(boxes, LOST, width, fill="toself", fillpattern=pattern, name="changed")
    )

    size = point_size(points) * 0.8
    figure.update_traces(marker_size=size, selector=lambda trace: trace.customdata is not None)
    if points.dataset.target.has_levels:
        ringed = shift.is_clear[points.rows]
        marker = {"symbol": "circle-open", "size": size * 1.9, "color": LOST, "line": {"width": size / 5}}
        figure.add_scatter(
            x=points.x[ringed], y=points.y[ringed], mode="markers", marker=marker, hoverinfo="skip"
        )
    if rows:
        _cross_out(figure, plane, plane.points(points.dataset, among=np.array(rows)))
    return figure.update_layout(showlegend=False, margin_t=6, dragmode="lasso", modebar_remove=["autoscale"])


def _cross_out(figure: go.Figure, plane: Plane, deleted: Points) -> None:
    size = float(np.interp(len(deleted.rows), [6, 100], [13, 7]))
    figure.add_scatter(
        x=deleted.x,
        y=deleted.y,
        customdata=deleted.rows[:, None].tolist(),
        mode="markers",
        marker={"symbol": "x", "size": size, "color": INK, "line": {"width": 1, "color": PAPER}},
        hovertext=[f"{text}<br><i>Deleted. Click to restore.</i>" for text in hover_texts(plane, deleted)],
        hoverinfo="text",
        name="deleted",
    )
    if len(deleted.rows) == 1:
        figure.update_layout(annotations=name_tags(plane, deleted, [0]))
