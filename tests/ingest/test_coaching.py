"""The roster, notes and rulings, on a few hands."""

import shutil
import zipfile

import pytest

from analysis.errors import StandpatError
from analysis.results.selection import Selection
from ingest.pipeline.importing import import_paths, retry_rejects
from ingest.pipeline.rebuilding import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching import roster
from ingest.store.coaching.notes import annotate, list_notes
from ingest.store.coaching.roster import players
from ingest.store.database import Database
from ingest.store.hands import sources
from ingest.store.hands.removal import remove
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.listing import verdict_counts
from ingest.store.queries.sessions import sessions_report
from ingest.store.schema import MIGRATIONS
from tests.running import standpat, standpat_json
from tests.samples import (
    CHASE,
    HOLDEM,
    PHH,
    SAMPLES,
    SHOWDOWN,
    TILT_CASH,
    WALK,
    changed,
    file_for,
    imported,
    rows,
)

BADUGI = Selection("Hero", "badugi")


def hands_of(database, student):
    return sum(
        t.hands for t in sessions_report(database, Selection(student, is_student=True)).totals
    )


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


def test_overruling_moves_the_totals_and_can_be_undone(copy, chase):
    def totals():
        report, [total] = leak_report(copy, BADUGI), sessions_report(copy, BADUGI).totals
        assert total.loss_per_100 == pytest.approx(report.loss_per_100)
        return report, verdict_counts(copy, BADUGI)

    before, verdicts = totals()
    annotate(copy, chase, ruling="good")
    after, fewer = totals()
    assert (after.overruled, fewer["good"]) == (1, verdicts["good"] + 1)
    assert after.loss_per_100 == pytest.approx(before.loss_per_100 - after.excused_per_100)
    assert after.excused_per_100 > 10
    annotate(copy, chase, ruling="blunder")
    worse, more = totals()
    assert (worse.loss_per_100, more["blunder"]) == (
        before.loss_per_100,
        verdicts.get("blunder", 0) + 1,
    )
    annotate(copy, chase, ruling=None)
    assert totals() == (before, verdicts)
    assert rows(copy, "FROM notes") == []


def _import_again(database, monkeypatch):
    remove(database, None, "Hero")
    import_paths(database, [SAMPLES])


def _upgrade_the_engine(database, monkeypatch):
    monkeypatch.setattr("ingest.pipeline.reviewing.engine_version", lambda: "next")


def _migrate(database, monkeypatch):
    later = "DELETE FROM stored_reviews; CREATE TABLE added (x INTEGER)"
    monkeypatch.setattr("ingest.store.database.MIGRATIONS", [*MIGRATIONS, later])


@pytest.mark.parametrize(
    "upheaval",
    [_import_again, lambda database, _: rebuild(database), _upgrade_the_engine, _migrate],
    ids=["a re-import", "a rebuild", "an engine upgrade", "a migration"],
)
def test_what_the_coach_wrote_survives(copy, chase, monkeypatch, upheaval):
    standpat("student", "First", "--add", "Hero", "--db", copy.path)
    standpat("homework", "--student", "First", "--assign", "chasing", "--db", copy.path)
    annotate(copy, chase, note="A read.", tags=("read",), ruling="good")
    annotate(copy, chase._replace(turn=0), note="Talk it over.", ticked=True)

    def kept():
        views = [
            rows(copy, f"FROM {view} ORDER BY ALL") for view in ("notes", "students", "homework")
        ]
        return (
            views,
            list_notes(copy, BADUGI),
            leak_report(copy, BADUGI),
            verdict_counts(copy, BADUGI),
        )

    before = kept()
    upheaval(copy, monkeypatch)
    assert review_due(copy).hands == 7
    assert kept() == before
    assert before[2].overruled == 1


def test_notes_from_the_command_line(copy, chase):
    db = "--db", copy.path
    standpat("note", chase.hand_no, "First.", "--decision", chase.turn, "--tag", "A, b", *db)
    done = standpat(
        "note", chase.hand_no, "Second.", "--decision", chase.turn, "--verdict", "good", *db
    )
    assert "The note was: First." in done.stdout
    [listed] = standpat_json("notes", "--tag", "B", *db)
    assert (listed["note"], listed["tags"], listed["ruling"]) == ("Second.", ["a", "b"], "good")
    assert (
        "Coach: Second. [a, b] Verdict: good. The engine said: mistake."
        in standpat("hand", chase.hand_no, *db).stdout
    )


@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (["note", "900000000103", "x", "--decision", "40"], 1, "has decisions 1 to"),
        (["note", "900000000103", "--verdict", "good"], 1, "--decision N"),
        (
            ["note", "900000000103", "--decision", "1", "--verdict", "fine"],
            1,
            "Choose one of: good",
        ),
        (["audit", "--student", "Nobody"], 1, "--student NAME"),
        (["homework", "--assign", "chasing"], 2, "--student NAME"),
        (["import", str(SAMPLES), "--student", " "], 2, "--student is empty"),
        (["import", str(SAMPLES), "--student", "two\nlines"], 1, "one line of 1 to 80"),
        (["leaks", "--from", "01/11/2026"], 2, "such as 2026-01-31"),
        (["leaks", "--seat", "dealer"], 2, "big blind"),
        (["leaks", "--stakes", "9/9"], 2, "0.50/1 USD"),
        (["report", "--out", "report.pdf"], 2, ".html or .md"),
        (["report", "--out", "r.html", "--from", "2099-01-01"], 1, "Check the filters"),
        (["export", "--out", "all.csv"], 1, "--table"),
        (["audit", "First"], 2, "goes after --student"),
        (["my-chart", "nowhere.txt"], 1, "Check the path"),
    ],
)
def test_a_mistake_gets_advice(copy, tmp_path, arguments, status, advice):
    assert advice in standpat(*arguments, "--db", copy.path, status=status, cwd=tmp_path).stderr


def test_a_misspelt_name_makes_no_student_and_takes_no_folder(database):
    file_for(database, "First", changed(CHASE, ("Hero", "one")))
    folder, db = database.path.with_name("First"), ("--db", database.path)
    said = standpat("import", folder, "--student", "Frist", "--no-review", *db).stdout
    assert "stays with First" in said
    assert roster.students(database) == ["First"]
    assert rows(database, "SELECT student FROM stored_folders") == [("First",)]


def test_a_folder_outlives_the_student_that_it_was_wrongly_filed_under(database):
    file_for(database, "Wrong", changed(CHASE, ("Hero", "one")))
    roster.give_screen_names(
        database, roster.screen_names(database), roster.add_student(database, "Right")
    )
    remove(database, None, None, "Wrong")
    assert rows(database, "SELECT student FROM stored_folders") == [("Right",)]
    remove(database, None, None, "Right")
    assert rows(database, "FROM stored_folders") == []


def test_an_import_says_whose_hands_to_look_at_and_whose_are_not_filed(database, tmp_path):
    for name, text in (("one", CHASE), ("two", SHOWDOWN)):
        (tmp_path / name).write_text(changed(text, ("Hero", name)))
    db = "--db", database.path
    filed = standpat("import", tmp_path / "one", "--student", "First", *db).stdout
    assert 'Next: standpat audit --student "First"' in filed
    unfiled = standpat("import", tmp_path / "two", "--no-review", *db).stdout
    assert "No student has the hands of two." in unfiled
    assert "Not yet reviewed: 1 hand" in standpat("students", *db).stdout
    wrong = standpat("note", "900000000101", "x", "--student", "First", *db, status=1).stderr
    assert "has the cards of two" in wrong


def test_an_import_names_only_the_players_that_it_read(database, tmp_path):
    def said(*arguments):
        return standpat("import", *arguments, "--no-review", "--db", database.path).stdout

    file_for(database, None, changed(CHASE, ("Hero", "one")), folder="first")
    file_for(database, None, changed(WALK, ("Hero", "two")), folder="second")
    with zipfile.ZipFile(tmp_path / "third.zip", "w") as archive:
        archive.writestr("inner/hands.txt", changed(SHOWDOWN, ("Hero", "three")))
    for _new_then_unchanged in range(2):
        assert "The hands are those of three.\n" in said(tmp_path / "third.zip")
    (tmp_path / "second" / "more.txt").write_text(changed(SHOWDOWN, ("Hero", "two"), ("0101", "7")))
    assert "The hands are those of two.\n" in said()


def test_a_student_is_not_given_the_player_of_an_earlier_file_of_the_same_name(database):
    imported(database, changed(CHASE, ("Hero", "mine")))
    path = database.path.with_name("hands.txt")
    path.write_text(changed(WALK, ("Hero", "theirs")))
    assert [n.name for n in import_paths(database, [path], student="First").filing.names] == [
        "theirs"
    ]


def test_hands_from_the_same_table_are_new_to_the_second_student(database, tmp_path):
    rats = changed(WALK, ("Dealt to Hero [Ks Qs Js 9h]", "Dealt to river rat [Kd Kh Kc 8d]"))
    file_for(database, "First", WALK)
    (tmp_path / "rat.txt").write_text(rats)
    arguments = "import", tmp_path / "rat.txt", "--student", "Second", "--no-review"
    twin = Database(shutil.copy(database.path, tmp_path / "twin.duckdb"))
    assert "1 hand imported, 0 duplicates" in standpat(*arguments, "--db", twin.path).stdout
    found = standpat_json(*arguments, "--db", database.path)
    assert (found["imported"], found["duplicates"], found["new_to_player"]) == (0, 1, 1)
    again = file_for(database, "Second", rats)
    assert (again.duplicates, again.new_to_player) == (1, 0)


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


def test_a_remembered_folder_that_is_missing_is_no_empty_one(database, tmp_path):
    folders = [tmp_path / "one", tmp_path / "two"]
    for folder in folders:
        file_for(database, None, WALK, folder=folder.name)
    shutil.rmtree(folders[0])
    assert import_paths(database, folders, everyday=True).missing == [str(folders[0])]
    shutil.rmtree(folders[1])
    failed = standpat("import", "--db", database.path, status=1)
    assert ("nothing was read" in failed.stderr, failed.stdout) == (True, "")


def test_a_dismissed_refusal_stays_stored_and_its_mark_goes_with_it(database, monkeypatch):
    broken = [changed(text, ("Total pot $", "Total pot $9")) for text in (SHOWDOWN, CHASE)]
    first, second = imported(database, "\n\n".join(broken)).rejected
    sources.dismiss(database, first)
    assert sources.undismissed(database, 9) == ([second], 1, 1)
    sources.undo_dismissals(database)
    assert sources.undismissed(database, 1) == ([first], 2, 0)
    sources.dismiss(database)
    monkeypatch.setattr("ingest.pipeline.importing.reader_version", lambda: "next")
    retry_rejects(database)
    assert sources.undismissed(database, 9) == ([], 0, 2)
    assert rows(database, "SELECT DISTINCT reader FROM stored_rejects") == [("next",)]
    assert len(rows(database, "FROM rejects")) == 2
    imported(database, f"{broken[0]}\n\n{CHASE}")
    assert rows(database, "FROM stored_dismissed") == [tuple(first)]


def test_a_review_says_why_earlier_hands_were_priced_again(database, monkeypatch):
    imported(database, CHASE)
    assert "again" not in standpat("review", "--db", database.path).stdout
    with database.writing() as connection:
        connection.execute("UPDATE stored_decisions SET verdict = 'blunder'")
    monkeypatch.setattr("ingest.pipeline.reviewing.engine_version", lambda: "next")
    said = " ".join(standpat("review", "--db", database.path).stdout.split())
    assert "Priced 1 earlier hand again" in said
    assert "how the opponents play and what the rake is, or when standpat is upgraded" in said
