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


@pytest.fixture
def sheet(browser, server, request):
    """A fresh page. Any console error, or a request to another host, fails the test."""
    context = browser.new_context(**getattr(request, "param", {}))
    page, faults = context.new_page(), []

    def on_console(message):
        # Chromium logs every refusal by the service, which the page shows as it should.
        if message.type == "error" and "status of 422" not in message.text:
            faults.append(message.text)

    page.on("console", on_console)
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: server.url in sent.url or faults.append(sent.url))
    yield Sheet(page, server.url)
    context.close()
    assert faults == []
