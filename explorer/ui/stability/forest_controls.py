"""The controls that describe the visitor's forest."""

from typing import Any

import streamlit as st

from explorer.analysis.stability.forest import MOST_TREES
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.forests import choose_for_forest, forest_choice
from explorer.ui.presenting import type_width

# Most of what happens, happens in the first few trees.
_COUNTS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 400, MOST_TREES)


def show_forest_controls(study: Study) -> None:
    """For a horizontal container."""

    def bound(key: str) -> dict[str, Any]:
        return state.bound(
            f"{key}_control", forest_choice(study, key), lambda value: choose_for_forest(study, key, value)
        )

    counts = sorted({*_COUNTS, forest_choice(study, "forest_trees")})
    st.select_slider("Trees", counts, width=200, help="ntree, n_estimators", **bound("forest_trees"))
    if (n_features := len(study.dataset.features)) > 1:
        st.select_slider(
            "Features tried per split",
            range(1, n_features + 1),
            format_func=lambda count: "all: bagging" if count == n_features else str(count),
            width=type_width(180),
            help="Trying all of them is bagging; trying fewer makes a random forest. mtry, max_features",
            **bound("forest_features"),
        )
    with st.popover("More", key="forest_more"):
        st.number_input("Seed", 0, 999_999, help="Another seed draws other samples.", **bound("forest_seed"))
        st.toggle(
            "Grow each tree in full",
            help="As forests usually do: no pruning, and leaves of one row, or five for regression. "
            "Turn it off to use the sidebar's settings.",
            **bound("forest_in_full"),
        )
        st.toggle("Draw members faintly", True, key="forest_faint", persist_state="session")
