"""Surrogates: rules on other features that imitate a split, for rows that lack its feature."""

from explorer.cart.compiled import inner_kernel, kernel
from explorer.cart.impurity import row_weight
from explorer.cart.levels import end_of_level
from explorer.cart.numeric import best_cut, set_cut
from explorer.cart.records import LEFT, NOWHERE, RIGHT, TIE, Problem, Record, Rows, Sides, Workspace
from explorer.cart.split import count_present


@kernel
def find_surrogates(
    problem: Problem,
    order: Rows,
    start: int,
    end: int,
    split_feature: int,
    left_weight: float,
    right_weight: float,
    work: Workspace,
) -> None:
    """Put each other feature's best imitation of work.sides in work.candidates.

    Its `adjusted` agreement is 0 unless it does better than sending every row to the heavier side.
    """
    total, heavier = left_weight + right_weight, max(left_weight, right_weight)
    tie = TIE * total
    for feature in range(len(order)):
        rule = work.candidates[feature]
        rule["adjusted"] = 0.0
        if feature == split_feature:
            continue
        rows = order[feature, start:end]
        n = count_present(problem.values[feature], rows)
        left, right = left_weight, right_weight
        for row in rows[n:]:
            if work.sides[row] == LEFT:
                left -= row_weight(problem, row)
            elif work.sides[row] == RIGHT:
                right -= row_weight(problem, row)

        if problem.n_levels[feature]:
            agreement = _imitate_with_levels(
                problem, rows[:n], LEFT if left > right + tie else RIGHT, tie, work, rule
            )
        else:
            agreement = _imitate_with_threshold(problem, rows[:n], left, right, heavier, tie, work, rule)
        if agreement > heavier + tie:
            rule["score"] = agreement / total
            rule["adjusted"] = (agreement - heavier) / (total - heavier)


@kernel
def best_surrogate(work: Workspace) -> int:
    """The feature of the candidate that agrees most (the first on a tie), or -1."""
    best = -1
    for feature in range(len(work.candidates)):
        rule = work.candidates[feature]
        if rule["adjusted"] > 0 and (best < 0 or rule["score"] > work.candidates[best]["score"] + TIE):
            best = feature
    return best


@kernel
def _imitate_with_threshold(
    problem: Problem,
    rows: Rows,
    left: float,
    right: float,
    heavier: float,
    tie: float,
    work: Workspace,
    rule: Record,
) -> float:
    sides, agreements = work.sides, work.scores
    # Sending the rows up to a cut left agrees on `right - lean`; sending them right, on `left + lean`.
    lean = 0.0
    for i in range(len(rows)):
        lean += sides[rows[i]] * row_weight(problem, rows[i])
        agreements[i] = max(right - lean, left + lean)

    # Each side needs two rows that the split directs.
    first, last = -1, len(rows)
    for _ in range(2):
        first, last = first + 1, last - 1
        while first < len(rows) and sides[rows[first]] == NOWHERE:
            first += 1
        while last >= 0 and sides[rows[last]] == NOWHERE:
            last -= 1

    x = problem.values[rule["feature"]]
    cut = best_cut(agreements, x, rows, first, last, heavier, tie)
    if cut < 0:
        return 0.0
    lean = _lean_of(problem, rows[: cut + 1], sides)[2]
    set_cut(rule, x, rows, cut, LEFT if right - lean > left + lean else RIGHT)
    return agreements[cut]


@kernel
def _imitate_with_levels(
    problem: Problem, rows: Rows, side_on_a_tie: int, tie: float, work: Workspace, rule: Record
) -> float:
    x = problem.values[rule["feature"]]
    agreement, n_left, n_right = 0.0, 0, 0
    rule["n_levels"] = 0
    rule["approximate"] = False
    end = 0
    while end < len(rows):
        start, end = end, end_of_level(x, rows, end)
        n_directed, weight, lean = _lean_of(problem, rows[start:end], work.sides)
        if n_directed == 0:
            continue
        level = work.levels[rule["first_level"] + rule["n_levels"]]
        rule["n_levels"] += 1
        level["code"] = int(x[rows[start]])
        level["side"] = LEFT if lean < -tie else RIGHT if lean > tie else side_on_a_tie
        agreement += (weight + abs(lean)) / 2  # the weight of the level's heavier side
        if level["side"] == LEFT:
            n_left += n_directed
        else:
            n_right += n_directed
    return agreement if min(n_left, n_right) >= 2 else 0.0


@inner_kernel
def _lean_of(problem: Problem, rows: Rows, sides: Sides) -> tuple[int, float, float]:
    """How many of the rows the split directs, their weight, and how much more of it goes right than left."""
    n_directed = n_more_right = 0
    for row in rows:
        n_directed += sides[row] != NOWHERE
        n_more_right += sides[row]
    if not problem.weighted:
        return n_directed, float(n_directed), float(n_more_right)
    weight = lean = 0.0
    for row in rows:
        weight += abs(sides[row]) * row_weight(problem, row)
        lean += sides[row] * row_weight(problem, row)
    return n_directed, weight, lean
