"""A case on the map."""

import math
from dataclasses import replace

import plotly.graph_objects as go

from explorer.analysis.maps.plane import Axis, Plane
from explorer.analysis.predicting.case import Case
from explorer.figures.theme import INK, PAPER


def plane_through(plane: Plane, case: Case) -> Plane:
    """The slice that holds the case, widened if the case lies beyond it."""

    def reaching(axis: Axis) -> Axis:
        value = case.values[axis.place]
        if axis.column.has_levels or math.isnan(value) or axis.seen[0] <= value <= axis.seen[1]:
            return axis
        margin = (max(axis.high, value) - min(axis.low, value)) / 30
        return replace(axis, low=min(axis.low, value - margin), high=max(axis.high, value + margin))

    return replace(plane.through(case.values, "this case"), axes=tuple(map(reaching, plane.axes)))


def case_traces(plane: Plane, case: Case) -> list[go.Scatter]:
    """A ringed cross; or a line, if the case has a place on only one axis; or nothing."""
    x, y = [*(float(axis.positions(case.values[[axis.place]])[0]) for axis in plane.axes), math.nan][:2]
    if plane.is_step_fit and not math.isnan(x):
        y = case.leaf.value
    if math.isnan(x) and math.isnan(y):
        return []
    if math.isnan(x) or math.isnan(y):
        xs, ys = (
            [axis.low, axis.high] if math.isnan(at) else [at, at] for axis, at in ((plane.x, x), (plane.y, y))
        )
        styles = [
            {"line": {"color": PAPER, "width": 6}},
            {"line": {"color": INK, "width": 3, "dash": "dash"}},
        ]
        mode = "lines"
    else:
        xs, ys, mode = [x], [y], "markers"
        edge = {"line": {"color": INK, "width": 2.5}}
        styles = [{"marker": {"size": 22, "color": PAPER, "symbol": "circle-x", **edge}}]
    return [
        go.Scatter(
            x=xs,
            y=ys,
            mode=mode,
            name="this case",
            hoverinfo="skip",
            showlegend=style is styles[-1],
            cliponaxis=False,
            **style,
        )
        for style in styles
    ]
