"""An agent in the Gymnasium environment, which opens the legal cell least likely to be a mine."""

import gymnasium
import numpy as np

env = gymnasium.make("sapper.gym:Minesweeper-v0", width=9, height=9, mines=10, probabilities=True)
wins = 0
for seed in range(100):
    observation, info = env.reset(seed=seed)
    terminated = truncated = False
    while not (terminated or truncated):
        risk = np.where(info["action_mask"], info["probabilities"].ravel(), np.inf)
        observation, reward, terminated, truncated, info = env.step(risk.argmin())
    wins += reward == 1
print(f"won {wins} of 100")
