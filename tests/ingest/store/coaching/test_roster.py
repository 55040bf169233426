import pytest

from analysis.errors import StandpatError
from ingest.pipeline.importing import import_paths
from ingest.store.coaching import roster
from ingest.store.coaching.roster import find_hero, players
from ingest.store.queries.sessions import sessions_report
from tests.running import standpat, standpat_json
from tests.samples import (
    CHASE,
    HOLDEM,
    PHH,
    SHOWDOWN,
    TILT_CASH,
    WALK,
    changed,
    file_for,
    hands_of,
    imported,
    rows,
)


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


def test_hands_that_show_several_players_are_filed_under_nobody(database):
    assert {name.student for name in file_for(database, "First", PHH).filing.names} == {None}


def test_two_students_who_are_both_hero_are_never_pooled(database):
    file_for(database, "First", SHOWDOWN)
    summary = file_for(database, "Second", SHOWDOWN, CHASE)
    assert (summary.imported, summary.duplicates, summary.rejections) == (0, 1, 1)
    assert "screen name of the student First" in summary.rejected[0].reason
    folder = database.path.with_name("Second")
    (folder / "later.txt").write_text(WALK)
    # The first file is tried again too, in case the roster has changed.
    assert import_paths(database, [folder], everyday=True).rejections == 2
    assert hands_of(database, "First") == 1


@pytest.mark.parametrize(
    "order", [(None, "First"), ("First", None)], ids=["coach first", "student first"]
)
def test_a_coachs_own_hero_is_never_pooled_with_a_students(database, order):
    file_for(database, order[0], SHOWDOWN, folder="one")
    assert file_for(database, order[1], CHASE, folder="two").rejections == 1
    assert [(name.student, name.hands) for name in roster.screen_names(database)] == [(order[0], 1)]
    # Once the coach says that they are one player, the unchanged file is read again.
    roster.claim(database, "First", roster.screen_names(database))
    assert import_paths(database, [database.path.with_name("two")], student="First").imported == 1


def test_a_student_is_not_given_the_player_of_an_earlier_file_of_the_same_name(database):
    imported(database, changed(CHASE, ("Hero", "mine")))
    path = database.path.with_name("hands.txt")
    path.write_text(changed(WALK, ("Hero", "theirs")))
    assert [n.name for n in import_paths(database, [path], student="First").filing.names] == [
        "theirs"
    ]


@pytest.mark.parametrize(
    "texts",
    [[], ["A shopping list"], [HOLDEM], [changed(SHOWDOWN, ("$7.75", "$9.75"))]],
    ids=["empty", "no hand", "another game", "refused"],
)
def test_a_folder_that_gives_no_hand_makes_no_student(database, tmp_path, texts):
    (folder := tmp_path / "hands").mkdir()
    for text in texts:
        (folder / "hands.txt").write_text(text)
    filing = import_paths(database, [folder], student="First").filing
    assert filing.in_words()[-1] == "First was not added to the students."
    assert (roster.students(database), rows(database, "FROM stored_folders")) == ([], [])


def test_an_import_that_fails_makes_no_student(database, monkeypatch):
    def full_disk(*_):
        raise StandpatError("The disk is full.")

    monkeypatch.setattr("ingest.pipeline.importing.save_sources", full_disk)
    with pytest.raises(StandpatError, match="full"):
        file_for(database, "First", SHOWDOWN)
    assert roster.students(database) == []
