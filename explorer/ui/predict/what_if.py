"""What would change a case's prediction."""

from functools import partial

import streamlit as st

from explorer.analysis.predicting.case import Case
from explorer.analysis.predicting.changes import (
    Change,
    changes_sentence,
    smallest_changes,
    wanted_leaves,
)
from explorer.cart.records import Flags
from explorer.figures.prediction import change_card
from explorer.figures.tree.diagram import Mark
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.predict.form import entry, scale_of
from explorer.ui.predict.one_case import STEP_HEIGHT, show_ways
from explorer.ui.progress import progress_bar
from explorer.ui.text import note, say


def show_changes(study: Study, case: Case) -> None:
    tree = study.tree
    if tree.root.is_leaf:
        say("Nothing would change it: the tree is only a root, and gives every case the same prediction.")
        return
    with st.container(horizontal=True):
        wanted, locked = _choose_goal(case), _choose_locks(case)
    with progress_bar("Searching the leaves…") as progress:
        changes = smallest_changes(case, partial(scale_of, study), wanted, locked, progress=progress)
    for number, change in enumerate(changes.found, 1):
        with st.container(
            horizontal=True,
            wrap=False,
            vertical_alignment="center",
            border=True,
            key=f"predict_change_{number}",
        ):
            st.html(change_card(case, change, number))
            st.button("Try it", key=f"predict_try_{number}", on_click=_make, args=(change,))
    say(changes_sentence(case, changes, bool(wanted.any()), bool(locked)))
    if changes.found:
        note(
            "Smallest means fewest features, and then the shortest move in standard deviations (another category "
            "or a filled blank counts as one). Each was checked by predicting it. They show how the tree behaves, "
            "not what causes what."
        )
        leaves = {change.case.leaf.number: number for number, change in enumerate(changes.found, 1)}
        marks = {leaf: Mark(note=f"change {number}") for leaf, number in leaves.items()}
        depth = max(number.bit_length() for number in (case.leaf.number, *leaves))
        show_ways(case, "predict_ways", 40 + STEP_HEIGHT * depth, marks, small=True)


def _choose_goal(case: Case) -> Flags:
    tree = case.tree
    if tree.is_classifier:
        others = {
            label: code for code, label in enumerate(tree.target.level_labels) if code != case.leaf.value
        }
        label = st.selectbox(
            "Change it to", list(others), None, placeholder="any other class", key="predict_class", width=220
        )
        return wanted_leaves(case, others.get(label or ""))
    ways = {"any": "any other value", "higher": "higher", "lower": "lower"}
    way = st.selectbox("Change it to", list(ways), format_func=ways.__getitem__, key="predict_way", width=160)
    if way == "any":
        return wanted_leaves(case)
    key = f"predict_than_{tree.target.label}"
    beyond = st.number_input(
        "than", value=None, format="%g", placeholder=case.leaf.prediction_text, key=key, width=160
    )
    return wanted_leaves(case, way, beyond)


def _choose_locks(case: Case) -> set[int]:
    now, structure = entry(), case.tree.structure
    asked = structure.splits["feature"].tolist()
    places = {
        case.tree.features[place].label: place for place in [*asked, *structure.used_features().tolist()]
    }
    locked = [label for label in now.locked if label in places]
    binding = state.bound("predict_locked", locked, partial(setattr, now, "locked"))
    st.multiselect("Locked features", list(places), placeholder="none: any feature may change", **binding)
    return {places[label] for label in locked}


def _make(change: Change) -> None:
    for move in change.moves:
        entry().set(move.condition.feature, move.cell)
