"""How hot loops are compiled: by Numba, cached on disk, and without the GIL."""

import functools
import logging
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from sapper.deadline import clock

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function that Python calls. It checks no bounds, so validate first."""
    # Numba's cache misses a change to a callee in another file, and a stale callee could call a mine
    # safe. Cache files are named after the function, so the name carries the callees' checksum.
    function.__qualname__ += f"_{_checksum(function.__module__):08x}"
    compiled = numba.njit(function, cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    return cast(F, compiled)


def subkernel(function: F) -> F:
    """Compile a function that only kernels call. With no Python entry point it compiles faster."""
    compiled = numba.njit(function, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
    return cast(F, compiled)


@functools.cache
def _checksum(name: str) -> int:
    """Of a module's source and, in turn, of the modules whose kernels it has imported."""
    module = sys.modules[name]
    callees = {value.__module__ for value in vars(module).values() if numba.extending.is_jitted(value)}
    seed = sum(_checksum(callee) for callee in callees - {name})
    return zlib.crc32(Path(str(module.__file__)).read_bytes(), seed % 2**32)


@functools.cache
def _announce() -> None:
    logging.getLogger("sapper").warning(
        "Compiling Sapper's kernels. This takes under a minute, and the result is kept for next time."
    )


class _CompilerWatch(event.Listener):  # type: ignore[misc]
    """Keeps compiling out of time limits, and says why the first answer is slow."""

    def on_start(self, happening: Any) -> None:
        clock.pause()
        if happening.data and happening.data["dispatcher"].__module__.startswith("sapper."):
            _announce()

    def on_end(self, happening: Any) -> None:
        clock.resume()


event.register("numba:compiler_lock", _CompilerWatch())
event.register("numba:compile", _CompilerWatch())
