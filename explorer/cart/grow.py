"""Growing a whole tree, with large branches shared among threads."""

import numpy as np

from explorer.cart.branch import grow_branch
from explorer.cart.impurity import describe_node
from explorer.cart.records import (
    BRANCH,
    LEVEL,
    NODE,
    RULE,
    Grown,
    Limits,
    Problem,
    Record,
    Rows,
    new_workspace,
)
from explorer.cart.sample import CELLS_WORTH_SHARING, Sample
from explorer.cart.settings import DEEPEST, Settings
from explorer.cart.threads import can_share_work, run_until_done
from explorer.cart.tree import Structure

_NODES_PER_PIECE = 8192


def grow(
    sample: Sample,
    settings: Settings,
    *,
    features_per_split: int | None = None,
    seed: int = 0,
    spare_surrogates: bool = True,
    root_number: int = 1,
) -> Structure:
    """Grow a tree until the settings stop it. `prune.cut_back` then prunes it.

    `features_per_split` draws that many features afresh for each node, as a random forest does.
    `spare_surrogates=False` skips the surrogates that no row of `sample.values` could need.
    `root_number` grows the sample as that node of a larger tree.
    """
    problem = sample.problem(settings)
    order = sample.order.copy()
    n_features = len(order)
    max_surrogates = np.full(n_features, min(settings.max_surrogates, n_features - 1))
    if not spare_surrogates:
        max_surrogates *= sample.can_be_undirected
    limits = Limits(
        min_split=max(settings.min_split, 2 * settings.leaf_rows),
        max_depth=settings.max_depth,
        min_risk=settings.cp * _risk(problem, order[0]) if settings.cp else 0.0,
        max_surrogates=max_surrogates,
        features_per_split=features_per_split or n_features,
        seed=seed,
    )

    shared = order.size >= CELLS_WORTH_SHARING and can_share_work()

    def grow_piece(branch: Record) -> tuple[Grown, list[Record]]:
        # A large branch is split once and its children are handed out, so that every thread gets work.
        n_rows = branch["end"] - branch["start"]
        large = shared and n_rows > sample.n_rows // 6
        return _grow_piece(problem, limits, order, branch, 1 if large else min(2 * n_rows, _NODES_PER_PIECE))

    root = np.array((root_number, root_number.bit_length() - 1, 0, sample.n_rows), BRANCH)
    return Structure.assemble(run_until_done(grow_piece, root, shared))


def _risk(problem: Problem, rows: Rows) -> float:
    node = np.zeros(1, NODE)[0]
    describe_node(problem, rows, node, np.zeros(len(problem.class_weights)))
    return float(node["risk"])


def _grow_piece(
    problem: Problem, limits: Limits, order: Rows, branch: Record, most_nodes: int
) -> tuple[Grown, list[Record]]:
    """Grow up to `most_nodes` nodes of a branch. Returns them and the branches left to grow."""
    work = new_workspace(problem, branch["end"] - branch["start"])
    out = Grown(
        nodes=np.zeros(most_nodes, NODE),
        class_counts=np.empty((most_nodes, len(problem.class_weights))),
        rules=np.empty(most_nodes * (1 + limits.max_surrogates.max()), RULE),
        levels=np.empty(len(work.levels) + 16 * most_nodes, LEVEL),
    )
    stack = np.empty(DEEPEST + 2, BRANCH)
    stack[0] = branch
    n_waiting, n_nodes, n_rules, n_levels = grow_branch(problem, limits, order, stack, work, out)
    piece = Grown(out.nodes[:n_nodes], out.class_counts[:n_nodes], out.rules[:n_rules], out.levels[:n_levels])
    return piece, list(stack[:n_waiting])
