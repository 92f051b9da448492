"""How does the prediction change as one feature changes, or two?"""

import streamlit as st

from explorer.analysis.dependence.grid import features_with_values
from explorer.ui import shell, state
from explorer.ui.dependence import views
from explorer.ui.text import heading, say
from explorer.ui.views import view_switch

shell.enter()
study = state.study()

with st.container(horizontal=True, vertical_alignment="center"):
    heading("How does a feature change the prediction?")
    titles = {"overview": "Most used", "one": "One feature", "two": "Two features"}
    view = view_switch(titles, "dependence_view")

if not features_with_values(study.dataset):
    say("Every feature in use is blank in every row. Choose another under Features.")
elif view == "overview":
    views.show_overview(study)
elif view == "one":
    views.show_one_feature(study)
else:
    views.show_two_features(study)
