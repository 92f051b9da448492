"""The Importance page."""

import re

import pytest
from playwright.sync_api import expect

import explorer
from explorer.analysis.features.words import Ranking, credit_rows, feature_sentence, ranking_sentence
from explorer.figures.importance import draw_ranking
from tests.apps import NAMES, start, study_of, words_of
from tests.helpers import dataset


@pytest.fixture(scope="module")
def iris():
    return explorer.fit(dataset("iris"), "Species")


@pytest.mark.parametrize(
    ("scale", "figures"),
    [
        ("raw", ["89", "81.3", "54.1", "36"]),
        ("percent", ["34.2%", "31.2%", "20.8%", "13.8%"]),
        ("top", ["100", "91.4", "60.8", "40.5"]),
    ],
)
def test_the_bars_show_rparts_figures_on_each_scale(iris, scale, figures):
    assert re.findall(r'class="figure">([^<]*)', draw_ranking(Ranking(iris, scale))) == figures


def test_the_sepals_scores_are_explained(iris):
    ranking = Ranking(iris)
    assert "Sepal.Length and Sepal.Width are in no split" in ranking_sentence(ranking)
    assert feature_sentence(ranking, 0) == (
        "Sepal.Length earns 54.1 as a surrogate at nodes 1 and 3. "
        "At node 1 it sends 92% of the rows the same way as Petal.Length."
    )
    # As summary(rpart(Species ~ ., iris)) prints them.
    assert credit_rows(ranking, 0, 1) == [
        ("Node 1, surrogate for Petal.Length: Sepal.Length < 5.45", "50", "0.760", "38")
    ]


def test_each_of_ames_features_has_a_bar_or_is_listed_as_unused():
    app = start("ames", "importance")
    tree = study_of(app).tree
    bars, unused = draw_ranking(Ranking(tree)).split("<b>Unused")
    for name, total in explorer.importance(tree).total.items():
        assert (f'title="{name}\n' in bars, bool(re.search(rf"\b{name}\b", unused))) == (
            total > 0,
            total == 0,
        )
    app.session_state["importance_tab"] = "Figures"
    assert len(app.run().dataframe[0].value) == 79
    assert "2,054 out-of-fold rows" in words_of(app)


def test_names_stay_text():
    html = draw_ranking(Ranking(study_of(start("awkward names")).tree))
    assert "<b>bold" not in html and "&lt;b&gt;bold" in html and NAMES[1] not in html


def test_a_root_says_why_nothing_is_important():
    words = words_of(start("root only", "importance"))
    assert "The tree is only a root" in words and "Unused: u and v." in words


def test_selecting_a_bar_lights_its_nodes_by_mouse_or_keyboard(visit):
    app = visit("importance")
    bars, notes = app.page.locator("button.line"), app.page.locator(".node:has(.mark)")
    expect(notes).to_contain_text(["surrogate 50", "split 39"])
    bars.filter(has_text="Sepal.Length").click()
    expect(notes).to_contain_text(["surrogate 38", "surrogate 16.1"])
    app.page.keyboard.press("ArrowUp")
    expect(notes).to_contain_text(["split 50", "surrogate 31.3"])
    expect(bars.filter(has_text="Petal.Length")).to_be_focused()
