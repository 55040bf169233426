"""Drawmaha from the cards to the words, in the review, `enter`, `solve` and practice."""

import re
from datetime import UTC, datetime
from random import Random

import numpy as np
import pytest

from analysis.engine.prospects import USUAL, chance_at, new_prospects, weigh_holds
from analysis.engine.simulation import SimulatedTable
from analysis.kernels.omaha import omaha_standings, standings_of
from analysis.kernels.shapes import pick
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.entry import Entry, EntryError, entered_hand
from analysis.poker.games import GAMES, Betting
from analysis.poker.lines import YOU
from analysis.poker.replay import replay
from analysis.report.frames import frames_of
from analysis.review.decision import FAULTS
from analysis.review.insight import insights
from analysis.strategy.planted_habits import OVER_DRAWER, SOUND
from analysis.study.answered_spots import spot_to_store
from analysis.study.line_strategy import strategy_at
from analysis.study.practice_spots import Focus, next_hand
from analysis.study.spots import open_decision
from tests.analysis.reviews import review_of, reviews_of, strategy_of
from tests.drawmaha_spots import SPOTS, verdict_on
from tests.games import DRAWMAHAS
from tests.running import standpat, standpat_json
from tests.samples import DRAWMAHA, replayed

GAME = GAMES["drawmaha-27"]
LINE, BOARD = "r c / x b c / 1 2 / b r c / x b c", "3c 5c 7s Kc Jd"
CARDS = "4c 8d 8c Ks 2h", "4c Ac 8c Qc 2h"
# The cards of the plain spots that miss, as docs/figures.md reports.
ONLY_CLOSE = ["Qc Qd Jh Js Kc", "2c 3d 4h 5s 8c"]


def entered(line=LINE, cards=CARDS, board=BOARD, **more):
    entry = Entry(GAME.id, line, 2, "button", cards, board=board, **more)
    return replay(entered_hand(entry, "1", datetime.now(UTC)))


@pytest.mark.parametrize("spot", SPOTS, ids=lambda spot: " | ".join(map(str, spot[:5])))
def test_a_plain_spot_gets_the_verdict_that_was_written_down(spot, request):
    *play, is_a_fault = spot
    if play[2] in ONLY_CLOSE:
        request.applymarker(pytest.mark.xfail(reason="its loss is within its error", strict=True))
    verdict = verdict_on(*play).verdict
    assert verdict in (FAULTS if is_a_fault else ("good",))


def test_the_prospects_of_holds_are_near_those_of_many_random_deals():
    random, misses = np.random.default_rng(0), []
    for _ in range(6):
        deck = 1 << random.permutation(52)
        hand, board, prospects = deck[:5].sum(), deck[5:8].sum(), new_prospects()
        weigh_holds(omaha_standings(), hand, board, 0, 4, prospects)
        coming = random.permuted(np.tile(deck[8:], (2_000, 1)), axis=1)
        for positions in (0, 1, 6, 13, 30, 31):
            drawn = coming[:, 2 : 7 - positions.bit_count()].sum(axis=1)
            hands, boards = pick(hand, positions) | drawn, board | coming[:, :2].sum(axis=1)
            chances = [chance_at(s, USUAL) for s in standings_of(omaha_standings(), hands, boards)]
            misses.append(prospects[positions, USUAL] - np.mean(chances))
    assert np.sqrt(np.mean(np.square(misses))) < 0.025


def test_a_verdict_does_not_know_the_cards_to_come():
    found, other = (review_of(entered(board=board)) for board in (BOARD, "3c 5c 7s 9h 9d"))
    before_the_turn = sum(decision.street < 2 for decision in found.decisions)
    assert found.decisions[:before_the_turn] == other.decisions[:before_the_turn]
    assert found.decisions[before_the_turn].equity > other.decisions[before_the_turn].equity + 0.15


def test_a_draw_offers_the_best_hold_for_each_half():
    # Three kings are for Omaha, and 2-3-4 is for the low.
    drawn = verdict_on(GAME.id, "r c / x b c", "2c 3d 4h Ks Kh", "Kd Qh 9s", "pat")
    kept = [{*option.action.partition("keep ")[2].split()} for option in drawn.options]
    assert {"2c", "3d", "4h"} in kept
    assert any({"Ks", "Kh"} <= hold for hold in kept)


@pytest.mark.parametrize("game", DRAWMAHAS)
@pytest.mark.parametrize("betting", [Betting.LIMIT, Betting.POT_LIMIT])
def test_every_decision_is_judged_and_the_halves_add_up(game, betting):
    habits = {"Hero": OVER_DRAWER, "A": SOUND, "B": SOUND}
    hands = SimulatedTable(game=GAMES[game], betting=betting, habits=habits).deal(40)
    decisions = [d for review in reviews_of(map(replay, hands)) for d in review.decisions]
    assert all(decision.loss is not None for decision in decisions)
    said = " ".join(decision.explanation for decision in decisions)
    shares = re.findall(r"(\d+)% of the pot \((\d+)% of the .+? half and (\d+)% of the Omaha", said)
    assert len(shares) > 20
    assert all(abs(2 * whole - own - omaha) <= 2 for whole, own, omaha in np.array(shares, int))


def test_breaking_a_made_half_is_named():
    broke = verdict_on(GAME.id, "r c / x b c", "2c 3d 4h 5s 7c", "Kd Qh 9s", "2c 3d 4h")
    assert (broke.leak, broke.pattern) == ("over-drawing", "broke-a-half")


def test_a_spot_has_one_value_in_the_review_and_in_the_explorer():
    played = entered()
    frames = {frame.step: frame for frame in frames_of(played, "Hero")}
    for decision in review_of(played).decisions:
        opened = open_decision(played.hand, frames[decision.step])
        found = strategy_at(opened.spot, opened.cards, opened.dead, played=opened.played)
        values = {option.action: option.value for option in found.hand.options}
        for option in decision.options:
            gain = values[option.action] - values[decision.action]
            assert gain == pytest.approx(option.sound_gain, abs=0.005)
        assert sum(group.weight for group in found.groups) == pytest.approx(1)


def test_an_opponents_range_is_told_for_both_halves():
    played = replayed(DRAWMAHA)
    *_, on_the_river = insights(played, "Hero", strategy_of(played), {}).values()
    assert [each.side for each in on_the_river.ranges] == ["2-7", "Omaha"]


def test_an_entered_hand_is_split_by_its_board():
    played = entered(shown=("6h 3d 2s 8s 9h",))
    assert played.hand.board == parse_cards(BOARD)
    assert played.net["Hero"] == 0
    assert entered(shown=("6h 3d 2s 8s 9h",), board="3c 5d 7s Kh 9d").net["Hero"] < 0


def test_a_hand_that_ends_early_needs_only_the_board_so_far():
    assert entered("f", CARDS[:1], "").hand.board == ()
    assert entered("r c / b f", CARDS[:1], BOARD).hand.board == parse_cards(BOARD)[:3]
    suitless = entered(cards=("4 8 8 K 2", "4 A 8 Q 2"), board="3 5 7 K J").hand
    assert len({*suitless.board, *suitless.dealt["Hero"]}) == 10


@pytest.mark.parametrize(
    ("board", "told"),
    [
        ("3c 5c 7s", "the board has 5 cards"),
        ("3c 5c 7s Kc Jd 9d", "6 were given"),
        ("3c 5c 7s Kc 4c", "in two places"),
        ("3c 5c 7s Kc x", "needs every rank"),
    ],
)
def test_a_wrong_board_is_refused(board, told):
    with pytest.raises(EntryError, match=told) as refused:
        entered(board=board)
    assert refused.value.field == "board"


def test_the_commands_take_a_board(tmp_path):
    cards = [part for hand in CARDS for part in ("--cards", hand)]
    table = GAME.id, LINE, "--players", 2, "--board", BOARD
    found = standpat_json("enter", *table, "--seat", "btn", *cards, "--db", tmp_path / "a.duckdb")
    assert f"Board: {BOARD}" in found["text"]
    assert "unjudged" not in [decision["verdict"] for decision in found["decisions"]]
    solved = standpat("solve", GAME.id, "r c / x", *table[2:], *cards[:2]).stdout
    assert "of the Omaha half" in solved
    odds = standpat_json("equity", GAME.id, CARDS[1], "6h 3d 2s 8s 9h", "--board", BOARD)
    assert [(side["side"], side["equity"]) for side in odds["by_side"]] == [
        ("2-7", [0, 1]),
        ("Omaha high", [1, 0]),
    ]
    assert "no chart or table" in standpat("chart", GAME.id, status=2).stderr


@pytest.mark.parametrize("leak", ["over-drawing", "paying-off", "wrong-hold"])
def test_a_leak_can_be_practised(leak):
    hand = next_hand(Focus(GAME, 2, leak=leak), Random(0))
    seen = hand.replay()
    assert to_mask(parse_cards(spot_to_store(seen).board)) == hand.table.board
    assert frames_of(seen, YOU)[-1].board
    turns = (
        hand.holds(1) + hand.holds(2) if hand.is_drawing else [t for _, t in hand.bets().values()]
    )
    assert any(hand.grade(turn).verdict in FAULTS for turn in turns)


def test_a_card_both_held_and_on_the_board_is_not_judged():
    played = entered()
    hand = played.hand._replace(board=parse_cards("3c 5c 7s Kc 2h"), shown={})
    assert "2h is both held and on the board" in review_of(replay(hand)).reason
