"""The page without a browser."""

from tests.apps import figures_of, start, study_of, words_of


def press(app, label):
    next(button for button in app.main.button if button.label == label).click().run()
    assert not app.exception


def figure_of(app):
    return figures_of(app)[0]


def test_a_slice_says_so_moves_to_a_row_and_can_be_fitted_alone():
    app = start("titanic", "boundaries")
    assert "a slice through a typical row: sibsp = 0" in words_of(app)
    assert "263 rows with no age are not drawn" in words_of(app)

    app.number_input("boundaries_row").set_value(2).run()
    assert "a slice through row 2: sibsp = 1" in words_of(app)
    app.number_input("boundaries_row").set_value(5000).run()
    assert "not a training row" in app.error[0].value
    assert "a slice through row 2:" in words_of(app)

    app.session_state["visit"].selected = 10
    assert "is off this slice, since it needs sibsp ≥ 2.5" in words_of(app.run())
    press(app, "Slice through one of its rows")
    assert "off this slice" not in words_of(app)

    before = study_of(app).choices.features
    press(app, "Fit on just these two")
    assert study_of(app).choices.features == ("sex", "age")
    assert "slice" not in words_of(app) and "fitted on sex and age alone" in words_of(app)
    press(app, "Back to 5 features")
    assert study_of(app).choices.features == before


def test_axes_swap_drop_to_one_and_fall_back_for_other_data():
    app = start("iris", "boundaries")

    def titles():
        return [figure_of(app)["layout"][axis]["title"]["text"] for axis in ("xaxis", "yaxis")]

    app.selectbox("boundaries_across").set_value("Petal.Width").run()
    assert titles() == ["Petal.Width", "Petal.Length"]
    app.selectbox("boundaries_up").set_value("").run()
    assert titles() == ["Petal.Width", "Species"]
    app.session_state["boundaries_view"] = "probability"
    app.run().selectbox("boundaries_class_menu").set_value("virginica").run()
    assert "Probability of virginica" in str(figure_of(app))
    app.selectbox("source").set_value("titanic").run()
    assert titles() == ["sex", "age"] and "Probability of survived" in str(figure_of(app))


def test_the_sine_has_its_true_curve_and_is_said_to_stay_flat():
    app = start("noisy_sine", "boundaries")
    assert {"tree", "true curve"} <= {trace.get("name") for trace in figure_of(app)["data"]}
    rows = study_of(app).source.table
    first = rows.y[rows.x < 0.75].mean()
    assert f"stays flat: {first:.4f} for any x below 0" in words_of(app)
    app.selectbox("source").set_value("mtcars").run()
    app.session_state["boundaries_surface"], app.session_state["boundaries_tab"] = "3d", "Regions"
    assert figure_of(app.run())["data"][0]["type"] == "mesh3d"
    assert sorted(app.dataframe[0].value.Rows) == [7, 11, 14]


def test_a_sample_of_points_is_named():
    rows = "".join(f"{k % 97 / 7},{k % 89 / 7},{'ab'[k % 97 > 40]}\n" for k in range(4000))
    words = words_of(start(f"u,v,y\n{rows}".encode(), "boundaries"))
    assert "a random 2,500 of 4,000 rows; the regions are exact" in words
