import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from sapper.runtime.interrupts import on_interrupt, raise_outside_kernels

# Ctrl-C arrives just as a kernel asks Python for the class of the named tuple that it returns.
INTERRUPTED_KERNEL = """
import collections, signal, sys, time
import numba
from sapper.runtime.interrupts import on_interrupt, raise_outside_kernels

Pair = collections.namedtuple("Pair", "first second")
kernel = numba.njit(lambda: Pair(1, 2))
kernel()

def interrupt(frame, event, _):
    if frame.f_code.co_name == "_numba_unpickle":
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with on_interrupt(raise_outside_kernels):
        sys.setprofile(interrupt)
        kernel()
        for _ in range(3000):
            time.sleep(0.01)
except KeyboardInterrupt:
    print("interrupted")
"""


def test_ctrl_c_while_a_kernel_returns_is_raised_and_crashes_nothing():
    ended = subprocess.run([sys.executable, "-c", INTERRUPTED_KERNEL], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (0, "interrupted\n"), ended.stderr


def test_only_pythons_own_handler_is_replaced_and_only_by_the_main_thread():
    def inside():
        with on_interrupt(raise_outside_kernels):
            return signal.getsignal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert inside() is raise_outside_kernels
        with ThreadPoolExecutor() as pool:
            assert pool.submit(inside).result() is signal.default_int_handler
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        assert inside() is signal.SIG_IGN
    finally:
        signal.signal(signal.SIGINT, before)
