import pytest

from tests.running import standpat, standpat_json
from tests.samples import SAMPLES

CHASE = "r f f f f c / 2 0 / x b c / 2 0 / x b c / 2 0 / x b f"
CARDS = [word for hand in ["3 8 x x"] * 4 for word in ("--cards", hand)]


@pytest.fixture
def run(tmp_path):
    return lambda *words, **options: standpat_json(
        *words, "--db", tmp_path / "own.duckdb", **options
    )


def enter(run, *more, line=CHASE, cards=CARDS):
    return run("enter", "badugi", line, "--players", 6, "--seat", "bb", *cards, *more)


def test_an_entered_hand_is_reviewed_and_stays_out_of_rates_and_reads_unless_asked(run):
    run("import", SAMPLES / "badugi-cash.txt")
    before = [run(command) for command in ("leaks", "stats", "sessions", "opponents")]
    hand = enter(run)
    assert hand == run("hand", hand["hand_no"])
    assert (hand["room"], hand["player"]) == ("Entered", before[0]["player"])
    assert "chasing" in [decision["leak"] for decision in hand["decisions"]]
    assert len(hand["caveats"]) == 3
    assert [run(command) for command in ("leaks", "stats", "sessions", "opponents")] == before
    assert run("leaks", "--with-entered")["hands"] == before[0]["hands"] + 1
    sessions = [run("sessions", *more)["sessions"] for more in ([], ["--with-entered"])]
    assert len(sessions[1]) == len(sessions[0]) + 1
    assert run("opponents", "--with-entered") == before[3]


def test_it_is_annotated_rebuilt_corrected_and_removed(run):
    number = enter(run, "--played", "2026-03-04")["hand_no"]
    run("note", number, "Fine.", "--decision", 1, "--verdict", "mistake")
    run("note", number, "Why?", "--decision", 7, "--verdict", "good")
    hand = run("hand", number)
    run("rebuild")
    assert run("hand", number) == hand
    assert len(run("notes")) == 2

    line = "r f f f f c / 2 0 / x b c / 2 0 / x b f"
    mended = enter(run, "--replace", number, line=line, cards=CARDS[:6])
    assert (mended["hand_no"], mended["played_at"]) == (number, hand["played_at"])
    assert mended["decisions"][-1]["action"] == "fold"
    assert [(n["note"], n["ruling"]) for n in mended["notes"]] == [
        ("Fine.", "mistake"),
        ("Why?", None),
    ]

    assert run("remove", "--hand", number, "--yes")["hands"] == 1
    assert run("sql", "SELECT count(*) AS n FROM hands") == [{"n": 0}]


def test_a_correction_that_would_lose_a_note_changes_nothing(run, tmp_path):
    number = enter(run)["hand_no"]
    run("note", number, "Why?", "--decision", 7)
    hand = run("hand", number)
    words = ["enter", "badugi", "fffrff", "--seat", "bb", *CARDS[:2], "--replace", number]
    assert "has a note" in standpat(*words, "--db", tmp_path / "own.duckdb", status=1).stderr
    assert run("hand", number) == hand


@pytest.mark.parametrize("name", ["hands.txt", "hands.phhs"])
def test_it_is_exported_and_read_again(run, tmp_path, name):
    folded = "enter", "27td", "r f", "--seat", "hijack", "--cards", "K Q 7 7 2", "--stakes", "$4/$8"
    hands = [enter(run), run(*folded)]
    run("export", "--format", "text" if name.endswith("txt") else "phh", "--out", tmp_path / name)
    other = "--db", tmp_path / "other.duckdb"
    assert standpat_json("import", tmp_path / name, *other)["imported"] == 2
    for hand in hands:
        again = standpat_json("hand", hand["hand_no"], *other)
        assert again | {"text": ""} == hand | {"text": ""}


def test_a_students_hand_goes_under_their_screen_name(run):
    run("import", SAMPLES / "badugi-cash.txt", "--student", "Kim")
    before = run("leaks", "--player", "Kim")
    hero = enter(run, "--student", "kim")["player"]
    assert run("leaks", "--player", "Kim") == before
    assert run("leaks", "--player", hero, "--with-entered")["hands"] == before["hands"] + 1
    assert run("leaks", "--student", "Kim", "--with-entered")["hands"] == before["hands"] + 1


def test_an_entered_hand_follows_its_player_onto_the_roster(run):
    run("import", SAMPLES / "badugi-cash.txt")
    hero, hands = enter(run)["player"], run("leaks")["hands"]
    run("student", "Kim", "--add", hero, "--room", "PokerStars")
    assert run("leaks", "--student", "Kim", "--with-entered")["hands"] == hands + 1


def test_a_refused_hand_makes_no_database(tmp_path):
    words = ["enter", "badugi", "r c / 1 b", "--players", 2, "--seat", "bb", *CARDS[:2]]
    done = standpat(*words, "--db", tmp_path / "own.duckdb", status=1)
    assert "r c / 1 b\n          ^" in done.stderr
    assert not (tmp_path / "own.duckdb").exists()


def test_a_fault_in_a_saved_hand_names_its_line(run, tmp_path):
    text = enter(run)["text"]
    (file := tmp_path / "hand.txt").write_text(text.replace("Seat: bb", "Seat: kitchen"))
    [reject] = run("import", file, status=3)["rejects"]
    assert (reject["line"], "kitchen" in reject["reason"]) == (5, True)


def test_a_heads_up_fifth_bet_is_stored_and_priced(run):
    hand = enter(run, line="r f f f f c / 3 0 / b r r r r r f", cards=CARDS[:4])
    judged = [(each["action"], each["verdict"] != "unjudged") for each in hand["decisions"]]
    assert judged[-4:] == [("bet", True), ("raise", True), ("raise", True), ("fold", True)]
