"""One case's prediction, its path and its place on the map."""

import pandas as pd
import streamlit as st

from explorer.analysis.maps.regions import find_regions
from explorer.analysis.predicting.case import Case, Extent, case_sentence, exact_text, flags
from explorer.figures.maps.case import case_traces, plane_through
from explorer.figures.maps.flat import draw_map
from explorer.figures.prediction import banner, reasons_list
from explorer.figures.theme import CHANGED
from explorer.figures.tree.diagram import Mark
from explorer.figures.tree.folding import splits_above
from explorer.model.numbers import list_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.charts import show_chart
from explorer.ui.diagram import show_tree
from explorer.ui.plane import choose_plane, few_points, note_map
from explorer.ui.predict.form import entry
from explorer.ui.text import heading, literal, say

_ROOM = (740.0, 400.0)
_MOST_STEPS_ON_SCREEN, STEP_HEIGHT = 4, 85
_MOST_FLAGS, _MOST_LEAVES_UNFOLDED = 3, 6


def extent_of(study: Study) -> Extent:
    return study.data_memory.get("extent", lambda: Extent.of(study.dataset))


def show_verdict(study: Study, case: Case) -> None:
    st.html(banner(case.leaf, _truth(study)))
    # Always a container, so that a warning does not rebuild the picture below it.
    with st.container():
        if found := flags(case, extent_of(study)):
            more = [f"And {len(found) - _MOST_FLAGS} more such values."] * (len(found) > _MOST_FLAGS)
            st.warning(literal(" ".join(found[:_MOST_FLAGS] + more)), icon=":material/warning:")


def _truth(study: Study) -> str:
    """What the table says about the picked row, as long as it is unchanged."""
    now, target = entry(), study.tree.target
    if not now.row or now.typed or pd.isna(cell := study.source.table.at[now.row - 1, target.name]):
        return ""
    role = "a training row" if now.row - 1 in study.dataset.table.index else "held out"
    return f"The true answer for row {now.row:,} ({role}) is {exact_text(target, cell)}."


def show_ways(case: Case, key: str, height: int | str, marks: dict[int, Mark], small: bool = False) -> None:
    """The case's path, lit. A larger tree starts with all folded that leads neither there nor to a mark."""
    ends, shown = {case.leaf.number, *marks}, entry().shown
    if shown.get(key) != (ends, case.tree.n_leaves):
        shown[key] = ends, case.tree.n_leaves
        on_the_way = ends | splits_above(ends)
        beside = {number ^ 1 for number in on_the_way} - on_the_way
        state.visit().folds[key] = dict.fromkeys(
            beside if case.tree.n_leaves > _MOST_LEAVES_UNFOLDED else (), False
        )
    room = (_ROOM[0], height - 40.0) if isinstance(height, int) else _ROOM
    show_tree(case.tree, key, height, case.leaf.number, marks=marks, reveal=marks, small=small, room=room)


def show_path(study: Study, case: Case) -> None:
    marks = {
        child.number: Mark(CHANGED, "by majority" if rank == len(node.rules) else "by surrogate")
        for node, child, rank in case.steps
        if rank
    }
    if len(case.steps) <= _MOST_STEPS_ON_SCREEN:
        show_ways(case, "predict", "calc(var(--picture-height) - 110px)", marks)
        say(case_sentence(case))
    else:
        # A long path runs on below the screen, so its sentence comes first.
        say(case_sentence(case))
        show_ways(case, "predict", STEP_HEIGHT * (len(case.steps) + 1) + 40, marks)
    if case.steps:
        heading("Step by step", level=2)
        st.html(reasons_list(case))


def show_map(study: Study, case: Case) -> None:
    picture, sentence = st.container(), st.container()
    with st.container(horizontal=True):
        plane = plane_through(choose_plane("predict"), case)
    regions, points = find_regions(study.tree, plane), few_points(plane)
    figure = draw_map(regions, points, lit=case.leaf.number, mistakes=False, height=420)

    def pick(place: int) -> None:
        entry().start_from(int(study.dataset.table.index[place]) + 1)

    with picture:
        show_chart(figure.add_traces(case_traces(plane, case)), "predict_map", on_click=pick)
    with sentence:
        if blank := [axis.column.label for axis in plane.axes if pd.isna(case.values[axis.place])]:
            place = (
                "has no place on this map" if len(blank) == len(plane.axes) else "is a line here, not a point"
            )
            say(
                f"Without {list_text(blank, 'or')} the case {place}. Path shows how it reaches leaf {case.leaf.number}."
            )
        else:
            say(
                f"The case lies in leaf {case.leaf.number} (outlined), which predicts "
                f"{case.leaf.prediction_text}. Click a point to use its row."
            )
    note_map(regions, points=points)
