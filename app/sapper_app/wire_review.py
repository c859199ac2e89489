"""A review as the JSON of the HTTP contract, which `--json` prints too."""

from sapper.replay.result import Review
from sapper_app import wire


def review_json(review: Review) -> wire.Json:
    moves = [vars(move) | {"opened": wire.cells(move.opened)} for move in review.moves]
    return vars(review) | {"moves": moves, "warnings": wire.notices(review.warnings)}
