"""What does the tree predict everywhere?"""

import streamlit as st

from explorer.analysis.maps.words import map_sentence
from explorer.ui import shell, state
from explorer.ui.boundaries import controls, picture, slices, tables
from explorer.ui.component import add_style
from explorer.ui.explaining import explain_tree
from explorer.ui.plane import choose_plane, points_on
from explorer.ui.text import heading, say
from explorer.ui.views import show_tabs

shell.enter()
study = state.study()
tree, node = study.tree, state.selected_node()
add_style("boundaries.css")

with st.container(horizontal=True, vertical_alignment="center", key="boundaries_toolbar"):
    heading("Boundaries")
    plane = choose_plane("boundaries", width="stretch")
    view = controls.choose_view(tree, plane)
regions, points = picture.regions_on(study, plane.widened(view.margin)), points_on(plane)

with st.container(horizontal=True, wrap=False, key="boundaries_pictures"):
    map_area = st.container(key="boundaries_map_area", height="stretch")
    with map_area:
        picture.show_map(study, regions, points, view, node)
    with st.container(key="boundaries_tree_area"):
        picture.show_small_tree(regions, view, node)

with st.container(horizontal=True, vertical_alignment="center", key="boundaries_sentence"):
    if tree.root.is_leaf:
        explain_tree(study)
    else:
        say(map_sentence(regions, node))
        slices.offer_node_actions(study, regions, node)
slices.explain_slice(study, regions, points if view.rows else None, view.lines)

with map_area:
    picture.link_map(study, regions, node)

show_tabs(
    {"Splits in order": lambda: tables.show_splits(regions), "Regions": lambda: tables.show_regions(regions)},
    "boundaries_tab",
)
