"""Why one tree is fragile, and how many trees make up for it."""

from collections import Counter

import numpy as np

from explorer.analysis.scoring.scores import Measure, out_of_fold
from explorer.analysis.stability import forest_words
from explorer.analysis.stability.deletion import Deletion
from explorer.analysis.stability.influence import row_influence
from explorer.lessons import questions, words
from explorer.lessons.lesson import Lesson, Question, Scene, Setup
from explorer.lessons.setups import IRIS, PETAL_AXES, PETALS
from explorer.model.numbers import count_text, list_text, percent_text
from explorer.model.study import Study

_ROW = 84
instability = Lesson("instability", "Instability", "Delete one flower, and get another tree.")


def _rows_that_matter(study: Study) -> list[int]:
    """Those whose deletion changes a split, as users count them."""
    ranking = study.memory.get("row influence", lambda: row_influence(study.tree, study.dataset.table))
    return sorted(ranking.index[ranking["structure_change"] != "none"] + 1)


@instability.step("boundaries", PETALS, node=6)
def before(scene: Scene) -> str:
    flower, leaf = scene.study.dataset.table.loc[_ROW - 1], scene.tree[6]
    return (
        f"This tree looks settled, with {words.size(scene.tree)} for {scene.tree.root.rows} flowers. Row {_ROW} is a "
        f"{flower['Species']} with petals {flower['Petal.Length']:g} by {flower['Petal.Width']:g}, one of "
        f"{leaf.rows} rows in the lit leaf. What if nobody had picked it?"
    )


@instability.step("instability", PETALS, deleted=(_ROW,), views={"instability_show": "maps"})
def one_row(scene: Scene) -> str:
    deletion = scene.deletion()
    if not deletion.rows:
        return "Nothing is deleted now, so the two sides agree. Click a point on a map to delete its row."
    return (
        f"Without {deletion.rows_text}, the same settings give {words.size(deletion.after)}, against "
        f"{deletion.before.n_leaves} before. That changes {deletion.shift.text}. "
        "Choose “Trees” to compare the splits, or click other points to delete them too."
    )


@instability.step("instability", PETALS, views={"instability_view": "influence"})
def few_rows(scene: Scene) -> str:
    rows = _rows_that_matter(scene.study)
    return (
        f"Here each of the {scene.tree.root.rows} rows has been deleted in turn. Only {len(rows)} of them change any "
        f"split: rows {list_text([*map(str, rows)])}. Each lies at the edge of its species, facing another. "
        "Click one to see the tree without it."
    )


@instability.step(
    "instability", IRIS, views={"instability_view": "bootstrap", "instability_part": "boundaries"}
)
def resamples(scene: Scene) -> str:
    bootstrap, node = scene.bootstrap(), scene.tree[3]
    share = percent_text(bootstrap.comebacks[node.place])
    return (
        f"Another field trip would bring other flowers, which {len(bootstrap.resampled)} resamples of the rows "
        f"imitate. Red lines are their trees' boundaries, and only {share} of those trees make their second split "
        f"on {node.feature.label} again. Read a split as one good answer, not the only one."
    )


@instability.step("boundaries", PETALS)
def which_row(scene: Scene) -> Question:
    study, table = scene.study, scene.study.dataset.table
    row = questions.in_turn(_rows_that_matter(study), scene.turn)
    extremes = table["Petal.Length"].idxmin() + 1, table["Petal.Length"].idxmax() + 1

    def option(number: int) -> str:
        length, width = table.loc[number - 1, list(PETAL_AXES)]
        return f"Row {number}, petals {length:g} by {width:g}"

    deletion = Deletion.of(study.tree, study.dataset, (row - 1,))
    return questions.generated(
        "Find these flowers on the map. Deleting which one changes a split?",
        option(row),
        map(option, extremes),
        f"It lies where two species face each other, and the extremes do not. {deletion.sentence}",
    )


MOONS, _AXES = Setup("moons"), ("x1", "x2")
forest = Lesson("forest", "From a tree to a forest", "Many shaky trees make one steady vote.")


def forest_and_tree(scene: Scene) -> str:
    return forest_words.errors_sentence(
        scene.forest(), Measure.of(scene.study), out_of_fold(scene.study).error
    )


@forest.step("forest", MOONS, views={"forest_view": "members"}, axes=_AXES)
def members(scene: Scene) -> str:
    times = scene.forest().recipe.times_drawn(0, scene.tree.root.rows)
    return (
        "A random forest grows each tree on its own resample of the rows, and lets each split try only some of the "
        "features. "
        f"The first tree drew {np.count_nonzero(times):,} of the {len(times):,}, and never saw the rest. "
        "Open a few more trees: each overfits in its own way."
    )


@forest.step("forest", MOONS, views={"forest_trees": 3}, axes=_AXES)
def voting(scene: Scene) -> str:
    return (
        f"The trees vote, and this forest has {count_text(scene.forest().n_trees, 'voter')}. Drag “Trees” to the "
        "right. Quirks that only one tree has are outvoted, and the boundary grows smoother."
    )


@forest.step("forest", MOONS, axes=_AXES)
def out_of_bag(scene: Scene) -> str:
    return f"Each row can be tested on the trees that never drew it: “out of bag”. {forest_and_tree(scene)}"


@forest.step("forest", PETALS, views={"forest_view": "delete"}, deleted=(_ROW,))
def steadier(scene: Scene) -> str:
    deletion = scene.deletion()
    deleted = f"Deleting {deletion.rows_text} changes" if deletion.rows else "Deleting nothing changes"
    return (
        f"{deleted} {deletion.shift.text} of the single tree; compare the forest on the right. About a third of its "
        "trees never draw any given row, and the rest seldom all move the same way. "
        "The price is that there is no longer one diagram to read."
    )


@forest.step("forest", MOONS, views={"forest_trees": 5}, axes=_AXES)
def why_random(scene: Scene) -> Question:
    return Question(
        "Why does a random forest let each split try only some of the features?",
        "So that its trees make different mistakes",
        ("So that each tree is more accurate", "So that no tree overfits"),
        "Each tree tends to get a little worse. But a vote cancels only the mistakes that the trees do not share.",
    )


@forest.step("forest", MOONS, views={"forest_trees": 5}, axes=_AXES)
def count_votes(scene: Scene) -> Question:
    table, voters = scene.study.dataset.table, scene.forest().members[:5]
    votes = np.array([member.predict(table) for member in voters]).T
    # The rows on which the first tree is outvoted come first.
    rows = np.argsort((votes == votes[:, :1]).sum(axis=1), kind="stable")
    row = int(questions.in_turn(rows[:20].tolist(), scene.turn))
    winner, count = Counter(sorted(votes[row])).most_common(1)[0]
    labels = scene.tree.target.level_labels
    tie = " A tie goes to the first class." if 2 * count == len(voters) else ""
    return questions.generated(
        f"For row {row + 1}, the first trees say {list_text(list(votes[row]))}. What do they predict together?",
        winner,
        [*labels, "Nothing, unless all agree"],
        f"Every tree has one vote, and {winner} gets {count} of {len(voters)}.{tie}",
    )
