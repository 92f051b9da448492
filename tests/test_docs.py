"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shutil

import pytest

import explorer
from explorer.ui import navigation
from tests.apps import start, words_of
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / name).read_text(), re.S | re.M)


def test_the_python_examples_give_what_is_printed(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks("python.md", "pycon")), {}, "python.md", None, 0
    )
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert tried and not failed


def test_the_reading_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "visits.csv").write_text("size,minutes\nlarge,12\nsmall,-200\nmedium,7\n")
    [example] = blocks("your-data.md", "python")
    exec(example, names := {"explorer": explorer})
    assert names["table"]["size"].max() == "large"
    assert names["table"]["minutes"].isna().tolist() == [False, True, False]


def test_the_project_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests" / "project" / "version_1.tree", "name.tree")
    [example] = blocks("project-file.md", "python")
    exec(example, {})
    assert "1) root" in capsys.readouterr().out


def test_the_example_page_runs_in_the_app(tmp_path, monkeypatch):
    [page] = blocks("architecture.md", "python")
    (path := tmp_path / "depths.py").write_text(page)
    usual = navigation.page_path
    monkeypatch.setattr(navigation, "page_path", lambda name: str(path) if name == "tree" else usual(name))
    assert "at most 2" in words_of(start())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
