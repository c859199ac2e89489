"""How long a new process takes to answer. Run `python -m benchmarks.startup`."""

import argparse
import os
import statistics
import subprocess
import time
from tempfile import TemporaryDirectory

from tests.live import SAPPER, running_server

RUNS = 5


def time_analyze():
    start = time.perf_counter()
    subprocess.run(
        [*SAPPER, "analyze", "-", "--mines", "2"], input=b".1.1...", capture_output=True, check=True
    )
    return time.perf_counter() - start


def time_serve():
    start = time.perf_counter()
    with running_server():
        return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cold", action="store_true", help="also start a server with no compiled kernels")
    cold = parser.parse_args().cold
    time_serve()  # fills the cache of kernels
    print("| From start to | Seconds |\n|---|---|")
    for label, measure in (("`sapper analyze` done", time_analyze), ("`sapper serve` ready", time_serve)):
        print(f"| {label}, median of {RUNS} | {statistics.median(measure() for _ in range(RUNS)):.2f} |")
    if cold:
        with TemporaryDirectory() as empty:
            os.environ["NUMBA_CACHE_DIR"] = empty
            print(f"| `sapper serve` ready, compiling every kernel | {time_serve():.0f} |")


if __name__ == "__main__":
    main()
