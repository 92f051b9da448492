"""Choosing a feature, and a split on it, at one node. `page` begins the widgets' keys."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.search import Candidate, NodeSearch
from explorer.analysis.splits.words import shortfall_text
from explorer.model.numbers import figure_text
from explorer.ui import state
from explorer.ui.component import mount
from explorer.ui.splits.levels import choose_levels
from explorer.ui.splits.threshold import choose_threshold
from explorer.ui.splits.trial import HEIGHT, set_trial, trial
from explorer.ui.text import say


def choose_split(
    search: NodeSearch, feature: int, page: str, controls: DeltaGenerator, hints: bool = True
) -> float | tuple[int, ...] | None:
    """A threshold, or the codes of one side's levels. None unless both sides have rows."""
    column = search.dataset.features[feature]
    if not search.varies(feature):
        is_absent = not len(search.rows_with(feature))
        held = "is missing in every row" if is_absent else "has the same value in every row that has it"
        say(f"{column.label} {held} here, so it cannot split this node.")
        return None
    if column.kind == "category":
        return choose_levels(search, feature, f"{page}_levels", controls, hints=hints)
    return choose_threshold(search, feature, f"{page}_threshold", controls, hints=hints)


def _ranked_features(search: NodeSearch) -> list[int]:
    ranked = [split.feature for split in search.candidates()]
    return list(dict.fromkeys([*ranked, *range(len(search.dataset.features))]))


def choose_feature(search: NodeSearch, page: str, hints: bool = True, width: int = 230) -> int:
    """A menu of the features, best first; or without `hints`, in the table's order."""
    ranked = _ranked_features(search) if hints else list(range(len(search.dataset.features)))
    node = search.node
    by_label = {search.dataset.features[feature].label: feature for feature in ranked}
    label = trial(f"{page}_feature", search, hints)
    if label not in by_label:
        first = next(filter(search.varies, ranked), ranked[0])
        label = search.dataset.features[first].label if node.is_leaf else node.feature.label
    st.selectbox(
        "Feature",
        list(by_label),
        label_visibility="collapsed",
        width=width,
        **state.bound(f"{page}_feature_box", label, lambda chosen: set_trial(f"{page}_feature", chosen)),
    )
    return by_label[label]


def show_ranking(search: NodeSearch, chosen: int, page: str, height: str = HEIGHT) -> None:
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
        f"{page}_ranking",
        {"height": height, "entries": entries, "chosen": chosen},
        lambda event: set_trial(f"{page}_feature", features[event["feature"]].label),
    )
