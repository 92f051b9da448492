"""A case's prediction, its reasons and what would change it, as HTML for predict.css."""

from html import escape

import numpy as np

from explorer.analysis.predicting.case import Case, evidence_sentence, exact_text, reason
from explorer.analysis.predicting.changes import Change
from explorer.figures.theme import GREY, class_colour, prediction_colour
from explorer.model.node import Node
from explorer.model.numbers import count_text, percent_text

_MOST_CLASSES = 4


def banner(leaf: Node, remark: str = "") -> str:
    """The prediction, and beside it the likeliest classes with their rows."""
    return (
        f'<div class="verdict" style="border-left-color: {prediction_colour(leaf.tree, leaf.value)}">'
        f'<div><p class="answer" role="status">{escape(leaf.prediction_text)}</p>'
        f'<p class="note">{escape(f"{evidence_sentence(leaf)} {remark}")}</p></div>'
        f"{_probabilities(leaf) if leaf.tree.is_classifier else ''}</div>"
    )


def _probabilities(leaf: Node) -> str:
    shares, counts, labels = leaf.probabilities, leaf.class_counts, leaf.tree.target.level_labels
    codes = list(range(len(labels)))
    if len(codes) > _MOST_CLASSES:
        codes = np.argsort(-shares, kind="stable")[: min(_MOST_CLASSES, np.count_nonzero(shares))].tolist()
    lines = [(labels[code], class_colour(code), shares[code], counts[code]) for code in codes]
    if np.count_nonzero(shares) > _MOST_CLASSES:
        rest = np.delete(np.arange(len(labels)), codes[:-1])
        others = count_text(int(np.count_nonzero(shares[rest])), "other")
        lines[-1] = (others, GREY, shares[rest].sum(), sum(counts[code] for code in rest))
    rows = (
        f'<tr><th scope="row" title="{escape(label)}">{escape(label)}</th>'
        f'<td class="bar"><div><div style="width: {share:.1%}; background: {colour}"></div></div></td>'
        f"<td><b>{escape(percent_text(share))}</b></td><td>{count_text(count, 'row')}</td></tr>"
        for label, colour, share, count in lines
    )
    return f'<table aria-label="Probabilities">{"".join(rows)}</table>'


def reasons_list(case: Case) -> str:
    items = (
        f"<li>{escape(reason(case, step))} <small>→ {step.child.name.lower()}, "
        f"{count_text(step.child.rows, 'row')}</small></li>"
        for step in case.steps
    )
    return f'<ol class="reasons">{"".join(items)}</ol>'


def change_card(case: Case, change: Change, number: int) -> str:
    moves = []
    for move in change.moves:
        condition, column, cell = move.condition, move.condition.feature, move.cell
        remarks = [f"or any value that {condition.test_text('words', 4)}"] * (len(condition.codes) != 1)
        if node := change.unseen_at(move):
            remarks.append(f"only because node {node.number} never saw that level, and takes it for a blank")
        remark = f"({'; '.join(remarks)})" * bool(remarks)
        moves.append(
            f"<p>{escape(column.label)}: {escape(case.text(column))} → <b>{escape(exact_text(column, cell))}</b> "
            f"<small>{escape(remark)}</small></p>"
        )
    leaf = change.case.leaf
    share = f"{percent_text(leaf.probabilities[int(leaf.value)])} · " if leaf.tree.is_classifier else ""
    return (
        f'<div class="change"><b>{number}</b><div class="moves">{"".join(moves)}</div>'
        f'<div class="outcome" style="border-left-color: {prediction_colour(leaf.tree, leaf.value)}">'
        f"<p><b>{escape(leaf.prediction_text)}</b></p>"
        f'<p class="note">{escape(share)}{count_text(leaf.rows, "row")} · leaf {leaf.number}</p></div></div>'
    )
