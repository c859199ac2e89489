"""The options of an analysis: one definition for Python, HTTP and the command line."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from sapper.errors import InvalidRequestError

Side = Literal["top", "bottom", "left", "right"]
Flags = Literal["verify", "trust"]
Engine = Literal["auto", "sat", "cpsat", "count"]
Method = Literal["auto", "exact", "sample"]
Strategy = Literal["auto", "safest", "lookahead", "deep"]
FirstClick = Literal["safe", "opening"]
Explain = Literal["none", "all", "next"]

MAX_SIDE = 256
MAX_CELLS = MAX_SIDE * MAX_SIDE

Seed = Annotated[int, Field(ge=0, lt=2**63)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Model = TypeVar("Model", bound=BaseModel)


class Options(BaseModel):
    """Everything in a request but the board."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    mines: int | None = Field(
        default=None,
        ge=0,
        le=MAX_CELLS,
        description="All mines on the board, flagged and known ones included. Overrides a file's header.",
    )
    mines_left: int | None = Field(
        default=None,
        ge=-MAX_CELLS,
        le=MAX_CELLS,
        description="The game's counter instead of `mines`: the total minus the `F` cells. "
        "Refused on a board with `*`.",
    )
    density: float | None = Field(
        default=None,
        gt=0,
        lt=1,
        description="Instead of a total: each hidden cell's prior chance of being a mine.",
    )
    open_edges: list[Side] | None = Field(
        default=None,
        description="For a crop: the sides past which the board goes on with unseen cells. Not with a total.",
    )
    flags: Flags = Field(
        default="verify",
        description="`verify` reasons as if flags were hidden cells and reports wrong ones; "
        "`trust` treats them as known mines.",
    )
    legend: dict[str, str] | None = Field(
        default=None, description='Your symbols as canonical ones, such as `{"10": "*", "11": "."}`.'
    )
    engine: Engine = Field(
        default="auto",
        description="Who proves forced cells. `auto` runs `sat` under a small budget, "
        "then settles the rest by `count` or `cpsat`.",
    )
    method: Method = Field(
        default="auto",
        description="How probabilities are found. `auto` is `exact` where that fits, else `sample`.",
    )
    samples: int = Field(default=10_000, ge=1, le=10**9, description="How many layouts the estimator draws.")
    seed: Seed = Field(default=0, description="Seeds the estimator.")
    exact_count: bool = Field(default=False, description="Also return `layouts`, the exact number that fit.")
    strategy: Strategy = Field(
        default="auto", description="How a guess is chosen. `auto` is the best that answers at once."
    )
    first_click: FirstClick = Field(
        default="safe",
        description="The game's rule on an untouched board: the first cell is `safe`, or an `opening` (a 0).",
    )
    explain: Explain = Field(
        default="none", description="Explain `all` proven cells, or give the `next` new move as a hint."
    )
    time_limit: Seconds = Field(default=2, description="Seconds for the whole request.")

    @model_validator(mode="after")
    def _one_total(self) -> Self:
        given = [name for name in ("mines", "mines_left", "density") if getattr(self, name) is not None]
        if len(given) > 1:
            raise ValueError(f"give only one of {' and '.join(given)}")
        if self.open_edges and given and self.density is None:
            raise ValueError(f"a crop has no total: with open_edges, give density in place of {given[0]}")
        return self


def validated(model: type[Model], fields: Mapping[str, Any]) -> Model:
    """The model with these fields, or an InvalidRequestError that names the faulty ones."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise invalid_request(error) from None


def invalid_request(error: ValidationError) -> InvalidRequestError:
    faults = []
    for fault in error.errors(include_url=False, include_input=False)[:5]:
        field = ".".join(str(part)[:40] for part in fault["loc"])
        unknown = fault["type"] == "extra_forbidden"
        message = "there is no such field" if unknown else fault["msg"].removeprefix("Value error, ")
        faults.append(f"{field}: {message}" if field else message)
    return InvalidRequestError("; ".join(faults) + ".")
