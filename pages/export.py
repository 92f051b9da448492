"""How can I take the tree with me?"""

import streamlit as st

from explorer.ui import shell, state
from explorer.ui.export import code, report, rules
from explorer.ui.project import show_project
from explorer.ui.text import heading

shell.enter()
study = state.study()

heading("Take the tree with you")
exports = {
    "Report": report.show_report,
    "Rules": rules.show_rules,
    "SQL": code.show_sql,
    "Python function": code.show_python,
    "Python script": code.show_explorer_script,
    "R script": code.show_r_script,
    "Project": lambda _: show_project(),
}
for tab, show in zip(
    st.tabs(list(exports), key="export_tab", on_change="rerun"), exports.values(), strict=True
):
    if tab.open:
        with tab:
            show(study)
