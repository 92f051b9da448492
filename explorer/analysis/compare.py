"""How two trees on the same features differ: split by split, and in what they predict."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.cart.records import LEFT, RIGHT, Floats
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text
from explorer.model.tree import Tree

Kind = Literal["feature", "added", "lost", "threshold", "levels", "class"]

# From the gravest kind of difference to the slightest, each with its name for one and for several.
NAMES: dict[Kind, tuple[str, str]] = {
    "feature": ("changed feature", "changed features"),
    "added": ("added branch", "added branches"),
    "lost": ("lost branch", "lost branches"),
    "levels": ("regrouped split", "regrouped splits"),
    "threshold": ("moved threshold", "moved thresholds"),
    "class": ("leaf of another class", "leaves of another class"),
}


@dataclass(frozen=True)
class Difference:
    """One node as each tree has it. An added or lost branch counts once, at its top."""

    kind: Kind
    before: Node
    after: Node

    @property
    def text(self) -> str:
        """A clause such as "age < 9.5 moves to age < 8.5"."""
        before, after = self.before, self.after
        if self.kind == "class":
            return f"leaf {before.number} turns from {before.prediction_text} to {after.prediction_text}"
        if self.kind == "added":
            return f"a new split, {split_text(after)}, appears"
        if self.kind == "lost":
            return f"the split {split_text(before)} disappears"
        verb = {"feature": "gives way to", "threshold": "moves to", "levels": "becomes"}[self.kind]
        return f"{split_text(before)} {verb} {split_text(after)}"


def split_text(node: Node) -> str:
    """A split in a few words. A threshold always reads "below", whichever way its branches are turned."""
    rule = node.rules[0]
    return node.condition_for(LEFT if rule["n_levels"] else rule["less_side"]).text(most_levels=3)


def differences(before: Tree, after: Tree) -> list[Difference]:
    """Every difference, from the root down. The means in a regression tree's leaves are not compared."""
    return [Difference(kind, old, new) for old, new, kind in matched_nodes(before, after) if kind]


def matched_nodes(before: Tree, after: Tree) -> Iterator[tuple[Node, Node, Kind | None]]:
    """Walk both trees together, pairing the nodes that stand in the same place."""
    pairs = [(before.root, after.root)]
    for old, new in pairs:
        kind, is_mirrored = _compare(old, new)
        yield old, new, kind
        pairs += zip(old.children, new.children[:: -1 if is_mirrored else 1], strict=False)


def _compare(old: Node, new: Node) -> tuple[Kind | None, bool]:
    """How two nodes differ, and whether the left child of one answers to the right child of the other."""
    if old.is_leaf != new.is_leaf:
        return "added" if old.is_leaf else "lost", False
    if old.is_leaf:
        return "class" if old.tree.is_classifier and old.value != new.value else None, False
    first, second = old.rules[0], new.rules[0]
    if first["feature"] != second["feature"]:
        return "feature", False
    if first["n_levels"]:
        # A level that only one of the nodes saw says nothing about whether the split changed.
        old_sides, new_sides = _sides_by_level(old), _sides_by_level(new)
        agree = [side == new_sides[code] for code, side in old_sides.items() if code in new_sides]
        return "levels" if any(agree) and not all(agree) else None, 2 * sum(agree) < len(agree)
    cut = math.ceil if old.feature.kind == "ordered" else float
    has_moved = cut(first["threshold"]) != cut(second["threshold"])
    return "threshold" if has_moved else None, first["less_side"] != second["less_side"]


def _sides_by_level(node: Node) -> dict[int, int]:
    return {code: side for side in (LEFT, RIGHT) for code in node.condition_for(side).codes}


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


def predictions_of(tree: Tree, values: Floats) -> Floats:
    """The class index or number predicted for each row of values[feature, row]."""
    return tree.structure.nodes["prediction"][tree.structure.leaves_of(values)]


def prediction_change(before: Floats, after: Floats, is_classifier: bool) -> float:
    """The share of predicted classes that differ, or the mean absolute difference."""
    return float(np.mean(before != after if is_classifier else np.abs(before - after)))
