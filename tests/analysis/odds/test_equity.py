import numpy as np
import pytest

from analysis.errors import StandpatError
from analysis.kernels.table import FOLD, RAISE
from analysis.odds import equity
from analysis.odds.equity import shares_of
from analysis.odds.typed_ranges import read_range
from analysis.poker.cards import to_mask
from analysis.poker.games import GAMES
from analysis.poker.pots import settle, shares
from analysis.report.calculations import chart_of, hand_equity
from tests.analysis.poker.test_games import VARIANTS, showdowns
from tests.analysis.strategy.test_baseline import shares_after
from tests.games import the_main_priced_games
from tests.running import standpat, standpat_json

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
    ("game", "words", "holds"),
    [
        # 4 sevens, 14 eights and 34 nines, each in 1,020 suitings.
        ("27td", "pat 9 or better", 52 * 1_020),
        ("27td", "Pat eight", 14 * 1_020),
        ("27td", "pat 7-5", 1_020),
        # Of the 15 sets of four ranks from 2 to 7, only 3456 cannot make a seven.
        ("27td", "one card to a seven", 14 * 256),
        ("badugi", "any three-card 6", 10 * 24),
        ("badugi", "three card 4+", 4 * 24),
        ("badugi", "2 cards to a five", 10 * 12),
    ],
)
def test_a_range_has_the_holds_that_players_mean(game, words, holds):
    assert len(read_range(GAMES[game], words)) == holds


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


@the_main_priced_games
def test_a_chart_covers_every_hand_and_adds_up_to_the_baselines_openings(game):
    chart = chart_of(game, 6)
    *groups, everything = chart.groups
    assert chart.seats == ["early", "hijack", "cutoff", "button", "small blind"]
    assert sum(group.dealt for group in groups) == pytest.approx(1)
    opens = [shares_after(game, 6, *[FOLD] * seat)[RAISE] for seat in range(5)]
    assert everything.raises == pytest.approx(opens, abs=1e-5)
    assert groups[1].raises[0] > 0.9 > 0.01 > groups[-1].raises[0]


def test_the_commands_keep_their_contract():
    ranked = standpat_json("rank", "badacey", "As2h3d4c9s", "A♣ 2♦ 3♥ 4♠ 8♠", "--db", "unused")
    assert (ranked["shares"], len(ranked["descriptions"])) == ([0.25, 0.75], 2)
    odds = standpat_json("odds", "27td", "2c,3d,4h,7s", "--target", 8, "--draws", 1, "--dead", "Kd")
    assert (odds["outs"], odds["unseen"], odds["probability"]) == (12, 47, 12 / 47)
    found = standpat_json("equity", "27td", "87642", "2347", "--draws", 1)
    assert found["equity"] == pytest.approx([33 / 43, 10 / 43])
    assert (found["exact"], found["error"]) == (True, 0)
    assert [game["id"] for game in standpat_json("games")] == list(GAMES)
    assert "'2x'" in standpat("rank", "27td", "2x457", status=2).stderr


def test_the_calculators_take_what_players_type_and_say_what_they_may_not_mean():
    any_badugi = standpat_json("odds", "badugi", "A23", "--target", "badugi", "--draws", 1)
    assert any_badugi["outs"] == 10
    assert len(read_range(GAMES["badugi"], "pat badugi")) == 17_160
    assert "two of a suit" in standpat_json("odds", "badugi", "As2s3d", "--target", 8)["notes"][0]
    king = standpat_json("equity", "27td", "2347K", "vs", "98652", "--draws", 1)
    assert (king["equity"], "leave out its discards" in king["notes"][0]) == ([0, 1], True)
