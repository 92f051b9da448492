"""Saving everything in one file, and opening such a file."""

import streamlit as st

from explorer.export.project import SUFFIX, project_name, save_project
from explorer.ui import state
from explorer.ui.text import note
from explorer.ui.uploads import uploader


def show_project() -> None:
    study = state.study()
    st.download_button(
        "Save the project",
        lambda: save_project(study),
        project_name(study.source),
        "application/octet-stream",
        key="project_save",
        on_click="ignore",
        type="primary",
        icon=":material/save:",
    )
    note(
        "One file with the data, how it was read, your edits and all settings. It restores this very tree. "
        "It holds every row, so share it only with people who may see them."
    )
    uploader(f"Open a saved project ({SUFFIX})", "project_open", state.open_file, width=420)
