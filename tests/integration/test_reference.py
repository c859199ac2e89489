"""`/docs` in a real browser, behind a proxy that serves Sapper under a prefix."""

import re

import pytest

from tests.web.browser import CHROMIUM, chromium

PREFIX = "/games/sapper"


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_try_it_out_works_as_prefilled_behind_a_prefix(server):
    strays = []

    def proxy(route):
        request = route.request
        if not request.url.startswith(f"{server.url}{PREFIX}/"):
            strays.append(request.url)
            return route.abort()
        return route.continue_(url=request.url.replace(PREFIX, "", 1))

    with chromium() as browser:
        page = browser.new_page()
        page.route(re.compile("^http"), proxy)
        page.goto(f"{server.url}{PREFIX}/docs")
        for path in ("/analyze", "/analyze/file", "/read"):
            block = page.locator(".opblock", has=page.locator(f'[data-path="{path}"]'))
            block.locator(".opblock-summary-control").click()
            block.get_by_role("button", name="Try it out").click()
            if path != "/analyze":
                board = {"name": "board.txt", "mimeType": "text/plain", "buffer": b".1.1..."}
                block.locator("input[type=file]").set_input_files(board)
            block.get_by_role("button", name="Execute").click()
            answer = block.locator(".live-responses-table tbody")
            assert answer.locator(".response-col_status").inner_text() == "200", answer.inner_text()
            assert '".1.1..."' in answer.inner_text()
    assert strays == []
