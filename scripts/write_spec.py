"""Writes openapi/openapi.json from the application. Run it after changing a route or a model."""

import json
from pathlib import Path

from sapper_app.api.app import create_app

SPEC = Path(__file__).parents[1] / "openapi" / "openapi.json"

if __name__ == "__main__":
    SPEC.write_text(json.dumps(create_app().openapi(), indent=2) + "\n", "utf-8", newline="\n")
