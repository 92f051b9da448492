"""The Tree page's scores in detail: for the whole tree, and leaf by leaf."""

import streamlit as st

from explorer.analysis.scoring import metrics
from explorer.analysis.scoring import words as score_words
from explorer.analysis.scoring.held_out import scored_predictions
from explorer.analysis.scoring.leaf_checks import checks_sentence, failing_rule, leaf_checks
from explorer.analysis.scoring.scores import Predictions
from explorer.figures.scoring import score_charts
from explorer.figures.scoring.leaf_checks import draw_leaf_checks
from explorer.model.study import Study
from explorer.ui.charts import show_chart
from explorer.ui.holdout_controls import offer_to_hold_out
from explorer.ui.progress import progress_bar
from explorer.ui.tables import small_table
from explorer.ui.text import note, say

_MOST_LEAVES, _MOST_ROC_CURVES, _MOST_CLASSES_BESIDE = 40, 6, 10


def show_score_details(study: Study) -> None:
    # The first that applies is the default, so a training score is seen only by asking for it.
    meanings = score_words.rows_meanings(study)
    kinds = list(meanings)
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = st.segmented_control(
            "Predictions to score",
            kinds,
            default=kinds[0],
            format_func=str.capitalize,
            required=True,
            label_visibility="collapsed",
            key=f"tree_scored_{kinds[0]}_{len(kinds)}",
        )
        note(meanings[rows])
    if kinds == ["training"]:
        note(score_words.NO_FOLDS_BY_HAND)
        offer_to_hold_out(study, "tree_scores_hold")

    with progress_bar("Cross-validating…") as progress:
        predictions, classes = scored_predictions(study, rows, progress)
    if study.tree.is_classifier:
        _show_classes(predictions, classes, rows)
    else:
        _show_numbers(study, predictions, rows)


def _show_classes(predictions: Predictions, classes: tuple[str, ...], rows: str) -> None:
    counts, curves = metrics.confusion(predictions, len(classes)), metrics.roc_curves(predictions)
    if len(classes) <= _MOST_CLASSES_BESIDE:
        (matrix, roc), table, height = st.columns(2, gap="medium"), None, 380
    else:
        matrix, height = st.container(), min(140 + 20 * len(classes), 900)
    with matrix:
        show_chart(score_charts.draw_confusion(counts, classes, height), "tree_confusion")
    say(metrics.confusion_sentence(counts, classes, rows))
    if len(classes) > _MOST_CLASSES_BESIDE:
        table, roc = st.columns(2, gap="medium")
    with roc:
        _show_roc(curves, classes)
    with table or st.container():
        small_table(*score_words.class_table(counts, curves, classes, rows))
    note(score_words.CLASS_SCORES)


def _show_roc(curves: dict[int, metrics.Roc], classes: tuple[str, ...]) -> None:
    if not curves:
        note("These rows are all of one class, and a ROC curve needs two.")
        return
    codes = list(curves)
    if len(classes) == 2:
        codes = codes[-1:]  # the other curve is its mirror image
    elif len(codes) > _MOST_ROC_CURVES:
        codes = [st.selectbox("ROC curve for", codes, format_func=classes.__getitem__, key="tree_roc_class")]
    show_chart(score_charts.draw_roc({code: curves[code] for code in codes}, classes), "tree_roc")
    if any(len(curves[code].thresholds) > score_charts.MOST_ROC_POINTS for code in codes):
        note(f"A curve is drawn through {score_charts.MOST_ROC_POINTS} of its points; its area is exact.")


def _show_numbers(study: Study, predictions: Predictions, rows: str) -> None:
    target, actual = study.tree.target.label, predictions.actual
    left, right = st.columns(2, gap="medium")
    with left:
        show_chart(score_charts.draw_predicted_against_actual(predictions, target), "tree_predicted")
    with right:
        show_chart(score_charts.draw_residuals(predictions, target), "tree_residuals")
    fit, guess = metrics.fit_of(actual, predictions.predicted), metrics.fit_of(actual, study.tree.root.value)
    say(metrics.fit_sentence(fit, guess, rows))
    small_table(*score_words.fit_table(fit, guess, len(actual), rows))
    if len(actual) > score_charts.MOST_DOTS:
        note(
            f"The dots are a random {score_charts.MOST_DOTS:,} of {len(actual):,} rows; the scores use them all."
        )


def show_leaf_checks(study: Study) -> None:
    tree, checks = study.tree, leaf_checks(study)
    if checks is None:
        say(
            "Does each leaf do as well on new rows? That takes rows that the tree never saw, and it now uses them all."
        )
        offer_to_hold_out(study, "tree_leaves_hold")
        return
    shown = checks.nlargest(_MOST_LEAVES, ["fails", "training_rows"]).sort_index()
    show_chart(draw_leaf_checks(tree, shown), "tree_leaf_checks")
    say(checks_sentence(tree, checks))
    note(failing_rule(tree))
    if len(shown) < len(checks):
        note(f"Shown: {len(shown)} of {len(checks):,} leaves, the failing ones and then the largest.")
