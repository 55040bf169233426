from tests.running import standpat, standpat_json


def test_one_hand_is_printed_with_its_reasons(sample_database):
    db = ("--db", sample_database.path)
    printed = standpat("hand", "#900000000103", *db).stdout
    assert "Dealt to Hero [3c 8d Qd Qc]" in printed
    assert "After the second draw with 3c 8d Jc Jd: call (mistake, chasing, network)" in printed
    hand = standpat_json("hand", "900000000103", "--player", "hero", *db)
    assert (hand["player"], hand["net"], len(hand["decisions"])) == ("Hero", -2.5, 10)
    assert {o["action"] for o in hand["decisions"][0]["options"]} == {"fold", "call", "raise"}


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
