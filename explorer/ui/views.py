"""Choosing which of a page's views to show."""

from collections.abc import Callable, Mapping

import streamlit as st


def view_switch(
    titles: Mapping[str, str], key: str, label: str = "View", on_change: Callable[[], None] | None = None
) -> str:
    """A row of buttons that starts on the first, and keeps its choice when the visitor leaves the page."""
    return st.segmented_control(
        label,
        list(titles),
        default=next(iter(titles)),
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        key=key,
        on_change=on_change,
        persist_state="session",
    )


def show_tabs(shows: Mapping[str, Callable[[], object]], key: str) -> None:
    """By title, what each tab shows. Only the open one is worked out."""
    for tab, show in zip(st.tabs(list(shows), key=key, on_change="rerun"), shows.values(), strict=True):
        if tab.open:
            with tab:
                show()
