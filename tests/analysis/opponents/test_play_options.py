import numpy as np
import pytest

from analysis.kernels.table import (
    CALL,
    RAISE,
)
from analysis.opponents.play_options import WON, play_options
from analysis.opponents.ranges import deals_of
from analysis.poker.cards import parse_cards, to_mask
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.slips import ALL_SOUND
from tests.analysis.opponents.test_ranges import BADUGI, HERO, after


def test_play_outs_reproduce_the_exact_odds_of_a_last_draw():
    # All-in, against a range pinned to the best badugis: only 4-3-2-A can win, with one card.
    table, clues = after([RAISE, CALL, 0, 0, 0, 0], stacks=(20, 20))
    baseline, hand = shipped_baseline(BADUGI), to_mask(parse_cards("5s3h2dAc"))
    deals = deals_of(shipped_baseline(BADUGI))
    only_that_hand = deals._replace(hands=np.full_like(deals.hands, hand))
    clues.likelihood[:] = 1
    holds = np.array([to_mask(parse_cards(hold)) for hold in ("As2h3d", "As2h3dKd")])
    results = play_options(
        baseline, ALL_SOUND, only_that_hand, table, HERO, clues, holds, 40_000, 1
    )[WON]
    # Of 44 unseen cards the 4c wins the pot of 2 big bets, and the 5c splits it.
    assert results.mean(axis=1) == pytest.approx([2 * 1.5 / 44, 0], abs=0.005)
