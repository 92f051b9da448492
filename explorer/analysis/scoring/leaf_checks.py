"""Whether each leaf does on held-out rows what it did on its training rows."""

import numpy as np
import pandas as pd

from explorer.analysis.chance import beyond_chance, chance_of_so_few, chance_of_t
from explorer.analysis.scoring.held_out import HeldOut, held_out
from explorer.cart.records import Floats, Ints
from explorer.model.numbers import count_text, list_text, percent_text, short_number_text
from explorer.model.study import Study
from explorer.model.tree import Tree

# With many rows any gap is significant, so a leaf fails only by this much: in rate, or in the target's SDs.
LEAST_RATE_GAP, LEAST_MEAN_GAP = 0.05, 0.1
FALSE_SHARE = 0.1  # of the marks, however many leaves are checked
_Z = 1.959964  # for 95% intervals


def leaf_checks(study: Study) -> pd.DataFrame | None:
    """For the study's tree; None if no rows are held out."""
    held = held_out(study)
    return study.memory.get("leaf checks", lambda: check_leaves(study.tree, held)) if held else None


def check_leaves(tree: Tree, held: HeldOut) -> pd.DataFrame:
    """By leaf number: training_rows, training, rows, held_out, low, high, fails.

    The rate is the share of rows in the predicted class, or the mean. `low` and `high` bound the held-out rate.
    The training rate is uncertain too, so a leaf fails by a test of both sets of rows, not by that interval.
    """
    nodes, reached = tree.structure.nodes, held.leaves(tree)
    places = np.flatnonzero(~tree.structure.is_split)
    predictions = nodes["prediction"][places]

    def total(by_row: Floats | None = None) -> Floats:
        return np.bincount(reached, by_row, len(nodes))[places].astype(np.float64)

    training_rows, rows = nodes["rows"][places], total().astype(np.int64)
    with np.errstate(divide="ignore", invalid="ignore"):  # a leaf that no row reaches has no rate
        if tree.is_classifier:
            training_hits = tree.structure.class_counts[places, predictions.astype(int)].astype(np.int64)
            hits = total(held.y == nodes["prediction"][reached]).astype(np.int64)
            training, rates = training_hits / training_rows, hits / rows
            low, high = _wilson_bound(rates, rows, -1), _wilson_bound(rates, rows, 1)
            chances = chance_of_so_few(hits, rows, training_hits, training_rows)
            is_large = training - rates >= LEAST_RATE_GAP
        else:
            residuals = held.y - nodes["prediction"][reached]
            gaps = total(residuals) / rows
            squares = np.fmax(total(residuals**2) - rows * gaps**2, 0)
            margins = _student_t(rows - 1) * np.sqrt(squares / (rows - 1) / rows)
            training, rates = predictions, predictions + gaps
            low, high = rates - margins, rates + margins
            chances = _chance_of_gaps(gaps, squares + nodes["risk"][places], rows, training_rows)
            is_large = abs(gaps) >= LEAST_MEAN_GAP * tree.root.spread
    fails, is_checked = np.zeros(len(places), np.bool_), (rows > 0) & ~np.isnan(chances)
    fails[is_checked] = beyond_chance(chances[is_checked], FALSE_SHARE) & is_large[is_checked]
    columns = {"training_rows": training_rows, "training": training, "rows": rows}
    columns |= {"held_out": rates, "low": low, "high": high, "fails": fails}
    return pd.DataFrame(columns, pd.Index(nodes["number"][places], name="leaf"))


def rate_text(tree: Tree, rate: float) -> str:
    if tree.is_classifier:
        return percent_text(rate)
    # Three digits would not tell apart the means of a target far from 0.
    return short_number_text(rate) if abs(rate) < 30 * tree.root.spread else tree.prediction_text(rate)


def interval_text(tree: Tree, low: float, high: float) -> str:
    if tree.is_classifier:
        return f"{100 * low:.0f}–{high:.0%}"
    return f"± {short_number_text((high - low) / 2)}"


def failing_rule(tree: Tree) -> str:
    gap = (
        f"does at least {100 * LEAST_RATE_GAP:.0f} points worse on held-out rows"
        if tree.is_classifier
        else f"has a held-out mean {LEAST_MEAN_GAP} SD of the target or more from its training mean"
    )
    return (
        f"A leaf fails if it {gap}, and chance hardly explains that, given its rows on both sides and the "
        f"number of leaves. About 1 mark in {1 / FALSE_SHARE:.0f} may still be chance, and a leaf with few "
        "rows can be wrong without a mark."
    )


def checks_sentence(tree: Tree, checks: pd.DataFrame) -> str:
    failing, n_empty = checks[checks["fails"]], int((checks["rows"] == 0).sum())
    empty = f" No held-out row reaches {count_text(n_empty, 'leaf', 'leaves')}." if n_empty else ""
    if failing.empty:
        return f"No single leaf does clearly worse on held-out rows than on its training rows.{empty}"
    worst = failing.loc[(failing["training"] - failing["held_out"]).abs().idxmax()]
    numbers = list_text([str(number) for number in failing.index], most=5)
    opening = f"Leaf {numbers} fails on new rows: it"
    if len(failing) > 1:
        opening = f"Leaves {numbers} fail on new rows. Leaf {worst.name}"
    return (
        f"{opening} {'is right for' if tree.is_classifier else 'has a mean of'} "
        f"{rate_text(tree, worst['training'])} in training, but {rate_text(tree, worst['held_out'])} "
        f"in {count_text(int(worst['rows']), 'held-out row')}.{empty}"
    )


def _chance_of_gaps(gaps: Floats, squares: Floats, rows: Ints, training_rows: Ints) -> Floats:
    """A t test for each leaf. `squares` sums both sets' squared distances from their own means."""
    freedom = training_rows + np.maximum(rows, 1) - 2
    # A few rows can agree by luck, so no leaf is taken to vary less than the leaves do on average.
    variances = np.maximum(squares / freedom, squares.sum() / freedom.sum())
    return chance_of_t(gaps / np.sqrt(variances * (1 / rows + 1 / training_rows)), freedom)


def _wilson_bound(rates: Floats, rows: Ints, side: int) -> Floats:
    """Wilson's bound, with a continuity correction. Unlike rate ± 2 SE, it holds for few rows and near 0 or 1."""
    rates = (rates + side * 0.5 / rows).clip(0, 1)
    margin = _Z * np.sqrt(rates * (1 - rates) / rows + (_Z / (2 * rows)) ** 2)
    return np.round((rates + _Z**2 / (2 * rows) + side * margin) / (1 + _Z**2 / rows), 12) + 0.0


def _student_t(freedom: Ints) -> Floats:
    """The 97.5% point of Student's t, to within 0.1%: from tables below 5 degrees of freedom, then a series."""
    few = np.array([np.nan, 12.706, 4.303, 3.182, 2.776]).take(freedom, mode="clip")
    return np.where(freedom < 5, few, _Z + (2.3723 + (2.8225 + 2.5558 / freedom) / freedom) / freedom)
