import re

import pytest

from analysis.errors import StandpatError
from analysis.results.selection import Selection
from analysis.strategy.planted_habits import SOUND
from ingest.pipeline.reviewing import review_due
from ingest.store.reviews.reads import reads_in_a_hand, set_read
from ingest.store.reviews.saving import due_for_review
from tests.ingest.simulated import fields, import_hands
from tests.running import standpat, standpat_json
from tests.samples import rows

HERO = Selection("Hero")


def results(database, hands):
    earlier = f"WHERE hand_no::INTEGER <= {hands} ORDER BY ALL"
    return [rows(database, f"FROM {view} {earlier}") for view in ("decisions", "options", "luck")]


def test_later_hands_move_the_read_and_change_no_earlier_review(database):
    def add(start, stop):
        import_hands(database, range(start, stop))
        return review_due(database).hands, [field.hands for field in fields(database)]

    assert add(0, 9) == (9, [])
    assert add(9, 35) == (26, [33])
    before = results(database, 35)
    assert add(35, 76) == (41, [75])
    assert results(database, 35) == before
    assert review_due(database).hands == 0
    loose = fields(database)[0].tendencies["loose-entry"]
    assert loose == pytest.approx(0.6, abs=0.15)
    told = re.search(r"one\splays\s(\d+)%", standpat("leaks", "--db", database.path).stdout)
    assert int(told[1]) == pytest.approx(100 * loose, abs=2.5)


def test_earlier_hands_change_the_verdicts_read_and_never_the_luck(database):
    import_hands(database, range(20, 40))
    review_due(database)
    luck = rows(database, "FROM luck ORDER BY ALL")
    import_hands(database, range(20))
    assert review_due(database).hands > 30
    assert rows(database, "FROM luck WHERE hand_no::INTEGER > 20 ORDER BY ALL") == luck


def test_an_open_hand_has_the_reads_that_its_review_used(database):
    import_hands(database, range(24))
    review_due(database)
    waiting = due_for_review(database, "another engine")
    opened = [reads_in_a_hand(database, "PokerStars", str(n), "Hero") for n in range(1, 25)]
    assert opened == [{seat.opponent: seat.read for seat in due.reads} for due in waiting]
    assert [reads["P0"].hands for reads in opened[9:17]] == [0, 10, 10, 10, 10, 10, 15, 15]


def test_one_heros_hands_never_shape_anothers_reads(database):
    import_hands(database, range(60))
    review_due(database)
    alone = standpat_json("opponents", "--player", "Hero", "--db", database.path)
    import_hands(database, range(120), hero="Other", others=SOUND, first_number=1_000)
    assert review_due(database).hands == 120
    set_read(database, Selection("Other"), "P0", ["never-snows"])
    assert standpat_json("opponents", "--player", "Hero", "--db", database.path) == alone
    assert [(o["opponent"], o["game"], o["hands"]) for o in alone] == [
        (f"P{seat}", "badugi", 60) for seat in range(5)
    ]
    [soft], [sound] = fields(database), fields(database, "Other")
    assert sound.tendencies["loose-entry"] < 0.05 < 0.4 < soft.tendencies["loose-entry"]


def test_a_set_read_prices_again_only_the_hands_that_it_could_change(database):
    import_hands(database, range(36))
    review_due(database)
    before = results(database, 36)
    set_read(database, HERO, "p4", ["Never bluffs", "snows-often"])
    assert rows(database, "SELECT opponent, read FROM set_reads ORDER BY ALL") == [
        ("P4", "never-bluffs"),
        ("P4", "snows-often"),
    ]
    # P4 acts just before the hero, and has folded by then in some hands.
    assert 15 < review_due(database).hands < 36
    assert results(database, 36)[1] != before[1]
    assert results(database, 36)[2] == before[2]
    taken_back = standpat_json("read", "P4", "none", "--db", database.path)
    assert (taken_back["opponent"], taken_back["reads"]) == ("P4", [])
    assert results(database, 36) == before


@pytest.mark.parametrize(
    ("opponent", "read", "advice"),
    [
        ("P44", "never-snows", "Did you mean P4"),
        ("Hero", "calls-down", "has not played"),
        ("P4", "fish", "never-snows"),
    ],
)
def test_a_read_that_cannot_be_set_says_why(database, opponent, read, advice):
    import_hands(database, range(2))
    with pytest.raises(StandpatError, match=advice):
        set_read(database, HERO, opponent, [read])
    assert rows(database, "FROM set_reads") == []


def test_set_reads_outlive_a_rebuild_and_go_with_their_student(database):
    import_hands(database, range(2))
    standpat("student", "Ann", "--add", "Hero", "--db", database.path)
    set_read(database, HERO, "P4", ["never-snows"])
    standpat("rebuild", "--no-review", "--db", database.path)
    assert rows(database, "SELECT player, opponent FROM set_reads") == [("Hero", "P4")]
    standpat("remove", "--student", "Ann", "--yes", "--db", database.path)
    assert rows(database, "FROM set_reads") == []


@pytest.mark.parametrize("reads", [("never-snows", "Snows often"), ("none", "calls-down")])
def test_reads_that_contradict_each_other_change_nothing(database, reads):
    import_hands(database, range(2))
    set_read(database, HERO, "P4", ["never-bluffs"])
    refused = standpat("read", "P4", *reads, "--db", database.path, status=1)
    assert "contradict each other" in " ".join(refused.stderr.split())
    assert rows(database, "SELECT read FROM set_reads") == [("never-bluffs",)]
