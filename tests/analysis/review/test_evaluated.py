from dataclasses import replace

import numpy as np
import pytest

from analysis.engine.evaluation import evaluate
from analysis.engine.styles import USUAL
from analysis.kernels.records import new_records
from analysis.kernels.table import Table
from analysis.opponents.read import Read
from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.poker.replay import replay
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import ROOM_ACTED, Verdict
from analysis.review.hero_turns import hero_turns
from tests.analysis.engine.committees import untrained
from tests.samples import (
    CHASE,
    FIVE_NEW_CARDS,
    IMPOSSIBLE_REDEAL,
    SHOWDOWN,
    SIDE_POTS,
    SPLIT_POT,
    WALK,
    replayed,
)


def reviews(*replays, read=Read()):  # noqa: B008
    hands = [HeroHand(r, "Hero", Rake(), dict.fromkeys(r.hand.players, read)) for r in replays]
    return review_hands(untrained(replays[0].hand.game.id), hands)


@pytest.mark.parametrize("text", [SHOWDOWN, WALK, CHASE, SIDE_POTS, SPLIT_POT, FIVE_NEW_CARDS])
def test_every_decision_is_judged_from_the_values_that_evaluate_gives(text):
    hand = replayed(text)
    [review], turns = reviews(hand), hero_turns(hand, "Hero", Rake())
    tables, holds = new_records(Table, [t.table for t in turns]), np.array([t.own for t in turns])
    found = evaluate(untrained(hand.hand.game.id), tables, own=holds)
    for decision, turn, values in zip(review.decisions, turns, found.sound.values, strict=True):
        assert decision.verdict != Verdict.UNJUDGED
        assert decision.method == "network"
        assert decision.explanation
        gains = (values - values[turn.taken]).round(9).tolist()
        assert all(round(option.sound_gain, 9) in gains for option in decision.options)


def test_a_review_does_not_depend_on_the_hands_beside_it():
    hands, read = [*map(replayed, (SHOWDOWN, WALK, CHASE))], Read(style=tuple(USUAL.tolist()))
    assert reviews(*hands, read=read) == [reviews(hand, read=read)[0] for hand in hands]
    assert review_hands(untrained("badugi"), []) == []


def test_a_verdict_rests_on_nothing_that_came_later():
    whole = replayed(CHASE)
    [review] = reviews(whole)
    for decision in review.decisions:
        actions = whole.hand.actions[: decision.step + 1]
        cut = whole.hand._replace(actions=actions, shown={}, payouts=(), from_a_line=True)
        assert reviews(replay(cut))[0].decisions[-1] == decision


def test_a_read_moves_values_as_read_and_their_error_but_no_luck():
    hand, read = replayed(SHOWDOWN), Read(style=tuple(USUAL.tolist()))
    blind, sure, unsure = (reviews(hand, read=r)[0] for r in (Read(), read, read._replace(doubt=1)))
    assert blind.luck == sure.luck
    assert blind.luck.draws
    one, two, three = (review.decisions[0].options[1] for review in (blind, sure, unsure))
    assert one.sound_gain == one.read_gain == two.sound_gain != two.read_gain == three.read_gain
    assert three.read_error > two.read_error


def test_a_raise_beyond_the_games_cap_has_a_value():
    hand = replayed(CHASE)
    capped = replace(hand.hand.game, deal=hand.hand.game.deal._replace(bet_cap=1))
    raised = replayed(SHOWDOWN)
    raised = replace(raised, hand=raised.hand._replace(game=capped))
    decisions = reviews(raised)[0].decisions
    assert "raise" in [decision.action for decision in decisions]
    assert all(np.isfinite(decision.loss) for decision in decisions)


def test_only_unknown_cards_and_the_rooms_own_action_are_unjudged():
    hand = replayed(WALK)
    away = [a._replace(away=a.move is Move.FOLD) for a in hand.hand.actions]
    [timed_out] = reviews(replace(hand, hand=hand.hand._replace(actions=tuple(away))))[0].decisions
    assert (timed_out.verdict, timed_out.reason) == (Verdict.UNJUDGED, ROOM_ACTED)
    [unknown] = reviews(replayed(IMPOSSIBLE_REDEAL))
    assert unknown.reason.startswith("cards unknown")
    assert {decision.verdict for decision in unknown.decisions} == {Verdict.UNJUDGED}
