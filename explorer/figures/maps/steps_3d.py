"""A regression tree over two features as a landscape: each region is a block as high as its prediction."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Points
from explorer.analysis.maps.regions import Regions
from explorer.figures.charts import new_figure
from explorer.figures.maps.axes import axis_ticks, short
from explorer.figures.maps.points import hover_texts, point_size
from explorer.figures.theme import GREY, INK, value_colour

# A block's corners 0 to 3 go round its top, and 4 to 7 round its foot. It needs no underside.
_ACROSS, _UP = [0, 1, 1, 0] * 2, [2, 2, 3, 3] * 2
_WALLS = [
    corners for a, b in ((0, 1), (1, 2), (2, 3), (3, 0)) for corners in ((a, b, b + 4), (a, b + 4, a + 4))
]
_TRIANGLES = np.array([(0, 1, 2), (0, 2, 3), *_WALLS])
_UNLIT = "#c3c9d2"


def draw_steps_3d(regions: Regions, points: Points | None = None, lit: int | None = None) -> go.Figure:
    """With `lit`, only the blocks under the node of that number keep their colour."""
    plane = regions.plane
    floor = plane.target.low if points else _just_below(regions)
    traces = [_blocks(regions, floor, lit), _rims(regions)]
    if points:
        traces.append(
            go.Scatter3d(
                x=points.x,
                y=points.y,
                z=points.targets,
                mode="markers",
                marker={"size": point_size(points) / 2.6, "color": GREY},
                hovertext=hover_texts(plane, points),
                hoverinfo="text",
            )
        )
    scene = {
        f"{name}axis": {
            "title": {"text": short(axis.column.label, 200), "font": {"size": 14}},
            "tickfont": {"size": 12},
            "showspikes": False,
            **axis_ticks(axis, compact=True),
        }
        for name, axis in zip("xyz", (*plane.axes, plane.target), strict=True)
    }
    camera = {"eye": _eye(regions), "center": {"z": -0.2}}
    view = {"camera": camera, "aspectratio": {"x": 1, "y": 1, "z": 0.75}}
    return new_figure(480).add_traces(traces).update_layout(scene=scene | view, showlegend=False)


def _just_below(regions: Regions) -> float:
    low, high = regions.tree.prediction_range
    return low - 0.1 * (high - low or regions.tree.root.spread)


def _eye(regions: Regions) -> dict[str, float]:
    """From across the highest corner, so that tall blocks do not hide the rest."""
    x, y = regions.plane.axes
    corners = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    leaves = regions.leaves_at(
        np.where(corners[:, 0] < 0, x.low, x.high), np.where(corners[:, 1] < 0, y.low, y.high)
    )
    across, up = -corners[regions.tree.structure.nodes["prediction"][leaves].argmax()]
    return {"x": 1.15 * across, "y": 1.45 * up, "z": 0.75}


def _blocks(regions: Regions, floor: float, lit: int | None) -> go.Mesh3d:
    tree, boxes = regions.tree, regions.boxes
    numbers = tree.structure.numbers[regions.leaves]
    low, high = tree.prediction_range
    shares = (regions.predictions - low) / (high - low) if high > low else np.full(len(boxes), 0.5)
    # One step below the colours of the values comes the grey of what is not lit.
    if lit:
        shares = np.where(tree[lit].holds(regions.leaves), shares, -0.25)
    scale = [(0, _UNLIT), *((0.2 + 0.2 * step, value_colour(step / 4)) for step in range(5))]
    i, j, k = (8 * np.arange(len(boxes))[:, None, None] + _TRIANGLES).reshape(-1, 3).T
    return go.Mesh3d(
        x=boxes[:, _ACROSS].ravel(),
        y=boxes[:, _UP].ravel(),
        z=np.where(np.arange(8) < 4, regions.predictions[:, None], floor).ravel(),
        i=i,
        j=j,
        k=k,
        intensity=shares.repeat(8),
        colorscale=[(min(stop, 1), colour) for stop, colour in scale],
        cmin=-0.25,
        cmax=1,
        showscale=False,
        flatshading=True,
        lighting={"ambient": 0.72, "diffuse": 0.45, "specular": 0, "facenormalsepsilon": 0},
        customdata=numbers.repeat(8).tolist(),
        hoverinfo="none",
    )


def _rims(regions: Regions) -> go.Scatter3d:
    gap = np.full((len(regions.boxes), 1), np.nan)
    x, y = (np.hstack([regions.boxes[:, ends[:5]], gap]).ravel() for ends in (_ACROSS, _UP))
    line = {"color": INK, "width": 2}
    return go.Scatter3d(x=x, y=y, z=regions.predictions.repeat(6), mode="lines", line=line, hoverinfo="skip")
