"""The plane that this visitor's maps share. Its axes hold across pages, and fall back when the data lacks them.

plane = choose_plane("pruning")            # or current_plane(), without controls
regions, points = find_regions(tree, plane), points_on(plane)
show_chart(draw_map(regions, points), "pruning_map")
note_map(regions, points=points)
"""

from dataclasses import dataclass

import streamlit as st

from explorer.analysis.map_notes import points_note, slice_note
from explorer.analysis.plane import MOST_POINTS, Plane, Points, default_features, ranked_features
from explorer.analysis.regions import Regions
from explorer.model.tree import Tree
from explorer.ui import state
from explorer.ui.text import note

_NO_FEATURE = -1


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
        features = default_features(tree or study.tree)
    index = dataset.table.index
    row = index.get_loc(choice.row - 1) if choice.row and choice.row - 1 in index else None
    return study.memory.get(("plane", features, row), lambda: Plane.of(dataset, features, row))


def points_on(plane: Plane, most: int = MOST_POINTS) -> Points:
    """The study's training rows on that plane."""
    return plane.points(state.study().dataset, most)


def choose_plane(page: str, tree: Tree | None = None, width: int = 190) -> Plane:
    """Two small menus without labels, for a horizontal container. With a single feature there are none."""
    study, plane = state.study(), current_plane(tree)
    features = study.dataset.features
    if len(features) == 1:
        return plane
    ranked = ranked_features(tree or study.tree)
    x, y = (*plane.features, _NO_FEATURE)[:2]

    def choose(*places: int) -> None:
        plane_choice().features = tuple(features[place].name for place in places if place != _NO_FEATURE)

    def menu(label: str, arrow: str, options: list[int], **binding: object) -> None:
        st.selectbox(
            label,
            options,
            format_func=lambda place: (
                f"{arrow} {'(none)' if place == _NO_FEATURE else features[place].label}"
            ),
            label_visibility="collapsed",
            width=width,
            **binding,  # type: ignore[call-overload]
        )

    # Picking the other axis's feature swaps the two.
    menu("Across", "→", ranked, **state.bound(f"{page}_x", x, lambda new: choose(new, x if new == y else y)))
    ups = [_NO_FEATURE, *(place for place in ranked if place != x or y != _NO_FEATURE)]
    menu("Up", "↑", ups, **state.bound(f"{page}_y", y, lambda new: choose(y if new == x else x, new)))
    return plane


def note_map(*maps: Regions, points: Points | None = None) -> None:
    """Under one or several maps of a plane: whether they are slices, and which rows are not drawn."""
    if text := f"{slice_note(*maps)} {points_note(maps[0], points) if points else ''}".strip():
        note(text)
