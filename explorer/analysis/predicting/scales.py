"""How far apart two values of a feature are, and which values count as round."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.cart.records import Ints
from explorer.data.columns import Column
from explorer.data.dataset import Dataset
from explorer.model.conditions import Condition
from explorer.model.numbers import DAY

_JUST_OVER = 1e-12
_ROWS_FOR_STEP = 1000


@dataclass(frozen=True, eq=False)
class Scale:
    column: Column
    spread: float  # the standard deviation of the encoded training values
    middle: float
    step: float  # the unit in which nearly all of them are given, such as 1 or 0.1
    counts: Ints  # the rows of each level

    @classmethod
    def of(cls, dataset: Dataset, place: int) -> "Scale":
        column, values = dataset.features[place], dataset.sample.values[place]
        values = values[~np.isnan(values)]
        counts = np.bincount(values.astype(int) if column.has_levels else [], minlength=len(column.levels))
        if not len(values):
            return cls(column, 1, 0, 1, counts)
        size = float(np.abs(values).max()) or 1  # squares of huge values would overflow
        spread = float((values / size).std()) * size or size
        if column.kind == "date":
            steps = [float(DAY), 60, 1]
        else:
            finest = math.floor(math.log10(spread)) - 2
            steps = [10.0**power for power in range(max(finest, 0), finest - 1, -1)][-15:]
        some = values[:: len(values) // _ROWS_FOR_STEP + 1]
        whole = (step for step in steps if np.mean(np.abs(some / step - np.round(some / step)) < 1e-6) >= 0.9)
        return cls(column, spread, float(np.median(values)), next(whole, steps[-1]), counts)

    def distance(self, value: float, condition: Condition) -> float:
        """0 if the value satisfies it, and infinite if none can. Another category, or a filled blank, is 1."""
        if self.column.has_levels:
            if value in condition.codes:
                return 0
            if not self._usable(condition):
                return math.inf
            if self.column.kind == "category" or math.isnan(value):
                return 1
            return abs(self.nearest(value, condition) - value) / self.spread
        low, high = _ends(condition)
        if low >= high:
            return math.inf
        if math.isnan(value):
            return 1
        return 0 if low <= value < high else max(low - value, value - high) / self.spread + _JUST_OVER

    def nearest(self, value: float, condition: Condition) -> float:
        """The round value or the level that satisfies the condition and is nearest; for a category, the commonest."""
        if self.column.kind == "category":
            return max(condition.codes, key=self.counts.__getitem__)
        start = self.middle if math.isnan(value) else value
        if self.column.has_levels:
            return min(condition.codes, key=lambda code: abs(code - start))
        low, high = _ends(condition)
        edge = min(max(start, low), high)
        for finer in range(16):
            step = self.step / 10**finer
            around = (float(f"{(round(edge / step) + k) * step:.15g}") for k in (0, -1, 1))
            if inside := [near for near in around if low <= near < high]:
                return min(inside, key=lambda near: abs(near - start))
        return min(edge, math.nextafter(high, -math.inf))

    def _usable(self, condition: Condition) -> bool:
        """A category that only held-out rows have is no better than a blank."""
        return any(self.column.kind == "ordered" or self.counts[code] for code in condition.codes)


def _ends(condition: Condition) -> tuple[float, float]:
    return (
        condition.low.value if condition.low else -math.inf,
        condition.high.value if condition.high else math.inf,
    )
