"""The table of rules, on the Tree page and the Export page."""

from typing import Any

import streamlit as st

from explorer.analysis.rules import MISSING_IN_RULES, rules_table
from explorer.model.study import Study
from explorer.ui.text import note

_MOST_RULES = 1000


def show_rules(study: Study) -> None:
    tree = study.tree
    rules = study.memory.get("rules", lambda: rules_table(tree, _MOST_RULES))
    formats: dict[str, Any] = {
        name: st.column_config.NumberColumn(format="%.3f") for name in rules if name.startswith("P(")
    }
    formats["Rule"] = st.column_config.TextColumn(width=520 if tree.depth > 1 else None)
    formats["Coverage"] = st.column_config.NumberColumn(
        format="percent", help="The leaf's share of all rows."
    )
    if not tree.is_classifier:
        decimals = len(tree.root.prediction_text.partition(".")[2]) or (0 if tree.root.spread > 100 else 3)
        formats["Prediction"] = formats["SD"] = st.column_config.NumberColumn(format=f"%,.{decimals}f")
    # A taller row lets a long rule wrap.
    lines = min(4, rules["Rule"].str.len().max() // 80 + 1)
    st.dataframe(
        rules, hide_index=True, column_config=formats, row_height=35 if lines == 1 else 22 + 20 * int(lines)
    )
    if len(rules) < tree.n_leaves:
        note(f"The largest {len(rules):,} of {tree.n_leaves:,} leaves.")
    if study.dataset.sample.has_missing.any():
        note(MISSING_IN_RULES)
