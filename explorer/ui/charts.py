"""Plotly figures on a page."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from explorer.figures.charts import enlarge_type
from explorer.ui import presenting


def show_chart(figure: go.Figure, key: str, tools: bool = False, **options: Any) -> Any:
    """`tools` shows Plotly's zoom and lasso buttons. `options` are those of st.plotly_chart."""
    # Plotly's share button would send the figure, with its data, to another host.
    config = {"displayModeBar": "hover" if tools else False, "displaylogo": False, "showSendToCloud": False}
    if presenting.is_on():
        figure = enlarge_type(figure, presenting.TYPE_SCALE)
    return st.plotly_chart(figure, key=key, config=config, **options)
