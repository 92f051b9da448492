"""What each score means, and the scores as tables of text: a header and its rows."""

import math

from explorer.analysis.scoring import metrics
from explorer.analysis.scoring.held_out import file_in_use, held_out
from explorer.analysis.scoring.scores import folds_text
from explorer.cart.records import Ints
from explorer.model.numbers import count_text, number_text
from explorer.model.study import Study
from explorer.model.tree import Tree

Table = tuple[list[str], list[tuple[str, ...]]]

NO_FOLDS_BY_HAND = (
    "Cross-validation grows the tree again on each fold, and cannot repeat splits that you chose by hand."
)
CLASS_SCORES = (
    "Precision: of the rows predicted as a class, the share that are. Recall: of a class's rows, the share found. "
    "A ROC curve sets one class against the rest; an area of 0.5 is chance, and 1 is perfect. "
    "A dash means that there is nothing to count."
)


def training_meaning(tree: Tree) -> str:
    return f"On the {count_text(tree.root.rows, 'row')} that it was fitted to."


def folds_meaning(study: Study) -> str:
    return f"On rows that the tree never saw: it is grown again without them, {folds_text(study)}."


def held_out_meaning(study: Study) -> str:
    held, file = held_out(study), file_in_use(study)
    rows = count_text(len(held.y) if held else 0, "row")
    return f"On {rows}{f' of {file.name}' if file else ''} that had no part in fitting or pruning."


def guess_meaning(tree: Tree) -> str:
    return f"Predicting {tree.root.prediction_text} for every training row, with no tree."


def rows_meanings(study: Study) -> dict[str, str]:
    """The predictions that can be scored, the most honest first."""
    meanings = {
        "held-out": "Rows that had no part in fitting or pruning.",
        "out-of-fold": f"Each row is predicted by a tree grown without it: cross-validation {folds_text(study)}.",
        "training": "The tree was fitted to these rows, so these scores flatter it.",
    }
    kinds = ["held-out"] * bool(held_out(study)) + ["out-of-fold"] * (not study.tree.by_hand) + ["training"]
    weights = " Rows are counted here without their class weights." * bool(study.settings.class_weights)
    return {kind: meanings[kind] + weights for kind in kinds}


def class_table(counts: Ints, curves: dict[int, metrics.Roc], classes: tuple[str, ...], rows: str) -> Table:
    return ["Class", f"{rows.capitalize()} rows", "Precision", "Recall", "F1", "ROC area"], [
        (
            classes[line.Index],
            f"{line.rows:,}",
            *(
                "–" if math.isnan(share) else f"{share:.1%}"
                for share in (line.precision, line.recall, line.f1)
            ),
            f"{curves[line.Index].area:.3f}" if line.Index in curves else "–",
        )
        for line in metrics.by_class(counts).itertuples()
    ]


def fit_table(fit: metrics.Fit, guess: metrics.Fit, n_rows: int, rows: str) -> Table:
    return [f"{n_rows:,} {rows} predictions", "RMSE", "MAE", "R²"], [
        (name, number_text(rmse), number_text(mae), "–" if math.isnan(r2) else f"{round(r2, 3) + 0:.3f}")
        for name, (rmse, mae, r2) in (("The tree", fit), ("Always guessing the training mean", guess))
    ]
