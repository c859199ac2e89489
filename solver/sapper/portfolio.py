"""The engines that a request asked for, taking turns at one set of findings."""

from functools import cached_property

import numpy as np

from sapper.cell import BLANK
from sapper.constraints import Constraints
from sapper.errors import TooHardError
from sapper.options import Engine as EngineName
from sapper.prove.queries import Engine, Findings, ask_both_ways, find_layout
from sapper.prove.sat import QUICK_CONFLICTS, SatEngine
from sapper.runtime.arrays import Floats, Grid, Mask
from sapper.runtime.deadline import Deadline
from sapper.sample.chains import drift

# `auto` stops asking early, because the count will most likely settle everything at once.
_AUTO_PATIENCE = 60
_HARDER_CONFLICTS = 3000


class Portfolio:
    """Proves cells of a reduced grid that has `mines` in its hidden cells, or an unknown number."""

    def __init__(self, grid: Grid, stride: int, mines: int | None, choice: EngineName) -> None:
        self.grid, self._stride, self._mines, self._choice = grid, stride, mines, choice
        self.ran: set[str] = set()

    @cached_property
    def _findings(self) -> Findings:
        return Findings(self.grid, Constraints.of(self.grid, self._stride), self._mines)

    @cached_property
    def _local(self) -> Findings:
        """Under the clues alone."""
        return Findings(self.grid, self._findings.constraints, None)

    @cached_property
    def _local_sat(self) -> Engine:
        self.ran.add("sat")
        return SatEngine(self._local.formula, _HARDER_CONFLICTS + len(self._local.forced))

    @property
    def used(self) -> list[str]:
        return [name for name in ("sat", "cpsat") if name in self.ran]

    @property
    def finished(self) -> bool:
        return self._findings.model is not None and not self._findings.unsettled().any()

    def first_pass(self, deadline: Deadline) -> None:
        """Raises NoLayoutError if the engine proves that there is none."""
        if self._choice == "auto":
            ask_both_ways(self._sat(QUICK_CONFLICTS), self._findings, deadline.share(0.15), _AUTO_PATIENCE)
        elif self._choice != "count":
            ask_both_ways(self._chosen(), self._findings, deadline.share(0.6))

    def prove_locally(self, deadline: Deadline) -> None:
        """Prove what follows from the clues alone, which is far easier for SAT than with the total."""
        if self._choice != "auto" or self.finished or deadline.expired:
            return
        self._local.adopt_models(self._findings)
        ask_both_ways(self._local_sat, self._local, deadline)
        self._findings.adopt_proofs(self._local)

    def layout(self, deadline: Deadline) -> Mask:
        """The frontier of one whole layout. Raises NoLayoutError or TooHardError."""
        findings = self._findings
        if findings.model is None and self._choice in ("auto", "count") and not deadline.expired:
            self._drift_to_total(deadline.share(0.75))
        if findings.model is None and not deadline.expired:
            find_layout(self._chosen(), findings, deadline)
        if findings.model is None:
            raise TooHardError(
                "No layout that fits this board was found in time, so nothing can be proven. "
                "Raise time_limit, and check the numbers and the total."
            )
        return findings.by_cell(findings.model)

    def _drift_to_total(self, deadline: Deadline) -> None:
        """Let SAT fit the clues, and the sampler then add or take away mines: SAT is poor at totals."""
        if not find_layout(self._local_sat, self._local, deadline) or self._local.model is None:
            return
        constraints, formula = self._findings.constraints, self._findings.formula
        layout, off_frontier = self._local.by_cell(self._local.model), constraints.off_frontier
        if self._mines is not None:
            grid = self.grid.copy()
            grid[off_frontier], layout[off_frontier] = BLANK, False
            drift(grid, self._stride, layout, self._mines - len(off_frontier), self._mines, deadline)
            layout[off_frontier] = np.count_nonzero(layout) < self._mines
        if formula.holds(layout[formula.cells]):
            self._findings.witness(layout[formula.cells])

    def last_pass(self, deadline: Deadline) -> None:
        if self._choice == "auto" and not self.finished and not deadline.expired:
            self.prove_locally(deadline.share(0.5))
        if self._choice == "auto" and not self.finished and not deadline.expired:
            ask_both_ways(self._sat(_HARDER_CONFLICTS), self._findings, deadline.share(0.6))
        if not self.finished and not deadline.expired:
            ask_both_ways(self._chosen(), self._findings, deadline)

    def witness(self, mined: Mask, safe: Mask) -> None:
        """Take in the cells that layouts found elsewhere have as mines, and as safe."""
        findings = self._findings
        findings.seen_mined |= mined[findings.formula.cells]
        findings.seen_safe |= safe[findings.formula.cells]
        if (findings.forced & findings.seen_mined & findings.seen_safe).any():
            raise RuntimeError("SAT proved a cell that a layout has the other way. This is a bug in Sapper.")

    def confirm(self, chances: Floats) -> None:
        """Fail loudly unless the exact chances bear out every proof and every model so far."""
        if not self.ran:
            return
        findings = self._findings
        counted = chances[findings.formula.cells]
        if ((findings.seen_mined & (counted == 0)) | (findings.seen_safe & (counted == 1))).any():
            raise RuntimeError("The count proved a cell that SAT has the other way. This is a bug in Sapper.")
        self.witness(chances > 0, chances < 1)

    def proven(self) -> Grid:
        """Holds only if some layout fits."""
        return self._findings.proven() if self.ran else self.grid

    def undecided(self) -> Mask:
        return self._findings.by_cell(self._findings.unsettled())

    def _sat(self, conflicts: int | None = None) -> Engine:
        self.ran.add("sat")
        return SatEngine(self._findings.formula, conflicts)

    def _chosen(self) -> Engine:
        if self._choice == "sat":
            return self._sat()
        from sapper.prove.cpsat import CpSatEngine

        self.ran.add("cpsat")
        return CpSatEngine(self._findings.formula)
