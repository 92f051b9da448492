"""The rows in the order of each feature, several times faster than np.argsort finds it.

Each value is rounded to 32 bits, which a radix sort orders in three passes. The few values that rounding makes
look alike are then put right.
"""

import math

import numpy as np

from explorer.cart.compiled import kernel
from explorer.cart.records import Flags, Floats, Ints, Rows
from explorer.cart.threads import map_on_threads

_CELLS_PER_JOB = 50_000
_DIGIT_BITS = 11
_DIGITS = 2**_DIGIT_BITS
_SIGN, _ALL_BITS = 2**31, 2**32 - 1
_LARGEST = np.finfo(np.float64).max


def sorted_rows(values: Floats) -> Rows:
    """[feature, place]: rows by rising value, the missing ones last."""
    order = np.empty(values.shape, np.uint32)
    step = max(1, _CELLS_PER_JOB // values.shape[1])
    jobs = [slice(start, start + step) for start in range(0, len(values), step)]
    map_on_threads(lambda features: _sort(values[features], order[features]), jobs, worthwhile=len(jobs) > 1)
    return order


def _sort(values: Floats, order: Rows) -> None:
    (keys, spare), starts = np.empty((2, values.shape[1]), np.int64), np.empty(_DIGITS, np.int64)
    alike = np.empty(values.shape[1], np.bool_)
    for x, rows in zip(values, order, strict=True):
        _make_keys(x, keys)
        _sort_keys(keys, spare, starts)
        if _read_keys(x, spare, rows, alike):
            unsure = rows[alike]
            rows[alike] = unsure[x.take(unsure).argsort(kind="stable")]


@kernel
def _make_keys(x: Floats, keys: Ints) -> None:
    """The upper half of a key rises with the value, and the lower half is the row's number."""
    # Measured from the one nearest to zero, values such as times since 1970 seldom round to the same.
    origin = _LARGEST
    for value in x:
        if abs(value) < abs(origin):
            origin = value
    for row in range(len(x)):
        bits = np.int64(np.float32(x[row] - origin).view(np.uint32))
        rank = _ALL_BITS if math.isnan(x[row]) else _ALL_BITS - bits if bits & _SIGN else bits + _SIGN
        keys[row] = rank << 32 | row


@kernel
def _sort_keys(keys: Ints, result: Ints, starts: Ints) -> None:
    _sort_by_digit(keys, result, starts, 32)
    _sort_by_digit(result, keys, starts, 32 + _DIGIT_BITS)
    _sort_by_digit(keys, result, starts, 32 + 2 * _DIGIT_BITS)


@kernel
def _sort_by_digit(keys: Ints, result: Ints, starts: Ints, shift: int) -> None:
    """Count each digit to learn where its keys start, then deal them out. Equal digits keep their order."""
    starts[:] = start = 0
    for key in keys:
        starts[key >> shift & _DIGITS - 1] += 1
    for digit in range(_DIGITS):
        starts[digit], start = start, start + starts[digit]
    for key in keys:
        digit = key >> shift & _DIGITS - 1
        result[np.uint64(starts[digit])] = key
        starts[digit] += 1


@kernel
def _read_keys(x: Floats, keys: Ints, rows: Rows, alike: Flags) -> bool:
    """Write out the rows, and mark those that round to the same. Returns whether any of these are out of order."""
    is_unsorted = alike[0] = False
    rows[0] = keys[0] & _ALL_BITS
    for place in range(1, len(keys)):
        rows[place] = keys[place] & _ALL_BITS
        alike[place] = keys[place] >> 32 == keys[place - 1] >> 32
        if alike[place]:
            alike[place - 1] = True
            is_unsorted |= x[rows[place]] < x[rows[place - 1]]
    return is_unsorted
