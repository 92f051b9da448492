"""Impurity as curves, with a node and its children on them."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.splits.division import MEASURES
from explorer.analysis.splits.impurity_curves import ImpurityCurves, error_of_guess
from explorer.figures.charts import new_figure
from explorer.figures.svg import shorten
from explorer.figures.theme import ACCENT, ADDED, CHANGED, GREY
from explorer.model.node import Node
from explorer.model.numbers import figure_text

_HEIGHT = 490
_PENS = ((ACCENT, "solid"), (CHANGED, "dash"), (ADDED, "dot"))


def draw_impurity_curves(curves: ImpurityCurves) -> go.Figure:
    node = curves.node
    figure = new_figure(_HEIGHT, f"p, the share of {shorten(curves.label, 300, 15)}", "Impurity")
    # Misclassification has a corner where the class takes the lead.
    corner = curves.other_shares.max() / (1 + curves.other_shares.max())
    p = np.unique([*np.linspace(0, 1, 201), corner, curves.p])
    for measure, (colour, dash) in zip(MEASURES, _PENS, strict=True):
        here, _ = curves.before_and_after(measure)
        name = f"{measure.capitalize()} <b>{here:.3f}</b>" + " bits" * (measure == "entropy")
        figure.add_trace(_curve(p, curves.at(p, measure), name, colour, dash))
        # Gini and misclassification can coincide, and both dots must show.
        size = 10 if measure == "misclassification" else 16
        figure.add_trace(_points([curves.p], [here], [""], {"size": size, "color": colour}))
        if measure == node.tree.impurity_name and curves.children_on_curves:
            figure.add_traces(_children(curves, measure, colour))
    figure.add_vline(curves.p, line={"color": GREY, "width": 1.5}, layer="below")
    top = 1.14 * curves.at(p, "entropy").max()
    figure.add_annotation(
        x=curves.p,
        y=top,
        text=f"<b>node {node.number}</b>",
        showarrow=False,
        xanchor="left" if curves.p < 0.5 else "right",
        yanchor="top",
    )
    return figure.update_xaxes(range=[-0.04, 1.04], dtick=0.1).update_yaxes(
        range=[-0.07 * top, top], title_standoff=14
    )


def _children(curves: ImpurityCurves, measure: str, colour: str) -> list[go.Scatter]:
    """The children's weighted average lies on the chord between them, straight below their parent."""
    children = curves.children_on_curves
    p = np.array([child.probabilities[curves.code] for child in children])
    _, after = curves.before_and_after(measure)
    chord = _points(
        p,
        curves.at(p, measure),
        [f"node {child.number}" for child in children],
        {"size": 11, "color": colour, "symbol": "square"},
        textposition=[
            "bottom center" if share in (0, 1) else f"top {'left' if share < 0.5 else 'right'}" for share in p
        ],
    )
    diamond = {"size": 13, "color": colour, "symbol": "diamond"}
    name = f"After the split <b>{after:.3f}</b>"
    return [
        chord.update(mode="lines+markers+text", line={"color": colour, "width": 1}),
        _points(
            [curves.p], [after], [""], diamond, mode="markers", name=name, showlegend=True, legendrank=2000
        ),
    ]


def draw_error_curves(node: Node) -> go.Figure:
    """For regression: the error of every possible guess, which is least at the mean."""
    nodes, target = [node, *node.children], shorten(node.tree.target.label, 300, 15)
    figure = new_figure(_HEIGHT, f"One guess of {target} for every row", "MSE of that guess")
    reach = node.spread or node.tree.root.spread
    means = [each.value for each in nodes]
    guesses = np.linspace(min(means) - reach, max(means) + reach, 201)
    for each, (colour, dash) in zip(nodes, _PENS, strict=False):
        figure.add_trace(_curve(guesses, error_of_guess(each, guesses), f"Node {each.number}", colour, dash))
        label = f"mean {each.prediction_text}<br>MSE {figure_text(each.impurity)}"
        marker = {"size": 13, "color": colour}
        figure.add_trace(
            _points([each.value], [each.impurity], [label], marker, textposition="bottom center")
        )
    top = 2.2 * max(reach**2, *(each.impurity for each in nodes))
    return figure.update_yaxes(range=[-0.14 * top, top])


def _curve(x: Any, y: Any, name: str, colour: str, dash: str) -> go.Scatter:
    line = {"color": colour, "dash": dash, "width": 3}
    return go.Scatter(
        x=x, y=y, name=name, mode="lines", line=line, hovertemplate="%{y:,.4~r} at %{x:,.4~r}<extra></extra>"
    )


def _points(x: Any, y: Any, labels: list[str], marker: dict[str, Any], **more: Any) -> go.Scatter:
    style = {"mode": "markers+text", "hoverinfo": "skip", "showlegend": False, "cliponaxis": False}
    return go.Scatter(x=x, y=y, text=labels, marker=marker, textfont={"size": 15}, **style | more)
