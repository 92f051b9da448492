"""The top of the sidebar: which data, and what to predict from what."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from explorer.data.catalogue import EXAMPLES
from explorer.data.source import example_source
from explorer.data.suggest import left_out_by_default
from explorer.ui import state
from explorer.ui.text import literal, note

_GENERATOR_CONTROLS: dict[str, Callable[..., Any]] = {
    "rows": partial(
        st.select_slider,
        "Rows",
        [20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 30_000, 100_000],
        format_func="{:,}".format,
    ),
    "noise": partial(st.slider, "Noise", 0.0, 1.0, step=0.02),
    "angle": partial(st.slider, "Angle", 0, 180, step=5, format="%d°"),
    "seed": partial(st.number_input, "Seed", 0, 10**6, help="Another seed draws other rows."),
}


def choose_data() -> None:
    source, own = state.study().source, state.visit().own_source
    titles = ({own.key: own.title} if own else {}) | {key: example.title for key, example in EXAMPLES.items()}

    def switch(key: str) -> None:
        state.use_source(own if own and key == own.key else example_source(key))

    st.selectbox(
        "Data", list(titles), format_func=titles.__getitem__, **state.bound("source", source.key, switch)
    )
    if source.example:
        st.caption(f"{literal(source.example.description)} :small[{literal(source.example.credit)}.]")
    else:
        note(f"{len(source.table):,} rows, {source.table.shape[1]:,} columns")
    with st.container(key="upload_area"):
        _uploader()
    if source.controls:
        _generator_controls()


def _uploader() -> None:
    # A new key empties the widget, so that it never names a file that is not the one in use.
    key = f"upload_{st.session_state.get('uploads', 0)}"

    def take_file() -> None:
        if file := st.session_state[key]:
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            state.open_file(file.name, file.getvalue())

    st.file_uploader("Upload your own file", key=key, on_change=take_file, label_visibility="collapsed")


def _generator_controls() -> None:
    source = state.study().source

    def regenerate(name: str, value: float) -> None:
        state.use_source(example_source(source.key, **{**source.controls, name: value}))

    names = [name for name in _GENERATOR_CONTROLS if name in source.controls]
    for name, column in zip(names, [*st.columns(2), *st.columns(2)], strict=False):
        with column:
            _GENERATOR_CONTROLS[name](
                **state.bound(f"generator_{name}", source.controls[name], partial(regenerate, name))
            )


def choose_columns() -> None:
    study = state.study()
    st.selectbox(
        "Target",
        list(study.source.table.columns),
        help="The column that the tree predicts.",
        **state.bound("target", study.choices.target, state.change_target),
    )
    st.segmented_control(
        "Task",
        ["classification", "regression"],
        format_func=str.capitalize,
        required=True,
        width="stretch",
        label_visibility="collapsed",
        **state.bound("task", study.choices.task, lambda task: state.change(task=task, class_weights=None)),
    )
    _choose_features()


def _choose_features() -> None:
    choices = state.study().choices
    others = [name for name in state.study().source.table.columns if name != choices.target]

    def use(chosen: list[str]) -> None:
        # Ties go to the first feature, so they keep the table's order, not the order of the clicks.
        state.change(features=tuple(filter(set(chosen).__contains__, others)))

    with st.popover(
        f"Features: {len(choices.features):,} of {len(others):,}", width="stretch", key="feature_list"
    ):
        st.multiselect("Features", others, width=420, **state.bound("features", list(choices.features), use))
        if len(others) > 6:
            st.selectbox(
                "Start again from one feature",
                others,
                placeholder="Choose a feature",
                **state.bound("only_feature", None, lambda name: use([name])),
            )
        for name, reason in left_out().items():
            note(f"{name} is left out because {reason}.")


def left_out() -> dict[str, str]:
    """The columns that were left out by default and are still out, each with the reason."""
    study = state.study()
    reasons = study.data_memory.get(
        "left out", lambda: left_out_by_default(study.source.table, study.choices.target)
    )
    return {name: reason for name, reason in reasons.items() if name not in study.choices.features}
