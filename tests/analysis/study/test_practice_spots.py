import re
from collections import Counter
from random import Random

import pytest

from analysis.kernels.table import CALL, FOLD
from analysis.poker.games import GAMES
from analysis.poker.hand import BETS, DRAWS, seat_names
from analysis.poker.lines import YOU
from analysis.report.frames import frames_of
from analysis.review.decision import FAULTS
from analysis.review.leaks import leaks_in
from analysis.study.practice_spots import MOST_LOSS, Focus, next_hand, stages_of

BADUGI = GAMES["badugi"]


def test_neither_always_folding_nor_always_calling_passes_a_chasers_spots():
    rng, faults = Random(1), Counter()
    for _ in range(12):
        hand = next_hand(Focus(BADUGI, leak="chasing"), rng)
        [wrong] = [d for d in map(hand.grade, (FOLD, CALL)) if d.verdict in FAULTS]
        assert wrong.loss <= MOST_LOSS
        assert wrong.street in (1, 2)
        assert wrong.cards_needed
        faults[wrong.leak] += 1
    assert faults.keys() == {"chasing", "over-folding"}
    assert min(faults.values()) >= 3


@pytest.mark.parametrize("leak", leaks_in(in_limit=True))
def test_each_leak_has_spots_in_which_it_can_show(leak):
    hand = next_hand(Focus(GAMES["27td"], leak=leak), Random(leak))
    if hand.is_drawing:
        choices = [hold for drawn in range(5) for hold in hand.holds(drawn)]
    else:
        choices = [turn for _, turn in hand.bets().values()]
    graded = [*map(hand.grade, choices)]
    assert 2 * graded[0].street + hand.is_drawing in stages_of(leak, hand.game)
    assert {decision.verdict in FAULTS for decision in graded} == {True, False}
    assert any(d.verdict in FAULTS and d.loss <= MOST_LOSS for d in graded)


def test_a_seat_and_a_round_are_kept_to_and_a_spot_is_one_decision():
    rng = Random(2)
    for _ in range(3):
        hand = next_hand(Focus(BADUGI, 3, "Small blind", stage=3), rng)
        assert seat_names(hand.replay().hand)[YOU] == "small blind"
        decision = hand.play(hand.holds(0)[0])
        assert (decision.street, decision.action, hand.is_over) == (1, "pat", True)


def test_whole_hands_are_fresh_graded_throughout_and_hide_the_opponents_cards():
    rng, dealt, showdowns = Random(3), set(), 0
    for _ in range(8):
        hand = next_hand(Focus(BADUGI, 2), rng)
        dealt.add(hand.held)
        while not hand.is_over:
            seen = hand.replay().hand
            assert ([*seen.dealt], seen.shown) == ([YOU], {})
            assert not any(action.received for action in seen.actions if action.player != YOU)
            hand.play(hand.playing.habitual_choice())
        replay = hand.replay()
        turns = [a for a in replay.hand.actions if a.player == YOU and a.move in BETS | DRAWS]
        assert len(hand.decisions) == len(turns)
        told = " ".join(frame.caption for frame in frames_of(replay, YOU))
        verbs = {*re.findall(r"You (\w+)", told)}
        assert set() < verbs <= {"fold", "check", "call", "bet", "raise", "draw", "stand", "win"}
        assert {d.verdict for d in hand.decisions} <= {"good", "close"}
        assert (replay.dispute, sum(replay.net.values())) == (None, 0)
        showdowns += bool(replay.at_showdown)
    assert len(dealt) == 8
    assert showdowns
