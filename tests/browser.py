"""A real server on loopback and a real Chromium, for tests, benchmarks and screenshots."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.helpers import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
LAUNCHER = [sys.executable, "-c", "from explorer.launcher import main; main()"]
PATIENCE = 120_000  # ms; the first fit may have to compile the engine
expect.set_options(timeout=30_000)


@contextmanager
def serve(*arguments, **options):
    """Start the app on a free port and yield its address."""
    with server_process(*arguments, **options) as (address, _):
        yield address


@contextmanager
def server_process(*arguments, command=LAUNCHER, cwd=ROOT, flags=("--no-browser", "--port"), quiet=False):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen([*command, *arguments, *flags, str(port)], cwd=cwd, stdout=log, stderr=log)
        try:
            for _ in range(1200):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.kill()
            server.wait()
            log.seek(0)
            if not quiet:
                print(log.read())


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        yield browser
        browser.close()


class App:
    """One visitor. `page` is Playwright's."""

    def __init__(self, browser, address, path="", dark=False):
        self.address = address
        self.page = browser.new_page(
            viewport={"width": 1366, "height": 768}, color_scheme="dark" if dark else "light"
        )
        self.outside_requests, self.script_errors = [], []
        # Anything addressed elsewhere is recorded and never sent.
        self.page.route(lambda url: not url.startswith(address), self._refuse)
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        self.page.goto(f"{address}/{path}")
        self.page.locator("h1.heading").first.wait_for(timeout=PATIENCE)
        self.settle()

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()

    def settle(self):
        """Wait until the script has stopped running, and stays stopped."""
        self.page.wait_for_timeout(250)
        for _ in range(2):
            self.page.locator('[data-test-script-state="notRunning"]').wait_for(timeout=PATIENCE)
            self.page.wait_for_timeout(100)
        expect(self.page.get_by_test_id("stSkeleton")).to_have_count(0)

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def enter(self, label, value):
        box = self.page.get_by_role("spinbutton", name=label)
        box.fill(str(value))
        box.press("Enter")
        self.settle()

    def click(self, text):
        self.page.get_by_text(text, exact=True).locator("visible=true").first.click()
        self.settle()

    def upload(self, name, content, within=".st-key-upload_area"):
        with self.page.expect_response(lambda response: "upload_file" in response.url):
            file = {"name": name, "mimeType": "text/csv", "buffer": content}
            self.page.locator(f"{within} input[type=file]").set_input_files(file)
        self.settle()

    def go_to(self, title, group=None):
        if group:
            self.page.get_by_test_id("stTopNavSection").filter(has_text=group).click()
        link = self.page.get_by_role("menuitem" if group else "link", name=title, exact=True)
        link.locator("visible=true").first.click()
        self.settle()

    def node(self, number):
        return self.page.locator(f'[data-node="{number}"]')
