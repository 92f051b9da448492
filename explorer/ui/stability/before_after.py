"""The tree and its map, before and after some rows are deleted."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.maps.notes import points_note, slice_note
from explorer.analysis.maps.overlap import changed_area
from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import Regions, find_regions
from explorer.analysis.stability.deletion import Deletion, clear_move
from explorer.figures.stability.deletion_maps import as_half, draw_after, draw_before, marks_text
from explorer.figures.tree.differences import difference_marks, nodes_to_reveal
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui.diagram import drawing_for, show_tree
from explorer.ui.plane import few_points, plane_choice
from explorer.ui.presenting import type_width
from explorer.ui.stability import deleted, picking
from explorer.ui.stability.frame import picture_area, spare_plane, switch
from explorer.ui.text import heading, note, say

HOW_TO_PICK = "Click a point to delete its row, or draw around several."
_SIDES = ("Before", "After")


def show_before_and_after(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="instability_tools"):
        wants_top_row = picking.show_buttons(study, "instability")
        st.space("stretch")
        shown = switch("Show", {"both": "Both", "trees": "Trees", "maps": "Maps"}, "instability_show")
        plane = spare_plane("instability", study)
    waiting = st.container(key="stability_waiting")
    deletion = deleted.current_deletion(study)
    titles = (
        f"Before: all {count_text(len(study.dataset.table), 'row')}",
        f"After: without {deletion.rows_text}" if deletion.rows else "After: nothing deleted yet",
    )
    columns = st.columns([29, 29, 42] if shown == "both" else 2, gap="xsmall")
    for column, title in zip(columns, titles, strict=False):
        with column:
            heading(title, 2)
    if shown != "maps":
        _show_trees(deletion, columns[:2], type_width(284) if shown == "both" else 490)
    remarks = "" if shown == "trees" else _show_maps(study, deletion, plane, columns[2:] * 2 or columns)

    if deletion.rows:
        say(deletion.sentence)
    else:
        say("Nothing is deleted, so the two trees are the same.")
    note(remarks or "Only this page and the Forest page lose the deleted rows.")
    if wants_top_row:
        with waiting:
            picking.delete_top_row(study)


def _show_trees(deletion: Deletion, columns: Sequence[DeltaGenerator], width: float) -> None:
    found = deletion.differences
    marks, focus = difference_marks(found), nodes_to_reveal(found, 2 if len(found) == 2 else 1)
    trees, keys = (deletion.before, deletion.after), [f"instability_{side.lower()}" for side in _SIDES]
    options: list[dict[str, Any]] = [
        {"marks": marks[side], "focus": focus[side], "small": True, "room": (width, 430.0)} for side in (0, 1)
    ]
    # Each is the other's partner. Two drafts settle what both fold, and so how large they are.
    partner = None
    for side in (0, 1):
        partner = drawing_for(trees[side], keys[side], partner=partner, **options[side])
    for side in (0, 1):
        with columns[side]:
            partner = show_tree(
                trees[side], keys[side], "var(--titled-height)", partner=partner, **options[side]
            )


def _show_maps(study: Study, deletion: Deletion, plane: Plane, columns: Sequence[DeltaGenerator]) -> str:
    """One above the other, if both columns are the same. Returns what to say about them."""
    before, after = maps_of(deletion, plane)
    points, is_stacked = few_points(plane), columns[0] is columns[1]
    for column, name, draw in zip(columns, _SIDES, (draw_before, draw_after), strict=True):
        figure, key = draw(deletion, before, after, points), f"instability_{name.lower()}_map"
        if is_stacked:
            figure = as_half(figure, before.plane, name, has_x_title=draw is draw_after)
        with column, picture_area(key, "half" if is_stacked else "titled"):
            picking.show_pickable_map(figure, key, before.plane, f"The map {name.lower()} the deletion")
    marks = marks_text(deletion, plane) * bool(deletion.rows)
    return " ".join([HOW_TO_PICK, marks, slice_note(before, after), points_note(before, points)])


def maps_of(deletion: Deletion, plane: Plane) -> tuple[Regions, Regions]:
    """If the usual slice misses the change, and the visitor has not chosen one, take a slice that shows it."""
    before, after = find_regions(deletion.before, plane), find_regions(deletion.after, plane)
    if plane_choice().row or len(changed_area(before, after, clear_move(deletion.dataset)).boxes):
        return before, after
    plane = deletion.through_the_change(plane)
    return find_regions(deletion.before, plane), find_regions(deletion.after, plane)
