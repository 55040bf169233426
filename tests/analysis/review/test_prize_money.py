"""Verdicts and spots at a tournament's last table."""

from datetime import UTC, datetime
from random import Random

import pytest

from analysis.errors import StandpatError
from analysis.poker.entry import Entry, entered_hand
from analysis.poker.games import GAMES, Betting
from analysis.poker.prizes import Prizes, read_prizes
from analysis.poker.replay import replay
from analysis.results.hand_review import HeroHand
from analysis.review.decision import FAULTS
from analysis.study.answered_spots import spot_to_store
from analysis.study.handouts import find_handout
from analysis.study.line_strategy import strategy_at
from analysis.study.practice_spots import Focus, next_hand
from analysis.study.sheets import fill_in
from analysis.study.spots import LineSpot
from ingest.pipeline.review_worker import review_with_the_shipped
from tests.running import standpat, standpat_json

BUBBLE = "button 10, small blind 1.5, big blind 10"
# The button is all-in, and the big blind has a pat ten. The short stack is about to go out.
SHOVED = LineSpot(GAMES["27sd"], "a f", 3, BUBBLE, Betting.NO_LIMIT)
TEN = "T 8 6 4 2"


def decided(line, prizes, game="27sd", players=3, stacks=BUBBLE):
    cards = "7 6 4 3 2" if game == "a5sd" else TEN
    entry = Entry(game, line, players, "bb", (cards,), stacks=stacks, prizes=prizes)
    hand = replay(entered_hand(entry, "1", datetime.now(UTC)))
    [review] = review_with_the_shipped([HeroHand(hand, "Hero")])
    return review.decisions[0]


@pytest.mark.parametrize(
    ("typed", "amounts", "currency"),
    [
        ("65,35", (6_500, 3_500), ""),
        ("500,300,200", (50_000, 30_000, 20_000), ""),
        ("$1,500 $900.50 0", (150_000, 90_050), "USD"),
        ("1,500; 900 eur", (150_000, 90_000), "EUR"),
        ("$1,500", (150_000,), "USD"),
        (" 50% / 30%/20% ", (5_000, 3_000, 2_000), "%"),
    ],
)
def test_prizes_as_people_type_them(typed, amounts, currency):
    assert read_prizes(typed) == read_prizes(str(read_prizes(typed))) == Prizes(amounts, currency)


@pytest.mark.parametrize("typed", ["35,65", "0", "-5", "a lot", "1e9", "nan", "1.234", "1,000,600"])
def test_what_is_no_list_of_prizes_is_refused(typed):
    with pytest.raises(StandpatError, match="such as 50,30,20"):
        read_prizes(typed)


def test_a_call_for_chips_is_a_blunder_on_a_satellites_bubble():
    for_chips, here = decided("a f c / 0 1", ""), decided("a f c / 0 1", "$100, $100")
    assert (for_chips.verdict, for_chips.valued_in) == ("good", "chips")
    assert (here.verdict, here.best_action, here.valued_in) == ("blunder", "fold", "prizes")
    assert here.explanation.startswith("It is a call for chips, and a fold here.")
    assert f"In prize money, that is about ${here.prize_loss:.2f}." in here.explanation
    # Folding is worth about $90, and a call wins the seat about two times in three.
    assert 12 < here.prize_loss < 35
    assert decided("a f f", "$100, $100").verdict == "good"


@pytest.mark.parametrize(
    ("game", "line", "players", "prizes", "a_big_blind"),
    [("27sd", "a f", 2, "65,35", 30 / 20), ("a5sd", "a f f", 3, "90", 90 / 30)],
)
def test_where_only_first_place_counts_the_play_is_that_for_chips(
    game, line, players, prizes, a_big_blind
):
    for_chips, here = (decided(line, each, game, players, "10") for each in ("", prizes))
    assert here.verdict in FAULTS
    assert (here.options, here.valued_in) == (for_chips.options, "prizes")
    assert here.prize_loss == pytest.approx(here.loss * a_big_blind)


def test_a_game_without_networks_for_prizes_says_that_it_is_in_chips():
    found = decided("a f f", "65,35", "a5sd")
    assert (found.valued_in, found.prize_loss) == ("chips", None)
    assert found.explanation.endswith("That is in chips, and takes no account of the prizes.")
    with pytest.raises(StandpatError, match="Prizes are not priced in A-5 single draw"):
        strategy_at(SHOVED._replace(game=GAMES["a5sd"], prizes="65,35"))


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.with_prizes_in], ids=lambda game: game.id
)
def test_the_covered_stack_tightens_and_the_big_one_leans(game):
    def more_folds(line, stacks):
        spot = LineSpot(game, line, 3, stacks, game.usual_betting)
        here, for_chips = (strategy_at(spot._replace(prizes=each)) for each in ("1,1", ""))
        return here.options[0].share - for_chips.options[0].share

    opened = "r f" if game.usual_betting is Betting.LIMIT else "a f"
    assert more_folds(opened, "button 30, small blind 2, big blind 8") > 0.1
    assert more_folds("f", "button 2, small blind 30, big blind 8") < -0.1


def test_a_spot_has_one_value_in_the_review_and_in_solve():
    found = standpat_json(
        "solve", "27sd", "a f", "--stack", BUBBLE, "--prizes", "1,1", "--cards", TEN
    )
    values = {option["action"]: option["value"] for option in found["hand"]["options"]}
    assert (found["method"], found["valued_in"], values["fold"]) == ("network", "prizes", 0)
    assert -values["call"] == pytest.approx(decided("a f c / 0 1", "1,1").loss, abs=0.01)


def test_practice_and_handouts_take_stacks_by_seat_and_prizes():
    focus = Focus(SHOVED.game, 3, "Button", betting=SHOVED.betting, stacks=BUBBLE, prizes="65,35")
    hand = next_hand(focus, Random(0))
    stored = spot_to_store(hand.replay())
    assert (stored.prizes, stored.stacks) == ("65, 35", "small blind 1.5, big blind 10, button 10")
    assert hand.play(hand.playing.habitual_choice()).valued_in == "prizes"
    table = LineSpot(GAMES["badugi"], "", 3, "20")
    handout = find_handout("short stacks", table.game)
    for_chips, here = (fill_in(handout, table._replace(prizes=each)) for each in ("", "1,1"))
    assert len(here.table.columns) == 10
    assert here.table.rows != for_chips.table.rows
    assert here.legend.startswith("Three players, stacks of 20 big blinds, prizes of 1, 1,")


def test_the_icm_command():
    found = standpat_json("icm", "--stacks", "5000,3000,2000", "--prizes", "50,30,20")
    assert found == {"equity": pytest.approx([38.393, 32.75, 28.857], abs=0.001)}
    shown = standpat("icm", "--stacks", "1,500 500", "--prizes", "$10 $6 $4").stdout
    assert ("$9" in shown, "$7" in shown) == (True, True)
    for stacks in ("5000", "5000,0", ",".join("1" * 23)):
        told = standpat("icm", "--stacks", stacks, "--prizes", "1", status=2).stderr
        assert "Give the stacks of 2 to 22 players" in told
