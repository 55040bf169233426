"""A mixed game's tournament that ends in a hand of hold'em."""

import pytest

from analysis.results.selection import Selection
from ingest.pipeline.importing import import_paths, rebuild
from ingest.store.hands.removal import remove
from ingest.store.queries.sessions import sessions_report
from tests.running import standpat
from tests.samples import FIVE_NEW_CARDS, HOLDEM, changed, file_for, imported, rows

LAST_HAND = changed(
    HOLDEM,
    (
        "*** SUMMARY",
        "Rival finished the tournament in 2nd place\n"
        "Hero wins the tournament and receives 100.00 - congratulations!\n*** SUMMARY",
    ),
)
WHOLE = f"{FIVE_NEW_CARDS}\n\n{LAST_HAND}"
WON, UNKNOWN = (1, "100.00"), (None, None)


def finish(database, player="Hero"):
    [session] = [s for s in sessions_report(database, Selection(player)).sessions if s.hands]
    return session.place, session.prize


def swapped(text):
    return text.replace("Hero", "\0").replace("Rival", "Hero").replace("\0", "Rival")


def test_the_finish_is_kept_once_and_survives_a_rebuild(database):
    for text in (WHOLE, f"{WHOLE}\n\n{LAST_HAND}"):
        imported(database, text)
    rebuild(database)
    assert rows(database, "SELECT hero FROM stored_other_hands") == [("Hero",)]
    printed = " ".join(standpat("sessions", "--db", database.path).stdout.split())
    assert "1st; paid 55 USD, won 100 play money" in printed


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("[7d 2c]", "[7d 2c 3c]\nDealt to Rival [4d]\nDealt to Rival [4d 5d] [6d]"), WON),
        (("Dealt to Hero", "Dealt to Rival"), UNKNOWN),
        (("Hero wins the", 'Rival said, "Hero wins the'), UNKNOWN),
        (("Tournament #700000003", "Tournament #700000004"), UNKNOWN),
        (("PokerStars Home Game", "Phenom Poker"), UNKNOWN),
        (("21:06:00", "20:59:00"), UNKNOWN),
        (("21:06:00", "25:06:00"), UNKNOWN),
    ],
    ids=["stud", "rival's file", "chat", "other event", "other room", "re-entered", "no time"],
)
def test_only_the_heros_own_last_finish_counts(database, edit, expected):
    summary = imported(database, f"{FIVE_NEW_CARDS}\n\n{changed(LAST_HAND, edit)}")
    assert (summary.skipped.total(), summary.rejections) == (1, 0)
    assert finish(database) == expected


def test_another_player_of_the_tournament_does_not_get_it(database):
    imported(database, WHOLE)
    imported(database, swapped(changed(FIVE_NEW_CARDS, ("0301", "0300"))), "rival.txt")
    assert (finish(database), finish(database, "Rival")) == (WON, UNKNOWN)


def test_a_second_student_whose_files_say_hero_does_not_lend_theirs(database):
    file_for(database, "First", FIVE_NEW_CARDS)
    file_for(database, "Second", LAST_HAND)
    assert finish(database) == UNKNOWN
    file_for(database, "First", LAST_HAND)
    assert finish(database) == WON


def test_nor_does_a_file_with_hero_in_another_seat(database):
    imported(database, FIVE_NEW_CARDS)
    summary = imported(database, f"{swapped(FIVE_NEW_CARDS)}\n\n{LAST_HAND}", "other.txt")
    assert "another seat" in summary.rejected[0].reason
    assert finish(database) == UNKNOWN


def test_it_goes_with_its_last_file_and_comes_back_only_by_name(database, folder):
    first, second = folder / "a.txt", folder / "b.txt"
    (folder / "draw.txt").write_text(FIVE_NEW_CARDS)
    for path in (first, second):
        path.write_text(LAST_HAND)
    import_paths(database, [folder])
    for path, left in ((first, WON), (second, UNKNOWN)):
        standpat("remove", "--file", path, "--yes", "--db", database.path)
        assert finish(database) == left
    second.write_text(f"{LAST_HAND}\n")
    import_paths(database, [folder], everyday=True)
    assert finish(database) == UNKNOWN
    import_paths(database, [second])
    assert finish(database) == WON


@pytest.mark.parametrize("whose", [("Hero", None), (None, "Ann")])
def test_it_goes_with_its_player_or_student(database, whose):
    file_for(database, "Ann", WHOLE)
    assert finish(database) == WON
    assert remove(database, None, *whose).finishes == 1
    assert rows(database, "FROM stored_other_hands") == []
