"""Steps a second in the Gymnasium environment, on one core. Run `python -m benchmarks.environment`."""

import time

import gymnasium
import numpy as np

STEPS = 20_000
BOARDS = {"9x9, 10 mines": (9, 9, 10), "30x16, 99 mines": (30, 16, 99)}


def record(env):
    """The actions of a player that takes the least risk, so that games go as deep as real ones."""
    actions, (_, info) = [], env.reset(seed=0)
    while len(actions) < STEPS:
        actions.append(np.where(info["action_mask"], info["probabilities"].ravel(), np.inf).argmin())
        _, _, terminated, _, info = env.step(actions[-1])
        if terminated:
            _, info = env.reset()
    return actions


def rate(env, actions):
    """By CPU time, with resets and `gymnasium.make`'s wrappers included, and the choice of moves left out."""
    env.reset(seed=0)
    start = time.process_time()
    for action in actions:
        if any(env.step(action)[2:4]):
            env.reset()
    return f"{len(actions) / (time.process_time() - start):,.0f}"


def make(board, probabilities):
    width, height, mines = board
    size = {"width": width, "height": height, "mines": mines}
    return gymnasium.make("sapper.gym:Minesweeper-v0", **size, probabilities=probabilities)


def main():
    print("| Environment | Steps a second | With `probabilities` |\n|---|---|---|")
    for label, board in BOARDS.items():
        actions = record(make(board, True))
        print(f"| {label} | {rate(make(board, False), actions)} | {rate(make(board, True), actions)} |")
    pushes = np.random.default_rng(0).integers(2, size=STEPS)
    print(f"| Gymnasium's CartPole-v1, for scale | {rate(gymnasium.make('CartPole-v1'), pushes)} | |")


if __name__ == "__main__":
    main()
