"""One page of a long list."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

from explorer.ui.text import note


def page_of(items: Any, size: int, key: str, what: str, subject: Hashable, showing: int | None = None) -> Any:
    """A slice of `items`. It goes back to the start when `subject` changes, or to the item at `showing`."""
    n_pages = max(1, -(-len(items) // size))
    page = min(st.session_state.get(key, 1), n_pages)
    if st.session_state.get(f"{key}_subject", subject) != subject:
        page = 1 + (showing or 0) // size
    st.session_state[f"{key}_subject"] = subject
    if page != st.session_state.get(key, 1):
        st.session_state[key] = page
    if n_pages > 1:
        st.pagination(n_pages, key=key, max_visible_pages=7, width=min(n_pages, 7) * 40 + 130)
    start = (page - 1) * size
    note(
        f"{what} {start + 1:,} to {min(start + size, len(items)):,} of {len(items):,}"
        if len(items)
        else "None found."
    )
    return items[start : start + size]
