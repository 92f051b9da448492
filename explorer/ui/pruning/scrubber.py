"""One slider along the pruning sequence, which moves the curve's marker, the tree and the map together."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.maps.plane import Points
from explorer.analysis.maps.regions import Regions, find_regions
from explorer.analysis.scoring.pruning import Curve, Pruning
from explorer.analysis.scoring.scores import why_worse_than_guessing
from explorer.figures.maps.flat import draw_map
from explorer.figures.scoring.error_curves import draw_cp_curve
from explorer.figures.tree.ghosts import with_ghosts
from explorer.model.numbers import leaves_text
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui import presenting, state
from explorer.ui.charts import show_chart
from explorer.ui.diagram import drawing_for, show_tree
from explorer.ui.plane import choose_plane, current_plane, few_points, note_map
from explorer.ui.progress import progress_bar
from explorer.ui.pruning.table import note_limits, show_cp_table
from explorer.ui.text import note, say

_KEY = "pruning_leaves"
_TREE_ROOM = (520.0, 470.0)
_LEAVES_FOR_AXES = 30  # one tree picks the map's axes, so that they stay as the slider moves


def show_sequence(study: Study, toolbar: DeltaGenerator) -> None:
    pruning = Pruning.of(study)
    step = _chosen_step(study, pruning)
    tree = pruning.tree(step)
    controls = st.container(horizontal=True, vertical_alignment="center", key="pruning_controls")
    left, right = st.columns([47, 53], gap="small")
    curve_place = left.container(height="stretch", key="pruning_curve_place")

    # The tree and the map need no folds, so they come first. Large type leaves room for only one of them.
    selected = number if (number := state.visit().selected) and tree.node(number) else None
    map_column: DeltaGenerator | None = left
    if presenting.is_on():
        map_column = (
            right if toolbar.toggle("Map", key="pruning_shows_map", persist_state="session") else None
        )
    if map_column is not right:
        with right:
            _show_ghosts(tree, pruning.ranked, selected)
    drawn = map_column and _show_map(pruning, tree, selected, toolbar, map_column)
    with curve_place:
        with progress_bar("Cross-validating every subtree…") as progress:
            curve = Curve.of(study, progress)
        figure = draw_cp_curve(curve, step, type_scale=presenting.type_scale())
        show_chart(figure, "pruning_curve", stretch=True, on_click=_jump_to)
    if len(pruning.leaves) > 1:
        with controls:
            _slider(pruning, curve, step)
            _offer_trees(study, pruning, curve, step)
    say(curve.sentence(step))
    note(why_worse_than_guessing(tree, curve.table["cv_error"].iloc[step] * curve.root_error))
    note_limits(study, pruning)
    if drawn:
        note_map(drawn[0], points=drawn[1])
    show_cp_table(curve, step)


def _show_map(
    pruning: Pruning, tree: Tree, selected: int | None, toolbar: DeltaGenerator, column: DeltaGenerator
) -> tuple[Regions, Points]:
    middling = pruning.tree(pruning.step_with(_LEAVES_FOR_AXES))
    with toolbar:
        plane = (
            current_plane(middling) if presenting.is_on() else choose_plane("pruning", middling, width=170)
        )
    regions, points = find_regions(tree, plane), few_points(plane)
    figure = draw_map(
        regions,
        points,
        lines=not plane.is_step_fit,
        lit=selected,
        mistakes=False,
        value_range=pruning.whole.prediction_range,  # one scale for the whole sequence
        compact=True,
    )
    with column.container(height="stretch", key="pruning_map_place"):
        show_chart(figure, "pruning_map", stretch=True)
    return regions, points


def _chosen_step(study: Study, pruning: Pruning) -> int:
    """The slider stays where it is put, and goes to the app's tree whenever that changes."""
    leaves, subject = st.session_state.get(_KEY), (study.source.key, study.choices, len(study.dataset.table))
    last_subject, last_leaves = st.session_state.get("pruning_last", (subject, None))
    if leaves is None or (subject != last_subject and leaves == last_leaves):
        leaves = study.cart_tree.n_leaves
    step = pruning.step_with(leaves)
    st.session_state[_KEY] = int(pruning.leaves[step])
    st.session_state["pruning_last"] = subject, st.session_state[_KEY]
    return step


def _show_ghosts(tree: Tree, whole: Tree, selected: int | None) -> None:
    options: dict[str, Any] = {"small": True, "room": _TREE_ROOM, "reveal": [selected] if selected else []}
    drawn, marks = with_ghosts(tree, whole, drawing_for(whole, "pruning_tree", **options).open_nodes)
    show_tree(drawn, "pruning_tree", "var(--pruning-height)", selected, state.select, marks=marks, **options)


def _jump_to(leaves: int) -> None:
    st.session_state[_KEY] = leaves


def _slider(pruning: Pruning, curve: Curve, step: int) -> None:
    st.select_slider(
        "Leaves",
        pruning.leaves[curve.stops(step)].tolist(),
        format_func=leaves_text,
        label_visibility="collapsed",
        key=_KEY,
        persist_state="session",
    )


def _offer_trees(study: Study, pruning: Pruning, curve: Curve, step: int) -> None:
    subtrees, in_use = pruning.subtrees, pruning.step_in_use(study)

    def use(chosen: int) -> None:
        state.change(cp=subtrees.short_cp(chosen), max_leaves=None)
        st.session_state[_KEY] = int(pruning.leaves[chosen])

    for name, label, chosen in (
        ("shown", "Use this tree", step),
        ("best", "Use the best tree", curve.best),
        ("simplest", "Use the simplest tree within 1 SE", curve.simplest),
    ):
        size = leaves_text(int(pruning.leaves[chosen]))
        st.button(
            label,
            key=f"pruning_use_{name}",
            icon=":material/check:" if chosen == in_use else None,
            help=f"{size}: "
            + ("the tree in use." if chosen == in_use else f"sets cp to {subtrees.short_cp(chosen):g}."),
            on_click=use,
            args=(chosen,),
        )
