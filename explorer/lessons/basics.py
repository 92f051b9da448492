"""Reading a tree, and measuring a split."""

from explorer.analysis.explain import rule_sentence
from explorer.analysis.splits.arithmetic import cost_working
from explorer.analysis.splits.criteria import CriteriaTrees
from explorer.analysis.splits.division import Division, divide, impurity_of
from explorer.lessons import questions, words
from explorer.lessons.lesson import Lesson, Question, Scene, Setup
from explorer.lessons.setups import PEOPLE
from explorer.lessons.words import figure
from explorer.model.numbers import count_text

PLAY = Setup("play_outside")
parts = Lesson("parts", "The parts of a tree", "Root, splits and leaves: shall we play?")


@parts.step("tree", PLAY)
def root(scene: Scene) -> str:
    top = scene.tree.root
    left, right = top.children
    return (
        "Shall we play outside? A tree answers by asking questions, starting at the top box, the root. "
        f"The root holds all {top.rows} days, {words.classes(top)}, and its question about {top.feature.label} "
        f"sends {left.rows} of them left and {right.rows} right."
    )


@parts.step("tree", PLAY, node=2)
def nodes(scene: Scene) -> str:
    node = scene.tree[2]
    return (
        "Every box is a node, with its number after the #, and a question that divides its rows in two is a split. "
        f"Node {node.number} holds the {node.rows} days when {node.condition.text('words')}, and splits them by "
        f"{node.feature.label}. Click other nodes to read about them."
    )


@parts.step("tree", PLAY, node=8)
def leaf(scene: Scene) -> str:
    node = scene.tree[8]
    return (
        "A node that asks nothing is a leaf, and predicts the commonest answer, or class, among its rows. "
        f"The path to leaf {node.number} reads as a rule. {rule_sentence(node)}"
    )


@parts.step("tree", PLAY.but(max_depth=4), controls=("max_depth",))
def depth(scene: Scene) -> str:
    tree = scene.tree
    n_right = tree.root.rows - round(sum(end.risk for end in words.leaves(tree)))
    return (
        f"A tree's depth is the most questions that it asks about any row. At depth {tree.depth}, this one has "
        f"{words.size(tree)} and gets {n_right} of the {tree.root.rows} days right. "
        "Move “Greatest depth” towards 0, and watch branches turn into leaves."
    )


parts.step("tree", PLAY)(questions.trace_row)


@parts.step("tree", PLAY)
def count_splits(scene: Scene) -> Question:
    n = scene.tree.n_leaves
    return Question(
        f"This tree has {n} leaves. How many splits does any tree with {n} leaves have?",
        str(n - 1),
        (str(n), str(2 * n - 1)),
        f"The root alone is one leaf, and every split turns one leaf into two. So {n} leaves take {n - 1} splits.",
    )


_FOUR_LEAVES = {"cp": None, "min_split": 2, "max_depth": 3}
BY_ENTROPY = PEOPLE.but(criterion="entropy")
impurity = Lesson("impurity", "Gini and entropy by hand", "Put a number on how mixed a group is.")


@impurity.step("splits", PEOPLE, views={"splits_view": "impurity"})
def gini(scene: Scene) -> str:
    top = scene.tree.root
    return (
        "A good split leaves groups that are less mixed, and impurity measures the mixing. "
        f"The root holds {words.classes(top)}, so its Gini is {words.working(top, 'Gini')} = {figure(top.impurity)}. "
        "That is the top of the Gini curve; a node of one class scores 0."
    )


@impurity.step("splits", BY_ENTROPY, views={"splits_view": "impurity"}, node=2)
def entropy(scene: Scene) -> str:
    node = scene.tree[2]
    return (
        f"Entropy measures the same thing in bits. Node {node.number} holds {words.classes(node)}, which gives "
        f"{words.working(node, 'entropy')} = {figure(node.impurity)}. "
        f"Its Gini is {figure(float(impurity_of(node.probabilities, 'Gini')))}: find both on the curves."
    )


def _divided(scene: Scene, feature: str, threshold: float) -> Division:
    return divide(words.search_at(scene.study, 1), words.place_of(scene.study, feature), threshold)


@impurity.step("splits", BY_ENTROPY, views={"splits_feature": "Weight", "splits_threshold": 189.0})
def cost(scene: Scene) -> str:
    first, second = (_divided(scene, "Weight", threshold) for threshold in (189, 186))
    return (
        "A split's cost is the entropy of its two sides, each counted by its share of the rows. "
        f"{first.conditions[0].text()} costs {cost_working(first, brief=True)} = {first.cost:.2f}. "
        f"Type 186 in the box, or drag the line to the green diamond, and the cost falls to {second.cost:.2f}."
    )


@impurity.step("splits", BY_ENTROPY, views={"splits_feature": "Height", "splits_threshold": 66.2})
def cheapest(scene: Scene) -> str:
    top, tried = scene.tree.root, _divided(scene, "Height", 66.2)
    best = _divided(scene, "Height", float(top.rules[0]["threshold"]))
    return (
        f"Height does better: {tried.conditions[0].text()} costs {tried.cost:.2f}. "
        f"Drag the line to the lowest point of the curve, where {words.split(top)} costs {best.cost:.2f} and parts "
        f"{best.sides[0].rows} people from {best.sides[1].rows}. No cut is cheaper, so the tree takes it."
    )


@impurity.step("splits", PEOPLE, views={"splits_view": "criteria"}, free=("criterion",))
def criteria(scene: Scene) -> str:
    pair = CriteriaTrees.of(scene.study)
    return (
        f"Does the measure matter? Gini picks {words.split(pair.gini.root)}, entropy picks "
        f"{words.split(pair.entropy.root)}, and each tree has {count_text(pair.gini.n_leaves - 1, 'split')}. "
        "The two curves have nearly the same shape, so they seldom disagree by much."
    )


@impurity.step("boundaries", PEOPLE.but(**_FOUR_LEAVES))
def work_out_gini(scene: Scene) -> Question:
    return questions.node_impurity(scene, "Gini")


@impurity.step("boundaries", BY_ENTROPY.but(**_FOUR_LEAVES))
def work_out_entropy(scene: Scene) -> Question:
    return questions.node_impurity(scene, "entropy")
