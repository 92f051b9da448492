"""The plane that this visitor's maps share. Its axes hold across pages, and fall back when the data lacks them.

plane = choose_plane("pruning")            # or current_plane(), without controls
regions, points = find_regions(tree, plane), points_on(plane)
show_chart(draw_map(regions, points), "pruning_map")
note_map(regions, points=points)
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import streamlit as st

from explorer.analysis.maps.notes import points_note, slice_note
from explorer.analysis.maps.plane import MOST_POINTS, Plane, Points, default_features, ranked_features
from explorer.analysis.maps.regions import Regions
from explorer.model.tree import Tree
from explorer.ui import state
from explorer.ui.text import note

_NO_FEATURE = ""
Pair = tuple[str, str]


@dataclass
class PlaneChoice:
    features: tuple[str, ...] = ()  # one or two names; none for those that matter most
    row: int | None = None  # the slice's row, as users count them; None for a typical row


def plane_choice() -> PlaneChoice:
    """What this visitor has chosen for the current data. Set its fields to change every map."""
    return st.session_state.setdefault("planes", {}).setdefault(state.study().source.key, PlaneChoice())


def current_plane(tree: Tree | None = None) -> Plane:
    """Until the visitor picks axes, they are the two that matter most to `tree`, by default the study's."""
    study, choice = state.study(), plane_choice()
    dataset = study.dataset
    places = {column.name: place for place, column in enumerate(dataset.features)}
    if choice.features and all(name in places for name in choice.features):
        features = tuple(places[name] for name in choice.features)
    else:
        tree = tree or study.tree
        features = study.memory.get(("axes", tree), lambda: default_features(tree, dataset))
    index = dataset.table.index
    row = index.get_loc(choice.row - 1) if choice.row and choice.row - 1 in index else None
    return study.memory.get(("plane", features, row), lambda: Plane.of(dataset, features, row))


def points_on(plane: Plane, most: int = MOST_POINTS) -> Points:
    """The study's training rows on that plane."""
    return plane.points(state.study().dataset, most)


def few_points(plane: Plane) -> Points:
    return plane.few_points(state.study().dataset)


def choose_plane(page: str, tree: Tree | None = None, width: int | Literal["stretch"] = 190) -> Plane:
    """Two small menus without labels, for a horizontal container. With a single feature there are none."""
    study, plane = state.study(), current_plane(tree)
    features = study.dataset.features
    if len(features) == 1:
        return plane
    ranked = [features[place].name for place in ranked_features(tree or study.tree)]
    x, y = (*(axis.column.name for axis in plane.axes), _NO_FEATURE)[:2]

    def menu(
        label: str, arrow: str, options: list[str], shown: str, axes_after: Callable[[str], Pair]
    ) -> None:
        def choose(name: str) -> None:
            plane_choice().features = tuple(filter(None, axes_after(name)))

        st.selectbox(
            label,
            options,
            format_func=lambda name: f"{arrow} {name or '(none)'}",
            label_visibility="collapsed",
            width=width,
            **state.bound(f"{page}_{label.lower()}", shown, choose),
        )

    # Picking the other axis's feature swaps the two.
    menu("Across", "→", ranked, x, lambda new: (new, x if new == y else y))
    ups = [_NO_FEATURE, *(name for name in ranked if y or name != x)]
    menu("Up", "↑", ups, y, lambda new: (y if new == x else x, new))
    return plane


def note_map(*maps: Regions, points: Points | None = None) -> None:
    """Under one or several maps of a plane: whether they are slices, and which rows are not drawn."""
    note(slice_note(*maps), points_note(maps[0], points) if points else "")
