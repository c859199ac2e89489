"""ms-toollib, in a capped process of its own, since it can abort or take gigabytes."""

import multiprocessing
import resource
import time

import numpy as np

_MEMORY = 4 << 30
_HIDDEN = 10  # in the peer's boards


def _serve(connection):
    import ms_toollib

    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    connection.send("ready")
    while True:
        name, arguments, repeats = connection.recv()
        times = []
        while len(times) < repeats and sum(times) < 0.2:
            start = time.perf_counter()
            result = (name if callable(name) else getattr(ms_toollib, name))(*arguments)
            times.append(time.perf_counter() - start)
        connection.send((min(times), result))


class Peer:
    def __enter__(self):
        self._connection, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("spawn").Process(target=_serve, args=[theirs])
        self._process.start()
        theirs.close()
        self._connection.recv()
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.join()

    def call(self, name, *arguments, repeats=1, limit=5):
        """The best time in seconds and the result, or the limit and None if the peer did not finish."""
        self._connection.send((name, arguments, repeats))
        try:
            if self._connection.poll(limit):
                return self._connection.recv()
        except EOFError:
            pass
        self.__exit__()
        self.__enter__()
        return limit, None

    def probabilities(self, grid, mines, repeats):
        board = np.where(grid < 0, _HIDDEN, grid).tolist()
        seconds, result = self.call("cal_probability_onboard", board, mines, repeats=repeats)
        return seconds, result and np.array(result[0])
