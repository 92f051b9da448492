"""How large should the tree be, and where does it start to overfit?"""

import streamlit as st

from explorer.ui import shell, state
from explorer.ui.component import add_style
from explorer.ui.pruning.early_stopping import show_control_curve, show_grid
from explorer.ui.pruning.scrubber import show_sequence
from explorer.ui.text import heading, note
from explorer.ui.views import view_switch

shell.enter()
study = state.study()
views = {"prune": "Prune back", "grid": "Stop early", "control": "One control"}

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    heading("How large a tree?")
    view = view_switch(views, "pruning_view")
add_style("pruning.css")
if study.tree.by_hand:
    note("These are CART's trees for the sidebar's settings. Using one puts your hand-built tree aside.")

with st.container(key=f"pruning_{view}_view"):
    {"prune": show_sequence, "grid": show_grid, "control": show_control_curve}[view](study, toolbar)

if study.held_out is not None:
    note("The held-out rows play no part on this page, so their score on the Tree page stays honest.")
