"""This checkout's speed beside another's. Run `python -m benchmarks.against FOLDER`.

Each runs in a process of its own, and they take turns at every call, so that a busy moment hits both alike.
"""

import argparse
import multiprocessing
import sys
import time
from pathlib import Path

import numpy as np

ROUNDS = 7


def serve(root, connection):
    sys.path.insert(0, str(root / "solver"))
    import sapper

    assert Path(sapper.__file__).is_relative_to(root)
    for name, arguments, options in iter(connection.recv, None):
        function = getattr(sapper, name)
        if name != "simulate":  # which remembers its guesses
            function(*arguments, **options)
        start = time.thread_time()
        function(*arguments, **options)
        connection.send(time.thread_time() - start)


def rows():
    """A name, how many things each call does, and the calls."""
    from benchmarks.positions import PLAYED, family

    for name in [*PLAYED, "scatter", "lattice"]:
        yield (
            f"`probabilities`, {name}",
            1,
            [("probabilities", position, {}) for position in family(name)[:60]],
        )
    options = {"mines": 99, "strategy": "safest"}
    boards = [
        ["".join(".012345678"[n + 1] for n in row) for row in grid] for grid, _ in family("expert")[::3]
    ]
    yield "`analyze`, expert", 1, [("analyze", [board], options) for board in boards]
    for size, count in [((9, 9, 10), 30), ((30, 16, 99), 30), ((9, 9, 32), 6), ((20, 16, 125), 1)]:
        yield (
            "`generate`, {}x{}/{}".format(*size),
            1,
            [("generate", size, {"seed": n, "time_limit": 30}) for n in range(count)],
        )
    for options in ({"no_guess": False}, {"hardest_rule": "overlap"}):
        calls = [("generate", (9, 9, 10), options | {"seed": n}) for n in range(30)]
        yield "`generate`, 9x9/10, `{}`".format(*options), 1, calls
    for size, strategy, games in [
        ((30, 16, 99), "safest", 100),
        ((30, 16, 99), "lookahead", 5),
        ((16, 16, 40), "lookahead", 25),
        ((9, 9, 32), "lookahead", 20),
        ((9, 9, 10), "lookahead", 100),
    ]:
        plan = dict(
            zip(("width", "height", "mines"), size, strict=True), strategy=strategy, games=games, workers=1
        )
        yield (
            "a game of {}x{}/{}, `{}`".format(*size, strategy),
            games,
            [("simulate", (), plan | {"seed": n}) for n in range(40)],
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="another checkout, such as that of the last release")
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    args, context, connections = parser.parse_args(), multiprocessing.get_context("spawn"), []
    for root in (args.folder.resolve(), Path(__file__).resolve().parents[1]):
        ours, theirs = context.Pipe()
        context.Process(target=serve, args=[root, theirs], daemon=True).start()
        connections.append(ours)

    def seconds(call):
        return [(connection.send(call), connection.recv())[1] for connection in connections]

    print("| Call | There | Here | Times as fast |\n|---|---|---|---|")
    for name, things, calls in rows():
        if args.only in name:
            rounds = 1 if calls[0][0] == "simulate" else ROUNDS
            seconds((*calls[0][:2], calls[0][2] | {"seed": 999} if rounds == 1 else calls[0][2]))
            times = [np.min([seconds(call) for _ in range(rounds)], axis=0) for call in calls]
            there, here = np.mean(times, axis=0) / things * 1e6
            print(f"| {name} | {there:,.0f} µs | {here:,.0f} µs | {there / here:.2f} |", flush=True)
    for connection in connections:
        connection.send(None)


if __name__ == "__main__":
    main()
