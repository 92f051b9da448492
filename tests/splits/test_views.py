"""Impurity curves, growth, and the page itself without a browser."""

import time
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis.splits.division import MEASURES
from explorer.analysis.splits.growth import Growth
from explorer.analysis.splits.impurity_curves import ImpurityCurves, error_of_guess
from explorer.analysis.splits.thresholds import thresholds_of
from explorer.figures.splits.threshold import WIDTH, ThresholdPicture
from explorer.model.by_hand import HandSplit
from explorer.model.study import Study
from tests.apps import NAMES, start, study_of, words_of
from tests.helpers import dataset, random_table
from tests.splits.test_search import search_of


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_node_lies_on_its_curve_whichever_class_is_p(criterion):
    table = random_table(1, 120, 4)
    tree = explorer.fit(table, "y", criterion=criterion, class_weights={"c1": 3}, cp=0, min_split=6)
    for number in tree.nodes().index:
        for code in range(4):
            curves = ImpurityCurves(tree[number], code)
            assert curves.at(np.array([curves.p]), tree.impurity_name) == pytest.approx(
                [tree[number].impurity]
            )


def test_one_class_against_the_rest_gives_the_textbook_curves():
    curves = ImpurityCurves(explorer.fit(dataset("iris"), "Species").root, 0, against_rest=True)
    heights = [curves.at(np.array([0, 0.25, 0.5, 1]), measure).round(3).tolist() for measure in MEASURES]
    assert heights == [[0, 0.375, 0.5, 0], [0, 0.811, 1, 0], [0, 0.25, 0.5, 0]]
    assert curves.before_and_after("Gini") == pytest.approx((4 / 9, 0))


def test_the_error_of_a_guess():
    cars = dataset("mtcars")
    assert error_of_guess(explorer.fit(cars, "mpg").root, 25) == pytest.approx(((cars.mpg - 25) ** 2).mean())


@pytest.mark.parametrize("n_classes", [0, 3])
def test_each_step_of_growth_is_the_tree_of_that_many_leaves(n_classes):
    table = random_table(2, 200, n_classes)
    settings = {"cp": None, "task": "classification" if n_classes else "regression"}
    growth = Growth(explorer.fit(table, "y", **settings))
    assert growth.last_step > 8
    for step in range(growth.last_step + 1):
        tree = growth.tree_at(step)
        assert str(tree) == str(explorer.fit(table, "y", max_leaves=step + 1, **settings))
        assert tree.prediction_range == growth.tree.prediction_range
        assert growth.impurities[step] == pytest.approx(
            tree.nodes().query("is_leaf").eval("rows * impurity").sum() / 200
        )


@pytest.mark.parametrize(
    "x",
    [
        np.arange(40) * 1e-8,
        1e12 + np.arange(40),
        np.linspace(-1, 1, 40) * 1.7e308,
        *(
            pd.date_range("1990-03-04 05:06", periods=40, freq=step)
            for step in ("s", "7min", "5h", "D", "40D", "3YS")
        ),
        pd.Categorical.from_codes(np.arange(40) // 6, NAMES, ordered=True),
    ],
)
def test_the_picture_spans_any_axis_and_keeps_text_as_text(x):
    table = pd.DataFrame({NAMES[-1]: x, "y": ["<5"] * 18 + ["R&D"] * 22})
    thresholds = thresholds_of(search_of(table, "y", features=[NAMES[-1]]), 0)
    picture = ThresholdPicture(thresholds)
    texts = [text.text for text in ElementTree.fromstring(picture.svg).findall(".//{*}text")]
    assert texts.index(NAMES[-1]) >= 2  # the ticks come first
    assert {"<5", "R&D"} <= set(texts)
    assert "nan" not in picture.svg
    assert 0.4 < picture.across(thresholds.best.threshold) / WIDTH < 0.6


def show(app, **state):
    for key, value in state.items():
        app.session_state[f"splits_{key}"] = value
    assert not app.run().exception, app.exception
    return words_of(app)


@pytest.mark.parametrize(
    "data", ["titanic", "root only", "26 classes", "40 towns", "mostly missing", "dates"]
)
def test_every_view_at_the_root_and_at_a_leaf(data):
    app = start(data, "splits")
    assert "Before any split" in show(app, view="growth", step=0)
    assert "entropy" in show(app, view="criteria")
    assert "node 1 " in show(app, view="impurity")
    leaf = app.session_state["visit"].selected = int(study_of(app).tree.nodes().index[-1])
    assert f"node {leaf} " in show(app)
    for feature in study_of(app).dataset.features:
        assert "stays a leaf" in show(app, view="search", feature=feature.label)


def test_a_trial_threshold_outlives_the_criterion_but_not_the_node():
    app = start("height_weight", "splits")
    assert "Weight < 189" in show(app, feature="Weight", threshold=189.0)
    show(app, view="criteria")
    app.button("splits_use_entropy").click().run()
    assert "= 0.93" in show(app, view="search")
    app.button("splits_to_left").click().run()
    assert "Weight < 189" not in words_of(app)


def test_dates_are_typed_as_dates():
    app = start("dates", "splits")
    app.text_input("splits_threshold_date").set_value("2024-01-11").run()
    assert "day < 2024-01-11 10 rows" in words_of(app)
    app.text_input("splits_threshold_date").set_value("soon").run()
    assert "cannot be read as a date" in app.error[0].value
    assert "day < 2024-01-11 10 rows" in words_of(app)


def choose(app, **choices):
    visit = app.session_state["visit"]
    visit.study = Study(visit.study.source, visit.study.choices.changed(**choices))


def test_a_tree_built_by_hand_opens_on_its_own_splits():
    app = start("titanic", "splits")
    choose(app, hand_splits=(HandSplit("", "pclass", levels=("2nd",)), HandSplit("y", "age", 30.0)))
    words = show(app)
    assert "pclass = 2nd 277 rows" in words
    assert "sex = female would win" in words
    app.session_state["visit"].selected = 3
    assert "age < 30 " in show(app)
    assert "not the one you built" in show(app, view="criteria")
    assert "Split 2 of 2" in show(app, view="growth", step=2)


def test_class_weights_enter_the_arithmetic():
    app = start("titanic", "splits")
    choose(app, class_weights=(("survived", 2.0),))
    words = show(app)
    # 339 women lived and 127 died.
    assert "Gini = 1 − (127/805)² − (678/805)²" in words
    assert "died 1 and survived 2" in words


def test_pause_plays_no_further_step():
    app = start("titanic", "splits")
    long_ago = time.monotonic() - 60
    assert "Split 2 of 3" in show(app, view="growth", step=1, playing=long_ago)
    app.button("splits_play").click()
    assert "Split 2 of 3" in show(app, playing=long_ago)
    assert app.button("splits_play").label == "Play"
