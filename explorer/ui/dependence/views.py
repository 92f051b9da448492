"""The Dependence page's three views."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from explorer.analysis.dependence import words
from explorer.analysis.dependence.curve import Curve, ForestCurve, RowCurves, leading_features
from explorer.analysis.dependence.grid import features_with_values
from explorer.analysis.dependence.pair import MOST_MAP_STEPS, MOST_SURFACE_STEPS, Pair
from explorer.figures.dependence.curve import MOST_JUMPS_MARKED, draw_curve
from explorer.figures.dependence.overview import draw_overview
from explorer.figures.dependence.pair import MOST_DOTS, draw_heat_map, draw_surface
from explorer.model.numbers import count_text
from explorer.model.study import Result, Study
from explorer.ui import presenting, state
from explorer.ui.charts import show_chart
from explorer.ui.dependence.controls import choose_feature, choose_outputs, switch
from explorer.ui.dependence.forest import forest_switch, show_with_forest
from explorer.ui.explaining import explain_tree
from explorer.ui.text import note, say
from explorer.ui.views import view_switch

_MOST_SMALL_CHARTS, _MOST_ROW_CURVES, _MOST_TABLE_ROWS = 6, 150, 500


def show_overview(study: Study) -> None:
    tree, features = study.tree, leading_features(study.tree, study.dataset, _MOST_SMALL_CHARTS)
    with _toolbar():
        outputs = choose_outputs(tree)
        with_forest = forest_switch()
    curves = [_curve(study, feature) for feature in features]

    def open_feature(place: int) -> None:
        if place in features:
            st.session_state.update(dependence_view="one", dependence_feature=tree.features[place].label)

    draw = partial(draw_overview, curves, outputs, height=_height())
    about_forest = show_with_forest(study, features * with_forest, draw, "dependence_overview", open_feature)
    _explain(study, words.overview_sentence(curves, outputs))
    shown = f"The {len(curves)} most used of {len(tree.features):,} features." * (
        len(curves) < len(tree.features)
    )
    left_out = (words.left_out_note(curve.grid) for curve in curves)
    note(
        words.method_note(study.tree, "a feature"),
        "Grey bars show where the rows lie. Click a chart to open it.",
        shown,
        *left_out,
        about_forest,
    )


def show_one_feature(study: Study) -> None:
    dataset, node = study.dataset, state.selected_node()
    with _toolbar():
        feature = choose_feature(study, "Feature", "dependence_feature")
        outputs = choose_outputs(study.tree)
        with_rows = switch(
            "Single rows", "dependence_rows", "Each row's own curve (ICE). The thick curve is their mean."
        )
        centred = switch(
            "Centred", "dependence_centred", "Start every curve from 0, to compare their shapes."
        )
        with_forest = forest_switch()
    curve = _curve(study, feature)
    # Fewer rows keep many classes, or many steps, quick to draw.
    n_rows = max(3, min(_MOST_ROW_CURVES, 150_000 // len(curve.grid.values)) // len(outputs))
    rows = RowCurves.of(curve, dataset, n_rows) if with_rows else None

    def draw(forests: list[ForestCurve] | None) -> go.Figure:
        forest, lit = forests[0] if forests else None, node.number if node else None
        return draw_curve(
            curve, dataset, outputs, rows=rows, centred=centred, forest=forest, lit=lit, height=_height()
        )

    about_forest = show_with_forest(study, [feature] * with_forest, draw, "dependence_curve", state.select)
    _explain(study, words.curve_sentence(curve, outputs))
    note(
        words.method_note(study.tree, curve.grid.column.label),
        *_about_curve(curve, outputs, rows),
        about_forest,
    )
    table, n_steps = words.steps_table(curve, outputs, _MOST_TABLE_ROWS)
    style = "percent" if study.tree.is_classifier else f"%,.{words.decimals(study.tree, curve.means)}f"
    formats = {name: st.column_config.NumberColumn(format=style) for name in table.select_dtypes("number")}
    st.dataframe(table, hide_index=True, column_config=formats)
    if len(table) < n_steps:
        note(f"The steps after the largest {_MOST_TABLE_ROWS} of {n_steps - 1:,} jumps.")


def show_two_features(study: Study) -> None:
    if len(features_with_values(study.dataset)) < 2:
        say(
            "This needs two features, and the tree has only one. Add another under Features, or choose One feature."
        )
        return
    shapes = {"map": "Heat map", "surface": "3D surface"}
    with _toolbar():
        first = choose_feature(study, "Feature", "dependence_feature")
        second = choose_feature(study, "Second feature", "dependence_second", besides=first)
        (output,) = choose_outputs(study.tree, all_allowed=False)
        shape = view_switch(shapes, "dependence_shape", "Picture")

    def with_steps(most: int) -> Pair:
        wanted = (first, second), output, most
        return _remembered(study, wanted, lambda: Pair.of(study.tree, study.dataset, *wanted))

    draw, most = (draw_heat_map, MOST_MAP_STEPS) if shape == "map" else (draw_surface, MOST_SURFACE_STEPS)
    pair = with_steps(most)
    show_chart(draw(pair, _height()), f"dependence_{shape}", tools=True)
    _explain(study, words.pair_sentence(with_steps(MOST_MAP_STEPS)))
    n_placed, n_rows = pair.points.shape[1], study.tree.root.rows
    note(
        words.method_note(study.tree, "both features"),
        f"{'Striped' if shape == 'map' else 'Grey'} areas hold no rows." * bool(pair.is_empty.any()),
        f"The dots are a sample of {MOST_DOTS:,}." * (shape == "map" and n_placed > MOST_DOTS),
        f"Averaged, but with no place in the picture: {count_text(n_rows - n_placed, 'row')}."
        * (n_placed < n_rows),
        *map(words.left_out_note, pair.grids),
    )


def _about_curve(curve: Curve, outputs: list[int], rows: RowCurves | None) -> list[str]:
    grid, remarks = curve.grid, [words.left_out_note(curve.grid)]
    if not grid.column.has_levels and (n_jumps := len(curve.jump_cells(outputs))):
        marked = "a jump" if n_jumps <= MOST_JUMPS_MARKED else f"any of the {MOST_JUMPS_MARKED} largest jumps"
        remarks.append(f"Point at {marked} to see its node, or click to select it.")
        remarks.append(
            "* marks a surrogate, for rows that the split cannot direct." * bool(curve.ranks.any())
        )
    if n_blank := int(np.isnan(grid.x).sum()):
        remarks.append(
            f"Averaged, but not in the grey bars: {count_text(n_blank, 'row')} without {grid.column.label}."
        )
    if rows:
        which = "all rows" if len(rows.rows) == len(grid.x) else f"a sample of {len(rows.rows):,} rows"
        remarks.append(f"The thin lines are {which}; the more that share one, the stronger it is.")
    return remarks


def _explain(study: Study, sentence: str) -> None:
    if study.tree.root.is_leaf:
        explain_tree(study)
    else:
        say(sentence)


def _toolbar() -> Any:
    return st.container(horizontal=True, vertical_alignment="center")


def _height() -> int:
    return 400 if presenting.is_on() else 490


def _remembered(study: Study, key: Hashable, compute: Callable[[], Result]) -> Result:
    def with_spinner() -> Result:
        # The first walk on a computer compiles its code, which takes some seconds.
        with st.spinner("Walking the tree…"):
            return compute()

    return study.memory.part("dependence", 12).get(key, with_spinner)


def _curve(study: Study, feature: int) -> Curve:
    return _remembered(study, feature, lambda: Curve.of(study.tree, study.dataset, feature))
