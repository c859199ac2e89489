"""A bot that opens the cell least likely to be a mine, measured against Sapper on the same games."""

import numpy as np

import sapper


def least_risk(view):
    odds = sapper.probabilities(view.grid, view.mines, topology=view.topology)
    return np.unravel_index(np.nanargmin(odds), odds.shape)


if __name__ == "__main__":
    run = sapper.simulate(width=9, height=9, mines=10, games=200, strategy=least_risk, against="lookahead")
    lead, margin = run.tally.lead_over(run.against)
    print(f"won {run.tally.win_rate:.1%}; against lookahead {lead:+.1%} +/- {margin:.1%}")
