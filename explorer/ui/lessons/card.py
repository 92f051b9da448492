"""The sidebar during a lesson: what the step says or asks, the controls that it offers, and the way on."""

import html
import re
from functools import partial

import streamlit as st

from explorer.lessons.course import Place
from explorer.lessons.lesson import Question, Scene
from explorer.model.study import Study
from explorer.ui import data_controls, state, tree_controls
from explorer.ui.component import add_style, mount
from explorer.ui.lessons.session import Sitting, go_to
from explorer.ui.navigation import TITLES, page_path
from explorer.ui.stability.bootstrap import current_bootstrap
from explorer.ui.stability.deleted import current_deletion
from explorer.ui.stability.forest_views import grown_forest
from explorer.ui.text import heading, literal, note, say


def show_card(now: Sitting, page: str) -> None:
    """`page` is the name of the page that is open."""
    place, step, study = now.place, now.place.step, state.study()
    add_style("lessons.css")
    with st.container(key="lesson_card"):
        with st.container(key="lesson_title"):
            note(f"Lesson {place.lesson_number}, step {place.number} of {len(place.lesson.steps)}")
            heading(place.lesson.title, 2)
        words, controls = st.container(key="lesson_words"), st.container(key="lesson_controls")
        with st.container(key="lesson_buttons"):
            _offer_moves(place, page)
            mount("lesson_keys", "course_keys", f"{place.lesson.key} {place.number}")
    if not step.holds_for(study, now.loaded):
        with words:
            say("The data or the settings are no longer this step's, so its words would not be true.")
            note("What you change in a lesson lasts for that step only. To keep a change, leave first.")
            st.button(
                "Put the step back", key="course_restore", type="primary", on_click=go_to, args=(place,)
            )
        return
    with controls:
        for name in step.controls:
            if name in study.source.controls:
                data_controls.choose_for_generator(name)
            else:
                tree_controls.CONTROLS[name]()
    with words:
        written = step.write(scene_of(study, now.turn))
        if isinstance(written, Question):
            _ask(now, written)
        else:
            say(_unbroken(written))


def scene_of(study: Study, turn: int) -> Scene:
    """The very forest, deletion and resamples that the pages show."""
    forest, deletion = partial(grown_forest, study), partial(current_deletion, study)
    return Scene(study, forest, deletion, partial(current_bootstrap, study), turn)


def _unbroken(text: str) -> str:
    """A line does not end in the middle of a condition or a product."""
    return re.sub(
        r" [<≤≥×] |(?<=\w) = | log₂", lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text
    )


def _offer_moves(place: Place, page: str) -> None:
    before, after = place.moved(-1), place.moved(1)
    if page != place.step.page:
        st.page_link(
            page_path(place.step.page),
            label=f"This step is on **{TITLES[place.step.page]}**",
            icon=":material/undo:",
        )
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.button("Back", key="course_back", disabled=not before, on_click=go_to, args=(before,))
        st.button(
            "Finish" if not after else "Next lesson" if place.ends_lesson else "Next",
            key="course_next",
            type="primary",
            width="stretch",
            on_click=go_to,
            args=(after,),
        )
    with st.container(horizontal=True, wrap=False, horizontal_alignment="distribute"):
        st.button(
            "Reset step",
            key="course_reset",
            icon=":material/restart_alt:",
            type="tertiary",
            on_click=go_to,
            args=(place,),
        )
        st.button(
            "Leave",
            key="course_leave",
            icon=":material/logout:",
            type="tertiary",
            on_click=go_to,
            args=(None,),
        )


def _ask(now: Sitting, question: Question) -> None:
    if question != now.question:
        now.question, now.picked = question, None
        state.select(question.node)

    def pick(option: str) -> None:
        now.picked = option
        state.select(question.node or question.answer_node)

    def take_turn() -> None:
        now.turn += 1

    say(_unbroken(question.prompt))
    st.radio(
        "Your answer",
        question.options,
        index=None,
        format_func=literal,
        label_visibility="collapsed",
        **state.bound("lesson_answer", now.picked, pick),
    )
    if now.picked is None:
        return
    is_right = now.picked == question.answer
    kind, verdict = ("right", "✓ Right.") if is_right else ("wrong", f"✗ The answer is “{question.answer}”.")
    verdict, reason = (html.escape(_unbroken(text)) for text in (verdict, question.reason))
    st.html(f'<p class="feedback {kind}" role="status"><b>{verdict}</b> {reason}</p>')
    if question.has_others:
        st.button(
            "Another question",
            key="course_another",
            icon=":material/casino:",
            type="tertiary",
            on_click=take_turn,
        )
