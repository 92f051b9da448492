"""Counts in a whole file's bytes, which numpy finds several times faster than bytes.count or re."""

from collections.abc import Callable

import numpy as np

from explorer.cart.threads import map_on_threads

_STRETCH = 2**21  # fits in the processor's cache
_SHARE = 4 * _STRETCH  # worth handing to a thread


def count_line_ends(text: memoryview) -> int:
    return count_bytes(text, "\n")


def count_bytes(text: memoryview, letter: str) -> int:
    codes = np.frombuffer(text, np.uint8)
    return _count(lambda part: codes[part] == ord(letter), len(codes))


def count_unquoted_line_ends(text: memoryview) -> int:
    codes = np.frombuffer(text, np.uint8)
    inside = np.logical_xor.accumulate(codes == ord('"'))
    return int(np.count_nonzero(codes[~inside] == ord("\n")))


def count_pairs(text: memoryview, pair: bytes) -> int:
    codes = np.frombuffer(text, np.uint8)
    before, after = codes[:-1], codes[1:]

    def test(part: slice) -> np.ndarray:
        ends = after[part] == pair[1]
        return ends & (before[part] == pair[0]) if ends.any() else ends[:0]

    return _count(test, len(after))


def _count(test: Callable[[slice], np.ndarray], size: int) -> int:
    def count_share(first: int) -> int:
        starts = range(first, min(first + _SHARE, size), _STRETCH)
        return sum(int(np.count_nonzero(test(slice(start, start + _STRETCH)))) for start in starts)

    return sum(map_on_threads(count_share, range(0, size, _SHARE), worthwhile=size > _SHARE))
