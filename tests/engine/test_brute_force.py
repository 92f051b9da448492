"""Every node of random trees against the definition."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer.cart.records import LEFT, RIGHT
from tests.engine import brute_force
from tests.helpers import random_table

FEATURES = ["smooth", "colour", "steps", "flag"]
seeded = settings(max_examples=120, deadline=None, derandomize=True, database=None)


@st.composite
def cases(draw):
    n_classes = draw(st.sampled_from([0, 2, 3, 4]))
    table = random_table(
        draw(st.integers(0, 10**6)), draw(st.integers(12, 50)), n_classes, draw(st.sampled_from([0, 0.25]))
    )
    weights = draw(st.sampled_from([None, {"c0": 2.5}, {"c0": 0.1, "c1": 0.7}])) if n_classes else None
    # With two classes or a number, the best prefix is the best subset only if min_leaf bars none.
    min_leaf = draw(st.integers(1, 4))
    features = FEATURES if min_leaf == 1 or n_classes > 2 else ["smooth", "steps", "flag"]
    return table, {
        "features": draw(st.permutations(features)),
        "task": "classification" if n_classes else "regression",
        "criterion": draw(st.sampled_from(["gini", "entropy"])),
        "min_split": draw(st.integers(2, 10)),
        "min_leaf": min_leaf,
        "max_depth": draw(st.sampled_from([2, 4, 30])),
        "class_weights": weights,
    }


def side_by(node, rank, row):
    for side in (LEFT, RIGHT):
        condition = node.condition_for(side, rank)
        x = row[condition.feature.name]
        if x is not None and (
            x in condition.level_labels
            or (condition.low and x >= condition.low.value)
            or (condition.high and x < condition.high.value)
        ):
            return side
    return None


def check_surrogates(node, rows, features):
    left, right = (brute_force.weight([row for row in rows if row["side"] == side]) for side in (LEFT, RIGHT))
    heavier = max(left, right)
    expected = {
        feature: adjusted
        for feature in features
        if feature != node.feature.name
        and (adjusted := (brute_force.best_agreement(rows, feature) - heavier) / (left + right - heavier))
        > 1e-9
    }
    found = {features[rule["feature"]]: rule["adjusted"] for rule in node.rules[1:]}
    # A categorical surrogate is each level's heavier side or nothing, so brute force may find one more.
    assert found == pytest.approx({f: a for f, a in expected.items() if f in found or f != "colour"})
    assert list(found) == sorted(
        found, key=lambda feature: (-round(found[feature], 9), features.index(feature))
    )
    for rank, rule in enumerate(node.rules[1:], 1):
        agreeing = [row for row in rows if row["side"] and side_by(node, rank, row) == row["side"]]
        assert brute_force.weight(agreeing) / (left + right) == pytest.approx(rule["score"])
    return LEFT if left >= right - 1e-9 else RIGHT


def check_node(node, rows, options, leaves):
    criterion = options["criterion"] if options["task"] == "classification" else "squares"
    assert node.rows == len(rows)
    assert node.risk == pytest.approx(brute_force.risk(rows, criterion), abs=1e-9)
    assert node.impurity == pytest.approx(
        brute_force.impurity(rows, criterion) / brute_force.weight(rows), abs=1e-9
    )
    may_split = len(rows) >= options["min_split"] and node.depth < options["max_depth"] and node.risk > 0
    best = may_split and brute_force.best_split(rows, options["features"], criterion, options["min_leaf"])
    assert node.is_leaf == (not best)
    if node.is_leaf:
        leaves.update({row["index"]: node.number for row in rows})
        return

    gain, feature, cut = best
    assert (node.gain, node.feature.name) == (pytest.approx(gain), feature)
    if not node.feature.has_levels:
        assert node.rules[0]["threshold"] == pytest.approx(cut)
    rows = [row | {"side": side_by(node, 0, row)} for row in rows]
    left_mean, right_mean = (
        np.average(
            [r["y"] for r in rows if r["side"] == side], weights=[r["w"] for r in rows if r["side"] == side]
        )
        for side in (LEFT, RIGHT)
    )
    assert left_mean <= right_mean + 1e-9
    majority = check_surrogates(node, rows, options["features"])
    sides = [
        next(filter(None, (side_by(node, k, row) for k in range(len(node.rules)))), majority) for row in rows
    ]
    for side, child in zip((LEFT, RIGHT), node.children, strict=True):
        check_node(child, [row for row, s in zip(rows, sides, strict=True) if s == side], options, leaves)


@seeded
@given(cases())
def test_every_node_follows_the_definition(case):
    table, options = case
    tree = explorer.fit(table, "y", cp=None, **options)
    rows = table.astype(object).where(table.notna(), None).reset_index().to_dict("records")
    for row in rows:
        row["w"] = (options["class_weights"] or {}).get(row["y"], 1)
        row["y"] = int(row["y"][1]) if tree.is_classifier else row["y"]
    leaves = {}
    check_node(tree.root, rows, options, leaves)
    assert tree.apply(table).to_dict() == leaves


@seeded
@given(cases(), st.sampled_from([0, 0.01, 0.025, 0.05, 0.1, 0.25]))
def test_pruning_gives_the_smallest_cheapest_subtree(case, cp):
    table, options = case
    options["max_depth"] = 4
    full = explorer.fit(table, "y", cp=None, **options)
    risks = full.nodes().risk.to_dict()
    costs = {
        tuple(leaves): sum(risks[n] / risks[1] + cp for n in leaves) for leaves in brute_force.subtrees(risks)
    }
    cheapest = min(costs.values())
    expected = min((leaves for leaves, cost in costs.items() if cost < cheapest + 1e-10), key=len)
    for tree in (full.prune(cp), explorer.fit(table, "y", cp=cp, **options)):
        assert list(tree.nodes().query("is_leaf").index) == sorted(expected)


@seeded
@given(cases(), st.integers(1, 8))
def test_a_leaf_limit_opens_the_largest_gain_next(case, max_leaves):
    table, options = case
    full = explorer.fit(table, "y", cp=0, **options)
    leaves = [full.root]
    while len(leaves) < min(max_leaves, full.n_leaves):
        best = max((n for n in leaves if not n.is_leaf), key=lambda n: (round(n.gain, 8), -n.number))
        leaves = [n for n in leaves if n != best] + list(best.children)
    limited = explorer.fit(table, "y", cp=0, max_leaves=max_leaves, **options)
    assert list(limited.nodes().query("is_leaf").index) == sorted(n.number for n in leaves)


@seeded
@given(cases(), st.sampled_from([1e-7, 0.3, 1e6]), st.sampled_from([0, 1000]))
def test_row_order_unit_and_offset_change_nothing(case, unit, offset):
    table, options = case
    changed = table.sample(frac=1, random_state=0)
    for name in ["smooth", "steps"] + ["y"] * (options["task"] == "regression"):
        changed[name] = (changed[name] + offset) * unit
    before, after = (explorer.fit(rows, "y", cp=0.001, **options) for rows in (table, changed))
    assert before.nodes().feature.equals(after.nodes().feature)
    assert before.apply(table).equals(after.apply(changed).sort_index())
