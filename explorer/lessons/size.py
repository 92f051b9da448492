"""How large a tree should be."""

from dataclasses import replace

from explorer.analysis.scoring.held_out import held_out
from explorer.analysis.scoring.pruning import Curve, Pruning
from explorer.analysis.scoring.scores import Measure, scores
from explorer.analysis.scoring.stopping import best_trial, try_settings, values_to_try
from explorer.lessons import questions, words
from explorer.lessons.lesson import Lesson, Question, Scene, Setup
from explorer.lessons.setups import AMES, IN_FULL
from explorer.model.numbers import count_text, number_text
from explorer.model.study import Study

CLOUDS, CLOUD_AXES = Setup("two_clouds", IN_FULL), ("x1", "x2")
NOISY_MOONS = Setup("moons", IN_FULL, {"noise": 0.4})
_STOPPING = ("cp", "min_split", "min_leaf", "max_depth", "max_leaves")
overfitting = Lesson(
    "overfitting", "Overfitting and early stopping", "A perfect score that means very little."
)


@overfitting.step("boundaries", CLOUDS, views={"boundaries_lines": False}, axes=CLOUD_AXES)
def memorised(scene: Scene) -> str:
    n_single = sum(leaf.rows == 1 for leaf in words.leaves(scene.tree))
    return (
        f"These clouds overlap, yet with no limits the tree fences off every stray point: {n_single} of its "
        f"{words.size(scene.tree)} hold a single row. That is overfitting. Its {words.both_scores(scene.study)}, "
        "where each row is predicted by a tree grown without it."
    )


@overfitting.step("boundaries", CLOUDS.but(max_depth=2), controls=("max_depth",), axes=CLOUD_AXES)
def by_depth(scene: Scene) -> str:
    return (
        f"Stopping early ignores the strays. With a greatest depth of {scene.study.choices.max_depth} the tree has "
        f"{words.size(scene.tree)}, and its {words.both_scores(scene.study)}. "
        "Raise the depth: the first score keeps climbing, and the second hardly follows."
    )


@overfitting.step("boundaries", CLOUDS.but(min_split=30), controls=("min_split",), axes=CLOUD_AXES)
def by_rows(scene: Scene) -> str:
    return (
        f"Or leave small nodes alone. If a split needs {count_text(scene.study.choices.min_split, 'row')}, the tree "
        f"has {words.size(scene.tree)}, and its {words.both_scores(scene.study)}. "
        "Try 10, and then 150, which stops too soon and underfits."
    )


@overfitting.step("pruning", CLOUDS, views={"pruning_view": "grid"}, free=_STOPPING, axes=CLOUD_AXES)
def grid(scene: Scene) -> str:
    return (
        "Each small map is a tree with other limits: deeper to the right, larger leaves further down. "
        "On these clouds the extra leaves do little harm but no good, so click the simplest map marked “as good”. "
        f"The tree in use has {words.size(scene.tree)}, and its {words.both_scores(scene.study)}."
    )


@overfitting.step(
    "pruning",
    NOISY_MOONS,
    views={"pruning_view": "control", "pruning_control": "max_depth"},
    free=("max_depth", "cp"),
)
def too_deep(scene: Scene) -> str:
    study = scene.study
    unpruned, text = replace(study.settings, cp=None), Measure.of(study).text
    depths = values_to_try(study, unpruned, "max_depth")
    trials = try_settings(study, [replace(unpruned, max_depth=depth) for depth in depths])
    best, deepest = best_trial(trials), trials[-1]
    return (
        "On noisier data, extra depth does real harm. Training error falls all the way, but cross-validated error "
        f"turns up again after depth {best.settings.max_depth}. That tree gets {text(best.cross_validated)} of unseen "
        f"rows right, and the deepest only {text(deepest.cross_validated)}."
    )


# The Tree page would show the answer.
@overfitting.step("boundaries", NOISY_MOONS, views={"boundaries_lines": False}, axes=CLOUD_AXES)
def which_score(scene: Scene) -> Question:
    found = scores(scene.study)
    training, unseen, guess = map(found.measure.text, (found.training, found.cross_validated, found.guess))
    return Question(
        f"With {words.size(scene.tree)}, this tree gets every one of its own rows right. "
        "About what share of new points from the same source will it get right?",
        unseen,
        (training, guess),
        f"That is its cross-validated score: it has learnt the shape, but also the noise. {training} measures its "
        f"memory, and {guess} is what guessing gets.",
    )


_PRUNING = ("cp", "max_leaves")
pruning = Lesson("pruning", "Pruning and the 1-SE rule", "Grow too far, then cut back by just enough.")


def _leaves(study: Study, step: int) -> int:
    return int(Pruning.of(study).leaves[step])


def _best_leaves(study: Study) -> int:
    return _leaves(study, Curve.of(study).best)


def _simplest_leaves(study: Study) -> int:
    return _leaves(study, Curve.of(study).simplest)


def _simplest_cp(study: Study) -> dict[str, float]:
    return {"cp": Pruning.of(study).subtrees.short_cp(Curve.of(study).simplest)}


@pruning.step("tree", AMES, controls=("cp",))
def price_of_a_split(scene: Scene) -> str:
    cp, tree = scene.study.choices.cp, scene.tree
    terms = (
        "With pruning off, every branch stays"
        if cp is None
        else f"At cp {cp:g}, a branch must remove over {number_text(100 * cp)}% of the root's error per split"
    )
    return (
        f"Pruning grows a large tree, and then cuts off what is not worth its size. {terms}, so the tree keeps "
        f"{words.size(tree)} for {tree.root.rows:,} house prices. Try cp 0.05, and then 0.002."
    )


@pruning.step("pruning", AMES, views={"pruning_leaves": lambda study: _leaves(study, -1)}, free=_PRUNING)
def sequence(scene: Scene) -> str:
    return (
        f"Cutting the weakest branch again and again gives {len(Pruning.of(scene.study).leaves)} trees, from "
        f"{_leaves(scene.study, -1)} leaves down to the root. Drag the slider to the left. Training error rises "
        "with every cut, but cross-validated error hardly moves for a long way."
    )


@pruning.step("pruning", AMES, views={"pruning_leaves": _best_leaves}, free=_PRUNING)
def best(scene: Scene) -> str:
    curve = Curve.of(scene.study)
    row = curve.table.iloc[curve.best]
    return (
        f"Cross-validated error is lowest with {_best_leaves(scene.study)} leaves, at {row['cv_error']:.3f} of the "
        f"root's. But that is an estimate, with a standard error of {row['cv_std']:.3f}. "
        f"Any tree below {curve.limit:.3f} might really be just as good."
    )


@pruning.step("pruning", AMES, views={"pruning_leaves": _simplest_leaves}, free=_PRUNING)
def one_se(scene: Scene) -> str:
    curve, errors = Curve.of(scene.study), Curve.of(scene.study).table["cv_error"]
    simplest, lowest = (curve.score_text(errors.iloc[step]) for step in (curve.simplest, curve.best))
    return (
        "The 1-SE rule takes the smallest tree within one standard error of the best. "
        f"That is {_simplest_leaves(scene.study)} leaves in place of {_best_leaves(scene.study)}, for a typical "
        f"error (RMSE) of {simplest} in place of {lowest}. Press “Use the simplest tree within 1 SE”."
    )


@pruning.step("tree", replace(AMES.but(use_test_file=True), tune=_simplest_cp))
def test_once(scene: Scene) -> str:
    held, found = held_out(scene.study), scores(scene.study)
    assert held is not None
    return (
        f"Last, test the chosen tree on {len(held.y)} houses that played no part in growing or pruning it. "
        f"Its RMSE there is {found.measure.text(held.predictions(scene.tree).error)}, against "
        f"{found.measure.text(found.training)} on its own rows. Report the held-out figure."
    )


@pruning.step("tree", AMES)
def apply_the_rule(scene: Scene) -> Question:
    curve = Curve.of(scene.study)
    errors, spread = curve.table["cv_error"], curve.table["cv_std"].iloc[curve.best]

    def option(step: int) -> str:
        return f"{_leaves(scene.study, step)} leaves, error {errors.iloc[step]:.4f}"

    return Question(
        f"The lowest cross-validated error is {errors.min():.4f}, with a standard error of {spread:.4f}. "
        "Which tree does the 1-SE rule choose?",
        option(curve.simplest),
        (option(curve.best), option(curve.simplest // 3)),
        f"The limit is the sum of the two, {curve.limit:.4f}, and that is the smallest tree under it.",
    )


@pruning.step("tree", AMES)
def another_cp(scene: Scene) -> Question:
    cp, now = questions.in_turn((0.05, 0.002, 0.1, 0.005), scene.turn), scene.tree
    other = scene.study.tree_with(replace(scene.study.settings, cp=cp))
    outcomes = ["Some branches are cut off", "Some branches grow back", "The first split changes"]
    return questions.generated(
        f"At cp {now.settings.cp:g} the tree has {words.size(now)}. What happens at cp {cp:g}?",
        outcomes[other.n_leaves > now.n_leaves],
        outcomes,
        f"cp is the price of a split, and at {cp:g} the tree has {words.size(other)}. "
        "Pruning only removes splits from one large tree; it never alters those that stay.",
    )
