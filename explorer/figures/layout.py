"""Where the nodes of a diagram go: each parent centred over its children, subtrees pushed close together."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

_SIDE_GAP = 8
_EDGE_ROOM = 19


class Size(NamedTuple):
    width: float
    height: float
    label_height: float  # of the condition above the box


@dataclass(frozen=True)
class Layout:
    """The root is centred on x = 0, with its top at y = 0."""

    centres: dict[int, float]  # by node number
    tops: list[float]  # by depth
    left: float
    width: float
    height: float

    def scale_to_fit(self, room: tuple[float, float]) -> float:
        return min(room[0] / self.width, room[1] / self.height)


def lay_out(open_nodes: Collection[int], size_of: Callable[[int], Size]) -> Layout:
    """Place the root and, recursively, the children of the nodes numbered in `open_nodes`."""
    reach: dict[int, float] = {}  # from a parent's centre to either child's

    def outline(number: int) -> list[tuple[float, float]]:
        """The subtree's left and right edge at each depth, measured from its top node."""
        half = size_of(number).width / 2
        if number not in open_nodes:
            return [(-half, half)]
        left, right = outline(2 * number), outline(2 * number + 1)
        shift = reach[number] = (max(a[1] - b[0] for a, b in zip(left, right, strict=False)) + _SIDE_GAP) / 2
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
        tops.append(tops[-1] + heights[depth - 1] + _EDGE_ROOM + label_heights[depth])

    left = min(low for low, _ in edges)
    return Layout(centres, tops, left, max(high for _, high in edges) - left, tops[-1] + heights[-1])
