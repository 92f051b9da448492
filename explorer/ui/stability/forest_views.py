"""The Forest page's views: beside the single tree, and member by member."""

import plotly.graph_objects as go
import streamlit as st

from explorer.analysis.maps.notes import points_note, slice_note
from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import Regions, find_regions
from explorer.analysis.scoring.scores import Measure, out_of_fold
from explorer.analysis.stability import forest_words as words
from explorer.analysis.stability.forest import Forest
from explorer.analysis.stability.forest_map import ForestMap
from explorer.figures.maps.extras import low_map, plain_map, put_under_points
from explorer.figures.maps.flat import draw_map
from explorer.figures.maps.marks import truth_trace
from explorer.figures.stability.forest import draw_errors, draw_forest, shared_range
from explorer.figures.stability.many_trees import faint_trees
from explorer.figures.theme import ACCENT, GREY
from explorer.model.numbers import count_text, leaves_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.charts import show_chart
from explorer.ui.diagram import show_tree
from explorer.ui.forests import current_forest
from explorer.ui.plane import few_points
from explorer.ui.presenting import type_width
from explorer.ui.progress import progress_bar
from explorer.ui.stability.forest_controls import show_forest_controls
from explorer.ui.stability.frame import picture_area, spare_plane
from explorer.ui.text import heading, note, say

_MOST_FAINT_FITS, _MOST_FAINT_MAPS = 30, 12
_MOST_IN_LEGEND = 4


def show_beside_tree(study: Study) -> None:
    tree = study.cart_tree
    with st.container(horizontal=True, vertical_alignment="center", key="forest_tools"):
        show_forest_controls(study)
        st.space("stretch")
        plane = spare_plane("forest", study)
    waiting = st.container(key="stability_waiting")
    regions, points = find_regions(tree, plane), few_points(plane)
    ends = shared_range(tree, study.dataset)
    single = draw_map(regions, points, mistakes=False, lines=not plane.is_step_fit, value_range=ends)
    left, right = st.columns(2)
    with left:
        heading(f"One tree, with {leaves_text(tree.n_leaves)}", 2)
        _show_map(study, single, plane, "forest_single")

    with waiting:
        forest = grown_forest(study)
        figure = draw_forest(forest_map(study, forest, plane), points, ends)
    faint = ""
    if st.session_state["forest_faint"] and forest.n_trees > 1:
        most, colour = (_MOST_FAINT_FITS, ACCENT) if plane.is_step_fit else (_MOST_FAINT_MAPS, GREY)
        trace, n_drawn = faint_trees(
            forest.members[:most], plane, colour, ink=0.9 if plane.is_step_fit else 0.55
        )
        put_under_points(figure, trace)
        faint = (
            f"Faint lines are {n_drawn} of its trees." if n_drawn else "Its trees are too intricate to draw."
        )
    with right:
        heading(words.forest_title(forest) + ", unpruned" * (forest.recipe.settings.cp is None), 2)
        _show_map(study, figure, plane, "forest_ensemble")

    measure = Measure.of(study)
    with waiting, progress_bar("Cross-validating the single tree") as progress:
        tree_error = out_of_fold(study, progress).error
    sentence = words.errors_sentence(forest, measure, tree_error)
    with picture_area("errors", "lower"):
        show_chart(draw_errors(forest, measure, tree_error), "forest_errors", stretch=True, alt=sentence)
    say(sentence)
    remarks = ["Out of bag, each row is predicted only by the trees that never saw it.", faint]
    note(*remarks, forest_map_note(forest, regions), points_note(regions, points))


def _show_map(study: Study, figure: go.Figure, plane: Plane, key: str) -> None:
    example = study.source.example
    if example and example.truth and plane.is_step_fit and plane.target.column.name == example.target:
        figure.add_trace(truth_trace(plane.x, example.truth))
    has_bar = not (plane.is_step_fit or plane.target.column.has_levels)
    has_legend = not has_bar and len(plane.target.column.levels) <= _MOST_IN_LEGEND
    margin = {"t": 28 if has_legend else 6, "r": 84 if has_bar else 6}
    low_map(figure, plane).update_layout(margin=margin, showlegend=has_legend, legend_font_size=13)
    with picture_area(key, "upper"):
        show_chart(figure, key, stretch=True, alt="Map of what it predicts")


def grown_forest(study: Study) -> Forest:
    with progress_bar("Growing the forest") as progress:
        return current_forest(study, progress)


def forest_map(study: Study, forest: Forest, plane: Plane) -> ForestMap:
    recent = study.data_memory.part("forest maps", 12)
    key = forest.recipe, len(forest.members), plane.features, plane.row.tobytes()
    with progress_bar("Drawing the forest") as progress:
        return recent.get(key, lambda: ForestMap.of(forest, plane, progress))


def forest_map_note(forest: Forest, *trees: Regions) -> str:
    """What the forest's picture holds fixed or leaves out."""
    plane, dataset = trees[0].plane, forest.dataset
    remarks = [f"The forest is drawn on a grid{', paler in a close vote' * dataset.target.has_levels}."]
    if len(dataset.features) > len(plane.axes):
        remarks.append(slice_note(*trees) or f"Its other features are held at {plane.row_name}.")
    return " ".join([*remarks, forest.left_out_text])


def show_members(study: Study) -> None:
    tools = st.container(horizontal=True, vertical_alignment="center", key="forest_tools")
    with tools:
        show_forest_controls(study)
        st.space("stretch")
    with st.container(key="stability_waiting"):
        forest = grown_forest(study)
    with tools:
        number = st.number_input(
            f"Open tree (1 to {forest.n_trees})",
            1,
            forest.n_trees,
            width=type_width(140),
            **state.bound(
                "forest_member_control",
                min(st.session_state.get("forest_member", 1), forest.n_trees),
                lambda number: st.session_state.update(forest_member=number),
            ),
        )
        plane = spare_plane("forest", study)
    member = forest.member(number - 1)
    regions, points = find_regions(member, plane), few_points(plane)
    is_unseen = forest.recipe.times_drawn(number - 1, len(study.dataset.table))[points.rows] == 0
    left, right = st.columns([62, 38])
    with left:
        drawing = show_tree(
            member, f"forest_member_{number}", "var(--tall-height)", small=True, room=(610.0, 420.0)
        )
    with right, picture_area("map"):
        figure = plain_map(
            draw_map(regions, points, mistakes=False, lines=not plane.is_step_fit, faded=is_unseen)
        )
        show_chart(figure, "forest_member_map", stretch=True, alt="This member's map")
    say(words.member_sentence(forest, number - 1, member.n_leaves))
    folded = f"{count_text(drawing.n_hidden, 'node')} are folded away." * bool(drawing.n_hidden)
    remarks = ["Pale points are rows that it never drew. A row drawn twice counts twice.", folded]
    note(*remarks, slice_note(regions), points_note(regions, points))
