"""The forest beside the single tree, in words."""

import math

import numpy as np

from explorer.analysis.maps.overlap import Overlaps
from explorer.analysis.scoring.scores import Measure
from explorer.analysis.stability.deletion import Shift
from explorer.analysis.stability.forest import Forest
from explorer.analysis.stability.forest_map import ForestMap
from explorer.cart.records import Floats
from explorer.model.numbers import count_text, leaves_text, number_text, percent_text

_CLOSE_VOTE = 0.6


def error_name(measure: Measure) -> str:
    return measure.name.replace("accuracy", "error")


def shown_error(measure: Measure, errors: Floats | float) -> Floats:
    """Mean errors as people read them: the share misclassified, or RMSE."""
    return np.asarray(errors if measure.is_accuracy else np.sqrt(errors))


def error_text(measure: Measure, error: float) -> str:
    return f"{error:.1%}" if measure.is_accuracy else measure.text(error)


def forest_title(forest: Forest) -> str:
    """For a picture of its kept members."""
    if len(forest.members) < forest.n_trees:
        return f"The first {len(forest.members)} of {forest.n_trees} trees"
    if forest.name == "random forest":
        return f"Random forest of {count_text(forest.n_trees, 'tree')}"
    return count_text(forest.n_trees, "bagged tree")


def errors_sentence(forest: Forest, measure: Measure, tree_error: float) -> str:
    """`tree_error` is the single tree's, cross-validated."""
    name, error = error_name(measure), float(forest.errors[-1])
    ours, theirs = error_text(measure, error), error_text(measure, tree_error)
    if math.isnan(error):
        return f"No row has been left out of a sample yet, so the forest has no out-of-bag {name}. Add trees."
    verdict = "the same as" if ours == theirs else "lower than" if error < tree_error else "higher than"
    return (
        f"With {count_text(forest.n_trees, 'tree')}, the forest's out-of-bag {name} is {ours}, "
        f"{verdict} the single tree's cross-validated {theirs}."
    )


def shift_title(shift: Shift) -> str:
    if not shift.n_changed:
        return "no prediction changes"
    if shift.dataset.target.has_levels:
        return count_text(shift.n_changed, "prediction changes", "predictions change")
    return f"mean move {number_text(shift.size, 3)}"


def areas_sentence(tree_change: Overlaps, before: ForestMap, after: ForestMap) -> str:
    """How much of each class map changes. A near tie can turn a wide area, so it says when there was one."""
    plane = before.plane
    forest_change = before.changed_area(after)
    if not plane.target.column.has_levels or not len(tree_change.boxes) + len(forest_change.boxes):
        return ""
    tree, forest = (percent_text(change.share_of(plane)) for change in (tree_change, forest_change))
    sentence = f"It changes {tree} of the tree's map and {forest} of the forest's"
    votes = before.agreement[before.predictions != after.predictions]
    if len(votes) and votes.mean() < _CLOSE_VOTE:
        return (
            f"{sentence}, where the vote was close: {percent_text(votes.mean())} for the winner, on average."
        )
    return f"{sentence}."


def deletion_sentence(rows_text: str, tree: Shift, forest: Shift) -> str:
    if tree.dataset.target.has_levels:
        return (
            f"Deleting {rows_text} changes {tree.n_changed:,} of the single tree's {len(tree.moves):,} "
            f"predictions, and {f'{forest.n_changed:,}' if forest.n_changed else 'none'} of the forest's."
        )
    return (
        f"Deleting {rows_text} moves the single tree's predictions by {number_text(tree.size, 3)} on average "
        f"(at most {number_text(tree.moves.max(), 3)}), and the forest's by {number_text(forest.size, 3)} "
        f"(at most {number_text(forest.moves.max(), 3)})."
    )


def member_sentence(forest: Forest, index: int, n_leaves: int) -> str:
    times = forest.recipe.times_drawn(index, len(forest.dataset.table))
    n_features = len(forest.dataset.features)
    tried = forest.recipe.features_per_split or n_features
    choice = f"{tried} of the {n_features} features" if tried < n_features else "every feature"
    return (
        f"Tree {index + 1} has {leaves_text(n_leaves)}. Its sample holds "
        f"{np.count_nonzero(times):,} of the {len(times):,} rows, {np.count_nonzero(times > 1):,} of them more "
        f"than once, and each split tried {choice}."
    )
