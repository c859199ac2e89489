"""Deals many boards: one for each seed in turn, so that how the work is shared cannot change them."""

from collections.abc import Generator, Iterator

from pydantic import Field

from sapper.errors import TooHardError
from sapper.noguess.generator import Deal, run, seed_of
from sapper.noguess.request import DealMethod, GenerateOptions
from sapper.options import Count, TopologyName, given, known_keywords, validated
from sapper.result import Rule
from sapper.runtime.deadline import Deadline
from sapper.runtime.interrupts import on_interrupt, raise_outside_kernels
from sapper.selfplay.workers import MAX_WORKERS, workers_for

_SEEDS = 2**63
_SECONDS_ALONE = 0.5  # before workers are started, which takes longer than a short run does
_SECONDS_PER_JOB = 0.1


class BulkOptions(GenerateOptions):
    """The boards to deal. `time_limit` is for each of them."""

    count: Count = Field(ge=1)
    workers: int | None = Field(None, ge=1, le=MAX_WORKERS)


@known_keywords
def generate_many(
    width: int,
    height: int,
    mines: int,
    count: int,
    *,
    start: tuple[int, int] | None = None,
    seed: int | None = None,
    no_guess: bool = True,
    hardest_rule: Rule | None = None,
    min_difficulty: float | None = None,
    max_difficulty: float | None = None,
    method: DealMethod = "random",
    topology: TopologyName = "square",
    time_limit: float = 30,
    workers: int | None = None,
) -> Generator[Deal, None, None]:
    """Yield the boards that `generate` deals for `seed`, `seed + 1` and so on, each within `time_limit`.

    They are dealt on `workers` processes, one for each core by default. Closing the generator ends those.
    """
    fields = {"width": width, "height": height, "mines": mines, "count": count, "time_limit": time_limit}
    return deal_many(validated(BulkOptions, fields | given(generate_many, locals())))


def deal_many(asked: BulkOptions) -> Generator[Deal, None, None]:
    """The first boards are dealt here, which refuses a bad request at once and sets the size of a job."""
    first, done, seconds = seed_of(asked), 0, 0.0
    while done < asked.count and (seconds <= _SECONDS_ALONE or asked.workers == 1):
        stopwatch = Deadline()
        with on_interrupt(raise_outside_kernels):
            outcomes = _deal_job(asked, first + done, 1)
        done, seconds = done + 1, seconds + stopwatch.elapsed
        yield from _deals(outcomes)
    if done == asked.count:
        return
    size = 1 + int(_SECONDS_PER_JOB * done / seconds)
    jobs = ((asked, first + n, min(size, asked.count - n)) for n in range(done, asked.count, size))
    with workers_for(asked.workers, None) as run_jobs:
        for outcomes in run_jobs(_deal_job, jobs):
            yield from _deals(outcomes)


def deal_in_time(asked: GenerateOptions, count: int, deadline: Deadline) -> list[Deal]:
    """The same boards in this thread: as many of them as the deadline allows, and at least one."""
    first = seed_of(asked)
    deals = [run(asked, first, deadline, measure_by=deadline)]
    while len(deals) < count:
        try:
            deal = run(asked, (first + len(deals)) % _SEEDS, deadline, measure_by=deadline)
        except TooHardError:
            break
        if deadline.expired:
            break
        deals.append(deal)
    return deals


def _deal_job(asked: GenerateOptions, first: int, count: int) -> list[Deal | TooHardError]:
    """A failure ends the list, so that the boards before it are not lost with it."""
    outcomes: list[Deal | TooHardError] = []
    for seed in range(first, first + count):
        try:
            outcomes.append(run(asked, seed % _SEEDS, Deadline(asked.time_limit), measure_by=Deadline()))
        except TooHardError as error:
            return [*outcomes, TooHardError(f"Seed {seed % _SEEDS}: {error}", error.cells)]
    return outcomes


def _deals(outcomes: list[Deal | TooHardError]) -> Iterator[Deal]:
    for outcome in outcomes:
        if isinstance(outcome, TooHardError):
            raise outcome
        yield outcome
