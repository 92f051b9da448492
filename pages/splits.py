"""How is a split chosen?"""

import streamlit as st

from explorer.ui import shell, state
from explorer.ui.component import add_style
from explorer.ui.splits.criteria import show_criteria
from explorer.ui.splits.growth import show_growth, stop_playing
from explorer.ui.splits.impurity import show_impurity
from explorer.ui.splits.search import show_search
from explorer.ui.text import heading
from explorer.ui.views import view_switch

shell.enter()
add_style("splits.css")

views = {
    "search": "Find the best split",
    "impurity": "Impurity curves",
    "criteria": "Gini or entropy?",
    "growth": "Watch it grow",
}
with st.container(horizontal=True, vertical_alignment="center"):
    heading("How a split is chosen")
    view = view_switch(views, "splits_view", on_change=stop_playing)
shows = {"search": show_search, "impurity": show_impurity, "criteria": show_criteria, "growth": show_growth}
shows[view](state.study())
