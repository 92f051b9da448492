"""Was my data understood, and what does the tree get to see?"""

import streamlit as st

from explorer.analysis.table.profile import size_text, use_sentence
from explorer.figures.column_chart import COLUMN_STYLE
from explorer.ui import shell, state
from explorer.ui.component import web_file
from explorer.ui.data import columns, findings, reading, rows
from explorer.ui.text import heading, say

shell.enter()
study = state.study()
st.html(f"<style>{COLUMN_STYLE}{web_file('data.css')}</style>")

with st.container(key="data_refused"):
    if refused := state.visit().refused:
        reading.show_refused(refused)

with st.container(horizontal=True, vertical_alignment="center", key="data_toolbar"):
    heading(f"{study.source.title}: {size_text(study.source.table)}")
    views = {"columns": "Columns", "rows": "Edit rows", "reading": "How it was read"}
    st.session_state.setdefault("data_view", "columns")
    view = st.segmented_control(
        "View",
        list(views),
        format_func=views.__getitem__,
        required=True,
        label_visibility="collapsed",
        key="data_view",
        persist_state="session",
    )
    reading.offer_paste()

with st.container(key="data_urgent"):
    if view != "reading":
        findings.show_urgent(study)

if view == "columns":
    columns.show_columns(study)
    say(use_sentence(study))
    with st.container(key="data_remarks"):
        findings.show_remarks(study)
elif view == "rows":
    rows.show_rows(study)
else:
    reading.show_reading(study.source)
