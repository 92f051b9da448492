"""The parts of the Tree page around its diagram."""

from contextlib import suppress
from typing import Any

import streamlit as st

from explorer.analysis.explain import fit_remarks
from explorer.analysis.scoring.held_out import held_out
from explorer.analysis.scoring.leaf_checks import checks_sentence, leaf_checks
from explorer.errors import InputError
from explorer.figures.scoring.leaf_checks import folded_failures, leaf_marks
from explorer.figures.tree.diagram import ROOM, Drawing, Mark, draw_tree
from explorer.figures.tree.dot import to_dot
from explorer.figures.tree.folding import MOST_NODES_DRAWN
from explorer.model.listing import listing
from explorer.model.node import Node
from explorer.model.numbers import list_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.component import mount
from explorer.ui.data_controls import left_out
from explorer.ui.diagram import drawing_for
from explorer.ui.text import note

PANEL_WIDTH = 350
_MOST_LINES = 2000


def offer_downloads(study: Study, drawing: Drawing, **options: Any) -> None:
    menu = st.popover("Download", icon=":material/download:", key="downloads", on_change="rerun")
    if not menu.open:
        return
    with menu:
        fits = len(study.tree.structure.nodes) <= MOST_NODES_DRAWN
        whole = "Unfold the whole tree" if fits else f"Unfold the top {MOST_NODES_DRAWN:,} nodes"
        if drawing.n_hidden and st.checkbox(whole):
            drawing = draw_tree(study.tree, folds="none", **options)
        st.download_button(
            "SVG drawing", drawing.svg, "tree.svg", "image/svg+xml", on_click="ignore", width="stretch"
        )
        mount("png", "png", {"svg": drawing.svg, "name": "tree.png"})
        dot = to_dot(study.tree, drawing.open_nodes)
        st.download_button(
            "DOT for Graphviz", dot, "tree.dot", "text/vnd.graphviz", on_click="ignore", width="stretch"
        )


def beside_panel(node: Node) -> dict[str, Any]:
    """Options for a narrower diagram, which folds other branches sooner than those that the panel describes."""
    focus = [near.number for near in (node, *node.children)]
    return {"room": (ROOM[0] - PANEL_WIDTH - 10, ROOM[1]), "focus": focus}


def held_out_marks(study: Study, **options: Any) -> dict[int, Mark]:
    """Each leaf's rate on the held-out rows, if there are any. The strip explains an unusable test file."""
    with suppress(InputError):
        if (checks := leaf_checks(study)) is not None:
            tree, selected = study.tree, state.selected_node()
            reveal = [node.number for node in selected.path] if selected else []
            # Of a huge tree, only the leaves near the top or opened by the visitor can be in sight.
            opened = [*state.visit().folds.get("tree", ()), *reveal]
            in_reach = (checks.index // 2).isin(opened)
            in_reach[:MOST_NODES_DRAWN] = True
            marks = leaf_marks(tree, checks[in_reach])
            if checks["fails"].any():
                marks |= folded_failures(
                    checks, drawing_for(tree, "tree", reveal, marks=marks, **options).folded
                )
            return marks
    return {}


def explain_held_out(study: Study) -> None:
    with suppress(InputError):
        if (held := held_out(study)) and (checks := leaf_checks(study)) is not None:
            key = "accuracy in training and then" if study.tree.is_classifier else "mean"
            legend = f"Each leaf shows its {key} on held-out rows, with a 95% interval."
            note(legend, checks_sentence(study.tree, checks), *held.remarks)


def note_what_is_left_out(study: Study, drawing: Drawing) -> None:
    """Name whatever was guessed, hidden, approximate or dropped."""
    tree, remarks = study.tree, []
    if drawing.n_hidden:
        remarks.append(f"{drawing.n_hidden:,} of its {len(tree.structure.nodes):,} nodes are folded away.")
    remarks += fit_remarks(study)
    if names := list(left_out()):
        remarks.append(f"Not used: {list_text(names, most=5)} (Features says why).")
    note(*remarks)


def show_listing(study: Study) -> None:
    st.code(listing(study.tree, _MOST_LINES), language=None)
