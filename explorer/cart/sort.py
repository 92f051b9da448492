"""The rows in the order of each feature.

numpy sorts values several times faster than it finds their order. So each value carries its row's number in
its last bits, and the few values that this makes look alike are then put right.
"""

import numpy as np

from explorer.cart.records import Floats, Rows
from explorer.cart.threads import map_on_threads

_CELLS_PER_JOB = 50_000


def sorted_rows(values: Floats) -> Rows:
    """[feature, place]: rows by rising value, the missing ones last."""
    order = np.empty(values.shape, np.uint32)
    step = max(1, _CELLS_PER_JOB // values.shape[1])
    jobs = [slice(start, start + step) for start in range(0, len(values), step)]
    map_on_threads(lambda features: _sort(values[features], order[features]), jobs, worthwhile=len(jobs) > 1)
    return order


def _sort(values: Floats, order: Rows) -> None:
    n_rows = values.shape[1]
    row_bits = np.uint64(2 ** n_rows.bit_length() - 1)
    keys = np.fmin(values, np.finfo(np.float64).max)  # the fast sort takes no NaN
    bits = keys.view(np.uint64)
    bits &= ~row_bits
    bits |= np.arange(n_rows, dtype=np.uint64)
    keys.sort()
    np.bitwise_and(bits, row_bits, out=order, casting="unsafe")

    bits |= row_bits
    like_next = bits[:, :-1] == bits[:, 1:]
    for feature in np.flatnonzero(like_next.any(axis=1)):
        alike = np.append(like_next[feature], False)
        alike[1:] |= like_next[feature]
        rows = order[feature][alike]
        x = values[feature].take(rows)
        if not (x[:-1] <= x[1:]).all():
            order[feature][alike] = rows[x.argsort(kind="stable")]
