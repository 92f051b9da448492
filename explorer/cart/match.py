"""Walking two trees together, to pair the nodes that stand in the same place and see how they differ."""

import math

from explorer.cart.compiled import kernel
from explorer.cart.records import Flags, Grown, Ints, Record, Records
from explorer.cart.route import rule_side

# From the gravest kind of difference to none.
FEATURE, ADDED, LOST, LEVELS, THRESHOLD, CLASS, SAME = range(7)


@kernel
def match_nodes(old: Grown, new: Grown, is_ordered: Flags, pairs: Ints) -> int:
    """Write [old place, new place, kind] to `pairs`, from the root down, and return how many there are."""
    pairs[0, 0] = pairs[0, 1] = 0
    done, n_pairs = 0, 1
    while done < n_pairs:
        first, second = old.nodes[pairs[done, 0]], new.nodes[pairs[done, 1]]
        if first["left"] and second["left"]:
            one, other = old.rules[first["first_rule"]], new.rules[second["first_rule"]]
            kind, is_mirrored = _compare_splits(one, old.levels, other, new.levels, is_ordered)
            for side in range(2):
                pairs[n_pairs, 0] = first["left"] + side
                pairs[n_pairs, 1] = second["left"] + (side ^ is_mirrored)
                n_pairs += 1
        elif first["left"] or second["left"]:
            kind = LOST if first["left"] else ADDED
        else:
            kind = (
                CLASS if old.class_counts.shape[1] and first["prediction"] != second["prediction"] else SAME
            )
        pairs[done, 2] = kind
        done += 1
    return n_pairs


@kernel
def _compare_splits(
    one: Record, its_levels: Records, other: Record, other_levels: Records, is_ordered: Flags
) -> tuple[int, bool]:
    """How two splits differ, and whether the left child of one answers to the right child of the other."""
    if one["feature"] != other["feature"]:
        return FEATURE, False
    if one["n_levels"]:
        # A level that only one of the nodes saw says nothing about whether the split changed.
        n_alike = n_opposite = 0
        for level in its_levels[one["first_level"] : one["first_level"] + one["n_levels"]]:
            agreement = level["side"] * rule_side(other, other_levels, float(level["code"]))
            n_alike += agreement > 0
            n_opposite += agreement < 0
        return SAME if (n_alike > 0) != (n_opposite > 0) else LEVELS, n_opposite > n_alike
    has_moved = one["threshold"] != other["threshold"]
    if is_ordered[one["feature"]]:
        has_moved = math.ceil(one["threshold"]) != math.ceil(other["threshold"])
    return THRESHOLD if has_moved else SAME, one["less_side"] != other["less_side"]
