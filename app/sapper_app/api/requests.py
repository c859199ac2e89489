"""What clients send."""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)

from sapper.options import Options, Seconds

MAX_BATCH = 256

# Without fail_fast, a body full of wrong values is answered only after an error is built for each.
Rows = Annotated[list[str], Field(fail_fast=True)]
Matrix = Annotated[list[Annotated[list[int | str | None], Field(fail_fast=True)]], Field(fail_fast=True)]


class AnalyzeRequest(Options):
    """A position and what to find out. Give at most one of `mines`, `mines_left` and `density`."""

    model_config = ConfigDict(
        strict=True,
        json_schema_extra={
            "examples": [
                {"board": [".1.1..."], "mines": 2},
                {"board": "121\n...\n...", "mines": 3, "explain": "all"},
                {"board": [[-1, -1, -1], [1, 2, -1]], "density": 0.2},
            ]
        },
    )

    board: Rows | str | Matrix = Field(
        description="Row strings, one string with line breaks, or a matrix of integers or one-cell strings. "
        "`.` is hidden, `0` to `8` are open, `F` is a flag, `*` a known mine, and `S` open without a number. "
        "Other tools' symbols are read too where they are unambiguous. At most 256 rows and 256 columns."
    )

    @field_validator("board", mode="wrap")
    @classmethod
    def _one_message(cls, value: object, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(
                "give a list of row strings, one string, or a matrix of integers or one-cell strings"
            ) from None


class BatchRequest(BaseModel):
    """Several positions under one time limit."""

    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={
            "examples": [{"requests": [{"board": [".1.1..."], "mines": 2}, {"board": ["3."]}]}]
        },
    )

    # Each is validated in its turn, so that a bad one spoils only its own result.
    requests: list[Annotated[AnalyzeRequest, WrapValidator(lambda fields, _: fields)]] = Field(
        json_schema_extra={"maxItems": MAX_BATCH}
    )
    time_limit: Seconds | None = Field(
        None,
        description="Seconds for the whole batch; by default the most that the server allows. Each request "
        "gets its own `time_limit` or an even share of the time that is left, whichever is less.",
    )
