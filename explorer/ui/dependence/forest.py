"""The forest's curve, laid over the tree's once it is ready."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.dependence import words
from explorer.analysis.dependence.curve import ForestCurve
from explorer.model.study import Study
from explorer.ui.charts import show_chart
from explorer.ui.dependence.controls import switch
from explorer.ui.forests import current_forest
from explorer.ui.progress import progress_bar


def forest_switch() -> bool:
    return switch("Forest", "dependence_forest", "Lay the curve of the Forest page's forest over the tree's.")


def show_with_forest(
    study: Study,
    features: list[int],
    draw: Callable[[list[ForestCurve] | None], go.Figure],
    key: str,
    on_click: Callable[[int], object],
) -> str:
    """Show a chart, with the forest's curves for `features` if there are any. Returns a note on them."""
    slot, forests, about = st.empty(), None, ""
    if features:
        with progress_bar("Working out the forest's curve") as progress:
            # The tree's own curve is shown while there is work to do.
            show_tree_alone = cache(lambda: _show_in(slot, draw(None), f"{key}_waiting"))

            def tell(stage: int, share: float) -> None:
                show_tree_alone()
                progress((stage + share) / (len(features) + 1))

            forest, forests = current_forest(study, partial(tell, 0)), []
            memory = study.data_memory.part("forest curves", 16)
            for stage, feature in enumerate(features, 1):
                compute = partial(ForestCurve.of, forest, feature, partial(tell, stage))
                forests.append(memory.get((forest.recipe, forest.n_trees, feature), compute))
        about = words.forest_note(forest, forests)
    _show_in(slot, draw(forests), key, on_click=on_click)
    return about


def _show_in(slot: DeltaGenerator, figure: go.Figure, key: str, **options: Any) -> None:
    with slot:
        show_chart(figure, key, **options)
