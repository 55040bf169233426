"""From one hand's text to its checked replay."""

from collections.abc import Sequence

from analysis.poker.replay import Replay, replay
from ingest.rooms.outcome import Skipped
from ingest.rooms.pokerstars.reader import read_hand


def audit(lines: Sequence[str]) -> Replay | Skipped:
    """Read and replay one hand's text. Raises IllegalHand."""
    hand = read_hand(lines)
    return hand if isinstance(hand, Skipped) else replay(hand)
