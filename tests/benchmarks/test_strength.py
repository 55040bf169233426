"""How well the shipped baselines play, and how they play beside published strategies."""

from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from analysis.kernels.seeds import branch
from analysis.kernels.shapes import count_bits, lowest_bit, shape_of
from analysis.kernels.table import CALL, FOLD, OVER, RAISE, TABLE, blinds_table
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES
from analysis.strategy.baseline import choose, deal, take
from analysis.strategy.shipped import shipped_baseline, table_path
from analysis.strategy.situations import stage_of
from tests.analysis.strategy.test_baseline import shares_after
from tests.benchmarks.deviator import deviations
from tests.benchmarks.players import Player, mean_and_error, results
from tests.benchmarks.rule_of_thumb import RULES
from tests.games import every_priced_game

games_with_rules = pytest.mark.parametrize("game", [GAMES[name] for name in RULES], ids=list(RULES))


def win_rate(game, seats):
    rate, error = mean_and_error(results(game, Player(), Player(by_rules=True), seats))
    print(f"\n{game.id}, {seats} seats: {rate:+.1f} ± {error:.1f} big bets per 100")
    return rate, error


@games_with_rules
def test_the_baseline_beats_rule_of_thumb_players_at_every_table_size(game):
    print(f"\n{game.id}: {table_path(game).stat().st_size / 1e6:.1f} MB", end="")
    for seats in sorted({2, 4, 6, game.max_seats}):
        rate, error = win_rate(game, seats)
        assert rate > error


@games_with_rules
def test_the_baseline_wins_8_per_100_among_five_of_them(game):
    assert win_rate(game, 6)[0] >= 8


@every_priced_game
def test_a_player_who_deviates_gains_at_most_4_per_100(game):
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(lambda keeps: deviations(game, 8_000, keeps), (False, True))
        singly, throughout = (mean_and_error(100 * gains.sum(axis=(1, 2, 3))) for gains in runs)
    print(f"\n{game.id}: one deviation at a time gains {singly[0]:.1f} ± {singly[1]:.1f}", end="")
    print(f"; deviating throughout, {throughout[0]:.1f} ± {throughout[1]:.1f}")
    assert singly[0] <= 4


@every_priced_game
def test_the_baseline_opens_wider_toward_the_button_and_defends_most_hands_heads_up(game):
    opens = [shares_after(game, 6, *[FOLD] * folds) for folds in range(5)]
    button, big_blind = shares_after(game, 2), shares_after(game, 2, RAISE)
    print(f"\n{game.id} raises first in:", " / ".join(f"{shares[RAISE]:.0%}" for shares in opens))
    print(f"the small blind limps {opens[-1][CALL]:.0%}; heads-up, the button raises ", end="")
    print(f"{button[RAISE]:.0%}, and the big blind folds, calls, raises {big_blind.round(2)}")
    played = [1 - shares[FOLD] for shares in opens]
    assert played == sorted(played)
    assert big_blind[FOLD] < 0.5


@numba.njit
def _last_draws(baseline, start, hands):
    """Heads-up last draws behind a player who drew one, put in one bet, and now stood pat.

    Each row: both hands' places, whether that player bet and did not just call, and whether the
    hand is kept.
    """
    found, tables = [], np.zeros(1, TABLE)
    table = tables[0]
    for hand in range(hands):
        luck, tables[0] = branch(3, hand), start
        deal(baseline, table, luck)
        while table.phase != OVER:
            option, seat = choose(baseline, table, luck), table.turn
            if stage_of(table) == 5 and count_bits(table.live) == 2:
                story = table.story[lowest_bit(table.live)] >> 12
                if seat != lowest_bit(table.live) and story in (0o112, 0o142):
                    mine = baseline.place[table.shapes[seat]]
                    theirs = baseline.place[table.shapes[lowest_bit(table.live)]]
                    found.append((mine, theirs, story == 0o142, option == 0))
            take(baseline, table, option, luck)
    return found


def test_the_rougher_a_pat_hand_the_more_often_it_is_broken():
    baseline = shipped_baseline(GAMES["27td"])
    start = blinds_table([1000] * 6, small_blind=5, small_bet=10)
    place, theirs, they_bet, kept = np.array(_last_draws(baseline, start, 5_000_000)).T
    eight, nine_seven, nine_eight = (
        baseline.place[shape_of(to_mask(parse_cards(worst)))]
        for worst in ("8s7h6d5c3s", "9s7h6d5c4s", "9s8h7d6c4s")
    )
    shares = {}
    for name, better, worst in (
        ("an eight or better", -1, eight),
        ("a smooth nine", eight, nine_seven),
        ("a 9-8", nine_seven, nine_eight),
    ):
        for line, bet_it in (("bet", 1), ("check-called", 0)):
            spots = (place > better) & (place <= worst) & (they_bet == bet_it)
            shares.setdefault(line, []).append(kept[spots].mean())
            print(f"\n{name}, after they {line}: kept {kept[spots].mean():.0%} of ", end="")
            print(f"{spots.sum():,}, and is ahead {(place < theirs)[spots].mean():.0%}", end="")
    assert all(found == sorted(found, reverse=True) for found in shares.values())
