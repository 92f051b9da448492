"""Working on one node: splitting a leaf, or pruning a branch."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.building import Draft
from explorer.analysis.explain import rule_sentence
from explorer.analysis.maps.regions import find_regions
from explorer.figures.maps.flat import draw_map
from explorer.model.node import Node
from explorer.model.numbers import count_text
from explorer.ui.build import bench
from explorer.ui.charts import show_chart
from explorer.ui.diagram import show_tree
from explorer.ui.plane import choose_plane, note_map
from explorer.ui.splits.choosing import choose_feature, choose_split, show_ranking
from explorer.ui.splits.trial import HEIGHT
from explorer.ui.text import note, say

_TREE_WIDTH, _RANKING_HEIGHT = 370, "10.2rem"


def show_node(draft: Draft, hints: bool) -> None:
    """Without `hints`, nothing shows what CART would do."""
    node = bench.selected()
    controls = st.container(horizontal=True, vertical_alignment="center", key="build_controls")
    with st.container(horizontal=True, gap="small", wrap=False):
        beside, picture = st.container(width=_TREE_WIDTH), st.container()
    ranks = hints and node.is_leaf
    with beside:
        height = f"calc({HEIGHT} - {_RANKING_HEIGHT} - 0.5rem)" if ranks else HEIGHT
        room = (_TREE_WIDTH - 20, 290 if ranks else 450)
        show_tree(draft.tree, "build", height, node.number, bench.select, small=True, room=room)
    if node.is_leaf:
        _split_leaf(draft, node, hints, controls, beside, picture)
    else:
        _show_branch(draft, node, controls, picture)


def _split_leaf(
    draft: Draft,
    leaf: Node,
    hints: bool,
    controls: DeltaGenerator,
    beside: DeltaGenerator,
    picture: DeltaGenerator,
) -> None:
    search = draft.study.memory.get(("leaf", draft.splits, leaf.number), lambda: draft.search(leaf))
    with controls:
        feature = choose_feature(search, "build", hints, width=200)
    with picture:
        chosen = choose_split(search, feature, "build", controls, hints)
    if hints:
        with beside:
            show_ranking(search, feature, "build", _RANKING_HEIGHT)

    def button(label: str, key: str, step: Any, **options: Any) -> None:
        controls.button(label, key=f"build_{key}", on_click=bench.take_step, args=(draft, step), **options)

    split = chosen is not None and partial(draft.split, leaf, feature, chosen)
    button(f"Split leaf {leaf.number}", "split", split, type="primary", disabled=not split)
    if hints:
        is_done = not search.candidates()
        button("CART: one step", "step", partial(draft.cart_step, leaf), disabled=is_done)
        button("CART: finish", "finish", partial(draft.cart_finish, leaf), disabled=is_done)

    advice = (
        "It is pure, so no split can improve it."
        if leaf.risk == 0
        else "Choose a feature and where to cut it."
    )
    where = f"Leaf {leaf.number} has {count_text(leaf.rows, 'row')} and predicts {leaf.prediction_text}."
    say(f"{where} {advice}" + " Click another node to work there." * (leaf.depth > 0))


def _show_branch(draft: Draft, node: Node, controls: DeltaGenerator, picture: DeltaGenerator) -> None:
    with controls:
        prune = partial(draft.prune, node)
        st.button(
            f"Prune node {node.number}",
            key="build_prune",
            type="primary",
            on_click=bench.take_step,
            args=(draft, prune),
        )
        st.space("stretch")
        plane = choose_plane("build", draft.tree)
    regions, points = find_regions(draft.tree, plane), plane.few_points(draft.study.dataset)
    with picture:
        show_chart(draw_map(regions, points, lit=node.number, height=490), "build_map")
    say(f"{rule_sentence(node)} Click a leaf to split it.")
    note_map(regions, points=points)


def note_rows(draft: Draft) -> None:
    if (held := draft.study.held_out) is not None:
        note(
            f"You build on {count_text(draft.tree.root.rows, 'row')}. Another {len(held):,} are held out as a test."
        )
