"""What the threshold drag and the level mover share: the visitor's trial split."""

import weakref
from collections.abc import Hashable
from typing import Any

import streamlit as st

from explorer.analysis.search import NodeSearch

HEIGHT = "max(400px, 100vh - 265px)"  # leaves room for a title, a row of controls and a sentence


def trial(key: str, search: NodeSearch, *about: Hashable) -> Any:
    """st.session_state[key], which goes back to None when the node's rows or `about` change.

    A value that was set along with that change, as a lesson sets it, is kept.
    """
    path = tuple(node.condition.text() for node in search.node.path[1:])
    subject = weakref.ref(search.dataset), path, about
    value = st.session_state.get(key)
    last_subject, last_value = st.session_state.get(f"{key}_seen", (subject, None))
    if subject != last_subject and value == last_value:
        value = st.session_state[key] = None
    st.session_state[f"{key}_seen"] = subject, value
    return value


def set_trial(key: str, value: Any) -> None:
    """For a visitor's gesture, which is about what they are looking at."""
    subject, _ = st.session_state[f"{key}_seen"]
    st.session_state.update({key: value, f"{key}_seen": (subject, value)})


def back_to_best(key: str, best: Any, is_there: bool) -> None:
    st.button(
        "Best",
        icon=":material/undo:",
        key=f"{key}_best",
        help="Go to this feature's best split.",
        disabled=is_there,
        on_click=set_trial,
        args=(key, best),
    )
