"""Taking many rows to their leaves quickly. Anything but a known number at a numeric split is left to `side_of`."""

import math

import numpy as np

from explorer.cart.compiled import kernel
from explorer.cart.records import LEFT, RIGHT, Floats, Ints, Records
from explorer.cart.route import side_of

# Just what most steps need of a node, so that a large tree still fits in the processor's cache.
STEP = np.dtype(
    [
        ("threshold", "f8"),  # NaN for a categorical split
        ("feature", "u4"),
        ("if_below", "u4"),  # the children's places; 0 in a leaf
        ("if_not", "u4"),
    ],
    align=True,
)
_BATCH = 256


def steps_of(nodes: Records, splits: Records) -> Records:
    steps, is_split = np.zeros(len(nodes), STEP), nodes["n_rules"] > 0
    steps["threshold"][is_split] = np.where(splits["n_levels"], np.nan, splits["threshold"])
    steps["feature"][is_split] = splits["feature"]
    steps["if_below"][is_split] = nodes["left"][is_split] + (splits["less_side"] == RIGHT)
    steps["if_not"][is_split] = nodes["left"][is_split] + (splits["less_side"] == LEFT)
    return steps


def descend(
    steps: Records,
    nodes: Records,
    rules: Records,
    levels: Records,
    values: Floats,
    first_row: int,
    leaves: Ints,
) -> None:
    """Write the place of the leaf that each row of values[feature, row] reaches, from `first_row` on."""
    if len(nodes) == 1:
        leaves[:] = 0
    else:
        _descend(steps, nodes, rules, levels, values, first_row, leaves, *np.empty((2, _BATCH), np.uint32))


@kernel
def _descend(
    steps: Records,
    nodes: Records,
    rules: Records,
    levels: Records,
    values: Floats,
    first_row: int,
    leaves: Ints,
    moving: Records,
    places: Records,
) -> None:
    # A batch goes down one step at a time, so that the processor can work on several rows at once.
    for start in range(0, len(leaves), _BATCH):
        n_moving = min(_BATCH, len(leaves) - start)
        for i in range(n_moving):
            moving[i], places[i] = start + i, 0
        while n_moving:
            for i in range(n_moving):
                row, step = np.uint64(first_row + moving[i]), steps[places[i]]
                x, threshold = values[step["feature"], row], step["threshold"]
                if math.isnan(x - threshold):
                    node = nodes[places[i]]
                    places[i] = node["left"] + (side_of(node, rules, levels, values, int(row))[0] == RIGHT)
                else:
                    # Arithmetic, since a branch here would be guessed wrong half the time.
                    places[i] = (x < threshold) * step["if_below"] + (not x < threshold) * step["if_not"]
            n_left = 0
            for i in range(n_moving):
                leaves[moving[i]] = places[i]
                moving[n_left], places[n_left] = moving[i], places[i]
                n_left += steps[places[i]]["if_below"] > 0
            n_moving = n_left
