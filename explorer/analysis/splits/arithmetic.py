"""The cost and gain of a division, written out with its own numbers."""

from typing import NamedTuple

import numpy as np

from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.division import Division, Side
from explorer.model.numbers import count_text, figure_text, list_text, number_text

_MOST_TERMS = 6


class Line(NamedTuple):
    name: str
    given: str  # the counts or the mean that it starts from
    working: str
    result: str


def cost_working(division: Division, brief: bool = False) -> str:
    """50/150 × 0 + 100/150 × 0.5"""
    write = figure_text if brief else number_text
    total = _weight_text(division.whole.weight)
    return " + ".join(
        f"{_weight_text(side.weight)}/{total} × {write(side.impurity)}" for side in division.sides
    )


def arithmetic(search: NodeSearch, division: Division) -> list[Line]:
    """From the class counts or squared errors to the gain, a line for each step."""
    whole, name = division.whole, search.node.tree.impurity_name
    feature = division.conditions[0].feature
    before = f"Rows with {feature.label}" if whole.rows < search.node.rows else "Before the split"
    parts = [
        (before, whole),
        *zip((c.text(most_levels=3) for c in division.conditions), division.sides, strict=True),
    ]
    impurity, cost = number_text(whole.impurity), number_text(division.cost)
    counted = "weight" if whole.tree.settings.class_weights else "rows"
    return [
        *(
            Line(title, _contents(side), f"{name} = {_impurity_working(side)}", number_text(side.impurity))
            for title, side in parts
        ),
        Line("Weighted cost", f"each side by its share of the {counted}", cost_working(division), cost),
        Line(f"Fall in {name}", "before − cost", f"{impurity} − {cost}", number_text(division.fall)),
        Line(
            "Gain",
            f"{counted} × fall",
            f"{_weight_text(whole.weight)} × {number_text(division.fall)}",
            number_text(division.gain),
        ),
    ]


def arithmetic_notes(search: NodeSearch, division: Division) -> list[str]:
    """The formula in use, and how class weights and missing values enter it."""
    tree, feature = search.node.tree, division.conditions[0].feature
    notes = [
        {
            "Gini": "Gini is 1 − Σ p², where p is each class's share of a side.",
            "entropy": "Entropy is −Σ p log₂ p, in bits, where p is each class's share of a side.",
            "MSE": "MSE is the mean of the squared differences between a side's values and their mean.",
        }[tree.impurity_name]
    ]
    if weights := tree.settings.class_weights:
        each = [
            f"{label} {number_text(w)}" for label, w in zip(tree.target.level_labels, weights, strict=True)
        ]
        notes.append(
            f"Each row counts at its class's weight ({list_text(each, most=_MOST_TERMS)}), so the fractions "
            "are of weight. The fewest rows per leaf still counts rows."
        )
    if n_missing := search.node.rows - division.whole.rows:
        notes.append(
            f"{feature.label} is missing in {n_missing:,} of this node's {search.node.rows:,} rows. They are left "
            f"out of every line, and the gain is counted over the other {division.whole.rows:,} only, so a feature "
            "with blanks is at a disadvantage. Once a split is chosen, they follow its surrogates or its majority."
        )
    return [*notes, "Figures are rounded here, but not in the search."]


def _weight_text(weight: float) -> str:
    return number_text(weight, 5)


def _contents(side: Side) -> str:
    rows = count_text(side.rows, "row")
    if not side.tree.is_classifier:
        return f"{rows}, mean {side.tree.prediction_text(side.mean)}"
    labels = side.tree.target.level_labels
    present = [f"{side.counts[code]:,.0f} of “{labels[code]}”" for code in np.flatnonzero(side.counts)]
    return f"{rows}: {list_text(present, most=_MOST_TERMS)}"


def _impurity_working(side: Side) -> str:
    total, name = _weight_text(side.weight), side.tree.impurity_name
    if name == "MSE":
        squares = f"Σ (y − {side.tree.prediction_text(side.mean)})²".replace("− -", "+ ")
        return f"{squares} / {total} = {number_text(side.squared_errors, 6)} / {total}"
    shares = [f"{_weight_text(weight)}/{total}" for weight in side.class_weights if weight]
    terms = [f"({share})²" if name == "Gini" else f"{share} log₂({share})" for share in shares]
    if len(terms) > _MOST_TERMS:
        terms = [*terms[: _MOST_TERMS - 1], f"… ({len(terms) - _MOST_TERMS + 1} more classes)"]
    return ("1 − " if name == "Gini" else "− ") + " − ".join(terms)
