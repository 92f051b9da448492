"""How is a split chosen?"""

import streamlit as st

from explorer.ui import shell, state
from explorer.ui.component import web_file
from explorer.ui.splits.criteria import show_criteria
from explorer.ui.splits.growth import show_growth, stop_playing
from explorer.ui.splits.impurity import show_impurity
from explorer.ui.splits.search import show_search
from explorer.ui.text import heading

shell.enter()
st.html(f"<style>{web_file('splits.css')}</style>")

views = {
    "search": ("Find the best split", show_search),
    "impurity": ("Impurity curves", show_impurity),
    "criteria": ("Gini or entropy?", show_criteria),
    "growth": ("Watch it grow", show_growth),
}
with st.container(horizontal=True, vertical_alignment="center"):
    heading("How a split is chosen")
    view = st.segmented_control(
        "View",
        list(views),
        default="search",
        format_func=lambda name: views[name][0],
        required=True,
        label_visibility="collapsed",
        key="splits_view",
        on_change=stop_playing,
        persist_state="session",
    )
views[view][1](state.study())
