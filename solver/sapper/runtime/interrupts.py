"""Ctrl-C in a thread that runs kernels."""

import _thread
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], object] | signal.Handlers

# A kernel calls the first to unpickle its result's type, and crashes the process if that call raises.
# The second runs in finalizers and callbacks of the compiler, where an exception is lost.
_UNSAFE_MODULES = ("numba.core.serialize", "llvmlite.binding")


@contextmanager
def on_interrupt(handler: Handler) -> Iterator[None]:
    """Handle Ctrl-C this way inside the block, unless the program has a way of its own or ignores it."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def raise_outside_kernels(number: int, frame: FrameType | None) -> None:
    """Raise KeyboardInterrupt as Python does, but a moment later if Numba cannot take it now."""
    modules = (str(caller.f_globals.get("__name__")) for caller, _ in traceback.walk_stack(frame))
    if not any(module.startswith(_UNSAFE_MODULES) for module in modules):
        raise KeyboardInterrupt
    threading.Timer(0.001, _thread.interrupt_main, [number]).start()
