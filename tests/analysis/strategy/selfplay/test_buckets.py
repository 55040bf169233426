import numpy as np
import pytest

from analysis.poker.games import GAMES
from analysis.strategy.selfplay.buckets import sort_hands
from analysis.strategy.shipped import shipped_baseline
from tests.analysis.strategy.test_baseline import bucket


@pytest.mark.parametrize(
    ("game_id", "one", "other"),
    [
        ("27td", "2s3h4d7cKs", "2s3s4s7sKd"),
        ("27td", "2s4h5d7cKs", "4s5h6d7cKs"),
        ("badugi", "As2h3dKc", "TsJhQdKc"),
    ],
    ids=["flush draw", "straight draw", "three cards under a badugi"],
)
def test_buckets_see_what_players_see(game_id, one, other):
    baseline = shipped_baseline(GAMES[game_id])
    assert bucket(baseline, one, 1) != bucket(baseline, other, 1)


@pytest.mark.parametrize("game", [GAMES["badugi"], GAMES["badugi-hilo"]], ids=["one way", "split"])
def test_the_shipped_buckets_are_the_ones_that_this_code_makes(game):
    made, shipped = sort_hands(game), shipped_baseline(game)
    assert np.allclose(made.hold_chance, shipped.hold_chance, atol=1e-6)
    assert np.array_equal(made.bucket, shipped.bucket)
