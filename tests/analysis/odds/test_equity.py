from itertools import islice, permutations
from random import Random

import numpy as np
import pytest

from analysis.errors import StandpatError
from analysis.odds import equity
from analysis.odds.equity import shares_of
from analysis.poker.cards import show_cards, to_mask
from analysis.poker.pots import settle, shares
from analysis.report.calculations import hand_equity
from tests.analysis.poker.test_games import VARIANTS, showdowns


def of(game, hands, draws, dead="", seed=0, board=""):
    return hand_equity(VARIANTS[game], hands.split("|"), draws, dead, seed, board)


@pytest.mark.parametrize(
    ("pat", "percents"),
    [
        ("87642", [76.7, 58.5, 44.2]),
        ("97543", [67.4, 45.0, 29.6]),
        ("98642", [69.8, 48.2, 32.9]),
        ("T8642", [60.5, 36.0, 21.1]),
        ("J8642", [51.2, 25.6, 12.5]),
        ("Q8642", [41.9, 16.9, 6.6]),
    ],
)
def test_the_published_chances_that_a_pat_hand_holds(pat, percents):
    found = [of("27td", f"{pat}|2347", draws) for draws in (1, 2, 3)]
    assert [round(100 * each.equity[0], 1) for each in found] == percents
    assert {(each.exact, each.error) for each in found} == {(True, 0)}


@pytest.mark.parametrize("game", VARIANTS.values(), ids=list(VARIANTS))
def test_showdowns_by_the_table_are_settled_as_they_are_one_by_one(game):
    for hands, board in showdowns(game, 100 if game.only_draws else 30):
        masks = np.array([[to_mask(cards)] for cards in (*hands, board) if cards])
        expected = [float(share) for share in shares(settle(game, hands, board), len(hands))]
        assert shares_of(game, masks)[0][:, 0].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("game", VARIANTS.values(), ids=list(VARIANTS))
def test_equity_is_that_of_a_plain_enumeration(game):
    """Two cards are to come from a short deck: one to each hand, or to a hand and the board."""
    deck = Random(len(game.name)).sample(range(52), 52)
    holds = deck[: game.cards - 1], deck[10 : 9 + game.cards + bool(game.deal.board)]
    # Only the triple draw has a draw after the turn.
    board = deck[20:24] if game.deal.draws_left(2) else deck[20:23]
    board, live = board * bool(game.deal.board), deck[30:37]
    dead = {*deck} - {*holds[0], *holds[1], *board, *live}
    texts = [show_cards(hold) for hold in holds]
    found = hand_equity(game, texts, min(game.draws, 1), show_cards(dead), 0, show_cards(board))
    sizes = [game.cards, game.cards, game.deal.board]
    needs = [size - len(cards) for size, cards in zip(sizes, (*holds, board), strict=True)]
    wholes, halves = [], []
    for catches in map(iter, permutations(live, sum(needs))):
        *hands, common = (
            (*cards, *islice(catches, need))
            for cards, need in zip((*holds, board), needs, strict=True)
        )
        parts = settle(game, hands, common)
        wholes.append(shares(parts, 2))
        halves.append([shares([p for p in parts if p.side is side], 2) for side in game.sides])
    wholes, by_side = np.array(wholes, float), np.array(halves, float).mean(axis=0)
    assert found.exact
    assert found.equity == pytest.approx(wholes.mean(axis=0))
    assert found.scoop == pytest.approx((wholes == 1).mean(axis=0))
    assert len(found.by_side) == 2 * (len(game.sides) > 1)
    for side, expected in zip(found.by_side, by_side, strict=False):
        assert side.equity == pytest.approx(expected)


@pytest.mark.parametrize(
    ("game", "hands", "draws"),
    [
        ("badeucey", "2347|2356", 1),
        ("archie", "A234|KKQJ9", 3),
        ("badugi", "A23|any three-card 6", 1),
        ("27td", "237|pat 75", 1),
    ],
)
def test_a_sample_is_within_its_error_of_the_exact_answer(game, hands, draws, monkeypatch):
    exact = of(game, hands, draws)
    monkeypatch.setitem(equity._MOST_ENUMERATED, True, 0)
    sampled = of(game, hands, draws)
    assert (exact.exact, sampled.exact, sampled.error <= 0.001) == (True, False, True)
    assert sampled.equity == pytest.approx(exact.equity, abs=2 * sampled.error)


def test_the_seed_decides_the_sample():
    first, again, other = (of("27td", "2347|23", 3, seed=seed).equity for seed in (1, 1, 2))
    assert first == again != other


def test_drawing_two_against_a_pat_hand_keeps_the_card_that_helps():
    once, thrice = (of("27td", "237|T9865", draws).equity[0] for draws in (1, 3))
    # Throwing both cards after each miss would give about this.
    assert thrice > 1 - (1 - once) ** 3 + 0.05


def test_six_players_may_run_the_deck_out():
    found = of("a5td", "K|Q|J|T|9|8", 3, dead="2 2 2 2 3 3 3 3")
    assert sum(found.equity) == pytest.approx(1)
    assert found.equity == sorted(found.equity)


@pytest.mark.parametrize(
    ("game", "hands", "draws", "message"),
    [
        ("27td", "2347", 1, "2 to 6 hands"),
        ("27td", "2s347|2s356", 1, "2s appears twice"),
        ("27td", "2347|a pat answer", 1, "not a target"),
        ("27td", "2347|any three-card 6", 1, "not a range of 2-7"),
        ("27td", "2347|87642", 0, "'2347' needs 5 cards"),
        ("27td", "2222|pat 7", 1, "dead or in another hand"),
        ("27td", "222|pat 7|pat 7", 1, "need the same cards"),
        ("razzdugi", "A23|pat 7", None, "has no ranges"),
        ("razzdugi", "A23|2345678T", None, "has 8 cards"),
    ],
)
def test_a_question_that_has_no_answer_says_why(game, hands, draws, message):
    with pytest.raises(StandpatError, match=message):
        of(game, hands, draws)


@pytest.mark.parametrize(
    ("game", "hands", "board"),
    [
        ("drawmaha-27", "2c3d4h7s|AhAdKsKh9c", "Kd 7c 2s"),
        ("razzdugi", "As2h3d9cTc|4c5c6hKdKs8d", ""),
    ],
)
def test_a_sample_of_a_board_or_of_stud_is_within_its_error(game, hands, board, monkeypatch):
    exact = of(game, hands, None, board=board)
    monkeypatch.setitem(equity._MOST_ENUMERATED, False, 0)
    sampled = of(game, hands, None, board=board)
    assert (exact.exact, sampled.exact, sampled.error <= 0.002) == (True, False, True)
    for found, expected in zip(sampled.by_side, exact.by_side, strict=True):
        assert found.equity == pytest.approx(expected.equity, abs=2 * sampled.error)


@pytest.mark.parametrize(
    ("game", "board", "draws", "message"),
    [
        ("27td", "Kd 7c 2s", None, "has no board"),
        ("drawmaha", "Kd 7c", None, "3 to 5 cards"),
        ("drawmaha", "Kd 7c 2s 9h", 1, "0 draws to come"),
        ("drawmaha", "Kd 7c 2s 9h", None, "needs 5 cards"),
    ],
)
def test_a_board_that_does_not_fit_says_why(game, board, draws, message):
    with pytest.raises(StandpatError, match=message):
        of(game, "AA34|QQJ5", draws, board=board)
