"""The kernel cache, on a package of two small modules that is built as Sapper's is."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sapper.runtime

KERNEL = """
from sapper.constants import STEP
from sapper.runtime.jit import kernel

@kernel
def step(x):
    return x + STEP
"""


@pytest.fixture
def package(tmp_path):
    root = tmp_path / "sapper"
    shutil.copytree(
        Path(sapper.runtime.__file__).parent, root / "runtime", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name, source in {"__init__": "", "constants": "STEP = 1", "kernels": KERNEL}.items():
        (root / f"{name}.py").write_text(source)
    return root


def run(package, before="", **settings):
    """The kernel's result, and whether it was loaded from disk."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    program = f"{before}\nfrom sapper.kernels import step; print(step(1), len(step.stats.cache_hits))"
    done = subprocess.run(
        [sys.executable, "-B", "-c", program],
        cwd=package.parent,
        env=environment | settings,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return tuple(map(int, done.stdout.split()))


def test_a_constant_that_changes_in_another_module_costs_a_compile(package):
    assert [run(package), run(package)] == [(2, 0), (2, 1)]
    (package / "constants.py").write_text("STEP = 5")
    assert run(package) == (6, 0)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_costs_one_compile(package, suffix):
    run(package)
    (file,) = package.glob(f"__pycache__/*.{suffix}")
    content = file.read_bytes()
    middle = len(content) // 2
    file.write_bytes(
        content[:middle] if suffix == "nbi" else content[:middle] + bytes(500) + content[middle + 500 :]
    )
    assert [run(package), run(package)] == [(2, 0), (2, 1)]


def test_with_no_folder_to_write_to_it_still_runs(package):
    (package / "__pycache__").touch()
    blocked = str(package / "__pycache__" / "below")
    assert run(package, XDG_CACHE_HOME=blocked, HOME=blocked, LOCALAPPDATA=blocked) == (2, 0)


def test_a_full_disk_costs_only_the_cache(package):
    full = "import os\ndef full(*_): raise OSError(28, 'No space left')\nos.replace = full"
    assert run(package, full) == (2, 0)
