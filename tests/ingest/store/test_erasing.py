"""What is deleted stays deleted: in the file, in its copies, and through a restore."""

import os
import shutil
import stat

import pytest

from analysis.errors import StandpatError
from analysis.results.hands import Subject
from ingest.store import erasing
from ingest.store.coaching import accounts
from ingest.store.database import Database
from ingest.workspace import Workspace
from tests.ingest.faults import files_up_to, one_line_error, posix_only
from tests.older_formats import released, write_older_format
from tests.running import standpat, standpat_json, standpat_process
from tests.samples import CHASE, SHOWDOWN, WALK, changed, file_for, rows

SECRET = b"Bobs-secret"
CODE = accounts.account_code("https://provider.example", "someone")


@pytest.fixture(scope="module")
def _stored(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("erasing") / "hands.duckdb")
    here = Workspace(database)
    for student, text in {"Ann": SHOWDOWN, "Bob": CHASE, "Cy": WALK}.items():
        here.access.invite(f"{student.lower()}@example.com", student)
        file_for(database, student, changed(text, ("Hero", student.lower())))
    here.coaching.annotate(Subject("PokerStars", "900000000103", "bob"), note=SECRET.decode())
    here.access.approve_account("bob@example.com", CODE)
    return database


@pytest.fixture
def here(_stored, database):
    for suffix in ("", ".access"):
        shutil.copy(f"{_stored.path}{suffix}", f"{database.path}{suffix}")
    return Workspace(database)


def files_with(text, database):
    files = [path for path in database.path.parent.rglob("*") if path.is_file()]
    return sorted(path.name for path in files if text in path.read_bytes())


def roster(database):
    return rows(database, "SELECT student, player FROM students ORDER BY 1")


def invited(database):
    return dict(rows(database, "SELECT address, student FROM invitations"))


def restore(database, backup, *more):
    return standpat_json("restore", backup, "--yes", "--db", database.path, *more)


def test_a_removed_student_is_in_no_byte_of_the_database_or_of_its_own_copies(here, database):
    backup = here.storage.back_up()
    replaced = Database(here.storage.restore(backup).replaced)
    backup.path.unlink()
    write_older_format(database, database.beside("format-5.backup"), 5)
    database.beside("replaced-damaged.backup").write_bytes(SECRET)
    (inbox := database.beside("inbox") / rows(database, "FROM stored_students")[1][1]).mkdir(
        parents=True
    )
    (inbox / "waiting.txt").write_bytes(SECRET)
    assert len(files_with(SECRET, database)) == 5
    here.hands.remove(None, None, "Bob")
    here.storage.back_up()
    assert files_with(SECRET, database) == files_with(b"bob@example.com", database) == []
    assert roster(replaced) == roster(database) == [("Ann", "ann"), ("Cy", "cy")]


@pytest.mark.parametrize("which", [("--player", "bob"), ("--hand", "900000000103")])
def test_removed_hands_are_in_no_byte_of_the_database(here, database, which):
    assert files_with(b"Bob/0.txt", database)
    before = database.path.read_bytes().count(b"900000000103")
    standpat("remove", *which, "--yes", "--db", database.path)
    # Its note stays, and so does its number in the list of hands to leave out.
    assert database.path.read_bytes().count(b"900000000103") == 2 < before


def test_a_backup_has_nothing_that_was_overwritten(here, database):
    here.coaching.annotate(Subject("PokerStars", "900000000103", "bob"), note="")
    assert SECRET not in here.storage.back_up().path.read_bytes()


def test_an_erasure_that_was_stopped_is_finished_by_the_next_review(here, database):
    erasing.removal.remove(database, None, None, "Bob")
    assert files_with(SECRET, database)
    erasing.catch_up(database)
    assert (files_with(SECRET, database), database.erasure_due.exists()) == ([], False)


@posix_only
@pytest.mark.long
def test_a_full_disk_during_an_erasure_harms_nothing(here, database):
    erasing.removal.remove(database, None, None, "Bob")
    full = {"preexec_fn": files_up_to(500_000)}
    one_line_error("backup", "--db", database.path, **full)
    one_line_error("remove", "--student", "Cy", "--yes", "--db", database.path, **full)
    assert database.erasure_due.exists()
    standpat("review", "--db", database.path)
    assert (files_with(SECRET, database), roster(database)[0]) == ([], ("Ann", "ann"))


def test_the_upgrade_erases_what_the_release_left_in_the_file(database):
    database.path.write_bytes(released(11))
    database.path.chmod(0o644)
    assert files_with(b"Gones-secret", database)
    Workspace(database).storage.prepare_to_write()
    erasing.catch_up(database)
    assert files_with(b"Gones-secret", database) == ["hands.duckdb.format-11.backup"]


def test_removing_nobody_is_an_error(here):
    with pytest.raises(StandpatError, match="no student 'Anna'"):
        here.hands.remove(None, None, "Anna")


def change_who_may_come_in(here):
    here.access.withdraw("ann@example.com")
    here.hands.remove(None, None, "Bob")
    here.roster.rename_student("Cy", "Cyrus")
    here.access.invite("new@example.com", "Cy")
    here.access.approve_account("new@example.com", CODE)


@pytest.mark.parametrize("state", ["whole", "damaged", "missing"])
def test_a_restore_keeps_the_present_invitations_and_deletions(here, database, tmp_path, state):
    backup = here.storage.back_up(tmp_path.with_name(f"{tmp_path.name}.backup")).path
    change_who_may_come_in(here)
    if state == "damaged":
        os.truncate(database.path, 20_000)
    if state == "missing":
        database.path.unlink()
    restored = restore(database, backup)
    del restored["replaced"]
    assert restored == {
        "hands": 2,
        "deleted_again": ["Bob"],
        "returned": [],
        "invited": ["cy@example.com", "new@example.com"],
        "not_invited": ["ann@example.com", "bob@example.com"],
        "added": ["Cy (2)"],
    }
    assert invited(database) == {"cy@example.com": "Cy", "new@example.com": "Cy (2)"}
    assert roster(database) == [("Ann", "ann"), ("Cy", "cy"), ("Cy (2)", None)]
    assert [account.address for account in accounts.accounts(database)] == ["new@example.com"]
    assert (files_with(SECRET, database), SECRET in backup.read_bytes()) == ([], True)


def test_a_restore_says_what_it_did(here, database):
    backup = here.storage.back_up().path
    change_who_may_come_in(here)
    said = standpat("restore", backup, "--yes", "--db", database.path).stdout
    assert "Removed again, as they were removed after the backup: Bob." in said
    assert "cannot sign in now: ann@example.com, bob@example.com." in said


def test_hands_that_were_not_yet_the_students_in_the_backup_stay_deleted(here, database):
    bobs, cys = (here.roster.find_screen_names(name, None) for name in ("bob", "cy"))
    here.roster.give_screen_names(bobs, None)
    here.roster.give_screen_names(cys, "Bob")
    backup = here.storage.back_up().path
    here.roster.give_screen_names(bobs, "Bob")
    here.roster.give_screen_names(cys, "Cy")
    here.hands.remove(None, None, "Bob")
    restore(database, backup)
    assert rows(database, "SELECT player FROM histories ORDER BY 1") == [("ann",), ("cy",)]


def test_a_backup_from_before_students_had_ids_is_matched_by_name(here, database):
    write_older_format(database, backup := database.path.with_name("old"), 5)
    here.hands.remove(None, None, "Bob")
    assert restore(database, backup)["deleted_again"] == ["Bob"]
    assert invited(database) == {"ann@example.com": "Ann", "cy@example.com": "Cy"}


def test_a_student_who_came_back_is_not_deleted_again(here, database):
    here.hands.remove(None, None, "Bob")
    file_for(database, "Bob", changed(CHASE, ("Hero", "bob")))
    assert restore(database, here.storage.back_up().path)["hands"] == 3


def test_a_student_who_was_removed_by_mistake_can_be_brought_back_uninvited(here, database):
    backup = here.storage.back_up().path
    here.hands.remove(None, None, "Bob")
    restored = restore(database, backup, "--with-removed")
    assert (restored["returned"], restored["not_invited"]) == (["Bob"], ["bob@example.com"])
    assert restore(database, here.storage.back_up().path)["hands"] == 3


def test_a_new_machine_takes_the_backups_invitations(here, tmp_path):
    new = Database(tmp_path / "new.duckdb")
    new.prepare_to_write()
    assert len(restore(new, here.storage.back_up().path)["invited"]) == 3
    assert [account.address for account in accounts.accounts(new)] == ["bob@example.com"]


def test_nobody_is_invited_if_the_present_invitations_cannot_be_known(here, database):
    backup = here.storage.back_up().path
    database.path.write_bytes(b"ruined")
    database.beside("access").unlink()
    assert len(restore(database, backup)["not_invited"]) == 3
    assert invited(database) == {}


@posix_only
def test_no_other_user_can_read_a_database_or_a_copy(database, tmp_path):
    def open_to_others():
        files = [path for path in tmp_path.rglob("*") if path.stat().st_size]
        return [path.name for path in files if stat.S_IMODE(path.stat().st_mode) & 0o077]

    for path in (database.path, database.beside("2026-01-01-000000.backup")):
        path.write_bytes(released(5))
        path.chmod(0o644)
    here = Workspace(database)
    here.access.invite("dee@example.com", "Dee")
    here.storage.restore(here.storage.back_up())
    Workspace(Database(tmp_path / "new.duckdb")).storage.prepare_to_write()
    assert open_to_others() == []
    export = "export", "--out", tmp_path / "tables", "--db", database.path
    standpat_process(*export, umask=0o022)
    assert open_to_others() == []


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="needs root")
def test_a_removal_by_root_leaves_the_file_with_its_owner(here, database):
    os.chown(database.path, 1234, 1234)
    here.hands.remove(None, None, "Bob")
    assert database.path.stat().st_uid == 1234
