"""Seeded games played by a strategy, and the workers that play them."""
