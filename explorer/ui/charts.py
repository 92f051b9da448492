"""Plotly figures on a page.

st.plotly_chart throws its chart away when the figure changes, and draws the new one twice. Ours stays in place.
"""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import plotly.graph_objects as go
from plotly.offline import get_plotlyjs_version
from streamlit.components.v1 import declare_component

from explorer.figures.charts import enlarge_type, look
from explorer.ui import presenting
from explorer.ui.component import mount

_LOOK = json.dumps(look("var(--st-text-color)", "var(--st-background-color)", "var(--st-font)"))


def show_chart(
    figure: go.Figure,
    key: str,
    *,
    tools: bool = False,
    stretch: bool = False,
    alt: str | None = None,
    on_click: Callable[[int], object] | None = None,
    on_outline: Callable[[list[float], list[float]], object] | None = None,
) -> None:
    """`tools` shows Plotly's buttons, and `stretch` fills the container's height.

    `on_click` gets the first customdata of a clicked point, and `on_outline` the corners of a lasso or box.
    """

    def respond(event: dict[str, Any]) -> None:
        if on_click and "point" in event:
            on_click(int(event["point"]))
        if on_outline and "outline" in event:
            on_outline(event["outline"]["x"], event["outline"]["y"])

    if presenting.is_on():
        figure = enlarge_type(figure, presenting.TYPE_SCALE)
    config = {
        "displayModeBar": "hover" if tools else False,
        "displaylogo": False,
        "showSendToCloud": False,  # it would send the figure, with its data, to another host
        "modeBarButtonsToRemove": ["toImage", *([] if on_outline else ["lasso2d", "select2d"])],
    }
    data = {
        "figure": figure.to_json(validate=False),
        "look": _LOOK,
        "config": config,
        "library": _library_address(),
        "height": figure.layout.height,
        "stretch": stretch,
        "alt": alt,
        "clicks": on_click is not None,
    }
    mount("chart", key, data, respond, height="stretch" if stretch else "content", isolate_styles=False)


def _library_address() -> str:
    """Declaring a component makes Streamlit serve its folder: here, the plotly.js that comes with Plotly."""
    folder = declare_component("plotly", path=str(files("plotly") / "package_data"))
    return f"component/{folder.name}/plotly.min.js?v={get_plotlyjs_version()}"
