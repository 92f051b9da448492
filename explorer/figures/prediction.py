"""A case's prediction as a banner, and the case as a point on the map."""

import math
from dataclasses import replace
from html import escape

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.case import Case, evidence_sentence
from explorer.analysis.plane import Axis, Plane
from explorer.figures.theme import GREY, INK, PAPER, class_colour, prediction_colour
from explorer.model.node import Node
from explorer.model.numbers import count_text, percent_text

_MOST_CLASSES = 4


def banner(leaf: Node, remark: str = "") -> str:
    """HTML for predict.css: the prediction, and beside it the likeliest classes with their rows."""
    return (
        f'<div class="verdict" style="border-left-color: {prediction_colour(leaf.tree, leaf.value)}">'
        f'<div><p class="answer" role="status">{escape(leaf.prediction_text)}</p>'
        f'<p class="note">{escape(f"{evidence_sentence(leaf)} {remark}")}</p></div>'
        f"{_probabilities(leaf) if leaf.tree.is_classifier else ''}</div>"
    )


def _probabilities(leaf: Node) -> str:
    shares, counts, labels = leaf.probabilities, leaf.class_counts, leaf.tree.target.level_labels
    codes = list(range(len(labels)))
    if len(codes) > _MOST_CLASSES:
        codes = np.argsort(-shares, kind="stable")[: min(_MOST_CLASSES, np.count_nonzero(shares))].tolist()
    lines = [(labels[code], class_colour(code), shares[code], counts[code]) for code in codes]
    if np.count_nonzero(shares) > _MOST_CLASSES:
        rest = np.delete(np.arange(len(labels)), codes[:-1])
        others = count_text(int(np.count_nonzero(shares[rest])), "other")
        lines[-1] = (others, GREY, shares[rest].sum(), sum(counts[code] for code in rest))
    rows = (
        f'<tr><th scope="row" title="{escape(label)}">{escape(label)}</th>'
        f'<td class="bar"><div><div style="width: {share:.1%}; background: {colour}"></div></div></td>'
        f"<td><b>{escape(percent_text(share))}</b></td><td>{count_text(count, 'row')}</td></tr>"
        for label, colour, share, count in lines
    )
    return f'<table aria-label="Probabilities">{"".join(rows)}</table>'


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
    if len(plane.axes) == 1 and not case.tree.is_classifier and not math.isnan(x):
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
