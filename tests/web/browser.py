"""Driving the page in the system's Chromium, for the tests and for the README's screenshot."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode
from uuid import uuid4

from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


class Sheet:
    """The page as a player sees it."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.verdict, self.why, self.notices = (
            page.locator(name) for name in ("#verdict", "#why", "#notices")
        )

    def open(self, rows=None, **fields):
        link = "#" + urlencode({"board": "-".join(rows), **fields}) if rows else ""
        # Without a new query, a change of the fragment alone would not load the page afresh.
        self.page.goto(f"{self.url}/?{uuid4()}{link}")
        self.settle()

    def settle(self):
        expect(self.page.locator("#grid")).to_have_attribute("aria-busy", "false", timeout=30_000)

    def cell(self, row, col):
        return self.page.locator("#grid [role=row]").nth(row).locator(".cell").nth(col)

    def labels(self):
        """What a screen reader says of each cell, row by row, once the analysis is in."""
        self.settle()
        script = "rows => rows.map(row => [...row.querySelectorAll('.cell')].map(cell => cell.ariaLabel))"
        return self.page.locator("#grid [role=row]").evaluate_all(script)

    def marked(self, name):
        """The indices, in row order, of the cells with this mark."""
        self.settle()
        return self.page.locator(f"#grid .cell.{name}").evaluate_all(
            "cells => cells.map(c => +c.id.slice(1))"
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def transfer(self, event, content, kind=None):
        """Paste or drop a text, or the bytes of a file of this media type."""
        self.page.evaluate(
            """([event, content, type]) => {
                const data = new DataTransfer();
                if (type) data.items.add(new File([new Uint8Array(content)], "board", { type }));
                else data.setData("text/plain", content);
                const Event = event === "paste" ? ClipboardEvent : DragEvent;
                document.body.dispatchEvent(
                    new Event(event, { clipboardData: data, dataTransfer: data, bubbles: true }));
            }""",
            [event, list(content) if kind else content, kind],
        )
