"""The training rows, sorted once by every feature. Trees, folds and resamples all reuse that sort."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.cart.compiled import kernel
from explorer.cart.records import ENTROPY, GINI, SQUARED_ERROR, Flags, Floats, Ints, Problem, Rows
from explorer.cart.settings import Settings
from explorer.cart.sort import sorted_rows

# With fewer cells than this, one thread is quicker than several.
CELLS_WORTH_SHARING = 50_000


@dataclass(frozen=True, eq=False)
class Sample:
    values: Floats  # [feature, row]: a number or a level's code; NaN is missing
    n_levels: Ints  # by feature; 0 for one that is split by order
    y: Floats  # by row: the class index or the number to predict
    n_classes: int  # 0 for regression
    order: Rows  # [feature, place]: the rows in use, by rising value, the missing ones last
    has_missing: Flags  # by feature, over all the rows of `values`

    @classmethod
    def sort(cls, values: Floats, n_levels: Ints, y: Floats, n_classes: int) -> "Sample":
        order = sorted_rows(values)
        last_values = values[np.arange(len(values)), order[:, -1]]
        return cls(values, n_levels, y, n_classes, order, np.isnan(last_values))

    def take(self, times: Ints | Flags) -> "Sample":
        """Use each row `times[row]` times: 0 or 1 makes a subset, more makes a bootstrap sample.

        Rows keep their numbers, so `values` and `y` are shared.
        """
        order = np.empty((len(self.order), int(times[self.order[0]].sum())), np.uint32)
        _repeat_rows(self.order, times.astype(np.uint32), order)
        return replace(self, order=order)

    @property
    def n_rows(self) -> int:
        return self.order.shape[1]

    @property
    def can_be_undirected(self) -> Flags:
        """By feature: whether a split on it could fail to direct some row of `values`."""
        return (self.n_levels > 0) | self.has_missing

    def problem(self, settings: Settings) -> Problem:
        weights = np.array(settings.class_weights or [1] * self.n_classes, np.float64)
        criterion = (
            SQUARED_ERROR if not self.n_classes else ENTROPY if settings.criterion == "entropy" else GINI
        )
        counts = np.arange(self.n_rows + 1.0 if criterion == ENTROPY else 0.0)
        xlogx = counts * np.log2(np.maximum(counts, 1))
        weighted = bool((weights != 1).any())
        return Problem(
            self.values, self.n_levels, self.y, weights, weighted, criterion, xlogx, settings.leaf_rows
        )


@kernel
def _repeat_rows(order: Rows, times: Rows, repeated: Rows) -> None:
    for feature in range(len(order)):
        out, n = repeated[feature], 0
        for row in order[feature]:
            if n + 3 < len(out) and times[row] <= 3:
                # Spare copies are overwritten, which is faster than a loop of unforeseeable length.
                out[n] = out[n + 1] = out[n + 2] = row
            else:
                out[n : n + times[row]] = row
            n += times[row]
