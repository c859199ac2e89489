"""How hot loops are compiled: by Numba, cached on disk, and without the GIL."""

import functools
import gc
import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types

from sapper.runtime.cache import keep_on_disk
from sapper.runtime.deadline import clock

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function that Python calls. It checks no bounds, so validate first."""
    compiled = _compiled(function, nogil=True, _nrt=True)
    keep_on_disk(compiled)
    return compiled


def subkernel(function: F) -> F:
    """Compile a function that only kernels call. With no Python entry point it compiles faster."""
    return _compiled(function, no_cpython_wrapper=True, _nrt=True)


def inner_loop(function: F) -> F:
    """Compile a subkernel that makes no array. It counts no references, which would cost most of its time."""
    return _compiled(function, no_cpython_wrapper=True, _nrt=False, forceinline=True)


def in_python(function: F) -> F:
    """Run a kernel's own lines in Python. That is faster for one that only makes arrays and passes them on.

    Handing a named tuple of arrays back from compiled code takes about 10 µs.
    """
    return cast(F, function.py_func)  # type: ignore[attr-defined]


def _compiled(function: F, **options: bool) -> F:
    compiled = numba.njit(function, error_model="numpy", no_cfunc_wrapper=True, **options)
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template_for(tuple(map(_widened, given)), named)
    return cast(F, compiled)


def _widened(kind: Any) -> Any:
    """Numba would compile a callee once more for each constant, or width of integer, that it gets."""
    return types.int64 if isinstance(kind, types.Integer) else types.misc.unliteral(kind)


@functools.cache
def _announce() -> None:
    logging.getLogger("sapper").warning(
        "Compiling Sapper's kernels. This takes about a minute, and the result is kept for next time."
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
