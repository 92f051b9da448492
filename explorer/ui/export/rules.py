"""The tab that gives the tree as a spreadsheet of rules."""

import streamlit as st

from explorer.analysis.rules import rules_table
from explorer.export.spreadsheets import CSV, EXCEL, to_csv, to_excel, why_too_large_for_excel
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui.downloads import offer
from explorer.ui.rules import show_rules
from explorer.ui.text import say


def offer_rules(study: Study) -> None:
    tree = study.tree
    columns = rules_table(tree, 1).columns
    formats = {name: "0.0%" for name in columns if name == "Coverage" or name.startswith("P(")}
    with st.container(horizontal=True):
        offer(
            "Excel",
            "rules.xlsx",
            lambda: to_excel(rules_table(tree), "Rules", formats),
            EXCEL,
            "primary",
            why_too_large_for_excel(tree.n_leaves, len(columns)),
        )
        offer("CSV", "rules.csv", lambda: to_csv(rules_table(tree)), CSV)
    show_rules(study)
    say(f"The whole tree as {count_text(tree.n_leaves, 'rule')}: one for each leaf, the largest first.")
