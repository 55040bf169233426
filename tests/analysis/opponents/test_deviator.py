from analysis.opponents.deviator import deviations
from analysis.poker.games import GAMES
from analysis.strategy.shipped import shipped_baseline
from tests.analysis.reviews import always_calls

BADUGI = GAMES["badugi"]


def test_a_player_who_always_calls_gives_up_far_more_than_the_shipped_baseline():
    shipped, calling = (
        deviations(BADUGI, baseline, 60, keeps_deviating=False, seats=2).sum()
        for baseline in (shipped_baseline(BADUGI), always_calls())
    )
    assert 0 < 3 * shipped < calling
