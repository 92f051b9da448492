"""What does the tree say about a new case, and why?"""

import streamlit as st

from explorer.ui import shell, state
from explorer.ui.component import add_style
from explorer.ui.predict import form, many_rows, one_case, what_if
from explorer.ui.text import heading
from explorer.ui.views import view_switch

shell.enter()
study = state.study()
add_style("predict.css")

with st.container(horizontal=True, vertical_alignment="center"):
    heading(f"Predict {study.tree.target.label}")
    views = {"path": "Path", "map": "Map", "change": "What would change it?", "file": "A file of rows"}
    view = view_switch(views, "predict_view")

if view == "file":
    many_rows.show_file(study)
else:
    case = form.current_case(study)
    with st.container(horizontal=True, wrap=False):
        with st.container(width=250, border=True, key="predict_form"):
            form.show_form(study, case)
        with st.container(key="predict_answer"):
            one_case.show_verdict(study, case)
            shows = {"path": one_case.show_path, "map": one_case.show_map, "change": what_if.show_changes}
            shows[view](study, case)
