"""What surrounds every page: navigation, the sidebar, and messages about refused input."""

import threading

import streamlit as st

from explorer.cart.branch import grow_branch
from explorer.errors import InputError
from explorer.paths import APP_ROOT
from explorer.ui import address, data_controls, housekeeping, presenting, state, tree_controls
from explorer.ui.component import web_file
from explorer.ui.text import literal

# By group: the name of each script in pages/, which is also its address, and its title.
PAGES = {
    "": {"tree": "Tree", "data": "Data", "lessons": "Lessons"},
    "How it works": {
        "splits": "Splits",
        "boundaries": "Boundaries",
        "importance": "Importance",
        "dependence": "Dependence",
        "build": "Build a tree",
    },
    "Can I trust it?": {"pruning": "Pruning", "instability": "Instability", "forest": "Forest"},
    "Use it": {"predict": "Predict", "export": "Export"},
}

_this_run = threading.local()


def run() -> None:
    st.set_page_config("Tree Explorer", "🌳", layout="wide", initial_sidebar_state=310)
    page = st.navigation(_pages(), position="top")
    st.html(f"<style>{web_file('app.css')}</style>")
    housekeeping.note_visitor()
    address.follow_link()
    presenting.show_switch()
    with st.sidebar:
        data_controls.choose_data()
        if not presenting.is_on():
            data_controls.choose_columns()
        tree_controls.choose_settings()
    # One container whatever it holds, so that a message does not rebuild the page below it.
    with st.container(key="messages"):
        if problem := state.visit().problem:
            st.error(f"{literal(problem)} Your data and settings are as they were.", icon=":material/error:")
        if notice := state.visit().notice:
            st.info(literal(notice), icon=":material/info:")
        _fit_tree()
        address.show_in_address(page.url_path)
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


def page_path(name: str) -> str:
    """For st.switch_page and st.page_link."""
    return str(APP_ROOT / "pages" / f"{name}.py")


def _pages() -> dict[str, list[st.Page]]:
    groups = {
        group: [
            st.Page(
                page_path(name),
                title=title,
                default=name == "tree",
                url_path="start" if name == "tree" else name,
            )
            for name, title in pages.items()
            if (APP_ROOT / "pages" / f"{name}.py").exists()
        ]
        for group, pages in PAGES.items()
    }
    # Streamlit serves the first page at / only, so /tree needs an entry of its own.
    groups[""].append(st.Page(page_path("tree"), url_path="tree", visibility="hidden"))
    return {group: pages for group, pages in groups.items() if pages}


def _fit_tree() -> None:
    starting = "Starting the engine. The first start on a computer compiles it, which takes about 15 seconds."
    with st.spinner("Growing the tree…" if grow_branch.signatures else starting):  # type: ignore[attr-defined]
        _ = state.study().tree
