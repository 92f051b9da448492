"""A file of new rows comes back whole, with the tree's answers."""

from dataclasses import replace

import pandas as pd
import pytest

from explorer.analysis.predicting.case import Case, Extent
from explorer.analysis.predicting.new_rows import (
    Predictions,
    missing_columns,
    missing_sentence,
    read_new_rows,
)
from explorer.data.reading import ReadOptions
from explorer.data.source import File, example_source, file_source
from explorer.model.study import Choices, Study


def predictions_for(source, data):
    study = Study(source, Choices.default(source))
    return Predictions(study.tree, read_new_rows(source, "new.csv", data, 200), Extent.of(study.dataset))


def trained_on(header, low, high, encoding="utf-8", **options):
    text = "\n".join([header, *[f"{low};a"] * 15, *[f"{high};b"] * 15])
    return file_source(File.read("old.csv", text.encode(encoding), ReadOptions(**options)))


def test_training_file_gets_the_tree_s_own_answers():
    source = example_source("titanic")
    predictions = predictions_for(source, source.file.data)
    whole, tree = predictions.whole(200), predictions.tree
    assert list(whole)[6:] == ["prediction", "P(died)", "P(survived)", "leaf", "rule", "remark"]
    assert whole.prediction.tolist() == tree.predict(source.table).tolist()
    assert whole.leaf.tolist() == tree.apply(source.table).tolist()
    assert whole["P(died)"].tolist() == tree.predict_proba(source.table)["died"].tolist()
    assert set(whole.rule[whole.leaf == 11]) == {"sex = male and age < 9.5 and sibsp < 2.5"}
    assert (whole.remark == "age is blank").equals((whole.age == "") & (whole.sex == "male"))
    assert predictions.sentence().startswith(
        "Of 1,309 rows, the tree predicts died for 816 and survived for 493."
    )


def test_cells_stay_as_typed_and_no_row_or_column_is_lost():
    rows = [
        ["id", "Prediction", "sibsp", "age", "sex", "leaf", "leaf (2)"],
        ["007", "mine", "0", "4.50", "male ", "x", "y"],
        ["", "", "", "", "", "", ""],
        ["=1+1", "", "11", "n/a", "robot", "", ""],
        ["Total", "", "11", "4.5", "", "", ""],
    ]
    whole = predictions_for(example_source("titanic"), "\n".join(map(",".join, rows)).encode()).whole(200)
    assert [list(whole)[:7], *whole.iloc[:, :7].to_numpy().tolist()] == rows
    assert whole["prediction (2)"].tolist() == ["survived", "died", "died", "died"]
    assert whole["leaf (3)"].tolist() == [11, 4, 10, 10]
    assert whole.remark[2] == (
        "sex has a level that its split never saw; age is blank; sibsp is outside the training range"
    )


@pytest.mark.parametrize(
    ("training", "new", "expected"),
    [
        (("x;y", "0,5", "2,25"), "x;id\n1,100;1\n1,900;2", "ab"),
        (("x;y", "13/01/2025", "20/06/2025"), "x,id\n01/12/2025,1\n12/01/2025,2", "ba"),
        (("x;y", "007", "7"), "x,id\n7,1\n007,2", "ba"),
        (("x;y", "NA", "EU"), "x,id\nEU,1\nNA,2", "ba"),
        (("x;y", "1", "3"), "x\n3\n\n1", "baa"),
    ],
)
def test_columns_are_read_as_the_training_file_s_were(training, new, expected):
    assert "".join(predictions_for(trained_on(*training), new.encode()).whole(200).prediction) == expected


def test_an_encoding_that_the_user_chose_carries_over_but_not_to_unicode():
    source = trained_on("x;y", "Brno", "Plzeň", "cp1250")
    source = source.read_again(ReadOptions(encoding="cp1250"))
    for encoding in ("cp1250", "utf-8"):
        assert predictions_for(source, "x;id\nPlzeň;1".encode(encoding)).added().prediction.tolist() == ["b"]


def test_a_row_has_a_remark_exactly_when_its_rule_does_not_explain_it():
    source = example_source("ames")
    table = source.test_file.reading.table.assign(
        Neighborhood=lambda rows: rows.Neighborhood.to_numpy()[::-1]
    )
    study = Study(source, replace(Choices.default(source), cp=0.001))
    file = read_new_rows(source, "new.csv", table.to_csv(index=False).encode(), 200)
    remarks = Predictions(study.tree, file, Extent.of(study.dataset)).added().remark
    cases = (Case(study.tree, cells) for cells in table.head(150).to_dict("records"))
    stood_in = [any(step.rank for step in case.steps) for case in cases]
    assert any(stood_in)
    assert remarks.head(150).str.contains("never saw|blank").tolist() == stood_in


def test_a_missing_column_is_named():
    tree = predictions_for(example_source("titanic"), b"sex,age\nmale,3").tree
    table = pd.DataFrame(columns=["sex", "Age", "pclass"])
    needed, surrogates = missing_columns(tree, table)
    assert (needed, surrogates) == (["age", "sibsp"], ["parch"])
    assert "“age” (it has “Age”) or “sibsp”" in missing_sentence(needed, table)
