"""The one drawing of a tree. The app, the downloads and notebooks all show this SVG."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from explorer.analysis.distribution import Distributions
from explorer.data.dataset import Dataset
from explorer.figures import svg
from explorer.figures.theme import ACCENT, FONT, GREY
from explorer.figures.tree.boxes import Box, Shape, describe
from explorer.figures.tree.folding import leaves_under, open_splits, readable_part, splits_above
from explorer.figures.tree.layout import Layout, Size, lay_out, spread_out
from explorer.figures.tree.legend import LINE, Legend, draw_legend
from explorer.model.tree import Tree

# What is left for the tree on a 1366 × 768 screen, under one line of legend.
ROOM = (980.0, 490.0)
_MARGIN, _WIDEST_EDGE, _TOOLBAR = 12, 15, 250


@dataclass(frozen=True)
class Mark:
    """Draws the eye to a node, with a ring and perhaps a short note; or fades it, as a branch that is gone."""

    colour: str | None = ACCENT
    note: str = ""
    faded: bool = False
    folded_as: str = "leaves"  # what to call the leaves under the node when they are folded away


@dataclass(frozen=True)
class Drawing:
    svg: str
    open_nodes: frozenset[int]  # the numbers of the splits whose children are drawn
    folded: frozenset[int]  # and of those that are drawn without them
    n_hidden: int
    size: tuple[float, float]  # of the tree, without the legend


def draw_tree(
    tree: Tree,
    *,
    folds: Mapping[int, bool] | Literal["none"] | None = None,
    reveal: Collection[int] = (),
    focus: Collection[int] = (),
    marks: Mapping[int, Mark] | None = None,
    rows: Dataset | None = None,
    small: bool = False,
    room: tuple[float, float] = ROOM,
    partner: Drawing | None = None,
) -> Drawing:
    """Draw as much of the tree as is readable in `room` pixels. A legend that wraps takes its lines from them.

    folds: True opens the node of that number and False folds it; "none" opens all, up to MOST_NODES_DRAWN.
    reveal: nodes to show even if they would be folded away.
    focus: the same, but other branches are folded to make room for them.
    rows: the training data, to draw each split's feature inside its node.
    small: boxes that say less, for a tree beside another picture.
    partner: a tree to be compared with this one, which then has the same scale and folds the same branches.
    """
    marks = marks or {}
    charts = Distributions(tree, rows) if rows else None
    legend = draw_legend(tree, room[0] - _TOOLBAR * (not small), rows is not None, small)
    room = room[0], max(room[1] / 2, room[1] - legend.height + LINE)
    shapes: tuple[Shape, ...] = ("small",) if small else ("wide", "narrow")
    # Take the shape of box that shows the most of the tree, or else shows it largest.
    box_of, readable, _ = max(
        (_try_shape(tree, shape, charts, marks, room, focus) for shape in shapes),
        key=lambda trial: (len(trial[1]), min(trial[2], 1.2)),
    )
    revealing = splits_above(reveal)
    if partner:
        readable -= partner.folded - splits_above(focus)
    if folds == "none":
        opened = open_splits(tree, {}, lambda _: True)
    else:
        opened = open_splits(tree, folds or {}, (readable | revealing).__contains__)

    def size_of(number: int) -> Size:
        return box_of(number).size

    # Loosening each of two partners to fill its room would put their levels out of line.
    layout = lay_out(opened, size_of) if partner else spread_out(opened, size_of, room)

    boxes = [box_of(number) for number in layout.centres]
    folded = frozenset(box.node.number for box in boxes if not box.node.is_leaf) - opened
    edges = (
        _edge(box, box_of(box.node.number // 2), layout, marks.get(box.node.number)) for box in boxes[1:]
    )
    nodes = (_node(box, layout, box.node.number in folded, marks.get(box.node.number)) for box in boxes)
    size = layout.width, layout.height + 16 * bool(folded)
    width, height = map(max, size, partner.size if partner else size)
    left = layout.left - (width - layout.width) / 2
    picture = _frame(tree, "".join([*edges, *nodes]), (left, width, height), legend)
    return Drawing(picture, frozenset(opened), folded, len(tree.structure.nodes) - len(boxes), size)


def _try_shape(
    tree: Tree,
    shape: Shape,
    charts: Distributions | None,
    marks: Mapping[int, Mark],
    room: tuple[float, float],
    focus: Collection[int],
) -> tuple[Callable[[int], Box], set[int], float]:
    """Boxes of one shape by node number, the splits that are readable in them, and their scale."""

    @cache
    def box_of(number: int) -> Box:
        mark = marks.get(number, Mark())
        return Box(tree[number], shape, charts, mark.note, mark.faded)

    return box_of, *readable_part(tree, lambda number: box_of(number).size, room, focus)


def _frame(tree: Tree, scene: str, bounds: tuple[float, float, float], legend: Legend) -> str:
    left, scene_width, scene_height = bounds
    width = max(scene_width, legend.width) + 2 * _MARGIN
    top = legend.height + 2 * _MARGIN
    height = top + scene_height + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="{FONT}" role="img" '
        f'aria-label="Decision tree for {svg.escape(tree.target.label)}">'
        f"{svg.paper(0, 0, width, height)}"
        f'<g class="scene" transform="translate({(width - scene_width) / 2 - left:.1f} {top})" '
        f'data-bounds="{left:.1f} {scene_width:.1f} {scene_height:.1f}">{scene}</g>'
        f'<g class="legend" transform="translate({_MARGIN} 7)" '
        f'data-width="{legend.width + 2 * _MARGIN:.0f}" data-height="{legend.height + 14}">'
        f"{svg.paper(-6, -3, legend.width + 12, legend.height + 5)}{legend.svg}</g></svg>"
    )


def _fading(mark: Mark | None) -> str:
    return ' opacity=".6"' if mark and mark.faded else ""


def _edge(box: Box, parent: Box, layout: Layout, mark: Mark | None) -> str:
    """A band as wide as the rows that follow it."""
    node = box.node
    width = 1.2 + _WIDEST_EDGE * node.share
    start = layout.centres[parent.node.number] + (1 if node.number % 2 else -1) * (width / 2 + 9)
    top, end = layout.tops[node.depth - 1] + parent.height - 4, layout.centres[node.number]
    # It turns below the tallest box of the parent's row, so that it crosses none of them.
    turn, bottom = layout.bottoms[node.depth - 1] - 4, layout.tops[node.depth] - box.size.label_height + 3
    middle = (turn + bottom) / 2
    return (
        f'<g class="edge" data-into="{node.number}"{_fading(mark)}>'
        f'<path d="M{start:.1f} {top:.1f}V{turn:.1f}'
        f'C{start:.1f} {middle + 6:.1f} {end:.1f} {middle - 6:.1f} {end:.1f} {bottom:.1f}" '
        f'fill="none" stroke="{box.colour}" stroke-opacity=".6" stroke-width="{width:.1f}"/></g>'
    )


def _node(box: Box, layout: Layout, is_folded: bool, mark: Mark | None) -> str:
    node, left = box.node, -box.width / 2
    parts = [f"<title>{svg.escape(describe(node))}</title>", box.draw_label() if node.depth else ""]
    if is_folded:
        parts.append(svg.paper(left + 4, 8, box.width - 8, box.height - 4, f'rx="7" stroke="{GREY}"'))
    parts.append(box.draw())
    if mark and mark.colour:
        ring = f'class="mark" rx="9" stroke="{mark.colour}" stroke-width="3.5"'
        parts.append(svg.rect(left - 1.5, -1.5, box.width + 3, box.height + 3, "none", ring))
    if not node.is_leaf:
        parts.append(_fold_handle(box, is_folded, (mark or Mark()).folded_as))
    x, y = layout.centres[node.number], layout.tops[node.depth]
    return (
        f'<g class="node{" folded" * is_folded}" data-node="{node.number}" data-at="{x:.1f} {y:.1f}" '
        f'transform="translate({x:.1f} {y:.1f})"{_fading(mark)}>{"".join(parts)}</g>'
    )


def _fold_handle(box: Box, is_folded: bool, noun: str) -> str:
    """A count of what is folded away. On an open node it is a minus sign, which only the app shows."""
    words = f"+ {leaves_under(box.node):,} {noun}" if is_folded else "−"
    width = svg.text_width(words, 12) + (12 if is_folded else 7)
    return (
        ('<g class="fold">' if is_folded else '<g class="fold" display="none">')
        + svg.paper(-width / 2, box.height - 2, width, 17 if is_folded else 14, f'rx="8" stroke="{GREY}"')
        + svg.text(0, box.height + (10.5 if is_folded else 9), words, 12, "middle")
        + "</g>"
    )
