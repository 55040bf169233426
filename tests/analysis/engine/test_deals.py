from dataclasses import replace

import numpy as np
import pytest

from analysis.engine.inputs import input_count
from analysis.engine.networks import Layer, Member
from analysis.engine.outputs import policy_outputs, value_outputs
from analysis.engine.training.deals import Deals
from analysis.kernels.shapes import all_catches, shapes_of
from analysis.kernels.table import CALL, RAISE, Choice, blinds_table
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import TRIPLE_DRAW
from tests.analysis.engine.committees import untrained

MINE, CAUGHT = to_mask(parse_cards("As2h3dKd")), to_mask(parse_cards("4c"))
STEP = 31


def raising_by_strength():
    """Whatever the line, the odds of a raise grow with one step of the hand's place."""
    committee = untrained("badugi")
    values, policy = (
        Layer(np.zeros((input_count(committee.cards), n), np.float32), np.zeros(n, np.float32))
        for n in (value_outputs(committee.cards), policy_outputs(committee.cards))
    )
    policy.weights[STEP, RAISE], policy.bias[RAISE] = 5, -2
    return replace(committee, members=[Member([values], [policy])])


def test_a_raisers_range_is_the_one_that_bayes_rule_gives():
    committee, opening = raising_by_strength(), blinds_table(TRIPLE_DRAW, [1000] * 2)
    cards, (best, worst) = committee.cards, committee.cards.steps[0, STEP : STEP + 2]
    places = cards.place[shapes_of(all_catches(4, MINE))].astype(float)
    odds = np.exp(5 * np.clip((worst - places) / (worst - best), 0, 1) - 2)
    expected = np.average(places < worst, weights=odds / (odds + 2))
    ranges = Deals(committee, opening, 0, MINE, count=4_000, seed=0)
    ranges.see(Choice(RAISE))
    found = (cards.place[ranges.some(4_000)["shapes"][:, 1]] < worst).mean()
    assert found == pytest.approx(expected, abs=0.025)
    assert expected > 3 * (places < worst).mean()


def test_no_card_is_in_two_places_after_the_players_own_draw():
    opening = blinds_table(TRIPLE_DRAW, [1000] * 3)
    ranges, hold = Deals(untrained("badugi"), opening, 1, MINE, count=500, seed=0), MINE & MINE - 1
    for option in (RAISE, CALL, CALL, 2):
        ranges.see(Choice(option))
    ranges.see_own_draw(hold, hold | CAUGHT)
    ranges.see(Choice(1))
    deals = ranges.some(500)
    assert (deals["cards"][:, 1] == hold | CAUGHT).all()
    everywhere = np.bitwise_count(deals["cards"]).sum(1) + np.bitwise_count(deals["thrown"]).sum(1)
    assert (everywhere == 16).all()
    assert (np.bitwise_count(deals["gone"]) == 16).all()
    assert len({*deals["cards"][:, 0]}) > 200
