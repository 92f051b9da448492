"""How fragile is the tree, and which rows does it hang on?"""

from explorer.ui import shell, state
from explorer.ui.stability.before_after import show_before_and_after
from explorer.ui.stability.bootstrap import show_bootstrap
from explorer.ui.stability.frame import choose_view
from explorer.ui.stability.influence import show_influence

shell.enter()
study = state.study()
views = {"delete": "Delete rows", "influence": "Row influence", "bootstrap": "Resample"}
view = choose_view(study, "How fragile is the tree?", views, "instability_view")
{"delete": show_before_and_after, "influence": show_influence, "bootstrap": show_bootstrap}[view](study)
