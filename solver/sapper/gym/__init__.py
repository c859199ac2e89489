"""Minesweeper for Gymnasium: `gymnasium.make("sapper.gym:Minesweeper-v0")`. It needs the `gym` extra."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note('sapper.gym needs the `gym` extra: in Sapper\'s checkout, run pip install ".[gym]".')
    raise

from sapper.gym.environment import MinesweeperEnv

__all__ = ["MinesweeperEnv"]

gymnasium.register("Minesweeper-v0", entry_point="sapper.gym:MinesweeperEnv")
