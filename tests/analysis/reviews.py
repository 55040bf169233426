"""Review hands as the pipeline does: by the shipped strategy."""

from dataclasses import replace
from functools import cache

import numpy as np

from analysis.engine.inputs import input_count
from analysis.engine.networks import Layer, Member
from analysis.engine.outputs import policy_output, policy_outputs, value_outputs
from analysis.engine.shipped import shipped_committee, shipped_in
from analysis.kernels.table import CALL
from analysis.opponents.read import Read
from analysis.poker.games import GAMES
from analysis.poker.rake import Rake
from analysis.results.hand_review import HeroHand, review_hands
from tests.samples import replayed


def strategy_of(replay):
    return shipped_in(replay.hand.game, replay.hand.betting)


def reviews_of(replays, hero="Hero", rake=Rake(), read=Read(), reads=None):  # noqa: B008
    """Of hands of one game. `read` is of every opponent, and `reads` is by opponent."""
    replays = [*replays]
    hands = [HeroHand(r, hero, rake, reads or dict.fromkeys(r.hand.players, read)) for r in replays]
    return review_hands(strategy_of(replays[0]), hands)


def review_of(replay, *arguments, **options):
    return reviews_of([replay], *arguments, **options)[0]


def review(text, *edits, **options):
    return review_of(replayed(text, *edits), **options)


def find(reviewed, street, kind):
    """The hero's last decision of that kind in that round."""
    return [d for d in reviewed.decisions if (d.street, d.kind) == (street, kind)][-1]


@cache
def always_calls():
    """Badugi networks that check or call where they may, and draw one card, whatever they hold."""
    committee = shipped_committee(GAMES["badugi"])
    values, policy = (
        Layer(np.zeros((input_count(committee.cards), n), np.float32), np.zeros(n, np.float32))
        for n in (value_outputs(committee.cards), policy_outputs(committee.cards))
    )
    policy.bias[[CALL, policy_output(True, 1)]] = 30
    return replace(committee, members=[Member([values], [policy])])
