import random

import numpy as np
import pytest

from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    MAX_SEATS,
    OVER,
    RAISE,
    Choice,
    act,
    blinds_table,
    live_seats,
)
from analysis.poker.games import GAMES, Betting
from analysis.solver.classes import Classes, shipped_classes
from analysis.solver.solving import solve
from analysis.solver.tree import build_tree
from analysis.strategy.lines import standard_bets
from tests.running import standpat

GAME = GAMES["27sd"]
CLASSES = shipped_classes(GAME)
DEALT = np.tile(CLASSES.dealt, (MAX_SEATS, 1))


def after(*choices, stacks=(100, 100), betting=Betting.NO_LIMIT, game=GAME, ante=0):
    chips = [round(100 * stack) for stack in stacks]
    table = blinds_table(
        game.deal, chips, small_blind=50, small_bet=100, betting=betting, ante=ante
    )
    for choice in choices:
        act(table, *Choice(*choice))
    return table


def solved(table, *line, ranges=DEALT):
    return solve(build_tree(table, [Choice(*each) for each in line]), ranges, CLASSES.cards())


def won_by_all(solution, table):
    return sum(solution.values(seat)[0] @ DEALT[seat] for seat in live_seats(table))


@pytest.mark.parametrize("pots", [0.25, 1, 3])
def test_a_polarised_range_bluffs_and_is_called_as_in_the_textbook(pots):
    table = after((CALL, 50), (CALL,), (0,), (0,), (CALL,), stacks=[1 + 2 * pots] * 2)
    ranges = np.zeros_like(DEALT)
    ranges[0, 30], ranges[1, 0], ranges[1, -1] = 1, 0.3, 0.7
    solution = solved(table, (RAISE, round(pots * table.pot)), ranges=ranges)
    bets, folds = solution.shares(0)[-1] * ranges[1], solution.shares(solution.tree.line[-1])[FOLD]
    assert bets[-1] / bets.sum() == pytest.approx(pots / (1 + 2 * pots), abs=0.01)
    assert 1 - folds[30] == pytest.approx(1 / (1 + pots), abs=0.02)


def test_heads_up_single_draw_is_solved_whole_to_half_a_percent_of_the_pot():
    assert 0 < solved(after(stacks=(40, 40))).exploitability() < 0.005 * 2


@pytest.mark.parametrize("betting", GAME.priced_in)
def test_at_any_table_the_values_share_out_the_pot_and_no_more(betting):
    rng, checked = random.Random(betting), 0
    for _ in range(4):
        stacks = [rng.choice([1.3, 4.2, 9]) for _ in range(rng.randint(2, 3))]
        table = after(stacks=stacks, betting=betting, ante=25)
        while table.phase != OVER:
            live = live_seats(table)
            if table.street or len(live) == 2:
                dead = table.pot - table.paid[[*live]].sum()
                # Three hands of one class are each given a quarter of the pot, and not a third.
                room = 1e-3 if len(live) == 2 else 0.02 * table.pot / table.unit
                assert won_by_all(solved(table), table) == pytest.approx(
                    dead / table.unit, abs=room
                )
                checked += 1
            bets = [choice for choice in standard_bets(table).values() if choice.code != FOLD]
            act(table, *(Choice(1) if table.phase == DRAWING else rng.choice(bets)))
    assert checked > 3


def test_rake_comes_off_a_pot_that_reaches_the_draw():
    def won(rate, cap):
        table = after((RAISE, 950), (CALL, 900), stacks=(10, 10))
        table.rake_rate, table.rake_cap = rate, cap
        return won_by_all(solved(table), table)

    assert [won(0.05, np.inf), won(0.05, 30)] == pytest.approx([-1, -0.3], abs=1e-3)


@pytest.mark.parametrize(("chips", "beside"), [(437, [250]), (225, [])])
def test_a_real_size_is_solved_as_it_is_and_replaces_one_that_is_like_it(chips, beside):
    tree = build_tree(after(), [Choice(RAISE, chips)])
    assert [choice.chips for choice in tree.choices(0)[RAISE:]] == [*beside, chips]
    assert tree.choices(tree.line[-1])[CALL] == Choice(CALL, chips - 50)


def test_a_pot_of_seven_is_too_large():
    assert build_tree(after(stacks=[100] * 7)) is None


@pytest.mark.long
@pytest.mark.parametrize("game", [g for g in GAMES.values() if g.has_a_solver], ids=lambda g: g.id)
def test_the_classes_that_are_shipped_can_be_made_again(game, tmp_path):
    standpat("train", game.id, "--lookahead", "--out", out := tmp_path / "solver.npz")
    with np.load(out) as made:
        fresh, shipped = Classes(**made), shipped_classes(game)
    assert np.array_equal(fresh.of_shape, shipped.of_shape)
    assert fresh.after_draw == pytest.approx(shipped.after_draw, abs=1e-3)
