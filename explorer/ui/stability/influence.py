"""Which rows the tree hangs on: a map coloured by influence, and the ranking."""

import pandas as pd
import streamlit as st

from explorer.analysis.maps.notes import points_note, slice_note
from explorer.analysis.maps.regions import find_regions
from explorer.analysis.stability.compare import NAMES
from explorer.analysis.stability.survey import Survey
from explorer.figures.stability.influence_map import draw_influence
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui.charts import show_chart
from explorer.ui.plane import few_points
from explorer.ui.presenting import type_width
from explorer.ui.progress import progress_bar
from explorer.ui.stability import deleted, picking
from explorer.ui.stability.frame import picture_area, plane_menus
from explorer.ui.text import note, say

_MOST_LISTED = 500
_SECONDS_BEFORE_PICTURE = 0.3  # work as brief as this is not worth a picture that is drawn again


def show_influence(study: Study) -> None:
    deleted.opening_row(study)  # examines enough rows for a first picture
    survey = deleted.survey(study)
    survey.examine(survey.queue[: survey.n_in_sample], seconds=_SECONDS_BEFORE_PICTURE)
    ranking = survey.ranking()
    with st.container(horizontal=True, vertical_alignment="center", key="instability_tools"):
        st.button(picking.TOP_ROW_LABEL, type="primary", on_click=_see_without, args=(ranking.index[0],))
        # A button is true for one run only, so moving any control ends the long wait.
        wants_the_rest = survey.n_in_sample < len(survey.queue) and _offer_the_rest(survey)
        st.space("stretch")
        plane = plane_menus("instability", study)
    waiting = st.container(key="stability_waiting")

    regions, points = find_regions(survey.tree, plane), few_points(plane)
    left, right = st.columns([60, 40])
    with left, picture_area("map"):
        show_chart(
            draw_influence(regions, points, ranking),
            "instability_influence",
            stretch=True,
            on_click=_see_without,
            alt="Map of the rows, coloured by influence. The table beside it ranks them.",
        )
    with right, picture_area("figures"):
        _show_ranking(survey, ranking.head(_MOST_LISTED))
    say(survey.sentence)
    always = "The most influential rows are drawn as well." * (points.n_placed > len(points.rows))
    outlines = "Rows outlined in blue change a split." * bool(ranking["splits_changed"].any())
    remarks = ["Click a row to see the tree without it.", outlines, survey.sample_text]
    note(*remarks, slice_note(regions), points_note(regions, points), always)

    rows = survey.queue if wants_the_rest else survey.queue[: survey.n_in_sample]
    if not survey.is_examined[rows].all():
        with waiting, st.container(horizontal=True, vertical_alignment="center"):
            if wants_the_rest:
                st.button("Stop")
            with progress_bar(f"Deleting each of {len(rows):,} rows in turn") as progress:
                survey.examine(rows, progress)
        st.rerun()


def _offer_the_rest(survey: Survey) -> bool:
    rest = min(survey.n_waiting, len(survey.queue) - survey.n_in_sample)
    return rest > 0 and st.button(f"Examine the other {count_text(rest, 'row')}", key="instability_rest")


def _see_without(place: int | None) -> None:
    if place is not None:
        deleted.set_places([place])
        st.session_state["instability_view"] = "delete"


def _show_ranking(survey: Survey, ranking: pd.DataFrame) -> None:
    table, is_classifier = survey.dataset.table, survey.tree.is_classifier
    change = ranking["prediction_change"].to_numpy() * (len(table) if is_classifier else 1)
    names = {kind: words[0] for kind, words in NAMES.items()} | {"none": ""}
    shown = pd.DataFrame(
        {
            "Row": table.index[ranking.index] + 1,
            "change": change,
            "Main change": ranking["structure_change"].map(names),
        }
    )
    most = float(change.max()) or 1.0
    bars = st.column_config.ProgressColumn(
        "Predictions changed" if is_classifier else "Mean move",
        help="How many predictions change." if is_classifier else "How far the predictions move, on average.",
        format="%,.0f" if is_classifier or most >= 100 else "%.3g",
        max_value=most,
        width=type_width(132),
    )
    key = f"instability_ranking_{deleted.history().n_changes}"

    def respond() -> None:
        selection = st.session_state[key]["selection"]
        picked = [*selection["rows"], *(row for row, _ in selection["cells"])]
        _see_without(ranking.index[picked[0]] if picked else None)

    st.dataframe(
        shown,
        hide_index=True,
        height="stretch",
        row_height=28,
        column_config={
            "Row": st.column_config.NumberColumn(width=52),
            "change": bars,
            "Main change": st.column_config.TextColumn(width=type_width(112)),
        },
        key=key,
        on_select=respond,
        selection_mode=["single-row", "single-cell"],
    )
