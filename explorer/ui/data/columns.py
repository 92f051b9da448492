"""Each column on a line: its part in the tree, its type, its gaps and its distribution."""

from functools import partial

import streamlit as st

from explorer.analysis.table.giveaway import giveaways_of
from explorer.analysis.table.profile import Profile, class_codes, profile
from explorer.figures.column_chart import draw_column, draw_key
from explorer.figures.svg import escape
from explorer.model.numbers import list_text, percent_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.data import changes
from explorer.ui.data.memory import remembered
from explorer.ui.data.names import ask_for_names, lacks_names, offer_names
from explorer.ui.data.paging import page_of
from explorer.ui.data_controls import left_out
from explorer.ui.text import note

TYPES = {
    "number": "Number",
    "category": "Category",
    "ordered": "Ordered category",
    "date": "Date",
    changes.IGNORED: "Ignored",
}
_PER_PAGE, _FEW, _MOST_TO_ORDER = 8, 6, 200
_NAME_WIDTH, _TYPE_WIDTH = 250, 215


def show_columns(study: Study) -> None:
    table, target = study.source.table, study.choices.target
    names = [target, *(name for name in table.columns if name != target)]
    classes = study.dataset.target.level_labels
    if lacks_names(study.source):
        ask_for_names(study.source)
    listing = st.container(key="data_columns" if len(names) > _FEW else "data_columns_few")
    if len(names) > _PER_PAGE:
        with st.container(horizontal=True, vertical_alignment="center"):
            sought = st.text_input(
                "Find a column",
                placeholder="Find a column",
                icon=":material/search:",
                label_visibility="collapsed",
                width=_NAME_WIDTH,
                key="data_find",
            )
            names = [name for name in names if sought.strip().casefold() in name.casefold()]
            names = page_of(names, _PER_PAGE, "data_columns_page", "Columns", (study.source.key, sought))

    codes = remembered(study, "class codes", lambda: class_codes(study))
    with listing:
        with _line("heads"):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", width=_NAME_WIDTH):
                st.html('<div class="head">Column</div>')
                if not lacks_names(study.source):
                    offer_names(study.source)
            st.html('<div class="head">Type</div>', width=_TYPE_WIDTH)
            key = f'<div class="key">{draw_key(classes) or "Distribution"}</div>'
            st.html(f'<div class="head facts-of-column"><div>Missing</div><div>Values</div>{key}</div>')
        for name in names:
            _show_column(
                study,
                name,
                remembered(study, ("profile", name), partial(profile, table[name], codes, len(classes))),
            )


def _line(key: object) -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"data_line_{key}")


def _show_column(study: Study, name: str, facts: Profile) -> None:
    table, is_target = study.source.table, name == study.choices.target
    place, is_used = table.columns.get_loc(name), is_target or name in study.choices.features
    style, remark = ("target", f"target: {study.choices.task}") if is_target else ("", "")
    if name in giveaways_of(study):
        style, remark = "warning", "gives the target away"
    elif name in left_out():
        remark = "left out: " + left_out()[name].removeprefix("it ").partition(" (")[0]
    faint = "" if is_used else "unused"
    with _line(place):
        with st.container(width=_NAME_WIDTH, gap=None, key=f"data_column_{style or faint}_{place}"):
            st.text_input(
                f"Name of column {place + 1}",
                icon=":material/edit:",
                autocomplete="off",
                label_visibility="collapsed",
                **state.bound(f"data_name_{place}", name, partial(changes.rename, name)),
            )
            if remark:
                st.html(f"<small>{escape(remark)}</small>")
        with st.container(horizontal=True, wrap=False, width=_TYPE_WIDTH, gap="xxsmall"):
            st.selectbox(
                f"Type of column {place + 1}",
                [kind for kind in TYPES if not (is_target and kind == changes.IGNORED)],
                format_func=TYPES.__getitem__,
                label_visibility="collapsed",
                filter_mode=None,
                **state.bound(
                    f"data_type_{place}",
                    facts.kind if is_used else changes.IGNORED,
                    partial(changes.set_type, name),
                ),
            )
            if facts.kind == "ordered" and is_used:
                _choose_order(name, table[name].cat.categories.tolist(), place)
        missing = f"{facts.n_missing:,}<small>{escape(percent_text(facts.n_missing / len(table)))}</small>"
        values = "{}<small>{}</small>".format(*facts.summary)
        st.html(
            f'<div class="facts-of-column {faint}"><div>{missing if facts.n_missing else "<small>none</small>"}</div>'
            f"<div>{values}</div>{draw_column(facts, study.dataset.target.level_labels)}</div>"
        )


def _choose_order(name: str, order: list[str], place: int) -> None:
    picks = f"data_order_{place}"

    def put_first() -> None:
        changes.set_order(name, list(dict.fromkeys([*st.session_state[picks], *order])))

    def reverse() -> None:
        st.session_state[picks] = []
        changes.set_order(name, order[::-1])

    with st.popover("", icon=":material/sort:", help="Set the order", key=f"data_ordering_{place}"):
        note(f"From lowest to highest: {list_text(order, most=30)}.")
        if len(order) <= _MOST_TO_ORDER:
            st.multiselect(
                "For another order, pick the labels from the lowest up",
                sorted(order),
                select_all=False,
                width=420,
                key=picks,
                on_change=put_first,
            )
        st.button("Reverse the order", key=f"data_reverse_{place}", on_click=reverse)
