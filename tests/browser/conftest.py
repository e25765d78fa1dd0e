import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import running_dashboard

TIMEOUT = 60_000
expect.set_options(timeout=TIMEOUT)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on the PATH, so the browser tests did not run."
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.set_default_timeout(TIMEOUT)
        yield context.new_page()


@pytest.fixture
def serve(browser, tmp_path):
    """Start a fresh `semchange app` with these arguments and an empty data folder."""
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(
            running_dashboard(tmp_path / "home", *arguments)
        )[0]
