from datetime import date, datetime, timedelta

import pytest

from analysis.errors import StandpatError
from analysis.poker.games import Betting
from analysis.results.selection import Selection
from analysis.review.decision import Decision, Verdict
from analysis.zones import today, utc_now
from ingest.store.coaching.homework import assign, homework
from ingest.store.coaching.practice import save_practice
from ingest.store.coaching.roster import add_student, claim, screen_names
from ingest.store.database import Database
from tests.older_formats import write_older_format
from tests.running import standpat
from tests.samples import rows

KIM = Selection("Kim", is_student=True)
EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"


def practise(database, when):
    fold = Decision(0, 1, "bet", "fold", "As 2d 3c Kc", verdict=Verdict.GOOD, best_action="fold")
    save_practice(database, KIM, "badugi", Betting.LIMIT, "chasing", [fold], when)


def seen_by_all(database):
    viewers = (KIM._replace(zone=zone, zone_of_days=zone) for zone in (EAST, "UTC", WEST))
    [first], *others = (homework(database, viewer) for viewer in viewers)
    assert repr(others) == repr([[first]] * 2)
    return first


@pytest.mark.parametrize(("zone", "is_after"), [("UTC", True), (EAST, True), (WEST, False)])
def test_hands_count_from_the_days_start_where_it_was_set(copy, zone, is_after):
    claim(copy, "Kim", screen_names(copy))
    [(played_at,)] = rows(copy, "SELECT played_at FROM hands WHERE hand_no = '900000000103'")
    assert played_at.hour < 11
    assign(copy, "Kim", "chasing", played_at.date(), zone=zone)
    work = seen_by_all(copy)
    assert (work.rate_after.count > 0, work.rate_before.count > 0) == (is_after, not is_after)


@pytest.mark.parametrize("zone", [EAST, "UTC", WEST])
def test_practice_counts_at_once_even_if_that_day_has_not_come(database, zone):
    add_student(database, "Kim")
    practise(database, utc_now() - timedelta(days=2))
    assign(database, "Kim", "chasing", today(EAST), 10, zone)
    practise(database, utc_now())
    assert seen_by_all(database).practice.spots_done == 1


def test_older_homework_keeps_the_practice_that_any_viewer_was_shown(database, tmp_path):
    assign(database, add_student(database, "Kim"), "chasing", date(2026, 3, 2))
    assign(database, add_student(database, "Lee"), "chasing", date.min)
    for when in ("2026-03-01 09:00", "2026-03-01 11:00"):
        practise(database, datetime.fromisoformat(when))
    write_older_format(database, (older := Database(tmp_path / "older.duckdb")).path, 11)
    work = seen_by_all(older)
    assert (str(work.starts_at), work.practice.spots_done) == ("2026-03-02 00:00:00", 1)
    assert homework(older, KIM._replace(player="Lee"))[0].since == date.min


def test_a_refused_change_of_homework_changes_nothing(database):
    assign(database, add_student(database, "Kim"), "chasing", date(2026, 3, 2))
    with pytest.raises(StandpatError, match="no student 'Kit' now"):
        assign(database, "Kit", "chasing", date(2026, 3, 2))
    swap = "--student", "Kim", "--cancel", "chasing", "--assign", "lumping"
    assert "lumping" in standpat("homework", *swap, "--db", database.path, status=2).stderr
    assert rows(database, "SELECT student, leak FROM homework") == [("Kim", "chasing")]
