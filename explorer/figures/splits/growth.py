"""A tree's total impurity, split by split."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.splits.growth import Growth
from explorer.figures.charts import new_figure
from explorer.figures.theme import ACCENT, GREY
from explorer.model.numbers import figure_text


def draw_growth(growth: Growth, step: int) -> go.Figure:
    """Solid up to `step`, and dotted for the splits still to come."""
    impurities, last = growth.impurities, max(growth.last_step, 1)
    steps, mode = np.arange(len(impurities)), "lines+markers" if last <= 40 else "lines"
    hover = "After split %{x}: %{y:,.4~r}<extra></extra>"
    figure = new_figure(135, "Splits made", f"Total {growth.tree.impurity_name}")
    for part, line in (
        (slice(step, None), {"color": GREY, "dash": "dot"}),
        (slice(step + 1), {"color": ACCENT, "width": 3}),
    ):
        figure.add_scatter(x=steps[part], y=impurities[part], mode=mode, line=line, hovertemplate=hover)
    figure.add_scatter(
        x=[step],
        y=[impurities[step]],
        text=[f"<b>{figure_text(impurities[step])}</b>"],
        mode="markers+text",
        marker={"size": 14, "color": ACCENT},
        textposition="top left" if step > 0.95 * last else "top right",
        cliponaxis=False,
        hoverinfo="skip",
    )
    figure.update_xaxes(range=[-0.02 * last, 1.02 * last], dtick=1 if last <= 25 else None)
    return figure.update_yaxes(range=[0, 1.3 * impurities[0]], nticks=4).update_layout(showlegend=False)
