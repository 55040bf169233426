"""What luck, the statistics and a fit must come to, on average, over many simulated hands."""

from collections import Counter

import numpy as np
import pytest

from analysis.kernels.table import CALL, RAISE
from analysis.opponents.evidence import opponents_lines
from analysis.opponents.fitting import fit_style
from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.results.statistics import STATISTICS
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import BUSTED, SOUND, slips_from
from analysis.strategy.strategy import Strategy
from tests.analysis.opponents.test_fitting import BADUGI, BASELINE, lines_at, shares_in
from tests.analysis.reviews import review_of
from tests.games import the_main_self_play_games


@the_main_self_play_games
def test_luck_averages_zero_and_explains_part_of_the_result(game):
    table = SimulatedTable(game=game, habits={"Hero": SOUND, "A": SOUND, "B": SOUND})
    hands = [replay(hand) for hand in table.deal(1_000)]
    luck = np.array([sum(review_of(hand).luck) for hand in hands])
    results = np.array([hand.net["Hero"] / hand.hand.big_bet for hand in hands])
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert np.var(results - luck) < 0.8 * np.var(results)


def test_lucks_margin_is_the_size_of_what_other_samples_make_of_it():
    table = SimulatedTable(game=GAMES["badugi"], habits={"Hero": SOUND, "A": SOUND})
    moved = allowed = 0.0
    for hand in map(replay, table.deal(200)):
        one, other = (review_of(hand, seed=seed, solves=False) for seed in (0, 1))
        moved += (sum(one.luck) - sum(other.luck)) ** 2
        allowed += (one.luck_error**2 + other.luck_error**2) / 1.96**2
    assert 0.75 < (moved / allowed) ** 0.5 < 1.25


def test_a_player_who_plays_the_baseline_has_its_statistics():
    table = SimulatedTable(game=GAMES["27td"], habits={"Hero": SOUND, "A": SOUND, "B": SOUND})
    sums = {statistic: Counter() for statistic in STATISTICS}
    for hand in table.deal(600):
        for count in review_of(replay(hand)).counts:
            sums[count.statistic].update(dict(zip(count._fields[2:], count[2:], strict=True)))
    for total in sums.values():
        assert total["chances"] > 30
        assert total["did"] / total["chances"] == pytest.approx(
            total["baseline_did"] / total["baseline_chances"], abs=1.5 / total["chances"] ** 0.5
        )


def test_the_heros_own_habits_are_not_put_down_to_the_opponents():
    shares = shares_in(lines_at("sound", hero="soft"))
    assert shares["loose-entry"] < 0.02
    assert shares["passivity"] < 0.1


def test_a_player_who_never_bluffs_is_read_so():
    honest = slips_from({(stage, RAISE, CALL): 1 for stage in (2, 4, 6)}, kinds=(BUSTED,))
    table = SimulatedTable(
        game=BADUGI, habits={"Hero": SOUND, "A": honest}, strategy=Strategy(BASELINE)
    )
    hands = (opponents_lines(replay(hand), "Hero", BASELINE) for hand in table.deal(1_000))
    passed_up = fit_style(BASELINE, [line for lines in hands for line in lines.values()]).shares[
        "not-bluffing"
    ]
    assert (passed_up.share > 0.9, passed_up.low > 0.6) == (True, True)
