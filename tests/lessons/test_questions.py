"""Each generated question, turn after turn, solved from nothing but its own wording and the data."""

import math
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import explorer
from tests.helpers import dataset
from tests.lessons.taking import scene_for, step_named


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"-?\d[\d,]*\.?\d*", text)]


def gini(counts):
    return 1 - sum((count / sum(counts)) ** 2 for count in counts)


def node_gini(question, _):
    return gini(numbers(question.prompt)[1:])


def node_entropy(question, _):
    counts = numbers(question.prompt)[1:]
    return sum(count / sum(counts) * math.log2(sum(counts) / count) for count in counts)


def traced(question, study):
    return study.tree.apply(study.source.table.loc[[numbers(question.prompt)[0] - 1]]).item()


def winning_threshold(question, _):
    flowers = dataset("iris").query("Species != 'setosa'")

    def cost(option):
        feature, _, threshold = option.split()[:3]
        sides = flowers.Species.groupby(flowers[feature] < float(threshold))
        return sum(len(side) * gini(side.value_counts()) for _, side in sides)

    return numbers(min(question.options, key=cost))[0]


def share(question, _):
    counts = {label: int(count) for count, label in re.findall(r"(\d+) (v\w+)", question.prompt)}
    return round(100 * counts[question.prompt.split()[-1][:-1]] / sum(counts.values()))


def mean(question, _):
    return np.mean(numbers(question.prompt)[2:])


def far_away(question, _):
    sine = dataset("noisy_sine")
    return sine.y[sine.x >= 8.65 if numbers(question.prompt)[-1] > 0 else sine.x < 0.75].mean()


def converted(question, _):
    return math.prod(numbers(question.prompt))


def row_that_matters(question, _):
    (row,) = {numbers(option)[0] for option in question.options} & {53, 73, 78, 84, 99}
    return row


def gain(question, _):
    _, *figures = numbers(question.prompt)
    parent, *children = np.reshape(figures, (3, 2)).prod(axis=1)
    return round(parent - sum(children))


def average_mpg(question, _):
    return {4: 26.66, 8: 17.20}[numbers(question.prompt)[0]]


def halvings(question, _):
    return int(numbers(question.prompt)[-1]).bit_length() - 1


SOLVERS = {
    "parts 5": traced,
    "impurity 6": node_gini,
    "impurity 7": node_entropy,
    "greedy 6": winning_threshold,
    "probabilities 5": share,
    "regression 5": mean,
    "regression 6": far_away,
    "categories 5": traced,
    "rescaling 5": converted,
    "instability 5": row_that_matters,
    "importance 5": gain,
    "dependence 5": average_mpg,
    "when 5": halvings,
}


def turns(name, n):
    scene = scene_for(name)
    return scene.study, [step_named(name).write(replace(scene, turn=turn)) for turn in range(n)]


@pytest.mark.parametrize("name", SOLVERS)
def test_each_turn_has_one_right_answer(name):
    study, questions = turns(name, 16)
    for question, following in pairwise(questions):
        solution = pytest.approx(SOLVERS[name](question, study), abs=0.009)
        right = [option for option in question.options if numbers(option)[:1] == [solution]]
        assert right == [question.answer]
        assert len(question.options) > 1 and question.has_others and following != question


def test_a_lower_cp_grows_branches_back():
    for question in turns("pruning 7", 4)[1]:
        cp = numbers(question.prompt)[-1]
        n_leaves = explorer.fit(dataset("ames_train"), "Sale_Price", cp=cp).n_leaves
        assert f"has {n_leaves} leaves" in question.reason
        assert question.answer.endswith("grow back" if cp < 0.01 else "cut off")
