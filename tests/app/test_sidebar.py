"""Each control reaches the engine, and bad input changes nothing."""

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.data.catalogue import EXAMPLES
from explorer.data.source import example_source
from tests.apps import start, study_of, upload, words_of
from tests.helpers import ROOT, dataset


def button(app, label):
    return next(button for button in app.button if button.label == label)


def test_it_opens_on_the_iris_tree():
    assert str(study_of(start()).tree) == str(explorer.fit(dataset("iris"), "Species"))


def test_every_control_reaches_the_fit_and_reset_undoes_them():
    app, table = start("titanic"), dataset("titanic")
    default, settings = str(study_of(app).tree), {"cp": 0.02}
    for kind, key, value, meaning in [
        ("number_input", "cp", 0.001, {"cp": 0.001}),
        ("number_input", "min_split", 6, {"min_split": 6}),
        ("number_input", "min_leaf", 4, {"min_leaf": 4}),
        ("segmented_control", "criterion", "entropy", {"criterion": "entropy"}),
        ("selectbox", "class_weights", "Balanced", {"class_weights": "balanced"}),
        ("number_input", "max_surrogates", 0, {"max_surrogates": 0}),
        ("slider", "max_depth", 5, {"max_depth": 5}),
        ("toggle", "prune", False, {"cp": None}),
        ("multiselect", "features", ["age", "sex"], {"features": ["sex", "age"]}),
        ("number_input", "max_leaves", 6, {"max_leaves": 6}),
    ]:
        before = str(study_of(app).tree)
        getattr(app, kind)(key).set_value(value).run()
        settings |= meaning
        assert before != str(study_of(app).tree) == str(explorer.fit(table, "survived", **settings)), key
    button(app, "Reset settings").click().run()
    assert (str(study_of(app).tree), app.slider("max_depth").value) == (default, 30)


def test_custom_class_weights():
    app = start("titanic")
    app.selectbox("class_weights").set_value("Custom").run()
    app.number_input("class_weight_1").set_value(3).run()
    assert study_of(app).tree.root.risk == 809
    app.number_input("class_weight_1").set_value(-1).run()
    assert "weight cannot be" in app.error[0].value
    assert (study_of(app).tree.root.risk, app.number_input("class_weight_1").value) == (809, 3)


def test_numbers_as_classes_are_announced_and_can_be_changed():
    app = start(b"x,y\n1.5,0\n2.5,0\n3.5,1\n4.5,1\n")
    assert "(0 and 1) are taken as classes" in words_of(app)
    app.segmented_control("task").set_value("regression").run()
    assert study_of(app).tree.root.value == 0.5


@pytest.mark.parametrize(
    "content",
    [b"", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, b"x,y\n1,a\n2,a\n3,a\n"],
    ids=["empty", "binary", "one value"],
)
def test_a_bad_file_leaves_the_data_and_settings(content):
    app = start("titanic")
    app.slider("max_depth").set_value(2).run()
    before = study_of(app)
    upload(app, content)
    assert app.error and not app.exception
    assert study_of(app) is before


@pytest.mark.parametrize(
    ("kind", "key", "value", "cause"),
    [
        ("segmented_control", "task", "regression", "does not hold numbers"),
        ("multiselect", "features", [], "no feature"),
    ],
)
def test_an_impossible_choice_is_refused_and_its_control_goes_back(kind, key, value, cause):
    app = start()
    before, shown = study_of(app), getattr(app, kind)(key).value
    getattr(app, kind)(key).set_value(value).run()
    assert cause in app.error[0].value
    assert study_of(app) is before and getattr(app, kind)(key).value == shown


def test_a_root_says_why_and_offers_the_cure():
    app = start("root only")
    assert "It has 4 rows, and the fewest rows to split is 20" in words_of(app)
    button(app, "Allow small nodes").click().run()
    assert study_of(app).tree.root.feature.name == "u"

    row = np.arange(1000)
    upload(
        app,
        pd.DataFrame({"x": row / 7, "y": np.where((row >= 880) & (row % 4 == 0), "rare", "usual")})
        .to_csv(index=False)
        .encode(),
    )
    assert "97% of rows in one class" in words_of(app)
    button(app, "Balance the classes").click().run()
    assert study_of(app).tree.n_leaves > 1


def test_every_shipped_file_is_offered_and_read_as_pandas_reads_it():
    files = {name for example in EXAMPLES.values() for name in (example.file, example.test_file) if name}
    assert files == {path.name for path in (ROOT / "datasets").glob("*.csv")}
    for key, example in EXAMPLES.items():
        if example.file:
            ours = study_of(start(key))
            settings = {"features": ours.choices.features} | example.choices
            plain = explorer.fit(dataset(example.file.removesuffix(".csv")), example.target, **settings)
            assert str(ours.tree).lower() == str(plain).lower()
            assert not ours.source.file.reading.questions, key


@pytest.mark.parametrize("key", [key for key, example in EXAMPLES.items() if example.generate])
def test_generators_follow_their_controls(key):
    table = example_source(key).table
    assert table.equals(example_source(key).table)
    assert not table.equals(example_source(key, seed=2).table)
    assert not table.equals(example_source(key, noise=0.5).table)
    assert len(example_source(key, rows=50).table) == 50


def test_the_diagonal_rotates_and_the_settings_stay():
    app = start("diagonal")
    app.number_input("cp").set_value(0.0).run()
    assert study_of(app).tree.n_leaves > 4
    for angle, feature in ((0, "x2"), (90, "x1")):
        app.slider("generator_angle").set_value(angle).run()
        tree = study_of(app).tree
        assert (tree.n_leaves, tree.root.feature.name, tree.settings.cp) == (2, feature, 0)


def test_a_refusal_stays_on_its_page_and_the_data_page():
    app = start()
    upload(app, b"a\n1\n2\n")
    assert "single column" in app.run().error[0].value
    assert "single column" in app.switch_page("pages/data.py").run().error[0].value
    assert not app.switch_page("pages/splits.py").run().error
