from sapper.errors import SapperError


class InvalidReplayError(SapperError):
    """The replay file is damaged, or of a format that is not read."""

    code = "invalid_replay"
