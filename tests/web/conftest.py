from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.browser import CHROMIUM, Sheet, chromium

expect.set_options(timeout=15_000)


# Playwright runs an event loop in this thread while it lives, which other tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it.")
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def tab(browser):
    """Shared, since starting a renderer takes longer than most tests. The page stores nothing."""
    return browser.new_page()


@pytest.fixture
def sheet(tab, server):
    with watched(tab, server.url) as watching:
        yield watching


@pytest.fixture
def phone(browser, server):
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    with page, watched(page, server.url) as watching:
        yield watching


@contextmanager
def watched(page, url):
    """Any console error, or a request to another host, fails the test."""
    faults = []

    def on_console(message):
        # Chromium logs every refusal by the service, which the page shows as it should.
        if message.type == "error" and "status of 422" not in message.text:
            faults.append(message.text)

    listeners = {
        "console": on_console,
        "pageerror": lambda error: faults.append(error),
        "request": lambda sent: url in sent.url or faults.append(sent.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield Sheet(page, url)
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []
