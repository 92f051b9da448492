"""What the Data page's controls do. Each change either happens whole, or is refused with a message."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import streamlit as st

from explorer.data.columns import kind_of
from explorer.data.edits import Edit
from explorer.data.reading import ReadOptions
from explorer.data.reading.limits import MEGABYTE
from explorer.data.reading.names import split_names
from explorer.data.retyping import retyped
from explorer.data.source import Source
from explorer.ui import state
from explorer.ui.data_controls import in_table_order, use_features

IGNORED = "ignored"


def read_again(options: ReadOptions) -> None:
    _reading(lambda source: source.read_again(options, state.max_megabytes()))


def set_type(column: str, kind: str) -> None:
    """Any type but IGNORED also puts the column among the features."""
    study = state.study()
    features = set(study.choices.features) | {column}
    features -= {study.choices.target, column} if kind == IGNORED else {study.choices.target}
    if kind in (IGNORED, kind_of(study.source.table[column])):
        use_features(features)
    else:
        _reading(
            lambda source: retyped(source, column, kind, state.max_megabytes()),
            features=in_table_order(features),
        )


def set_order(column: str, order: list[str]) -> None:
    read_again(state.study().source.options.with_type(column, "ordered", tuple(order)))


def rename(column: str, name: str) -> None:
    _rename_all([name if other == column else other for other in state.study().source.table.columns])


def paste_names(text: str) -> None:
    with state.refusing_bad_input():
        _rename_all(split_names(text, state.study().source.table.shape[1]))


def restore_names() -> None:
    _rename_all(state.study().source.original.reading.own_names)


def _rename_all(names: Sequence[str]) -> None:
    _reading(lambda source: source.with_names(names, state.max_megabytes()))
    state.visit().notice = None  # a target under a new name is not another target


def edit(step: Edit) -> None:
    state.change_source(lambda source: source.with_edits((*source.edits, step)))


def keep_edits(count: int) -> None:
    """Undo or redo, until `count` edits are in force."""
    now = state.visit()
    steps = now.study.source.edits + now.undone
    state.change_source(lambda source: source.with_edits(steps[:count]))
    now.undone = steps[len(now.study.source.edits) :]


def _reading(make: Callable[[Source], Source], **choices: Any) -> None:
    file = state.study().source.file
    with st.spinner("Reading the file…") if file and len(file.data) > 5 * MEGABYTE else nullcontext():
        state.change_source(make, **choices)
