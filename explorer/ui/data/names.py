"""Naming all the columns at once."""

import streamlit as st

from explorer.data.reading import NO_HEADER
from explorer.data.source import Source
from explorer.model.numbers import count_text
from explorer.ui import state
from explorer.ui.data import changes
from explorer.ui.text import note


def lacks_names(source: Source) -> bool:
    has_no_header = source.file is not None and source.file.reading.understood.header_row == NO_HEADER
    return has_no_header and not source.options.names


def ask_for_names(source: Source) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="data_card_names"):
        note("The file does not name its columns. Click a name below to change it, or paste them all.")
        offer_names(source)


def offer_names(source: Source) -> None:
    def use() -> None:
        changes.paste_names(st.session_state["data_names"])
        st.session_state["data_naming"] = False
        if not state.visit().problem:
            st.session_state["data_names"] = ""

    def restore() -> None:
        changes.restore_names()
        st.session_state["data_naming"] = False

    menu = st.popover("Paste names", key="data_naming", on_change="rerun")
    with menu.form("data_names_form", border=False, width=460):
        st.text_area(
            f"{count_text(source.table.shape[1], 'name')}, in the order of the file's columns",
            placeholder="One to a line, or with commas or tabs between them",
            height=200,
            key="data_names",
        )
        with st.container(horizontal=True):
            st.form_submit_button("Use these names", type="primary", key="data_use_names", on_click=use)
            if source.options.names:
                st.form_submit_button("Undo all renaming", key="data_restore_names", on_click=restore)
