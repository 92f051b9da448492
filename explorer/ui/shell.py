"""What surrounds every page: navigation, the sidebar, and messages about refused input."""

import threading

import streamlit as st

from explorer.cart.branch import grow_branch
from explorer.errors import InputError
from explorer.ui import address, data_controls, housekeeping, navigation, presenting, state, tree_controls
from explorer.ui.component import add_style, mount
from explorer.ui.lessons import card, session
from explorer.ui.text import literal

_this_run = threading.local()


def run() -> None:
    st.set_page_config("Tree Explorer", "🌳", layout="wide", initial_sidebar_state=310)
    page = st.navigation(navigation.pages(), position="top")
    name = page.url_path or "tree"
    add_style("app.css")
    housekeeping.note_visitor()
    address.follow_link()
    presenting.show_switch()
    session.arrive(name)
    sitting = session.sitting()
    if not sitting:
        with st.sidebar:
            _choose_study()
    # One container whatever it holds, so that a message does not rebuild the page below it.
    with (messages := st.container(key="messages")):
        _show_messages(name)
        _fit_tree()
    if sitting:
        with st.sidebar:
            card.show_card(sitting, name)
    with messages:
        address.show_in_address(page.url_path)
        mount("menu_keys", "menu_keys", {})
    _this_run.has_shell = True
    try:
        page.run()
    except InputError as error:
        st.error(literal(str(error)), icon=":material/error:")
    finally:
        _this_run.has_shell = False


def enter() -> None:
    """Every page calls this first. On a cold server Streamlit runs a deep link's page without the entry script."""
    if not getattr(_this_run, "has_shell", False):
        run()
        st.stop()


def _choose_study() -> None:
    data_controls.choose_data()
    if not presenting.is_on():
        data_controls.choose_columns()
    tree_controls.choose_settings()


def _show_messages(page: str) -> None:
    """They stay on the page where they came up, though a refused file's follows it to the Data page."""
    now = state.visit()
    last_page, *last_messages = now.last_shown
    if (
        page != last_page
        and last_messages == [now.problem, now.notice]
        and not (now.refused and page == "data")
    ):
        now.problem = now.notice = None
    now.last_shown = page, now.problem, now.notice
    if now.problem:
        st.error(f"{literal(now.problem)} Your data and settings are as they were.", icon=":material/error:")
    if now.notice:
        st.info(literal(now.notice), icon=":material/info:")


def _fit_tree() -> None:
    starting = "Starting the engine. The first start on a computer compiles it, which takes about 15 seconds."
    with st.spinner("Growing the tree…" if grow_branch.signatures else starting):  # type: ignore[attr-defined]
        _ = state.study().tree
