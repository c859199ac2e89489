"""Proving cells safe or mined with SAT solvers. `cpsat` is slow to import, so it is not imported here."""
