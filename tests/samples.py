"""The project's own sample hands, and ways to vary and read them."""

import io
from pathlib import Path

import pytest

from ingest.files.decoding import read_blocks
from ingest.pipeline.importing import import_paths
from ingest.rooms.cutter import cut_hands
from ingest.rooms.registry import audit
from ingest.store.queries.sql import run_query

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "data" / "samples"
ROOMS = ROOT / "data" / "rooms"
REAL = ROOT.parent / "shared" / "histories"
needs_real_files = pytest.mark.skipif(not REAL.is_dir(), reason="../shared/histories is absent")


def texts_in(text):
    return [hand.text for hand in cut_hands(read_blocks(io.BytesIO(text.encode())))]


def _hands(path):
    return texts_in(path.read_text(encoding="utf-8"))


SHOWDOWN, WALK, CHASE = _hands(SAMPLES / "badugi-cash.txt")
SIDE_POTS, SPLIT_POT = _hands(SAMPLES / "triple-draw-tournament.txt")
FIVE_NEW_CARDS, HOLDEM = _hands(SAMPLES / "eight-game.txt")
CANCELLED, IMPOSSIBLE_REDEAL = _hands(SAMPLES / "oddities.txt")
SINGLE_DRAW, CASH_OUT, RUN_TWICE, PHENOM = _hands(ROOMS / "pokerstars.txt")
TILT_CASH, TILT_TOURNAMENT, TILT_UNDEALT = _hands(ROOMS / "fulltilt.txt")
BADEUCEY, DRAWN_TWICE, DRAWMAHA, RAZZ = _hands(ROOMS / "kingsclub.txt")
[PHH] = _hands(ROOMS / "badugi.phh")


def changed(text, *edits):
    """The text with each (old, new) replaced. An edit that finds nothing is a broken test."""
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


def replayed(text, *edits):
    return audit(changed(text, *edits))


def line_of(text, part):
    """Counting from 0."""
    return next(at for at, line in enumerate(text.splitlines()) if part in line)


def rows(database, query):
    return run_query(database, query).rows


def imported(database, content, name="hands.txt"):
    path = database.path.with_name(name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return import_paths(database, [path])


def contents(database, *more_views):
    """What the views say of the hands, whichever files they came from."""
    views = ("hands", "results", "draws", "showdowns", *more_views)
    return {view: rows(database, f"FROM {view} ORDER BY ALL") for view in views}


def file_for(database, student, *texts, folder=None):
    folder = database.path.with_name(folder or student)
    folder.mkdir(exist_ok=True)
    (folder / f"{len([*folder.iterdir()])}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    return import_paths(database, [folder], student=student)
