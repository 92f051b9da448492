"""The key above a diagram."""

from typing import NamedTuple

from explorer.analysis.distribution import MOST_POINTS
from explorer.figures import svg
from explorer.figures.theme import value_colour
from explorer.model.tree import Tree

_TEXT, _GAP = 13, 14
LINE = 20
_MOST_CLASSES = 30


class Legend(NamedTuple):
    svg: str
    width: float
    height: float


def draw_legend(tree: Tree, room: float, has_charts: bool, small: bool) -> Legend:
    """The legend with its top left at (0, 0), wrapped to `room`."""
    name = svg.shorten(tree.target.label, 200, _TEXT, bold=True)
    items = [(svg.text(0, 14, name, _TEXT, bold=True), svg.text_width(name, _TEXT, bold=True))]
    if tree.is_classifier:
        labels = tree.target.level_labels
        for code, label in enumerate(labels[:_MOST_CLASSES]):
            words, width = _words(svg.shorten(label, 130, _TEXT), 15)
            items.append((svg.class_marker(code, 5.5, 9.5) + words, width))
        if len(labels) > _MOST_CLASSES:
            items.append(_words(f"and {len(labels) - _MOST_CLASSES} more"))
    else:
        items += [_colour_scale(tree), _words("mean ± SD", faint=True)]
        if has_charts and tree.root.rows > MOST_POINTS:
            items.append(_words(f"dots: a sample of {MOST_POINTS} rows", faint=True))
    hint = _words(f"stronger shade: {'purer' if tree.is_classifier else 'less spread'}", faint=True)
    # A small diagram cannot spare a line for the hint.
    if not small or sum(width + _GAP for _, width in items) + hint[1] <= room:
        items.append(hint)

    parts, x, y, widest = [], 0.0, 0.0, 0.0
    for content, width in items:
        if x and x + width > room:
            x, y = 0, y + LINE
        parts.append(f'<g transform="translate({x:.1f} {y})">{content}</g>')
        widest, x = max(widest, x + width), x + width + _GAP
    return Legend("".join(parts), widest, y + LINE)


def _words(content: str, x: float = 0, faint: bool = False) -> tuple[str, float]:
    return svg.text(x, 14, content, _TEXT, faint=faint), x + svg.text_width(content, _TEXT)


def _colour_scale(tree: Tree) -> tuple[str, float]:
    low, high = tree.prediction_range
    if low == high:
        return "", 0
    first, start = _words(tree.prediction_text(low))
    swatches = "".join(
        svg.rect(start + 5 + 6 * step, 4, 6.4, 11, value_colour(step / 9)) for step in range(10)
    )
    last, width = _words(tree.prediction_text(high), start + 70)
    return first + swatches + last, width
