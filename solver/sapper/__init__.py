"""Sapper: proofs, probabilities, explanations and guesses for Minesweeper."""
