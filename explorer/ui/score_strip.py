"""A tree's scores in one line. A training score never stands alone."""

import html

import streamlit as st

from explorer.analysis.held_out import file_in_use, held_out
from explorer.analysis.scores import (
    Measure,
    folds_text,
    guess_error,
    out_of_fold,
    training_error,
    why_worse_than_guessing,
)
from explorer.errors import InputError
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui.component import web_file
from explorer.ui.progress import progress_bar
from explorer.ui.text import note

NO_FOLDS_BY_HAND = (
    "Cross-validation grows the tree again on each fold, and cannot repeat splits that you chose by hand."
)


def show_scores(study: Study, tree: Tree | None = None) -> None:
    """Training, cross-validated, held-out and always-guess scores. Call it after the page's picture.

    tree: one built by hand on the study's rows, to score in place of the study's own.
    """
    tree, measure = tree or study.tree, Measure.of(study)
    place, remarks = st.empty(), []
    rows = count_text(tree.root.rows, "row")
    cells = {
        "training": _cell(
            "training", measure.text(training_error(tree)), f"On the {rows} that it was fitted to."
        )
    }
    folds_help = f"On rows that the tree never saw: it is grown again without them, {folds_text(study)}."
    cells["folds"] = _cell("cross-validated", "…", folds_help)
    try:
        cells["held out"] = _held_out_cell(study, tree, measure)
    except InputError as problem:
        remarks.append(str(problem))
    guess_help = f"Predicting {tree.root.prediction_text} for every training row, with no tree."
    cells["guess"] = _cell("always guessing", measure.text(guess_error(tree)), guess_help)

    def paint() -> None:
        direction = "" if measure.is_accuracy else "<small>lower is better</small>"
        title = f'<span class="measure">{measure.title}{direction}</span>'
        place.html(
            f'<style>{web_file("scores.css")}</style><p class="scores">{title}{"".join(cells.values())}</p>'
        )

    if tree.by_hand:
        del cells["folds"]
        remarks.append(NO_FOLDS_BY_HAND + " Hold rows out to test them." * (study.held_out is None))
    else:
        paint()
        try:
            with progress_bar("Cross-validating…") as progress:
                error = out_of_fold(study, progress).error
            cells["folds"] = _cell("cross-validated", measure.text(error), folds_help, True)
            remarks.append(why_worse_than_guessing(tree, error))
        except InputError as problem:
            del cells["folds"]
            remarks.append(str(problem))
    paint()
    if any(remarks):
        note(" ".join(remarks))


def _held_out_cell(study: Study, tree: Tree, measure: Measure) -> str:
    if not (held := held_out(study)):
        return ""
    file, rows = file_in_use(study), count_text(len(held.y), "row")
    meaning = f"On {rows}{f' of {file.name}' if file else ''} that had no part in fitting or pruning."
    return _cell("held-out", measure.text(held.predictions(tree).error), meaning, True)


def _cell(name: str, score: str, meaning: str, is_honest: bool = False) -> str:
    """Scores on rows that the tree never saw stand out."""
    kind = "score honest" if is_honest else "score"
    return f'<span class="{kind}" title="{html.escape(meaning)}"><b>{html.escape(score)}</b> {name}</span>'
