"""Importance on the scale that the user chose, and in sentences."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.analysis.features.importance import Credits, importance_by_place
from explorer.analysis.features.permutation import N_SHUFFLES, Permutation
from explorer.cart.records import LEFT
from explorer.data.dataset import Dataset
from explorer.model.node import Node
from explorer.model.numbers import count_text, list_text, number_text, percent_text, short_number_text
from explorer.model.tree import Tree

SCALES = {"raw": "Raw", "percent": "% of total", "top": "Top = 100"}
_MANY_VALUES, _FEW_ROWS = 10, 50


@dataclass(frozen=True)
class Ranking:
    tree: Tree
    scale: str = "raw"  # a key of SCALES

    @cached_property
    def raw(self) -> pd.DataFrame:
        """primary, surrogate and total, by the feature's place, largest first."""
        return importance_by_place(self.tree)

    @cached_property
    def unit(self) -> float:
        totals = self.raw["total"]
        return {"raw": 1.0, "percent": totals.sum() / 100, "top": totals.max() / 100}[self.scale] or 1.0

    @property
    def used(self) -> list[int]:
        return self.raw.index[self.raw["total"] > 0].tolist()

    @property
    def unused(self) -> list[int]:
        return self.raw.index[self.raw["total"] <= 0].tolist()

    def text(self, amount: float) -> str:
        """A raw amount on this scale."""
        if self.scale == "raw":
            return short_number_text(amount)
        figure = amount / self.unit
        return ("<0.1" if 0 < figure < 0.05 else f"{figure:.1f}".removesuffix(".0")) + "%" * (
            self.scale == "percent"
        )

    def labels(self, places: list[int]) -> list[str]:
        return [self.tree.features[place].label for place in places]


def ranking_sentence(ranking: Ranking) -> str:
    """What the bars show. The tree must have a split."""
    raw = ranking.raw
    top, own = ranking.labels([raw.index[0], raw["primary"].idxmax()])
    if len(ranking.used) == 1:
        return f"{top} earns all the credit: the tree uses no other feature."
    sentence = (
        f"{top} comes first, with {percent_text(raw['total'].iloc[0] / raw['total'].sum())} of the credit"
    )
    sentence += "." if own == top else f", though {own} earns more by its own splits."
    if stand_ins := [place for place in ranking.used if not raw["primary"][place]]:
        names = list_text(ranking.labels(stand_ins), most=3)
        verb = (
            "is in no split, and scores only as a surrogate"
            if len(stand_ins) == 1
            else "are in no split, and score only as surrogates"
        )
        sentence += f" {names} {verb}."
    return sentence


def feature_sentence(ranking: Ranking, feature: int) -> str:
    """Where one feature earned its bar."""
    tree, credits = ranking.tree, Credits.of(ranking.tree).earned_by(feature)
    parts = []
    for own, how in ((True, "by splitting"), (False, "as a surrogate at")):
        chosen = (credits.ranks == 0) == own
        if chosen.any():
            amount = ranking.text(credits.amounts[chosen].sum())
            parts.append(
                f"{amount} {how} {nodes_text(tree.structure.numbers[credits.places[chosen]].tolist())}"
            )
    label = tree.features[feature].label
    if not parts:
        return f"{label} earns nothing: it is in no split, and is no split's surrogate."
    sentence = f"{label} earns {', and '.join(parts)}."
    if credits.ranks.all():
        node = Node(tree, int(credits.places[0]))
        agreement = percent_text(node.rules[credits.ranks[0]]["score"])
        sentence += (
            f" At node {node.number} it sends {agreement} of the rows the same way as {node.feature.label}."
        )
    return sentence


def nodes_text(numbers: list[int], most: int = 4) -> str:
    return f"node{'s' * (len(numbers) > 1)} {list_text([str(number) for number in numbers], most=most)}"


def loss_text(permutation: Permutation, loss: float) -> str:
    """In points of accuracy, or in the target's unit."""
    text = f"{100 * abs(loss):.1f}" if permutation.measure.is_accuracy else short_number_text(abs(loss))
    return "0" if not text.strip("0.") else "−" * bool(loss < 0) + text


def loss_title(permutation: Permutation) -> str:
    name = permutation.measure.name
    return f"points of {name} lost" if permutation.measure.is_accuracy else f"rise in {name}"


def training_only_sentence(permutation: Permutation, dataset: Dataset) -> str:
    """Empty if every feature that looks important also helps on unseen rows."""
    flagged = np.flatnonzero(permutation.training_only)
    if not len(flagged):
        return ""
    flagged = flagged[np.argsort(-permutation.training.mean[flagged], kind="stable")]
    worst, labels = flagged[0], [dataset.features[place].label for place in flagged]
    training, unseen = (
        loss_text(permutation, each.mean[worst]) for each in (permutation.training, permutation.unseen)
    )
    cost = f"costs {training} points of" if permutation.measure.is_accuracy else f"adds {training} to the"
    sentence = (
        f"{list_text(labels, most=3)} look{'s' * (len(labels) == 1)} important in training only: shuffling "
        f"{'it' if len(labels) == 1 else labels[0]} {cost} {permutation.measure.name} on the training rows, "
        f"but {unseen} on {permutation.rows_name}."
    )
    is_split_on = permutation.is_split_on[:, worst]
    if permutation.n_unseen < _FEW_ROWS:
        sentence += f" With only {count_text(permutation.n_unseen, 'such row')}, that may be chance."
    elif is_split_on.mean() <= 0.5:
        sentence += (
            f" Of the {len(is_split_on)} fold trees, {(~is_split_on).sum()} do without splitting on it."
        )
    elif (n_values := pd.Series(dataset.sample.values[worst]).nunique()) >= _MANY_VALUES:
        sentence += f" Its {n_values:,} different values offer many splits, and some fit by chance."
    return sentence


def method_note(permutation: Permutation, ranking: Ranking) -> str:
    tree, is_split_on = ranking.tree, ranking.raw["primary"].sort_index().to_numpy() > 0
    n_scored, n_unseen = permutation.unseen.n_rows, permutation.n_unseen
    rows = count_text(n_unseen, permutation.rows_name.removesuffix("s"))
    note = f"Each feature is shuffled {N_SHUFFLES} times, and scored on "
    note += f"a sample of {n_scored:,} of the {rows}" if n_scored < n_unseen else rows
    if not permutation.is_held_out:
        note += ", each predicted by a tree grown without it"
        note += " (which may split on other features)" * bool(permutation.unseen.each[~is_split_on].any())
    note += "."
    if permutation.training.n_rows < tree.root.rows:
        note += f" The training rows are a sample of {permutation.training.n_rows:,}."
    if tree.by_hand and not permutation.is_held_out:
        note += " These describe CART's tree, as one built by hand cannot be regrown. To test yours, hold rows out."
    return note


def importance_table(ranking: Ranking, permutation: Permutation) -> pd.DataFrame:
    """Every feature's figures, as the page shows them."""
    scaled, order = ranking.raw / ranking.unit, ranking.raw.index
    factor = 100 if permutation.measure.is_accuracy else 1
    columns = {
        "Feature": ranking.labels(order.tolist()),
        "Own splits": scaled["primary"],
        "As a surrogate": scaled["surrogate"],
        "Total": scaled["total"],
        f"Shuffled, {permutation.rows_name}": factor * permutation.unseen.mean[order],
        "± SD": factor * permutation.unseen.spread[order],
        "Shuffled, training rows": factor * permutation.training.mean[order],
    }
    return pd.DataFrame(columns)


def credit_rows(ranking: Ranking, feature: int, most: int) -> list[tuple[str, ...]]:
    """The working for one bar: each rule, its node's gain, its adjusted agreement and their product."""
    rows: list[tuple[str, ...]] = []
    for _, place, rank, amount in list(zip(*Credits.of(ranking.tree).earned_by(feature), strict=True))[:most]:
        node = Node(ranking.tree, int(place))
        role = f"surrogate for {node.feature.label}" if rank else "split"
        rule = f"Node {node.number}, {role}: {node.condition_for(LEFT, rank).text(most_levels=4)}"
        rows.append(
            (rule, number_text(node.gain), f"{node.rules[rank]['adjusted']:.3f}", number_text(amount))
        )
    return rows
