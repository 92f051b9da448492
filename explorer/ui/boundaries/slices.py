"""When the tree uses features that are not drawn: saying so, moving the slice, and fitting without them."""

import streamlit as st

from explorer.analysis.maps.notes import points_note, slice_note
from explorer.analysis.maps.plane import Points, row_reaching
from explorer.analysis.maps.regions import Regions
from explorer.figures.maps.marks import MOST_NUMBERED
from explorer.model.node import Node
from explorer.model.numbers import list_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.plane import plane_choice
from explorer.ui.text import note

_BEFORE_FIT = "boundaries_before_fit"


def offer_node_actions(study: Study, regions: Regions, node: Node | None) -> None:
    if not node:
        return

    def move_slice() -> None:
        plane_choice().row = (
            int(study.dataset.table.index[row_reaching(node, study.dataset, regions.plane)]) + 1
        )

    if regions.is_slice and node.rows and node.place not in regions.boxes_of:
        st.button("Slice through one of its rows", type="primary", on_click=move_slice)
    st.button("Clear", icon=":material/close:", type="tertiary", on_click=state.select, args=(None,))


def explain_slice(study: Study, regions: Regions, points: Points | None, numbered: bool) -> None:
    before = _features_before_fit(study)
    remarks = [slice_note(regions)]
    if before:
        remarks.append(f"On every page the tree is now fitted on {list_text(study.choices.features)} alone.")
    if len(regions.boxes_of) < len(regions.tree.structure.nodes) and regions.is_slice:
        remarks.append("Faint rows and nodes lie off the slice.")
    if points:
        remarks.append(points_note(regions, points))
    if points and study.held_out is not None:
        remarks.append("Held-out rows are not drawn.")
    if numbered and len(regions.lines) > MOST_NUMBERED:
        remarks.append(f"The first {MOST_NUMBERED} lines are numbered.")
    with st.container(horizontal=True, vertical_alignment="center", key="boundaries_slice"):
        note(*remarks)
        if regions.is_slice:
            _choose_row(study)
            _offer_fit(study, regions)
        elif before:
            st.button(f"Back to {len(before):,} features", on_click=lambda: state.change(features=before))


def _choose_row(study: Study) -> None:
    rows, choice = study.dataset.table.index, plane_choice()

    def choose(row: int | None) -> None:
        if row is None or row - 1 in rows:
            state.visit().problem, choice.row = None, row
        else:
            state.visit().problem = (
                f"Row {row:,} is not a training row: there is no such row, or it is held out or has no "
                f"{study.tree.target.label}. Choose another, from {rows.min() + 1:,} to {rows.max() + 1:,}."
            )

    st.number_input(
        "Slice through row",
        value=None,
        step=1,
        placeholder="Slice through row…",
        label_visibility="collapsed",
        width=180,
        **state.bound(
            "boundaries_row", choice.row if choice.row and choice.row - 1 in rows else None, choose
        ),
    )


def _offer_fit(study: Study, regions: Regions) -> None:
    names = tuple(axis.column.name for axis in regions.plane.axes)

    def fit() -> None:
        before = _features_before_fit(study) or study.choices.features
        plane_choice().features = names
        state.select(None)
        state.change(features=tuple(name for name in study.choices.features if name in names))
        st.session_state[_BEFORE_FIT] = _subject(state.study()), before

    st.button(
        "Fit on just these two" if len(names) == 2 else "Fit on just this one",
        help="Grows a different tree, which knows no other feature. Every page then shows that tree.",
        on_click=fit,
    )


def _features_before_fit(study: Study) -> tuple[str, ...]:
    """Empty unless the features are still as "Fit on just these two" left them."""
    subject, features = st.session_state.get(_BEFORE_FIT, (None, ()))
    return features if subject == _subject(study) else ()


def _subject(study: Study) -> tuple[object, ...]:
    return study.source.key, study.choices.target, study.choices.features
