"""How splits are found, and what a leaf's shares mean."""

from explorer.analysis.predicting.case import Case
from explorer.analysis.scoring.scores import Measure, training_error
from explorer.lessons import questions, words
from explorer.lessons.lesson import Lesson, Question, Scene, Setup
from explorer.lessons.setups import IN_FULL, IRIS, PETAL_AXES, PETALS, TITANIC
from explorer.lessons.words import figure
from explorer.model.by_hand import HandSplit
from explorer.model.numbers import count_text, list_text, percent_text

XOR, XOR_AXES = Setup("xor"), ("x1", "x2")
_CROSS = tuple(HandSplit(path, feature, 0.0) for path, feature in (("", "x1"), ("y", "x2"), ("n", "x2")))
greedy = Lesson("greedy", "The greedy search", "Keep the best cut, and see where that fails.")


@greedy.step("splits", IRIS)
def every_cut(scene: Scene) -> str:
    search = words.search_at(scene.study, 1)
    first, second = search.candidates()[:2]
    return (
        f"CART, the method that grows these trees, tries every allowed cut, {words.count_cuts(search)} of them here, "
        f"and keeps the largest gain: rows × the fall in Gini. {first.condition.text()} ties with "
        f"{second.condition.text()}, and the earlier column wins. "
        "Click the other features to see their best cuts."
    )


@greedy.step("splits", IRIS, node=3)
def again(scene: Scene) -> str:
    node = scene.tree[3]
    return (
        f"Then the search starts afresh in each child, on its rows alone. Node {node.number} holds "
        f"{words.classes(node)}, and here {words.split(node)} wins. The search is called greedy because it takes "
        "the best split now, and never looks ahead."
    )


@greedy.step("splits", XOR, controls=("seed",))
def no_good_cut(scene: Scene) -> str:
    search = words.search_at(scene.study, 1)
    top, gain = search.node, max((split.gain for split in search.candidates()), default=0)
    return (
        "These points form a chequerboard, as the next step shows, so neither feature tells the class alone. "
        f"The best first cut only takes Gini from {top.impurity:.3f} to {top.impurity - gain / top.rows:.3f}, "
        "and chance decides where it falls. Change the seed and watch it move."
    )


def _training_score(scene: Scene) -> str:
    return Measure.of(scene.study).text(training_error(scene.tree))


@greedy.step("boundaries", XOR.but(max_depth=2), controls=("max_depth",), axes=XOR_AXES)
def misled(scene: Scene) -> str:
    return (
        f"Later splits must repair that first guess. At depth {scene.tree.depth}, the tree has "
        f"{words.size(scene.tree)} and gets {_training_score(scene)} of its rows right. "
        "Raise the depth to see what the repair takes."
    )


@greedy.step("boundaries", XOR.but(hand_splits=_CROSS), axes=XOR_AXES)
def by_hand(scene: Scene) -> str:
    return (
        f"This tree was built by hand, with every cut at 0. With {words.size(scene.tree)} it gets "
        f"{_training_score(scene)} of the rows right. Its first cut pays off only a level later, "
        "and a greedy search cannot see that far."
    )


@greedy.step("boundaries", IRIS.but(max_depth=1), axes=PETAL_AXES)
def which_wins(scene: Scene) -> Question:
    return questions.which_split_wins(scene, 3)


@greedy.step("boundaries", XOR, axes=XOR_AXES)
def why_it_fails(scene: Scene) -> Question:
    return Question(
        "Why does CART miss the cut through the middle of the chequerboard?",
        "That cut gains next to nothing by itself",
        ("It never tries that cut", "No tree can draw a chequerboard"),
        "Both halves are about as mixed as the whole, and CART judges each split alone.",
    )


_FLOWER = dict(zip(PETAL_AXES, (5.0, 1.5), strict=True))
_VIRGINICA = {"boundaries_view": "probability", "boundaries_class": "virginica"}
probabilities = Lesson("probabilities", "Class probabilities", "How sure a leaf is, and when to doubt it.")


@probabilities.step("predict", PETALS, case=_FLOWER)
def shares(scene: Scene) -> str:
    leaf = Case(scene.tree, _FLOWER).leaf
    length, width = _FLOWER.values()
    chances = zip(leaf.probabilities, leaf.class_counts, strict=True)
    return (
        f"A flower with petals {length:g} long and {width:g} wide lands in leaf {leaf.number}, with "
        f"{words.classes(leaf)}. Those shares are its probabilities: "
        f"{list_text([percent_text(share) for share, count in chances if count])}. "
        "Type other petal sizes, and see when they change."
    )


@probabilities.step("boundaries", PETALS, views=_VIRGINICA)
def flat(scene: Scene) -> str:
    code = scene.tree.target.level_labels.index("virginica")
    levels = sorted(leaf.probabilities[code] for leaf in words.leaves(scene.tree))
    return (
        "Every point in a leaf gets the same probability, however near the edge it lies. "
        f"So the whole map has only {len(levels)} values for virginica: {list_text([*map(percent_text, levels)])}. "
        "Choose another class above the map."
    )


@probabilities.step("boundaries", PETALS.but(**IN_FULL, min_leaf=1), views=_VIRGINICA, controls=("min_leaf",))
def too_sure(scene: Scene) -> str:
    ends = words.leaves(scene.tree)
    return (
        "Small leaves sound surer than they have any right to be. This tree claims 100% for one class in "
        f"{sum(not leaf.risk for leaf in ends)} of its {words.size(scene.tree)}, and the smallest rests on "
        f"{count_text(min(leaf.rows for leaf in ends), 'flower')}. Set “Rows per leaf” to 10 for more modest answers."
    )


@probabilities.step("tree", TITANIC, controls=("class_weights",))
def weights(scene: Scene) -> str:
    top = scene.tree.root
    return (
        f"Class weights change how much each row counts. The root holds {words.classes(top)}, and with these weights "
        f"it gives survival a probability of {figure(top.probabilities[1])}. "
        "Choose “Balanced”, which lets the rarer class count as much as the commoner."
    )


probabilities.step("boundaries", PETALS)(questions.leaf_probability)


@probabilities.step("boundaries", PETALS.but(**IN_FULL))
def which_to_trust(scene: Scene) -> Question:
    pure = sorted(leaf.rows for leaf in words.leaves(scene.tree) if not leaf.risk)
    few, many = count_text(pure[0], "row"), count_text(pure[-1], "row")
    return Question(
        f"A leaf with {few} and a leaf with {many} each give their class 100%. Which do you believe more?",
        f"The leaf with {many}",
        (f"The leaf with {few}", "Both alike"),
        "A probability is only a share of the leaf's rows, and a share of very few rows is mostly luck.",
    )
