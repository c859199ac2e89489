"""The set-up commands, with real pip, on a project whose one dependency comes from a local folder."""

import os
import shutil
import subprocess
import sys
import tarfile
from zipfile import ZipFile

from scripts import environment

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, shutil
def build_editable(folder, config_settings=None, metadata_directory=None):
    return os.path.basename(shutil.copy("project-1-py3-none-any.whl", folder))
"""


def write_wheel(folder, name, metadata=""):
    with ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        info = f"{name}-1.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{metadata}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


def test_a_missing_wheel_is_named_leaves_no_venv_and_an_older_wheel_beats_newer_source(tmp_path):
    scripts, packages, venv = tmp_path / "scripts", tmp_path / "packages", tmp_path / ".venv"
    scripts.mkdir()
    packages.mkdir()
    shutil.copy(environment.__file__, scripts)
    (tmp_path / "pyproject.toml").write_text(PYPROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)
    write_wheel(tmp_path, "project", "Requires-Dist: compiled\n")
    tarfile.open(packages / "compiled-2.tar.gz", "w:gz").close()

    def install(*requirements):
        line = [sys.executable, "-c", f"import environment as e; exit(not e.install(*{requirements}))"]
        offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": packages.as_uri()}
        return subprocess.run(line, cwd=scripts, env=offline, capture_output=True, text=True)

    refused = install(".")
    assert refused.returncode == 1
    assert "compiled" in refused.stderr
    assert f"no wheel for Python {sys.version.split()[0]}" in refused.stderr
    assert not venv.exists()

    write_wheel(packages, "compiled")
    assert install(".").returncode == 0
    assert list(venv.rglob("compiled-1.dist-info"))

    assert f"Delete {venv}" in install(".", "absent").stderr
    assert list(venv.rglob("compiled-1.dist-info"))
