"""A tree's scores in one line. A training score never stands alone."""

import html

import streamlit as st

from explorer.analysis.scoring import words
from explorer.analysis.scoring.held_out import held_out
from explorer.analysis.scoring.scores import (
    Measure,
    guess_error,
    out_of_fold,
    training_error,
    why_worse_than_guessing,
)
from explorer.errors import InputError
from explorer.model.study import Study
from explorer.model.tree import Tree
from explorer.ui.component import web_file
from explorer.ui.progress import progress_bar
from explorer.ui.text import note


def show_scores(study: Study) -> None:
    """Training, cross-validated, held-out and always-guess scores. Call it after the page's picture."""
    tree, measure = study.tree, Measure.of(study)
    place, remarks = st.empty(), []
    cells = {"training": _cell("training", measure.text(training_error(tree)), words.training_meaning(tree))}
    folds_help = words.folds_meaning(study)
    cells["folds"] = _cell("cross-validated", "…", folds_help)
    try:
        cells["held out"] = _held_out_cell(study, tree, measure)
    except InputError as problem:
        remarks.append(str(problem))
    cells["guess"] = _cell("always guessing", measure.text(guess_error(tree)), words.guess_meaning(tree))

    def paint() -> None:
        direction = "" if measure.is_accuracy else "<small>lower is better</small>"
        title = f'<span class="measure">{measure.title}{direction}</span>'
        place.html(
            f'<style>{web_file("scores.css")}</style><p class="scores">{title}{"".join(cells.values())}</p>'
        )

    if tree.by_hand:
        del cells["folds"]
        remarks.append(words.NO_FOLDS_BY_HAND + " Hold rows out to test them." * (study.held_out is None))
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
    return _cell("held-out", measure.text(held.predictions(tree).error), words.held_out_meaning(study), True)


def _cell(name: str, score: str, meaning: str, is_honest: bool = False) -> str:
    """Scores on rows that the tree never saw stand out."""
    kind = "score honest" if is_honest else "score"
    return f'<span class="{kind}" title="{html.escape(meaning)}"><b>{html.escape(score)}</b> {name}</span>'
