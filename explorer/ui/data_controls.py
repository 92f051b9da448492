"""The top of the sidebar: which data, and what to predict from what."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.analysis.table.giveaway import giveaways_of
from explorer.analysis.table.profile import size_text
from explorer.data.catalogue import EXAMPLES
from explorer.data.generators import GREATEST, ROW_COUNTS
from explorer.data.source import example_source
from explorer.data.suggest import left_out_by_default
from explorer.errors import InputError
from explorer.model.numbers import count_text
from explorer.ui import state
from explorer.ui.navigation import page_path
from explorer.ui.text import literal, note
from explorer.ui.uploads import uploader

_GENERATOR_CONTROLS: dict[str, Callable[..., Any]] = {
    "rows": partial(st.select_slider, "Rows", ROW_COUNTS, format_func="{:,}".format),
    "noise": partial(st.slider, "Noise", 0.0, GREATEST["noise"], step=0.02),
    "angle": partial(st.slider, "Angle", 0, GREATEST["angle"], step=5, format="%d°"),
    "seed": partial(st.number_input, "Seed", 0, GREATEST["seed"], help="Another seed draws other rows."),
}
_DATA_PAGE = page_path("data")


def choose_data() -> None:
    source, past, titles = state.study().source, state.visit().past, _titles()

    def switch(key: str) -> None:
        state.use_source(past[key][0] if key in past else example_source(key))

    # The browser knows an option by its title, so it must be told when the same file gets another name.
    if st.session_state.get("source_title") != titles[source.key]:
        st.session_state.update(source=source.key, source_title=titles[source.key])
    st.selectbox(
        "Data", list(titles), format_func=titles.__getitem__, **state.bound("source", source.key, switch)
    )
    if source.example:
        st.caption(f"{literal(source.example.description)} :small[{literal(source.example.credit)}.]")
    else:
        note(size_text(source.table))
    _point_to_data_page()
    with st.container(key="upload_area"):
        uploader("Upload your own file", "upload", state.open_file, label_visibility="collapsed")
    names = [name for name in _GENERATOR_CONTROLS if name in source.controls]
    for pair in filter(None, (names[:2], names[2:])):
        for name, column in zip(pair, st.columns(2), strict=False):
            with column:
                choose_for_generator(name)


def _titles() -> dict[str, str]:
    """The user's files, latest first, and then the examples. A menu cannot tell equal titles apart."""
    examples = {key: example.title for key, example in EXAMPLES.items()}
    own: dict[str, str] = {}
    for key, (source, _) in reversed(state.visit().past.items()):
        if not source.example:
            title = source.title + " (your file)" * (source.title in examples.values())
            own[key] = title + " (earlier)" * (title in own.values())
    return own | examples


def _point_to_data_page() -> None:
    """Whatever the reader assumed or changed is a click away from every page."""
    study, refused = state.study(), state.visit().refused
    source = study.source
    reading = source.file.reading if source.file and not source.is_as_shipped else None
    questions, notes = (reading.questions, reading.notes) if reading else ((), ())
    giveaways = [] if source.is_as_shipped else giveaways_of(study)
    counts = {
        "open question": len(questions),
        "warning": len(giveaways),
        "note": len(notes),
        "edit": len(source.edits),
    }
    with st.container(key="data_link"):
        if refused:
            st.page_link(_DATA_PAGE, label="Try that file another way", icon=":material/build:")
        if parts := [count_text(count, noun) for noun, count in counts.items() if count]:
            label, urgent = ", ".join(parts), questions or giveaways
            st.page_link(
                _DATA_PAGE,
                label=f":orange[**{label}**]" if urgent else label,
                icon=":material/warning:" if urgent else ":material/info:",
            )


def choose_for_generator(name: str) -> None:
    source = state.study().source

    def regenerate(value: float) -> None:
        with state.refusing_bad_input():
            if source.edits:
                raise InputError(
                    "New rows would replace your edits. Undo them first, under “Edit rows” on the Data page."
                )
            fresh = example_source(source.key, **{**source.controls, name: value})
            fresh = replace(fresh, test_file=source.test_file)
            options = source.options
            state.change_source(
                lambda _: fresh.read_again(options) if options.types or options.names else fresh
            )

    _GENERATOR_CONTROLS[name](**state.bound(f"generator_{name}", source.controls[name], regenerate))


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


def in_table_order(names: Iterable[str]) -> tuple[str, ...]:
    """Ties go to the first feature, so features keep the table's order, not the order of the clicks."""
    return tuple(filter(set(names).__contains__, state.study().source.table.columns))


def use_features(names: Iterable[str]) -> None:
    state.change(features=in_table_order(names))


def _choose_features() -> None:
    choices = state.study().choices
    others = [name for name in state.study().source.table.columns if name != choices.target]

    with st.popover(
        f"Features: {len(choices.features):,} of {len(others):,}", width="stretch", key="feature_list"
    ):
        st.multiselect(
            "Features", others, width=420, **state.bound("features", list(choices.features), use_features)
        )
        if len(others) > 6:
            st.selectbox(
                "Start again from one feature",
                others,
                placeholder="Choose a feature",
                **state.bound("only_feature", None, lambda name: use_features([name])),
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
