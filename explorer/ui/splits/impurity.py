"""The measures of impurity as curves, with the selected node on them."""

import streamlit as st

from explorer.analysis.splits.division import MEASURES
from explorer.analysis.splits.impurity_curves import ImpurityCurves, error_sentence
from explorer.figures.splits.impurity import draw_error_curves, draw_impurity_curves
from explorer.model.node import Node
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.charts import show_chart
from explorer.ui.presenting import type_width
from explorer.ui.splits.nodes import choose_node
from explorer.ui.tables import small_table
from explorer.ui.text import heading, note, say


def show_impurity(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        node = choose_node()
        curves = _choose_curves(node) if study.tree.is_classifier else None
    if not curves:
        show_chart(draw_error_curves(node), "splits_error")
        say(error_sentence(node))
        note(
            "Gini, entropy and misclassification need classes. For a number, squared error takes their place."
        )
        return

    with st.container(horizontal=True):
        with st.container():
            show_chart(draw_impurity_curves(curves), "splits_curves")
        with st.container(width=type_width(300)):
            _show_measures(curves)
    say(curves.sentence)
    if curves.children_on_curves:
        note(
            "The squares are the node's children. Their weighted average, the diamond, lies on the line between "
            "them; because the curve bends, that is never above the node."
        )
    elif (n_others := len(curves.other_shares)) > 1:
        note(f"As p changes, the other {n_others} classes keep the proportions that they have in this node.")
    if not node.is_leaf and study.dataset.sample.has_missing[node.rules[0]["feature"]]:
        note(
            f"The children also hold any rows without {node.feature.label}, which the search itself leaves out."
        )
    if study.settings.class_weights:
        note("Shares are of weight, with each row counted at its class's weight.")


def _choose_curves(node: Node) -> ImpurityCurves:
    """By default p is the share of the class that the node predicts."""
    labels = node.tree.target.level_labels
    label = st.session_state.get("splits_class")
    code = labels.index(label) if label in labels else int(node.value)
    by_option = {f"p = share of {label}": label for label in labels}
    options = list(by_option)
    binding = state.bound(
        "splits_class_box",
        options[code],
        lambda option: st.session_state.update(splits_class=by_option.get(option)),
    )
    st.selectbox("Class", options, label_visibility="collapsed", width=260, **binding)
    against_rest = len(labels) > 2 and st.toggle(
        "Against the rest",
        help="Count all the other classes as one, which gives the textbook's two-class curves.",
        key="splits_against_rest",
        persist_state="session",
    )
    return ImpurityCurves(node, code, against_rest)


def _show_measures(curves: ImpurityCurves) -> None:
    node = curves.node
    heading(node.name, level=2)
    n_columns = 2 if node.is_leaf else 4
    rows = []
    for measure in MEASURES:
        before, after = curves.before_and_after(measure)
        rows.append([measure.capitalize(), *(f"{value:.3f}" for value in (before, after, before - after))])
    small_table(["", "Node", "Children", "Fall"][:n_columns], [row[:n_columns] for row in rows])
    note("Gini is 1 − Σ p²: how often two rows drawn at random differ in class.")
    note("Entropy is −Σ p log₂ p: the bits needed, on average, to tell a row's class.")
    note("Misclassification is 1 − the largest p: how often the commonest class is wrong.")
    note(f"This tree is measured by {node.tree.impurity_name}.")
