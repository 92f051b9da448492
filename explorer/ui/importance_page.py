"""The parts of the Importance page."""

import streamlit as st

from explorer.analysis.features.permutation import Permutation, permutation_importance
from explorer.analysis.features.words import Ranking, credit_rows, importance_table, loss_title
from explorer.figures.importance import credit_marks, draw_ranking, fading_the_rest
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.component import mount
from explorer.ui.diagram import show_tree
from explorer.ui.progress import progress_bar
from explorer.ui.tables import small_table
from explorer.ui.text import note, say

HELP = (
    "Each split credits the impurity that it removes to its own feature, and a share of that to each of its "
    "surrogates: the features that could stand in for it.\n\n"
    "- The **total** is rpart's `variable.importance` (with entropy, rpart's is this times ln 2).\n"
    "- **scikit-learn** counts only the first part, own splits, and scales it to add up to 1.\n"
    "- **caret** also credits competing splits, which were tried and lost."
)
TREE_WIDTH = 440

_CELLS_DONE_AT_ONCE = 50_000  # with more, the shuffles come after the picture
_MOST_REVEALED, _SMALL_TREE, _MOST_RULES = 3, 16, 30


def chosen_feature(ranking: Ranking) -> int | None:
    """The feature whose bar the visitor selected, if this tree uses it."""
    by_label = dict(zip(ranking.labels(ranking.used), ranking.used, strict=True))
    return by_label.get(st.session_state.get("importance_feature", ""))


def permutation_if_quick(study: Study) -> Permutation | None:
    is_quick = study.dataset.sample.values.size <= _CELLS_DONE_AT_ONCE
    return work_out_permutation(study) if is_quick else next(iter(_finished(study)), None)


def work_out_permutation(study: Study) -> Permutation:
    if not (finished := _finished(study)):
        with progress_bar("Shuffling each feature") as progress:
            finished.append(permutation_importance(study, progress))
    return finished[0]


def _finished(study: Study) -> list[Permutation]:
    return study.memory.get("permutation", list)


def show_bars(study: Study, ranking: Ranking, permutation: Permutation | None, feature: int | None) -> None:
    def select(place: int) -> None:
        # The list that was clicked may be that of data which has since been replaced.
        if place in ranking.used:
            st.session_state["importance_feature"] = ranking.tree.features[place].label

    subject = f"{study.source.key} {study.choices.target}"
    mount(
        "ranking",
        "importance_bars",
        {"html": draw_ranking(ranking, permutation, feature), "subject": subject},
        select,
    )


def show_earning_nodes(ranking: Ranking, feature: int) -> str:
    """Returns a remark on the nodes that are folded away, if any are."""
    marks, node = credit_marks(ranking, feature), state.selected_node()
    drawing = show_tree(
        ranking.tree,
        "importance_tree",
        "var(--picture-height)",
        node.number if node else None,
        state.select,
        marks=fading_the_rest(ranking.tree, marks),
        reveal=list(marks)[: _MOST_REVEALED if ranking.tree.n_leaves <= _SMALL_TREE else 1],
        small=True,
        room=(TREE_WIDTH - 20, 500),
    )
    n_hidden = len(marks.keys() - drawing.open_nodes - drawing.folded)
    return f"Folded away in the diagram: {n_hidden:,} of its {len(marks):,} nodes. " if n_hidden else ""


def show_working(ranking: Ranking, feature: int) -> None:
    rows = credit_rows(ranking, feature, _MOST_RULES)
    say(f"How {ranking.tree.features[feature].label} earns its bar: each node's gain × adjusted agreement.")
    small_table(["Rule that sends rows left", "Gain", "Adjusted agreement", "Credit"], rows)
    note(
        "The gain is the impurity that the node's split removes, summed over its rows. The adjusted agreement is 1 "
        "for the split itself, and 0 for a surrogate that does no better than following the majority."
        + f" At most the largest {count_text(_MOST_RULES, 'credit')} are listed."
        * (len(rows) == _MOST_RULES)
    )


def show_figures(ranking: Ranking, permutation: Permutation) -> None:
    table = importance_table(ranking, permutation)
    formats = {
        name: st.column_config.NumberColumn(
            format="%,.0f" if table[name].max() >= 1000 else "%.2f" if table[name].max() >= 1 else "%.3g"
        )
        for name in table.columns[1:]
    }
    st.dataframe(table, hide_index=True, column_config=formats)
    note(f"The last three columns are the {loss_title(permutation)} when the feature is shuffled.")
