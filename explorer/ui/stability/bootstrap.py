"""The tree grown again on many resamples: their boundaries, the splits that come back, and the common shapes."""

from itertools import islice

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.maps.notes import points_note, slice_note
from explorer.analysis.maps.plane import Axis
from explorer.analysis.maps.regions import find_regions
from explorer.analysis.stability.bootstrap import Bootstrap
from explorer.analysis.stability.forest import Nursery, Recipe
from explorer.analysis.stability.shapes import DEEPEST_COMPARED, Gallery, telling_levels
from explorer.cart.prune import splits_by_gain
from explorer.figures.stability.bootstrap import (
    comeback_marks,
    draw_overlay,
    draw_root_shares,
    draw_scatter_of_splits,
)
from explorer.figures.stability.shapes import draw_shape
from explorer.model.node import Node
from explorer.model.numbers import count_text, percent_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.charts import show_chart
from explorer.ui.diagram import show_tree
from explorer.ui.plane import few_points
from explorer.ui.presenting import type_width
from explorer.ui.progress import progress_bar
from explorer.ui.stability.frame import picture_area, plane_menus, switch
from explorer.ui.text import heading, note, say

_COUNTS = (20, 50, 100, 200, 500)
_CELLS_FOR_A_HUNDRED = 250_000
_MOST_PANELS, _MOST_SHAPES = 4, 6
_WHAT_A_RESAMPLE_IS = "A resample draws as many rows as there are, with replacement."


def show_bootstrap(study: Study) -> None:
    tools = st.container(horizontal=True, vertical_alignment="center", key="instability_tools")
    with tools:
        parts = {"boundaries": "Boundaries", "splits": "Splits", "shapes": "Shapes"}
        part = switch("What to compare", parts, "instability_part")
        count = st.selectbox(
            "Resamples",
            _COUNTS,
            format_func=lambda count: f"{count} resamples",
            label_visibility="collapsed",
            width=type_width(160),
            **state.bound(
                "instability_resamples_menu",
                _chosen_count(study),
                lambda count: st.session_state.update(instability_resamples=count),
            ),
        )
        st.space("stretch")
    with st.container(key="stability_waiting"):
        bootstrap = current_bootstrap(study)
    {"boundaries": _show_boundaries, "splits": _show_splits, "shapes": _show_shapes}[part](
        study, bootstrap, tools
    )
    if len(bootstrap.resampled) < count:
        note(f"These trees are so large that only the first {len(bootstrap.resampled)} resamples are kept.")


def _chosen_count(study: Study) -> int:
    usual = 100 if study.dataset.sample.values.size <= _CELLS_FOR_A_HUNDRED else _COUNTS[0]
    return st.session_state.get("instability_resamples", usual)


def current_bootstrap(study: Study) -> Bootstrap:
    recipe, count = Recipe(study.settings), _chosen_count(study)
    latest = study.data_memory.part("resamples", 1)
    with progress_bar(f"Growing a tree on each of {count} resamples") as progress:
        forest = latest.get(recipe, lambda: Nursery(study.dataset, recipe)).forest(count, progress)
    return Bootstrap(study.cart_tree, forest.members)


def _show_boundaries(study: Study, bootstrap: Bootstrap, tools: DeltaGenerator) -> None:
    with tools:
        plane = plane_menus("instability", study)
    regions, points = find_regions(bootstrap.tree, plane), few_points(plane)
    figure, n_drawn = draw_overlay(bootstrap, regions, points)
    left, right = st.columns([72, 28])
    with left, picture_area("map"):
        show_chart(figure, "instability_overlay", stretch=True, alt="The resampled trees' boundaries")
    with right, picture_area("figures"):
        heading("Which feature wins the root?", 2)
        show_chart(
            draw_root_shares(bootstrap), "instability_roots", stretch=True, alt=bootstrap.root_sentence
        )
    say(bootstrap.root_sentence)
    which = (
        "each resample"
        if n_drawn == len(bootstrap.resampled)
        else f"the first {count_text(n_drawn, 'resample')}"
    )
    lines = "fits" if plane.is_step_fit else "boundaries"
    key = f"Red lines are the {lines} from {which}, stronger where they agree."
    remarks = [
        key if n_drawn else "These trees are too intricate to lay over each other.",
        _WHAT_A_RESAMPLE_IS,
    ]
    note(*remarks, slice_note(regions), points_note(regions, points))


def _show_splits(study: Study, bootstrap: Bootstrap, tools: DeltaGenerator) -> None:
    tree, values = bootstrap.tree, study.dataset.sample.values
    if tree.root.is_leaf:
        show_tree(tree, "instability_comebacks", "var(--tall-height)", small=True)
        say(f"This tree has no split to look for. {bootstrap.root_sentence}")
        return
    selected = tree.node(state.visit().selected or 0)
    chosen = [selected.place] if selected and not selected.is_leaf else []
    places = list(dict.fromkeys([*chosen, *islice(splits_by_gain(tree.structure), _MOST_PANELS)]))
    nodes = [Node(tree, place) for place in places[:_MOST_PANELS]]
    features = [int(node.rules[0]["feature"]) for node in nodes]
    axes = [Axis.of(feature, tree.features[feature], values[feature]) for feature in features]

    left, right = st.columns([54, 46])
    with left:
        options = {"marks": comeback_marks(bootstrap), "small": True, "room": (530.0, 450.0)}
        number = selected.number if selected else None
        show_tree(tree, "instability_comebacks", "var(--tall-height)", number, state.select, **options)
    with right, picture_area("map"):
        figure = draw_scatter_of_splits(bootstrap, nodes, axes)
        show_chart(figure, "instability_thresholds", stretch=True, alt="How the splits scatter")
    say(bootstrap.split_sentence(nodes[0]) if chosen else bootstrap.splits_sentence)
    note(
        "A split comes back when a resample's tree asks about the same feature at the same node. "
        "The dotted line is this tree's threshold. Click any split to see how it scatters."
    )


def _show_shapes(study: Study, bootstrap: Bootstrap, tools: DeltaGenerator) -> None:
    tree, resampled = bootstrap.tree, bootstrap.resampled
    telling = study.memory.get(("telling levels", len(resampled)), lambda: telling_levels(tree, resampled))
    levels = tools.selectbox(
        "Levels compared",
        [0, *range(1, DEEPEST_COMPARED + 1)],
        format_func=lambda levels: f"Top {count_text(levels, 'level')}" if levels else "Levels: automatic",
        label_visibility="collapsed",
        width=type_width(200),
        key="instability_levels",
        persist_state="session",
    )
    gallery = Gallery(tree, resampled, levels or telling)
    shapes = list(gallery.shares)[:_MOST_SHAPES]
    if gallery.own not in shapes:
        shapes = [*shapes[: _MOST_SHAPES - 1], gallery.own]
    with st.container(key="instability_gallery"):
        for slot, shape in enumerate(shapes):
            is_own = shape == gallery.own
            with st.container(
                border=True, key="instability_own_shape" if is_own else f"instability_shape_{slot}"
            ):
                heading(percent_text(gallery.shares.get(shape, 0)) + " · this tree's shape" * is_own, 2)
                st.image(draw_shape(shape, tree, gallery.own), width="stretch")
    say(gallery.sentence)
    note("A shape is which feature is asked where, whatever the thresholds. Orange differs from this tree.")
