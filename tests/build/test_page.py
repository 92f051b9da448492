import json
import sqlite3

import pandas as pd
from streamlit.testing.v1 import AppTest

import explorer
from explorer.export.project import open_project, save_project
from tests.apps import figures_of, start, study_of, words_of


def press(app, label):
    next(button for button in app.main.button if button.label.startswith(label)).click().run()
    assert not app.exception


def component_data(app):
    return " ".join(json.dumps(json.loads(part.proto.json)) for part in app.main.get("bidi_component"))


def test_split_step_prune_and_undo_leave_the_apps_tree_alone():
    app = start("iris", "build")
    before = study_of(app)
    app.selectbox("build_feature_box").set_value("Sepal.Length").run()
    app.number_input("build_threshold_number").set_value(5.0).run()
    press(app, "Split leaf 1")
    assert "Leaf 3 has" in words_of(app)
    press(app, "CART: finish")
    press(app, "Prune node 3")
    assert "Leaf 3 has" in words_of(app)
    press(app, "Undo")
    assert "If Sepal.Length is at least 5" in words_of(app)
    assert study_of(app) is before


def test_a_split_made_again_after_undo_selects_one_of_its_sides():
    app = start("iris", "build")
    for label in ("Split leaf 1", "Undo", "Split leaf 1"):
        press(app, label)
    assert "Leaf 3 has" in words_of(app)


def test_large_type_compares_the_trees_or_the_maps():
    app = start("iris", "build")
    app.toggle("presenting_switch").set_value(True).run()
    press(app, "CART: finish")
    app.segmented_control("build_view_box").set_value("compare").run()
    assert component_data(app).count("<svg") == 2 and not figures_of(app)
    app.segmented_control("build_show").set_value("maps").run()
    assert "<svg" not in component_data(app) and len(figures_of(app)) == 2


def test_the_challenge_hides_cart_until_the_commit():
    app = start("titanic", "build")
    assert "winner" in component_data(app)
    app.toggle("build_challenge").set_value(True).run()
    app.selectbox("build_feature_box").set_value("age").run()
    shown = component_data(app)
    assert not any(hint in shown for hint in ("winner", "best:", "the best", 'class=\\"curve'))
    assert not [button for button in app.main.button if button.label.startswith(("CART", "Best"))]
    press(app, "Split leaf 1")
    press(app, "Commit")
    assert "On the 327 rows that neither tree saw, CART's does better" in words_of(app)


def test_a_hand_built_tree_predicts_exports_and_is_saved_like_any_other():
    app = start("titanic", "build")
    app.selectbox("build_feature_box").set_value("age").run()
    press(app, "Split leaf 1")
    app.toggle("build_use").set_value(True).run()
    press(app, "CART: one step")
    study = study_of(app)
    tree, table = study.tree, study.source.table
    assert (tree.by_hand, tree.root.feature.label, tree.n_leaves, tree.root.rows) == (True, "age", 3, 982)

    database = sqlite3.connect(":memory:")
    table.to_sql("data", database, index=False)
    assert pd.read_sql(explorer.to_sql(tree), database).prediction.tolist() == tree.predict(table).tolist()
    assert str(open_project(save_project(study)).study.tree) == str(tree)

    for page in (
        "tree",
        "splits",
        "boundaries",
        "importance",
        "dependence",
        "pruning",
        "instability",
        "forest",
        "predict",
        "export",
    ):
        app.switch_page(f"pages/{page}.py").run()
        assert not app.exception, page
        assert not app.error, page
    app.slider("max_depth").set_value(1).run()
    assert study_of(app).tree.root.feature.label == "sex"
    app.switch_page("pages/build.py").run()
    app.toggle("build_use").set_value(True).run()
    assert str(study_of(app).tree) == str(tree)


def test_the_second_half_of_a_double_click_does_no_harm():
    def click_twice():
        from functools import partial

        import streamlit as st

        from explorer.ui import state
        from explorer.ui.build import bench

        shown = bench.draft()
        for _ in range(2):
            bench.take_step(shown, partial(shown.cart_step, shown.tree.root))
        st.text(f"{len(bench.draft().splits)} {state.visit().notice}")
        for _ in range(2):
            bench.undo()
        st.text(len(bench.draft().splits))

    app = AppTest.from_function(click_twice, default_timeout=120).run()
    assert [text.value for text in app.text] == ["1 None", "0"]
