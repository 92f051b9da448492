"""Impurity as curves, with a node and its children on them."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.arithmetic import figure_text
from explorer.analysis.division import MEASURES
from explorer.analysis.impurity_curves import ImpurityCurves, before_and_after, error_of_guess
from explorer.figures.charts import new_figure
from explorer.figures.svg import shorten
from explorer.figures.theme import ACCENT, ADDED, CHANGED, GREY
from explorer.model.node import Node
from explorer.model.numbers import number_text

_PENS = ((ACCENT, "solid"), (CHANGED, "dash"), (ADDED, "dot"))


def draw_impurity_curves(curves: ImpurityCurves, height: int = 490) -> go.Figure:
    node = curves.node
    figure = new_figure(height, f"p, the share of {shorten(curves.label, 300, 15)}", "Impurity")
    # Misclassification has a corner where the class takes the lead.
    corner = curves.other_shares.max() / (1 + curves.other_shares.max())
    p = np.unique([*np.linspace(0, 1, 201), corner, curves.p])
    for measure, pen in zip(MEASURES, _PENS, strict=True):
        name = measure[0].upper() + measure[1:] + " (bits)" * (measure == "entropy")
        figure.add_trace(_curve(p, curves.at(p, measure), name, *pen))
        if measure == node.tree.impurity_name and curves.children_on_curves:
            figure.add_traces(_children(curves, measure, pen[0]))
    heights = [before_and_after(node, measure)[0] for measure in MEASURES]
    # Gini and misclassification can coincide, so their labels go on opposite sides.
    inward, outward = ("right", "left") if curves.p < 0.5 else ("left", "right")
    figure.add_trace(
        _points(
            [curves.p] * 3,
            heights,
            [number_text(height, 3) if height else "" for height in heights],
            {"size": 14, "color": [colour for colour, _ in _PENS]},
            textposition=[f"top {outward}", f"top {outward}", f"bottom {inward}"],
        )
    )
    figure.add_vline(curves.p, line={"color": GREY, "width": 1.5}, layer="below")
    top = 1.14 * curves.at(p, "entropy").max()
    figure.add_annotation(
        x=curves.p, y=top, text=f"<b>node {node.number}</b>", showarrow=False, xanchor=outward, yanchor="top"
    )
    return figure.update_xaxes(range=[-0.04, 1.04], dtick=0.1).update_yaxes(range=[-0.07 * top, top])


def _children(curves: ImpurityCurves, measure: str, colour: str) -> list[go.Scatter]:
    """The children's weighted average lies on the chord between them, straight below their parent."""
    children = curves.children_on_curves
    p = np.array([child.probabilities[curves.code] for child in children])
    before, after = before_and_after(curves.node, measure)
    chord = _points(
        p,
        curves.at(p, measure),
        [f"node {child.number}" for child in children],
        {"size": 11, "color": colour, "symbol": "square"},
        textposition=[
            "bottom center" if share in (0, 1) else f"top {'left' if share < 0.5 else 'right'}" for share in p
        ],
    )
    fall = _points(
        [curves.p] * 2,
        [before, after],
        ["", ""],
        {"size": [0, 13], "color": colour, "symbol": "diamond", "opacity": 1},
        name=f"{measure} after the split: {number_text(after, 3)}",
        showlegend=True,
    )
    return [
        chord.update(mode="lines+markers+text", line={"color": colour, "width": 1}),
        fall.update(mode="markers"),
    ]


def draw_error_curves(node: Node, height: int = 490) -> go.Figure:
    """For regression: the error of every possible guess, which is least at the mean."""
    nodes, target = [node, *node.children], shorten(node.tree.target.label, 300, 15)
    figure = new_figure(height, f"One guess of {target} for every row", "MSE of that guess")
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
    return go.Scatter(x=x, y=y, name=name, mode="lines", line=line, hovertemplate="%{y:,.4~r} at %{x:,.4~r}")


def _points(x: Any, y: Any, labels: list[str], marker: dict[str, Any], **more: Any) -> go.Scatter:
    style = {"mode": "markers+text", "hoverinfo": "skip", "showlegend": False, "cliponaxis": False}
    return go.Scatter(x=x, y=y, text=labels, marker=marker, textfont={"size": 15}, **style | more)
