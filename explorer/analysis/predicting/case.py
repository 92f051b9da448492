"""One case on its way down the tree, and the reasons for its prediction in plain words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorer.cart.records import LEFT, RIGHT, Floats
from explorer.data.columns import Column, cell_text
from explorer.data.dataset import Dataset
from explorer.model.conditions import merge, outcome_text
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text, number_text, percent_text, value_text
from explorer.model.tree import Tree

FEW_ROWS = 10


@dataclass(frozen=True, eq=False)
class Extent:
    """What the training rows hold of each feature."""

    lows: Floats  # NaN for a feature that is always missing
    highs: Floats
    seen: dict[int, set[int]]  # the levels of each category; a held-out row may have others

    @classmethod
    def of(cls, dataset: Dataset) -> "Extent":
        values = dataset.sample.values
        seen = {
            place: {int(code) for code in pd.unique(values[place]) if not math.isnan(code)}
            for place in np.flatnonzero(dataset.sample.n_levels).tolist()
        }
        return cls(np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1), seen)

    def outside(self, place: int, values: Any) -> Any:
        return ((values < self.lows[place]) | (values > self.highs[place])) & (place not in self.seen)


class Step(NamedTuple):
    node: Node
    child: Node
    rank: int  # what decided: 0 for the split, then its surrogates, and past them the majority


@dataclass(frozen=True, eq=False)
class Case:
    tree: Tree
    cells: Mapping[Any, Any]  # by feature name; None or an absent name is blank

    @cached_property
    def values(self) -> Floats:
        """By feature, encoded."""
        return np.array([encode_cell(column, self.cells.get(column.name)) for column in self.tree.features])

    @cached_property
    def leaf(self) -> Node:
        return Node(self.tree, int(self.tree.structure.leaves_of(self.values[:, None].copy())[0]))

    @cached_property
    def steps(self) -> list[Step]:
        return [Step(node, child, self._deciding_rank(node)) for node, child in pairwise(self.leaf.path)]

    def _deciding_rank(self, node: Node) -> int:
        for rank, rule in enumerate(node.rules):
            value = self.values[rule["feature"]]
            codes = node.condition_for(LEFT, rank).codes + node.condition_for(RIGHT, rank).codes
            if not math.isnan(value) and (not rule["n_levels"] or value in codes):
                return rank
        return len(node.rules)

    def text(self, column: Column) -> str:
        """A value in full, since rounding could put it on the other side of a threshold."""
        cell = self.cells.get(column.name)
        return "blank" if pd.isna(cell) else exact_text(column, cell)


def features_to_ask(tree: Tree, most: int) -> tuple[list[int], list[int]]:
    """The places of the `most` features whose splits gain most; and of the rest, those that the tree uses first."""
    structure = tree.structure
    gains = pd.Series(structure.nodes["gain"][structure.is_split]).groupby(structure.splits["feature"]).sum()
    asked, used = sorted(gains.nlargest(most).index), set(structure.used_features().tolist())
    others = set(range(len(tree.features))) - set(asked)
    return asked, sorted(others, key=lambda place: (place not in used, place))


def encode_cell(column: Column, cell: Any) -> float:
    if pd.isna(cell):
        return math.nan
    if column.kind == "number":
        return float(cell) if math.isfinite(cell) else math.nan
    return float(column.code_of(cell) if column.has_levels else column.encode(pd.Series([cell]))[0])


def exact_text(column: Column, cell: Any) -> str:
    return (
        number_text(float(cell), 15) if column.kind == "number" and math.isfinite(cell) else cell_text(cell)
    )


def reason(case: Case, step: Step) -> str:
    """Why the case went this way at one node."""
    node, side = step.node, RIGHT if step.child.number % 2 else LEFT
    if step.rank == 0:
        return f"{_fact(case, node, side, 0)}."
    feature, given = node.feature, not pd.isna(case.cells.get(node.feature.name))
    lack = f"{feature.label} is " + (f"{case.text(feature)}, which no row here had" if given else "blank")
    like = f"the rows where {step.child.condition.text('words', 3)}"
    if step.rank == len(node.rules):
        none = "no surrogate can stand in" if len(node.rules) > 1 else "this split has no surrogate"
        return f"{lack}, and {none}, so the case follows the majority: {like}."
    agreement = percent_text(node.rules[step.rank]["score"])
    return (
        f"{lack}, so a surrogate stands in: {_fact(case, node, side, step.rank)}. That sends the case with "
        f"{like}. The surrogate agrees with the split for {agreement} of rows."
    )


def _fact(case: Case, node: Node, side: int, rank: int) -> str:
    condition = node.condition_for(side, rank)
    fact = f"{condition.feature.label} is {case.text(condition.feature)}"
    return fact if len(condition.codes) == 1 else f"{fact}, which {condition.test_text('words', 4)}"


def case_sentence(case: Case) -> str:
    tree, leaf = case.tree, case.leaf
    answer = f"The tree predicts {outcome_text(tree.target, leaf.prediction_text)}"
    if not case.steps:
        return f"{answer} whatever the case, since it is only a root and asks nothing."
    direct = merge(step.child.condition for step in case.steps if step.rank == 0)
    # Of many levels only some could be listed, and perhaps not the case's own.
    reasons = [
        f"{condition.feature.label} is {case.text(condition.feature)}"
        if len(condition.codes) > 3
        else condition.text("words")
        for condition in direct
    ]
    if len(reasons) > 4:
        reasons[3:] = [f"{len(reasons) - 3} more conditions hold"]
    sentences = [f"{answer} because {list_text(reasons)}." if reasons else f"{answer}."]
    stand_ins: dict[str, dict[str, None]] = {}
    for node, _, rank in case.steps:
        if rank:
            stand_ins.setdefault(node.feature.label, {})[_stand_in(node, rank)] = None
    if len(stand_ins) > 2:
        lacking = list_text(list(stand_ins), most=4)
        return f"{sentences[0]} In place of {lacking} it follows surrogates or the majority."
    for lacking, others in stand_ins.items():
        sentences.append(f"In place of {lacking} it follows {list_text(list(others), most=3)}.")
    return " ".join(sentences)


def _stand_in(node: Node, rank: int) -> str:
    if rank == len(node.rules):
        return "the majority"
    return f"the surrogate {node.condition_for(LEFT, rank).feature.label}"


def evidence_sentence(leaf: Node) -> str:
    """How many rows stand behind a prediction."""
    tree = leaf.tree
    text = f"From the {count_text(leaf.rows, 'training row')} in leaf {leaf.number}"
    if not tree.is_classifier:
        text += f": their mean, with a standard deviation of {number_text(leaf.spread, 3)}"
    elif tree.settings.class_weights:
        text += ", counted with the class weights"
    return text + (". That is few, so take it as rough." if leaf.rows < FEW_ROWS else ".")


def flags(case: Case, extent: Extent) -> list[str]:
    """Values that the training rows give no ground to judge, those of the features in use first."""
    found, used = [], case.tree.structure.used_features().tolist()
    for place in dict.fromkeys([*used, *range(len(case.values))]):
        column, value = case.tree.features[place], case.values[place]
        if pd.isna(case.cells.get(column.name)):
            continue
        if column.has_levels and (math.isnan(value) or value not in extent.seen.get(place, {value})):
            fault, like = "is not in the training rows", "a blank"
        elif extent.outside(place, value):
            low, high = (value_text(column, ends[place]) for ends in (extent.lows, extent.highs))
            fault, like = (
                f"is outside the training range, {low} to {high}",
                high if value > extent.highs[place] else low,
            )
        else:
            continue
        effect = f"treats it like {like}" if place in used else "does not use this feature"
        found.append(f"{column.label} = {case.text(column)} {fault}. The tree {effect}.")
    return found
