"""axe-core on our own markup, half the pages in each theme. Streamlit's widgets are not ours to mend."""

import os
import sys
from pathlib import Path

import pytest

from tests.app.test_every_page import PAGES

AXE = Path(sys.prefix) / "node_modules" / "axe-core" / "axe.min.js"
CHECK = """async () => {
  const ours = [...document.querySelectorAll("[data-testid=stHtml], .stBidiComponent")]
  const { violations, passes } = await axe.run(ours, { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] })
  const faults = violations.flatMap(rule => rule.nodes.map(node => [node.html, node.failureSummary]))
  return [faults, passes.length]
}"""


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_no_fault(visit, dark):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "run: npm install --no-save --prefix .venv axe-core@4"
        )
    faults = {}
    for page in PAGES[dark::2]:
        app = visit(f"{page}?data=titanic&node=2", dark=dark)
        app.page.add_script_tag(path=AXE)
        faults[page], n_passed = app.page.evaluate(CHECK)
        assert n_passed
        app.page.goto("about:blank")  # an open page would slow the next
    assert {page: found for page, found in faults.items() if found} == {}
