"""The Python examples run as a user would run them, and docs/bots.md shows them as they are."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "result"), [("bot", r"won ([\d.]+)%"), ("environment", r"won (\d+) of 100")]
)
def test_an_example_wins_most_games_and_is_in_the_docs(tmp_path, name, result):
    script = Path(shutil.copy(ROOT / "examples" / "python" / f"{name}.py", tmp_path))
    ended = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert 65 < float(re.match(result, ended.stdout)[1]) < 100
    code = script.read_text("utf-8").split('"""\n\n', 1)[1]
    assert code in (ROOT / "docs" / "bots.md").read_text("utf-8")
