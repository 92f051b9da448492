"""What a node's box and the label above it hold, and how they are drawn."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from explorer.analysis.distribution import Distributions
from explorer.figures import svg
from explorer.figures.theme import GREY, class_colour, prediction_colour
from explorer.figures.tree.layout import Size
from explorer.figures.tree.node_chart import CHART_HEIGHT, draw_chart
from explorer.model.node import Node
from explorer.model.numbers import count_text, percent_text, short_number_text

# A deep tree fits best in wide, short boxes, and a broad one in narrow boxes. Small ones say less.
Shape = Literal["wide", "narrow", "small"]

_TITLE, _TEXT, _LINE, _PAD, _MARKER = 15, 13, 15, 7, 15
_LONGEST_TITLE = 150


def impurity_text(node: Node) -> str:
    value = f"{node.impurity:.3f}" if node.tree.is_classifier else short_number_text(node.impurity)
    return f"{node.tree.impurity_name} {value}"


def contents_text(node: Node) -> str:
    """The class counts, or the spread about the mean."""
    if not node.tree.is_classifier:
        return f"± {short_number_text(node.spread)}"
    counts = node.class_counts
    if len(counts) > 5:
        return f"{counts[int(node.value)]:,} of {node.rows:,}"
    return " / ".join(f"{count:,}" for count in counts)


def rows_text(node: Node) -> str:
    return f"{count_text(node.rows, 'row')} · {percent_text(node.share)}"


def shade(node: Node) -> float:
    """How strongly to tint the node: the purer, the stronger."""
    if node.tree.is_classifier:
        even = 1 / len(node.probabilities)
        purity = (node.probabilities.max() - even) / (1 - even)
    else:
        purity = 1 - min(1, node.spread / (node.tree.root.spread or 1))
    return 0.04 + 0.36 * purity


def describe(node: Node) -> str:
    """Everything in the box, unshortened: for tooltips and screen readers."""
    lines = [f"Node {node.number}" + (f": {node.condition.text(most_levels=30)}" if node.depth else "")]
    lines.append(f"Predicts {node.prediction_text}. {rows_text(node)}, {impurity_text(node)}")
    if node.tree.is_classifier:
        pairs = zip(node.tree.target.level_labels, node.class_counts, strict=True)
        lines.append(", ".join(f"{label}: {count:,}" for label, count in pairs if count))
    return "\n".join(lines)


@dataclass(frozen=True)
class Box:
    node: Node
    shape: Shape
    charts: Distributions | None = None
    note: str = ""
    is_faded: bool = False  # grey and dashed, so that it recedes while its words stay readable

    @cached_property
    def title(self) -> str:
        return svg.shorten(self.node.prediction_text, _LONGEST_TITLE, _TITLE, bold=True)

    @cached_property
    def lines(self) -> list[tuple[str, str]]:
        """The text at the left and right of each line. The first line begins with the title."""
        return self._facts() + [(line, "") for line in self.note.splitlines()]

    def _facts(self) -> list[tuple[str, str]]:
        node = self.node
        number = f"#{node.number}" + (" ≈" if not node.is_leaf and node.rules[0]["approximate"] else "")
        if self.shape == "small":
            return [("", ""), (count_text(node.rows, "row"), number)]
        if self.shape == "wide":
            return [("", f"{contents_text(node)} · {number}"), (rows_text(node), impurity_text(node))]
        if node.tree.is_classifier:
            return [
                ("", number),
                (contents_text(node), percent_text(node.share)),
                (count_text(node.rows, "row"), impurity_text(node)),
            ]
        return [("", contents_text(node)), (rows_text(node), ""), (impurity_text(node), number)]

    @property
    def has_chart(self) -> bool:
        return self.charts is not None and not self.node.is_leaf

    @cached_property
    def width(self) -> float:
        widths = [
            svg.text_width(f"{left}  {right}" if right else left, _TEXT, bold=left in self.note.splitlines())
            for left, right in self.lines
        ]
        widths[0] += svg.text_width(self.title, _TITLE, bold=True) + _MARKER * self.node.tree.is_classifier
        return math.ceil(max(*widths, 160 if self.has_chart else 64) + 2 * _PAD)

    @property
    def height(self) -> float:
        return 20 + _LINE * len(self.lines) + CHART_HEIGHT * self.has_chart

    @cached_property
    def label(self) -> list[str]:
        """The condition on the edge into the node, in one line or two."""
        if not self.node.depth:
            return []
        # Both edges of a split get the same room, so that they wrap alike.
        condition, room = self.node.condition, {"wide": 180, "narrow": 124, "small": 112}[self.shape]
        if svg.text_width(whole := condition.text(most_levels=8), _TEXT, bold=True) <= room:
            return [whole]
        tests = [condition.test_text(most_levels=most) for most in range(min(len(condition.codes), 8), 0, -1)]
        fitting = (test for test in tests if svg.text_width(test, _TEXT, bold=True) <= room)
        # A threshold is never shortened.
        test = next(fitting, _shortened(tests[-1], room + 30)) if tests else condition.test_text()
        return [svg.shorten(condition.feature.label, room + 50, _TEXT, bold=True), test]

    @cached_property
    def label_width(self) -> float:
        return max((svg.text_width(line, _TEXT, bold=True) + 6 for line in self.label), default=0)

    @cached_property
    def size(self) -> Size:
        return Size(max(self.width, self.label_width), self.height, _LINE * len(self.label) + 3)

    @cached_property
    def colour(self) -> str:
        return GREY if self.is_faded else prediction_colour(self.node.tree, self.node.value)

    def draw_label(self) -> str:
        """The label, with the middle of the box's top edge at (0, 0), as for `draw`."""
        top = -self.size.label_height
        backing = svg.paper(-self.label_width / 2, top, self.label_width, -top - 1, 'rx="5"')
        lines = (
            svg.text(0, top + 13 + _LINE * i, line, _TEXT, "middle", bold=True)
            for i, line in enumerate(self.label)
        )
        return backing + "".join(lines)

    def draw(self) -> str:
        node, left, inner = self.node, -self.width / 2, self.width - 2 * _PAD
        outline = f'stroke="{self.colour}" stroke-width="2"' if node.is_leaf else f'stroke="{GREY}"'
        tint = shade(node)
        if self.is_faded:
            tint, outline = 0, f'stroke="{GREY}" stroke-dasharray="4 3"'
        parts = [
            svg.paper(left, 0, self.width, self.height, 'rx="7"'),
            svg.rect(
                left,
                0,
                self.width,
                self.height,
                self.colour,
                f'class="box" rx="7" fill-opacity="{tint:.2f}" {outline}',
            ),
        ]
        left += _PAD
        if node.tree.is_classifier:
            bar = svg.class_marker(int(node.value), left + 5.5, 12) + _class_bar(node, left, 22, inner)
        else:
            bar = _spread_bar(node, left, 22, inner, self.colour)
        parts.append(f'<g opacity=".55">{bar}</g>' if self.is_faded else bar)
        parts.append(svg.text(left + _MARKER * node.tree.is_classifier, 17, self.title, _TITLE, bold=True))
        for i, (at_left, at_right) in enumerate(self.lines):
            y = 28 + _LINE * i if i else 17
            if at_left:
                parts.append(svg.text(left, y, at_left, _TEXT, bold=at_left in self.note.splitlines()))
            if at_right:
                parts.append(
                    svg.text(left + inner, y, at_right, _TEXT, "end", faint=at_right.startswith("#"))
                )
        if self.charts and self.has_chart:
            parts.append(draw_chart(node, self.charts.of(node), left, self.height - CHART_HEIGHT, inner))
        return "".join(parts)


def _shortened(levels: str, room: float) -> str:
    """It is the level's name that gives way, and not the count of the others after it."""
    name = re.sub(r" \+[\d,]+ more$", "", levels)
    others = levels[len(name) :]
    return svg.shorten(name, room - svg.text_width(others, _TEXT, bold=True), _TEXT, bold=True) + others


def _class_bar(node: Node, x: float, y: float, width: float) -> str:
    parts = []
    for code, count in enumerate(node.class_counts):
        if count:
            parts.append(svg.rect(x, y, width * count / node.rows, 8, class_colour(code)))
            x += width * count / node.rows
    return "".join(parts)


def _spread_bar(node: Node, x: float, y: float, width: float, colour: str) -> str:
    """The mean ± one standard deviation, on an axis that all nodes share."""
    low, high = node.tree.prediction_range
    margin = node.tree.root.spread or 1
    start, mean, end = np.interp(
        [node.value - node.spread, node.value, node.value + node.spread],
        [low - margin, high + margin],
        [x, x + width],
    )
    return (
        svg.rect(x, y + 2.5, width, 3, GREY, 'rx="1.5" fill-opacity=".35"')
        + svg.rect(start, y, end - start, 8, colour, 'rx="2"')
        + svg.line(mean, y - 1, mean, y + 9, 'stroke-width="2"')
    )
