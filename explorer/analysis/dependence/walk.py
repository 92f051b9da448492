"""One walk down the tree for all rows and all settings of two features at once.

What travels is a block: some cells of the first feature's grid × some cells of the second's × some rows.
Every rule parts one of those three axes, so a leaf is reached by whole blocks rather than row by row.
"""

from typing import NamedTuple

from explorer.cart.compiled import inner_kernel, kernel
from explorer.cart.records import LEFT, NOWHERE, RIGHT, Flags, Floats, Ints, Record, Records, Rows
from explorer.cart.route import rule_side

ROWS = 2  # the third axis
# A block is the start and end of its stretch of each axis, then its node's place and the rank of the next rule.
_PLACE, _RANK, BLOCK_SIZE = 6, 7, 8


class Axes(NamedTuple):
    features: Ints  # the two that are set; -1 for none
    grids: tuple[Floats, Floats]  # their values, rising, with NaN last
    by_order: Flags  # by axis: whether rules cut it in two, so that its members never need moving
    members: tuple[
        Rows, Rows, Rows
    ]  # the cells of each grid, and the rows; moved so that a block is a stretch


class Tally(NamedTuple):
    changes: Ints  # [cell, cell, output]: running sums along both grids turn these into totals
    parted: Ints  # by rule: the rows whose way it decides differently for different cells of the first grid
    jumps: (
        Ints  # [rule, output]: what it adds to the total at its threshold; a spare last line takes the ends
    )
    cutters: Ints  # by cell of the first grid: the rule that last cut just below it


@kernel
def walk(
    nodes: Records,
    rules: Records,
    levels: Records,
    values: Floats,
    outputs: Ints,
    axes: Axes,
    tally: Tally,
    stack: Ints,
) -> None:
    """Add up outputs[leaf] over the rows, for every pair of cells. `stack` starts as zeros."""
    for axis in range(3):
        stack[1, 2 * axis + 1] = len(axes.members[axis])
    block, top = stack[0], 1
    while top:
        for i in range(BLOCK_SIZE):
            block[i] = stack[top, i]
        top -= 1
        node, rank = nodes[block[_PLACE]], block[_RANK]
        if not node["n_rules"]:
            _add_leaf(block, outputs[block[_PLACE]], axes, tally)
            continue
        if rank == node["n_rules"]:
            child = node["left"] + (node["majority"] == RIGHT)
            top = _push(stack, top, ROWS, block[2 * ROWS], block[2 * ROWS + 1], child, 0)
            continue

        at = node["first_rule"] + rank
        rule, feature = rules[at], rules[at]["feature"]
        axis = 0 if feature == axes.features[0] else 1 if feature == axes.features[1] else ROWS
        x = values[feature] if axis == ROWS else axes.grids[axis]
        start, end = block[2 * axis], block[2 * axis + 1]
        if axes.by_order[axis]:
            first_side = rule["less_side"]
            middle = _end_of_side(rule, levels, x, start, end, first_side)
            undirected = _end_of_side(rule, levels, x, middle, end, -first_side)
        else:
            first_side = LEFT
            middle, undirected = _gather(rule, levels, x, axes.members[axis], start, end, LEFT)
            if undirected < end:
                _gather(rule, levels, x, axes.members[axis], middle, end, RIGHT)
        if axis == 0 and max(middle - start, undirected - middle, end - undirected) < end - start:
            tally.parted[at] += block[2 * ROWS + 1] - block[2 * ROWS]
            if start < middle < undirected:
                tally.cutters[middle] = at

        # What this rule cannot direct is left to the next surrogate.
        top = _push(stack, top, axis, undirected, end, block[_PLACE], rank + 1)
        top = _push(stack, top, axis, middle, undirected, node["left"] + (first_side == LEFT), 0)
        top = _push(stack, top, axis, start, middle, node["left"] + (first_side == RIGHT), 0)


@inner_kernel
def _push(stack: Ints, top: int, axis: int, start: int, end: int, place: int, rank: int) -> int:
    """Queue the part of the current block, stack[0], that lies between start and end on one axis."""
    if start == end:
        return top
    part = stack[top + 1]
    for i in range(_PLACE):
        part[i] = stack[0, i]
    part[2 * axis], part[2 * axis + 1], part[_PLACE], part[_RANK] = start, end, place, rank
    return top + 1


@inner_kernel
def _end_of_side(rule: Record, levels: Records, grid: Floats, start: int, end: int, side: int) -> int:
    """The first cell from `start` on that the rule does not send to `side`."""
    while start < end:
        middle = (start + end) // 2
        if rule_side(rule, levels, grid[middle]) == side:
            start = middle + 1
        else:
            end = middle
    return start


@kernel
def _gather(
    rule: Record, levels: Records, x: Floats, members: Rows, start: int, end: int, side: int
) -> tuple[int, int]:
    """Move the members that go to `side` to the front. Returns where they end, and where all directed ones would."""
    stretch, front, n_undirected = members[start:end], 0, 0
    for i in range(len(stretch)):
        member = stretch[i]
        its_side = rule_side(rule, levels, x[member])
        # Swapping every time is quicker than a branch that cannot be foreseen.
        stretch[i], stretch[front] = stretch[front], member
        front += its_side == side
        n_undirected += its_side == NOWHERE
    return start + front, end - n_undirected


@inner_kernel
def _add_leaf(block: Ints, output: Ints, axes: Axes, tally: Tally) -> None:
    """A rectangle of cells is marked at its four corners. Levels need not be neighbours, so each is its own."""
    n_rows = block[2 * ROWS + 1] - block[2 * ROWS]
    width = block[1] - block[0] if axes.by_order[0] else 1
    height = block[3] - block[2] if axes.by_order[1] else 1
    for i in range(block[0], block[1], width):
        for j in range(block[2], block[3], height):
            a, b = axes.members[0][i], axes.members[1][j]
            for k in range(len(output)):
                amount = n_rows * output[k]
                tally.changes[a, b, k] += amount
                tally.changes[a + width, b, k] -= amount
                tally.changes[a, b + height, k] -= amount
                tally.changes[a + width, b + height, k] += amount
    for k in range(len(output)):
        tally.jumps[tally.cutters[block[0]], k] += n_rows * output[k]
        tally.jumps[tally.cutters[block[1]], k] -= n_rows * output[k]
