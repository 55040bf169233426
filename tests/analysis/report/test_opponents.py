from datetime import UTC, datetime

from analysis.engine.habits import HABITS
from analysis.engine.styles import Tendency
from analysis.opponents.read import SET_READS, Share
from analysis.report.opponents import in_brief, tendencies
from analysis.results.opponents import Opponent

IDS = {*HABITS}


def opponent(shares):
    who = dict.fromkeys(("opponent", "room", "game", "currency", "player"), "")
    counts = dict.fromkeys(("hands", "vpip", "first_draw", "pat", "shown", "read_hands"), 50)
    return Opponent(**who, **counts, last_seen=datetime.now(UTC), tendencies=shares, set_reads=[])


def test_a_habit_is_named_only_if_its_whole_interval_shows_it():
    clear, unclear = Share(0.95, 0.7, 0.99, 20), Share(0.95, 0.4, 0.99, 4)
    assert in_brief(opponent({"not-bluffing": clear})) == "almost never bluffs"
    assert in_brief(opponent({"not-bluffing": unclear})) == "no clear habit yet"


def test_every_tendency_but_the_catch_all_has_its_words_and_its_advice():
    told = tendencies(opponent(dict.fromkeys(IDS, Share(0.8, 0.7, 0.9, 50))))
    assert len({each.name for each in told}) == len({each.advice for each in told}) == len(IDS) - 1


def test_a_set_read_is_made_of_real_tendencies():
    assert {name for read in SET_READS.values() for name in read.style} < {*Tendency.__members__}
