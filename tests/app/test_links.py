from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from explorer.data.source import example_source
from explorer.export.link import query_of, study_of
from explorer.model.by_hand import HandSplit
from explorer.model.study import Choices, Study
from tests.apps import AWKWARD
from tests.helpers import ROOT


@pytest.mark.parametrize(
    ("key", "controls", "target", "choices"),
    [
        ("iris", {}, None, {}),
        ("iris", {}, "Sepal.Length", {"features": ("Petal.Width", "Species"), "cp": None, "min_leaf": 3}),
        ("titanic", {}, None, {"criterion": "entropy", "class_weights": (("died", 1.0), ("survived", 2.5))}),
        (
            "titanic",
            {},
            None,
            {"hand_splits": (HandSplit("", "sex", None, ("male",)), HandSplit("y", "age", 7.0))},
        ),
        ("mtcars", {}, "cyl", {"task": "regression", "max_leaves": 2, "test_share": 0.25, "test_seed": 7}),
        ("ames", {}, None, {"use_test_file": True, "max_depth": 2, "max_surrogates": 0}),
        (
            "diagonal",
            {"angle": 30, "rows": 500, "noise": 0.1, "seed": 9},
            None,
            {"class_weights": "balanced"},
        ),
    ],
)
def test_a_link_gives_back_the_same_tree(key, controls, target, choices):
    source = example_source(key, **controls)
    study = Study(source, replace(Choices.default(source, target), **choices))
    opened, refused = study_of(query_of(study))
    assert (opened.choices, refused, str(opened.tree)) == (study.choices, [], str(study.tree))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("cp", "-1"),
        ("cp", "nan"),
        ("cp", "7"),
        ("min_split", "many"),
        ("min_leaf", "9" * 400),
        ("max_depth", "31"),
        ("target", "![x](http://127.0.0.1:9/y)"),
        ("task", "regression"),
        ("features", "x1,x1"),
        ("features", "y"),
        ("rows", "999999999"),
        ("noise", "inf"),
        ("test_seed", "-1"),
        ("class_weights", "A:0"),
        ("hand_splits", "[[1]]"),
        ("hand_splits", "[" * 5000),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_value_falls_back_alone(key, value):
    study, refused = study_of({"data": "moons", "criterion": "entropy", key: value})
    assert refused == [key]
    assert query_of(study) == {"data": "moons", "criterion": "entropy"}


def test_the_notice_names_what_was_refused():
    app = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=180)
    app.query_params.update({"data": "nothing", "max_depth": "1", "node": "6"})
    app.run()
    assert "data “nothing” and node “6”" in app.info[0].value
    assert app.slider("max_depth").value == 1


def test_the_address_follows_the_view_and_never_holds_an_upload(visit):
    def query(app):
        return dict(parse_qsl(urlsplit(app.page.evaluate("location.href")).query))

    teacher = visit()
    teacher.choose("Data", "Titanic")
    teacher.enter("Rows to split", 30)
    teacher.node(5).click()
    teacher.go_to("Boundaries", "How it works")
    assert query(teacher) == {"data": "titanic", "min_split": "30", "node": "5"}

    student = visit(teacher.page.url.removeprefix(f"{teacher.address}/"))
    expect(student.page.get_by_role("spinbutton", name="Rows to split")).to_have_value("30")
    assert student.page.locator("h1.heading").inner_text() == teacher.page.locator("h1.heading").inner_text()

    teacher.upload("private.csv", AWKWARD["one feature"])
    assert query(teacher) == {}
    teacher.page.go_back()
    expect(teacher.page.locator("h1.heading")).to_have_text("Predicting y")
    assert query(teacher) == {}
