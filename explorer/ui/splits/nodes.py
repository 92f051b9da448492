"""Moving from node to node without the diagram."""

import streamlit as st

from explorer.model.node import Node
from explorer.model.numbers import count_text
from explorer.ui import state

_MOST_NODES_LISTED = 255


def choose_node() -> Node:
    """The node selected on any page, or else the root."""
    tree = state.study().tree
    node = state.selected_node() or tree.root
    near = [*node.path, *node.children]
    numbers = sorted(
        {*tree.structure.numbers[:_MOST_NODES_LISTED].tolist(), *(other.number for other in near)}
    )
    labels = {number: _label(tree[number]) for number in numbers}
    # The browser goes on showing an option's old label, so each label is an option of its own.
    by_label = {label: number for number, label in labels.items()}
    st.selectbox(
        "Node",
        list(by_label),
        label_visibility="collapsed",
        **state.bound("splits_node", labels[node.number], lambda label: state.select(by_label.get(label))),
    )
    left, right = node.children or (None, None)
    with st.container(horizontal=True, gap=None, width="content"):
        for name, arrow, other in (
            ("parent", "↑", node.parent),
            ("left child", "↙", left),
            ("right child", "↘", right),
        ):
            st.button(
                arrow,
                key=f"splits_to_{name.split()[0]}",
                help=f"Go to the {name}",
                disabled=other is None,
                on_click=state.select,
                args=(other and other.number,),
            )
    return node


def _label(node: Node) -> str:
    rows = count_text(node.rows, "row")
    if not node.depth:
        return f"{node.name}: all {rows}"
    return f"{node.name}: {node.condition.text(most_levels=2)} ({rows})"
