"""Each leaf's training rate beside its held-out rate: on the diagram, and as a chart."""

from collections import Counter
from collections.abc import Collection
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from explorer.analysis.scoring.leaf_checks import interval_text, rate_text
from explorer.figures.charts import new_figure
from explorer.figures.maps.axes import short
from explorer.figures.theme import ACCENT, CHANGED, LOST
from explorer.figures.tree.diagram import Mark
from explorer.figures.tree.folding import splits_above
from explorer.model.numbers import count_text
from explorer.model.tree import Tree


def leaf_marks(tree: Tree, checks: pd.DataFrame) -> dict[int, Mark]:
    """Two lines in each leaf, and a ring and a cross on those that fail."""
    marks = {}
    for leaf in checks.itertuples():
        if not leaf.rows:
            marks[leaf.Index] = Mark(None, "held out: 0 rows")
            continue
        rate = rate_text(tree, leaf.held_out)
        # A regression leaf's title is its training mean.
        rates = (
            f"{rate_text(tree, leaf.training)} → {rate} held out"
            if tree.is_classifier
            else f"held out: {rate}"
        )
        note = f"{rates}\n{_support(tree, leaf)}"
        marks[leaf.Index] = Mark(LOST, f"✗ {note}") if leaf.fails else Mark(None, note)
    return marks


def folded_failures(checks: pd.DataFrame, folded: Collection[int]) -> dict[int, Mark]:
    """Marks for the folded nodes that hide a failing leaf. They take no room, so the same nodes stay folded."""
    above = Counter(
        number for leaf in checks.index[checks["fails"]].tolist() for number in splits_above([leaf])
    )
    return {
        number: Mark(LOST, folded_as=f"leaves, {above[number]:,} ✗") for number in folded if above[number]
    }


def draw_leaf_checks(tree: Tree, checks: pd.DataFrame) -> go.Figure:
    """A line for each leaf in `checks`, with the figures in words at its right."""
    checks = checks.assign(line=range(len(checks)))
    title = "Rows of the predicted class" if tree.is_classifier else f"Mean {tree.target.label}"
    figure = new_figure(100 + 30 * len(checks), title)
    for fails, name, symbol, colour in ((False, "held-out", "circle", ACCENT), (True, "fails", "x", LOST)):
        part = checks[(checks["fails"] == fails) & (checks["rows"] > 0)]
        reach = {"array": part["high"] - part["held_out"], "arrayminus": part["held_out"] - part["low"]}
        figure.add_scatter(
            x=part["held_out"],
            y=part["line"],
            name=f"{name}, with its 95% interval" if not fails else name,
            marker={"symbol": symbol, "color": colour, "size": 11},
            error_x=reach | {"thickness": 2, "width": 4},
        )
    marker = {"symbol": "square-open", "color": CHANGED, "size": 12, "line": {"width": 2.5}}
    figure.add_scatter(x=checks["training"], y=checks["line"], name="training", marker=marker, legendrank=1)
    figure.add_scatter(x=[None], y=[None], yaxis="y2", showlegend=False)
    figure.update_traces(mode="markers", hoverinfo="skip")

    names = [
        f"Leaf {number}" + f": {short(tree[number].prediction_text)}" * tree.is_classifier
        for number in checks.index
    ]
    figures = [
        f"{rate_text(tree, leaf.training)} ({count_text(leaf.training_rows, 'row')}) → "
        + (f"{rate_text(tree, leaf.held_out)} ({_support(tree, leaf)})" if leaf.rows else "0 rows")
        for leaf in checks.itertuples()
    ]
    lines = {
        "tickvals": checks["line"],
        "range": [len(checks) - 0.5, -0.5],
        "fixedrange": True,
        "zeroline": False,
    }
    lines |= {"automargin": True, "tickfont": {"size": 14}}
    rates = {"range": [-0.02, 1.02], "tickformat": ".0%"} if tree.is_classifier else {}
    return figure.update_layout(
        xaxis=rates | {"fixedrange": True, "showgrid": True},
        yaxis=lines | {"ticktext": names},
        yaxis2=lines
        | {"ticktext": [short(text, 400) for text in figures], "overlaying": "y", "side": "right"},
    )


def _support(tree: Tree, leaf: Any) -> str:
    """What a held-out rate rests on: its interval, if it has one, and its rows."""
    rows = count_text(leaf.rows, "row")
    return f"{interval_text(tree, leaf.low, leaf.high)}, {rows}" if leaf.low < leaf.high else rows
