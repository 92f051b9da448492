"""The tree in Graphviz's DOT language: the classic drawing."""

from collections.abc import Collection

import graphviz

from explorer.figures.svg import escape, shorten
from explorer.figures.theme import GREY, INK, PAPER, on_paper, prediction_colour
from explorer.figures.tree.boxes import contents_text, impurity_text, rows_text, shade
from explorer.figures.tree.folding import leaves_under
from explorer.model.tree import Tree

_FONT = {"fontname": "Arial", "fontsize": "14", "fontcolor": INK}


def to_dot(tree: Tree, open_nodes: Collection[int] | None = None) -> str:
    """The whole tree, or only the children of `open_nodes`."""
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "bgcolor": PAPER, "ranksep": "0.15", "nodesep": "0.15", "pad": "0.1"},
        # Rounded boxes take a browser several times as long to lay out.
        node_attr={"shape": "box", "style": "filled", "color": GREY, **_FONT},
        edge_attr={"color": GREY, "arrowsize": "0.7", **_FONT},
    )
    visible = [tree.root]
    for node in visible:
        lines = [
            f"{node.number}) {node.prediction_text}",
            contents_text(node),
            rows_text(node),
            impurity_text(node),
        ]
        if open_nodes is None or node.number in open_nodes:
            visible += node.children
        elif not node.is_leaf:
            lines.append(f"+ {leaves_under(node):,} leaves")
        fill = on_paper(prediction_colour(tree, node.value), shade(node))
        graph.node(str(node.number), _label(lines), fillcolor=fill)
        if node.depth:
            condition = [f" {node.condition.feature.label} ", f" {node.condition.test_text(most_levels=2)} "]
            graph.edge(str(node.number // 2), str(node.number), _label(condition))
    return graph.source


def _label(lines: list[str]) -> str:
    # Graphviz reads \N and the like as commands even in an HTML-like label.
    return "<" + "<BR/>".join(escape(shorten(line, 400, 14)).replace("\\", "\\\\") for line in lines) + ">"
