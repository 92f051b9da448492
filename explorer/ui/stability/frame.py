"""What the two pages have in common."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.explain import why_it_stopped
from explorer.analysis.plane import Plane
from explorer.analysis.search import NodeSearch
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui import presenting
from explorer.ui.component import web_file
from explorer.ui.plane import choose_plane, current_plane
from explorer.ui.text import heading, note


def choose_view(study: Study, title: str, views: dict[str, str], key: str) -> str:
    st.html(f"<style>{web_file('stability.css')}</style>")
    with st.container(horizontal=True, vertical_alignment="center"):
        heading(title)
        view = switch("View", views, key)
    if study.tree.by_hand:
        note(
            "A tree built by hand cannot be grown again, so this page uses CART's tree for the same settings."
        )
    elif study.tree.root.is_leaf:
        stop = study.memory.get(
            "root's stop", lambda: why_it_stopped(NodeSearch(study.dataset, study.tree.root))
        )
        note(f"The tree is only a root. {stop.text}")
    return view


def switch(label: str, options: dict[str, str], key: str) -> str:
    return st.segmented_control(
        label,
        list(options),
        default=next(iter(options)),
        format_func=options.__getitem__,
        required=True,
        label_visibility="collapsed",
        key=key,
        persist_state="session",
    )


def spare_plane(page: str, tree: Tree) -> Plane:
    """The axes' menus for a crowded toolbar, which in large type has no room for them."""
    return current_plane(tree) if presenting.is_on() else choose_plane(page, tree, width=145)


def picture_area(name: str, size: str = "tall") -> DeltaGenerator:
    """A container for charts that stretch. stability.css gives each `size` its share of the window's height."""
    return st.container(key=f"area_{size}_{name}", height="stretch")
