"""Makes .venv in the checkout and installs Sapper there, with nothing but Python itself."""

import os
import subprocess
import sys
import venv
import zlib
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")

if sys.version_info < (3, 11):  # noqa: UP036 (these scripts run before anything has checked)
    sys.exit(f"Sapper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")


def group(name):
    """The requirements of one of pyproject.toml's dependency groups, which an older pip cannot read."""
    import tomllib

    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"][name]


def install(*requirements):
    """Whether Sapper and these are now installed. It is done once for each state of pyproject.toml."""
    state = zlib.crc32((ROOT / "pyproject.toml").read_bytes() + repr((str(ROOT), requirements)).encode())
    done = VENV / f"installed-{state:08x}"
    if done.exists():
        return True
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    print(f"Installing {' '.join(requirements)} in {VENV}. This can take a few minutes.", flush=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--editable", *requirements], cwd=ROOT).returncode:
        return False
    done.touch()
    return True


def become(*command):
    """Hand this process over to the command, so that signals reach it. Windows can only wait for it."""
    if os.name != "nt":
        os.execv(command[0], command)
    process = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):  # the console gave Ctrl-C to the command as well
            sys.exit(process.wait())
