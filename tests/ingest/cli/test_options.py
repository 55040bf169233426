import shutil

import pytest

from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from tests.running import standpat, standpat_json
from tests.samples import CHASE, changed, imported, rows

NUMBER = "900000000103"


def test_filters_take_a_players_shorthand(sample_database):
    short = "--seat", "BTN", "--stakes", "0.50/1", "--game", "Badugi"
    assert standpat_json("leaks", *short, "--db", sample_database.path)["hands"] == 1


@pytest.fixture(scope="module")
def in_two_rooms(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("rooms") / "hands.duckdb")
    imported(database, CHASE)
    imported(database, changed(CHASE, ("PokerStars Hand", "Elsewhere Hand")), "other.txt")
    review_due(database)
    return database


@pytest.fixture
def two_rooms(in_two_rooms, database):
    return "--db", shutil.copy(in_two_rooms.path, database.path)


def test_a_number_in_two_rooms_is_shown_with_a_word_on_the_other(two_rooms):
    for whose in ([], ["--player", "Hero"]):
        shown = standpat("hand", NUMBER, *whose, *two_rooms)
        assert "Elsewhere and PokerStars. Choose with --room" in shown.stderr
        chosen = standpat("hand", NUMBER, "--room", "elsewhere", *whose, *two_rooms)
        assert (chosen.stdout[:9], chosen.stderr) == ("Elsewhere", "")
    wrong = standpat("hand", NUMBER, "--room", "Stars", *two_rooms, status=1)
    assert "Choose one of: Elsewhere, PokerStars" in wrong.stderr


def test_a_note_lands_only_on_the_chosen_rooms_hand(two_rooms, database):
    for student, room in (("Ann", "PokerStars"), ("Bob", "Elsewhere")):
        assert "--room" in standpat("note", NUMBER, "Lost.", *two_rooms, status=1).stderr
        standpat("student", student, "--add", "Hero", "--room", room, *two_rooms)
    standpat("note", NUMBER, "Here.", "--room", "Elsewhere", "--player", "Hero", *two_rooms)
    standpat("note", NUMBER, "No.", "--room", "Elsewhere", "--player", "Ann", *two_rooms, status=1)
    assert rows(database, "SELECT room, note FROM notes") == [("Elsewhere", "Here.")]


def test_an_export_takes_both_rooms_hands_unless_one_is_chosen(two_rooms, tmp_path):
    export = "export", "--hand", NUMBER, *two_rooms, "--out"
    both = standpat(*export, tmp_path / "both.txt")
    assert ("Wrote 2 hands" in both.stdout, "--room" in both.stderr) == (True, True)
    standpat(*export, tmp_path / "one.txt", "--room", "PokerStars")
    assert (tmp_path / "one.txt").read_text(encoding="utf-8").strip() == CHASE
    tables = standpat_json(*export, tmp_path / "csv", "--format", "csv", "--room", "PokerStars")
    assert (tables["rows"]["hands"], tables["rows"]["results"]) == (1, 4)
    assert standpat_json("leaks", *two_rooms)["hands"] == 2


@pytest.mark.parametrize("blank", ["", " "])
@pytest.mark.parametrize(
    "line",
    [
        "remove --yes --file _",
        "import . _",
        "import . --student _",
        "leaks --db _",
        "--db _ leaks",
        "leaks --player _",
        "backup --out _",
        "restore _",
        "export --out _",
        "export --out new.txt --hand _",
        "export --out new.txt --tag _",
        "note 900000000103 Text --player _",
        "folders --forget _",
    ],
)
def test_an_empty_path_or_name_is_wrong_usage(database, tmp_path, line, blank):
    arguments = [blank if word == "_" else word for word in line.split()]
    done = standpat(*arguments, status=2, cwd=tmp_path, env={"STANDPAT_DB": str(database.path)})
    assert "is empty" in done.stderr
    assert not any(tmp_path.iterdir())


def test_an_empty_note_tag_or_set_of_cards_still_means_none(copy):
    for text in ("Words", ""):
        note = standpat_json("note", NUMBER, text, "--tag", text, "--db", copy.path)
    assert (note["note"], note["tags"]) == ("", [])
    assert standpat_json("odds", "27td", "2347", "--target", "8", "--dead", "")["unseen"] == 48
