"""The empty frame of a map. Numbers and dates sit at their encoded values, and levels at Axis.positions."""

import math
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Axis, Plane
from explorer.figures.charts import new_figure, plain, usual_axis
from explorer.figures.svg import shorten
from explorer.figures.theme import GREY

_MOST_LEVEL_TICKS, _MOST_CLASSES_ABOVE = 30, 8
_DATE_STEPS = (
    *((f"{years}YS", "%Y") for years in (100, 20, 10, 5, 2, 1)),
    *((f"{months}MS", "%b %Y") for months in (6, 3, 1)),
    *((f"{days}D", "%Y-%m-%d") for days in (14, 7, 2, 1)),
    *((step, "%d %b %H:%M") for step in ("6h", "1h", "10min", "1min")),
    *((step, "%H:%M:%S") for step in ("10s", "1s")),
)


def empty_map(plane: Plane, height: int = 480, compact: bool = False) -> go.Figure:
    """Axes alone, for a picture that is not one tree's. `compact` suits one of several small maps."""
    layout: dict[str, Any] = {
        "xaxis": map_axis(plane.x, compact),
        "yaxis": map_axis(plane.y, compact),
        "showlegend": not compact,
        "legend": {
            "itemclick": False,
            "itemdoubleclick": False,
            "itemsizing": "constant",
            "bgcolor": "rgba(0,0,0,0)",
        },
        "hovermode": "closest",
        "margin": {"pad": 0},
    }
    if len(plane.target.column.levels) > _MOST_CLASSES_ABOVE:
        layout["legend"] |= {"orientation": "v", "x": 1, "yanchor": "top", "font": {"size": 12}}
    return new_figure(height, **layout)


def short(label: str, width: float = 130) -> str:
    """A user's label, made safe and made to fit."""
    return plain(shorten(label, width, 13))


def map_axis(axis: Axis, compact: bool) -> dict[str, Any]:
    step = _level_step(axis, compact)
    skipped = f" (1 in {step:,} named)" if step > 1 else ""
    return usual_axis() | {
        "type": "linear",
        "range": [axis.low, axis.high],
        "minallowed": axis.low,
        "maxallowed": axis.high,
        "showgrid": False,
        "showline": True,
        "mirror": True,
        "linecolor": GREY,
        "tickcolor": GREY,
        "ticks": "outside",
        "ticklen": 3,
        "title": {
            "text": short(axis.column.label, 150 if compact else 320) + skipped,
            "font": {"size": 12 if compact else 15},
            "standoff": 2 if compact else 6,
        },
        "tickfont": {"size": 11 if compact or len(axis.codes) > 20 else 13},
        **axis_ticks(axis, compact),
    }


def axis_ticks(axis: Axis, compact: bool) -> dict[str, Any]:
    """Layout that names levels and dates. Plain numbers need none."""
    if axis.column.has_levels:
        step = _level_step(axis, compact)
        labels = [
            short(axis.column.level_labels[code], 60 if compact else 120) for code in axis.codes[::step]
        ]
        return {"tickvals": list(range(0, len(axis.codes), step)), "ticktext": labels}
    if axis.is_spread and not compact:
        return {"dtick": 1}
    return _date_ticks(axis, 2 if compact else 3) if axis.column.kind == "date" else {}


def _level_step(axis: Axis, compact: bool) -> int:
    return math.ceil(len(axis.codes) / (8 if compact else _MOST_LEVEL_TICKS)) or 1


def _date_ticks(axis: Axis, fewest: int) -> dict[str, Any]:
    """Round moments, at the longest step that gives enough of them."""
    first, last = axis.column.decode(axis.low), axis.column.decode(axis.high)
    for step, style in _DATE_STEPS:  # noqa: B007
        moments = pd.date_range(
            first.normalize() if step.endswith("S") else first.ceil(step), last, freq=step
        )
        if len(moments) >= fewest:
            break
    return {"tickvals": axis.column.encode(moments.to_series()), "ticktext": list(moments.strftime(style))}
