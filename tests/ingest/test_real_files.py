"""Public files, against their own figures and what the tracker fpdb-3 computes for them."""

import csv
import re
from codecs import BOM_UTF16_LE
from decimal import Decimal
from pathlib import Path

import pytest

from ingest.export.hands import export_phh
from ingest.files.decoding import encoding_of
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from tests.ingest.rooms.test_phh import stacks_by_pokerkit
from tests.samples import REAL, contents, imported, needs_real_files
from tests.samples import rows as rows_of

pytestmark = [needs_real_files, pytest.mark.xdist_group("real files")]
REDEAL = "81631597149"


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("real") / "hands.duckdb")
    summary = import_paths(database, [REAL / "pokerstars"])
    review_due(database)
    return summary, lambda query: rows_of(database, query)


def test_every_draw_hand_imports(real):
    summary, _ = real
    headers = [
        line
        for path in (REAL / "pokerstars").iterdir()
        for line in path.read_bytes().splitlines()
        if b"PokerStars" in line and b"#" in line
    ]
    ours = sum(b"Badugi" in line or b"Draw" in line for line in headers)
    assert summary.rejected == []
    assert summary.skipped["cancelled"] == 1
    assert summary.imported == ours - 1
    assert summary.imported + summary.skipped.total() == len(headers)


def test_results_and_draws_match_the_other_tracker(real):
    _, rows = real
    with (REAL / "pokerstars-expected.tsv").open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    numbers = {row["hand_no"] for row in table}
    assert len(numbers) >= 100
    # The other tracker also lists a seat that is "out of hand"; results has only those dealt in.
    texts = dict(rows("SELECT hand_no, text FROM histories"))
    out_of_hand = [
        row
        for row in table
        if re.search(rf": {re.escape(row['player'])} \(.*\) out of hand", texts[row["hand_no"]])
    ]
    assert [(row["net"], row["vpip"]) for row in out_of_hand] == [("0.00", "0")] * 5
    table = [row for row in table if row not in out_of_hand]
    results = rows("SELECT hand_no, player, net, vpip FROM results")
    assert {row for row in results if row[0] in numbers} == {
        (row["hand_no"], row["player"], Decimal(row["net"]), row["vpip"] == "1") for row in table
    }
    draws = rows("SELECT hand_no, player, draw, cards_drawn FROM draws")
    assert {row for row in draws if row[0] in numbers} == {
        (row["hand_no"], row["player"], draw, int(row[f"draw{draw}"]))
        for row in table
        for draw in (1, 2, 3)
        if row[f"draw{draw}"]
    }


def test_every_showdown_agrees_with_the_room(real):
    _, rows = real
    [(marked,)] = rows("SELECT count(*) FROM histories WHERE contains(text, '*** SHOW DOWN ***')")
    assert rows("SELECT agrees, count(*) FROM showdowns GROUP BY ALL") == [(True, marked)]


def test_only_the_impossible_redeal_is_unjudged_and_it_keeps_its_money(real):
    summary, rows = real
    assert [flagged.hand_no for flagged in summary.flagged] == [REDEAL]
    of_hero = f"WHERE hand_no = '{REDEAL}' AND player = 'Hero'"
    assert rows(f"SELECT DISTINCT verdict FROM decisions {of_hero}") == [("unjudged",)]
    assert rows(f"SELECT net FROM results {of_hero}") == [(Decimal(-5),)]
    assert rows(
        "SELECT DISTINCT hand_no FROM decisions "
        "WHERE verdict = 'unjudged' AND NOT regexp_matches(reason, 'timed out|no baseline')"
    ) == [(REDEAL,)]


def test_other_games_are_skipped_whatever_their_quirks(database):
    summary = import_paths(database, [REAL / "other-games"])
    assert (summary.imported, summary.rejected, summary.other_files) == (0, [], [])


@pytest.fixture(scope="module")
def every_room(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("rooms") / "hands.duckdb")
    summary = import_paths(database, [folder for folder in REAL.iterdir() if folder.is_dir()])
    return database, summary


def test_every_hand_of_every_room_is_accounted_for(every_room):
    database, summary = every_room
    with (REAL / "SOURCES.tsv").open(encoding="utf-8", newline="") as file:
        listed = sum(int(row["hands"]) for row in csv.DictReader(file, delimiter="\t"))
    assert [
        rejected.reason for rejected in summary.rejected if "partial" not in rejected.reason
    ] == []
    assert summary.imported + summary.skipped.total() + summary.rejections == listed
    assert rows_of(database, "SELECT DISTINCT agrees FROM showdowns") == [(True,)]
    assert review_due(database).hands > 200


def test_kingsclubs_results_are_its_summarys_and_its_pots_what_it_says_was_won(every_room):
    database, _ = every_room
    query = "SELECT text, pot - rake FROM histories JOIN hands USING (room, hand_no) "
    won_otherwise = 0
    for text, paid in rows_of(database, f"{query} WHERE room = 'KingsClub'"):
        results = re.findall(r"Seat \d: (\w+) \(\S+\) (\S+)", text.replace(",", ""))
        ours = rows_of(
            database, f"SELECT player, net FROM results WHERE hand_no = '{text[1:].split(':')[0]}'"
        )
        assert set(ours) == {(player, Decimal(net)) for player, net in results}
        wins = re.findall(r"wins (?:pot )?\((\S+)\)", text.replace(",", ""))
        won_otherwise += sum(map(Decimal, wins)) != paid
    # One `wins` line fits no sum, and one hand has none for its side pot.
    assert won_otherwise == 2


def test_all_the_files_joined_byte_for_byte_read_as_they_do_apart(every_room, database):
    apart, counts = every_room
    paths = sorted(REAL.glob("*/*"), key=lambda path: path.name)
    # Only a byte-order mark changes the encoding, so Windows-1252 goes first and UTF-16 last.
    files = sorted(
        map(Path.read_bytes, paths),
        key=lambda file: (encoding_of(file) != "cp1252", file.startswith(BOM_UTF16_LE)),
    )
    summary = imported(database, b"".join(files))
    assert (summary.skipped, summary.rejections) == (counts.skipped, counts.rejections)
    assert contents(database) == contents(apart)


def test_exported_hands_play_out_in_pokerkit_and_import_as_they_were(
    every_room, database, tmp_path
):
    original, _ = every_room
    exported = export_phh(original, tmp_path / "all.phhs")
    assert exported.hands > 180
    assert all(reason.startswith("PHH has no") for reason in exported.left_out)
    # PokerStars lets a player complete a short all-in to the full bet. pokerkit's limit does not.
    completed = ("52476877655", "52478520236", "52478783130", "52479754591")
    for theirs, ours, rake in stacks_by_pokerkit((tmp_path / "all.phhs").read_text(), completed):
        assert all(0 <= a - b <= rake for a, b in zip(theirs, ours, strict=True))
    assert import_paths(database, [tmp_path / "all.phhs"]).imported == exported.hands
    for query in (
        "SELECT room, hand_no, game, played_at, pot, rake, currency FROM hands",
        "SELECT room, hand_no, player, net, vpip, seat, stack FROM results",
        "FROM draws",
    ):
        assert set(rows_of(database, query)) <= set(rows_of(original, query))
