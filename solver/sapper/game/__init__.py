"""The rules of the game, and playing it by logic."""
