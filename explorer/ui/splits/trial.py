"""What the threshold drag and the level mover share: the visitor's trial split, and the cards that describe it."""

import weakref
from collections.abc import Hashable
from typing import Any

import streamlit as st

from explorer.analysis.arithmetic import cost_working
from explorer.analysis.division import Division, Side
from explorer.analysis.search import NodeSearch
from explorer.analysis.split_sentences import verdict
from explorer.figures.lanes import Lane, by_lane
from explorer.model.conditions import Condition
from explorer.model.numbers import count_text, figure_text

HEIGHT = "max(400px, 100vh - 265px)"  # leaves room for a title, a row of controls and a sentence
_LONGEST_TITLE = 36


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


def lane_shares(lanes: list[Lane], side: Side) -> list[float]:
    return [round(share, 3) for share in by_lane(lanes, side.shares)]


def cards(
    search: NodeSearch, feature: int, division: Division, lanes: list[Lane], hints: bool
) -> dict[str, Any]:
    """What web/splitter.js shows of a division."""
    return {
        "titles": [
            _title(condition) if side.rows else "Nothing on this side"
            for condition, side in zip(division.conditions, division.sides, strict=True)
        ],
        "facts": [_facts(side) for side in division.sides],
        "shares": [lane_shares(lanes, side) for side in division.sides],
        "working": cost_working(division, brief=True),
        "cost": figure_text(division.cost),
        "gain": figure_text(division.gain),
        "verdict": verdict(search, feature, division) if hints else "the higher the better",
    }


def _title(condition: Condition) -> str:
    """The fullest wording that fits a card."""
    title = condition.text(most_levels=3)
    if len(title) <= _LONGEST_TITLE:
        return title
    shorter = (condition.test_text(most_levels=most).removeprefix("= ") for most in (3, 2, 1))
    return next((text for text in shorter if len(text) <= _LONGEST_TITLE), title)


def _facts(side: Side) -> str:
    tree, facts = side.tree, [count_text(side.rows, "row")]
    if side.rows:
        if not tree.is_classifier:
            facts.append(f"mean {tree.prediction_text(side.mean)}")
        elif tree.settings.class_weights:
            facts.append(f"weight {figure_text(side.weight)}")
        facts.append(f"{tree.impurity_name} {figure_text(side.impurity)}")
    return " · ".join(facts)
