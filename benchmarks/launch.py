"""From the command to the first tree in a browser that is already open."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from explorer.paths import APP_ROOT
from tests.browser import PATIENCE, chromium, serve


def seconds_to_first_tree(browser: Any, checkout: Path) -> float:
    page, start = browser.new_page(), time.perf_counter()
    command = [sys.executable, "-c", "from explorer.launcher import main; main()"]
    with serve(command=command, cwd=checkout, quiet=True) as address:
        page.goto(address)
        page.locator('[data-node="1"]').wait_for(timeout=PATIENCE)
        seconds = time.perf_counter() - start
        page.locator('[data-test-script-state="notRunning"]').wait_for(timeout=PATIENCE)
    page.close()
    return seconds


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every launch would compile every module again
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        # A copy without its caches has to compile, as a new installation does.
        skipped = shutil.ignore_patterns("__pycache__", ".*cache", ".git", ".venv", "tests", "docs")
        checkout = shutil.copytree(APP_ROOT, Path(folder) / "copy", ignore=skipped)
        first, *later = (seconds_to_first_tree(browser, checkout) for _ in range(4))
    print(f"launch to first tree: {statistics.median(later):.1f} s; the first launch ever: {first:.1f} s")


if __name__ == "__main__":
    main()
