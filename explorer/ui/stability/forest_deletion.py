"""The same rows deleted from the single tree and from the forest."""

import streamlit as st

from explorer.analysis.maps.notes import points_note
from explorer.analysis.maps.overlap import changed_area
from explorer.analysis.stability import forest_words as words
from explorer.analysis.stability.deletion import Shift, clear_move
from explorer.analysis.stability.forest import Forest, vote
from explorer.cart.records import Floats
from explorer.figures.maps.extras import put_under_points
from explorer.figures.stability.deletion_maps import draw_after, mark_deletion, marks_text
from explorer.figures.stability.forest import draw_forest, fit_trace
from explorer.figures.theme import GREY
from explorer.model.study import Study
from explorer.ui.forests import forest_without
from explorer.ui.plane import few_points
from explorer.ui.progress import progress_bar
from explorer.ui.stability import deleted, picking
from explorer.ui.stability.before_after import HOW_TO_PICK, maps_of
from explorer.ui.stability.forest_views import forest_map, forest_map_note, grown_forest
from explorer.ui.stability.frame import picture_area, spare_plane
from explorer.ui.text import heading, note, say


def show_deletion(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="forest_tools"):
        wants_top_row = picking.show_buttons(study, "forest")
        st.space("stretch")
        plane = spare_plane("forest", study)
    waiting = st.container(key="stability_waiting")
    if wants_top_row:
        with waiting:
            picking.delete_top_row(study)
    deletion, bar = deleted.current_deletion(study), clear_move(study.dataset)
    before, after = maps_of(deletion, plane)
    plane, points = before.plane, few_points(plane)
    left, right = st.columns(2)
    with left:
        heading(f"One tree: {words.shift_title(deletion.shift)}", 2)
        with picture_area("tree", "titled"):
            figure = draw_after(deletion, before, after, points)
            picking.show_pickable_map(figure, "forest_tree_after", plane, "The tree after the deletion")

    with waiting:
        forest = twin = grown_forest(study)
        if deletion.rows:
            with progress_bar("Growing the forest again without those rows") as progress:
                twin = forest_without(study, forest, deletion.rows, progress)
        shift = Shift(study.dataset, _predictions(study, forest), _predictions(study, twin))
        old, new = forest_map(study, forest, plane), forest_map(study, twin, plane)
    margin = figure.layout.margin
    figure = draw_forest(new, points, deletion.prediction_range).update_layout(margin=margin)
    if plane.is_step_fit:
        put_under_points(figure, fit_trace(old, GREY, 2))
    changed = old.changed_area(new, 0 if plane.is_step_fit else bar)
    with right:
        heading(f"{words.forest_title(forest)}: {words.shift_title(shift)}", 2)
        with picture_area("forest", "titled"):
            mark_deletion(figure, plane, points, deletion.rows, shift, changed, outlined=False)
            picking.show_pickable_map(figure, "forest_twin", plane, "The forest after the deletion")

    if deletion.rows:
        areas = words.areas_sentence(changed_area(before, after, bar), old, new)
        say(f"{words.deletion_sentence(deletion.rows_text, deletion.shift, shift)} {areas}".strip())
    else:
        say(f"Nothing is deleted. {HOW_TO_PICK}")
    learns_by_heart = study.tree.is_classifier and forest.recipe.settings.cp is None
    remarks = [
        "The other rows are resampled exactly as before.",
        "Unpruned trees know their own rows by heart, so the map is the harder test." * learns_by_heart,
        marks_text(deletion, plane),
    ]
    note(*remarks, forest_map_note(forest, before, after), points_note(before, points))


def _predictions(study: Study, forest: Forest) -> Floats:
    recent = study.data_memory.part("forest predictions", 3)
    with progress_bar("Predicting every row") as progress:
        return recent.get(
            (forest.recipe, len(forest.members)),
            lambda: vote(forest.members, study.dataset.sample.values, progress).result(),
        )
