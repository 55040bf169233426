import numpy as np
import pytest

from analysis.errors import StandpatError
from analysis.odds import equity
from analysis.odds.equity import shares_of
from analysis.poker.cards import to_mask
from analysis.poker.pots import settle, shares
from analysis.report.calculations import hand_equity
from tests.analysis.poker.test_games import VARIANTS, showdowns

OF_DRAWS = {name: game for name, game in VARIANTS.items() if game.only_draws}


def of(game, hands, draws, dead="", seed=0):
    return hand_equity(VARIANTS[game], hands.split("|"), draws, dead, seed)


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


@pytest.mark.parametrize("game", OF_DRAWS.values(), ids=list(OF_DRAWS))
def test_showdowns_by_the_table_are_settled_as_they_are_one_by_one(game):
    for hands, _ in showdowns(game, 100):
        masks = np.array([[to_mask(hand)] for hand in hands])
        expected = [float(share) for share in shares(settle(game, hands), len(hands))]
        assert shares_of(game, masks)[:, 0].tolist() == pytest.approx(expected)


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
    monkeypatch.setattr(equity, "_MOST_ENUMERATED", 0)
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
        ("drawmaha", "2347|2356", 1, "games of draws"),
    ],
)
def test_a_question_that_has_no_answer_says_why(game, hands, draws, message):
    with pytest.raises(StandpatError, match=message):
        of(game, hands, draws)
