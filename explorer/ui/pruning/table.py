"""What lies under the pruning curve: the cp table, and what limits the fully grown tree."""

import streamlit as st

from explorer.analysis.scoring.pruning import Curve, Pruning
from explorer.analysis.scoring.stopping import limits_in_force
from explorer.cart.settings import DEEPEST
from explorer.export.spreadsheets import CSV
from explorer.model.numbers import count_text, leaves_text, list_text, number_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.downloads import offer
from explorer.ui.text import heading, note


def note_limits(study: Study, pruning: Pruning) -> None:
    whole, limits = pruning.whole, limits_in_force(study.settings)
    size = leaves_text(whole.n_leaves)
    text = "Rings mark the cuts, and cut branches are faded. " * (whole.n_leaves > 1)
    text += f"Fully grown, the tree has {size}"
    text += f" under the sidebar's limits: {list_text(list(limits.values()))}." if limits else "."
    if idle := whole.n_leaves - int(pruning.leaves[-1]):
        text += f" Even cp 0 cuts {count_text(idle, 'split')} that no prediction depends on."
    if study.settings.max_leaves:
        text += " The limit on leaves is set aside here."
    note_and_lift(text, bool(limits))


def note_and_lift(text: str, has_limits: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        note(text)
        if has_limits:
            st.button(
                "Lift the limits",
                key="pruning_lift",
                help="Let the tree grow until every leaf is pure, to see overfitting in full. cp stays as it is.",
                on_click=lambda: state.change(max_depth=DEEPEST, min_split=2, min_leaf=None),
            )


def show_cp_table(curve: Curve, shown: int) -> None:
    steps, measure = curve.stops(shown), curve.measure
    table = curve.table.iloc[steps]
    roles = {"shown": shown, "best": curve.best, "1 SE": curve.simplest}
    columns = {
        "": [", ".join(role for role, at in roles.items() if at == step) for step in steps],
        "cp": [number_text(cp, 6) for cp in table["cp"]],
        "Splits": table["splits"],
        "Leaves": table["splits"] + 1,
        "Training error": table["rel_error"],
        "CV error": table["cv_error"],
        "SE": table["cv_std"],
        f"Training {measure.name}": [curve.score_text(error) for error in table["rel_error"]],
        f"CV {measure.name}": [curve.score_text(error) for error in table["cv_error"]],
    }
    helps = {
        "Training error": "As a share of the root's error. rpart: `rel error`.",
        "CV error": "Cross-validated, as a share of the root's error. rpart: `xerror`.",
        "SE": "The standard error of the cross-validated error. rpart: `xstd`.",
    }
    formats = {name: st.column_config.TextColumn(alignment="right") for name in list(columns)[1:]}
    formats |= {name: st.column_config.NumberColumn(format="%,d") for name in ("Splits", "Leaves")}
    formats |= {name: st.column_config.NumberColumn(format="%.4f", help=text) for name, text in helps.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        heading("The cp table", level=2)
        offer("CSV", "cp_table.csv", lambda: curve.table.to_csv(index=False), CSV)
    st.dataframe(columns, hide_index=True, column_config=formats, row_height=30, key="pruning_table")
    if len(steps) < len(curve.table):
        note(
            f"The slider, the curve and this table show {len(steps):,} of {len(curve.table):,} subtrees. "
            "The best is sought among them all, and the CSV has them all."
        )
    note(
        "Each row's cp is the least that gives its tree. The best tree has the least cross-validated error; "
        "the dashed line is one standard error (SE) above that, and the ring marks the simplest tree below it. "
        "Picking the best of many flatters its score a little, which held-out rows on the Tree page would show."
    )
