"""Pictures of what comes back under resampling."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Axis, Points
from explorer.analysis.maps.regions import Regions
from explorer.analysis.stability.bootstrap import Bootstrap, root_feature
from explorer.analysis.stability.compare import split_text
from explorer.figures.charts import new_figure, plain
from explorer.figures.maps.axes import axis_ticks, short
from explorer.figures.maps.extras import put_under_points
from explorer.figures.maps.flat import draw_map
from explorer.figures.stability.many_trees import faint_trees
from explorer.figures.theme import ACCENT, ADDED, CHANGED, GREY, LOST
from explorer.figures.tree.diagram import Mark
from explorer.model.node import Node
from explorer.model.numbers import percent_text

_MOST_BARS, _MOST_LEVELS, _BINS = 9, 6, 80


def draw_overlay(bootstrap: Bootstrap, regions: Regions, points: Points) -> tuple[go.Figure, int]:
    """This tree's map under the resampled trees' boundaries, and how many of them are drawn."""
    figure = draw_map(regions, points, lines=False, mistakes=False)
    trace, n_drawn = faint_trees(bootstrap.resampled, regions.plane, LOST, ink=1.5)
    return put_under_points(figure, trace), n_drawn


def draw_root_shares(bootstrap: Bootstrap) -> go.Figure:
    own = root_feature(bootstrap.tree)
    shares = bootstrap.root_shares
    named = list(dict.fromkeys([*list(shares)[: _MOST_BARS - 2], own]))
    bars = [(short(bootstrap.root_label(each), 200), shares.get(each, 0.0), each == own) for each in named]
    if others := [share for feature, share in shares.items() if feature not in named]:
        bars.append((f"{len(others)} more", sum(others), False))
    figure = new_figure(480)
    figure.add_bar(
        x=[share for _, share, _ in bars],
        orientation="h",
        width=0.42,
        marker_color=[ACCENT if is_own else GREY for *_, is_own in bars],
        hoverinfo="skip",
    )
    words = {"x": 0, "xanchor": "left", "yanchor": "bottom", "showarrow": False, "font": {"size": 14}}
    labels = [
        words | {"y": slot - 0.21, "text": f"<b>{percent_text(share)}</b> {name}{' (this tree)' * is_own}"}
        for slot, (name, share, is_own) in enumerate(bars)
    ]
    return figure.update_layout(
        xaxis={"range": [0, 1], "visible": False},
        yaxis={"range": [_MOST_BARS - 0.6, -0.8], "visible": False},
        annotations=labels,
        dragmode=False,
    )


def comeback_marks(bootstrap: Bootstrap) -> dict[int, Mark]:
    structure = bootstrap.tree.structure
    pairs = zip(structure.numbers.tolist(), bootstrap.comebacks.tolist(), structure.is_split, strict=True)
    return {
        number: Mark(
            ADDED if share > 0.8 else CHANGED if share > 0.5 else LOST, f"back in {percent_text(share)}"
        )
        for number, share, is_split in pairs
        if is_split
    }


def draw_scatter_of_splits(bootstrap: Bootstrap, nodes: Sequence[Node], axes: Sequence[Axis]) -> go.Figure:
    """A panel for each split: where its threshold fell, or which way its levels went. `axes` are their features'."""
    layout: dict[str, Any] = {"annotations": [], "shapes": [], "showlegend": False, "dragmode": False}
    figure, height = new_figure(480), 1 / max(len(nodes), 2)
    for slot, (node, axis) in enumerate(zip(nodes, axes, strict=True)):
        suffix, top = str(slot + 1) if slot else "", 1 - slot * height
        x, y = f"x{suffix}", f"y{suffix}"
        if node.feature.has_levels:
            bars, across, remark = _level_bars(bootstrap, node)
        else:
            bars, across, remark = _threshold_bars(bootstrap, node, axis)
            threshold = node.rules[0]["threshold"]
            where = {"x0": threshold, "x1": threshold, "xref": x, "y0": 0, "y1": 1, "yref": f"{y} domain"}
            layout["shapes"].append(
                where | {"type": "line", "line": {"color": CHANGED, "width": 2, "dash": "dot"}}
            )
        figure.add_bar(**{"xaxis": x, "yaxis": y, "marker_color": ACCENT} | bars)
        frame = {
            "anchor": y,
            "showline": True,
            "linecolor": GREY,
            "tickfont": {"size": 12},
            "fixedrange": True,
        }
        layout[f"xaxis{suffix}"] = frame | across
        up = {"range": [0, 1]} if node.feature.has_levels else {}
        layout[f"yaxis{suffix}"] = {"domain": [top - height + 0.075, top - 0.055], "visible": False} | up
        name = node.feature.label if node.feature.has_levels else split_text(node)
        title = f"<b>#{node.number} {short(name, 190)}</b> · {remark}"
        corner = {"x": 0, "y": top, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top"}
        layout["annotations"].append(corner | {"text": title, "showarrow": False, "font": {"size": 13}})
    return figure.update_layout(layout)


Panel = tuple[dict[str, Any], dict[str, Any], str]  # the bars, their x axis, and what they show


def _threshold_bars(bootstrap: Bootstrap, node: Node, axis: Axis) -> Panel:
    counts, edges = np.histogram(bootstrap.thresholds(node), _BINS, (axis.low, axis.high))
    bars = {"x": (edges[1:] + edges[:-1]) / 2, "y": counts, "hovertemplate": "%{y} resamples<extra></extra>"}
    across = {"range": [axis.low, axis.high], **axis_ticks(axis, True)}
    return bars, across, "where the threshold fell" if counts.any() else "never came back"


def _level_bars(bootstrap: Bootstrap, node: Node) -> Panel:
    shares = bootstrap.shares_left(node)
    # Of many levels, those that waver most are the ones to see.
    wavering = sorted(shares, key=lambda code: abs(shares[code] - 0.5))[:_MOST_LEVELS]
    codes = sorted(wavering, key=lambda code: -shares[code])
    labels = [node.feature.level_labels[code] for code in codes]
    bars = {
        "y": [shares[code] for code in codes],
        "width": min(0.7, 0.15 * len(codes)),
        "text": [percent_text(shares[code]) for code in codes],
        "textposition": ["inside" if shares[code] > 0.5 else "outside" for code in codes],
        "textangle": 0,
        "cliponaxis": False,
        "hovertext": list(map(plain, labels)),
        "hoverinfo": "text",
    }
    ticks = [short(label, 400 / len(labels)) for label in labels]
    across = {
        "range": [-0.5, len(codes) - 0.5],
        "tickvals": list(range(len(codes))),
        "ticktext": ticks,
        "tickangle": 0,
    }
    which = f"the {len(codes)} least sure levels go" if len(codes) < len(shares) else "each level goes"
    return bars, across, f"how often {which} left" if shares else "never came back"
