"""The bottom of the sidebar: the settings of the fit."""

from functools import partial

import streamlit as st

from explorer.cart.settings import CRITERIA, DEEPEST, Settings
from explorer.model.study import GREATEST
from explorer.ui import presenting, state
from explorer.ui.text import literal, note


def choose_settings() -> None:
    study = state.study()
    if study.choices.hand_splits is not None:
        with st.container(border=True):
            note("Every page shows the tree that you built by hand.")
            st.button("Back to CART's tree", on_click=lambda: state.change(hand_splits=None))
    _choose_depth()
    left, right = st.columns(2)
    with left:
        _choose_rows_to_split()
    with right:
        _choose_rows_per_leaf()
    _choose_pruning()
    if not presenting.is_on():
        _choose_more()
    st.button("Reset settings", icon=":material/restart_alt:", type="tertiary", on_click=state.reset)


def _choose_depth() -> None:
    st.slider(
        "Greatest depth",
        0,
        DEEPEST,
        help="The most questions asked about a row. rpart: `maxdepth`. scikit-learn: `max_depth`.",
        **state.bound_to_choice("max_depth"),
    )


def _choose_rows_to_split() -> None:
    st.number_input(
        "Rows to split",
        1,
        GREATEST["min_split"],
        help="A node with fewer rows stays a leaf. rpart: `minsplit`. scikit-learn: `min_samples_split`.",
        **state.bound_to_choice("min_split"),
    )


def _choose_rows_per_leaf() -> None:
    st.number_input(
        "Rows per leaf",
        1,
        GREATEST["min_leaf"],
        value=None,
        placeholder=f"auto: {Settings(min_split=state.study().choices.min_split).leaf_rows}",
        help="The fewest rows on either side of a split. Left empty, it is a third of the rows to split. "
        "rpart: `minbucket`. scikit-learn: `min_samples_leaf`.",
        **state.bound_to_choice("min_leaf"),
    )


def _choose_more() -> None:
    with st.expander("More settings"):
        if state.study().choices.task == "classification":
            st.segmented_control(
                "Criterion",
                CRITERIA,
                format_func=str.capitalize,
                required=True,
                width="stretch",
                help="How impurity is measured. rpart: `split`. scikit-learn: `criterion`.",
                **state.bound_to_choice("criterion"),
            )
            _choose_class_weights()
        st.number_input(
            "Most leaves",
            1,
            GREATEST["max_leaves"],
            value=None,
            placeholder="no limit",
            help="Keeps the splits of largest gain. scikit-learn: `max_leaf_nodes`.",
            **state.bound_to_choice("max_leaves"),
        )
        st.number_input(
            "Surrogates per split",
            0,
            GREATEST["max_surrogates"],
            help="Stand-in splits for rows with a missing value. rpart: `maxsurrogate`.",
            **state.bound_to_choice("max_surrogates"),
        )


def _choose_pruning() -> None:
    cp = state.study().choices.cp
    left, right = st.columns(2, vertical_alignment="bottom")
    # Turning pruning back on restores the cp that it had.
    last_cp = st.session_state["last_cp"] = st.session_state.get("last_cp", Settings.cp) if cp is None else cp
    left.number_input(
        "Pruning: cp",
        0.0,
        float(GREATEST["cp"]),
        step=0.005,
        format="%g",
        disabled=cp is None,
        help="A branch stays only if it removes more than this share of the root's error per split. "
        "rpart: `cp`. scikit-learn's `ccp_alpha` is similar, but measures impurity.",
        **state.bound("cp", float(last_cp), lambda value: state.change(cp=value)),
    )
    right.toggle(
        "Prune", **state.bound("prune", cp is not None, lambda on: state.change(cp=last_cp if on else None))
    )


def _choose_class_weights() -> None:
    study = state.study()
    chosen, classes = study.choices.class_weights, study.dataset.target.level_labels
    weights = dict(zip(classes, study.settings.class_weights or [1.0] * len(classes), strict=True))
    kinds = {"Equal": None, "Balanced": "balanced", "Custom": tuple(weights.items())}
    kind = "Custom" if isinstance(chosen, tuple) else "Balanced" if chosen else "Equal"
    st.selectbox(
        "Class weights",
        list(kinds),
        help="Balanced makes rare classes count as much as common ones. "
        "rpart: `weights`. scikit-learn: `class_weight`.",
        **state.bound("class_weights", kind, lambda picked: state.change(class_weights=kinds[picked])),
    )

    def set_weight(label: str, weight: float) -> None:
        state.change(class_weights=tuple((weights | {label: weight}).items()))

    if kind == "Custom":
        for code, (label, weight) in enumerate(weights.items()):
            arguments = state.bound(f"class_weight_{code}", float(weight), partial(set_weight, label))
            st.number_input(f"Weight of {literal(label)}", step=0.5, format="%g", **arguments)


# Those that a lesson can offer one by one, by their field of Choices.
CONTROLS = {
    "max_depth": _choose_depth,
    "min_split": _choose_rows_to_split,
    "min_leaf": _choose_rows_per_leaf,
    "cp": _choose_pruning,
    "class_weights": _choose_class_weights,
}
