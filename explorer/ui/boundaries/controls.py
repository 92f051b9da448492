"""Which picture of the plane to show, and what to draw on it."""

from dataclasses import dataclass

import streamlit as st

from explorer.analysis.maps.plane import MARGIN, Plane
from explorer.model.tree import Tree
from explorer.ui import state
from explorer.ui.views import view_switch

_STEPS_MARGIN, _FAR_MARGIN = 0.12, 0.5


@dataclass(frozen=True)
class View:
    in_3d: bool
    probability_of: int | None
    rows: bool
    lines: bool
    labels: bool
    margin: float  # how far the axes reach past the training rows, as a share of their range


def choose_view(tree: Tree, plane: Plane) -> View:
    if tree.is_classifier:
        kind = view_switch({"classes": "Classes", "probability": "Probability"}, "boundaries_view")
    elif plane.is_step_fit:
        kind = "steps"
    else:
        kind = view_switch({"heat": "Heat map", "3d": "3D steps"}, "boundaries_surface")
    probability_of = _choose_class(tree) if kind == "probability" else None

    def switch(label: str, name: str, value: bool = True, disabled: bool = False) -> bool:
        return st.checkbox(label, value, key=f"boundaries_{name}", disabled=disabled, persist_state="session")

    with st.popover("Show", key="boundaries_show"):
        rows = switch("Rows", "rows")
        lines = switch("Numbered split lines", "lines", disabled=kind == "3d")
        labels = switch("Each region's prediction", "labels", disabled=kind in ("3d", "steps"))
        only_levels = all(axis.column.has_levels for axis in plane.axes)
        far = switch("Far beyond the data", "beyond", False, disabled=only_levels)
    margin = _FAR_MARGIN if far else _STEPS_MARGIN if kind == "steps" else MARGIN
    return View(kind == "3d", probability_of, rows, lines and kind != "3d", labels, margin)


def _choose_class(tree: Tree) -> int:
    """The class last chosen if this target has it; else the second, which of two is usually the event."""
    labels = tree.target.level_labels
    last = st.session_state.get("boundaries_class")
    label = last if last in labels else labels[1]
    binding = state.bound(
        "boundaries_class_menu", label, lambda new: st.session_state.update(boundaries_class=new)
    )
    st.selectbox("Class", labels, label_visibility="collapsed", width=135, **binding)
    return labels.index(label)
