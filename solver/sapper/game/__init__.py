"""The game itself: its rules, seeded deals, and play."""
