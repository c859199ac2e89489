"""What the service answers, for the OpenAPI spec. `wire` writes the answers, and tests hold the two equal."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from sapper.options import Side, TopologyName
from sapper.result import CellValues, MoveVerdict, Rule, Status

_MAY_GROW = "Later versions may add values."


class Schema(BaseModel):
    # Answers are never validated, so a server need not build validators as it starts.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Cell(Schema):
    """A place on the board, counted from 0."""

    row: int = Field(ge=0)
    col: int = Field(ge=0)


class Action(Cell):
    """One thing for a bot to do."""

    action: Literal["unflag", "open", "flag"]


class Notice(Schema):
    """A warning."""

    code: str = Field(description=f"For programs. {_MAY_GROW}")
    text: str = Field(description="For people.")


class MineRange(Schema):
    """The fewest and most mines that the clues allow. Not every total between them need fit."""

    min: int
    max: int


class Move(Cell):
    """The advised cell to open."""

    safety: float = Field(ge=0, le=1, description="The chance that the cell is not a mine.")
    win_probability: float | None = Field(
        description="The chance of winning the game with best play; null unless it is known exactly."
    )
    reason: str = Field(description="Why this cell, in a sentence.")


class Step(Schema):
    """Cells that follow from `clues`, known mines, earlier steps and, if `uses_total`, the mine total."""

    rule: Rule = Field(description=f"The kind of reasoning, listed easiest first. {_MAY_GROW}")
    pattern: str | None = Field(description="The name that players know it by, such as `1-2-1`.")
    clues: list[Cell] = Field(description="The numbers used. None of them can be left out.")
    uses_total: bool
    safe_cells: list[Cell]
    mine_cells: list[Cell]
    text: str = Field(description="The step in words.")
    after: list[int] = Field(description="The indices of the earlier steps whose cells this step uses.")


class Candidate(Cell):
    """What opening a cell now is worth. A figure that could not be found is null."""

    safety: float | None = Field(description="The chance that the cell is not a mine.")
    verdict: MoveVerdict = Field(description=f"The verdict on opening it now. {_MAY_GROW}")
    win_chance: float | None = Field(
        description="The chance of winning by opening it now, its own risk included."
    )
    exact: bool = Field(description="Whether `win_chance` is exact, and not an estimate.")
    progress: float | None = Field(
        description="If the cell is safe, the chance that its number proves another cell safe."
    )
    dead: bool | None = Field(description="Whether it shows the same number whenever it is safe.")


class PixelGrid(Schema):
    """Where the board lies in a picture, in pixels."""

    x: float = Field(description="The left edge of the first column.")
    y: float = Field(description="The top edge of the first row.")
    cell_width: float
    cell_height: float
    rows: int
    cols: int


class Recognition(Schema):
    """What a screenshot shows."""

    board: list[str] = Field(description="The likeliest reading, in canonical symbols.")
    mines: int | None = Field(description="The counter plus the flags; null if either is unread or in doubt.")
    uncertain_cells: list[Cell] = Field(description="Cells that may be misread. Treat them as hidden.")
    grid: PixelGrid
    open_edges: list[Side] = Field(description="The sides at which the board looks cut off.")
    warnings: list[Notice]


class Analysis(Schema):
    """Everything Sapper found out about a position."""

    width: int
    height: int
    mines: int | None = Field(description="The total that was used, if any.")
    board: list[str] = Field(description="The position as it was understood, in canonical symbols.")
    status: Status = Field(
        description="`safe_move`: a cell is proven safe. `guess`: none is. `won`: no safe cell is left to "
        "open. `needs_total`: the clues alone prove no safe cell, and ranking guesses takes a total or a "
        f"density. `undecided`: time ran out. {_MAY_GROW}"
    )
    actions: list[Action] = Field(
        description="What a bot does next, in order. It opens a guess only when `status` is `guess`."
    )
    safe_cells: list[Cell] = Field(description="Every hidden cell that is proven safe, in row order.")
    mine_cells: list[Cell] = Field(description="Every hidden cell that is proven a mine, in row order.")
    wrong_flags: list[Cell] = Field(description="Flags on cells that are proven safe.")
    undecided_cells: list[Cell] = Field(
        description="Cells whose check ran out of time. Empty when the proven cells are complete."
    )
    mine_range: MineRange | None = Field(
        description="Null if a total or `open_edges` is given, or if time runs out."
    )
    probabilities: CellValues | None = Field(
        description="Each cell's chance of being a mine, row by row, with null on open cells. Exactly 0 or 1 "
        "only where proven. Null without a total or a density."
    )
    method: Literal["exact", "sample"] | None = Field(
        description=f"How `probabilities` were found. {_MAY_GROW}"
    )
    standard_errors: CellValues | None = Field(description="A grid like `probabilities`, when sampled.")
    layouts_log10: float | None = Field(
        description="The base-10 logarithm of how many mine layouts fit; over every total, if none is given."
    )
    layouts: str | None = Field(
        description="With `exact_count`, that number in decimal. It can have thousands of digits."
    )
    best_move: Move | None = Field(description="Null when nothing is left to open or nothing can be ranked.")
    explanations: list[Step] = Field(description="The steps that `explain` asks for.")
    recognition: Recognition | None = Field(description="For a screenshot, what was read from it.")
    engines_used: list[str] = Field(description="Which of `sat`, `cpsat` and `count` ran, in that order.")
    warnings: list[Notice]
    elapsed_ms: float = Field(description="Time taken, queueing included.")
    topology: TopologyName
    candidates: list[Candidate] = Field(
        description="The moves that `candidates` and `consider` ask for, best first."
    )
    examples: list[list[str]] = Field(
        description="The layouts that `examples` asks for, as rows of `*` and numbers."
    )


class ConstraintAnalysis(Schema):
    """What Sapper found out about bare constraints. Cells go by their names, in order of first mention."""

    safe_cells: list[str]
    mine_cells: list[str]
    undecided_cells: list[str] = Field(description="Cells whose check ran out of time.")
    probabilities: dict[str, float] | None = Field(description="Null without a total or a density.")
    other_probability: float | None = Field(description="That of each other cell; null if there are none.")
    method: Literal["exact", "sample"] | None
    standard_errors: dict[str, float] | None = Field(description="When sampled.")
    mine_range: MineRange | None = Field(description="Without a total, what the constraints allow.")
    layouts_log10: float | None
    layouts: str | None = Field(description="With `exact_count`, the number of layouts in decimal.")
    engines_used: list[str]
    warnings: list[Notice]
    elapsed_ms: float


class Problem(Schema):
    """Why there is no answer, in the form of RFC 9457."""

    type: str
    title: str
    status: int = Field(description="The HTTP status.")
    code: str = Field(
        description="`invalid_request`, `invalid_board`, `inconsistent_board`, `too_hard`, `no_board_found`, "
        f"`invalid_replay`, `too_large` or `busy`. {_MAY_GROW}"
    )
    detail: str = Field(description="What is wrong, in words that a player can act on.")
    cells: list[Cell] = Field(
        description="The cells to blame. For `inconsistent_board`, a minimal set of clues and trusted flags "
        "that conflict."
    )
    mine_range: MineRange | None = Field(description="What the clues allow, if the total is to blame.")
    constraints: list[int] = Field(
        description="For bare constraints, the indices of a minimal set that conflict."
    )


class Analyzed(Schema):
    """A request of a batch that was answered."""

    analysis: Analysis


class Refused(Schema):
    """A request of a batch that was not."""

    problem: Problem


class BatchResults(Schema):
    """One result for each request, in order."""

    results: list[Analyzed | Refused]


class Health(Schema):
    """The server is ready."""

    status: Literal["ok"]
    version: str
