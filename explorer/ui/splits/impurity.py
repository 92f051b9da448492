"""The measures of impurity as curves, with the selected node on them."""

import streamlit as st

from explorer.analysis.division import MEASURES
from explorer.analysis.impurity_curves import (
    ImpurityCurves,
    before_and_after,
    curves_sentence,
    error_sentence,
)
from explorer.figures.impurity import draw_error_curves, draw_impurity_curves
from explorer.model.node import Node
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.charts import show_chart
from explorer.ui.splits.nodes import choose_node
from explorer.ui.splits.trial import set_trial
from explorer.ui.tables import small_table
from explorer.ui.text import heading, note, say


def show_impurity(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        node = choose_node()
        code = _choose_class(node) if study.tree.is_classifier else None
    if code is None:
        show_chart(draw_error_curves(node), "splits_error")
        say(error_sentence(node))
        note(
            "Gini, entropy and misclassification need classes. For a number, squared error takes their place."
        )
        return

    curves = ImpurityCurves(node, code)
    with st.container(horizontal=True):
        with st.container():
            show_chart(draw_impurity_curves(curves), "splits_curves")
        with st.container(width=300):
            _show_measures(node)
    say(curves_sentence(curves))
    if curves.children_on_curves:
        note(
            "The squares are the node's children. Their weighted average, the diamond, lies on the line between "
            "them, and is below the node because the curve bends."
        )
    elif (n_others := len(curves.other_shares)) > 1:
        note(f"As p changes, the other {n_others} classes keep the proportions that they have in this node.")
    if study.settings.class_weights:
        note("Shares are of weight, with each row counted at its class's weight.")


def _choose_class(node: Node) -> int:
    """By default the class that the node predicts."""
    labels = node.tree.target.level_labels
    label = st.session_state.get("splits_class")
    code = labels.index(label) if label in labels else int(node.value)
    options = [f"p = share of {label}" for label in labels]
    binding = state.bound(
        "splits_class_box",
        options[code],
        lambda option: set_trial("splits_class", labels[options.index(option)]),
    )
    st.selectbox("Class", options, label_visibility="collapsed", width=300, **binding)
    return code


def _show_measures(node: Node) -> None:
    heading(f"{'Leaf' if node.is_leaf else 'Node'} {node.number}", level=2)
    n_columns = 2 if node.is_leaf else 4
    rows = []
    for measure in MEASURES:
        before, after = before_and_after(node, measure)
        rows.append([measure.capitalize(), *(f"{value:.3f}" for value in (before, after, before - after))])
    small_table(["", "Node", "Children", "Fall"][:n_columns], [row[:n_columns] for row in rows])
    note("Gini is 1 − Σ p²: how often two rows drawn at random differ in class.")
    note("Entropy is −Σ p log₂ p: the bits needed, on average, to tell a row's class.")
    note("Misclassification is 1 − the largest p: how often the commonest class is wrong.")
    note(f"This tree is measured by {node.tree.impurity_name}.")
