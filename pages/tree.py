"""What does the tree look like, and why?"""

from typing import Any

import streamlit as st

from explorer.figures.tree.dot import to_dot
from explorer.ui import shell, state, tree_page
from explorer.ui.diagram import drawing_for, show_tree
from explorer.ui.explaining import explain_tree
from explorer.ui.holdout_controls import choose_held_out
from explorer.ui.node_panel import show_node
from explorer.ui.progress import let_picture_paint
from explorer.ui.rules import show_rules
from explorer.ui.score_strip import show_scores
from explorer.ui.score_tabs import show_leaf_checks, show_score_details
from explorer.ui.text import heading
from explorer.ui.views import view_switch

shell.enter()
study = state.study()
tree, node = study.tree, state.selected_node()

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    heading(f"Predicting {tree.target.label}")
    views = {
        "plain": "Diagram",
        "charts": "Histograms" if tree.is_classifier else "Scatter plots",
        "dot": "Graphviz",
    }
    view = view_switch(views, "tree_view")
rows = study.dataset if view == "charts" else None
options: dict[str, Any] = {"rows": rows} | (tree_page.beside_panel(node) if node and view != "dot" else {})
options["marks"] = tree_page.held_out_marks(study, **options)

with st.container(horizontal=True, wrap=False, key="tree_and_panel"):
    if view == "dot":
        drawing = drawing_for(tree, "tree")
        with st.container(key="graphviz", horizontal_alignment="center"):
            st.graphviz_chart(to_dot(tree, drawing.open_nodes), width="stretch")
    else:
        with st.container():
            selected = node.number if node else None
            drawing = show_tree(tree, "tree", "var(--picture-height)", selected, state.select, **options)
        if node:
            with st.container(width=tree_page.PANEL_WIDTH, border=True, key="node_panel"):
                show_node(study, node)
with toolbar:
    tree_page.offer_downloads(study, drawing, **options)

explain_tree(study)
with st.container(horizontal=True, wrap=False):
    strip = st.container()
    choose_held_out(study)
if view != "dot":
    tree_page.explain_held_out(study)
tree_page.note_what_is_left_out(study, drawing)

let_picture_paint()
rules, listing, scores, leaves = st.tabs(
    ["Rules", "Listing", "Scores", "Leaves on new rows"], key="tree_tab", on_change="rerun"
)
if rules.open:
    with rules:
        show_rules(study)
if listing.open:
    with listing:
        tree_page.show_listing(study)

# Cross-validation starts only now, with everything that does not need it already on the screen.
with strip:
    show_scores(study)
if scores.open:
    with scores:
        show_score_details(study)
if leaves.open:
    with leaves:
        show_leaf_checks(study)
