"""The tabs that give the tree as code."""

from collections.abc import Iterable
from itertools import islice

import streamlit as st

from explorer.export import rpart, scripts
from explorer.export.python import python_lines, to_python
from explorer.export.questions import features_in_use
from explorer.export.spreadsheets import CSV
from explorer.export.sql import sql_lines, to_sql
from explorer.model.numbers import count_text, list_text
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui.downloads import offer
from explorer.ui.text import note, say

_MOST_LINES, _HEIGHT = 400, 440


def show_sql(study: Study) -> None:
    tree = study.tree
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Table", "data", key="export_table", persist_state="session", width=220)
        schema = st.text_input("Schema (optional)", key="export_schema", persist_state="session", width=180)
        table = [*filter(None, [schema.strip()]), name.strip() or "data"]
        offer("Query", "tree.sql", lambda: to_sql(tree, table), "application/sql", "primary")
    _show_code(sql_lines(tree, table), "sql")
    say(f"This query adds the tree's prediction to each row of a table, in SQLite or DuckDB. {_needs(tree)}")


def show_python(study: Study) -> None:
    tree = study.tree
    offer("Function", "tree.py", lambda: to_python(tree), "text/x-python", "primary")
    _show_code(python_lines(tree), "python")
    say(f"This function gives the tree's prediction for one row, and needs only Python. {_needs(tree)}")


def show_explorer_script(study: Study) -> None:
    if reason := scripts.why_not_explorer(study):
        say(reason)
        return
    script = scripts.explorer_script(study)
    with st.container(horizontal=True):
        offer("Script", "fit_tree.py", lambda: script, "text/x-python", "primary")
        offer(
            "Training rows",
            scripts.PARQUET_ROWS,
            lambda: scripts.rows_as_parquet(study),
            "application/vnd.apache.parquet",
        )
    _show_code(script.split("\n"), "python")
    _explain_script(study, "python fit_tree.py")
    note("It needs Tree Explorer's own package, explorer, and gives exactly this tree.")


def show_r_script(study: Study) -> None:
    if reason := rpart.why_not_rpart(study):
        say(reason)
        return
    script = rpart.r_script(study)
    with st.container(horizontal=True):
        offer("Script", "fit_tree.R", lambda: script, kind="primary")
        offer("Training rows", rpart.CSV_ROWS, lambda: rpart.rows_as_csv(study), CSV)
    _show_code(script.split("\n"), "r")
    _explain_script(study, "Rscript fit_tree.R")
    note(rpart.where_rpart_may_differ(study))


def _show_code(lines: Iterable[str], language: str) -> None:
    shown = list(islice(lines, _MOST_LINES + 1))
    code = "\n".join(shown[:_MOST_LINES])
    st.code(code, language, height=_HEIGHT if code.count("\n") > 18 else "content")
    if len(shown) > _MOST_LINES:
        note(f"Only the first {_MOST_LINES} lines are shown, and copied. The download has them all.")


def _needs(tree: Tree) -> str:
    names = [feature.label for feature in features_in_use(tree)]
    if not names:
        return f"The tree is only a root, so every row gets {tree.root.prediction_text}."
    return f"It reads {list_text(names, most=5)}, with levels spelled as they are here."


def _explain_script(study: Study, command: str) -> None:
    held_out = "" if study.held_out is None else ", without those held out"
    say(
        f"Save both files in one folder and run “{command}” there. The training rows are the "
        f"{count_text(study.tree.root.rows, 'row')} behind this tree, as the app read them{held_out}."
    )
