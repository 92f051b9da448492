"""Choosing features and classes. A choice is remembered by name, and gives way when other data lacks that name."""

from collections.abc import Mapping

import streamlit as st

from explorer.analysis.dependence.grid import features_with_values
from explorer.analysis.maps.plane import ranked_features
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui import state

ALL_CLASSES = ""  # no class has this name, as an empty cell is missing


def choose_feature(study: Study, label: str, key: str, besides: int | None = None) -> int:
    """The most used features come first."""
    usable = set(features_with_values(study.dataset)) - {besides}
    places = {
        study.tree.features[place].label: place for place in ranked_features(study.tree) if place in usable
    }
    return places[_choose(label, key, {name: name for name in places}, next(iter(places)))]


def choose_outputs(tree: Tree, all_allowed: bool = True) -> list[int]:
    """The indices of the classes to draw; [0] for regression."""
    if not tree.is_classifier:
        return [0]
    labels = tree.target.level_labels
    options = ({ALL_CLASSES: "All classes"} if all_allowed else {}) | {
        label: f"Class: {label}" for label in labels
    }
    # Of two classes, one is the mirror image of the other.
    default = labels[-1] if len(labels) == 2 or not all_allowed else ALL_CLASSES
    chosen = _choose("Class", "dependence_class", options, default)
    return list(range(len(labels))) if chosen == ALL_CLASSES else [labels.index(chosen)]


def switch(label: str, key: str, help: str, disabled: bool = False) -> bool:
    return st.toggle(label, key=key, help=help, disabled=disabled, persist_state="session") and not disabled


def _choose(label: str, key: str, options: Mapping[str, str], default: str) -> str:
    def remember(name: str) -> None:
        st.session_state[key] = name

    chosen = st.session_state.get(key, default)
    chosen = chosen if chosen in options else default
    st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        label_visibility="collapsed",
        width=200,
        **state.bound(f"{key}_box", chosen, remember),
    )
    return chosen
