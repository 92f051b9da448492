"""The sentence under a tree. For one that is only a root, it offers the setting that would let it grow."""

import streamlit as st

from explorer.analysis.explain import root_sentence, stop_at, tree_sentence
from explorer.model.numbers import percent_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.text import say

_LOPSIDED = 0.75


def explain_tree(study: Study) -> None:
    tree = study.tree
    if not tree.root.is_leaf:
        say(tree_sentence(tree))
        return
    stop = stop_at(study, tree.root)
    with st.container(horizontal=True, vertical_alignment="center"):
        opening = root_sentence(study)
        commonest = tree.root.probabilities.max() if tree.is_classifier else 0
        if stop.setting == "cp" and commonest >= _LOPSIDED and not tree.settings.class_weights:
            say(f"{opening} With {percent_text(commonest)} of rows in one class, that guess is hard to beat.")
            st.button(
                "Balance the classes", type="primary", on_click=lambda: state.change(class_weights="balanced")
            )
        elif stop.setting in ("min_split", "min_leaf"):
            say(opening)
            st.button(
                "Allow small nodes", type="primary", on_click=lambda: state.change(min_split=2, min_leaf=None)
            )
        else:
            say(opening)
