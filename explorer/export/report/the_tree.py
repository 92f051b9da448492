"""The report's sections on what the tree is: its diagram and its rules."""

import math

import numpy as np

from explorer.analysis.explain import fit_remarks, root_sentence, tree_sentence
from explorer.analysis.rules import MISSING_IN_RULES, rules_table
from explorer.analysis.scoring.leaf_checks import checks_sentence, failing_rule, rate_text
from explorer.export.report.disclosure import FEWEST_ROWS, Disclosure
from explorer.export.report.markup import Html, Section, note, say, swatch, table, tag
from explorer.figures.theme import prediction_colour
from explorer.figures.tree.diagram import Mark, draw_tree
from explorer.model.node import Node
from explorer.model.numbers import count_text, percent_text, short_number_text

_ROOM = (760.0, 520.0)  # scaled to fit the page, its type is still readable
_MOST_RULES, _MOST_RULES_ON_ONE_PAGE, _MOST_LEVELS = 40, 6, 20
_MOST_LETTERS = 5_000  # of conditions, which fill about two pages
_GOES_ON = "splits further"


def what_it_does(shown: Disclosure) -> str:
    if shown.study.tree.root.is_leaf:
        return root_sentence(shown.study)
    if shown.tree.root.is_leaf:
        return "The tree's first split sets apart just one or two rows, so it is not shown."
    sentence = tree_sentence(shown.tree)
    return sentence.replace("The tree", "As far as it is shown, the tree", 1) if shown.cut_short else sentence


def diagram(shown: Disclosure) -> Section:
    tree, marks = shown.tree, dict.fromkeys(shown.cut_short, Mark(None, _GOES_ON))
    # Boxes that say less are worth it if they show more of the tree.
    drawings = {small: draw_tree(tree, marks=marks, small=small, room=_ROOM) for small in (False, True)}
    is_small = drawings[True].n_hidden < drawings[False].n_hidden
    drawing, contents = drawings[is_small], "its rows"
    if not is_small:
        spread = "how many are of each class" if tree.is_classifier else "their spread (±)"
        contents += f", {spread}, how mixed they are ({tree.impurity_name}; 0 is pure)"
    how_to_read = (
        "Start at the top, and follow the conditions that hold. The box where you stop, a leaf, gives the "
        f"prediction. Each box shows {contents} and its number (#)."
    )
    folded = (
        f"To fit the page, {drawing.n_hidden:,} of the {len(tree.structure.nodes):,} nodes are folded away, "
        "under the boxes marked +."
    )
    picture = tag(
        "figure.diagram",
        Html(drawing.svg),
        note(
            how_to_read * (not tree.root.is_leaf),
            folded * bool(drawing.n_hidden),
            shown.cut_note,
            *fit_remarks(shown.study, advise=False),
        ),
    )
    return Section("What does the tree look like?", "Diagram", [picture])


def rules(shown: Disclosure) -> Section:
    tree, checks = shown.tree, shown.leaf_checks
    leaves = [tree[number] for number in rules_table(tree, _MOST_RULES)["Leaf"].tolist()]
    letters = np.cumsum([len(" and ".join(_conditions(leaf))) for leaf in leaves])
    leaves = leaves[: 1 + letters.searchsorted(_MOST_LETTERS)]
    header = [
        "Leaf",
        "If",
        "Prediction",
        "Rows",
        "Right, training" if tree.is_classifier else "Spread (SD)",
    ]
    lines = [_rule(leaf, leaf.number in shown.cut_short) for leaf in leaves]
    remarks = [MISSING_IN_RULES * bool(shown.dataset.sample.has_missing.any())]
    if checks is not None:
        header.append("Right, held out" if tree.is_classifier else "Mean, held out")
        for line, check in zip(lines, checks.loc[[leaf.number for leaf in leaves]].itertuples(), strict=True):
            rate = "–" if math.isnan(check.held_out) else "✗ " * check.fails + rate_text(tree, check.held_out)
            line.append(tag("span", rate, tag("small", count_text(check.rows, "row"))))
        remarks.append(checks_sentence(tree, checks))
        remarks.append(f"✗ marks those that fail. {failing_rule(tree)}" * bool(checks["fails"].any()))
        if checks["held_out"][checks["rows"] > 0].isna().any():
            remarks.append(f"No figure is given for fewer than {FEWEST_ROWS} held-out rows.")
    elif tree.is_classifier:
        remarks.append("Shares in training flatter the rules, small ones most.")
    if tree.settings.class_weights:
        remarks.append("With class weights, a rule can predict a class that few of its rows have.")

    subject = "The tree, as far as it is shown," if shown.cut_short else "The same tree"
    opening = f"{subject} as {count_text(tree.n_leaves, 'rule')}, one for each leaf, the largest first."
    if len(leaves) < tree.n_leaves:
        share = percent_text(sum(leaf.rows for leaf in leaves) / tree.root.rows)
        opening += f" Only the first {len(leaves)} are listed, which cover {share} of the training rows."
    parts = [say(opening), table(header, lines, "rules"), note(*remarks)]
    n_together = len(parts) if len(leaves) <= _MOST_RULES_ON_ONE_PAGE else 1
    return Section("What are its rules?", "Rules", parts[:n_together], parts[n_together:])


def _conditions(leaf: Node) -> list[str]:
    return [condition.text(most_levels=_MOST_LEVELS) for condition in leaf.conditions] or ["all rows"]


def _rule(leaf: Node, is_cut_short: bool) -> list[str]:
    tree = leaf.tree
    parts = [part for condition in _conditions(leaf) for part in (tag("em", " and "), condition)][1:]
    return [
        f"#{leaf.number}",
        tag("span.conditions", *parts, tag("small", f"({_GOES_ON})") if is_cut_short else ""),
        tag("b", swatch(prediction_colour(tree, leaf.value)), leaf.prediction_text),
        tag("span.share", f"{leaf.rows:,} ", tag("small", percent_text(leaf.share))),
        percent_text(leaf.class_counts[int(leaf.value)] / leaf.rows)
        if tree.is_classifier
        else f"± {short_number_text(leaf.spread)}",
    ]
