"""A project restores the same tree, and a bad one changes nothing."""

import io
import json
import tracemalloc
import zipfile
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

from explorer import InputError
from explorer.data.catalogue import EXAMPLES
from explorer.data.edits import Cell, Edit
from explorer.data.retyping import retyped
from explorer.data.source import example_source
from explorer.export.project import open_project, save_project
from explorer.model.by_hand import HandSplit
from explorer.model.study import Choices, Study
from explorer.paths import OPENING_FILE
from tests.apps import start, study_of, upload

HERE = Path(__file__).parent
SAVED = (HERE / "version_1.tree").read_bytes()
GENERATED = (HERE / "version_1_generated.tree").read_bytes()


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def altered(path, value, data=SAVED):
    """The project with one entry of its manifest set; `...` deletes it."""
    members = members_of(data)
    parent = manifest = json.loads(members["project.json"])
    for step in path[:-1]:
        parent = parent[step]
    if value is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return packed(members | {"project.json": json.dumps(manifest)})


def paths_in(content):
    for key, item in content.items() if isinstance(content, dict) else enumerate(content):
        yield (key,)
        if isinstance(item, dict | list):
            yield from ((key, *path) for path in paths_in(item))


def test_files_of_version_1_still_open():
    study, notice = open_project(SAVED)
    assert notice is None and study.source.title == "Käufe.csv" and len(study.held_out) == 12
    for line in ("2) Preis< 6 33 10 ja", "4) Größe=mittel,groß 23 0 ja", "6) Preis>=9.8 1 0 ja"):
        assert line in str(study.tree)
    assert study.tree.features[0].levels == ("klein", "mittel", "groß")
    assert len(study.source.edits) == 4 and study.source.with_edits(()).table["Preis"][0] != 9.9
    study, notice = open_project(GENERATED)
    assert notice is None and study.tree.by_hand and "7) x1>=0 24 2 B" in str(study.tree)


@pytest.mark.parametrize("key", ["iris", "ames", "diagonal"])
def test_built_in_data_comes_back_as_itself(key):
    source = example_source(key, **({"angle": 20, "noise": 0.1} if key == "diagonal" else {}))
    study = Study(source, Choices.default(source))
    opened = open_project(save_project(study)).study
    assert (opened.source.key, opened.source.controls, str(opened.tree)) == (
        key,
        source.controls,
        str(study.tree),
    )
    assert opened.source.is_as_shipped


def test_every_choice_comes_back():
    source = retyped(example_source("titanic"), "sibsp", "ordered").with_edits(
        (Edit((Cell(2, "age", "3.5"),)),)
    )
    choices = Choices(
        *("sex", "classification", ("age", "sibsp", "survived"), "entropy", None, 7, 3, 5, 9, 1, "balanced"),
        test_share=0.3,
        test_seed=4,
        use_test_file=True,
        hand_splits=(HandSplit("", "age", np.float64(9.5)), HandSplit("n", "survived", None, ("died",))),
    )
    assert all(getattr(choices, field.name) != field.default for field in fields(Choices))
    study = Study(source, choices)
    opened = open_project(save_project(study)).study
    assert (opened.choices, opened.source.digest, str(opened.tree)) == (
        choices,
        source.digest,
        str(study.tree),
    )


def test_the_saved_rows_win_over_a_built_in_set_that_changed_or_went(monkeypatch):
    source = example_source("moons")
    study = Study(source, Choices.default(source))
    saved = save_project(study)
    monkeypatch.setitem(EXAMPLES, "moons", replace(EXAMPLES["moons"], generate=EXAMPLES["xor"].generate))
    for data in (saved, altered(["example"], "gone", saved)):
        opened, notice = open_project(data)
        assert (str(opened.tree), opened.source.example, notice) == (str(study.tree), None, None)


def test_a_project_that_gives_another_tree_says_so():
    assert "not the one that was saved" in open_project(altered(["choices", "max_depth"], 1)).notice


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cannot be unpacked"),
        (SAVED[:-60], "cannot be unpacked"),
        (packed(members_of(SAVED), zipfile.ZIP_BZIP2), "cannot be unpacked"),
        (packed({"data": b"x"}), "no “project.json”"),
        (packed({"project.json": members_of(SAVED)["project.json"]}), "no “data”"),
        (packed({"project.json": "[" * 100_000}), "not valid JSON"),
        (packed({"project.json": "{}"}), "another program"),
        (altered(["version"], 2), "Update Tree Explorer"),
        (altered(["choices", "cp"], "low"), "“cp” cannot be 'low'"),
        (altered(["choices", "cp"], 5), "cp"),
        (altered(["choices", "depth"], 5), "unknown entry, “depth”"),
        (altered(["choices", "target"], ...), "lacks the entry “target”"),
        (altered(["choices", "target"], "Nope"), "no column “Nope”"),
        (altered(["edits", 3, "removed"], [900]), "row 901"),
        (altered(["controls", "rows"], 10**12, GENERATED), "“rows” cannot be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_project_names_its_fault(data, cause):
    with pytest.raises(InputError, match=f"Cannot open “mine.tree”.*{cause}"):
        open_project(data, "mine.tree")


@pytest.mark.parametrize("data", [SAVED, GENERATED], ids=["file", "generated"])
def test_no_slip_of_the_hand_or_the_disk_gives_a_traceback(data):
    rng, values = (
        np.random.default_rng(0),
        [..., None, -1, 1e300, "", "x", "\ud800", [], [[]], {"a": 1}, True],
    )
    paths = paths_in(json.loads(members_of(data)["project.json"]))
    mangled = [altered(path, values[rng.integers(len(values))], data) for path in paths]
    mangled += [data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :] for at in range(0, len(data), 41)]
    refused = 0
    for project in mangled:
        try:
            assert str(open_project(project).study.tree)
        except InputError:
            refused += 1
    assert refused > len(mangled) / 2


def test_a_project_that_unpacks_past_the_limit_is_refused_without_unpacking():
    large = packed(members_of(SAVED) | {"data": bytes(30 * 2**20)})
    understated = large.replace((30 * 2**20).to_bytes(4, "little"), (99).to_bytes(4, "little"))
    tracemalloc.start()
    for data, cause in ((large, "more than 1 MB"), (understated, "cannot be unpacked")):
        with pytest.raises(InputError, match=cause):
            open_project(data, max_megabytes=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def test_the_app_opens_projects_and_a_bad_one_changes_nothing(monkeypatch):
    monkeypatch.setenv(OPENING_FILE, str(HERE / "version_1.tree"))
    app = start()
    before = study_of(app)
    assert (app.selectbox("target").value, app.number_input("min_split").value) == ("Kauf", 4)
    for name, data in (("cut.tree", SAVED[:200]), ("renamed.zip", altered(["version"], 9))):
        upload(app, data, name)
        assert "Cannot open" in app.error[0].value and study_of(app) is before
    upload(app, GENERATED, "renamed.zip")
    assert not app.exception and study_of(app).tree.by_hand
