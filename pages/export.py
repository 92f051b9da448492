"""How can I take the tree with me?"""

from explorer.ui import shell, state
from explorer.ui.export import code, report, rules
from explorer.ui.project import show_project
from explorer.ui.text import heading
from explorer.ui.views import show_tabs

shell.enter()
study = state.study()

heading("Take the tree with you")
exports = {
    "Report": lambda: report.show_report(study),
    "Rules": lambda: rules.offer_rules(study),
    "SQL": lambda: code.show_sql(study),
    "Python function": lambda: code.show_python(study),
    "Python script": lambda: code.show_explorer_script(study),
    "R script": lambda: code.show_r_script(study),
    "Project": show_project,
}
show_tabs(exports, "export_tab")
