"""What the two pages have in common."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.explain import stop_at
from explorer.analysis.maps.plane import Plane
from explorer.analysis.stability.forest import grown_in_full
from explorer.model.fit import fit_dataset
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui import presenting, state
from explorer.ui.component import add_style
from explorer.ui.plane import choose_plane, current_plane
from explorer.ui.presenting import type_width
from explorer.ui.text import heading, note
from explorer.ui.views import view_switch


def choose_view(study: Study, title: str, views: dict[str, str], key: str) -> str:
    add_style("stability.css")
    with st.container(horizontal=True, vertical_alignment="center"):
        heading(title)
        view = switch("View", views, key)
    if study.tree.by_hand:
        note(
            "A tree built by hand cannot be grown again, so this page uses CART's tree for the same settings."
        )
    elif study.tree.root.is_leaf:
        note(f"The tree is only a root. {stop_at(study, study.tree.root).text}")
    return view


def switch(label: str, options: dict[str, str], key: str) -> str:
    return view_switch(options, key, label, on_change=_forget_problem)


def _forget_problem() -> None:
    """A refused deletion is no concern of the next view."""
    state.visit().problem = None


def plane_menus(page: str, study: Study) -> Plane:
    return choose_plane(page, _tree_for_axes(study), width=type_width(150))


def spare_plane(page: str, study: Study) -> Plane:
    """The axes' menus for a crowded toolbar, which in large type has no room for them."""
    tree = _tree_for_axes(study)
    return current_plane(tree) if presenting.is_on() else choose_plane(page, tree, width=145)


def _tree_for_axes(study: Study) -> Tree:
    """A root prefers no feature, though its forest does. Then the first splits that it could make choose the axes."""
    if not study.cart_tree.root.is_leaf:
        return study.cart_tree
    settings = replace(grown_in_full(study.settings, study.dataset), max_depth=2)
    return study.memory.get("tree for axes", lambda: fit_dataset(study.dataset, settings))


def picture_area(name: str, size: str = "tall") -> DeltaGenerator:
    """A container for charts that stretch. stability.css gives each `size` its share of the window's height."""
    return st.container(key=f"area_{size}_{name}", height="stretch")
