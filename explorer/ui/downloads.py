"""Download buttons. A file is made only when it is asked for."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from explorer.ui.text import literal


def offer(
    label: str,
    file_name: str,
    make: Callable[[], str | bytes],
    mime: str = "text/plain",
    kind: Literal["primary", "secondary"] = "secondary",
    why_not: str | None = None,
) -> None:
    """`make` runs outside the page's script, so it must not use Streamlit or the visitor's state."""
    st.download_button(
        label,
        make,
        file_name,
        mime,
        on_click="ignore",
        type=kind,
        icon=":material/download:",
        disabled=bool(why_not),
        help=why_not and literal(why_not),
    )
