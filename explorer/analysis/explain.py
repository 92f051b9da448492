"""Plain sentences about a tree and its nodes, each computed from that tree."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from explorer.analysis.search import NodeSearch, search_at
from explorer.cart.grow import grow
from explorer.cart.prune import collapse_cps
from explorer.cart.records import LEFT, TIE
from explorer.data.columns import kind_of
from explorer.model.conditions import outcome_text
from explorer.model.listing import depth_first
from explorer.model.node import Node
from explorer.model.numbers import count_text, leaves_text, list_text, number_text, percent_text
from explorer.model.study import Study
from explorer.model.tree import Tree


class Stop(NamedTuple):
    setting: str | None  # the setting that stopped it, if one did
    text: str


def tree_sentence(tree: Tree) -> str:
    """What the diagram shows. The tree must have a split."""
    left, right = tree.root.children
    # The shorter list of levels is the easier one to read.
    named, rest = (right, left) if len(right.condition.codes) < len(left.condition.codes) else (left, right)
    return (
        f"The tree sorts {count_text(tree.root.rows, 'row')} into {tree.n_leaves:,} leaves. It first parts "
        f"the rows where {named.condition.text('words', 3)} ({_outcome(named)}) "
        f"from the rest ({_outcome(rest)})."
    )


def stop_at(study: Study, leaf: Node) -> Stop:
    """Why a leaf of the study's own tree is one."""
    return study.memory.get(("stop", leaf.number), lambda: why_it_stopped(search_at(study, leaf)))


def root_sentence(study: Study) -> str:
    root = study.tree.root
    return f"The tree is only a root, which predicts {root.prediction_text} for every row. {stop_at(study, root).text}"


def fit_remarks(study: Study, advise: bool = True) -> list[str]:
    """Whatever the fit guessed, approximated or dropped."""
    tree, remarks = study.tree, []
    if n_rough := int(tree.structure.splits["approximate"].sum()):
        remarks.append(f"Approximate, for having many levels: {count_text(n_rough, 'split')}, marked ≈.")
    if tree.is_classifier and kind_of(study.source.table[tree.target.name]) == "number":
        values, advice = (
            list_text(tree.target.level_labels, most=5),
            "; for amounts, choose Regression" * advise,
        )
        remarks.append(f"The values of {tree.target.label} ({values}) are taken as classes{advice}.")
    if tree.n_without_target:
        remarks.append(
            f"Left out for having no {tree.target.label}: {count_text(tree.n_without_target, 'row')}."
        )
    return remarks


def _outcome(node: Node) -> str:
    if not node.tree.is_classifier:
        return f"mean {node.prediction_text}"
    label = node.prediction_text
    heaviest = np.flatnonzero(np.isclose(node.probabilities, node.probabilities.max()))
    if len(heaviest) > 1:
        label = "each of " + list_text([node.tree.target.level_labels[code] for code in heaviest], most=2)
    elif len(label) < 3 or not isinstance(node.tree.target.levels[0], str):
        # A bare 0 or 1 does not say what it means.
        label = f"with {node.tree.target.label} = {label}"
    by_weight = " by weight" if node.tree.settings.class_weights else ""
    return f"{percent_text(node.probabilities[int(node.value)])} {label}{by_weight}"


def rule_sentence(node: Node) -> str:
    """The node's rule in plain words."""
    answer = outcome_text(node.tree.target, node.prediction_text)
    if node.is_leaf:
        verdict = f"the tree predicts {answer}"
    else:
        verdict = f"the best guess is {answer}, and the tree asks next about {node.feature.label}"
    if not node.depth:
        return f"Before any question, {verdict}." if not node.is_leaf else f"For every row, {verdict}."
    return f"If {list_text([condition.text('words') for condition in node.conditions])}, {verdict}."


def why_it_stopped(search: NodeSearch) -> Stop:
    """Why the searched node is a leaf."""
    node, settings = search.node, search.node.tree.settings
    if node.risk == 0:
        same = "are of one class" if node.tree.is_classifier else "have the same value"
        return Stop(None, f"It is pure: its rows {same}." if node.rows > 1 else "It has only one row.")
    if node.tree.by_hand:
        return Stop(None, "This tree was built by hand, and you have not split it.")
    if node.depth >= settings.max_depth:
        return Stop("max_depth", f"It is at depth {node.depth}, the greatest depth allowed.")
    if node.rows < settings.min_split:
        return Stop(
            "min_split", f"It has {node.rows:,} rows, and the fewest rows to split is {settings.min_split:,}."
        )

    branch = grow(search.sample, replace(settings, cp=None), spare_surrogates=False, root_number=node.number)
    if len(branch.nodes) == 1:
        loose = replace(settings, min_split=2, min_leaf=1, max_depth=1, cp=None)
        if len(grow(search.sample, loose).nodes) > 1:
            least = settings.leaf_rows
            return Stop(
                "min_leaf", f"No useful split leaves {least:,} rows on each side, the fewest rows per leaf."
            )
        return Stop(None, "No split on any feature would make its rows purer.")

    worth = collapse_cps(branch)[0] * node.risk / node.tree.root.risk
    if settings.cp is None or worth > settings.cp + TIE:
        return Stop(
            "max_leaves",
            f"The tree has reached its limit of {leaves_text(node.tree.n_leaves)}.",
        )
    if worth <= TIE and node.tree.is_classifier:
        return Stop(
            "cp", f"It was pruned: however it is split, predicting {node.prediction_text} does as well."
        )
    return Stop(
        "cp",
        f"It was pruned: at best its branch removes {number_text(100 * worth, 3)}% of the root's error per split, "
        f"and cp {number_text(settings.cp)} asks for more than {number_text(100 * settings.cp)}%.",
    )


def why_sides_agree(node: Node) -> str | None:
    """For a split whose two sides predict the same class, why the tree has it."""
    if node.is_leaf or not node.tree.is_classifier:
        return None
    left, right = node.children
    if left.value != right.value:
        return None
    opening = f"Both sides predict {left.prediction_text}."
    other = next((below for below in depth_first(node) if below.is_leaf and below.value != left.value), None)
    if other:
        return (
            f"{opening} The split is there because it leads to one that does change the prediction: "
            f"leaf {other.number} predicts {other.prediction_text}."
        )
    shares = " against ".join(percent_text(side.probabilities[int(left.value)]) for side in (left, right))
    if node.tree.by_hand:
        reason = "You chose it."
    elif node.tree.settings.cp is None:
        reason = "Pruning is off; any cp, even 0, would remove it."
    else:
        reason = "It leads to a split that changes the prediction, which the limit on leaves cut off."
    return f"{opening} The split only makes the sides purer ({shares}). {reason}"


def missing_rows_sentence(node: Node) -> str:
    """Where a split sends a row that lacks its feature."""
    side = "left" if node.record["majority"] == LEFT else "right"
    lacking = f"A row without {node.feature.label}" + (
        ", or with a level not seen here," if node.rules[0]["n_levels"] else ""
    )
    if len(node.rules) == 1:
        return f"There is no surrogate here. {lacking} goes {side}, with the majority."
    return f"{lacking} follows the first of these that it can, or else goes {side}, with the majority."
