"""Which features matter, and do they still matter on rows that the tree never saw?"""

from functools import partial

import streamlit as st

from explorer.analysis.features import words
from explorer.model.numbers import list_text
from explorer.ui import importance_page, shell, state
from explorer.ui.explaining import explain_tree
from explorer.ui.text import heading, note, say
from explorer.ui.views import show_tabs, view_switch

shell.enter()
study = state.study()

with st.container(horizontal=True, vertical_alignment="center"):
    heading("Which features matter?")
    st.markdown("How it is counted", help=importance_page.HELP, width="content")
    scale = view_switch(words.SCALES, "importance_scale", "Scale")
ranking = words.Ranking(study.tree, scale)

if not ranking.used:
    say("Features earn their importance at splits, and none has earned any.")
    explain_tree(study)
    note(f"Unused: {list_text(ranking.labels(ranking.unused), most=100)}.")
    st.stop()

chosen = importance_page.chosen_feature(ranking)
feature = ranking.used[0] if chosen is None else chosen
bars_and_tree = st.container(horizontal=True, wrap=False, gap="xsmall")
permutation = importance_page.permutation_if_quick(study)
with bars_and_tree:
    with st.container():
        importance_page.show_bars(study, ranking, permutation, feature)
    with st.container(width=importance_page.TREE_WIDTH):
        folded_away = importance_page.show_earning_nodes(ranking, feature)

say(words.ranking_sentence(ranking) if chosen is None else words.feature_sentence(ranking, feature))
if permutation is None:
    importance_page.work_out_permutation(study)
    st.rerun()
if warning := words.training_only_sentence(permutation, study.dataset):
    say(f"▲ {warning}")
note(
    f"Select a bar to light the nodes that earned it. {folded_away}{words.method_note(permutation, ranking)}"
)

tabs = {
    "Working": partial(importance_page.show_working, ranking, feature),
    "Figures": partial(importance_page.show_figures, ranking, permutation),
}
show_tabs(tabs, "importance_tab")
