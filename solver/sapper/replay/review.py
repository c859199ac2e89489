"""Reviewing a whole game: from a `Game`, a layout and its moves, or a replay file."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sapper.board import BoardSource
from sapper.errors import InvalidReplayError, InvalidRequestError, TooHardError
from sapper.game.game import Game, GameMove
from sapper.game.layouts import Layout, read_layout
from sapper.options import TopologyName, known_keywords, validated
from sapper.replay import words
from sapper.replay.formats import MAX_REPLAY_BYTES, read_replay
from sapper.replay.judging import Judge
from sapper.replay.mouse import Mouse
from sapper.replay.recording import Recording, damaged
from sapper.replay.request import GameRecord, MoveRequest, ReviewOptions
from sapper.replay.result import Loss, Outcome, Review, ReviewedMove
from sapper.result import Notice
from sapper.runtime.deadline import Deadline
from sapper.runtime.interrupts import on_interrupt, raise_outside_kernels

_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe)?[\s\0]*+\{[\s\0]*+"')
_NOT_RANDOM = Notice(
    "game_mode",
    "This game's mode chooses or moves mines to spare the player a guess. "
    "The chances here are those of mines that lie at random.",
)


@known_keywords
def review(
    game: Game | os.PathLike[str] | BoardSource,
    moves: Iterable[Sequence[Any] | Mapping[str, Any]] | None = None,
    *,
    topology: TopologyName = "square",
    legend: Mapping[str, str] | None = None,
    costs: bool = True,
    time_limit: float = 10,
) -> Review:
    """Judge each move of a game, and say how it was won or lost. Raises a SapperError.

    `game` is a `Game`, or a replay file's path or bytes. With `moves`, each an (action, row, col) and
    perhaps a time, it is the layout, which `topology` and `legend` describe.
    """
    options = validated(ReviewOptions, {"costs": costs, "time_limit": time_limit})
    if moves is None and (topology != "square" or legend):
        raise InvalidRequestError("topology and legend go with a layout and its moves; a game has its own.")
    with on_interrupt(raise_outside_kernels):
        if isinstance(game, Game):
            if game.layout is None or moves is not None:
                raise InvalidRequestError("Give a Game alone, and after its first click.")
            moves, topology, game = game.moves, game.topology, game.layout
        if moves is None:
            return review_file(_content(game), options, Deadline(options.time_limit))
        named = list(map(_named, moves)) if isinstance(moves, Iterable) else moves
        record = validated(GameRecord, {"layout": "", "moves": named, "topology": topology, "legend": legend})
        layout = read_layout(_content(game) if isinstance(game, os.PathLike) else game, topology, legend)
        return _review_moves(layout, record.moves, options, Deadline(options.time_limit))


def _named(move: object) -> object:
    is_tuple = isinstance(move, (tuple, list)) and len(move) <= len(GameMove._fields)
    return dict(zip(GameMove._fields, move, strict=False)) if is_tuple else move  # type: ignore[call-overload]


def _content(file: object) -> bytes:
    if isinstance(file, bytes):
        return file
    if not isinstance(file, (str, os.PathLike)) or "\n" in str(file):
        raise InvalidRequestError("Give a Game, a replay file's path or bytes, or a layout and its moves.")
    with Path(file).open("rb") as opened:
        return opened.read(MAX_REPLAY_BYTES + 1)


def review_record(record: GameRecord, options: ReviewOptions, deadline: Deadline) -> Review:
    layout = read_layout(record.layout, record.topology, record.legend)
    return _review_moves(layout, record.moves, options, deadline)


def review_file(content: bytes, options: ReviewOptions, deadline: Deadline) -> Review:
    """Review a replay file, or a `/review` request that was saved as one."""
    if _JSON_OBJECT.match(content) and len(content) <= MAX_REPLAY_BYTES:
        try:
            record = validated(GameRecord, json.loads(content))
        except (ValueError, RecursionError, InvalidRequestError) as error:
            raise InvalidReplayError(
                f"The file starts like JSON, but is no request to review: {error}"
            ) from None
        return review_record(record, options, deadline)
    recording = read_replay(content)
    if recording.mined.all():
        raise damaged("its board has nothing but mines")
    layout = Layout.of(recording.mined)
    game = Game.from_layout(layout)
    mouse = Mouse(game, recording)
    for event in recording.events:
        _check_time(deadline)
        mouse.play(event)
        if game.status != "playing":
            break
    if recording.may_be_cut and game.status == "playing":
        raise InvalidReplayError("The replay is cut short: its events end before its game does.")
    if recording.result not in (None, game.status):
        raise damaged(f"it says that the game was {recording.result}, but its clicks do not lead to that")
    result = _review_moves(layout, game.moves, options, deadline, mouse.clicks, recording.seconds)
    warnings = _doubts(recording, result) + result.warnings
    return replace(result, player=recording.player, program=recording.program, warnings=warnings)


def _doubts(recording: Recording, result: Review) -> list[Notice]:
    """Where a file's own figures show that the game was not what its clicks and mines make of it."""
    causes = []
    if recording.bbbv not in (None, result.bbbv):
        causes.append(f"it gives the 3BV as {recording.bbbv}, but its mines make it {result.bbbv}")
    end = result.moves[-1].time if result.result != "unfinished" else None
    if end is not None and recording.seconds is not None and recording.seconds > end + 1.1:
        causes.append(f"its clicks end the game after {end:g} s of {recording.seconds:g}")
    doubts = [Notice("replay_mismatch", f"The file may be damaged: {cause}.") for cause in causes]
    return doubts + [_NOT_RANDOM] * (not recording.random_layout)


def _review_moves(
    layout: Layout,
    played: Sequence[GameMove | MoveRequest],
    options: ReviewOptions,
    deadline: Deadline,
    clicks: int | None = None,
    seconds: float | None = None,
) -> Review:
    game = Game.from_layout(layout)
    moves, made = _play(game, played, deadline)
    judge = Judge(layout, moves, deadline)
    judge.give_verdicts()
    if options.costs:
        judge.give_costs()
    moves = judge.moves
    result: Outcome = "unfinished" if game.status == "playing" else game.status
    survived = [move.safety for move in (moves[:-1] if result == "lost" else moves) if move.opened]
    luck = None if None in survived else math.prod(filter(None, survived), start=1.0)
    loss = _loss(moves[-1]) if result == "lost" else None
    clicks = made if clicks is None else clicks
    seconds = moves[-1].time if seconds is None and moves else seconds
    solved = layout.bbbv - (game.bbbv_left or 0)
    return Review(
        width=game.width,
        height=game.height,
        mines=game.mines,
        topology=game.topology,
        layout=layout.rows(),
        player=None,
        program=None,
        result=result,
        seconds=seconds,
        bbbv=layout.bbbv,
        bbbv_solved=solved,
        bbbv_per_second=solved / seconds if seconds and seconds > 0 else None,
        clicks=clicks,
        ioe=solved / clicks if clicks else None,
        luck=luck,
        loss=loss,
        summary=words.summary(result, loss, moves, luck),
        moves=moves,
        warnings=_warnings(moves, len(played) - made, options),
    )


def _play(
    game: Game, played: Sequence[GameMove | MoveRequest], deadline: Deadline
) -> tuple[list[ReviewedMove], int]:
    """The moves that change the board, timed from the first click, and the number made before the end."""
    opened, made = [], 0
    while made < len(played) and game.status == "playing":
        _check_time(deadline)
        move, before = played[made], len(game.moves)
        try:
            cells = game.play(move.action, move.row, move.col, move.time)
        except InvalidRequestError as error:
            raise InvalidRequestError(f"moves.{made}.{error}") from None
        opened += [cells] * (len(game.moves) - before)
        made += 1
    start = next((move.time for move in game.moves if move.action == "open"), None) or 0
    return [
        ReviewedMove(action, row, col, None if time is None else max(0.0, round(time - start, 6)), cells)
        for (action, row, col, time), cells in zip(game.moves, opened, strict=True)
    ], made


def _check_time(deadline: Deadline) -> None:
    if deadline.expired:
        raise TooHardError("The game could not be replayed in time. Raise time_limit.")


def _loss(move: ReviewedMove) -> Loss | None:
    if move.verdict == "blunder":
        return "blunder"
    if move.cost is None:
        return None
    if not move.mistake:
        return "bad_luck"
    return "needless_guess" if move.verdict == "needless_guess" else "poor_guess"


def _warnings(moves: Sequence[ReviewedMove], after_end: int, options: ReviewOptions) -> list[Notice]:
    warnings = []
    if after_end:
        text = f"Left out {words.counted(after_end, 'move')} after the end of the game."
        warnings.append(Notice("moves_after_end", text))
    if open_ := sum((move.cost if options.costs else move.verdict) is None for move in moves if move.opened):
        text = f"Time ran out on {words.counted(open_, 'move')}. A longer time_limit may judge more."
        warnings.append(Notice("unjudged", text))
    return warnings
