"""What a student is given to learn from."""

import re
from dataclasses import replace

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.report import findings
from analysis.results.selection import TYPICAL_FAULTS, Selection
from analysis.results.students import ReportForm
from analysis.strategy.planted_habits import OVER_DRAWER, SOUND
from analysis.zones import utc_now
from ingest.export.reports import report_text
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.coaching.drills import drill
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.listing import list_hands
from ingest.store.queries.queue import mended_leaks
from ingest.store.selection import selecting
from tests.ingest.simulated import import_hands
from tests.running import standpat
from tests.samples import CHASE, changed, imported

HERO = Selection("Hero")
# By hand, from 1: the leak, the round, the loss, and whether it is sure.
FAULTS = [
    *(("chasing", 1, loss, True) for loss in (0.2, 0.4, 0.45, 0.6, 1.9)),
    ("chasing", 2, 1.5, True),
    ("paying-off", 3, 0.6, True),
    ("over-folding", 3, 9.0, False),
]


@pytest.fixture
def faulted(database):
    import_hands(database, range(len(FAULTS)))
    review_due(database)
    database.execute("UPDATE stored_decisions SET verdict = 'good', leak = NULL, sure = false", [])
    for hand, fault in enumerate(FAULTS, start=1):
        database.execute(
            "UPDATE stored_decisions SET verdict = 'mistake', leak = ?, street = ?, loss = ?, "
            "sure = ? WHERE text_id = ? AND turn = 1",
            [*fault, hand],
        )
    return database


def test_lessons_are_sure_typical_and_shared_out_by_cost(faulted):
    listed = list_hands(faulted, HERO, TYPICAL_FAULTS, 10).hands
    assert [hand.loss for hand in listed] == [0.45, 1.5, 0.4, 0.6, 0.6, 0.2, 1.9]
    assert [hand.leak for hand in listed[3:5]] == ["chasing", "paying-off"]
    assert list_hands(faulted, HERO, TYPICAL_FAULTS._replace(leak="over-folding"), 10).total == 0


def test_the_drill_asks_the_same(faulted):
    found = drill(faulted, HERO, None, utc_now())
    assert (found.new, found.question.hand_no) == (7, "3")


def test_a_clear_leak_has_rules_from_the_players_own_hands(database):
    table = SimulatedTable(game=GAMES["badugi"], habits={"Hero": OVER_DRAWER, "A": SOUND})
    imported(database, "\n\n".join(write_hand(hand, "Hero") for hand in table.deal(120)))
    review_due(database)
    report = leak_report(database, HERO)
    first, *_ = report.leaks
    assert first.id == "over-drawing"
    # A rule that is worth little of its leak is left out.
    assert min(rule.cost_per_100 for rule in first.rules) >= first.cost_per_100 / 10
    assert 0 < sum(rule.cost_per_100 for rule in first.rules) <= first.cost_per_100
    assert "Your rule: At the third draw" in report_text(database, HERO, ReportForm("markdown"))
    text = " ".join(standpat("leaks", "--db", database.path).stdout.split())
    assert all(
        re.search("at draw .* instead of drawing", rule.rule) and rule.rule in text
        for rule in first.rules
    )

    assert "alone costs" not in findings.strength_margin(replace(report, loss_per_100=99))
    low_total = findings.strength_margin(replace(report, loss_per_100=1))
    assert "Over-drawing alone costs more than the total" in low_total


def test_the_same_call_is_not_mended_when_a_read_softens_its_verdict(database):
    days = [
        changed(CHASE, ("9000000001", f"{n}"), ("07/03 20", f"06/{n:02} 20")) for n in range(1, 29)
    ]
    imported(database, "\n\n".join(days))
    review_due(database)
    database.execute(
        "UPDATE stored_decisions SET sure = text_id <= 11, "
        "verdict = if(text_id <= 11, 'mistake', 'close') WHERE street = 2 AND action = 'call'"
    )
    with selecting(database, HERO) as connection:
        assert mended_leaks(connection) == {}
    database.execute("UPDATE stored_decisions SET verdict = 'good' WHERE verdict = 'close'")
    with selecting(database, HERO) as connection:
        assert [*mended_leaks(connection)] == ["chasing"]
