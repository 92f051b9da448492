"""The small chart inside a split node: its rows along the split's feature, with the threshold marked."""

import numpy as np

from explorer.analysis.distribution import Distribution
from explorer.figures import svg
from explorer.figures.theme import GREY, class_colour, prediction_colour
from explorer.model.node import Node

CHART_HEIGHT = 68
_PLOT_HEIGHT, _TEXT = 48, 11.5


def draw_chart(node: Node, rows: Distribution, x: float, y: float, width: float) -> str:
    draw_rows = _histogram if node.tree.is_classifier else _scatter
    base, cut = y + _PLOT_HEIGHT, x + rows.cut * width
    first, last = (svg.shorten(label, width / 2 - 2, _TEXT) for label in rows.labels)
    room = width - 2 * max(svg.text_width(end, _TEXT) for end in (first, last)) - 10
    name = svg.shorten(node.feature.label, room, _TEXT) if room > 40 else ""
    return "".join(
        [
            svg.paper(x - 3, y - 2, width + 6, _PLOT_HEIGHT + 4, 'rx="3"'),
            draw_rows(node, rows, x, base, width),
            svg.line(
                cut, y - 2, cut, base + 2, 'stroke-width="1.6" stroke-dasharray="4 2" data-threshold=""'
            ),
            svg.text(x, base + 14, first, _TEXT),
            svg.text(x + width / 2, base + 14, name, _TEXT, "middle", faint=True),
            svg.text(x + width, base + 14, last, _TEXT, "end"),
        ]
    )


def _histogram(node: Node, rows: Distribution, x: float, base: float, width: float) -> str:
    counts = rows.histogram(len(node.class_counts))
    heights = counts / counts.sum(axis=1).max() * (_PLOT_HEIGHT - 2)
    tops, step = base - heights.cumsum(axis=1), width / rows.n_bins
    return "".join(
        svg.rect(
            x + (slot + 0.07) * step,
            tops[slot, code],
            max(0.86 * step, 0.3),
            heights[slot, code],
            class_colour(code),
        )
        for slot, code in np.argwhere(counts).tolist()
    )


def _scatter(node: Node, rows: Distribution, x: float, base: float, width: float) -> str:
    positions, y = rows.points()
    sides = node.children if rows.left_child_first else node.children[::-1]
    means = [side.value for side in sides]
    scale = [min(y.min(), *means), max(y.max(), *means)], [base - 2, base - _PLOT_HEIGHT + 2]
    dots = "".join(
        f"M{a:.1f} {b:.1f}h0" for a, b in zip(x + positions * width, np.interp(y, *scale), strict=True)
    )
    parts = [f'<path d="{dots}" stroke="{GREY}" stroke-width="2.6" stroke-linecap="round"/>']
    for mean, start, end in zip(means, (0, rows.cut), (rows.cut, 1), strict=True):
        top = float(np.interp(mean, *scale)) - 1.5
        parts.append(
            svg.rect(x + start * width, top, (end - start) * width, 3, prediction_colour(node.tree, mean))
        )
    return "".join(parts)
