import pytest

from analysis.kernels.sizes import ODD_SIZE, random_size, standard_like, weak_chips
from analysis.kernels.table import CALL, FOLD, RAISE, chips_for, most_chips
from analysis.poker.games import GAMES, Betting
from analysis.strategy.lines import standard_bets
from tests.analysis.solver.test_solving import after


def raises(table):
    return [chips for code, chips in standard_bets(table).values() if code == RAISE]


@pytest.mark.parametrize(
    ("betting", "totals"),
    [
        (Betting.HALF_POT, [125, 250]),
        (Betting.POT_LIMIT, [250, 500]),
        (Betting.NO_LIMIT, [250, 500, 1_250]),
    ],
)
def test_the_standard_bets_keep_to_the_limit(betting, totals):
    line = (RAISE, 200), (CALL, 150), (1,), (1,)
    table = after(*line, stacks=(15, 15), betting=betting, game=GAMES["badugi"])
    assert raises(table) == pytest.approx(totals, abs=5)


def test_an_open_is_larger_by_a_blind_for_each_limper_and_all_in_when_short():
    six = [100] * 6
    assert raises(after((FOLD,), stacks=six)) == [300]
    assert raises(after((CALL, 100), (CALL, 100), stacks=six)) == [500]
    assert raises(after(stacks=[10] * 6)) == [250, 1_000]
    assert raises(after(stacks=[4] * 6)) == [400]


def test_a_size_is_like_a_standard_one_only_within_a_quarter():
    table = after(stacks=[100] * 6)
    likes = [standard_like(table, chips) for chips in (200, 250, 370, 400, 10_000)]
    assert likes == [ODD_SIZE, RAISE, RAISE, ODD_SIZE, ODD_SIZE]


@pytest.mark.parametrize("betting", [kind for kind in Betting if kind.pot_share])
def test_the_sizes_of_training_are_legal_and_reach_both_ends(betting):
    table = after((RAISE, 150), stacks=(60, 60), betting=betting)
    sizes = [random_size(table, seed) for seed in range(200)]
    sizes += [weak_chips(table, RAISE, seed) for seed in range(200)]
    assert (min(sizes), max(sizes)) == (chips_for(table, RAISE), most_chips(table))
