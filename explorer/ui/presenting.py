"""Presentation mode: large type and few controls, for a projector."""

import streamlit as st

from explorer.ui import state
from explorer.ui.component import add_style

TYPE_SCALE = 1.25


def is_on() -> bool:
    return st.session_state.get("presenting", False)


def turn(on: bool) -> None:
    st.session_state["presenting"] = on


def type_scale() -> float:
    return TYPE_SCALE if is_on() else 1.0


def type_width(pixels: int) -> int:
    """A control's width, which grows with the type."""
    return round(pixels * type_scale())


def show_switch() -> None:
    with st.container(key="present_switch", width="content"):
        st.toggle("Present", **state.bound("presenting_switch", is_on(), turn))
        if is_on():
            add_style("presenting.css")
