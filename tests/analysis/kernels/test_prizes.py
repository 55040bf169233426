from itertools import permutations
from random import Random

import numpy as np
import pytest

from analysis.kernels.prizes import RISK_PARTS, equities_with, icm, play_for, stakes_of_a_call
from analysis.kernels.table import FOLD, RAISE, bet, blinds_table
from analysis.poker.games import SINGLE_DRAW, Betting


def by_every_order(stacks, prizes):
    equities = [0.0] * len(stacks)
    for order in permutations(range(len(stacks))):
        left = np.cumsum([stacks[seat] for seat in order][::-1])[::-1]
        chance = np.prod([stacks[seat] for seat in order] / left)
        for seat, prize in zip(order, prizes, strict=True):
            equities[seat] += chance * prize
    return equities


def table_of(stacks, prizes):
    table = blinds_table(SINGLE_DRAW, stacks, betting=Betting.NO_LIMIT)
    play_for(table, prizes)
    return table


@pytest.mark.parametrize("seed", range(20))
def test_it_is_the_mean_over_every_order_of_finishing(seed):
    rng = Random(seed)
    stacks = [rng.choice([1, 50, 50, rng.randint(1, 9_999)]) for _ in range(rng.randint(2, 6))]
    prizes = sorted((rng.choice([0, 0, 10, rng.randint(1, 99)]) for _ in stacks), reverse=True)
    found = icm(np.array(stacks, float), np.array(prizes, float))
    assert found == pytest.approx(by_every_order(stacks, prizes))


@pytest.mark.parametrize(
    ("began", "expected"), [([30, 20, 50], [30, 20, 50]), ([20, 20, 60], [25, 25, 50])]
)
def test_of_two_who_go_out_together_the_larger_stack_is_ahead(began, expected):
    table = table_of(began, [50, 30, 20])
    assert equities_with(table, np.array([0.0, 0, 100])) == pytest.approx(expected)


@pytest.mark.parametrize(("stacks", "prizes"), [([70, 30], [65, 35]), ([50, 30, 20], [30])])
def test_where_only_first_place_counts_every_chip_is_worth_the_same(stacks, prizes):
    table, seats = table_of(stacks, prizes), len(stacks)
    assert table.chip_worth[:seats] == pytest.approx([0.3] * seats)
    assert {*table.risks[:seats, :seats][~np.eye(seats, dtype=bool)]} == {RISK_PARTS // 2}


def test_a_call_on_a_satellites_bubble_needs_what_the_seats_say():
    table = table_of([15, 100, 100], [1, 1])
    bet(table, RAISE, 100)
    bet(table, FOLD, 0)
    gain, loss = stakes_of_a_call(table)
    # A call wins a seat or loses it, so it must win as often as a fold would get one.
    assert loss / (gain + loss) == pytest.approx(by_every_order([10, 90, 115], [1, 1, 0])[1])
