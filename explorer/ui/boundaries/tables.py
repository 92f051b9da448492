"""The map as tables, for reading exact values and for those who cannot see it."""

import pandas as pd
import streamlit as st

from explorer.analysis.maps.regions import Regions
from explorer.analysis.maps.words import region_cards
from explorer.model.numbers import count_text, number_text
from explorer.ui.tables import small_table
from explorer.ui.text import note

_MOST_SPLITS = 30


def show_splits(regions: Regions) -> None:
    lines, tree = regions.lines[:_MOST_SPLITS], regions.tree
    if not lines:
        note("No split crosses this map.")
        return
    small_table(
        ["Split", "Node", "Rows", "Gain"],
        [
            (
                f"{line.order}. {line.node.children[0].condition.text(most_levels=8)}",
                f"#{line.node.number}",
                f"{line.node.rows:,}",
                number_text(line.node.gain),
            )
            for line in lines
        ],
    )
    remarks = ["Splits are numbered as the tree grows, always taking the one of largest gain next."]
    if unseen := tree.n_leaves - 1 - len(regions.lines):
        remarks.append(f"Without a line on this map: {count_text(unseen, 'split')}.")
    if len(lines) < len(regions.lines):
        remarks.append(f"The table has the first {len(lines)} of the map's {len(regions.lines):,}.")
    note(*remarks)


def show_regions(regions: Regions) -> None:
    cards = region_cards(regions)
    rows = [(number, " · ".join(card.rule), card.prediction, card.rows) for number, card in cards.items()]
    st.dataframe(
        pd.DataFrame(rows, columns=["Leaf", "Rule", "Prediction", "Rows"]),
        hide_index=True,
        column_config={"Rule": st.column_config.TextColumn(width=640)},
    )
    if len(cards) < regions.n_leaves:
        note(f"The largest {len(cards):,} of {regions.n_leaves:,} regions.")
