"""Conditions on a feature, and the one place where they are put into words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from explorer.cart.records import Record, Records
from explorer.data.columns import Column
from explorer.model.numbers import list_text, threshold_text

Style = Literal["symbols", "words", "rpart"]


class Bound(NamedTuple):
    value: float
    text: str


@dataclass(frozen=True)
class Condition:
    """low <= x < high, or for a feature with levels, x is one of `codes`."""

    feature: Column
    low: Bound | None = None
    high: Bound | None = None
    codes: tuple[int, ...] = ()

    @classmethod
    def of_rule(cls, feature: Column, rule: Record, levels: Records, side: int) -> "Condition":
        """What a value must satisfy for the rule to send it to `side`."""
        if rule["n_levels"]:
            own = levels[rule["first_level"] : rule["first_level"] + rule["n_levels"]]
            return cls(feature, codes=tuple(own["code"][own["side"] == side].tolist()))
        threshold, is_less = float(rule["threshold"]), side == rule["less_side"]
        if feature.kind == "ordered":
            first_above = math.ceil(threshold)
            return cls(
                feature,
                codes=tuple(range(first_above) if is_less else range(first_above, len(feature.levels))),
            )
        bound = Bound(
            threshold, threshold_text(feature, threshold, float(rule["below"]), float(rule["above"]))
        )
        return cls(feature, high=bound) if is_less else cls(feature, low=bound)

    def both(self, other: "Condition") -> "Condition":
        """This and another condition on the same feature, as one."""
        return Condition(
            self.feature,
            low=max(filter(None, (self.low, other.low)), default=None),
            high=min(filter(None, (self.high, other.high)), default=None),
            codes=tuple(sorted(set(self.codes) & set(other.codes))),
        )

    @property
    def level_labels(self) -> list[str]:
        return [self.feature.level_labels[code] for code in self.codes]

    def text(self, style: Style = "symbols", most_levels: int | None = None) -> str:
        """age < 9.5 (symbols), age is below 9.5 (words), or age< 9.5 (rpart)."""
        if style == "symbols" and self.low and self.high:
            return f"{self.low.text} ≤ {self.feature.label} < {self.high.text}"
        return self.feature.label + ("" if style == "rpart" else " ") + self.test_text(style, most_levels)

    def test_text(self, style: Style = "symbols", most_levels: int | None = None) -> str:
        """The condition without the feature's name."""
        if self.feature.has_levels:
            return self._levels_text(style, most_levels)
        words = ("on or after ", "before ") if self.feature.kind == "date" else ("at least ", "below ")
        at_least, below = {"symbols": ("≥ ", "< "), "rpart": (">=", "< "), "words": words}[style]
        parts = [sign + bound.text for sign, bound in ((at_least, self.low), (below, self.high)) if bound]
        return ("is " if style == "words" else "") + " and ".join(parts)

    def _levels_text(self, style: Style, most: int | None) -> str:
        labels = self.level_labels
        if style == "rpart":
            return "=" + ",".join(labels)
        if self.feature.kind == "ordered" and len(labels) > 2:
            return f"{'is' if style == 'words' else '='} {labels[0]} to {labels[-1]}"
        if style == "words":
            return "is " + list_text(labels, "or", most)
        hidden = len(labels) - (most or len(labels))
        return "= " + ", ".join(labels[:most]) + (f" +{hidden:,} more" if hidden > 0 else "")


def outcome_text(target: Column, value: str) -> str:
    """Species = setosa. A target that is named after one of its classes, as "survived" is, needs only the class."""
    names_a_class = target.label.casefold() in (label.casefold() for label in target.level_labels)
    return value if names_a_class else f"{target.label} = {value}"


def merge(conditions: Iterable[Condition]) -> list[Condition]:
    """One condition for each feature, in the order in which the features first appear."""
    merged: dict[object, Condition] = {}
    for condition in conditions:
        name = condition.feature.name
        merged[name] = merged[name].both(condition) if name in merged else condition
    return list(merged.values())
