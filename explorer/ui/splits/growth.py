"""Stepping through a tree's growth, or playing it."""

import math
import time

import streamlit as st

from explorer.analysis.explain import stop_at
from explorer.analysis.maps.plane import Plane
from explorer.analysis.maps.regions import find_regions
from explorer.analysis.splits.growth import Growth
from explorer.figures.maps.flat import draw_map
from explorer.figures.splits.growth import draw_growth
from explorer.figures.tree.diagram import Mark
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.charts import show_chart
from explorer.ui.diagram import show_tree
from explorer.ui.plane import choose_plane, few_points, note_map
from explorer.ui.presenting import type_width
from explorer.ui.text import note, say

_SECONDS_PER_STEP = 1.5
_HEIGHT = 365
_STEP, _PLAYING = "splits_step", "splits_playing"  # the second holds when the last step was played


def show_growth(study: Study) -> None:
    growth = study.memory.get("growth", lambda: Growth(study.tree))
    st.fragment(_show_step, run_every=_SECONDS_PER_STEP if _is_playing() else None)(study, growth)


def stop_playing() -> None:
    st.session_state.pop(_PLAYING, None)


def _is_playing() -> bool:
    return _PLAYING in st.session_state


def _show_step(study: Study, growth: Growth) -> None:
    step = min(st.session_state.get(_STEP, 1), growth.last_step)
    # Clicks rerun this too, and must not hurry it along.
    is_due = time.monotonic() - st.session_state.get(_PLAYING, math.inf) > _SECONDS_PER_STEP / 2
    if is_due and not st.session_state.get("splits_play"):
        step = st.session_state[_STEP] = min(step + 1, growth.last_step)
        st.session_state[_PLAYING] = time.monotonic()
    if _is_playing() and step == growth.last_step:
        stop_playing()
        st.rerun()

    with st.container(horizontal=True, vertical_alignment="center", key="splits_player"):
        if growth.last_step:
            _controls(step, growth.last_step)
        plane = choose_plane("splits", width=170)
    _pictures(study, growth, step, plane)


def _controls(step: int, last: int) -> None:
    def go_to(step: int) -> None:
        st.session_state[_STEP] = step
        if _is_playing():
            st.session_state[_PLAYING] = time.monotonic()

    label, icon = ("Pause", ":material/pause:") if _is_playing() else ("Play", ":material/play_arrow:")
    if st.button(label, icon=icon, type="primary", width=type_width(92), key="splits_play"):
        if _is_playing():
            stop_playing()
        else:
            st.session_state[_PLAYING] = time.monotonic()
            go_to(0 if step == last else step)
        # Only a run of the whole page starts or stops the timer.
        st.rerun()
    with st.container(horizontal=True, gap=None, width="content"):
        st.button("Back", key="splits_back", disabled=not step, on_click=go_to, args=(step - 1,))
        st.button("Next", key="splits_next", disabled=step == last, on_click=go_to, args=(step + 1,))
    st.slider(
        "Splits made", 0, last, label_visibility="collapsed", **state.bound(f"{_STEP}_slider", step, go_to)
    )


def _pictures(study: Study, growth: Growth, step: int, plane: Plane) -> None:
    tree = growth.tree_at(step)
    newest = growth.newest_split(step).number if step else None
    regions, points = find_regions(tree, plane), few_points(plane)
    left, right = st.columns(2)
    with left:
        show_tree(
            tree,
            "splits_growing",
            _HEIGHT,
            marks={newest: Mark(note=f"split {step:,}")} if newest else {},
            reveal=[2 * newest] if newest else [],
            small=True,
            room=(485, _HEIGHT - 45),
        )
    with right:
        show_chart(draw_map(regions, points, numbered=True, lit=newest, height=_HEIGHT), "splits_map")
    show_chart(draw_growth(growth, step), "splits_total")

    if not growth.last_step:
        say(f"{growth.sentence(step)} The tree grows no further. {stop_at(study, study.tree.root).text}")
    else:
        say(growth.sentence(step))
    if newest and all(line.order != step for line in regions.lines):
        note("This split draws no line on the map: it is on another feature, or off this slice.")
    note_map(regions, points=points)
    note(
        "Each step opens the split of largest gain among those that the finished tree has. "
        f"Total {tree.impurity_name} is the average over the leaves, each counted by its share of the training rows"
        f"{', with their class weights' if tree.settings.class_weights else ''}."
    )
