"""The case that the visitor types or picks."""

import random
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from explorer.analysis.maps.plane import typical_row
from explorer.analysis.predicting.case import Case, encode_cell, features_to_ask
from explorer.analysis.predicting.scales import Scale
from explorer.data.columns import Column, cell_text
from explorer.errors import InputError
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.text import literal, note

_MOST_FIELDS = 40


@dataclass
class Entry:
    """A starting point and what was typed over it. It names things as the table does, and so outlives a refit."""

    row: int | None = None  # as users count them; None for a typical row
    blank: bool = False  # start from nothing instead
    typed: dict[tuple[str, str], Any] = field(default_factory=dict)  # by a feature's name and kind
    locked: list[str] = field(default_factory=list)
    shown: dict[str, object] = field(default_factory=dict)  # by diagram: the ways that it last opened
    problem: str = ""  # why the last value was refused

    def start_from(self, row: int | None, blank: bool = False) -> None:
        self.row, self.blank, self.typed, self.problem = row, blank, {}, ""

    def set(self, column: Column, cell: Any) -> None:
        self.typed[column.name, column.kind], self.problem = cell, ""


def entry() -> Entry:
    return st.session_state.setdefault("predict_entries", {}).setdefault(state.study().source.key, Entry())


def scale_of(study: Study, place: int) -> Scale:
    scales = study.data_memory.get("scales", dict[int, Scale])
    if place not in scales:
        scales[place] = Scale.of(study.dataset, place)
    return scales[place]


def current_case(study: Study) -> Case:
    now, table, features = entry(), study.source.table, study.tree.features
    if now.row and now.row - 1 not in table.index:
        now.row = None
    if now.blank:
        start: dict[Any, Any] = {}
    elif now.row:
        start = {column.name: table.at[now.row - 1, column.name] for column in features}
    else:
        typical = study.data_memory.get("typical row", lambda: typical_row(study.dataset))
        start = {column.name: column.decode(value) for column, value in zip(features, typical, strict=True)}
    return Case(study.tree, {c.name: now.typed.get((c.name, c.kind), start.get(c.name)) for c in features})


def show_form(study: Study, case: Case) -> None:
    now = entry()
    _choose_start(study, now)
    if now.problem:
        st.error(literal(now.problem))
    asked, others = features_to_ask(study.tree, _MOST_FIELDS)
    for place in asked:
        _field(study, case, place)

    if not others:
        return
    more = st.expander(f"Other features ({len(others):,})", key="predict_others", on_change="rerun")
    if more.open:
        with more:
            if set(others).isdisjoint(study.tree.structure.splits["feature"]):
                note(
                    "No split asks about these. Some are surrogates, which count when a value above is blank."
                )
            if len(others) > _MOST_FIELDS:
                labels = {study.tree.features[place].label: place for place in others}
                others = [
                    labels[label] for label in st.multiselect("Show", list(labels), key="predict_shown")
                ]
            for place in others:
                _field(study, case, place)


def _choose_start(study: Study, now: Entry) -> None:
    index = study.source.table.index

    def pick(row: int | None) -> None:
        if row is None or row - 1 in index:
            now.start_from(row)
        else:
            now.problem = (
                f"There is no row {row:,}. The rows run from {index.min() + 1:,} to {index.max() + 1:,}."
            )

    st.number_input(
        "Start from row",
        value=None,
        step=1,
        placeholder="blank" if now.blank else "a typical row",
        **state.bound("predict_row", now.row, pick),
    )
    with st.container(horizontal=True, gap="small", key="predict_starts"):
        st.button(
            "Random",
            type="tertiary",
            icon=":material/casino:",
            on_click=lambda: pick(int(random.choice(index)) + 1),
        )
        st.button(
            "Typical",
            type="tertiary",
            on_click=now.start_from,
            args=(None,),
            help="Each feature's middle or commonest value.",
        )
        st.button(
            "Clear",
            type="tertiary",
            on_click=now.start_from,
            args=(None, True),
            help="Leave every value blank.",
        )


def _field(study: Study, case: Case, place: int) -> None:
    column, now = case.tree.features[place], entry()
    cell, label = case.cells[column.name], literal(column.label)
    key = f"predict_{column.kind}_{column.label}"
    if column.kind == "number":
        value = None if pd.isna(case.values[place]) else float(case.values[place])
        binding = state.bound(key, value, partial(now.set, column))
        step = float(scale_of(study, place).step)
        st.number_input(label, value=None, step=step, format="%g", placeholder="blank", **binding)
        return
    text = None if pd.isna(cell) else cell_text(cell)
    if column.kind == "date":
        st.text_input(
            label,
            placeholder="blank, or 2025-04-30",
            **state.bound(key, text or "", partial(_set_date, column)),
        )
        return
    options = list(dict.fromkeys([*column.level_labels, *filter(None, [text])]))
    binding = state.bound(key, text, partial(now.set, column))
    st.selectbox(label, options, index=None, placeholder="blank", accept_new_options=True, **binding)


def _set_date(column: Column, text: str) -> None:
    try:
        entry().set(column, column.decode(encode_cell(column, text.strip() or None)))
    except InputError:
        entry().problem = f"“{text}” is not a date. Write it as 2025-04-30, or as 2025-04-30 14:05."
