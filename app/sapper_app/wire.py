"""Results and errors as the JSON of the HTTP contract, which `--json` prints too."""

from collections.abc import Iterable
from decimal import Decimal
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from pydantic_core import to_json

from sapper.cell import Cell
from sapper.errors import InconsistentBoardError, SapperError
from sapper.noguess.generator import Deal
from sapper.result import Analysis, ConstraintAnalysis, Notice, Step

if TYPE_CHECKING:
    from sapper_app.screen import Recognition

Json = dict[str, Any]

_STATUSES = {"too_large": 413, "busy": 503}


def encode(value: object) -> bytes:
    """Compact UTF-8 JSON. A dataclass becomes an object, but a named tuple becomes an array."""
    return to_json(value)


def cells(places: Iterable[Cell]) -> list[Json]:
    return [{"row": row, "col": col} for row, col in places]


def notices(warnings: Iterable[Notice]) -> list[Json]:
    return [warning._asdict() for warning in warnings]


def analysis(result: Analysis, recognition: Json | None = None) -> Json:
    return vars(result) | {
        "actions": [{"action": action, "row": row, "col": col} for action, row, col in result.actions],
        "safe_cells": cells(result.safe_cells),
        "mine_cells": cells(result.mine_cells),
        "wrong_flags": cells(result.wrong_flags),
        "undecided_cells": cells(result.undecided_cells),
        "mine_range": result.mine_range and result.mine_range._asdict(),
        "layouts": _decimal(result.layouts),
        "best_move": result.best_move and dict(vars(result.best_move)),
        "explanations": [_step(step) for step in result.explanations],
        "warnings": notices(result.warnings),
        "recognition": recognition,
    }


def constraint_analysis(result: ConstraintAnalysis) -> Json:
    return vars(result) | {
        "mine_range": result.mine_range and result.mine_range._asdict(),
        "layouts": _decimal(result.layouts),
        "warnings": notices(result.warnings),
    }


def _decimal(number: int | None) -> str | None:
    # str() refuses an int of more than 4,300 digits; Decimal has no such limit.
    return None if number is None else str(Decimal(number))


def recognition(seen: "Recognition") -> Json:
    return vars(seen) | {
        "uncertain_cells": cells(seen.uncertain_cells),
        "grid": {name: round(value, 2) for name, value in vars(seen.grid).items()},
        "warnings": notices(seen.warnings),
    }


def _step(step: Step) -> Json:
    return vars(step) | {
        "clues": cells(step.clues),
        "safe_cells": cells(step.safe_cells),
        "mine_cells": cells(step.mine_cells),
    }


def deal(result: Deal) -> Json:
    return vars(result) | {"start": result.start._asdict(), "difficulty": result.difficulty}


def problem(error: SapperError) -> Json:
    """The error as an RFC 9457 problem object."""
    fields = bare_problem(_STATUSES.get(error.code, 422), error.code, str(error)) | {
        "cells": cells(error.cells)
    }
    if isinstance(error, InconsistentBoardError):
        fields |= {
            "mine_range": error.mine_range and error.mine_range._asdict(),
            "constraints": error.constraints,
        }
    return fields


def bare_problem(status: int, code: str, detail: str) -> Json:
    """A problem object that blames no cells."""
    return {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail,
        "cells": [],
        "mine_range": None,
        "constraints": [],
    }
