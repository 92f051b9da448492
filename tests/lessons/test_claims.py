"""Every step, as the student sees it, against rpart's figures, hand arithmetic and plain pandas."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import explorer
from explorer.analysis.scoring.validation import seeded_folds
from explorer.analysis.stability.forest import Nursery, Recipe, grown_in_full
from explorer.lessons.course import LESSONS, PLACES
from tests.apps import study_of, words_of
from tests.helpers import dataset
from tests.lessons.taking import card_of, follow, press, scene_for, written

NAMES = [f"{place.lesson.key} {place.number}" for place in PLACES]


class Seen(NamedTuple):
    card: str  # with the feedback, if it asks
    answer: str | None
    page: str
    study: object


@pytest.fixture(scope="module")
def seen():
    """The whole course, from the first step to the last, by pressing Next."""
    app, steps = follow(lesson="parts"), {}
    for name in NAMES:
        assert not app.error, (name, app.error[0].value)
        question, page = app.session_state["course_sitting"].question, words_of(app)
        card = card_of(app) + (f" {question.reason}" if question else "")
        steps[name] = Seen(card, question and question.answer, page, study_of(app))
        press(app, "next")
    assert "Learn how trees work" in words_of(app)
    return steps


def refitted_score(study, **settings):
    """Cross-validation the slow way: a fresh fit for each fold."""
    table, choices, folds = study.dataset.table, study.choices, seeded_folds(study.dataset.sample)
    predicted = table[choices.target].copy()
    settings = {
        name: getattr(choices, name) for name in ("cp", "min_split", "min_leaf", "max_depth")
    } | settings
    for fold in set(folds):
        tree = explorer.fit(table[folds != fold], choices.target, choices.features, **settings)
        predicted[folds == fold] = tree.predict(table[folds == fold])
    return score(study, table[choices.target], predicted)


def as_rpart(study):
    """The mean error by the cp table, for data on which rpart's scaled cp and exact midpoints tell."""
    root, whole = study.tree.root, study.tree_with(replace(study.settings, cp=0.0))
    errors = explorer.cp_table(whole, study.dataset.table).set_index("splits").cv_error
    return errors[study.tree.n_leaves - 1] * root.risk / root.rows


def score(study, truth, predicted):
    if study.tree.is_classifier:
        return f"{np.mean(truth == predicted):.1%}"
    return f"{np.sqrt(np.mean((truth - predicted) ** 2)):.3g}"


def own_score(study):
    table = study.dataset.table
    return score(study, table[study.choices.target], study.tree.predict(table))


def both_scores(study):
    return f"{own_score(study)} on the training rows and {refitted_score(study)} cross-validated"


def n_cuts(table, least=7):
    """Thresholds that leave at least `least` rows on each side."""
    total = 0
    for _, column in table.select_dtypes("number").items():
        below = column.value_counts().sort_index().cumsum()
        total += below.between(least, column.count() - least).sum()
    return total


def best_stump(study):
    table = study.dataset.table
    stump = DecisionTreeClassifier(max_depth=1, min_samples_leaf=7).fit(table[["x1", "x2"]], table["y"]).tree_
    after = np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
    return f"from {stump.impurity[0]:.3f} to {after:.3f}"


def sklearn_leaves(study):
    table = study.dataset.table
    return DecisionTreeClassifier(random_state=0).fit(table[["x1", "x2"]], table["y"]).get_n_leaves()


def chequerboard(study):
    table = study.dataset.table
    return f"4 leaves it gets {((table.x1 * table.x2 < 0) == (table.y == 'B')).mean():.1%}"


@cache
def ames():
    """The 1-SE rule, applied by hand to the cp table."""
    table = dataset("ames_train")
    rows = explorer.cp_table(explorer.fit(table, "Sale_Price", cp=0), table).assign(
        leaves=lambda t: t.splits + 1
    )
    best = rows.loc[rows.cv_error.idxmin()]
    return rows, best, rows[rows.cv_error <= best.cv_error + best.cv_std].iloc[0]


def ames_rmse(row):
    return f"{np.sqrt(row.cv_error * dataset('ames_train').Sale_Price.var(ddof=0)):,.0f}"


def on_test_houses(study):
    test = dataset("ames_test")
    assert study.tree.n_leaves == ames()[2].leaves
    return f"there is {np.sqrt(np.mean((study.tree.predict(test) - test.Sale_Price) ** 2)):,.0f}"


def forest_of(study, n_trees):
    return Nursery(study.dataset, Recipe(grown_in_full(study.settings, study.dataset), 1)).forest(n_trees)


def second_split_again(study):
    trees = Nursery(study.dataset, Recipe(study.settings)).forest(100).members
    asked = [next(node for node in tree.root.children if not node.is_leaf).feature.name for tree in trees]
    return f"only {asked.count('Petal.Width')}% of those trees make their second split on Petal.Width"


def first_votes(study):
    table = study.dataset.table
    return np.array([member.predict(table) for member in forest_of(study, 5).members]).T


def boys_at_five(_):
    share = np.where(dataset("titanic").sibsp < 2.5, 24 / 27, 1 / 20).mean()
    return f"from {share:.0%} at age 5 to {136 / 796:.0%} at 30. For females it is 73%"


def deepest_three(study):
    sine = dataset("noisy_sine")
    groups = [(leaf, y) for leaf, y in sine.y.groupby(study.tree.apply(sine).to_numpy()) if len(y) == 3]
    _, y = max(groups, key=lambda group: int(group[0]).bit_length())
    return "y of {:.2f}, {:.2f} and {:.2f}".format(*y)


def last_step(_):
    return f"{dataset('noisy_sine').query('x >= 8.65').y.mean():.4g}"


# What each card must say: a phrase, or a function of the step's study that works one out.
CLAIMS = {
    "parts 1": ["14 days, 5 No and 9 Yes", "Outlook sends 10 of them left and 4 right"],
    "parts 2": ["10 days when Outlook is Rainy or Sunny", "by Humidity"],
    "parts 3": ["Sunny and Humidity is High, the tree predicts Play = No"],
    "parts 4": ["depth 4, this one has 7 leaves", "14 of the 14"],
    "parts 5": ["Outlook Rainy, Humidity High and Windy TRUE", "Leaf 18 predicts No"],
    "parts 6": ["7 leaves take 6 splits"],
    "impurity 1": ["1 − (10/20)² − (10/20)² = 0.5"],
    "impurity 2": ["10 F and 3 M", "= 0.779", "Gini is 0.355"],
    "impurity 3": ["Weight < 189 costs", "= 0.93", "falls to 0.88"],
    "impurity 4": ["66.2 costs 0.60", "68.25 costs 0.51 and parts 13 people from 7"],
    "impurity 5": ["Gini picks Height < 68.25, entropy picks Height < 68.25", "1 split"],
    "impurity 6": ["6 F and 2 M", "= 0.375"],
    "impurity 7": ["6 F and 2 M", "= 0.811"],
    "greedy 1": [lambda _: f"{n_cuts(dataset('iris'))} of them", "Length < 2.45 ties with Petal.Width < 0.8"],
    "greedy 2": ["50 versicolor and 50 virginica", "Petal.Width < 1.75 wins"],
    "greedy 3": [best_stump],
    "greedy 4": ["depth 2", own_score],
    "greedy 5": [chequerboard],
    "greedy 6": ["54/100 × 0.168 + 46/100 × 0.04253 = 0.11, against 0.126"],
    "greedy 7": ["judges each split alone"],
    "probabilities 1": ["49 versicolor and 5 virginica", "91% and 9%"],
    "probabilities 2": ["3 values for virginica: 0%, 9% and 98%"],
    "probabilities 3": ["6 of its 7 leaves", "rests on 1 flower"],
    "probabilities 4": ["809 died and 500 survived", "0.382"],
    "probabilities 5": ["45/46 = 98%"],
    "probabilities 6": ["A leaf with 1 row and a leaf with 50 rows"],
    "rectangles 1": ["X1 < 10.38", "4 of them part the 5 clusters"],
    "rectangles 2": ["the 5 of them", "10.38 ≤ X1 < 19.96"],
    "rectangles 3": ["At 0° this tree uses 2 leaves"],
    "rectangles 4": ["At 45°", lambda study: f"uses {sklearn_leaves(study)} leaves"],
    "rectangles 5": ["x2 = x1"],
    "overfitting 1": ["16 leaves", both_scores],
    "overfitting 2": ["4 leaves", both_scores],
    "overfitting 3": ["3 leaves", both_scores],
    "overfitting 4": ["16 leaves", both_scores],
    "overfitting 5": [
        lambda study: f"depth 2. That tree gets {refitted_score(study, max_depth=2, cp=None)}",
        lambda study: f"deepest only {refitted_score(study, cp=None)}",
    ],
    "overfitting 6": ["100.0% measures its memory", "50.0% is what guessing gets"],
    "pruning 1": ["over 1% of", "11 leaves for 2,054"],
    "pruning 2": [lambda _: f"{len(ames()[0])} trees, from {ames()[0].leaves.max()} leaves"],
    "pruning 3": [lambda _: "{0.leaves:.0f} leaves, at {0.cv_error:.3f}".format(ames()[1])],
    "pruning 4": [
        lambda _: f"{ames()[2].leaves:.0f} leaves in place of {ames()[1].leaves:.0f}",
        lambda _: f"{ames_rmse(ames()[2])} in place of {ames_rmse(ames()[1])}",
    ],
    "pruning 5": ["876 houses", on_test_houses],
    "pruning 6": [lambda _: f"the two, {ames()[1].cv_error + ames()[1].cv_std:.4f}"],
    "pruning 7": ["11 leaves", "at 0.05 the tree has 4 leaves"],
    "regression 1": ["50 rows with mean 0.146 from 51 with mean 0.178", "0.4794"],
    "regression 2": ["4 steps", both_scores],
    "regression 3": [
        "101 leaves for 101 rows",
        "RMSE is 0 on",
        lambda study: f"{as_rpart(study) ** 0.5:.3g} cross",
    ],
    "regression 4": ["end at x = 10", last_step],
    "regression 5": [deepest_three],
    "regression 6": ["x = 0 to 10", "x = -5", "wave itself is at 0.96"],
    "categories 1": ["pclass = 1st, 2nd, gains 49.65, and sex gains 172.7"],
    "categories 2": ["466 women and girls, 73%", "89% of the 27"],
    "categories 3": ["843 male passengers, 185 have", "658 rows", "age < 9.5"],
    "categories 4": ["sibsp ≥ 3.5", "leaf 10"],
    "categories 5": ["age 4 and sibsp 4", "Leaf 10 predicts died"],
    "categories 6": ["age is at least 9.5"],
    "rescaling 1": ["20 people", "Height < 68.25 and Weight < 209.5"],
    "rescaling 2": [f"Height < {68.25 * 2.54:g}", "20 of the 20"],
    "rescaling 3": ["20 of the 20"],
    "rescaling 4": ["2,380 pounds", "20 of the 20"],
    "rescaling 5": ["13 and 7 people", "68.25 × 2.54"],
    "rescaling 6": ["keep the order"],
    "instability 1": ["3 leaves for 150", "versicolor with petals 5.1 by 1.6, one of 54"],
    "instability 2": ["Without row 84", "4 leaves, against 3", "8 of the 150"],
    "instability 3": ["rows 53, 73, 78, 84 and 99"],
    "instability 4": ["100 resamples", second_split_again],
    "instability 5": ["Deleting row 53", "Petal.Length < 4.85"],
    "forest 1": [
        lambda study: f"drew {(forest_of(study, 1).recipe.times_drawn(0, 300) > 0).sum()} of the 300"
    ],
    "forest 2": ["3 voters"],
    "forest 3": ["With 100 trees", "lower than the single tree's"],
    "forest 4": ["row 84 changes 8 of the 150"],
    "forest 5": ["mistakes that the trees do not share"],
    "forest 6": ["gets 4 of 5"],
    "importance 1": ["Petal.Width leads with 89, ahead of Petal.Length with 81.3"],
    "importance 2": ["scores 54.1"],
    "importance 3": ["only about cyl and hp", "721 against 724"],
    "importance 4": ["wt takes over the root"],
    "importance 5": ["100 × 0.5 − 54 × 0.168 − 46 × 0.0425 ≈ 39."],
    "importance 6": ["No split asks about disp"],
    "dependence 1": ["26.66 mpg. With 6 it is 17.20, and with 8 it is 17.20", "cyl < 5"],
    "dependence 2": ["hp ≥ 192.5, 21 cars drop by 4.85", "other 11", f"drop, {4.85 * 21 / 32:.2f}"],
    "dependence 3": ["flat at 20.09"],
    "dependence 4": [boys_at_five],
    "dependence 5": ["7 of the 32 have hp ≥ 192.5", "25 in leaf 5 (18.26) and 7 in leaf 4 (13.41)"],
    "dependence 6": ["correlation of -0.85"],
    "when 1": [
        "at most 2 questions",
        f"{152 / 344:.1%} for guessing",
        lambda study: f"{1 - as_rpart(study):.1%}",
    ],
    "when 2": ["lower than the single tree's"],
    "when 3": [
        lambda _: f"{n_cuts(dataset('ames_train').drop(columns='Sale_Price')):,} thresholds",
        "2,054 × 79",
    ],
    "when 4": ["after 3 questions", "more than 4", "21 nodes"],
    "when 5": ["11 leaves", "10 halvings"],
    "when 6": ["a few rules"],
}

# What the page beside the card must say, which shows that the step opened the right view.
ON_THE_PAGE = {
    "parts 2": "Node 2",
    "impurity 2": "Gini 0.355, entropy 0.779",
    "impurity 3": "9/20",
    "impurity 4": "11/20",
    "impurity 5": "Entropy: 2 leaves",
    "greedy 2": "Petal.Width < 1.75 wins",
    "probabilities 1": "leaf 6",
    "rectangles 1": "Split 1 of 4",
    "rectangles 2": "Leaf 6",
    "overfitting 4": "None of the others clearly overfits",
    "overfitting 5": "“Greatest depth” at 2",
    "pruning 3": "This is the best tree",
    "pruning 4": "This is the simplest tree",
    "regression 1": "0.4794",
    "categories 3": "185 rows without age",
    "categories 4": "surrogate",
    "instability 2": "Petal.Length < 4.85",
    "instability 3": "5 change a split",
    "instability 4": "100 resamples",
    "forest 1": "Tree 1 has",
    "forest 2": "3 trees",
    "forest 4": "row 84",
    "importance 2": "Sepal.Length earns 54.1",
    "importance 3": "disp earns 721",
    "dependence 1": "As cyl passes 5",
    "dependence 2": "thin lines",
    "dependence 3": "disp ranks second",
    "dependence 4": "interact",
    "when 4": "leaf 12",
}


@pytest.mark.filterwarnings("ignore:The tree never saw")
def test_every_step_says_what_is_true_and_shows_it(seen):
    """One test, so that the course is taken only once."""
    assert list(CLAIMS) == NAMES
    faults = [
        (name, phrase, step.card)
        for name, step in seen.items()
        for phrase in (claim(step.study) if callable(claim) else claim for claim in CLAIMS[name])
        if phrase not in step.card
    ]
    faults += [
        (name, phrase, seen[name].page)
        for name, phrase in ON_THE_PAGE.items()
        if phrase not in seen[name].page
    ]
    assert not faults

    for key, lesson in LESSONS.items():
        asks = [seen[f"{key} {number + 1}"].answer is not None for number in range(len(lesson.steps))]
        assert asks == sorted(asks) and sum(asks) in (1, 2), key
    for name in ("overfitting 6", "regression 5", "regression 6", "probabilities 5", "dependence 5"):
        shown = [f"{float(number):.2f}" for number in re.findall(r"-?\d+\.\d+", seen[name].page)]
        assert seen[name].answer not in " ".join([seen[name].page, *shown]), f"the page gives {name} away"
    assert seen["pruning 6"].answer.startswith(f"{ames()[2].leaves:.0f} leaves")
    assert seen["overfitting 6"].answer == refitted_score(seen["overfitting 6"].study)
    row = int(re.search(r"For row (\d+)", seen["forest 6"].card)[1])
    assert (
        seen["forest 6"].answer == Counter(first_votes(seen["forest 6"].study)[row - 1]).most_common(1)[0][0]
    )
    before, after = map(float, re.search(r"from (\S+) to (\d+\.\d+)", seen["importance 4"].card).groups())
    assert after <= before


def figures(name, **options):
    """The training and cross-validated scores on a card."""
    found = re.search(r"([\d.]+)%? on the training rows and ([\d.]+)", written(name, **options))
    return float(found[1]), float(found[2])


def test_what_a_step_says_to_try_turns_out_as_promised():
    assert "depth 0, this one has 1 leaf and gets 9 of" in written("parts 4", max_depth=0)
    assert (
        len({scene_for("greedy 3", generator={"seed": seed}).tree.nodes().threshold[1] for seed in (1, 2, 3)})
        == 3
    )
    assert float(own_score(scene_for("greedy 4", max_depth=6).study)[:-1]) > 90
    assert "1 of its 3 leaves, and the smallest rests on 46" in written("probabilities 3", min_leaf=10)
    assert "probability of 0.5." in written("probabilities 4", class_weights="balanced")
    sizes = [scene_for("rectangles 3", generator={"angle": angle}).tree.n_leaves for angle in (0, 10, 45, 90)]
    assert sizes[0] < sizes[1] < sizes[2] and sizes[3] == 2
    assert scene_for("rectangles 4", generator={"rows": 5000}).tree.n_leaves > sizes[2]
    shallow, deep = figures("overfitting 2"), figures("overfitting 2", max_depth=30)
    assert deep[0] - shallow[0] >= 5 and deep[1] - shallow[1] < 2
    assert figures("overfitting 3", min_split=150)[1] < figures("overfitting 3")[1] - 5
    assert figures("regression 3", min_leaf=7)[1] < figures("regression 3")[1]
    assert "keeps 4 leaves" in written("pruning 1", cp=0.05)


def test_the_answers_that_are_reasoned_hold_on_the_data():
    diagonal = scene_for("rectangles 5").study.dataset.table
    assert explorer.fit(diagonal.assign(gap=diagonal.x2 - diagonal.x1), "y", cp=0, min_split=2).n_leaves == 2

    board = scene_for("greedy 7").study.dataset.table
    assert (board.y == "A").groupby(board.x1 < 0).mean().between(0.45, 0.55).all()

    def leaves(table):
        return explorer.fit(table, "Gender", cp=0, min_split=2).apply(table).tolist()

    people = dataset("height_weight")
    weight = people.Weight
    assert leaves(people.assign(Weight=np.log(weight))) == leaves(people)
    assert leaves(people.assign(Weight=weight - weight.mean())) == leaves(people)
    assert leaves(people.assign(Weight=weight / people.Height)) != leaves(people)

    cars, tree = dataset("mtcars"), scene_for("importance 6").tree
    assert tree.predict(cars.assign(disp=2 * cars.disp)).tolist() == tree.predict(cars).tolist()

    flowers, tree = dataset("iris"), scene_for("importance 2").tree
    shuffled = flowers.assign(**{"Sepal.Length": flowers["Sepal.Length"].to_numpy()[::-1]})
    assert tree.predict(shuffled).tolist() == tree.predict(flowers).tolist()

    blank = dataset("titanic").head(1).assign(sex="male", age=np.nan, sibsp=np.nan, parch=np.nan, pclass=None)
    assert written("categories 6").answer.endswith(
        f"node {scene_for('categories 6').tree.apply(blank).item()}"
    )
