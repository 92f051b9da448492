"""The report's sections on how far the tree can be trusted: its scores and its size."""

from explorer.analysis.batches import Progress
from explorer.analysis.scoring import metrics, words
from explorer.analysis.scoring.held_out import held_out, scored_predictions
from explorer.analysis.scoring.pruning import Curve, Pruning
from explorer.analysis.scoring.scores import (
    Measure,
    Predictions,
    guess_error,
    out_of_fold,
    training_error,
    why_worse_than_guessing,
)
from explorer.export.report.disclosure import Disclosure
from explorer.export.report.markup import HALF_WIDTH, Html, Section, chart, note, say, table, tag
from explorer.figures.scoring import score_charts
from explorer.figures.scoring.error_curves import draw_cp_curve
from explorer.model.numbers import leaves_text
from explorer.model.study import Study

_MOST_CLASSES_BESIDE, _HEIGHT = 6, 310
_UNTESTED = "This tree was built by hand and no rows were held out, so it has not been tested on new rows."


def score_cards(study: Study, progress: Progress) -> Html:
    """Every score side by side. Those on rows that the tree never saw come first, and stand out."""
    tree, measure, held = study.tree, Measure.of(study), held_out(study)
    cards, remark = [], _UNTESTED * (tree.by_hand and not held)

    def add(kind: str, name: str, error: float, meaning: str) -> None:
        cards.append(
            tag(f"div.{kind}", tag("span", name), tag("b", measure.text(error)), tag("small", meaning))
        )

    if held:
        add("honest", "Held out", held.predictions(tree).error, words.held_out_meaning(study))
    if not tree.by_hand:
        error = out_of_fold(study, progress).error
        add("honest", "Cross-validated", error, words.folds_meaning(study))
        remark = why_worse_than_guessing(tree, error)
    add("card", "Training", training_error(tree), f"{words.training_meaning(tree)} This flatters it.")
    add("card", "Always guessing", guess_error(tree), words.guess_meaning(tree))
    meaning = f"the typical size of an error in {tree.target.label}. Lower is better."
    if measure.is_accuracy:
        weighted = ", counting rows by their class weights" * (measure.name != "accuracy")
        meaning = f"the share of predictions that are right{weighted}."
    title = tag("p.measure", tag("b", f"{measure.title}: "), meaning)
    return tag("div.scores", title, tag("div.cards", *cards), note(remark))


def scores(shown: Disclosure) -> Section:
    study = shown.study
    rows, meaning = next(iter(words.rows_meanings(study).items()))
    tree, held = study.tree, held_out(study)
    predictions, classes = scored_predictions(study, rows)
    remarks = [meaning, *(held.remarks if held else [_UNTESTED] * tree.by_hand)]
    lead, rest = (
        _classes(predictions, classes, rows) if tree.is_classifier else _numbers(shown, predictions, rows)
    )
    return Section("How well does it predict?", "Scores", [lead[0], note(*remarks), *lead[1:]], rest)


def _classes(predictions: Predictions, classes: tuple[str, ...], rows: str) -> tuple[list[str], list[str]]:
    counts, curves = metrics.confusion(predictions, len(classes)), metrics.roc_curves(predictions)
    sentence, about = metrics.confusion_sentence(counts, classes, rows), "Actual against predicted classes"
    if len(classes) > _MOST_CLASSES_BESIDE or not curves:
        height = min(160 + 19 * len(classes), 820)
        pictures = chart(score_charts.draw_confusion(counts, classes, height), about)
    else:
        # Of two classes, one's curve is the mirror image of the other's.
        drawn = dict(list(curves.items())[-1:]) if len(classes) == 2 else curves
        pictures = tag(
            "div.pair",
            chart(score_charts.draw_confusion(counts, classes, _HEIGHT), about, HALF_WIDTH),
            chart(score_charts.draw_roc(drawn, classes, _HEIGHT), "ROC curves", HALF_WIDTH),
        )
    return [say(sentence), pictures], [
        table(*words.class_table(counts, curves, classes, rows)),
        note("In the grid, right answers lie on the diagonal.", words.CLASS_SCORES),
    ]


def _numbers(shown: Disclosure, predictions: Predictions, rows: str) -> tuple[list[str], list[str]]:
    tree, actual = shown.study.tree, predictions.actual
    fit, guess = metrics.fit_of(actual, predictions.predicted), metrics.fit_of(actual, tree.root.value)
    lead = [
        say(metrics.fit_sentence(fit, guess, rows)),
        table(*words.fit_table(fit, guess, len(actual), rows)),
        note(
            "MAE is the average error. RMSE counts large errors for more. "
            "R² is the share of the variation that is explained: 1 is perfect, and 0 is no better than the mean."
        ),
    ]
    if not shown.with_rows:
        return lead, []
    draws = {
        "Predicted against actual values": score_charts.draw_predicted_against_actual,
        "Errors against predicted values": score_charts.draw_residuals,
    }
    charts = (
        chart(draw(predictions, tree.target.label, _HEIGHT), about, HALF_WIDTH)
        for about, draw in draws.items()
    )
    sampled = f"The dots are a random {score_charts.MOST_DOTS:,} rows." * (
        len(actual) > score_charts.MOST_DOTS
    )
    return lead, [
        tag("figure", tag("div.pair", *charts), note("Perfect predictions lie on the dashed lines.", sampled))
    ]


def size_sentence(study: Study, progress: Progress | None = None) -> str:
    curve, step = Curve.of(study, progress), Pruning.of(study).step_in_use(study)
    if step is not None:
        return curve.sentence(step)
    why = "was built by hand" if study.tree.by_hand else "has a limit on leaves"
    why = why if study.tree.by_hand or study.choices.max_leaves else "is not pruned"
    size = leaves_text(study.tree.n_leaves)
    opening = f"This tree, of {size}, {why}. For comparison, here is the tree that pruning suggests."
    return f"{opening} {curve.sentence(curve.simplest)}"


def pruning(study: Study) -> Section:
    curve, step = Curve.of(study), Pruning.of(study).step_in_use(study)
    n_drawn, figure = len(curve.stops(step or 0)), draw_cp_curve(curve, step, 290)
    # The exact gain of a split that sets one row apart would give that row's target away.
    figure.for_each_trace(lambda trace: trace.update(y=trace.y.round(3)), selector={"name": "training"})
    lead = [
        say(size_sentence(study)),
        chart(figure, "Training and cross-validated error against the number of leaves"),
        note(
            "More leaves always fit the training rows better, but past some size they only memorise them. "
            "Each point is the tree pruned to that size; an error of 1 is that of always guessing.",
            "The grey bar marks this report's tree." * (step is not None),
            "The star marks the best cross-validated tree, and the ring the simplest that is within one standard "
            "error (SE) of it. Picking the best of many flatters its score a little.",
            f"{n_drawn:,} of the {len(curve.table):,} sizes are drawn." * (n_drawn < len(curve.table)),
        ),
    ]
    return Section("Is it the right size?", "Pruning curve", lead)
