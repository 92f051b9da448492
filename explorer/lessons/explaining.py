"""What a tree says about its features, and when to use one."""

import math

import pandas as pd

from explorer.analysis.dependence.table import partial_dependence
from explorer.analysis.features.importance import importance as importance_of
from explorer.analysis.predicting.case import Case
from explorer.analysis.scoring.scores import scores
from explorer.lessons import questions, words
from explorer.lessons.lesson import Lesson, Question, Scene, Setup
from explorer.lessons.many_trees import forest_and_tree
from explorer.lessons.setups import AMES, CARS, IRIS, TITANIC
from explorer.lessons.words import figure
from explorer.model.numbers import count_text, list_text, percent_text

_NO_CYLINDERS = Setup("mtcars", tune=lambda study: {"features": study.choices.features[1:]})
importance = Lesson("importance", "Importance", "Features that matter, and look-alikes.")


@importance.step("importance", IRIS)
def credit(scene: Scene) -> str:
    totals = importance_of(scene.tree)["total"]
    return (
        "A feature earns importance for the impurity that its splits remove (solid), and for standing in for "
        f"other splits (striped). {totals.index[0]} leads with {figure(totals.iloc[0])}, "
        f"ahead of {totals.index[1]} with {figure(totals.iloc[1])}."
    )


@importance.step("importance", IRIS, views={"importance_feature": "Sepal.Length"})
def stand_ins(scene: Scene) -> str:
    sepal = importance_of(scene.tree).loc["Sepal.Length"]
    return (
        f"The tree never asks about Sepal.Length, and yet it scores {figure(sepal['total'])} as a surrogate, "
        "for partly copying the petal splits. The grey bars are a second opinion: shuffle its values, and the tree "
        "loses no accuracy. "
        "Select each bar to light the nodes where it was earned."
    )


@importance.step("importance", CARS, views={"importance_feature": "disp"})
def look_alikes(scene: Scene) -> str:
    totals, tree = importance_of(scene.tree)["total"], scene.tree
    return (
        f"For fuel economy the tree asks only about {tree.root.feature.label} and {tree[2].feature.label}. "
        f"Engine size, disp, still ranks second, with {totals['disp']:.0f} against {totals.iloc[0]:.0f} for "
        f"{totals.index[0]}. Large engines have many cylinders, so the two carry much the same news."
    )


@importance.step("importance", _NO_CYLINDERS)
def take_one_away(scene: Scene) -> str:
    now, before = scores(scene.study), scores(CARS.study())
    return (
        f"Now cyl is left out, and {scene.tree.root.feature.label} takes over the root. Cross-validated RMSE goes "
        f"from {now.measure.text(before.cross_validated)} to {now.measure.text(now.cross_validated)}. "
        "The most important feature was not needed at all: importance describes this tree, not the world."
    )


# The other tab lists the gains.
importance.step("boundaries", IRIS, views={"boundaries_tab": "Regions"})(questions.split_gain)


@importance.step("importance", CARS)
def unused(scene: Scene) -> Question:
    return Question(
        "disp ranks second. You double it for one car, and keep its other values. What happens to its predicted mpg?",
        "Nothing",
        ("It falls", "It rises"),
        "No split asks about disp. As a surrogate, it is consulted only when another value is missing.",
    )


dependence = Lesson("dependence", "Partial dependence", "Turn one dial, and watch the prediction.")


def _averages(scene: Scene, **grid: list[object]) -> pd.Series:
    """The mean prediction, or the mean probability of the last class."""
    return partial_dependence(scene.tree, scene.study.dataset.table, list(grid), grid).iloc[:, -1]


def _one_feature(name: str, **views: bool) -> dict[str, object]:
    return {"dependence_view": "one", "dependence_feature": name, **views}


@dependence.step("dependence", CARS, views=_one_feature("cyl"))
def recipe(scene: Scene) -> str:
    four, six, eight = _averages(scene, cyl=[4, 6, 8])
    return (
        f"Give all {scene.tree.root.rows} cars 4 cylinders, change nothing else, and average the predictions: "
        f"{four:.2f} mpg. With 6 it is {six:.2f}, and with 8 it is {eight:.2f}. That curve is the partial dependence "
        f"on cyl, and it jumps only at the split {scene.tree[3].condition.text()}."
    )


@dependence.step("dependence", CARS, views=_one_feature("hp", dependence_rows=True))
def single_rows(scene: Scene) -> str:
    node, means = scene.tree[2], _averages(scene, hp=[100, 300])
    strong, weak = node.children
    return (
        "An average can hide differences, so thin lines follow single cars, many on top of each other. "
        f"Where {strong.condition.text()}, {node.rows} cars drop by {weak.value - strong.value:.2f} mpg and the "
        f"other {scene.tree[3].rows} do not move. "
        f"The average drop, {means.iloc[0] - means.iloc[1]:.2f}, is true of none of them."
    )


@dependence.step("dependence", CARS, views=_one_feature("disp"))
def flat_curve(scene: Scene) -> str:
    return (
        f"The curve for disp is flat at {_averages(scene, disp=[200]).iloc[0]:.2f}, although disp ranks second in "
        "importance. No split asks about it, so changing it alone changes nothing. "
        "The curve shows what the tree does, not what a larger engine would do."
    )


@dependence.step(
    "dependence",
    TITANIC,
    views={"dependence_view": "two", "dependence_feature": "age", "dependence_second": "sex"},
)
def interaction(scene: Scene) -> str:
    means = _averages(scene, age=[5, 30], sex=["male", "female"]).map(percent_text)
    return (
        "Two features at once show an interaction. For males, the predicted chance of survival falls from "
        f"{means[5, 'male']} at age 5 to {means[30, 'male']} at 30. For females it is {means[5, 'female']} at any age: "
        "the effect of one feature depends on the other."
    )


@dependence.step("tree", CARS)
def read_it_off(scene: Scene) -> Question:
    tree, table = scene.tree, scene.study.dataset.table
    cylinders = questions.in_turn((8, 4), scene.turn)
    mean = _averages(scene, cyl=[cylinders]).iloc[0]
    ends = tree.apply(table.assign(cyl=cylinders)).value_counts()
    n_strong = (table["hp"] >= tree[2].rules[0]["threshold"]).sum()
    landing = list_text([f"{n} in leaf {end} ({tree[end].prediction_text})" for end, n in ends.items()])
    return questions.generated(
        f"Give every car {cylinders} cylinders, and keep its hp: {n_strong} of the {len(table)} have "
        f"{tree[4].condition.text()}. What is the average prediction?",
        f"{mean:.2f}",
        (f"{node.value:.2f}" for node in (tree[2], tree.root)),
        f"Of the {len(table)} cars, that puts {landing}. Their mean is the partial dependence at cyl = {cylinders}.",
    )


@dependence.step("dependence", CARS, views=_one_feature("disp"))
def not_causes(scene: Scene) -> Question:
    return Question(
        "The curve for disp is flat. What can you conclude?",
        "This tree's predictions do not depend on disp",
        ("Engine size has no effect on fuel economy", "disp and mpg are not correlated"),
        "Partial dependence describes the model. In these rows disp and mpg have a correlation of "
        f"{scene.study.dataset.table['disp'].corr(scene.study.dataset.table['mpg']):.2f}.",
    )


_HOUSE = 6
when = Lesson("when", "When to use a tree", "Its strengths, its limits and its cost.")


@when.step("tree", Setup("penguins"))
def strengths(scene: Scene) -> str:
    found = scores(scene.study)
    unseen, guess = map(found.measure.text, (found.cross_validated, found.guess))
    return (
        "Use a tree when people must be able to check the reasoning. This one takes numbers, categories and blanks "
        f"as they come, and names a penguin in at most {scene.tree.depth} questions. Cross-validated, it is right "
        f"{unseen} of the time, against {guess} for guessing."
    )


@when.step("forest", Setup("diagonal"), axes=("x1", "x2"))
def weaknesses(scene: Scene) -> str:
    return (
        "When the true boundary is smooth or slanted, or only accuracy matters, try other models too. "
        f"{forest_and_tree(scene)}"
    )


@when.step("splits", AMES)
def cost_of_growing(scene: Scene) -> str:
    tree = scene.tree
    return (
        f"Growing is cheap: each feature is sorted once, and then one pass over the rows scores all its cuts. "
        f"The root here weighs {words.count_cuts(words.search_at(scene.study, 1)):,} thresholds that way. Each level "
        f"costs at most rows × features, {tree.root.rows:,} × {len(tree.features)}, so twice the rows take about twice "
        "the time."
    )


@when.step("predict", AMES, case=_HOUSE)
def cost_of_predicting(scene: Scene) -> str:
    tree = scene.tree
    leaf = Case(tree, scene.study.dataset.table.loc[_HOUSE - 1].to_dict()).leaf
    return (
        f"Predicting is cheaper still, because a row follows just one path. Row {_HOUSE} is priced after "
        f"{count_text(leaf.depth, 'question')}, and no house needs more than {tree.depth}. The whole model is "
        f"{2 * tree.n_leaves - 1} nodes, which the Export page writes out as rules, SQL or Python."
    )


@when.step("tree", AMES)
def balanced_depth(scene: Scene) -> Question:
    n = questions.in_turn((1024, 64, 4096), scene.turn)
    depth = round(math.log2(n))
    return questions.generated(
        f"This tree has {words.size(scene.tree)} and asks at most {scene.tree.depth} questions. "
        f"How many would an evenly branching tree with {n:,} leaves ask?",
        str(depth),
        (f"{n // 2:,}", f"{n - 1:,}"),
        f"Each question halves the leaves that are left, and {n:,} takes {depth} halvings to reach 1.",
    )


@when.step("tree", Setup("penguins"))
def choose_a_job(scene: Scene) -> Question:
    return Question(
        "Which job suits a single tree best?",
        "A checklist that nurses must follow and check",
        ("Projecting a rising trend into next year", "Getting the last bit of accuracy"),
        "A tree reads as a few rules. It goes flat beyond its data, and a forest usually predicts better.",
    )
