"""The Gini tree and the entropy tree, side by side."""

import streamlit as st

from explorer.analysis.explain import why_it_stopped
from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.criteria import CriteriaTrees
from explorer.figures.tree.differences import difference_marks, nodes_to_reveal
from explorer.model.numbers import leaves_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.diagram import show_tree
from explorer.ui.splits.trial import HEIGHT
from explorer.ui.text import heading, note, say


def show_criteria(study: Study) -> None:
    if not study.tree.is_classifier:
        show_tree(study.tree, "splits_tree", "var(--picture-height)")
        say(
            f"Gini and entropy measure how mixed classes are. {study.tree.target.label} is predicted as a number, "
            "so under either one its splits are chosen by squared error, and this is the only tree."
        )
        return
    with st.spinner("Growing the other tree…"):
        pair = study.memory.get("criteria", lambda: CriteriaTrees.of(study))
    trees, found = {"gini": pair.gini, "entropy": pair.entropy}, pair.differences
    for column, (criterion, tree), marks, reveal in zip(
        st.columns(2), trees.items(), difference_marks(found), nodes_to_reveal(found), strict=True
    ):
        with column:
            is_current = criterion == study.settings.criterion
            with st.container(horizontal=True, vertical_alignment="center"):
                heading(f"{criterion.capitalize()}: {leaves_text(tree.n_leaves)}", level=2)
                st.button(
                    "In use" if is_current else f"Use {tree.impurity_name}",
                    key=f"splits_use_{criterion}",
                    disabled=is_current,
                    on_click=state.change,
                    kwargs={"criterion": criterion},
                )
            show_tree(
                tree, f"splits_{criterion}", HEIGHT, marks=marks, reveal=reveal, small=True, room=(485, 450)
            )
    say(pair.sentence)
    if study.tree.by_hand:
        note("These are the trees that CART grows with the sidebar's settings, not the one you built.")
    if pair.gini.n_leaves == pair.entropy.n_leaves == 1:
        note(f"Neither splits its root. {why_it_stopped(NodeSearch(study.dataset, pair.gini.root)).text}")
