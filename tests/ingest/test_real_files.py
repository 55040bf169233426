"""Public PokerStars files, against what the tracker fpdb-3 computes for them."""

import csv
import re
from decimal import Decimal

import pytest

from ingest.pipeline import import_paths, review_due
from ingest.store.database import Database
from ingest.store.sql import run_query
from tests.samples import REAL, needs_real_files

pytestmark = needs_real_files
REDEAL = "81631597149"


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("real") / "hands.duckdb")
    summary = import_paths(database, [REAL / "pokerstars"])
    review_due(database)
    return summary, lambda query: run_query(database, query).rows


def test_every_badugi_and_triple_draw_hand_imports(real):
    summary, _ = real
    headers = [
        line
        for path in (REAL / "pokerstars").iterdir()
        for line in path.read_bytes().splitlines()
        if b"PokerStars" in line and b"#" in line
    ]
    ours = sum(b"Badugi" in line or b"Triple Draw" in line for line in headers)
    assert summary.rejected == []
    assert summary.skipped["cancelled"] == 1
    assert summary.imported == ours - 1
    assert summary.imported + summary.skipped.total() == len(headers)


def test_results_and_draws_match_the_other_tracker(real):
    _, rows = real
    with (REAL / "pokerstars-expected.tsv").open(encoding="utf-8", newline="") as file:
        table = [
            row
            for row in csv.DictReader(file, delimiter="\t")
            if row["file"].startswith(("badugi", "td"))
        ]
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
        "WHERE verdict = 'unjudged' AND NOT contains(reason, 'timed out')"
    ) == [(REDEAL,)]


def test_other_games_are_skipped_whatever_their_quirks(database):
    summary = import_paths(database, [REAL / "other-games"])
    assert (summary.imported, summary.rejected, summary.other_files) == (0, [], [])
