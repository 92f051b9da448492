"""The usual scores of a set of predictions. They count rows, whatever weights the classes have."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.analysis.scoring.scores import Predictions
from explorer.cart.records import Floats, Ints
from explorer.model.numbers import count_text, number_text, percent_text


class Roc(NamedTuple):
    """One class against the rest, as the probability needed to call a row that class falls."""

    false_rates: Floats
    true_rates: Floats
    thresholds: Floats

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.true_rates, self.false_rates))


class Fit(NamedTuple):
    rmse: float
    mae: float
    r_squared: float  # NaN if the actual values are all the same


def confusion(predictions: Predictions, n_classes: int) -> Ints:
    """[actual class, predicted class]: the number of rows."""
    cells = (predictions.actual * n_classes + predictions.predicted).astype(np.int64)
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def by_class(counts: Ints) -> pd.DataFrame:
    """From a confusion matrix. Precision is NaN for a class never predicted, and recall for one without rows."""
    right, rows, called = (pd.Series(part) for part in (counts.diagonal(), counts.sum(1), counts.sum(0)))
    columns = {"precision": right / called, "recall": right / rows, "f1": 2 * right / (rows + called)}
    return pd.DataFrame({"rows": rows, **columns})


def roc_curves(predictions: Predictions) -> dict[int, Roc]:
    """By class index, for each class that some rows have and some do not."""
    assert predictions.probabilities is not None
    curves = {}
    for code, probabilities in enumerate(predictions.probabilities.T):
        is_class = predictions.actual == code
        if is_class.any() and not is_class.all():
            falling, ranks = np.unique(-probabilities, return_inverse=True)
            false, true = (np.cumsum([0, *np.bincount(ranks, rows)]) for rows in (~is_class, is_class))
            curves[code] = Roc(false / false[-1], true / true[-1], np.concatenate([[np.inf], -falling]))
    return curves


def fit_of(actual: Floats, predicted: Floats | float) -> Fit:
    residuals, variance = actual - predicted, float(np.var(actual - actual[0]))
    mean_square = float(np.mean(residuals**2))
    r_squared = 1 - mean_square / variance if variance else math.nan
    return Fit(math.sqrt(mean_square), float(np.abs(residuals).mean()), r_squared)


def confusion_sentence(counts: Ints, classes: tuple[str, ...], rows: str) -> str:
    """`rows` says which they are, such as "held-out"."""
    right, total = int(counts.trace()), int(counts.sum())
    opening = f"{right:,} of {count_text(total, f'{rows} prediction')} are right"
    if right == total:
        return f"{opening}."
    mistakes = counts - np.diag(counts.diagonal())
    actual, predicted = divmod(int(mistakes.argmax()), len(counts))
    common = (
        "The most common mistake"
        if (mistakes == mistakes.max()).sum() == 1
        else "One of the most common mistakes"
    )
    return (
        f"{opening} ({percent_text(right / total)}). {common} is taking "
        f"“{classes[actual]}” for “{classes[predicted]}”: {count_text(int(mistakes.max()), 'row')}."
    )


def fit_sentence(fit: Fit, guess: Fit, rows: str) -> str:
    return (
        f"The {rows} predictions are off by {number_text(fit.mae, 3)} on average; "
        f"always guessing the training mean is off by {number_text(guess.mae, 3)}."
    )
