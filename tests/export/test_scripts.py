"""The scripts that repeat a fit, by running them."""

import os
import shutil
import subprocess
from dataclasses import replace
from functools import cache

import pandas as pd
import pytest

from explorer.data.reading import ReadOptions
from explorer.data.source import File, Source, example_source, file_source
from explorer.export import rpart, scripts
from explorer.model.by_hand import HandSplit
from explorer.model.study import Choices, Study
from tests.apps import AWKWARD
from tests.export.tables import LEVELS, NAMES, deep_table, mixed_table


def study_of(source, target=None, **choices):
    return Study(source, replace(Choices.default(source, target), **choices))


def from_table(table, **choices):
    *features, target = table.columns
    return study_of(Source("table", "table", table), target, features=tuple(features), **choices)


def uploaded():
    """Semicolons, decimal commas, day-first dates, a marker for missing, and types that the user set."""
    table = mixed_table(3, 300, 3, missing=0).set_axis([*"abcdefghi", "y"], axis=1)
    table = table.assign(g=table.g.dt.strftime("%d.%m.%Y"), b=table.b.mask(table.index % 17 == 0, -77))
    options = ReadOptions(missing=("-77",)).with_type("e", "ordered", ("low", "mid", "high", "unused", "top"))
    data = table.to_csv(sep=";", decimal=",", index=False).encode()
    return file_source(File.read("survey.csv", data, options.with_type("c", "category")))


def edited():
    source = example_source("iris")
    return replace(source, table=source.table.drop(index=83))


def every_name():
    rows = pd.RangeIndex(120)
    table = pd.DataFrame({name: (rows * (k + 7)) % 31 for k, name in enumerate([*NAMES, "...", "(weights)"])})
    return table.assign(**{"=y`": [[*LEVELS, "a\r\nc", " ", "-5"][k // 8] for k in rows], "温度": rows})


STUDIES = {
    "iris": lambda: study_of(example_source("iris")),
    "row deleted": lambda: study_of(edited(), features=("Petal.Length", "Petal.Width")),
    "titanic, held out": lambda: study_of(
        example_source("titanic"), test_share=0.3, class_weights="balanced"
    ),
    "own weights": lambda: study_of(example_source("iris"), class_weights=(("virginica", 2.5),)),
    "ames": lambda: study_of(example_source("ames")),
    "generated": lambda: study_of(example_source("moons", seed=5), criterion="entropy", max_depth=3),
    "upload": lambda: study_of(uploaded(), "y", test_share=0.2, min_split=60),
    "every kind": lambda: from_table(mixed_table(4, 300, 0, missing=0), min_split=70, cp=None),
    "blanks": lambda: from_table(mixed_table(5, 300, 2), min_split=80, class_weights="balanced"),
    "every name": lambda: from_table(every_name(), max_depth=1, min_split=60, min_leaf=57),
    "depth 30": lambda: from_table(deep_table(), cp=None, min_split=12, min_leaf=6),
    "depth 0": lambda: study_of(example_source("iris"), max_depth=0),
}


@pytest.mark.parametrize("name", STUDIES)
def test_python_script_gives_the_same_tree(name, tmp_path, monkeypatch, capsys):
    study = STUDIES[name]()
    monkeypatch.chdir(tmp_path)
    (tmp_path / scripts.PARQUET_ROWS).write_bytes(scripts.rows_as_parquet(study))
    names = {}
    exec(scripts.explorer_script(study), names)
    assert capsys.readouterr().out == f"{study.tree}\n"
    pd.testing.assert_frame_equal(names["tree"].nodes(), study.tree.nodes(), check_exact=True)
    assert names["tree"].apply(study.source.table).equals(study.tree.apply(study.source.table))


@cache
def has_rpart():
    return shutil.which("Rscript") and subprocess.run(["Rscript", "-e", "library(rpart)"]).returncode == 0


@pytest.mark.parametrize("name", STUDIES)
def test_r_script_gives_the_same_tree(name, tmp_path):
    if not has_rpart():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("R with rpart is not installed")
    study = STUDIES[name]()
    (tmp_path / rpart.CSV_ROWS).write_bytes(rpart.rows_as_csv(study))
    ending = 'write.csv(tree$frame[c("n", "dev", "yval")], "nodes.csv"); cat(colSums(is.na(rows)), file = "blanks")'
    (tmp_path / "fit.R").write_text(rpart.r_script(study) + ending, encoding="utf-8")
    done = subprocess.run(
        ["Rscript", "fit.R"], cwd=tmp_path, capture_output=True, env=os.environ | {"LC_ALL": "C"}
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")
    blanks = scripts.training_rows(study).isna().sum()
    assert (tmp_path / "blanks").read_text().split() == blanks.astype(str).tolist()
    theirs, ours = pd.read_csv(tmp_path / "nodes.csv", index_col=0).sort_index(), study.tree.structure.nodes
    assert theirs.n.to_dict() == dict(zip(ours["number"], ours["rows"], strict=True))
    assert theirs.dev.to_numpy() == pytest.approx(ours["risk"])
    leaves = ours["left"] == 0
    assert theirs.yval[leaves].to_numpy() == pytest.approx(
        ours["prediction"][leaves] + study.tree.is_classifier
    )


def test_scripts_say_why_they_cannot_repeat_a_tree():
    iris = example_source("iris")
    assert rpart.why_not_rpart(study_of(iris, max_leaves=3)) is None
    assert "no limit on leaves" in rpart.why_not_rpart(study_of(iris, max_leaves=2))
    assert scripts.why_not_explorer(study_of(iris, max_leaves=2)) is None
    by_hand = study_of(iris, hand_splits=(HandSplit("", "Sepal.Width", 3.0),))
    assert "splits yourself" in scripts.why_not_explorer(by_hand)
    assert "splits yourself" in rpart.why_not_rpart(by_hand)
    towns = study_of(file_source(File.read("towns.csv", AWKWARD["40 towns"])))
    assert "for town (over 25 levels)" in rpart.why_not_rpart(towns)
