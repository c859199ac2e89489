import asyncio
import mimetypes
from pathlib import Path

import httpx

import sapper_app
from sapper_app.api.app import create_app

WEB = Path(sapper_app.__file__).parent / "web"
TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


def test_files_keep_their_types_whatever_the_system_says_and_are_revalidated():
    for suffix in TYPES:
        mimetypes.add_type("text/plain", suffix)  # as a Windows registry can
    transport = httpx.ASGITransport(create_app())

    def get(path):
        return asyncio.run(httpx.AsyncClient(transport=transport, base_url="http://test").get(path))

    for suffix, media_type in TYPES.items():
        response = get(f"/static/{next(WEB.rglob('*' + suffix)).relative_to(WEB).as_posix()}")
        assert response.headers["content-type"].partition(";")[0] == media_type
        assert response.headers["cache-control"] == "no-cache"
    assert get("/").headers["content-type"].startswith("text/html")
