"""Growing a tree whose splits are given. Everything but the search is done as in any other tree."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from explorer.cart.branch import add_rules, divide_rows
from explorer.cart.impurity import describe_node
from explorer.cart.levels import division_gain, tally_levels
from explorer.cart.numeric import scan_gains, set_cut
from explorer.cart.records import (
    LEFT,
    LEVEL,
    NODE,
    RIGHT,
    RULE,
    Grown,
    Limits,
    Problem,
    Record,
    Rows,
    Workspace,
    new_workspace,
)
from explorer.cart.route import rule_side
from explorer.cart.sample import Sample
from explorer.cart.settings import DEEPEST, Settings
from explorer.cart.split import prepare_scan
from explorer.cart.tree import Structure

YES, NO = "y", "n"


class Question(NamedTuple):
    """Is the feature below `threshold`, or for a categorical one, is it among `codes`?"""

    feature: int
    threshold: float
    codes: tuple[int, ...]


def grow_given(
    sample: Sample, settings: Settings, questions: Mapping[str, Question]
) -> tuple[Structure, dict[int, str]]:
    """Ask each question at the node that its key leads to: "" is the root, and "yn" is after a yes and a no.

    A question that parts no rows is not asked. Returns the tree, and the answers that lead to each node's number.
    """
    problem, order = sample.problem(settings), sample.order.copy()
    work = new_workspace(problem, sample.n_rows)
    n_surrogates = min(settings.max_surrogates, len(order) - 1)
    limits = Limits(2, DEEPEST, 0.0, np.full(len(order), n_surrogates), len(order), 0)
    pieces, answers = [], {}

    def grow_node(number: int, path: str, start: int, end: int) -> None:
        answers[number] = path
        counts = np.zeros((1, sample.n_classes))
        out = Grown(
            np.zeros(1, NODE), counts, np.zeros(1 + n_surrogates, RULE), np.zeros(len(work.levels), LEVEL)
        )
        node = out.nodes[0]
        node["number"], node["depth"] = number, len(path)
        describe_node(problem, order[0, start:end], node, work.counts[0])
        counts[0] = work.counts[0]
        question = questions.get(path) if len(path) < DEEPEST else None
        yes_value = _propose(problem, order[:, start:end], node, question, work) if question else None
        if question is None or yes_value is None:
            pieces.append(out._replace(rules=out.rules[:0], levels=out.levels[:0]))
            return
        n_levels = add_rules(problem, limits, order, start, end, question.feature, node, work, out, 0)
        out.rules[0]["threshold"] = question.threshold
        pieces.append(out._replace(rules=out.rules[: node["n_rules"]], levels=out.levels[:n_levels].copy()))
        middle = start + divide_rows(problem, limits, order, start, end, node, work, out)
        left, right = (YES, NO) if rule_side(out.rules[0], out.levels, yes_value) == LEFT else (NO, YES)
        grow_node(2 * number, path + left, start, middle)
        grow_node(2 * number + 1, path + right, middle, end)

    grow_node(1, "", 0, sample.n_rows)
    return Structure.assemble(pieces), answers


def _propose(
    problem: Problem, order: Rows, node: Record, question: Question, work: Workspace
) -> float | None:
    """Make the question its feature's candidate. Returns a value that answers yes, or None if all rows agree."""
    feature, rule = question.feature, work.candidates[question.feature]
    rows = order[feature][: prepare_scan(problem, feature, order[feature], work)]
    x = problem.values[feature]
    says_yes = np.isin(x[rows], question.codes) if problem.n_levels[feature] else x[rows] < question.threshold
    n_yes = int(says_yes.sum())
    if n_yes in (0, len(rows)):
        return None
    rule["approximate"] = False
    if problem.n_levels[feature]:
        levels = work.levels[rule["first_level"] :]
        n_levels = rule["n_levels"] = tally_levels(problem, feature, rows, node, levels, work.tallies)
        chosen, sums = np.isin(levels["code"][:n_levels], question.codes), work.tallies.sums[:n_levels]
        levels["side"][:n_levels] = np.where(chosen, LEFT, RIGHT)
        rule["score"] = division_gain(
            problem, sums[chosen].sum(0), float(n_yes), sums.sum(0), float(len(rows))
        )
    else:
        scan_gains(problem, rows, node, work)
        set_cut(rule, x, rows, n_yes - 1, LEFT)
        rule["score"] = work.scores[n_yes - 1]
    rule["score"] = max(rule["score"], 0)
    return float(x[rows[says_yes.argmax()]])
