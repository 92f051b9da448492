"""Setting rows aside to test the tree on: a seeded share, or a file."""

import streamlit as st

from explorer.analysis.scoring.held_out import file_in_use, with_test_file
from explorer.model.numbers import count_text
from explorer.model.study import GREATEST, Study
from explorer.ui import state
from explorer.ui.text import literal, note
from explorer.ui.uploads import uploader

USUAL_SHARE = 0.25


def choose_held_out(study: Study) -> None:
    """A button that says what is held out, and opens the controls."""
    file, rows = file_in_use(study), study.held_out
    label = "Hold rows out" if rows is None else f"Held out: {count_text(len(rows), 'row')}"
    with st.popover(label, key="holdout_menu"), st.container(width=380):
        kinds = {"none": "None: fit on all rows", "share": "A random share of the rows"}
        if study.source.test_file:
            kinds["file"] = f"The test file {literal(study.source.test_file.name)}"
        kind = "file" if file else "share" if study.choices.test_share else "none"
        st.radio(
            "Held-out rows",
            list(kinds),
            format_func=kinds.__getitem__,
            **state.bound("holdout_kind", kind, hold_out),
        )
        if kind == "share":
            _choose_share(study)
        if file:
            for remark in (*file.reading.notes, *(question.text for question in file.reading.questions)):
                note(remark)
        uploader("Or a test file with the same columns", "test_upload", _use_test_file)
        note("Held-out rows take no part in fitting, pruning or the choice of cp.")


def hold_out(kind: str) -> None:
    """Hold out "none", a "share" or the test "file"."""
    state.change(test_share=USUAL_SHARE if kind == "share" else 0.0, use_test_file=kind == "file")


def offer_to_hold_out(study: Study, key: str) -> None:
    with st.container(horizontal=True):
        if study.source.test_file:
            label = f"Use {literal(study.source.test_file.name)}"
            st.button(label, key=f"{key}_file", type="primary", on_click=hold_out, args=("file",))
        st.button(
            f"Hold out {USUAL_SHARE:.0%} of the rows", key=f"{key}_share", on_click=hold_out, args=("share",)
        )


def _choose_share(study: Study) -> None:
    left, right = st.columns([2, 1])
    percent = round(100 * study.choices.test_share)
    binding = state.bound("holdout_share", percent, lambda new: state.change(test_share=new / 100))
    left.slider("Share", min(5, percent), max(50, percent), step=5, format="%d%%", **binding)
    right.number_input(
        "Seed",
        0,
        GREATEST["test_seed"],
        help="Another seed holds out other rows.",
        **state.bound_to_choice("test_seed"),
    )


def _use_test_file(name: str, data: bytes) -> None:
    with state.refusing_bad_input():
        study = state.study()
        source = with_test_file(study, name, data, state.max_megabytes())
        state.adopt(source, study.choices.changed(use_test_file=True, test_share=0.0))
