"""Refusals at one computer, and on a server that reviews nothing."""

import time
from contextlib import closing

import pytest

from analysis.errors import StandpatError
from ingest.pipeline import batches
from ingest.pipeline.importing import import_paths, retry_rejects
from ingest.server import Server, backlog
from ingest.store.coaching import roster
from ingest.store.hands import refusals, removal
from tests.running import standpat, standpat_json
from tests.samples import (
    CHASE,
    GARBLED,
    RATS_WALK,
    SHOWDOWN,
    WALK,
    changed,
    file_for,
    imported,
    rows,
)
from tests.students import ANN, BOB, COACH, finish

UNBALANCED = [changed(text, ("Total pot $", "Total pot $9")) for text in (SHOWDOWN, CHASE)]


def as_annie(*texts):
    return changed("\n\n".join(texts), ("Hero", "annie"))


def upload(workspace, name, text):
    workspace.start_import([(name, text.encode())], None)
    return finish(workspace).imported


def reasons(workspace):
    return [group.first[0].reason for group in workspace.files.undismissed(9).groups]


@pytest.fixture
def people(database, monkeypatch):
    monkeypatch.setattr(backlog, "review_due", lambda *_, **__: None)
    with closing(Server(database.path, [COACH])) as server:
        coach = server.workspace_of(COACH)
        coach.access.invite(ANN, "Ann")
        coach.access.invite(BOB, "Bob")
        yield coach, server.workspace_of(ANN), server.workspace_of(BOB)


def test_like_reasons_are_one_group_which_stays_stored_when_dismissed(database, monkeypatch):
    *unbalanced, garbled = imported(database, "\n\n".join([*UNBALANCED, GARBLED])).rejected
    assert unbalanced[0].reason != unbalanced[1].reason
    (large, small), listed, _ = refusals.undismissed(database, 9)
    assert (large[1:], small.first, listed) == ((None, 2, 1, unbalanced), [garbled], 3)
    refusals.dismiss(database, large.id)
    assert refusals.undismissed(database, 9) == ([small], 1, 2)
    refusals.undo_dismissals(database)
    assert refusals.undismissed(database, 1) == ([large], 3, 0)
    refusals.dismiss(database)
    monkeypatch.setattr("ingest.pipeline.importing.reader_version", lambda: "next")
    retry_rejects(database)
    assert refusals.undismissed(database, 9) == ([], 0, 3)
    assert rows(database, "SELECT DISTINCT reader FROM stored_rejects") == [("next",)]
    imported(database, f"{UNBALANCED[0]}\n\n{CHASE}")
    assert rows(database, "SELECT file, line, reason FROM stored_dismissed") == [unbalanced[0]]


def test_a_refusal_names_its_student_through_a_retry_and_a_new_name(database, monkeypatch):
    path = database.path.with_name("sent.txt")
    path.write_text(as_annie(CHASE, GARBLED), encoding="utf-8")
    import_paths(database, [path], student="Ann")
    monkeypatch.setattr("ingest.pipeline.importing.reader_version", lambda: "next")
    retry_rejects(database)
    roster.rename_student(database, "Ann", "Anne")
    assert [each["student"] for each in standpat_json("rejects", "--db", database.path)] == ["Anne"]
    assert "(student: Anne)" in standpat("rejects", "--db", database.path).stdout


def test_a_hand_mended_in_another_file_ends_its_refusal_but_another_players_does_not(database):
    imported(database, GARBLED)
    imported(database, RATS_WALK, "rat.txt")
    assert len(rows(database, "FROM rejects")) == 1
    imported(database, WALK, "hands (1).txt")
    assert rows(database, "FROM rejects") == []


def test_a_clash_lasts_until_the_stored_hand_is_removed(database):
    imported(database, WALK)
    imported(database, changed(CHASE, ("0103", "0102")), "clash.txt")
    imported(database, WALK, "copy.txt")
    assert "is stored already" in rows(database, "SELECT reason FROM rejects")[0][0]
    removal.remove(database, None, None, None, ("PokerStars", "900000000102"))
    assert "Import the file again" in rows(database, "SELECT reason FROM rejects")[0][0]


def test_a_refused_hero_is_asked_for_again_once_the_student_has_that_name(database):
    imported(database, WALK)
    assert file_for(database, "Ann", CHASE).rejections == 1
    roster.claim(database, "Ann", roster.find_screen_names(database, "Hero", None))
    [(reason,)] = rows(database, "SELECT reason FROM rejects")
    assert reason == "the screen name Hero can be used now. Import the file again"


def test_a_taken_name_is_refused_only_until_it_is_given_to_the_student(people):
    coach, ann, bob = people
    upload(coach, "old.txt", as_annie(WALK))
    for student in (ann, bob):
        assert upload(student, "hands.txt", as_annie(WALK, CHASE)).rejections == 2
    assert sorted(group[1:3] for group in coach.files.undismissed(9).groups) == [
        ("Ann", 2),
        ("Bob", 2),
    ]
    coach.roster.claim("Ann", coach.roster.find_screen_names("annie", None))
    # She has the first hand now, and the second is still missing.
    assert ann.files.undismissed(9).listed == 1
    assert "can be used now. Upload the file again" in reasons(ann)[0]
    assert upload(ann, "hands (1).txt", as_annie(WALK, CHASE)).imported == 1
    assert (reasons(ann), bob.files.undismissed(9).listed) == ([], 2)
    assert "is taken here" in reasons(bob)[0]
    ann.delete_all_my_data()
    assert "can be used now" in reasons(bob)[0]


def test_a_student_and_the_coach_each_dismiss_for_themselves(people):
    coach, ann, bob = people
    for student in (ann, bob):
        upload(student, "hands.txt", GARBLED)

    def listed():
        return [each.files.undismissed(9).listed for each in people]

    coach.files.dismiss()
    ann.files.undo_dismissals()
    ann.files.dismiss(bob.files.undismissed(9).groups[0].id)
    assert listed() == [0, 1, 1]
    ann.files.dismiss(ann.files.undismissed(9).groups[0].id)
    coach.files.undo_dismissals()
    assert listed() == [2, 0, 1]


def test_a_stopped_import_tells_its_cause_to_the_coach_alone(people, monkeypatch):
    def fail(name, *_):
        raise StandpatError(f"Cannot use {name}.")

    coach, ann, _ = people
    monkeypatch.setattr(batches, "unpack", fail)
    ann.start_import([("hands.txt", WALK.encode())])
    while ann.busy:
        time.sleep(0.02)
    assert "tell your coach" in ann.latest_job.error
    assert str(ann.path.parent) not in ann.latest_job.error
    assert str(ann.path.parent) in coach.stalled()["Ann"]


def test_every_file_of_a_drop_is_counted_when_one_breaks_a_reader(people, monkeypatch):
    def unpack(name, *rest, whole=batches.unpack):
        return 1 / 0 if name.endswith("a.txt") else whole(name, *rest)

    _, ann, _ = people
    monkeypatch.setattr(batches, "unpack", unpack)
    ann.start_import([("a.txt", WALK.encode()), ("b.txt", CHASE.encode())])
    summary = finish(ann).imported
    assert (summary.files, summary.imported, summary.rejections) == (2, 1, 1)
