"""Rows on a map. Each point's customdata is [its place in dataset.table]."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Plane, Points
from explorer.cart.records import Flags, Floats
from explorer.figures.charts import plain
from explorer.figures.maps.axes import short
from explorer.figures.theme import GREY, INK, LOST, PAPER, VALUE_COLOURS, class_colour, class_shape
from explorer.model.numbers import value_text

_MOST_WITH_RIMS = 800
# At one size, Plotly's shapes do not look equally large.
_SIZE_OF = {"square": 0.9, "triangle-up": 1.25, "triangle-down": 1.25, "star": 1.15}


def point_traces(
    plane: Plane,
    points: Points,
    *,
    compact: bool = False,
    value_range: tuple[float, float] | None = None,
    grey: bool = False,
    faded: Flags | None = None,
) -> list[go.Scatter]:
    """Shape and colour by class, or colour by value. `faded` has an entry for each point."""
    target, targets = plane.target.column, points.targets
    size = point_size(points, compact)
    # Rims take the browser a third of its time, and small points do not need them.
    rim = 0 if len(targets) > _MOST_WITH_RIMS else 0.5 if compact else 0.8
    texts = None if compact else np.array(hover_texts(plane, points), object)

    def trace(chosen: Flags, colour: Any, marker: dict[str, Any], **more: Any) -> go.Scatter:
        marker = {
            "size": size,
            "color": GREY if grey else colour,
            "line": {"width": rim, "color": PAPER},
            "opacity": 0.95,
        } | marker
        return go.Scatter(
            x=points.x[chosen],
            y=points.y[chosen],
            customdata=points.rows[chosen, None].tolist(),
            mode="markers",
            marker=marker,
            # Unlike an opacity for each point, this leaves the legend's marker strong.
            selectedpoints=None if faded is None else np.flatnonzero(~faded[chosen]).tolist(),
            unselected=None if faded is None else {"marker": {"opacity": 0.3}},
            hovertext=None if texts is None else texts[chosen],
            hoverinfo="none" if texts is None else "text",
            **more,
        )

    if target.has_levels:
        return [
            trace(
                targets == code,
                class_colour(code),
                {"symbol": class_shape(code), "size": size * _SIZE_OF.get(class_shape(code), 1)},
                name=short(target.level_labels[code]),
                showlegend=not grey,
            )
            for code in np.unique(targets).astype(int).tolist()
        ]
    everyone = np.ones(len(targets), np.bool_)
    if len(plane.axes) == 1 or grey:
        return [trace(everyone, GREY, {}, name="rows", showlegend=False)]
    low, high = value_range or plane.target.seen
    scale = {"colorscale": VALUE_COLOURS, "cmin": low, "cmax": high, "line": {"width": rim, "color": INK}}
    return [trace(everyone, targets, scale, name="rows", showlegend=False)]


def mistake_trace(points: Points, predictions: Floats, compact: bool = False) -> go.Scatter:
    """A ring around each row whose class is not the one predicted for it."""
    wrong = predictions != points.targets
    size = point_size(points, compact)
    return go.Scatter(
        x=points.x[wrong],
        y=points.y[wrong],
        mode="markers",
        marker={"symbol": "circle-open", "size": size * 1.8, "color": LOST, "line": {"width": size / 6}},
        name="mistake",
        hoverinfo="skip",
    )


def point_size(points: Points, compact: bool = False) -> float:
    return float(np.interp(len(points.rows), [30, 200, 1000, 3000], [12, 9, 6, 4.5])) * (
        0.7 if compact else 1
    )


def hover_texts(plane: Plane, points: Points) -> list[str]:
    sample = points.dataset.sample
    lines = [[f"<b>Row {label + 1:,}</b>" for label in points.dataset.table.index[points.rows].tolist()]]
    for axis in (*plane.axes, plane.target):
        values = points.targets if axis is plane.target else sample.values[axis.place, points.rows]
        distinct, places = np.unique(values, return_inverse=True)
        name = short(axis.column.label, 200)
        texts = [f"{name}: {plain(value_text(axis.column, value))}" for value in distinct.tolist()]
        lines.append([texts[place] for place in places.tolist()])
    return list(map("<br>".join, zip(*lines, strict=True)))
