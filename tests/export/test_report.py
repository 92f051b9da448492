"""The report: what it says, what it keeps back, and how it opens and prints."""

import base64
import html
import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer import InputError
from explorer.data.source import File, example_source, file_source
from explorer.export.report import Report
from explorer.model.by_hand import HandSplit
from explorer.model.study import Choices, Study
from tests.apps import AWKWARD, NAMES, start, words_of

TOPICS = [
    "Diagram",
    "Rules",
    "Scores",
    "Pruning curve",
    "Importance",
    "Partial dependence",
    "Map",
    "Data",
    "Settings",
]
GROWN = {"cp": None, "min_split": 2}


def study(data, **choices):
    if isinstance(data, pd.DataFrame):
        source = file_source(File.read("data.csv", data.to_csv(index=False).encode()))
        return Study(source, replace(Choices.default(source, data.columns[-1]), **choices))
    source = file_source(File.read("data.csv", AWKWARD[data])) if data in AWKWARD else example_source(data)
    return Study(source, replace(Choices.default(source), **choices))


def text_of(report):
    return " ".join(
        html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", report.body, flags=re.S)).split()
    )


def figures_of(report):
    def unpacked(part):
        is_packed = "bdata" in part
        return np.frombuffer(base64.b64decode(part["bdata"]), part["dtype"]).tolist() if is_packed else part

    found = re.findall(r'data-figure="([^"]*)"', report.body)
    return [json.loads(html.unescape(figure), object_hook=unpacked) for figure in found]


def everything_in(report):
    """Text, attributes and unpacked figure data; and every number in them."""
    content = html.unescape(re.sub(r'data-figure="[^"]*"', "", report.body)) + json.dumps(figures_of(report))
    written = re.findall(r"\d+\.?\d*", re.sub(r"(?<=\d),(?=\d{3}\b)", "", content))
    return content, np.array(written, float)


def test_the_iris_report_gives_the_textbook_figures():
    text = text_of(Report.of(study("iris")))
    assert re.search("Cross-validated 92.7% .* Training 96.0% .* Always guessing 33.3%", text)
    assert "#6 Petal.Length ≥ 2.45 and Petal.Width < 1.75 versicolor 54 36% 91%" in text
    assert "Pruning: cp 0.01" in text
    assert "holds no individual rows" in text


@pytest.mark.parametrize("data", AWKWARD)
def test_awkward_data_gets_every_section(data):
    for with_rows in (False, True):
        report = Report.of(study(data), with_rows)
        assert re.findall('<span class="topic">(.*?)<', report.body) == TOPICS + ["Rows"] * with_rows
        assert not re.search(r"\bnan\b|\bNone\b", text_of(report))


def test_a_hand_built_tree_is_called_untested_until_rows_are_held_out():
    splits = (HandSplit("", "Sepal.Length", 5.5),)
    text = text_of(Report.of(study("iris", hand_splits=splits)))
    assert "has not been tested on new rows" in text and "Always guessing 33.3%" in text
    assert "Cross-validated" not in text
    text = text_of(Report.of(study("iris", hand_splits=splits, test_share=0.3)))
    assert "On 45 rows that had no part in fitting" in text and "not been tested" not in text


def test_a_huge_tree_of_many_features_names_what_is_left_out():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(1100, 101)).round(4)).add_prefix("x")
    huge, shares = study(table, max_surrogates=0, **GROWN), []
    text = text_of(Report.of(huge, True, shares.append))
    assert huge.tree.n_leaves > 1000
    for remark in (
        "nodes are folded away",
        "are listed, which cover",
        "more earn less",
        "The tree also splits on",
    ):
        assert remark in text
    assert "the 15 most used of 100 features" in text and "The first 100 of the 1,100" in text
    assert shares == sorted(shares) and shares[0] == 0 and 0.9 < shares[-1] <= 1


def secret_table(task, features):
    """Every number is its own sentinel. Row 0 is the typical row, and rows 1 and 2 are the extremes."""
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.uniform(2e6, 9e6, (201, 4)).round(), columns=["u", "v", "w", "y"])
    table["y"] = (table.u + table.v + table.w + table.y / 5).round()
    for name in table:
        middle = table[name].sort_values().index[100]
        table.loc[[0, middle], name] = table.loc[[middle, 0], name].to_numpy()
    table.loc[1], table.loc[2] = [1234567, 1345678, 1456789, 1567891], [9876543, 9765432, 9654321, 98765432]
    table.insert(0, "who", [f"SECRET{row}" if row % 4 else f"group {row % 8}" for row in range(201)])
    cells = table[[name for name in features if name != "who"] + ["y"] * (task == "regression")].to_numpy()
    if task == "classification":
        table["y"] = np.where(table.y > table.y.median(), "high", "low")
    return table, cells.ravel()


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize(
    ("features", "choices"),
    [(("u", "v", "w"), {"test_share": 0.1}), (("u", "v", "w"), GROWN), (("u",), GROWN), (("who", "u"), {})],
)
def test_no_cell_of_a_row_is_in_the_file_unless_rows_are_asked_for(task, features, choices):
    table, sentinels = secret_table(task, features)
    secret = study(table, task=task, features=features, **choices)

    def leaks(report):
        content, numbers = everything_in(report)
        for figure in figures_of(report):  # an axis reaches 4% beyond its data
            for low, high in (
                axis["range"]
                for axis in figure["layout"].values()
                if isinstance(axis, dict) and "range" in axis
            ):
                numbers = np.append(numbers, [low + (high - low) / 27, high - (high - low) / 27])
        return re.findall(r"SECRET\d+", content) + [
            cell for cell in sentinels if (abs(numbers - cell) < 0.01).any()
        ]

    assert leaks(Report.of(secret)) == []
    assert len(leaks(Report.of(secret, with_rows=True))) > 100


def test_a_split_that_sets_one_row_apart_is_withheld_and_named():
    table = pd.DataFrame({"x": np.arange(30) / 7, "y": [*np.arange(29) % 3, 54321]})
    text = text_of(Report.of(study(table, task="regression", min_split=2)))
    assert "54,321" not in text and "at 1 of the tree's 2 leaves" in text
    with pytest.raises(InputError, match="would give the rows away"):
        Report.of(study(table.head(2)))


def test_consent_to_rows_does_not_pass_to_other_data():
    app = start("play_outside", "export")
    assert "To show it all, include individual rows" in words_of(app)
    app.main.checkbox[0].check().run()
    assert "This report holds individual rows" in app.get("iframe")[0].proto.srcdoc
    app.selectbox("source").set_value("titanic").run()
    assert "This report holds no individual rows" in app.get("iframe")[0].proto.srcdoc


def test_from_a_file_it_draws_offline_keeps_text_as_text_and_fits_the_paper(browser, tmp_path):
    names = [*NAMES, "</script><i id=made>", '"><i id=made>']
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(300, len(names))).round(2), columns=names)
    table["</title><i id=made>"] = np.where(
        table.iloc[:, -3:].sum(axis=1) > 0, "<b>yes</b>", "</script>&amp;"
    )
    (path := tmp_path / "report.html").write_text(Report.of(study(table), True).html(), encoding="utf-8")
    page, requests, errors = browser.new_page(offline=True), [], []
    page.route(re.compile("^http"), lambda route: (requests.append(route.request.url), route.abort()))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(path.as_uri())
    page.wait_for_selector("body[data-drawn]")

    assert (requests, errors, page.locator("#made").count()) == ([], [], 0)
    assert page.locator(".chart > svg").count() == 5
    assert page.title() == "Predicting </title><i id=made>: data.csv"
    assert set(names) < set(page.locator("table.columns td b").all_inner_texts())
    assert {"<b>yes</b>", "</script>&amp;", "<b>bold</b>"} < set(
        page.locator(".chart text").all_text_contents()
    )

    # Not even a picture that was smuggled in would be fetched.
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("new Image().src = 'http://127.0.0.1:9/y'")
    assert requests == []

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 942})  # the narrower of A4 and Letter, and the lower
    boxes = page.locator(".lead, figure, table, .chart svg").evaluate_all(
        "parts => parts.map(part => [part.tagName, part.getBoundingClientRect().toJSON()])"
    )
    assert all(box["right"] <= 703.5 and (name == "TABLE" or box["height"] <= 942) for name, box in boxes)
    page.close()
