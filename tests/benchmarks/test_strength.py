"""How well the shipped baselines play, and what they open."""

import numpy as np
import pytest

from analysis.poker.games import GAMES
from analysis.review.ranges import deals_of
from analysis.strategy.baseline import PARTS
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.situations import situation_of
from analysis.strategy.table import FOLD, RAISE, bet, blinds_table
from tests.benchmarks.rule_of_thumb import win_rate

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


@every_game
@pytest.mark.parametrize("seats", [2, 6])
def test_the_baseline_beats_rule_of_thumb_players(game, seats):
    rate, error = win_rate(shipped_baseline(game), game, seats, deals=300_000)
    print(f"\n{game.id}, {seats} seats: {rate:+.1f} ± {error:.1f} big bets per 100")
    assert rate > error


@every_game
def test_the_baseline_opens_wider_toward_the_button(game):
    baseline, hands = shipped_baseline(game), np.diff(deals_of(game).first)
    table = blinds_table([1000] * 6, small_blind=5, small_bet=10)
    raises = []
    for _ in range(4):
        parts = baseline.parts[baseline.row[situation_of(table)], :, RAISE]
        raises.append(np.average(parts, weights=hands) / PARTS)
        bet(table, FOLD, 0)
    print(f"\n{game.id} raises first in:", " / ".join(f"{share:.0%}" for share in raises))
    assert raises == sorted(raises)
