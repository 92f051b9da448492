"""Changes to a finished map: less around it, and more on it."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Plane, Points
from explorer.figures.charts import merged
from explorer.figures.maps.axes import map_axis
from explorer.figures.theme import GREY, INK, PAPER

_TAG_SHAPE = 2.5  # a tag is about this many times as wide as it is high


def plain_map(figure: go.Figure) -> go.Figure:
    """Without its legend and colour bar."""
    figure.data = [trace for trace in figure.data if not trace.marker.colorbar.title.text]
    return figure.update_layout(showlegend=False, margin={"t": 6, "r": 6})


def low_map(figure: go.Figure, plane: Plane) -> go.Figure:
    """With the axes of a small map, whose labels fit when it has little height."""
    for name, axis in (("xaxis", plane.x), ("yaxis", plane.y)):
        figure.layout[name] = merged(map_axis(axis, compact=True), {"title": {"font": {"size": 14}}})
    return figure.update_layout(margin={"l": 48, "b": 42})


def put_under_points(figure: go.Figure, trace: go.Scatter) -> go.Figure:
    place = next((i for i, each in enumerate(figure.data) if each.customdata is not None), len(figure.data))
    figure.add_trace(trace)
    figure.data = (*figure.data[:place], figure.data[-1], *figure.data[place:-1])
    return figure


def name_tags(plane: Plane, points: Points, wanted: list[int]) -> list[dict[str, Any]]:
    """Row numbers on short leaders, each set in the direction that keeps it on the map and clear of the others."""
    spots = np.column_stack(
        [(at - axis.low) / (axis.high - axis.low) for at, axis in ((points.x, plane.x), (points.y, plane.y))]
    )
    angles = np.radians(np.arange(90, 450, 45))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    taken, tags = list(spots[wanted]), []
    for point in wanted:
        ends = spots[point] + directions * 0.085
        gaps = (ends[:, None] - np.array(taken)) / [_TAG_SHAPE, 1]
        room = np.linalg.norm(gaps, axis=2).min(axis=1).round(3)
        # On a low map a tag reaches much further up or down, as a share of the height.
        is_off = (np.abs(spots[point] + directions * [0.125, 0.24] - 0.5) > 0.5).any(axis=1)
        best = int(np.argmax(room - is_off))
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
