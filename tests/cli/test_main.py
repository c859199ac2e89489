from typer.testing import CliRunner

import sapper
from sapper_app.cli import app


def test_the_version_is_the_librarys():
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.stdout) == (0, f"sapper {sapper.__version__}\n")
