import asyncio

import httpx

from sapper_app.api.app import create_app


def test_a_bug_is_a_problem_object_that_shows_no_internals():
    app = create_app()

    @app.get("/broken")
    def broken():
        raise RuntimeError("internals")

    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    response = asyncio.run(httpx.AsyncClient(transport=transport, base_url="http://test").get("/broken"))
    assert (response.status_code, response.json()["code"]) == (500, "internal_error")
    assert "internals" not in response.text
