"""A restore deletes again what was deleted, and nothing that is another's."""

import pytest

from ingest.workspace import Workspace
from ingest.workspace.records import OnTheRoster
from tests.samples import CHASE, HOLDEM, SHOWDOWN, changed, file_for, imported, rows


@pytest.fixture
def here(database):
    file_for(database, "Ann", SHOWDOWN)
    return Workspace(database)


def test_hands_stay_if_a_removed_student_only_later_had_their_screen_name(here, database):
    backup = here.storage.back_up()
    here.hands.remove(None, "Hero")
    here.roster.give_screen_names(here.roster.screen_names(), None)
    file_for(database, "Zoe", CHASE)
    here.hands.remove(None, None, "Zoe")
    restored = here.storage.restore(backup)
    assert (restored.hands, restored.deleted_again) == (1, [])
    assert rows(database, "SELECT student, player FROM students") == [("Ann", "Hero")]


def test_hands_that_go_without_a_student_are_named(here, database):
    imported(database, changed(CHASE, ("Hero", "zoe")))
    backup = here.storage.back_up()
    here.roster.claim("Zoe", here.roster.find_screen_names("zoe", None))
    here.hands.remove(None, None, "Zoe")
    restored = here.storage.restore(backup)
    assert (restored.hands, restored.deleted_again) == (1, ["zoe on PokerStars"])


def test_a_student_who_is_removed_a_second_time_stays_removed(here):
    first = here.storage.back_up()
    here.hands.remove(None, None, "Ann")
    here.storage.restore(first, with_removed=True)
    second = here.storage.back_up()
    here.hands.remove(None, None, "Ann")
    assert (here.storage.restore(second).deleted_again, here.roster.students()) == (["Ann"], [])


@pytest.mark.parametrize("invited_before_the_backup", [True, False])
def test_a_withdrawn_students_data_is_not_given_away_after_a_restore(
    here, invited_before_the_backup
):
    backup = here.storage.back_up()
    here.access.invite("ann@example.com", "Ann", same_person=True)
    backup = here.storage.back_up() if invited_before_the_backup else backup
    here.access.withdraw("ann@example.com")
    here.storage.restore(backup)
    with pytest.raises(OnTheRoster) as raised:
        here.access.invite("other@example.com", "Ann")
    assert raised.value.addresses == ["ann@example.com"]


def test_a_screen_name_is_not_kept_for_a_finish_that_no_folder_can_bring_back(database):
    busted = ("*** SUMMARY", "Hero finished the tournament in 3rd place\n*** SUMMARY")
    texts = (changed(text, ("Hero", "a-secret-name")) for text in (changed(HOLDEM, busted), CHASE))
    file_for(database, "Ann", *texts)
    assert rows(database, "FROM stored_other_hands")
    Workspace(database).hands.remove(None, None, "Ann")
    assert b"a-secret-name" not in database.path.read_bytes()
