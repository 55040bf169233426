import random

import numpy as np
import pytest

from analysis.engine.shipped import shipped_model
from analysis.kernels.table import CALL, FOLD, OVER, RAISE, blinds_table, live_seats
from analysis.poker.games import GAMES, Betting
from analysis.strategy.lookahead.line import SolvedLine
from analysis.strategy.lookahead.model import load_model
from analysis.strategy.lookahead.training import train
from analysis.strategy.lookahead.tree import CUT, Choice
from tests.analysis.lookahead_deals import dealt, new_line, play, polarised_shares

SINGLE_DRAW = shipped_model(GAMES["27sd"], Betting.NO_LIMIT)
MODELS = [(game, kind) for game in GAMES.values() for kind in Betting if game.looks_ahead(kind)]


def after(line, *choices):
    for choice in choices:
        line = line.after(Choice(*choice))
    return line


@pytest.mark.parametrize("pots", [0.25, 1, 3])
def test_a_polarised_range_bluffs_and_is_called_as_in_the_textbook(pots):
    bluffs, calls = polarised_shares(SINGLE_DRAW, pots)
    assert bluffs == pytest.approx(pots / (1 + 2 * pots), abs=0.01)
    assert calls == pytest.approx(1 / (1 + pots), abs=0.02)


def test_heads_up_single_draw_is_solved_whole_to_half_a_percent_of_the_pot():
    line = new_line(SINGLE_DRAW, 2, stack=40)
    assert line.point.tree.is_whole
    assert 0 < line.point.exploitability(line.ranges, SINGLE_DRAW.cards) < 0.005 * 2


def test_a_solves_value_is_what_real_deals_win():
    line, deals = new_line(SINGLE_DRAW, 2, stack=8), 40_000
    play(line, dealt(line, deals, seed=1), 1, results := np.full((1, deals), np.nan))
    value = line.point.values(1, line.ranges, SINGLE_DRAW.cards) @ line.ranges[1]
    assert value == pytest.approx(results.mean(), abs=4 * results.std() / deals**0.5)


@pytest.mark.parametrize(("game", "betting"), MODELS, ids=lambda each: getattr(each, "id", each))
def test_at_any_table_the_values_share_out_the_pot_and_no_more(game, betting):
    rng, model, checked = random.Random(game.id + betting), shipped_model(game, betting), 0
    for _ in range(3):
        stacks = [rng.choice([130, 420, 900, 2_500]) for _ in range(rng.randint(2, 4))]
        table = blinds_table(
            game.deal, stacks, small_blind=50, small_bet=100, betting=betting, ante=25
        )
        line = SolvedLine(model, table)
        while line.table.phase != OVER and (point := line.point):
            if CUT not in point.tree.nodes["kind"]:
                live = live_seats(line.table)
                won = sum(point.values(s, line.ranges, model.cards) @ line.ranges[s] for s in live)
                dead = line.table.pot - line.table.paid[[*live]].sum()
                # Three hands of one class are each given a quarter of the pot, and not a third.
                room = 1e-3 if len(live) == 2 else 0.02 * line.table.pot / table.big_bet
                assert won == pytest.approx(dead / table.big_bet, abs=room)
                checked += 1
            line = line.after(rng.choice([*line.standard, line.standard[-1]]))
    assert checked > 3


def test_rake_comes_off_a_pot_that_reaches_the_draw():
    def won(rate, cap):
        line = new_line(SINGLE_DRAW, 2, stack=10)
        line.table.rake_rate, line.table.rake_cap = rate, cap
        line = after(line, (RAISE, 950), (CALL, 900))
        return sum(
            line.point.values(s, line.ranges, SINGLE_DRAW.cards) @ line.ranges[s] for s in (0, 1)
        )

    assert [won(0.05, np.inf), won(0.05, 30)] == pytest.approx([-1, -0.3], abs=1e-3)


def test_a_real_size_is_solved_as_it_is():
    line = after(new_line(SINGLE_DRAW, 6), (FOLD,), (FOLD,), (FOLD,))
    assert line.standard == [Choice(FOLD), Choice(RAISE, 300)]
    for chips, beside in ((437, [300]), (275, [])):
        own, at = line.point_with(Choice(RAISE, chips))
        assert own.choices() == [Choice(FOLD), Choice(RAISE, chips)]
        assert own.after(at).choices()[1] == Choice(CALL, chips - 50)
        both, _ = line.point_with(Choice(RAISE, chips), beside=True)
        assert [choice.chips for choice in both.choices()[1:]] == [*beside, chips]


def test_a_larger_open_is_made_and_defended_with_fewer_hands():
    def played(chips):
        line = after(new_line(SINGLE_DRAW, 3), (RAISE, chips), (FOLD,))
        return line.steps[0].chance, 1 - line.shares[0] @ line.ranges[1]

    assert np.all(np.diff([played(chips) for chips in (200, 500, 1_500)], axis=0) < 0)


@pytest.mark.parametrize(
    ("betting", "totals"),
    [
        (Betting.HALF_POT, [125, 250]),
        (Betting.POT_LIMIT, [250, 500]),
        (Betting.NO_LIMIT, [250, 500, 1_250]),
    ],
)
def test_the_standard_bets_keep_to_the_limit(betting, totals):
    line = new_line(shipped_model(GAMES["badugi"], betting), 2, stack=15)
    line = after(line, (RAISE, 200), (CALL, 150), (1,), (1,))
    assert [choice.chips for choice in line.standard[1:]] == pytest.approx(totals, abs=5)


def test_a_pot_of_seven_cannot_be_followed():
    line = new_line(SINGLE_DRAW, 7)
    line = after(line, *[(CALL, 100)] * 5, (CALL, 50), (CALL, 0))
    assert line.point is None
    assert line.after(Choice(1)).is_lost


@pytest.mark.long
def test_training_makes_the_classes_and_nearly_the_values_that_are_shipped(tmp_path):
    game = GAMES["a5sd"]
    train(game, path := tmp_path / "a5sd.npz", lambda *_: None, rounds=3)
    fresh, shipped = load_model(game, Betting.NO_LIMIT, path), shipped_model(game, Betting.NO_LIMIT)
    assert np.array_equal(fresh.classes.of_shape, shipped.classes.of_shape)
    opens = [(line := new_line(model, 6)).shares[1] @ line.ranges[2] for model in (fresh, shipped)]
    assert opens[0] == pytest.approx(opens[1], abs=0.03)
