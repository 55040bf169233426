"""The project's own sample hands, and ways to vary and read them."""

import io
import tempfile
import zipfile
from functools import cache
from pathlib import Path

import pytest

from analysis.results.selection import Selection
from ingest.files.decoding import read_blocks
from ingest.pipeline.importing import import_paths
from ingest.rooms.cutter import cut_hands
from ingest.rooms.registry import read_hand
from ingest.store.connections import attached_to_read, cursor
from ingest.store.database import Database
from ingest.store.queries.sessions import sessions_report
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
HERO = Selection("Hero")
BADUGI = Selection("Hero", "badugi")


def changed(text, *edits):
    """The text with each (old, new) replaced. An edit that finds nothing is a broken test."""
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


GARBLED = changed(WALK, ("Hero: folds", "Hero: flods"))
PAT_ALL_THE_WAY = changed(CHASE, ("rat: discards 1 card", "rat: stands pat"))
RATS_WALK = changed(WALK, ("Hero [Ks Qs Js 9h]", "river rat [Kd Kh Kc 8d]"))
# No-limit 2-7 triple draw has no baseline.
UNPRICED = changed(
    WALK,
    ("Badugi Limit ($0.50/$1.00", "Triple Draw 2-7 Lowball No Limit ($0.25/$0.50"),
    ("Ks Qs Js 9h", "Ks Qs Js 9h 9d"),
)
THREE_HANDS = "\n\n".join([SHOWDOWN, WALK, CHASE]) + "\n"


def chase_at(time, number):
    return changed(CHASE, ("20:06:58 ET", f"{time} ET"), ("0103", number))


def replayed(text, *edits):
    return read_hand(changed(text, *edits))


def line_of(text, part):
    """Counting from 0."""
    return next(at for at, line in enumerate(text.splitlines()) if part in line)


def rows(database, query):
    """What the file holds, with no migration."""
    if not database.exists():
        return run_query(database, query).rows
    with database.turn(to_read=True), attached_to_read(database.path) as file, cursor(file) as its:
        return its.execute(query).fetchall()


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder, "empty.duckdb"))
        with database.writing():
            pass
        return database.path.read_bytes()


def _start_from_empty(database):
    """Copying is quicker than running every migration again. `import_paths` alone runs them."""
    if not database.path.exists():
        database.path.write_bytes(_empty_database())


def imported(database, content, name="hands.txt"):
    _start_from_empty(database)
    path = database.path.with_name(name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return import_paths(database, [path])


def contents(database, *more_views):
    """What the views say of the hands, whichever files they came from."""
    views = ("hands", "results", "draws", "showdowns", *more_views)
    return {view: rows(database, f"FROM {view} ORDER BY ALL") for view in views}


def file_for(database, student, *texts, folder=None):
    _start_from_empty(database)
    folder = database.path.with_name(folder or student)
    folder.mkdir(exist_ok=True)
    (folder / f"{len([*folder.iterdir()])}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    return import_paths(database, [folder], student=student)


def hands_in(database):
    return run_query(database, "SELECT count(*) FROM hands").rows[0][0]


def stored_numbers(database):
    return [int(no[-3:]) for (no,) in rows(database, "SELECT hand_no FROM hands ORDER BY 1")]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def hands_of(database, student):
    return sum(
        t.hands for t in sessions_report(database, Selection(student, is_student=True)).totals
    )
