"""The ways to pick rows for deletion: buttons, a table, and clicks and lassos on a map."""

import plotly.graph_objects as go
import streamlit as st

from explorer.analysis.maps.overlap import is_inside
from explorer.analysis.maps.plane import Plane
from explorer.analysis.stability.deletion import read_row_numbers
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.charts import show_chart
from explorer.ui.progress import progress_bar
from explorer.ui.stability import deleted
from explorer.ui.tables import show_rows

TOP_ROW_LABEL = "Delete the row that matters most"


def show_buttons(study: Study, page: str) -> bool:
    """For a horizontal container. Returns whether the visitor asked for the row that matters most."""
    rows = deleted.deleted_rows(study)
    is_asked = st.button(
        TOP_ROW_LABEL,
        help="Of the rows that remain, the one whose deletion takes the tree furthest from the original.",
        type="primary",
        key=f"{page}_top_row",
        disabled=len(study.dataset.table) - len(rows) < 2,
    )
    _offer_table(study, page)
    st.button("Undo", on_click=deleted.undo, disabled=not deleted.can_undo(study), key=f"{page}_undo")
    st.button("Restore all", on_click=deleted.restore, disabled=not rows, key=f"{page}_restore")
    return is_asked


def delete_top_row(study: Study) -> None:
    """Of the rows that remain, delete the one that takes the tree furthest from the original."""
    survey = deleted.survey(study, deleted.deleted_rows(study))
    with progress_bar(f"Trying {min(survey.n_in_sample, len(survey.queue)):,} rows in turn") as progress:
        deleted.delete_more([survey.top_row(survey.n_in_sample, progress)])
    if survey.n_waiting:
        st.toast(f"That row matters most of the {survey.n_examined:,} likeliest rows examined.")
    st.rerun()


def _offer_table(study: Study, page: str) -> None:
    menu = st.popover("Pick rows", key=f"{page}_table", on_change="rerun")
    if not menu.open:
        return
    dataset, turn = study.dataset, deleted.history().n_changes
    typed_key = f"{page}_typed_{turn}"

    def delete(places: list[int]) -> None:
        st.session_state[f"{page}_table"] = False
        with state.refusing_bad_input():
            typed = read_row_numbers(st.session_state[typed_key], len(study.source.table))
            deleted.delete_more([*places, *deleted.places_of(typed)])

    with menu, st.container(width=660):
        is_left = ~dataset.table.index.isin(dataset.table.index[list(deleted.deleted_rows(study))])
        columns = [column.name for column in (dataset.target, *dataset.features)]
        remaining = dataset.table.loc[is_left, columns]
        table = show_rows(remaining, key=f"{page}_rows_{turn}", on_select="rerun", hide_index=False)
        picked = table.selection.rows
        places = dataset.table.index.get_indexer(remaining.index[picked]).tolist()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input(
                "Or type row numbers",
                placeholder="84, 100-105",
                key=typed_key,
                on_change=delete,
                args=(places,),
            )
            label = f"Delete {count_text(len(places), 'row')}" if places else "Delete"
            st.button(label, type="primary", key=f"{page}_delete_{turn}", on_click=delete, args=(places,))


def show_pickable_map(figure: go.Figure, key: str, plane: Plane, alt: str) -> None:
    """A click deletes or restores a row. A lasso or box deletes every row in it, drawn or not."""

    def delete_inside(x: list[float], y: list[float]) -> None:
        dataset = state.study().dataset
        points = plane.points(dataset, most=len(dataset.table))
        deleted.delete_more(points.rows[is_inside(points.x, points.y, x, y)].tolist())

    show_chart(
        figure,
        f"pickable_{key}",
        tools=True,
        stretch=True,
        alt=alt,
        on_click=deleted.toggle,
        on_outline=delete_inside,
    )
