"""Which splits of a tree are drawn open, so that even a huge tree starts out readable."""

from collections.abc import Callable, Collection, Mapping
from itertools import islice

from explorer.cart.prune import splits_by_gain
from explorer.figures.tree.layout import Size, lay_out
from explorer.model.node import Node
from explorer.model.tree import Tree

MOST_NODES_DRAWN = 2047

# Seeing the whole tree is worth somewhat smaller text than seeing one more split of it.
_LEAST_SCALE_WHOLE, _LEAST_SCALE_FOLDED = 0.74, 0.88
_MOST_SPLITS_TRIED = 32


def readable_part(
    tree: Tree, size_of: Callable[[int], Size], room: tuple[float, float], focus: Collection[int] = ()
) -> tuple[set[int], float]:
    """The splits above `focus`, then those of largest gain that fit in `room` readably; and their scale."""
    numbers = [
        Node(tree, place).number for place in islice(splits_by_gain(tree.structure), _MOST_SPLITS_TRIED)
    ]

    def scale(open_nodes: set[int]) -> float:
        return lay_out(open_nodes, size_of).scale_to_fit(room)

    if len(numbers) == tree.n_leaves - 1 and scale(set(numbers)) >= _LEAST_SCALE_WHOLE:
        return set(numbers), scale(set(numbers))
    chosen = set(numbers[:1]) | splits_above(focus)
    for number in numbers[1:]:
        if number // 2 in chosen and scale(chosen | {number}) >= _LEAST_SCALE_FOLDED:
            chosen.add(number)
    return chosen, scale(chosen)


def splits_above(numbers: Collection[int]) -> set[int]:
    return {number >> step for number in numbers for step in range(1, number.bit_length())}


def open_splits(tree: Tree, choices: Mapping[int, bool], by_default: Callable[[int], bool]) -> set[int]:
    """The visible open splits: as the user chose for each node, or else by default."""
    opened: set[int] = set()
    visible = [tree.root]
    for node in visible:
        has_room = len(visible) + 2 <= MOST_NODES_DRAWN
        if has_room and not node.is_leaf and choices.get(node.number, by_default(node.number)):
            opened.add(node.number)
            visible += node.children
    return opened


def leaves_under(node: Node) -> int:
    """At each depth a node's descendants have consecutive numbers, so they can be counted without a walk."""
    numbers = node.tree.structure.numbers
    steps = range(node.tree.depth - node.depth + 1)
    ends = numbers.searchsorted([(node.number + last) << step for step in steps for last in (0, 1)])
    n_nodes = int((ends[1::2] - ends[::2]).sum())
    return (n_nodes + 1) // 2
