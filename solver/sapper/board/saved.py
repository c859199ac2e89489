"""A position that is saved whole, as its `/analyze` request."""

from collections.abc import Mapping
from typing import Any

from sapper.errors import InvalidBoardError, InvalidRequestError
from sapper.options import Options, validated

_TOTALS = {"mines", "mines_left", "density"}


def merged(saved: Mapping[str, Any], options: Options) -> Options:
    """The saved options under those that the caller gave. The time limit is always the caller's."""
    if "board" not in saved:
        raise InvalidBoardError('A JSON object is read as a saved position, and this one has no "board".')
    try:
        own = _given(validated(Options, {name: saved[name] for name in saved if name != "board"}))
    except InvalidRequestError as error:
        raise InvalidBoardError(f"The saved position is no valid request: {error}") from None
    given = _given(options)
    if given.keys() & _TOTALS:
        own = {name: own[name] for name in own.keys() - _TOTALS}
    elif given.get("open_edges"):
        # As in a header, the total is for the whole board, which a crop sets aside.
        own = {name: own[name] for name in own.keys() - {"mines", "mines_left"}}
    if own.get("open_edges") and "open_edges" not in given and given.keys() & {"mines", "mines_left"}:
        raise InvalidRequestError(
            "The saved position is a crop, which has no total. Give density, "
            "or an empty open_edges to take it as a whole board."
        )
    return validated(Options, own | given | {"time_limit": options.time_limit})


def _given(options: Options) -> dict[str, Any]:
    names = options.model_fields_set & Options.model_fields.keys()
    return {name: value for name in names if (value := getattr(options, name)) is not None}
