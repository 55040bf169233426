"""What luck, the statistics and a fit must come to, on average, over many simulated hands."""

from collections import Counter

import numpy as np
import pytest

from analysis.engine.shipped import shipped_committee
from analysis.engine.simulation import SimulatedTable
from analysis.kernels.table import CALL, RAISE
from analysis.opponents.fitting import fit_style
from analysis.opponents.public_actions import opponents_actions
from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.results.statistics import STATISTICS
from analysis.strategy.planted_habits import BUSTED, SOUND, planted_habit
from tests.analysis.reviews import reviews_of
from tests.benchmarks.players import SOFT
from tests.games import the_main_games


@the_main_games
def test_luck_averages_zero_and_explains_part_of_the_result(game):
    table = SimulatedTable(game=game, habits={"Hero": SOUND, "A": SOUND, "B": SOUND})
    hands = [replay(hand) for hand in table.deal(1_000)]
    luck = np.array([sum(review.luck) for review in reviews_of(hands)])
    results = np.array([hand.net["Hero"] / hand.hand.big_bet for hand in hands])
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert np.var(results - luck) < 0.8 * np.var(results)


def test_a_player_who_plays_the_baseline_has_its_statistics():
    table = SimulatedTable(game=GAMES["27td"], habits={"Hero": SOUND, "A": SOUND, "B": SOUND})
    sums = {statistic: Counter() for statistic in STATISTICS}
    for review in reviews_of(map(replay, table.deal(2_000))):
        for count in review.counts:
            sums[count.statistic].update(dict(zip(count._fields[2:], count[2:], strict=True)))
    for total in sums.values():
        assert total["chances"] > 30
        assert total["did"] / total["chances"] == pytest.approx(
            total["baseline_did"] / total["baseline_chances"], abs=1.5 / total["chances"] ** 0.5
        )


SOFT_PLAYER = planted_habit({(*meant, taken): chance for meant, (taken, chance) in SOFT.items()})


def fit_to(hero, others, seats=6):
    committee = shipped_committee(GAMES["badugi"])
    habits = {"Hero": hero} | {f"P{seat}": others for seat in range(1, seats)}
    hands = [*map(replay, SimulatedTable(game=committee.game, habits=habits).deal(1_250))]
    actions = opponents_actions(committee, hands, "Hero")
    return fit_style(committee.survey, actions, range(len(actions.taken)))


def test_the_fit_finds_a_soft_tables_habits_and_no_others():
    shares = {name: found.share for name, found in fit_to(SOUND, SOFT_PLAYER).shares.items()}
    # The planted 30% is blind to the cards, which no style is, so it is read a little low.
    assert 0.2 < shares["loose-entry"] < 0.35
    assert shares["passivity"] == pytest.approx(0.5, abs=0.15)
    assert max(shares["tight-entry"], shares["extra-cards"]) < 0.1


def test_the_heros_own_habits_are_not_put_down_to_the_opponents():
    shares = fit_to(SOFT_PLAYER, SOUND).shares
    assert shares["loose-entry"].share < 0.02
    assert shares["passivity"].share < 0.1


def test_a_player_who_never_bluffs_is_read_so():
    honest = planted_habit({(stage, RAISE, CALL): 1 for stage in (2, 4, 6)}, kinds=(BUSTED,))
    passed_up = fit_to(SOUND, honest, seats=2).shares["not-bluffing"]
    assert passed_up.low > 0.5
