"""How hot loops are compiled: by Numba, cached on disk, and without the GIL."""

import functools
import gc
import logging
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.types.misc import unliteral

from sapper.runtime.deadline import clock

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function that Python calls. It checks no bounds, so validate first."""
    # Numba's cache misses a change to a callee in another file, and a stale callee could call a mine
    # safe. Cache files are named after the function, so the name carries the callees' checksum.
    function.__qualname__ += f"_{_checksum(function.__module__):08x}"
    return _compiled(function, cache=True, nogil=True)


def subkernel(function: F) -> F:
    """Compile a function that only kernels call. With no Python entry point it compiles faster."""
    return _compiled(function, no_cpython_wrapper=True)


def _compiled(function: F, **options: bool) -> F:
    compiled = numba.njit(function, error_model="numpy", no_cfunc_wrapper=True, **options)
    template_for = compiled.get_call_template
    # Numba would compile a callee once more for each constant that it is called with.
    compiled.get_call_template = lambda types, named: template_for(tuple(map(unliteral, types)), named)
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


class _OffTheClock(event.Listener):  # type: ignore[misc]
    """Keeps compiling, and loading from the cache, out of time limits."""

    def on_start(self, _: Any) -> None:
        clock.pause()

    def on_end(self, _: Any) -> None:
        clock.resume()


class _CompileWatch(event.Listener):  # type: ignore[misc]
    """Says why the first answer is slow, and rests the garbage collector, which would add a tenth."""

    def __init__(self) -> None:
        self._thresholds: list[tuple[int, ...]] = []  # compiling a kernel compiles its callees

    def on_start(self, happening: Any) -> None:
        self._thresholds.append(gc.get_threshold())
        if happening.data["dispatcher"].__module__.startswith("sapper."):
            _announce()
            gc.set_threshold(200_000)

    def on_end(self, _: Any) -> None:
        gc.set_threshold(*self._thresholds.pop())


event.register("numba:compiler_lock", _OffTheClock())
event.register("numba:compile", _CompileWatch())
