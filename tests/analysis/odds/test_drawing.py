from functools import cache
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

from analysis.errors import StandpatError
from analysis.kernels.ranking_tables import ranking_table
from analysis.kernels.shapes import all_hands
from analysis.odds.drawing import odds_of, read_target
from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES
from analysis.poker.rankings import ACE_FIVE, ACE_HIGH_BADUGI, BADUGI, DEUCE_SEVEN, HIGH
from analysis.report.calculations import draw_odds


@pytest.mark.parametrize(
    ("game", "holds", "target", "dead", "outs", "percents"),
    [
        ("badugi", "As2h3d", "K", "K♥", 10, [20.8, 37.7, 51.2]),
        ("27td", "2347", "7", "K", 8, [17.0, 31.5, 43.6]),
        ("27td", "2347 2357 2348 2378", "8", "K", 12, [25.5, 45.0, 59.6]),
        ("27td", "2347", "eight", "", 12, [25.0, 44.1, 58.7]),
        ("27td", "2s3s4s7s", "8", "K", 9, [19.1, 35.0, 48.0]),
        ("27td", "2345 2456 3457", "8", "K", 8, [17.0, 31.5, 43.6]),
        ("27td", "4567", "8", "K", 4, [8.5, 16.5, 23.9]),
    ],
)
def test_the_published_chances(game, holds, target, dead, outs, percents):
    for hold in holds.split():
        odds = draw_odds(GAMES[game], hold, target, 3, dead)
        assert (odds.outs, [round(100 * chance, 1) for chance in odds.by_draws]) == (outs, percents)


@pytest.mark.parametrize(
    ("ranking", "cards", "values"),
    [
        (BADUGI, 4, 1_092),
        (ACE_HIGH_BADUGI, 4, 1_092),
        (DEUCE_SEVEN, 5, 7_462),
        (ACE_FIVE, 5, 6_175),
        (HIGH, 5, 7_462),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_published_numbers_of_different_hands(ranking, cards, values):
    assert len(np.unique(ranking_table(ranking, cards).of(all_hands(cards)))) == values


def test_the_published_shares_of_pat_hands():
    targets = [read_target(GAMES["27td"], top) for top in "89T"]
    shares = [round(100 * target.reached_by(all_hands(5)).mean(), 2) for target in targets]
    assert shares == [0.71, 2.04, 4.75]
    table = ranking_table(DEUCE_SEVEN, 5)
    eights = table.values[: table.count_up_to(targets[0].value)]
    assert (len(eights), sum(value[-1] > 0 for value in eights)) == (18, 4)


@pytest.mark.parametrize(
    ("game", "hold", "target", "deck"),
    [
        ("27td", "2s3s7s", "8", "4s 4h 5s 5d 6c 8s 8h 2d Kd Qh"),
        ("27td", "3s4h5d", "86", "2s 2h 6s 6d 7c 8s 8h 3d Kd"),
        ("badugi", "As2h", "7", "3d 3c 4d 5c 6s 7c 7d 2c 9d Kc"),
        ("badugi", "As", "6", "2h 2d 3d 3h 4c 5c 6h 6s Kc"),
    ],
)
def test_draws_of_several_cards_agree_with_playing_out_every_deal_of_a_small_deck(
    game, hold, target, deck
):
    game, hold, deck = GAMES[game], parse_cards(hold), frozenset(parse_cards(deck))
    goal, needed = read_target(game, target), game.cards - len(hold)
    catches = [
        set(catch)
        for catch in combinations(deck, needed)
        if game.ranking.value((*hold, *catch))[: len(goal.value)] <= goal.value
    ]

    def keeps(caught, drawn):
        """The largest sets of the new cards that can still be part of the target."""
        for size in range(len(drawn), -1, -1):
            kept = [caught | set(some) for some in combinations(drawn, size)]
            if fitting := [cards for cards in kept if any(cards <= catch for catch in catches)]:
                return fitting
        raise AssertionError

    @cache
    def chance(caught, left, draws):
        if len(caught) == needed or not draws:
            return float(len(caught) == needed)
        return fmean(
            max(chance(kept, left - set(drawn), draws - 1) for kept in keeps(caught, drawn))
            for drawn in combinations(left, needed - len(caught))
        )

    odds = odds_of(goal, hold, 3, tuple(set(range(52)) - deck - set(hold)))
    assert odds.chances == pytest.approx(tuple(chance(frozenset(), deck, n) for n in (1, 2, 3)))


def test_a_whole_hand_has_every_hold_ranked_with_its_discards_dead():
    odds = draw_odds(GAMES["27td"], "2s3h4d7c7s", "8", 1, "")
    assert (len(odds.holds), odds.unseen, odds.probability) == (32, 47, 12 / 47)
    assert odds.hold in ("2s 3h 4d 7c", "2s 3h 4d 7s")
    made = draw_odds(GAMES["badugi"], "As2h3d9c", "9", 3, "")
    assert (made.cards_drawn, made.probability) == (0, 1)


@pytest.mark.parametrize(
    ("game", "hold", "target", "draws", "message"),
    [
        ("27td", "2347", "6", 1, "The best is 7-5-4-3-2"),
        ("27td", "2347", "68", 1, "highest down"),
        ("27td", "2347", "good", 1, "not a target"),
        ("27td", "234789", "8", 1, "has 6 cards"),
        ("27sd", "2347", "8", 2, "--draws is 1 to 1"),
        ("5cd", "AK", "8", 1, "has no low"),
    ],
)
def test_a_question_that_has_no_answer_says_why(game, hold, target, draws, message):
    with pytest.raises(StandpatError, match=message):
        draw_odds(GAMES[game], hold, target, draws, "")
