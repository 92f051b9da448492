"""The rows, to edit. Only a page of them goes to the browser, so a large table stays quick."""

import hashlib
from typing import Any

import pandas as pd
import streamlit as st

from explorer.analysis.table.editing import FILTERS, edit_sentence, rows_to_show
from explorer.data.columns import kind_of
from explorer.data.edits import Edit, changed_cells
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.data import changes
from explorer.ui.data.memory import remembered
from explorer.ui.data.paging import page_of
from explorer.ui.diagram import FRAME_HEIGHT, show_tree
from explorer.ui.text import note, say

_MOST_ROWS, _MOST_CELLS, _HEIGHT, _TREE_WIDTH = 500, 20_000, 470, 330


def show_rows(study: Study) -> None:
    source = study.source
    with st.container(horizontal=True, vertical_alignment="center"):
        _offer_steps(len(source.edits), len(state.visit().undone))
        st.space("stretch")
        with_tree = st.toggle("Show the tree", value=True, key="data_with_tree", persist_state="session")
    body = st.container(horizontal=True, wrap=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = _choose_rows(study)
    with body:
        _show_editor(study, rows)
        if with_tree:
            with st.container(width=_TREE_WIDTH):
                show_tree(
                    study.tree,
                    "data_tree",
                    _HEIGHT,
                    small=True,
                    room=(_TREE_WIDTH - 20, _HEIGHT - FRAME_HEIGHT),
                )
    if source.edits:
        last = remembered(study, "last edit", lambda: edit_sentence(source))
        say(f"{last} The tree has {count_text(study.tree.n_leaves, 'leaf', 'leaves')}.")
    else:
        say("Double-click a cell to change it, and the tree follows. The file itself is never changed.")
    if study.choices.test_share and any(edit.adds_row or edit.removed for edit in source.edits):
        note("Adding or removing a row draws the held-out rows afresh.")


def _offer_steps(n_done: int, n_undone: int) -> None:
    def add_row() -> None:
        changes.edit(Edit(adds_row=True))
        st.session_state.update(data_filter="all", data_go_to=None, data_rows_page=1)

    st.button("Add a row", icon=":material/add:", key="data_add_row", on_click=add_row)
    for label, icon, count, possible in (
        ("Undo", "undo", n_done - 1, n_done),
        ("Redo", "redo", n_done + 1, n_undone),
        ("Undo all", "history", 0, n_done),
    ):
        st.button(
            label,
            icon=f":material/{icon}:",
            key=f"data_{label.lower().replace(' ', '_')}",
            disabled=not possible,
            on_click=changes.keep_edits,
            args=(count,),
        )


def _choose_rows(study: Study) -> pd.Index:
    source = study.source
    which = st.selectbox(
        "Which rows",
        list(FILTERS),
        format_func=FILTERS.__getitem__,
        label_visibility="collapsed",
        width=230,
        key="data_filter",
    )
    first = st.number_input(
        "Start at row",
        1,
        value=None,
        placeholder="Start at row",
        label_visibility="collapsed",
        width=160,
        key="data_go_to",
    )
    rows = remembered(study, ("rows", which), lambda: rows_to_show(source, study.choices.target, which))
    size = min(_MOST_ROWS, max(15, _MOST_CELLS // source.table.shape[1]))
    return page_of(
        rows[rows >= first - 1] if first else rows,
        size,
        "data_rows_page",
        "Showing",
        (source.key, which, first),
    )


def _show_editor(study: Study, rows: pd.Index) -> None:
    table, target, session = study.source.table, study.choices.target, st.session_state
    # The grid knows columns by number, since Streamlit gives some names a meaning of its own.
    names = dict(enumerate([target, *(name for name in table.columns if name != target)]))
    window = table.loc[rows]
    # The grid keeps its place from one edit to the next, and starts afresh if the table changed any other way.
    if session.get("data_editor_shows") != study.source.digest:
        session["data_editor_shows"] = study.source.digest
        session["data_editor_count"] = session.get("data_editor_count", 0) + 1
    layout = hashlib.sha256(repr((session["data_editor_count"], target, rows.tolist())).encode()).hexdigest()
    key = f"data_editor_{layout}"

    def take_edits() -> None:
        entered = [
            (int(rows[int(position)]), names[int(place)], value)
            for position, cells in session[key]["edited_rows"].items()
            for place, value in cells.items()
        ]
        with state.refusing_bad_input():
            if cells := changed_cells(state.study().source.table, entered):
                changes.edit(Edit(cells))
        session["data_editor_shows"] = None if state.visit().problem else state.study().source.digest

    def remove_row() -> None:
        changes.edit(Edit(removed=(int(rows[session["data_remove"]["row"]]),)))

    shown: dict[str, Any] = {"remove": ":material/delete:"}
    formats: dict[str, Any] = {
        "_index": st.column_config.NumberColumn("Row", disabled=True, format="%d"),
        "remove": st.column_config.ButtonColumn(
            "",
            width=36,
            pinned=True,
            type="tertiary",
            help="Remove the row",
            key="data_remove",
            on_click=remove_row,
        ),
    }
    for place, name in names.items():
        shown[str(place)], formats[str(place)] = _editable(window[name])
    st.data_editor(
        pd.DataFrame(shown, index=rows).set_axis(pd.Index(rows.to_numpy() + 1)),
        column_config=formats,
        height=_HEIGHT,
        row_height=29,
        placeholder="",
        alt="The rows of the data",
        key=key,
        on_change=take_edits,
    )


def _editable(cells: pd.Series) -> tuple[pd.Series, Any]:
    """Plain text and floats, so that a new label can be typed, and a fraction among whole numbers."""
    kind, config = kind_of(cells), st.column_config
    if kind == "number":
        return cells.astype(float), config.NumberColumn(cells.name, format="%.15g")
    if kind == "date":
        has_times = (cells.dropna().dt.normalize() != cells.dropna()).any()
        return cells, config.DatetimeColumn(cells.name, format="YYYY-MM-DD" + " HH:mm:ss" * bool(has_times))
    if kind == "ordered":
        return cells.astype("str"), config.SelectboxColumn(cells.name, options=cells.cat.categories.tolist())
    return cells.astype("str"), config.TextColumn(cells.name)
