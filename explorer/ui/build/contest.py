"""The hand-built tree beside CART's tree of the same size."""

import streamlit as st

from explorer.analysis.building import Draft, contest_sentence
from explorer.analysis.maps.regions import find_regions
from explorer.analysis.scoring.held_out import held_out
from explorer.analysis.scoring.scores import Measure, training_error
from explorer.analysis.stability.compare import prediction_range_of
from explorer.figures.maps.flat import draw_map
from explorer.model.numbers import leaves_text
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui import presenting, state
from explorer.ui.build import bench
from explorer.ui.charts import show_chart
from explorer.ui.diagram import show_tree
from explorer.ui.plane import choose_plane, current_plane, note_map
from explorer.ui.tables import small_table
from explorer.ui.text import heading, note, say
from explorer.ui.views import view_switch


def show_contest(draft: Draft) -> None:
    study = draft.study
    trees = {"Yours": draft.tree, "CART's": study.memory.get(("rival", draft.splits), draft.rival)}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle(
            "Hold rows out", **state.bound("build_hold", study.held_out is not None, bench.hold_rows_out)
        )
        # Large type leaves room for the trees or the maps, but not both.
        views = {"trees": "Trees", "maps": "Maps"}
        shown = view_switch(views, "build_show", "Show") if presenting.is_on() else "both"
        st.space("stretch")
        guide = draft.tree if draft.splits else None
        plane = current_plane(guide) if shown == "trees" else choose_plane("build", guide)
    points = plane.few_points(study.dataset)
    maps = [find_regions(tree, plane) for tree in trees.values()]
    ends = prediction_range_of(trees.values())
    map_height = {"trees": 0, "both": 225, "maps": 400}[shown]
    for column, name, regions in zip(st.columns(2), trees, maps, strict=True):
        with column:
            key = "build_yours" if name == "Yours" else "build_carts"
            heading(f"{name}: {leaves_text(regions.tree.n_leaves)}", level=2)
            if shown != "maps":
                height = f"calc(var(--picture-height) - 5rem - {map_height}px)"
                show_tree(regions.tree, key, height, small=True, room=(480, 230 if map_height else 355))
            if shown != "trees":
                figure = draw_map(regions, points, value_range=ends, height=map_height, compact=True)
                show_chart(figure, f"{key}_map")
    say(contest_sentence(study, *trees.values()))
    if study.held_out is None:
        note("Training scores flatter a tree. Hold rows out for a fair contest.")
    if shown != "trees":
        note_map(*maps, points=points)
    _show_scores(study, trees)


def _show_scores(study: Study, trees: dict[str, Tree]) -> None:
    measure, held = Measure.of(study), held_out(study)
    guess = trees["CART's"].prune(1)
    rows = [
        [
            name,
            measure.text(training_error(tree)),
            *([measure.text(held.predictions(tree).error)] if held else []),
        ]
        for name, tree in (trees | {"Always guessing": guess}).items()
    ]
    with st.container(width=480):
        small_table([measure.title, "Training rows", *(["Held-out rows"] if held else [])], rows)
