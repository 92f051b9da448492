"""Plain sentences about the search at one node."""

from explorer.analysis.explain import stop_at
from explorer.analysis.search import Candidate, NodeSearch
from explorer.analysis.splits.division import Division
from explorer.analysis.splits.lineup import Lineup
from explorer.cart.levels import MOST_LEVELS_TRIED_IN_FULL
from explorer.cart.records import TIE
from explorer.model.conditions import outcome_text
from explorer.model.node import Node
from explorer.model.numbers import count_text, figure_text, list_text, number_text, percent_text
from explorer.model.study import Study


def _named(split: Candidate) -> str:
    return split.condition.text(most_levels=3)


def shortfall_text(gain: float, best: float) -> str:
    """How far a gain is behind the best, in digits enough to show a narrow margin."""
    share = 1 - gain / best
    return percent_text(share) if share >= 0.1 else f"{number_text(100 * share, 2)}%"


def winner_sentence(search: NodeSearch) -> str:
    """Which feature wins at this node, by how much, and with what ties."""
    candidates = search.candidates()
    if not candidates:
        return "No feature has a split here that is allowed and gains anything."
    winner, gain = candidates[0], figure_text(candidates[0].gain)
    is_made = not search.node.is_leaf and not search.node.tree.by_hand
    wins = "wins" if is_made else "would win"
    if tied := [_named(split) for split in candidates[1:] if split.is_best]:
        return (
            f"{_named(winner)} ties with {list_text(tied, most=2)} at a gain of {gain}, "
            f"and {wins} because its column comes first."
        )
    if len(candidates) == 1:
        return f"{_named(winner)} {wins} with a gain of {gain}: no other feature offers a split."
    second = candidates[1]
    return (
        f"{_named(winner)} {wins} with a gain of {gain}; the runner-up, {second.condition.feature.label}, "
        f"gains {figure_text(second.gain)}, which is {shortfall_text(second.gain, winner.gain)} less."
    )


def what_the_tree_did(study: Study, node: Node) -> str:
    """Empty where the tree simply took the winner."""
    if not node.tree.by_hand:
        return f"The node stays a leaf. {stop_at(study, node).text}" if node.is_leaf else ""
    if node.is_leaf:
        return "You left this node a leaf."
    return f"You split it by {node.children[0].condition.text(most_levels=3)}."


def verdict(search: NodeSearch, feature: int, division: Division) -> str:
    """In a few words, how a division compares with the feature's best."""
    if not division.fewest_rows:
        return "not a split: one side is empty"
    if not division.is_allowed:
        return f"not allowed: a side has under {count_text(search.problem.min_leaf, 'row')}"
    best = search.best_on(feature)
    if not best or not division.gain:
        return "no better than not splitting"
    if abs(division.gain - best.gain) <= TIE * search.record["total_impurity"]:
        return (
            "the best for this feature" if not best.rule["approximate"] else "the best that the search finds"
        )
    if division.gain > best.gain:
        return "better than the approximate search finds"
    return f"{shortfall_text(division.gain, best.gain)} less than the best"


def order_sentence(lineup: Lineup) -> str:
    """Why the levels stand in this order, and which divisions of them the search tries."""
    target, n_levels = lineup.whole.tree.target, lineup.n_levels
    if n_levels == 2:
        return "Two levels can be divided in only one way."
    if lineup.tries_every_subset:
        return (
            f"With more than two classes no order is sure to hold the best split, so all {2 ** (n_levels - 1) - 1:,} "
            "divisions of the levels are tried. The best one's sides are listed one after the other."
        )
    if len(target.levels) > 2:
        return (
            f"Approximate: with over {MOST_LEVELS_TRIED_IN_FULL} levels and more than two classes, the levels are "
            "sorted along the direction in which their class shares differ most, and only cuts of that order are tried."
        )
    key = (
        f"share of {outcome_text(target, target.level_labels[0])}"
        if target.levels
        else f"mean {target.label}"
    )
    return f"The levels are sorted by their {key}, and only the {n_levels - 1:,} cuts of that order need be tried."
