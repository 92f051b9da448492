"""What is written and marked on a map: the splits' numbers, the regions' predictions, and where the data ends."""

from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import MARGIN, Axis, Plane, Points
from explorer.analysis.maps.regions import Regions
from explorer.cart.records import Floats
from explorer.figures.maps.axes import short
from explorer.figures.svg import text_width
from explorer.figures.theme import CHANGED, GREY, INK, PAPER
from explorer.model.numbers import percent_text, short_number_text

MOST_NUMBERED = 15
_PIXELS = np.array([480.0, 400.0])  # about the least that a full-size map has within its axes
_MOST_LABELS, _BADGE, _BLOCKED = 60, 21, 10_000
_MOST_ROWS_UNDER_A_LABEL = 2
_LEAST_NAMED_BAND = 0.06  # of its axis
_FROM_THE_MIDDLE = 0.5 + 0.088 * np.array([0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5])
_SPOTS_IN_A_BOX = np.array([(x, y) for y in (1, 0, 0.5) for x in (0, 1, 0.5)])


def number_badges(regions: Regions, points: Points | None) -> go.Scatter:
    """Each split's number, on a stretch of its line that is clear of rows and of other numbers."""
    plane, lines = regions.plane, regions.lines[:MOST_NUMBERED]
    rows = _pixels_of(plane, points)
    # Where lines meet, a number could belong to either.
    ends = _pixels(
        plane, np.reshape([box for line in lines for box in line.segments], (-1, 2, 2)).mT.reshape(-1, 2)
    )
    # With one feature all lines are as long, so their numbers stand in a row at the top.
    along = (_FROM_THE_MIDDLE if len(plane.axes) > 1 else np.arange(0.96, 0, -0.06))[:, None]
    spots: list[Floats] = []
    for line in lines:
        x0, x1, y0, y1 = max(line.segments, key=lambda box: box[1] - box[0] + box[3] - box[2])
        choices = np.array([x0, y0]) + along * [x1 - x0, y1 - y0]
        at = _pixels(plane, choices)
        taken = _pixels(plane, np.reshape(spots, (-1, 2)))
        off_edge = (np.minimum(at, _PIXELS - at) < _BADGE / 2).sum(axis=1)
        crowding = _near(at, rows, _BADGE * 0.7) + _BLOCKED * (_near(at, taken, _BADGE * 1.1) + off_edge / 2)
        spots.append(choices[(crowding + _BLOCKED / 10 * _near(at, ends, _BADGE * 0.8)).argmin()])
    x, y = np.reshape(spots, (-1, 2)).T
    return go.Scatter(
        x=x.tolist(),
        y=y.tolist(),
        text=[str(line.order) for line in lines],
        mode="markers+text",
        marker={
            "size": [max(_BADGE, 8 * len(str(line.order)) + 3) for line in lines],
            "color": INK,
            "opacity": 1,
            "line": {"color": PAPER, "width": 1},
        },
        textfont={"color": PAPER, "size": 13},
        meta="numbers",
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )


def region_labels(
    regions: Regions, points: Points | None, badges: go.Scatter | None, probability_of: int | None
) -> go.Scatter:
    """What each region predicts, wherever there is room for it, at the emptiest spot along its edge."""
    plane = regions.plane
    lows, highs = (_pixels(plane, regions.boxes[:, [end, end + 2]]) for end in (0, 1))
    rows, numbers = _pixels_of(plane, points), _pixels_of(plane, badges)
    spots, texts = [], []
    for box in np.argsort(-(highs - lows).prod(axis=1), kind="stable")[:_MOST_LABELS].tolist():
        text = _label(regions, box, probability_of)
        half = np.array([min(text_width(text, 14), 140) / 2 + 4, 12])
        if ((slack := highs[box] - lows[box] - 2 * half) < 0).any():
            continue
        choices = lows[box] + half + _SPOTS_IN_A_BOX * slack
        crowding = _near(choices, rows, half + 2) + _BLOCKED * _near(choices, numbers, half + _BADGE / 2)
        if crowding.min() <= _MOST_ROWS_UNDER_A_LABEL:
            spots.append(choices[crowding.argmin()])
            texts.append(short(text))
    low, size = _extent(plane)
    x, y = (low + np.reshape(spots, (-1, 2)) / _PIXELS * size).T
    font = {"size": 14, "weight": 600}
    return go.Scatter(
        x=x, y=y, text=texts, mode="text", textfont=font, name="labels", showlegend=False, hoverinfo="skip"
    )


def _label(regions: Regions, box: int, probability_of: int | None) -> str:
    tree, prediction = regions.tree, regions.predictions[box]
    if probability_of is not None:
        return percent_text(tree.probabilities[regions.leaves[box], probability_of])
    # Three digits would not tell apart the means of a target that lies far from 0.
    if tree.is_classifier or tree.root.spread < abs(tree.root.value) / 100:
        return tree.prediction_text(prediction)
    return short_number_text(prediction)


def beyond_the_data(plane: Plane) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Shapes and words that grey the stretches where no training row lies, if the axes reach far into them."""
    shapes, words = [], []
    for axis, name, other in zip(plane.axes, "xy", "yx", strict=False):
        low, high = axis.seen
        if axis.column.has_levels or axis.high - high <= max(2 * MARGIN * (high - low), axis.is_spread / 2):
            continue
        for start, end in ((axis.low, low), (high, axis.high)):
            where = {f"{name}ref": name, f"{other}ref": "paper"}
            band = {f"{name}0": start, f"{name}1": end, f"{other}0": 0, f"{other}1": 1}
            shapes.append(where | band | {"fillcolor": GREY, "opacity": 0.2, "line": {"width": 0}})
            middle = {name: (start + end) / 2, other: 0.02 if name == "x" else 0.5}
            if end - start > _LEAST_NAMED_BAND * (axis.high - axis.low):
                words.append(
                    where | middle | {"text": "no<br>data", "showarrow": False, "font": {"size": 13}}
                )
    return shapes, words


def truth_trace(axis: Axis, truth: Callable[[Floats], Floats]) -> go.Scatter:
    """The curve that made-up data was drawn from."""
    x = np.linspace(axis.low, axis.high, 400)
    line = {"color": CHANGED, "width": 2.5, "dash": "dash"}
    return go.Scatter(x=x, y=truth(x), mode="lines", line=line, name="true curve", hoverinfo="skip")


def _extent(plane: Plane) -> tuple[Floats, Floats]:
    low = np.array([plane.x.low, plane.y.low])
    return low, [plane.x.high, plane.y.high] - low


def _pixels(plane: Plane, positions: Floats) -> Floats:
    low, size = _extent(plane)
    return (positions - low) / size * _PIXELS


def _pixels_of(plane: Plane, dots: Points | go.Scatter | None) -> Floats:
    return _pixels(plane, np.column_stack([dots.x, dots.y])) if dots else np.empty((0, 2))


def _near(spots: Floats, others: Floats, reach: float | Floats) -> Floats:
    """How many of `others` are within reach of each spot."""
    return (np.abs(spots[:, None] - others) < reach).all(axis=2).sum(axis=1)
