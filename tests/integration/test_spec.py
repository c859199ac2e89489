"""The spec is the application's, and clients made from it work."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from scripts.write_spec import SPEC
from tests.live import running_server

EXAMPLE = SPEC.parents[1] / "examples" / "typescript"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_committed_spec_has_not_drifted(client):
    served = client.get("/openapi.json").json()
    assert json.loads(SPEC.read_text("utf-8")) == served, "Run scripts/write_spec.py."


def test_every_example_in_the_spec_is_answered(client):
    spec, tried = client.get("/openapi.json").json(), 0
    for path, operations in spec["paths"].items():
        body = operations.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json")
        if body:
            for example in spec["components"]["schemas"][body["schema"]["$ref"].split("/")[-1]]["examples"]:
                assert client.post(path, json=example).status_code == 200, (path, example)
                tried += 1
    assert tried


def test_the_reference_page_loads_everything_from_this_server(client):
    links = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    assert any(link.endswith(".js") for link in links)
    for link in links:
        assert re.match(r"docs/", link)
        assert client.get(link).status_code == 200


def test_schemathesis_finds_no_500_and_no_answer_off_the_schema(tmp_path):
    with running_server(max_time_limit=0.5, log_level="warning") as server:
        line = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--seed", "1"]
        line += ["--checks", CHECKS, "--max-examples", "15", "--phases", "examples,coverage,fuzzing"]
        line += ["--suppress-health-check", "all"]
        ended = subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert re.search(r"[1-9]\d* passed", ended.stdout)


@pytest.mark.skipif(not (EXAMPLE / "node_modules").exists(), reason="needs `npm ci` in examples/typescript")
def test_the_typescript_bot_wins_a_game_and_handles_a_422(server):
    line = [shutil.which("npm"), "start", "--", server.url, "1"]
    ended = subprocess.run(line, cwd=EXAMPLE, capture_output=True, encoding="utf-8", timeout=120)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert "Outcome: won" in ended.stdout
    assert "Refused: 422 inconsistent_board at (0, 0) (0, 2)" in ended.stdout
