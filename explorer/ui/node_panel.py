"""Everything about one node, beside the diagram."""

import streamlit as st

from explorer.analysis.explain import (
    missing_rows_sentence,
    rule_sentence,
    stop_at,
    why_sides_agree,
)
from explorer.analysis.search import Candidate, search_at
from explorer.cart.levels import MOST_LEVELS_TRIED_IN_FULL
from explorer.cart.records import LEFT, RIGHT
from explorer.figures.tree.boxes import impurity_text, rows_text
from explorer.model.node import Node
from explorer.model.numbers import (
    count_text,
    figure_text,
    list_text,
    number_text,
    percent_text,
)
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.tables import show_rows, small_table
from explorer.ui.text import heading, note, say

_MOST_CANDIDATES = 8


def show_node(study: Study, node: Node) -> None:
    search = search_at(study, node)
    with st.container(horizontal=True, vertical_alignment="center"):
        heading(node.name, level=2)
        st.button("Close", icon=":material/close:", type="tertiary", on_click=state.select, args=(None,))
    say(rule_sentence(node))
    note(f"{rows_text(node)} of all · {impurity_text(node)}")
    if node.is_leaf:
        say(f"Why it stopped: {stop_at(study, node).text}")
    elif reason := why_sides_agree(node):
        say(reason)

    splits, surrogates, rows = st.tabs(["Competing splits", "Surrogates", "Rows"])
    with splits:
        _competing_splits(node, search.candidates())
    with surrogates:
        _surrogates(node)
    with rows:
        _contents(node)
        asked = [above.feature.name for above in node.path if not above.is_leaf]
        show_rows(study.dataset.table[search.has_row], first=[node.tree.target.name, *asked], height=260)


def _competing_splits(node: Node, candidates: list[Candidate]) -> None:
    if not candidates:
        note("No feature has a split that is allowed here and gains anything.")
        return
    shown, is_tie = candidates[:_MOST_CANDIDATES], sum(split.is_best for split in candidates) > 1

    def verdict(split: Candidate) -> str:
        if not split.is_best:
            return ""
        if not node.is_leaf and split.condition.feature is node.feature:
            return "chosen"
        return "tied" if is_tie else "best"

    small_table(
        ["Each feature's best split", "Gain", ""],
        [(split.condition.text(most_levels=3), figure_text(split.gain), verdict(split)) for split in shown],
    )
    remarks = [
        f"Gain is the fall in {node.tree.impurity_name} × {'weight' if node.tree.settings.class_weights else 'rows'}."
    ]
    if is_tie:
        remarks.append("A tie goes to the feature that comes first in the table.")
    if len(candidates) > len(shown):
        remarks.append(f"Not shown: {count_text(len(candidates) - len(shown), 'more feature')}.")
    if rough := [split.condition.feature.label for split in shown if split.rule["approximate"]]:
        remarks.append(
            f"The split on {list_text(rough)} is approximate: "
            f"with over {MOST_LEVELS_TRIED_IN_FULL} levels, not every subset is tried."
        )
    note(*remarks)
    if not node.is_leaf and node.feature.has_levels:
        for side, name in ((LEFT, "Left"), (RIGHT, "Right")):
            note(f"{name}: {', '.join(node.condition_for(side).level_labels)}")


def _surrogates(node: Node) -> None:
    if node.is_leaf:
        note("A leaf has no split, and so no surrogates.")
        return
    note(missing_rows_sentence(node))
    if len(node.rules) > 1:
        small_table(
            ["Left if", "Agrees", "Adjusted"],
            [
                (
                    node.condition_for(LEFT, rank).text(most_levels=6),
                    percent_text(rule["score"]),
                    f"{rule['adjusted']:.3f}",
                )
                for rank, rule in enumerate(node.rules)
                if rank
            ],
        )
        note(
            "Adjusted agreement is 0 for always following the majority, and 1 for a perfect copy of the split."
        )


def _contents(node: Node) -> None:
    if not node.tree.is_classifier:
        note(f"Mean {node.prediction_text}, standard deviation {number_text(node.spread)}.")
        return
    classes = zip(node.tree.target.level_labels, node.class_counts, node.probabilities, strict=True)
    small_table(
        ["Class", "Rows", "Probability"],
        [(label, f"{count:,}", f"{probability:.4f}") for label, count, probability in classes if count],
    )
