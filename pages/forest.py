"""Do many trees together predict better, and stand more firmly, than one?"""

from explorer.ui import shell, state
from explorer.ui.stability.forest_deletion import show_deletion
from explorer.ui.stability.forest_views import show_beside_tree, show_members
from explorer.ui.stability.frame import choose_view

shell.enter()
study = state.study()
views = {"compare": "Tree and forest", "members": "Members", "delete": "Delete rows"}
view = choose_view(study, "Are many trees better than one?", views, "forest_view")
{"compare": show_beside_tree, "members": show_members, "delete": show_deletion}[view](study)
