"""The tree as indented text, laid out as rpart prints it."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from explorer.model.node import Node
from explorer.model.numbers import count_text

if TYPE_CHECKING:
    from explorer.model.tree import Tree


def listing(tree: "Tree", most_nodes: int | None = None) -> str:
    left_out = (
        f" ({count_text(tree.n_without_target, 'row')} without a target left out)"
        if tree.n_without_target
        else ""
    )
    lines = [
        f"n= {tree.root.rows}{left_out}",
        "",
        "node), split, n, " + ("loss, yval, (yprob)" if tree.is_classifier else "deviance, yval"),
        "      * denotes terminal node",
        "",
    ]
    width = len(str(tree.structure.nodes["number"][-1]))
    lines += (_line(node, width) for node in islice(depth_first(tree.root), most_nodes))
    if most_nodes and len(tree.structure.nodes) > most_nodes:
        lines.append(f"… and {count_text(len(tree.structure.nodes) - most_nodes, 'more node')}")
    return "\n".join(lines)


def depth_first(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from depth_first(child)


def _line(node: Node, width: int) -> str:
    condition = node.condition.text("rpart") if node.depth else "root"
    if node.tree.is_classifier:
        prediction = f"{node.prediction_text} ({' '.join(f'{share:.7f}' for share in node.probabilities)})"
    else:
        prediction = (
            f"{node.value:.7g}" if abs(node.value) < 1e3 * node.tree.root.spread else f"{node.value:.15g}"
        )
    mark = " *" if node.is_leaf else ""
    number = f"{'  ' * node.depth}{node.number:>{width}})"
    return f"{number} {condition} {node.rows} {node.risk:.7g} {prediction}{mark}"
