"""How a simulation can fail once it has begun."""

from sapper.errors import SapperError


class WorkerError(SapperError):
    """A job ended every worker that was given it."""

    code = "worker_failed"
