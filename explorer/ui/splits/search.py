"""The search at one node: a split to try, the features' ranking, and the arithmetic."""

import html
from typing import Any

import streamlit as st

from explorer.analysis.arithmetic import arithmetic, arithmetic_notes, figure_text
from explorer.analysis.division import Division, divide
from explorer.analysis.explain import why_it_stopped
from explorer.analysis.search import Candidate, NodeSearch
from explorer.analysis.split_sentences import shortfall_text, winner_sentence
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.component import mount
from explorer.ui.splits.levels import choose_levels, note_levels
from explorer.ui.splits.nodes import choose_node
from explorer.ui.splits.threshold import choose_threshold, note_thresholds
from explorer.ui.splits.trial import HEIGHT, set_trial, trial
from explorer.ui.text import heading, note, say


def show_search(study: Study) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center", key="splits_controls")
    with controls:
        node = choose_node()
        search = study.memory.get(("search", node.number), lambda: NodeSearch(study.dataset, node))
        feature = _choose_feature(search)
    column = study.dataset.features[feature]
    n_present = len(search.rows_with(feature))

    with st.container(horizontal=True, gap="small"):
        with st.container():
            chosen: float | tuple[int, ...] | None
            if not search.varies(feature):
                held = (
                    "has the same value in every row that has it" if n_present else "is missing in every row"
                )
                say(f"{column.label} {held} here, so it cannot split this node.")
                chosen = None
            elif column.kind == "category":
                chosen = choose_levels(search, feature, "splits_levels", controls)
            else:
                chosen = choose_threshold(search, feature, "splits_threshold", controls)
        with st.container(width=270):
            _show_ranking(search, feature)

    say(f"{winner_sentence(search)} {_what_the_tree_did(study, search)}")
    if 0 < n_present < node.rows:
        note(
            f"Left out of the picture and the cost: {count_text(node.rows - n_present, 'row')} without {column.label}."
        )
    (note_levels if column.kind == "category" else note_thresholds)(search, feature)
    if chosen is not None:
        _show_arithmetic(search, divide(search, feature, chosen))


def _ranked_features(search: NodeSearch) -> list[int]:
    ranked = [split.feature for split in search.candidates()]
    return list(dict.fromkeys([*ranked, *range(len(search.dataset.features))]))


def _choose_feature(search: NodeSearch) -> int:
    ranked, node = _ranked_features(search), search.node
    by_label = {search.dataset.features[feature].label: feature for feature in ranked}
    label = trial("splits_feature", search)
    if label not in by_label:
        first = next(filter(search.varies, ranked), ranked[0])
        label = search.dataset.features[first].label if node.is_leaf else node.feature.label
    st.selectbox(
        "Feature",
        list(by_label),
        label_visibility="collapsed",
        width=230,
        **state.bound("splits_feature_box", label, lambda chosen: set_trial("splits_feature", chosen)),
    )
    return by_label[label]


def _show_ranking(search: NodeSearch, chosen: int) -> None:
    features, candidates = search.dataset.features, search.candidates()
    is_tie = sum(split.is_best for split in candidates) > 1

    def entry(split: Candidate) -> dict[str, Any]:
        winner = candidates[0]
        if split is winner:
            standing = "tied, first" if is_tie else "winner"
        else:
            standing = "tied" if split.is_best else f"{shortfall_text(split.gain, winner.gain)} less"
        return {
            "feature": split.feature,
            "name": split.condition.text(most_levels=2)
            + " (approximate)" * bool(split.rule["approximate"])
            + f" ({split.n_missing:,}\N{NO-BREAK SPACE}missing)" * bool(split.n_missing),
            "gain": figure_text(split.gain),
            "length": split.gain / winner.gain,
            "standing": standing,
            "best": split.is_best,
        }

    no_split = {"gain": "", "length": 0, "standing": "no split", "best": False}
    entries = [entry(split) for split in candidates] + [
        {"feature": feature, "name": features[feature].label} | no_split
        for feature in _ranked_features(search)[len(candidates) :]
    ]
    mount(
        "contenders",
        "splits_ranking",
        {"height": HEIGHT, "entries": entries, "chosen": chosen},
        lambda event: set_trial("splits_feature", features[event["feature"]].label),
    )


def _what_the_tree_did(study: Study, search: NodeSearch) -> str:
    node = search.node
    if node.tree.by_hand:
        return (
            "You left this node a leaf."
            if node.is_leaf
            else f"You split it by {node.children[0].condition.text(most_levels=3)}."
        )
    if not node.is_leaf:
        return ""
    return f"The node stays a leaf. {study.memory.get(('stop', node.number), lambda: why_it_stopped(search)).text}"


def _show_arithmetic(search: NodeSearch, division: Division) -> None:
    heading("The arithmetic", level=2)
    rows = "".join(
        "<tr><th>{}<small>{}</small></th><td>{}</td><td>= {}</td></tr>".format(*map(html.escape, line))
        for line in arithmetic(search, division)
    )
    st.html(f'<table class="arithmetic">{rows}</table>')
    note(" ".join(arithmetic_notes(search, division)))
