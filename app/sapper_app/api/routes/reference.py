"""`/docs`: Swagger UI, with its files served from here."""

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.staticfiles import StaticFiles


def serve_reference(app: FastAPI) -> None:
    async def reference(request: Request) -> Response:
        # Every address is relative, so the page works behind a proxy that adds a prefix to the path.
        return get_swagger_ui_html(
            openapi_url="openapi.json",
            title="Sapper API",
            swagger_js_url="docs/static/swagger-ui-bundle.js",
            swagger_css_url="docs/static/swagger-ui.css",
            swagger_favicon_url="docs/static/favicon.png",
        )

    app.add_route("/docs", reference, include_in_schema=False)
    app.mount("/docs/static", StaticFiles(packages=[("fastapi_offline", "static")]))
