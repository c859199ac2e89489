"""Replay files, and the review of a game."""

from sapper.replay.formats import MAX_REPLAY_BYTES, replay_format

__all__ = ["MAX_REPLAY_BYTES", "replay_format"]
