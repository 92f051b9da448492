"""The report's sections on the features: which matter, how they move the prediction, and the map of two."""

from explorer.analysis.batches import Progress
from explorer.analysis.dependence import words as dependence_words
from explorer.analysis.dependence.curve import leading_features
from explorer.analysis.features import words as importance_words
from explorer.analysis.features.permutation import permutation_importance
from explorer.analysis.maps.notes import points_note, slice_note
from explorer.analysis.maps.plane import ranked_features
from explorer.analysis.maps.regions import find_regions
from explorer.analysis.maps.words import map_sentence
from explorer.export.report.disclosure import Disclosure
from explorer.export.report.markup import Html, Section, chart, class_key, note, say
from explorer.figures.dependence.overview import draw_overview
from explorer.figures.dependence.pen import Pen
from explorer.figures.importance import draw_ranking
from explorer.figures.maps.flat import draw_map
from explorer.figures.svg import text_width
from explorer.model.numbers import list_text
from explorer.model.study import Study

_MOST_BARS, _MOST_UNUSED, _MOST_CURVES, _MOST_CLASSES = 15, 12, 6, 7


def importance(study: Study, progress: Progress) -> Section:
    title, ranking = ("Which features matter?", "Importance"), importance_words.Ranking(study.tree, "percent")
    if not ranking.used:
        return Section(*title, [say("Features earn their importance at splits, and none has earned any.")])
    permutation = study.memory.get("shuffled", lambda: permutation_importance(study, progress))
    warning = importance_words.training_only_sentence(permutation, study.dataset)
    lead = [
        say(importance_words.ranking_sentence(ranking), warning and f"▲ {warning}"),
        Html(draw_ranking(ranking, permutation, most_bars=_MOST_BARS, most_unused=_MOST_UNUSED)),
        note(
            "Left: each feature's share of the work of sorting the training rows. A surrogate is a feature that "
            "could stand in for a split's own. Right: how much worse the predictions get when the feature is "
            "scrambled.",
            importance_words.method_note(permutation, ranking),
        ),
    ]
    return Section(*title, lead)


def dependence(shown: Disclosure) -> Section:
    title, tree = ("How does each feature change the prediction?", "Partial dependence"), shown.tree
    if tree.root.is_leaf:
        return Section(*title, [say(shown.cut_note or "The tree has no split, so no feature changes it.")])
    curves = [shown.curve(feature) for feature in leading_features(tree, shown.dataset, _MOST_CURVES)]
    n_classes = len(tree.target.levels)
    commonest = sorted(range(n_classes), key=lambda code: -tree.root.class_counts[code])[:_MOST_CLASSES]
    outputs = sorted(commonest) if n_classes > 2 else [max(n_classes - 1, 0)]
    # A flat curve would only take room from the others.
    curves = [curve for curve in curves if not curve.is_flat(outputs)] or curves[:1]
    height = max(400 if len(curves) > 3 else 250, round(text_width(Pen(tree, outputs).y_title, 15)) + 60)
    splitting = set(tree.structure.splits["feature"].tolist()) - {curve.grid.axis.place for curve in curves}
    undrawn = [tree.features[place].label for place in ranked_features(tree) if place in splitting]
    lead = [
        say(dependence_words.overview_sentence(curves, outputs)),
        chart(
            draw_overview(curves, outputs, height=height),
            "The mean prediction against each of the most used features",
        ),
        note(
            dependence_words.method_note(tree, "a feature"),
            "Grey bars show where the rows lie. The curves show how the tree behaves, not what causes what.",
            f"The tree also splits on {list_text(undrawn, most=5)}."
            if undrawn
            else "The tree splits on no other feature.",
            f"Drawn: the {len(outputs)} commonest of {n_classes} classes." * (n_classes > _MOST_CLASSES),
            *(dependence_words.left_out_note(curve.grid) for curve in curves),
        ),
    ]
    return Section(*title, lead)


def prediction_map(shown: Disclosure) -> Section:
    title, tree = ("What does it predict where?", "Map"), shown.tree
    if tree.root.is_leaf and not shown.with_rows:
        everywhere = f"The tree has no split, so it predicts {tree.root.prediction_text} everywhere."
        return Section(*title, [say(shown.cut_note or everywhere)])
    plane = shown.plane()
    regions, points = find_regions(tree, plane), plane.points(shown.dataset) if shown.with_rows else None
    faded = regions.misses(points) if points and regions.is_slice else None
    figure = draw_map(
        regions, points, labelled=True, faded=faded, height=max(370, 16 * min(len(plane.y.codes), 30))
    )
    key = ""
    if points:
        remarks = [
            slice_note(regions),
            "The dots are training rows.",
            "Faint ones lie off the slice." * regions.is_slice,
            points_note(regions, points),
        ]
    else:
        # The typical values could be one row's.
        held = list_text([tree.features[place].label for place in regions.held], most=5)
        remarks = [f"This is a slice: it holds {held} at the middle or commonest value." * regions.is_slice]
        if tree.is_classifier:
            key = class_key(tree, sorted(set(regions.predictions.astype(int).tolist())))
    picture = chart(figure, "Map of what the tree predicts")
    return Section(*title, [say(map_sentence(regions)), key, picture, note(*remarks)])
