import pytest

from analysis.errors import StandpatError
from ingest.store.coaching import roster
from ingest.store.coaching.roster import find_hero, players
from ingest.store.queries.sessions import sessions_report
from tests.running import standpat, standpat_json
from tests.samples import CHASE, SHOWDOWN, TILT_CASH, WALK, changed, file_for, hands_of


def test_finding_a_hero():
    known = {"Ann": 9, "bo": 2}
    assert [find_hero(known, name) for name in ("Ann", "bo", "BO")] == ["Ann", "bo", "bo"]
    with pytest.raises(StandpatError, match="Choose one of: Ann, bo"):
        find_hero(known, "Cy")


def test_a_student_has_names_in_several_rooms_and_another_keeps_theirs(database):
    as_one = changed(SHOWDOWN, ("Hero", "one"))
    file_for(database, "First", as_one, TILT_CASH)
    filing = file_for(database, "Second", as_one, changed(CHASE, ("Hero", "two"))).filing
    assert [(name.name, name.student) for name in filing.names] == [
        ("one", "First"),
        ("two", "Second"),
    ]
    assert (hands_of(database, "First"), hands_of(database, "Second")) == (2, 1)
    assert roster.rename_student(database, "First", "Third") == "Third"
    assert [*players(database)] == ["Third", "Second"]
    with pytest.raises(StandpatError, match="screen name of Third"):
        roster.claim(database, "Second", roster.find_screen_names(database, "ONE", None))


def test_a_name_that_is_a_students_in_one_room_is_not_pooled_with_it_in_another(database):
    file_for(database, "First", SHOWDOWN, WALK)
    file_for(database, None, TILT_CASH, folder="own")
    listed = players(database)
    assert {
        name: len(sessions_report(database, whose).sessions) for name, whose in listed.items()
    } == {"First": 1, "Hero": 1}


def test_a_name_that_two_students_have_in_two_rooms_is_not_taken_for_one_player(database):
    file_for(database, "First", SHOWDOWN, WALK)
    file_for(database, "Second", TILT_CASH)
    db = "--db", database.path
    for command in (["leaks"], ["remove", "--yes"]):
        assert "First and Second" in standpat(*command, "--player", "Hero", *db, status=1).stderr
    assert standpat_json("sessions", *db)["player"] == "First"
