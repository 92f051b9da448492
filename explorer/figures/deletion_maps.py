"""Maps for the deletion experiment: the changed area, the deleted rows, and each row's influence."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from explorer.analysis.deletion import Deletion, Shift, clear_move
from explorer.analysis.overlap import Overlaps, changed_area
from explorer.analysis.plane import Plane, Points
from explorer.analysis.regions import Regions
from explorer.figures.map_points import hover_texts, point_size
from explorer.figures.maps import draw_map, outline_trace, step_trace, translucent
from explorer.figures.theme import GREY, INK, LOST, PAPER, class_shape
from explorer.model.numbers import short_number_text

_MOST_NAMED = 6
# From little influence to much. It grows steadily darker, so it also reads without colour.
_INFLUENCE_COLOURS = ("#ffe08a", "#f5912e", "#d1452b", "#8c1452")


def draw_before(deletion: Deletion, before: Regions, after: Regions, points: Points) -> go.Figure:
    """It has the same axes, colours and hatching as `draw_after`."""
    return _draw_side(deletion, before, points, _changes(deletion, before, after))


def draw_after(deletion: Deletion, before: Regions, after: Regions, points: Points) -> go.Figure:
    figure = _draw_side(deletion, after, points, _changes(deletion, before, after))
    return figure.add_trace(step_trace(before, GREY, 1.5)) if before.plane.is_step_fit else figure


def _draw_side(deletion: Deletion, regions: Regions, points: Points, changed: Overlaps) -> go.Figure:
    figure = draw_map(regions, points, mistakes=False, value_range=deletion.prediction_range)
    return mark_deletion(figure, regions.plane, points, deletion.rows, deletion.shift, changed)


def _changes(deletion: Deletion, before: Regions, after: Regions) -> Overlaps:
    return changed_area(before, after, 0 if before.plane.is_step_fit else clear_move(deletion.dataset))


def plain_map(figure: go.Figure) -> go.Figure:
    """Without its legend and colour bar."""
    figure.data = [trace for trace in figure.data if not trace.marker.colorbar.title.text]
    return figure.update_layout(showlegend=False)


def as_half(figure: go.Figure, name: str, has_x_title: bool) -> go.Figure:
    """One of two maps that stand one above the other, with its name up its side."""
    title = f"<b>{name}</b><br>{figure.layout.yaxis.title.text}"
    up = {"title": {"text": title, "font": {"size": 14}, "standoff": 2}, "tickfont": {"size": 12}}
    across = {"title": {"font": {"size": 14}, "standoff": 2} if has_x_title else {"text": ""}}
    return figure.update_layout(yaxis=up, xaxis=across | {"tickfont": {"size": 12}}, margin_t=4)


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
    boxes = changed.boxes
    if plane.is_step_fit:
        boxes = np.column_stack([boxes[:, :2], changed.first, changed.second])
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
    return figure.update_layout(showlegend=False, dragmode="lasso", modebar_remove=["autoscale", "toimage"])


def put_under_points(figure: go.Figure, trace: go.Scatter) -> go.Figure:
    place = next((i for i, each in enumerate(figure.data) if each.customdata is not None), len(figure.data))
    figure.add_trace(trace)
    figure.data = (*figure.data[:place], figure.data[-1], *figure.data[place:-1])
    return figure


def _cross_out(figure: go.Figure, plane: Plane, deleted: Points) -> None:
    size = float(np.interp(len(deleted.rows), [_MOST_NAMED, 100], [13, 7]))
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
        figure.update_layout(annotations=_name_tags(plane, deleted, [0]))


def draw_influence(regions: Regions, points: Points, ranking: pd.DataFrame) -> go.Figure:
    """The tree's map, with each row that has an effect drawn larger and coloured by it. `ranking` is by place."""
    plane, is_classifier = regions.plane, regions.tree.is_classifier
    figure = plain_map(draw_map(regions, points, mistakes=False, point_colours=[GREY] * len(points.rows)))
    figure.update_traces(opacity=0.45 if is_classifier else 0.25, selector={"fill": "toself"})
    figure.update_traces(
        marker={"opacity": 0.65, "size": point_size(points) * 0.8},
        selector=lambda trace: trace.customdata is not None,
    )

    effective = ranking[(ranking["prediction_change"] > 0) | (ranking["splits_changed"] > 0)]
    shown = plane.points(points.dataset, among=effective.index[: len(points.rows)].to_numpy()[::-1])
    effects = ranking.loc[shown.rows]
    change = effects["prediction_change"].to_numpy() * (len(points.dataset.table) if is_classifier else 1)
    most = change.max(initial=0) or 1
    moves_a_split = effects["splits_changed"].to_numpy() > 0
    title = "Predictions changed" if is_classifier else "Mean change in prediction"
    bar = {"title": {"text": title, "side": "right"}, "thickness": 12, "outlinewidth": 0, "xpad": 4}
    largest = float(np.interp(np.count_nonzero(change > most / 2), [10, 200], [21, 11]))
    marker = {
        "color": change,
        "colorscale": _INFLUENCE_COLOURS,
        "cmin": 0,
        "cmax": most,
        "colorbar": bar | ({"dtick": 1} if is_classifier and most < 8 else {}),
        "size": np.maximum(largest * np.sqrt(change / most), np.where(moves_a_split, largest / 2, 4.5)),
        "symbol": [class_shape(int(code)) for code in shown.targets] if is_classifier else "circle",
        "opacity": 1,
        "line": {"color": np.where(moves_a_split, INK, GREY), "width": np.where(moves_a_split, 1.6, 0.3)},
    }
    texts = [
        f"{text}<br><b>{title}: {short_number_text(amount)}<br>Splits changed: {n_splits:,}</b>"
        for text, amount, n_splits in zip(
            hover_texts(plane, shown), change, effects["splits_changed"], strict=True
        )
    ]
    customdata = shown.rows[:, None].tolist()
    figure.add_scatter(
        x=shown.x,
        y=shown.y,
        mode="markers",
        marker=marker,
        customdata=customdata,
        hovertext=texts,
        hoverinfo="text",
    )
    top = list(range(len(shown.rows)))[:-_MOST_NAMED:-1]
    return figure.update_layout(showlegend=False, annotations=_name_tags(plane, shown, top))


def _name_tags(plane: Plane, points: Points, wanted: list[int]) -> list[dict[str, Any]]:
    """Row numbers on short leaders, each set in the direction that keeps it on the map and clear of the others."""
    spots = np.column_stack(
        [(at - axis.low) / (axis.high - axis.low) for at, axis in ((points.x, plane.x), (points.y, plane.y))]
    )
    angles = np.radians(np.arange(135, 495, 45))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    taken, tags = list(spots[wanted]), []
    for point in wanted:
        ends = spots[point] + directions * 0.085
        room = np.linalg.norm(ends[:, None] - np.array(taken), axis=2).min(axis=1).round(3)
        best = int(np.argmax(room - (np.abs(ends - 0.5) > 0.46).any(axis=1)))
        taken.append(ends[best])
        label = points.dataset.table.index[points.rows[point]] + 1
        place = {
            "x": points.x[point],
            "y": points.y[point],
            "ax": 46 * directions[best, 0],
            "ay": -36 * directions[best, 1],
        }
        look = {"font": {"size": 13, "color": PAPER}, "bgcolor": INK, "bordercolor": PAPER, "borderpad": 2}
        tags.append(
            place | look | {"text": f"row {label}", "arrowcolor": GREY, "arrowwidth": 1.5, "standoff": 7}
        )
    return tags
