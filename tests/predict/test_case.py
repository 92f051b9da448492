"""The reasons for one prediction, and the smallest changes to it."""

import itertools
from functools import partial

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.predicting import changes
from explorer.analysis.predicting.case import Case, Extent, case_sentence, flags, reason
from explorer.analysis.predicting.changes import smallest_changes, wanted_leaves
from explorer.analysis.predicting.scales import Scale
from explorer.cart.route import side_of
from explorer.data.dataset import Dataset
from tests.export.tables import fit_all, hard_rows, mixed_table
from tests.helpers import dataset, random_table

pytestmark = pytest.mark.filterwarnings("ignore:The tree never saw")


def rows_of(tree, table):
    return Dataset.encode(table, tree.features, tree.target)


def changes_to(case, table, goal=None, **options):
    return smallest_changes(
        case, partial(Scale.of, rows_of(case.tree, table)), wanted_leaves(case, goal), **options
    )


def moves_of(found):
    return [{move.condition.feature.name: move.cell for move in change.moves} for change in found.found]


@pytest.mark.parametrize("seed", range(3))
def test_steps_and_leaves_agree_with_the_rule_that_fits_the_tree(seed):
    table = mixed_table(seed)
    tree = fit_all(table)
    rows, structure = hard_rows(tree, table, seed, 30), tree.structure
    values, leaves = tree.encode(rows), tree.apply(rows)
    for row, cells in enumerate(rows.to_dict("records")):
        case = Case(tree, cells)
        assert case.leaf.number == leaves[row]
        for step in case.steps:
            side = 1 if step.child.number % 2 else -1
            assert side_of(step.node.record, structure.rules, structure.levels, values, row) == (
                side,
                step.rank,
            )
            assert step.node.feature.label in reason(case, step)


def test_many_rows_reach_the_leaves_that_they_reach_in_small_groups():
    table = mixed_table(0)
    tree = fit_all(table)
    few = hard_rows(tree, table, 0, 301)
    many = few.iloc[np.arange(250_000) % len(few)]
    assert tree.apply(many).equals(tree.apply(few)[many.index])
    assert (tree.structure.leaves_of(tree.encode(many)) == tree.leaves_of(many)).all()


def test_reasons_name_the_surrogate_and_the_majority():
    tree = explorer.fit(dataset("titanic"), "survived", cp=0.02)
    boy = Case(tree, {"sex": "male", "sibsp": 4})
    assert [reason(boy, step) for step in boy.steps] == [
        "sex is male.",
        "age is blank, so a surrogate stands in: sibsp is 4, which is at least 3.5. That sends the case with the "
        "rows where age is below 9.5. The surrogate agrees with the split for 94% of rows.",
        "sibsp is 4, which is at least 2.5.",
    ]
    assert case_sentence(boy).endswith(
        "sibsp is at least 2.5. In place of age it follows the surrogate sibsp."
    )
    stranger = Case(tree, {"sex": "robot"})
    assert reason(stranger, stranger.steps[0]) == (
        "sex is robot, which no row here had, and no surrogate can stand in, "
        "so the case follows the majority: the rows where sex is male."
    )


def test_unknown_levels_and_values_out_of_range_are_flagged():
    table = dataset("titanic")
    tree = explorer.fit(table, "survived", cp=0.02)
    extent = Extent.of(rows_of(tree, table))
    assert flags(Case(tree, {"sex": "male", "age": 80, "sibsp": 0}), extent) == []
    assert flags(Case(tree, {"sex": "robot", "sibsp": 9}), extent) == [
        "sex = robot is not in the training rows. The tree treats it like a blank.",
        "sibsp = 9 is outside the training range, 0 to 8. The tree treats it like 8.",
    ]


def brute_force(tree, table, cells, locked):
    """The least (features changed, distance) over every way to put each feature into each of its stretches."""
    rules, options = tree.structure.rules_in_use()[2], []
    for place, feature in enumerate(tree.features):
        now, known = cells[feature.name], table[feature.name].dropna()
        if feature.has_levels:
            others = [(level, 1) for level in feature.levels]
        else:
            edges = np.unique(rules["threshold"][rules["feature"] == place])
            costs = np.ones(len(edges)) if pd.isna(now) else abs(edges - now) / known.std(ddof=0) + 1e-9
            others = [*zip(edges, costs, strict=True), *zip(edges - 1e-9, costs, strict=True)]
        options.append([(now, 0), *([] if place in locked else others)])
    ways = list(itertools.product(*options))
    predictions = tree.predict(pd.DataFrame([[cell for cell, _ in way] for way in ways], columns=list(cells)))
    costs = np.array([[cost for _, cost in way] for way in ways])[predictions != predictions[0]]
    return min(zip((costs > 0).sum(axis=1), costs.sum(axis=1), strict=True), default=None)


@pytest.mark.parametrize("seed", range(8))
def test_first_change_is_the_smallest_of_all(seed):
    table = random_table(seed, 70, n_classes=[2, 3, 0][seed % 3])
    tree = fit_all(table, max_depth=4, task="regression" if seed % 3 == 2 else None)
    rng = np.random.default_rng(seed)
    for cells in hard_rows(tree, table, seed, 8).replace([np.inf, -np.inf], np.nan).to_dict("records"):
        case, locked = Case(tree, cells), set(np.flatnonzero(rng.random(4) < 0.35).tolist())
        found, least = changes_to(case, table, locked=locked).found, brute_force(tree, table, cells, locked)
        sizes = [(len(change.moves), sum(move.distance for move in change.moves)) for change in found]
        assert sizes[:1] == ([pytest.approx(least, abs=1e-6)] if least else [])
        assert sizes == sorted(sizes)
        for change in found:
            assert tree.predict(pd.DataFrame([change.case.cells])).item() != case.tree.target.decode(
                case.leaf.value
            )
            assert not {tree.features.index(move.condition.feature) for move in change.moves} & locked


def test_changes_are_round_values_in_the_data_s_own_unit():
    iris = dataset("iris")
    case = Case(explorer.fit(iris, "Species"), {"Petal.Length": 5.0, "Petal.Width": 1.5})
    assert moves_of(changes_to(case, iris)) == [{"Petal.Width": 1.8}, {"Petal.Length": 2.4}]
    assert moves_of(changes_to(case, iris, goal=0)) == [{"Petal.Length": 2.4}]
    assert moves_of(changes_to(case, iris, locked={2, 3})) == []

    grades = pd.Categorical(list("abcd"), ordered=True)
    for x, nearest in (
        (pd.date_range("2025-01-01", periods=4), "2025-01-02"),
        (grades, "b"),
        ([1, 2, 4, 5], "2"),
    ):
        table = pd.DataFrame({"x": x, "y": [0.0, 0, 1, 1]})
        case = Case(fit_all(table, task="regression"), {"x": table.x[3]})
        (change,) = changes_to(case, table, goal="lower").found
        assert change.case.text(case.tree.features[0]) == nearest
        assert not changes_to(case, table, goal="higher").found


def test_every_kind_of_feature_can_be_changed():
    table = mixed_table(2, 200, 3)
    tree = fit_all(table)
    moved = set()
    for cells in table.head(25).to_dict("records"):
        found = changes_to(Case(tree, cells), table).found
        assert found
        moved |= {move.condition.feature.kind for change in found for move in change.moves}
    assert moved == {"number", "date", "category", "ordered"}


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(changes, "MOST_BOXES", 1)
    iris = dataset("iris")
    assert changes_to(Case(explorer.fit(iris, "Species"), {}), iris).gave_up
