import tomllib
from pathlib import Path

from typer.testing import CliRunner

from sapper_app.cli import app


def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.stdout) == (0, f"sapper {project['version']}\n")
