"""Photograph the web page for the README: python -m scripts.screenshot"""

from pathlib import Path

from tests.live import running_server
from tests.web.browser import Sheet, chromium

TARGET = Path(__file__).parents[1] / "docs" / "images" / "page.png"

if __name__ == "__main__":
    with running_server() as server, chromium() as browser:
        sheet = Sheet(
            browser.new_page(viewport={"width": 1280, "height": 916}, device_scale_factor=1.5), server.url
        )
        sheet.open()
        sheet.page.screenshot(path=TARGET)
