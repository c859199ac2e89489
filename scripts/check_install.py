"""Installs Sapper outside the checkout, from a built wheel and from a git URL, and uses it there.

Both hold what is committed. Run it in the environment that scripts/test.py makes:

    .venv/bin/python -m scripts.check_install
"""

import json
import os
import shutil
import subprocess
import sys
import venv
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import httpx

from scripts.environment import BIN, ROOT
from tests.live import running_server

# Older pips refuse a requirement whose git URL has no host.
GIT_URL = ROOT.as_uri().replace("file:///", "git+file://localhost/")


def need(holds, what):
    print(f"{'ok' if holds else 'FAILED'}: {what}", flush=True)
    if not holds:
        sys.exit(1)


def source_files():
    listed = subprocess.check_output(["git", "ls-files", "solver", "app"], cwd=ROOT, text=True)
    return {path.partition("/")[2] for path in listed.splitlines()}


def check(requirement, folder):
    venv.create(folder, with_pip=True)
    programs = folder / BIN.name
    subprocess.run([programs / "pip", "install", "--quiet", f"sapper[gym] @ {requirement}"], check=True)
    line = [programs / "sapper", "analyze", "-", "--mines", "1", "--json"]
    printed = subprocess.run(line, input=b"1..", stdout=subprocess.PIPE, check=True).stdout
    need(json.loads(printed)["safe_cells"] == [{"row": 0, "col": 2}], "sapper analyze")
    for example in (ROOT / "examples" / "python").glob("*.py"):
        printed = subprocess.check_output([programs / "python", shutil.copy(example, ".")], text=True)
        need(printed.startswith("won "), example.name)
    line = [programs / "sapper", "simulate", "--strategy", "bot:least_risk", "--play-proven", "--games", "20"]
    need(json.loads(subprocess.check_output([*line, "--json"]))["tally"]["games"] == 20, "sapper simulate")
    with (
        running_server(command=[programs / "sapper"]) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        answer = client.post("/analyze", json={"board": ["1.."], "mines": 1}).json()
        need(answer["safe_cells"] == [{"row": 0, "col": 2}], "sapper serve")
        for path in ("/", "/docs", "/openapi.json"):
            need(client.get(path).status_code == 200, f"GET {path}")


def main():
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as name, chdir(name):
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", GIT_URL], check=True)
        [wheel] = folder.glob("*.whl")
        need(source_files() <= set(ZipFile(wheel).namelist()), "the wheel holds every source and data file")
        for label, requirement in (("wheel", wheel.as_uri()), ("git", GIT_URL)):
            print(f"Installing {requirement}", flush=True)
            check(requirement, folder / label)


if __name__ == "__main__":
    main()
