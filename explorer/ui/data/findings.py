"""What the user should know before trusting the tree, each with its cure a click away."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from explorer.analysis.table.giveaway import MOST_ROWS, giveaway_sentence, giveaways_of
from explorer.analysis.table.profile import rows_without_target_sentence, suggestion_sentence
from explorer.data.reading import Question, Reading
from explorer.model.numbers import count_text, list_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.data import changes
from explorer.ui.data.memory import remembered
from explorer.ui.data_controls import left_out, use_features
from explorer.ui.text import literal, note

_MOST_ON_TOP, _MOST_QUESTIONS, _MOST_LINES = 2, 30, 6


def show_urgent(study: Study) -> None:
    """The first few questions and warnings, which go above the columns."""
    reading = study.source.file.reading if study.source.file else None
    if reading:
        ask(reading, reading.questions[:_MOST_ON_TOP], "open")
        if (more := len(reading.questions) - _MOST_ON_TOP) > 0:
            _link(f"{count_text(more, 'more question')}", "data_more_questions", data_view="reading")
    if names := giveaways_of(study):
        with st.container(horizontal=True, vertical_alignment="center", key="data_card_giveaway"):
            text = giveaway_sentence(names[0], study.choices.target)
            if len(names) > 1:
                text += f" The same goes for {list_text([f'“{name}”' for name in names[1:]], most=3)}."
            if study.dataset.sample.n_rows > MOST_ROWS:
                text += f" (Judged on a sample of {MOST_ROWS:,} rows.)"
            note(text)
            st.button(
                "Leave it out",
                key="data_leave_out",
                type="primary",
                on_click=changes.set_type,
                args=(names[0], changes.IGNORED),
            )


def ask(reading: Reading, questions: Sequence[Question], kind: str) -> None:
    for place, question in enumerate(questions[:_MOST_QUESTIONS]):
        with st.container(horizontal=True, vertical_alignment="center", key=f"data_card_{kind}_{place}"):
            note(question.text)
            for choice in question.choices:
                in_force = choice.value == question.assumed
                st.button(
                    literal(choice.label) + (" (assumed)" if in_force and kind == "open" else ""),
                    icon=":material/check:" if in_force else None,
                    # By name, so that a double click cannot answer the next question too.
                    key=f"data_answer_{kind}_{question.key}_{choice.value}",
                    on_click=partial(changes.read_again, reading.options_for(question, choice.value)),
                )
    if len(questions) > _MOST_QUESTIONS:
        note(f"The first {_MOST_QUESTIONS} of {len(questions):,}.")


def show_remarks(study: Study) -> None:
    source, choices = study.source, study.choices
    notes = source.file.reading.notes if source.file else ()
    for text in notes[:_MOST_LINES]:
        note(text)
    if len(notes) > _MOST_LINES:
        _link(f"All {len(notes):,} notes", "data_more_notes", data_view="reading")
    if not source.example:
        target, sentence = remembered(study, "suggestion", lambda: suggestion_sentence(source))
        with _remark(sentence + " You can choose another in the sidebar." * (target == choices.target)):
            if target != choices.target:
                st.button("Predict it", type="tertiary", on_click=state.change_target, args=(target,))
    if study.dataset.n_without_target:
        with _remark(rows_without_target_sentence(study)):
            _link("Show them", "data_show_rows", data_view="rows", data_filter="no target")
    reasons = left_out()
    for place, (name, reason) in enumerate(list(reasons.items())[:_MOST_LINES]):
        with _remark(f"“{name}” is left out because {reason}."):
            st.button(
                "Use it anyway",
                type="tertiary",
                key=f"data_put_back_{place}",
                on_click=use_features,
                args=([*choices.features, name],),
            )
    if len(reasons) > _MOST_LINES:
        note(f"Left out as well, and marked in the list: {list_text(list(reasons)[_MOST_LINES:], most=8)}.")


def _remark(text: str) -> st.delta_generator.DeltaGenerator:
    line = st.container(horizontal=True, vertical_alignment="center")
    with line:
        note(text)
    return line


def _link(label: str, key: str, **view: str) -> None:
    st.button(label, key=key, type="tertiary", on_click=lambda: st.session_state.update(view))
