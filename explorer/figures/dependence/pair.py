"""Dependence on two features: a heat map, or the same steps as a surface."""

from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.dependence.pair import Pair
from explorer.analysis.dependence.words import decimals
from explorer.analysis.maps.plane import Plane
from explorer.cart.records import Floats
from explorer.figures.charts import new_figure, plain
from explorer.figures.dependence.frame import drawn_axis
from explorer.figures.dependence.pen import Pen
from explorer.figures.maps.axes import axis_ticks, empty_map, short
from explorer.figures.maps.flat import outline_trace
from explorer.figures.theme import GREY, INK, PAPER, VALUE_COLOURS, class_colour, on_paper, translucent

MOST_DOTS = 1_000
_MOST_CELLS_DESCRIBED = 2_500
_LEGEND = {"orientation": "h", "x": 0, "xanchor": "left", "y": 1.01, "yanchor": "bottom"}


def draw_heat_map(pair: Pair, height: int = 490) -> go.Figure:
    across, up = pair.grids
    heat = go.Heatmap(x=across.edges, y=up.edges, z=pair.means.T, **_hover(pair), **_colours(pair, "z"))
    i, j = np.nonzero(pair.is_empty)
    boxes = np.column_stack([pair.bins[0][i], pair.bins[0][i + 1], pair.bins[1][j], pair.bins[1][j + 1]])
    stripes = {
        "shape": "/",
        "size": 7,
        "solidity": 0.14,
        "fgcolor": INK,
        "fgopacity": 0.55,
        "bgcolor": translucent(PAPER, 0.3),
    }
    empty = outline_trace(
        boxes, GREY, 0, fill="toself", fillpattern=stripes, name="no rows here", showlegend=True
    )
    plane = replace(Plane.of(pair.dataset, []), axes=(drawn_axis(across), drawn_axis(up)))
    return (
        empty_map(plane, height)
        .add_traces([heat, empty, _dots(pair, replace(plane, axes=(across.axis, up.axis)))])
        .update_layout(legend=_LEGEND, margin={"t": 30})
    )


def draw_surface(pair: Pair, height: int = 490) -> go.Figure:
    """Flat tops joined by upright walls. Where there are no rows it is grey."""
    edges = [np.union1d(grid.edges, bins) for grid, bins in zip(pair.grids, pair.bins, strict=True)]

    def at_corners(values: Any, own_edges: list[Floats]) -> Any:
        """Each cell of the finer mesh has four corners of its own, at its own height."""
        cells = (own.searchsorted(fine[:-1], "right") - 1 for own, fine in zip(own_edges, edges, strict=True))
        return values[np.ix_(*(each.repeat(2) for each in cells))].ravel()

    x, y = np.meshgrid(*(each.repeat(2)[1:-1] for each in edges), indexing="ij")
    z, is_empty = (
        at_corners(pair.means, [grid.edges for grid in pair.grids]),
        at_corners(pair.is_empty, pair.bins),
    )
    corner = np.arange(x.size, dtype=np.int32).reshape(x.shape)
    quads = np.array([corner[:-1, :-1], corner[1:, :-1], corner[1:, 1:], corner[:-1, 1:]]).reshape(4, -1)
    is_top = np.outer(np.arange(len(x) - 1) % 2 == 0, np.arange(x.shape[1] - 1) % 2 == 0).ravel()
    quads = quads[:, is_top | (np.ptp(z[quads], axis=0) > 0)]

    def mesh(own: Any, **style: Any) -> go.Mesh3d:
        i, j, k = np.hstack([own[[0, 1, 2]], own[[0, 2, 3]]])
        lighting = {"ambient": 0.75, "diffuse": 0.4, "specular": 0, "facenormalsepsilon": 0}
        shown = f"%{{z:{_number_format(pair)}}}<extra></extra>"
        return go.Mesh3d(
            x=x.ravel(),
            y=y.ravel(),
            z=z,
            i=i,
            j=j,
            k=k,
            flatshading=True,
            lighting=lighting,
            hovertemplate=shown,
            **style,
        )

    bare = is_empty[quads].all(axis=0)
    meshes = [mesh(quads[:, ~bare], intensity=z, **_colours(pair, "c"))]
    meshes += [mesh(quads[:, bare], color=GREY, opacity=0.45, name="no rows here", showlegend=True)] * bool(
        bare.any()
    )
    pen = Pen(pair.tree, [pair.output])
    scene = {
        f"{name}axis": {
            "title": {"text": short(grid.column.label, 200), "font": {"size": 14}},
            "tickfont": {"size": 12},
            **axis_ticks(drawn_axis(grid), compact=True),
        }
        for name, grid in zip("xy", pair.grids, strict=True)
    }
    z_axis = {
        key: value
        for key, value in pen.y_axis([pair.means[..., None].repeat(pair.output + 1, -1)]).items()
        if key != "fixedrange"
    }
    scene["zaxis"] = {"title": {"text": ""}, "tickfont": {"size": 12}, **z_axis}
    # Seen from the low side, the high steps hide nothing.
    eye = [
        -1.0 if np.take(pair.means, -1, axis).mean() >= np.take(pair.means, 0, axis).mean() else 1.0
        for axis in (0, 1)
    ]
    camera = {"eye": {"x": 1.1 * eye[0], "y": 1.63 * eye[1], "z": 0.85}, "center": {"z": -0.28}}
    view = {"camera": camera, "aspectmode": "manual", "aspectratio": {"x": 1.45, "y": 1.2, "z": 0.75}}
    return new_figure(height).add_traces(meshes).update_layout(scene=scene | view, showlegend=True)


def _number_format(pair: Pair) -> str:
    if pair.tree.is_classifier:
        return ".1~%"
    return f",.{decimals(pair.tree, pair.means)}f"


def _colours(pair: Pair, prefix: str) -> dict[str, Any]:
    """`prefix` is how this kind of trace names the ends of its colour scale."""
    tree, low, high = pair.tree, pair.means.min(), pair.means.max()
    bar = {
        "title": {"text": Pen(tree, [pair.output]).y_title, "side": "right"},
        "thickness": 14,
        "outlinewidth": 0,
    }
    if tree.is_classifier:
        # A flat map fades into the page, whatever the theme. A surface must stay solid.
        faint = translucent if prefix == "z" else on_paper
        scale = [faint(class_colour(pair.output), 0.14), class_colour(pair.output)]
        low, high = (low, high) if high > low else (0, 1)
        bar |= {"tickformat": ".1~%"}
    else:
        scale = list(VALUE_COLOURS)
        low, high = (low, high) if high > low else (low - tree.root.spread, high + tree.root.spread)
    return {"colorscale": scale, "colorbar": bar, f"{prefix}min": low, f"{prefix}max": high}


def _hover(pair: Pair) -> dict[str, Any]:
    value = f"<b>%{{z:{_number_format(pair)}}}</b><extra></extra>"
    if pair.means.size > _MOST_CELLS_DESCRIBED:
        return {"hovertemplate": value}
    across, up = (
        list(map(plain, grid.step_texts(pair.tree, range(len(grid.values))))) for grid in pair.grids
    )
    return {"text": [[f"{x}<br>{y}" for x in across] for y in up], "hovertemplate": "%{text}<br>" + value}


def _dots(pair: Pair, plane: Plane) -> go.Scatter:
    points = plane.points(pair.dataset, MOST_DOTS)
    x, y = points.x, points.y
    marker = {
        "size": 6 if len(x) < 300 else 4,
        "color": INK,
        "opacity": 0.6,
        "line": {"color": PAPER, "width": 0.6},
    }
    return go.Scatter(x=x, y=y, mode="markers", marker=marker, name="rows", hoverinfo="skip")
