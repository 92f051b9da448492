"""Where the nodes of a diagram go: each parent centred over its children, subtrees pushed close together."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

_LARGEST_SCALE = 1.5  # a small tree is not blown up further than this
_SIDE_GAP, _EDGE_ROOM = 8.0, 19.0  # at their tightest


class Size(NamedTuple):
    width: float
    height: float
    label_height: float  # of the condition above the box


@dataclass(frozen=True)
class Layout:
    """The root is centred on x = 0, with its top at y = 0."""

    centres: dict[int, float]  # by node number
    tops: list[float]  # by depth
    bottoms: list[float]  # of the tallest box at each depth
    left: float
    width: float
    height: float

    def scale_to_fit(self, room: tuple[float, float]) -> float:
        return min(room[0] / self.width, room[1] / self.height)


def spread_out(
    open_nodes: Collection[int], size_of: Callable[[int], Size], room: tuple[float, float]
) -> Layout:
    """The layout, loosened to use whatever room its tightest form would leave empty."""
    tight = lay_out(open_nodes, size_of)
    scale = min(_LARGEST_SCALE, max(0.8, tight.scale_to_fit(room)))
    n_splits, n_levels = max(1, len(open_nodes)), max(1, len(tight.tops) - 1)
    wider = min(14, max(0, room[0] / scale - tight.width) / n_splits)
    taller = min(26, max(0, room[1] / scale - tight.height) / n_levels)
    return lay_out(open_nodes, size_of, _SIDE_GAP + wider, _EDGE_ROOM + taller)


def lay_out(
    open_nodes: Collection[int],
    size_of: Callable[[int], Size],
    side_gap: float = _SIDE_GAP,
    edge_room: float = _EDGE_ROOM,
) -> Layout:
    """Place the root and, recursively, the children of the nodes numbered in `open_nodes`."""
    reach: dict[int, float] = {}  # from a parent's centre to either child's

    def outline(number: int) -> list[tuple[float, float]]:
        """The subtree's left and right edge at each depth, measured from its top node."""
        half = size_of(number).width / 2
        if number not in open_nodes:
            return [(-half, half)]
        left, right = outline(2 * number), outline(2 * number + 1)
        shift = reach[number] = (max(a[1] - b[0] for a, b in zip(left, right, strict=False)) + side_gap) / 2
        edges = [(-half, half)]
        for depth in range(max(len(left), len(right))):
            low = left[depth][0] - shift if depth < len(left) else right[depth][0] + shift
            high = right[depth][1] + shift if depth < len(right) else left[depth][1] - shift
            edges.append((low, high))
        return edges

    edges = outline(1)
    centres = {1: 0.0}
    for number in sorted(reach):
        centres[2 * number] = centres[number] - reach[number]
        centres[2 * number + 1] = centres[number] + reach[number]

    heights, label_heights = [0.0] * len(edges), [0.0] * len(edges)
    for number in centres:
        depth, size = number.bit_length() - 1, size_of(number)
        heights[depth] = max(heights[depth], size.height)
        label_heights[depth] = max(label_heights[depth], size.label_height)
    tops = [0.0]
    for depth in range(1, len(edges)):
        tops.append(tops[-1] + heights[depth - 1] + edge_room + label_heights[depth])

    left = min(low for low, _ in edges)
    bottoms = [top + height for top, height in zip(tops, heights, strict=True)]
    return Layout(centres, tops, bottoms, left, max(high for _, high in edges) - left, bottoms[-1])
