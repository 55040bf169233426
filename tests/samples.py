"""The project's own sample hands, and ways to vary and read them."""

from pathlib import Path

import pytest

from ingest.audit import audit
from ingest.rooms.pokerstars.cutter import cut_hands

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "data" / "samples"
REAL = ROOT.parent / "shared" / "histories"
needs_real_files = pytest.mark.skipif(not REAL.is_dir(), reason="../shared/histories is absent")


def _hands(name):
    lines = (SAMPLES / name).read_text(encoding="utf-8").splitlines()
    return ["\n".join(hand.lines) for hand in cut_hands(lines)]


SHOWDOWN, WALK, CHASE = _hands("badugi-cash.txt")
SIDE_POTS, SPLIT_POT = _hands("triple-draw-tournament.txt")
FIVE_NEW_CARDS, HOLDEM = _hands("eight-game.txt")
CANCELLED, IMPOSSIBLE_REDEAL = _hands("oddities.txt")


def changed(text, *edits):
    """The text with each (old, new) replaced. An edit that finds nothing is a broken test."""
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


def replayed(text, *edits):
    return audit(changed(text, *edits).splitlines())


def line_of(text, part):
    """Counting from 0."""
    return next(at for at, line in enumerate(text.splitlines()) if part in line)
