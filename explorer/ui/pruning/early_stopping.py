"""Stopping growth early instead of pruning: a grid of depths and leaf sizes, and one control at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.maps.regions import Regions, find_regions
from explorer.analysis.scoring import stopping
from explorer.analysis.scoring.scores import Measure, guess_error
from explorer.analysis.scoring.stopping import (
    CONTROLS,
    GRID_DEPTHS,
    Trial,
    best_trial,
    trials_sentence,
    verdict,
)
from explorer.cart.settings import Settings
from explorer.figures.maps.small import draw_small_maps
from explorer.figures.scoring.error_curves import draw_control_curve
from explorer.model.numbers import count_text, leaves_text, list_text
from explorer.model.study import Study
from explorer.ui import presenting, state
from explorer.ui.charts import show_chart
from explorer.ui.plane import choose_plane, note_map, points_on
from explorer.ui.progress import progress_bar
from explorer.ui.pruning.table import note_and_lift
from explorer.ui.tables import small_table
from explorer.ui.text import note, say

_TILE_HEIGHT, _MOST_POINTS = 138, 300
_SECONDS_BETWEEN_PICTURES = 0.25
_BADGES = {"best": "green", "as good": "green", "overfits": "red", "underfits": "orange", "worse": "gray"}
_STOPPING = ("cp", "min_split", "min_leaf", "max_depth", "max_leaves")


def show_grid(study: Study, toolbar: DeltaGenerator) -> None:
    candidates, measure = stopping.grid_settings(study), Measure.of(study)
    with progress_bar("Growing the trees…") as progress:
        trees = stopping.grid_trees(study, progress)
    # The axes follow a tree of middling size, so that they stay as they are when a tile is adopted.
    with toolbar:
        plane = choose_plane("pruning", trees[len(trees) // 2], width=170)
    points, tiles = points_on(plane, _MOST_POINTS), _lay_out(candidates)

    def draw() -> tuple[list[Regions], list[Figure]]:
        maps = [find_regions(tree, plane) for tree in trees]
        return maps, draw_small_maps(maps, points, height)

    height = _TILE_HEIGHT - 28 * presenting.is_on()
    key = ("grid maps", plane.features, plane.row_name, height, *candidates)
    maps, figures = study.data_memory.get(key, draw)
    for place, (figure, tile) in enumerate(zip(figures, tiles, strict=True)):
        with tile:
            show_chart(figure, f"pruning_tile_map_{place}")

    with progress_bar("Cross-validating each tree…") as progress:
        trials = stopping.try_settings(study, candidates, progress)
    best = best_trial(trials)
    names = [f"depth {s.max_depth} and {count_text(s.leaf_rows, 'row')} per leaf" for s in candidates]
    for trial, name, tile in zip(trials, names, tiles, strict=True):
        settings, word = trial.settings, verdict(trial, best)
        tile.button(
            f"{leaves_text(trial.leaves)} · **{measure.text(trial.cross_validated)}** "
            f":{_BADGES[word]}-badge[{word}] *{name}*",
            key=f"pruning_adopt_{settings.max_depth}_{settings.leaf_rows}",
            type="primary" if settings == study.settings and not study.tree.by_hand else "secondary",
            width="stretch",
            on_click=partial(_adopt, settings, _STOPPING),
        )
    say(trials_sentence(trials, names, measure))
    note(
        f"Click a tree to use it. Each shows its cross-validated {measure.name}, with pruning off; "
        f"always guessing scores {measure.text(guess_error(study.tree))}. "
        "“As good” is within one standard error of the best; a tree further off overfits if it beats the best "
        f"on the training rows, and underfits if not. Across: {plane.x.column.label}. Up: {plane.y.column.label}."
    )
    note_map(*maps, points=points)


def _lay_out(candidates: list[Settings]) -> list[DeltaGenerator]:
    """A place for each tree, under its depth and beside its leaf size."""
    tiles = []
    with st.container(key="pruning_grid"):
        st.html('<p class="side"></p>')
        for depth in GRID_DEPTHS:
            st.html(f'<p class="top">Depth {depth}</p>')
        for place, settings in enumerate(candidates):
            if place % len(GRID_DEPTHS) == 0:
                st.html(f'<p class="side">{count_text(settings.leaf_rows, "row")} per leaf</p>')
            tiles.append(st.container(key=f"pruning_cell_{place}"))
    return tiles


def show_control_curve(study: Study, toolbar: DeltaGenerator) -> None:
    with toolbar:
        control = st.selectbox(
            "Control",
            stopping.controls_for(study),
            format_func=CONTROLS.__getitem__,
            label_visibility="collapsed",
            width=200,
            key="pruning_control",
            persist_state="session",
        )
        prunes = st.toggle(
            "Prune too",
            disabled=control == "cp" or study.settings.cp is None,
            help="Keep the sidebar's cp. Pruning hides most of what the other controls do, so it is off at first.",
            key="pruning_prune_too",
            persist_state="session",
        )
    base = study.settings if prunes or control == "cp" else replace(study.settings, cp=None)
    values, measure, label = (
        stopping.values_to_try(study, base, control),
        Measure.of(study),
        CONTROLS[control],
    )
    names = [stopping.value_name(value) for value in values]
    # A limit that is never reached gives the same tree as the last value.
    own = stopping.value_in(base, control)
    marked = values.index(own) if own in values else None if control == "cp" else len(values) - 1
    trials = _show_as_they_come(
        study,
        [replace(base, **{control: value}) for value in values],
        lambda so_far: draw_control_curve(so_far, names, label, measure, marked),
    )
    best = best_trial(trials)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        say(trials_sentence(trials, [f"“{label}” at {name}" for name in names], measure))
        st.button(
            "Use the best", key="pruning_use_value", on_click=_adopt, args=(best.settings, (control, "cp"))
        )
    # Rows per leaf, when left empty, moves with rows to split.
    moving = {control, "min_leaf"} if control == "min_split" and base.min_leaf is None else {control}
    limits = [text for name, text in stopping.limits_in_force(base).items() if name not in moving]
    others = list_text(limits + ["pruning off"] * (base.cp is None and control != "cp"))
    note_and_lift(
        f"The other settings are the sidebar's{f', with {others}' if others else ''}. Bars are one standard error. "
        f"Always guessing scores {measure.text(guess_error(study.tree))}.",
        bool(limits),
    )
    small_table(
        [label, "Leaves", f"Training {measure.name}", f"Cross-validated {measure.name}", "Verdict"],
        [
            (
                name,
                f"{t.leaves:,}",
                measure.text(t.training),
                measure.text(t.cross_validated),
                verdict(t, best),
            )
            for name, t in zip(names, trials, strict=True)
        ],
    )


def _show_as_they_come(
    study: Study, candidates: list[Settings], draw: Callable[[list[Trial]], Figure]
) -> list[Trial]:
    """Until every trial is done, the page ends here and runs again."""
    picture, waiting = st.container(height="stretch", key="pruning_control_place"), st.container()

    def try_more() -> list[Trial]:
        with waiting, progress_bar("Cross-validating each value…") as progress:
            return stopping.try_settings(study, candidates, progress, _SECONDS_BETWEEN_PICTURES)

    trials = try_more()
    with picture:
        show_chart(draw(trials), "pruning_control_curve", stretch=True)
    if len(trials) < len(candidates):
        say(f"The curve has {len(trials)} of its {len(candidates)} values so far.")
        for _ in ("note", "table"):  # those of the last curve would stay
            st.empty()
        try_more()
        st.rerun()
    return trials


def _adopt(settings: Settings, fields: tuple[str, ...]) -> None:
    state.change(**{field: getattr(settings, field) for field in fields})
