import re
import shutil
from datetime import UTC, datetime

import pytest

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES
from analysis.poker.hand import Action, Betting, Hand, Move, Payout, Seat
from ingest.rooms import registry
from ingest.rooms.registry import RejectFacts, facts_of_reject, read_hand, reader_version
from ingest.rooms.room import Room
from ingest.rooms.venues import VENUES
from tests.samples import PHH, ROOT, SHOWDOWN, changed, imported, rows

NOON = datetime(2025, 1, 1, 12, tzinfo=UTC)


def _read_walk(text):
    """A made-up room, in which the small blind always folds."""
    if not (found := re.fullmatch(r"Garage deal (\d+)\n(\w+) folds to (\w+)", text)):
        raise IllegalHand("nobody folds", 1)
    number, small, big = found.groups()
    return Hand(
        room="Garage",
        number=number,
        game=GAMES["badugi"],
        betting=Betting.LIMIT,
        played_at=NOON,
        currency="USD",
        tournament=None,
        table="",
        button=2,
        big_blind=200,
        big_bet=400,
        seats=(Seat(1, big, 5000), Seat(2, small, 5000)),
        dealt={},
        actions=(
            Action(Move.SMALL_BLIND, small, 0, 100),
            Action(Move.BIG_BLIND, big, 0, 200),
            Action(Move.FOLD, small, 0),
            Action(Move.RETURN, big, 0, 100),
        ),
        shown={},
        payouts=(Payout(big, 0, 200),),
        pot=200,
        rake=0,
        text=text,
    )


GARAGE = Room(
    "Garage",
    re.compile(r"Garage deal \d+"),
    _read_walk,
    played_at=lambda text: NOON,
    heroes=lambda text: text.split()[-1:],
    other_numbers=(r"deal \d+",),
)


def test_one_record_adds_a_room(database, monkeypatch):
    broken = "Garage deal 3\nAnn sings to Bob"
    text = f"Garage deal 1\nAnn folds to Bob\n{SHOWDOWN}\nGarage deal 2\nCy folds to Bob\n{broken}"
    assert imported(database, "Garage deal 1\nAnn folds to Bob", "before.txt").imported == 0
    monkeypatch.setattr(registry, "ROOMS", (*registry.ROOMS, GARAGE))
    monkeypatch.setattr("ingest.rooms.phh.reader.VENUES", (*VENUES, GARAGE))

    summary = imported(database, text)
    assert summary.imported == 3
    assert [reject[1:] for reject in summary.rejected] == [(text.count("\n") + 1, "nobody folds")]
    assert rows(database, "SELECT room, sum(net) FROM results WHERE player = 'Bob' GROUP BY 1") == [
        ("Garage", 2)
    ]
    assert facts_of_reject(broken) == RejectFacts(NOON.replace(tzinfo=None), ["Bob"])
    assert "KingsClub, PHH and Garage" in imported(database, "words", "a.txt").rejected[0].reason
    at_the_garage = changed(PHH, ("year =", 'venue = "Garage"\nyear ='))
    assert read_hand(at_the_garage).hand[:2] == ("Garage", "7")


@pytest.fixture
def code(tmp_path, monkeypatch):
    """A copy of the source, which `reader_version` reads in place of the real one."""
    for folder in ("analysis/poker", "ingest"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pyc*"))
    monkeypatch.setattr(registry, "_ROOT", tmp_path)
    return tmp_path


def test_the_readers_version_follows_all_the_code_that_reads_a_file(code):
    versions = {reader_version.__wrapped__()}
    edited = [
        "analysis/poker/dealer.py",
        "ingest/files/unpacking.py",
        "ingest/rooms/cutter.py",
        "ingest/rooms/pokerstars/reader.py",
        "ingest/pipeline/batches.py",
        "ingest/pipeline/importing.py",
        "ingest/store/hands/saving.py",
    ]
    for name in edited:
        (code / name).write_bytes((code / name).read_bytes() + b"\n")
        versions.add(reader_version.__wrapped__())
    assert len(versions) == len(edited) + 1


def test_the_readers_version_fails_if_some_of_that_code_has_moved(code):
    (code / "ingest/pipeline/batches.py").unlink()
    with pytest.raises(FileNotFoundError, match="batches"):
        reader_version.__wrapped__()
