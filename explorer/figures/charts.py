"""What every Plotly figure starts from."""

import html
from typing import Any

import plotly.graph_objects as go

from explorer.figures.theme import ACCENT, GREY, translucent


def plain(text: str) -> str:
    """Text that Plotly shows as typed. Its labels read HTML tags, and its hover templates read %{…}."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def new_figure(height: int, x_title: str = "", y_title: str = "", **layout: Any) -> go.Figure:
    """An empty figure with type large enough to project. Where it is shown, it is given a `look`.

    Plotly takes a `layout` here in a fifth of the time that update_layout needs.
    """
    usual = {
        "template": {},
        "height": height,
        "margin": {"l": 4, "r": 8, "t": 8, "b": 4},
        "font": {"size": 14},
        "hoverlabel": {"font": {"size": 14}, "align": "left"},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 14}},
        "xaxis": usual_axis(x_title),
        "yaxis": merged(usual_axis(y_title), {"title": {"standoff": 12}}),
    }
    return go.Figure(layout=merged(usual, layout))


def usual_axis(title: str = "") -> dict[str, Any]:
    return {
        "title": {"text": plain(title), "font": {"size": 15}, "standoff": 6},
        "tickfont": {"size": 13},
        "automargin": True,
        "zeroline": False,
    }


def merged(layout: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return layout | {
        key: merged(layout.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }


def look(ink: str, paper: str, font: str) -> dict[str, Any]:
    """A Plotly template for a page with these colours."""
    grid = translucent(GREY, 0.2)
    axis = {"gridcolor": grid, "zerolinecolor": grid, "tickcolor": grid, "automargin": True}
    return {
        "layout": {
            "font": {"color": ink, "family": font},
            "paper_bgcolor": paper,
            "plot_bgcolor": paper,
            "colorway": [ACCENT],
            "margin": {"pad": 2},
            "legend": {"valign": "top"},
            "hoverlabel": {"bgcolor": paper, "bordercolor": GREY, "font": {"color": ink, "family": font}},
            "xaxis": axis | {"showgrid": False},
            "yaxis": axis,
        }
    }


def enlarge_type(figure: go.Figure, scale: float) -> go.Figure:
    """A copy with larger axis titles, ticks and legend. Labels inside a plot, or in 3D, have no room to grow."""

    def enlarged(part: Any, is_font: bool = False) -> Any:
        if not isinstance(part, dict):
            return part
        if is_font and "size" in part:
            return part | {"size": part["size"] * scale}
        return {key: enlarged(value, key.endswith("font")) for key, value in part.items()}

    spec = figure.to_dict()
    flat = {name: part for name, part in spec["layout"].items() if name != "scene"}
    return go.Figure(spec | {"layout": spec["layout"] | enlarged(flat)}, _validate=False)
