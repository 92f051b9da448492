"""The visitor's forest: the one that the Forest page's controls describe, whichever page asks for it."""

import math
from dataclasses import replace

import streamlit as st

from explorer.analysis.batches import Progress
from explorer.analysis.stability.forest import (
    MOST_BYTES_KEPT,
    Forest,
    Nursery,
    Recipe,
    grown_in_full,
    usual_features_per_split,
)
from explorer.model.study import Study

# The forest that a page opens on grows in a few seconds: (the most cells of data, trees).
_OPENING_SIZES = ((250_000, 100), (2_500_000, 30), (math.inf, 10))


def forest_choice(study: Study, key: str) -> int:
    """What the visitor chose with the control `key`, or else what suits this data."""
    dataset = study.dataset
    defaults = {
        "forest_trees": next(trees for cells, trees in _OPENING_SIZES if dataset.sample.values.size <= cells),
        "forest_features": usual_features_per_split(dataset),
        "forest_seed": 1,
        "forest_in_full": True,
    }
    if key != "forest_features":
        return st.session_state.get(key, defaults[key])
    # Two of four features is not the same choice as two of eighty.
    n_features = len(dataset.features)
    still_applies = st.session_state.get("forest_features_among", n_features) == n_features
    return min(st.session_state.get(key, defaults[key]), n_features) if still_applies else defaults[key]


def choose_for_forest(study: Study, key: str, value: int) -> None:
    st.session_state[key] = value
    if key == "forest_features":
        st.session_state["forest_features_among"] = len(study.dataset.features)


def current_forest(study: Study, progress: Progress | None = None) -> Forest:
    """Grow whatever members are still missing. Walk `forest.members`, and show `forest.left_out_text`."""
    in_full = forest_choice(study, "forest_in_full")
    recipe = Recipe(
        grown_in_full(study.settings, study.dataset) if in_full else study.settings,
        forest_choice(study, "forest_features"),
        forest_choice(study, "forest_seed"),
    )
    return _nursery(study, recipe).forest(forest_choice(study, "forest_trees"), progress)


def forest_without(
    study: Study, forest: Forest, deleted: tuple[int, ...], progress: Progress | None = None
) -> Forest:
    """The forest's kept members, grown again from the same draws without the rows at those places."""
    # It must keep as many members as the forest did, and that number already bounds its size.
    twin = _nursery(study, replace(forest.recipe, deleted=deleted), math.inf)
    return twin.forest(len(forest.members), progress, forest.members)


def _nursery(study: Study, recipe: Recipe, most_bytes: float = MOST_BYTES_KEPT) -> Nursery:
    # Forests are large, so a visitor has only their latest, and its twin with rows deleted.
    latest = study.data_memory.part(("forest", bool(recipe.deleted)), 1)
    return latest.get(recipe, lambda: Nursery(study.dataset, recipe, most_bytes))
