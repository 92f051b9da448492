"""How two trees on the same features differ: split by split, and in what they predict."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.cart.match import SAME, match_nodes
from explorer.cart.records import LEFT, Flags, Floats, Grown, Ints
from explorer.cart.tree import Structure
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text
from explorer.model.tree import Tree

Kind = Literal["feature", "added", "lost", "threshold", "levels", "class"]

# In the order of cart.match's codes, each with its name for one and for several.
NAMES: dict[Kind, tuple[str, str]] = {
    "feature": ("changed feature", "changed features"),
    "added": ("added branch", "added branches"),
    "lost": ("lost branch", "lost branches"),
    "levels": ("regrouped split", "regrouped splits"),
    "threshold": ("moved threshold", "moved thresholds"),
    "class": ("leaf of another class", "leaves of another class"),
}
KINDS = list(NAMES)


@dataclass(frozen=True)
class Difference:
    """One node as each tree has it. An added or lost branch counts once, at its top."""

    kind: Kind
    before: Node
    after: Node

    @property
    def text(self) -> str:
        """A clause such as "age < 9.5 moves to 8.5"."""
        before, after = self.before, self.after
        if self.kind == "class":
            return f"leaf {before.number} turns from {before.prediction_text} to {after.prediction_text}"
        if self.kind == "added":
            return f"a new {_branch_text(after)} appears"
        if self.kind == "lost":
            return f"the {_branch_text(before)} disappears"
        verb = {"feature": "gives way to", "threshold": "moves to", "levels": "becomes"}[self.kind]
        if self.kind == "threshold" and not before.feature.has_levels:
            return f"{split_text(before)} {verb} {split_text(after).rpartition('< ')[2]}"
        return f"{split_text(before)} {verb} {split_text(after)}"


def split_text(node: Node) -> str:
    """A split in a few words. A threshold always reads "below", whichever way its branches are turned."""
    rule = node.rules[0]
    return node.condition_for(LEFT if rule["n_levels"] else rule["less_side"]).text(most_levels=3)


def _branch_text(node: Node) -> str:
    is_one_split = all(child.is_leaf for child in node.children)
    return f"{'split' if is_one_split else 'branch'} at {split_text(node)}"


def differences(before: Tree, after: Tree) -> list[Difference]:
    """Every difference, from the root down. The means in a regression tree's leaves are not compared."""
    pairs = matched_nodes(before, after.structure)
    return [
        Difference(KINDS[kind], Node(before, old), Node(after, new))
        for old, new, kind in pairs[pairs[:, 2] != SAME].tolist()
    ]


def matched_nodes(before: Tree, after: Structure) -> Ints:
    """For each pair of nodes that stand in the same place: [place before, place after, cart.match's kind]."""
    old, new = (
        Grown(each.nodes, each.class_counts, each.rules, each.levels) for each in (before.structure, after)
    )
    pairs = np.empty((len(old.nodes), 3), np.int64)
    return pairs[: match_nodes(old, new, ordered_features(before), pairs)]


def ordered_features(tree: Tree) -> Flags:
    """Between the same two ordered levels, all thresholds are the same split."""
    return np.array([column.kind == "ordered" for column in tree.features])


def tally_text(found: Sequence[Difference]) -> str:
    """Such as "1 changed feature and 2 moved thresholds"; empty if there are none."""
    counts = Counter(difference.kind for difference in found)
    return list_text([count_text(counts[kind], *names) for kind, names in NAMES.items() if counts[kind]])


def differences_text(found: Sequence[Difference]) -> str:
    """One sentence: the differences themselves if they are few, or else the highest and a tally of the rest."""
    if not found:
        return "Every split stays the same."
    if len(found) <= 2:
        clauses = "; ".join(difference.text for difference in found)
    else:
        clauses = f"{found[0].text}, with {tally_text(found[1:])} besides"
    # A feature's name keeps its own spelling, even at the start of a sentence.
    starts_with_name = found[0].kind in ("feature", "threshold", "levels")
    return f"{clauses if starts_with_name else clauses[0].upper() + clauses[1:]}."


def prediction_range_of(trees: Iterable[Tree]) -> tuple[float, float]:
    """The ends of a colour scale that all these trees can share."""
    ends = [end for tree in trees for end in tree.prediction_range]
    return min(ends), max(ends)


def predictions_of(tree: Tree, values: Floats) -> Floats:
    """The class index or number predicted for each row of values[feature, row]."""
    return tree.structure.nodes["prediction"][tree.structure.leaves_of(values)]


def prediction_change(before: Floats, after: Floats, is_classifier: bool) -> float:
    """The share of predicted classes that differ, or the mean absolute difference."""
    return float(np.mean(before != after if is_classifier else np.abs(before - after)))
