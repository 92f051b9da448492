"""An upload button that hands its file over once, and then lets go of it."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def uploader(label: str, name: str, take: Callable[[str, bytes], object], **options: Any) -> None:
    """`take` gets the file's name and bytes. `options` are those of st.file_uploader."""
    # A new key empties the widget, so that it never names a file that is not the one in use.
    count = st.session_state.get(f"{name}_count", 0)
    key = f"{name}_{count}"

    def take_file() -> None:
        if file := st.session_state[key]:
            st.session_state[f"{name}_count"] = count + 1
            # Streamlit would keep every upload until the visitor leaves.
            run: Any = get_script_run_ctx()
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)
            take(file.name, file.getvalue())

    st.file_uploader(label, key=key, on_change=take_file, **options)
