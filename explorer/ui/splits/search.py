"""The search at one node: a split to try, the features' ranking, and the arithmetic."""

import html

import streamlit as st

from explorer.analysis.search import NodeSearch, search_at
from explorer.analysis.splits.arithmetic import arithmetic, arithmetic_notes
from explorer.analysis.splits.division import Division, divide
from explorer.analysis.splits.words import what_the_tree_did, winner_sentence
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui.splits.choosing import choose_feature, choose_split, show_ranking
from explorer.ui.splits.levels import note_levels
from explorer.ui.splits.nodes import choose_node
from explorer.ui.splits.threshold import note_thresholds
from explorer.ui.text import heading, note, say


def show_search(study: Study) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center", key="splits_controls")
    with controls:
        node = choose_node()
        search = search_at(study, node)
        feature = choose_feature(search, "splits")
    column = study.dataset.features[feature]
    n_present = len(search.rows_with(feature))

    with st.container(horizontal=True, gap="small"):
        with st.container():
            chosen = choose_split(search, feature, "splits", controls)
        with st.container(width=270):
            show_ranking(search, feature, "splits")

    say(f"{winner_sentence(search)} {what_the_tree_did(study, node)}")
    if 0 < n_present < node.rows:
        note(
            f"Left out of the picture and the cost: {count_text(node.rows - n_present, 'row')} without {column.label}."
        )
    (note_levels if column.kind == "category" else note_thresholds)(search, feature)
    if chosen is not None:
        _show_arithmetic(search, divide(search, feature, chosen))


def _show_arithmetic(search: NodeSearch, division: Division) -> None:
    heading("The arithmetic", level=2)
    rows = "".join(
        "<tr><th>{}<small>{}</small></th><td>{}</td><td>= {}</td></tr>".format(*map(html.escape, line))
        for line in arithmetic(search, division)
    )
    st.html(f'<table class="arithmetic">{rows}</table>')
    note(*arithmetic_notes(search, division))
