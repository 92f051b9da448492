"""Entering, moving through and leaving the course. Meanwhile the visitor's own session is put aside, untouched."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from explorer.lessons.course import Place
from explorer.lessons.lesson import Question, Step
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.navigation import page_path
from explorer.ui.plane import plane_choice
from explorer.ui.predict.form import entry
from explorer.ui.stability.deleted import delete_only

# The beginnings of the keys that belong to the window, whichever data it shows.
_SHARED = ("arrived", "address", "menu_keys", "presenting", "upload_", "course_")

# The browser keeps a widget's value unless it is given another, so a step sets every view of its page.
_PLAIN_VIEWS: dict[str, dict[str, Any]] = {
    "tree": {"tree_view": "plain", "tree_tab": "Rules"},
    "splits": {"splits_view": "search", "splits_against_rest": False},
    "boundaries": {
        "boundaries_view": "classes",
        "boundaries_surface": "heat",
        "boundaries_rows": True,
        "boundaries_lines": True,
        "boundaries_labels": True,
        "boundaries_beyond": False,
        "boundaries_tab": "Splits in order",
    },
    "importance": {"importance_scale": "raw", "importance_tab": "Working"},
    "dependence": {
        "dependence_rows": False,
        "dependence_centred": False,
        "dependence_forest": False,
        "dependence_shape": "map",
    },
    "pruning": {"pruning_view": "prune", "pruning_shows_map": False, "pruning_prune_too": False},
    "instability": {
        "instability_view": "delete",
        "instability_show": "both",
        "instability_part": "boundaries",
    },
    "forest": {"forest_view": "compare", "forest_faint": False},
    "predict": {"predict_view": "path", "predict_others": False},
}


@dataclass
class Sitting:
    """One step, as it is being taken."""

    place: Place
    loaded: Study  # as the step set it up
    turn: int = 0  # how often they have asked for another question
    question: Question | None = None
    picked: str | None = None  # their answer to it


def sitting() -> Sitting | None:
    return st.session_state.get("course_sitting")


def last_place() -> Place | None:
    return st.session_state.get("course_last")


def go_to(place: Place | None, notice: str | None = None) -> None:
    """None leaves the course. It takes effect in `arrive`, once every other widget has had its say."""
    st.session_state["course_wanted"] = place, notice


def arrive(page: str) -> None:
    """Make the move that was asked for, if any. `page` is the name of the page that is open.

    Another click can stop a run at any line, so the wish stands until the end, and all before it can be done twice.
    """
    if "course_wanted" not in st.session_state:
        return
    place, notice = st.session_state["course_wanted"]
    if page != (wanted := place.step.page if place else "lessons"):
        st.switch_page(page_path(wanted))
    if place:
        _open(place)
    else:
        _leave()
    state.visit().problem, state.visit().notice = None, notice
    del st.session_state["course_wanted"]


def _keys_of_pages() -> list[str]:
    return [key for key in map(str, st.session_state) if not key.startswith(_SHARED)]


def _empty_session() -> None:
    for key in _keys_of_pages():
        del st.session_state[key]


def _open(place: Place) -> None:
    before = sitting()
    study = place.step.setup.study(before.loaded if before else None)
    if "course_own" not in st.session_state:
        st.session_state["course_own"] = {key: st.session_state[key] for key in _keys_of_pages()}
    _empty_session()
    st.session_state.update(
        visit=state.Visit(study, selected=place.step.node), course_sitting=Sitting(place, study)
    )
    st.session_state["course_last"] = place
    _set_scene(place.step, study)


def _set_scene(step: Step, study: Study) -> None:
    views = {key: value(study) if callable(value) else value for key, value in step.views.items()}
    st.session_state.update(_PLAIN_VIEWS[step.page] | views)
    plane_choice().features = step.axes
    if step.deleted:
        delete_only(step.deleted)
    if isinstance(step.case, int):
        entry().start_from(step.case)
    elif step.case:
        for column in study.tree.features:
            entry().set(column, step.case[column.name])


def _leave() -> None:
    if "course_own" in st.session_state:
        _empty_session()
        st.session_state.update(st.session_state["course_own"], course_sitting=None)
        del st.session_state["course_own"]
