import os

import pytest

from explorer.ui import progress
from tests.browser import CHROMIUM, App, chromium, serve

progress.SECONDS_TO_PAINT = 0  # tests without a browser have nothing to wait for


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def address():
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, address):
    """Opens a page in Chromium. Afterwards no visit may have crashed, or have asked another host for anything."""
    apps = []

    def open_app(path="", at=address, **options):
        apps.append(App(browser, at, path, **options))
        return apps[-1]

    yield open_app
    for app in apps:
        crashes = app.page.get_by_test_id("stException").count()
        app.page.close()
        assert (crashes, app.script_errors, app.outside_requests) == (0, [], [])
