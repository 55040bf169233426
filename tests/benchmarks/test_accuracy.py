"""Whether the prices are right, at simulated tables where the truth can be measured."""

import os
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.review.costs import Tally, cost_leaks
from analysis.review.rake import Rake
from analysis.review.reviewer import review_hand
from analysis.strategy.baseline import choose, deal, take, winnings
from analysis.strategy.chance import branch
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.simulation import CHASER, OVER_DRAWER, SOUND, SimulatedTable
from analysis.strategy.slips import choose_with_slips, slips_from
from analysis.strategy.table import CALL, FOLD, OVER, RAISE, TABLE, blinds_table

HABITS = {
    "chasing": CHASER,
    "over-drawing": OVER_DRAWER,
    "loose-entry": slips_from({(0, FOLD, CALL): 0.3}),
    "paying-off": slips_from({(6, FOLD, CALL): 1}),
    "missed-value": slips_from({(stage, RAISE, CALL): 0.6 for stage in (2, 4, 6)}),
}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


@numba.njit
def _results(baseline, start, habit, deals):
    results = np.zeros(deals)
    tables = np.zeros(1, TABLE)
    for index in range(deals):
        luck, hero = branch(11, index), index % start.seats
        tables[0] = start
        table = tables[0]
        deal(baseline, table, luck)
        while table.phase != OVER and table.live >> hero & 1:
            if table.turn == hero:
                take(baseline, table, choose_with_slips(baseline, table, habit, luck), luck)
            else:
                take(baseline, table, choose(baseline, table, luck), luck)
        won = winnings(baseline, table, hero) if table.live >> hero & 1 else 0
        results[index] = (won - table.paid[hero]) / table.big_bet
    return results


def measured_cost(game, habit, deals=1_200_000):
    """Big bets per 100 and the 95% half-width, from playing each deal with and without it."""
    start = blinds_table([1000] * 6, small_blind=5, small_bet=10)
    sound, leaky = (_results(shipped_baseline(game), start, h, deals) for h in (SOUND, habit))
    return 100 * (sound - leaky).mean(), 196 * (sound - leaky).std() / deals**0.5


def reviews(game, habit, hands, deal_seed=0, review_seed=0):
    habits = {"Hero": habit} | {f"Regular{seat}": SOUND for seat in range(5)}
    dealt = SimulatedTable(game=game, habits=habits, seed=deal_seed).deal(hands)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda h: review_hand(replay(h), "Hero", Rake(), review_seed), dealt))


def leaks_in(reviewed):
    by_leak, times = defaultdict(Counter), Counter()
    for at, review in enumerate(reviewed):
        for charge in (c for decision in review.decisions for c in decision.charges):
            times[charge.leak] += charge.took
            if charge.took or charge.cost:
                by_leak[charge.leak][at] += charge.cost
    tallies = {
        leak: Tally(np.array([*costs.values()]), times[leak]) for leak, costs in by_leak.items()
    }
    return cost_leaks(tallies, len(reviewed))


@every_game
@pytest.mark.parametrize("leak", HABITS)
def test_a_planted_habit_is_priced_at_its_measured_cost(game, leak):
    measured, error = measured_cost(game, HABITS[leak])
    first, *others = leaks_in(reviews(game, HABITS[leak], 10_000))
    # The chaser also never folds a pat hand, and that part of the habit is paying off.
    rest = sum(o.cost_per_100 for o in others if leak == "chasing" and o.id == "paying-off")
    print(
        f"\n{game.id} {leak}: measured {measured:.1f} ± {error:.1f}, priced as {first.id} "
        f"{first.cost_per_100:.1f} ({first.low:.1f} to {first.high:.1f}) + {rest:.1f} paying off"
    )
    assert (first.id, first.significant) == (leak, True)
    assert first.cost_per_100 + rest == pytest.approx(measured, rel=0.25, abs=0.5)


@every_game
def test_a_sound_player_is_seldom_accused(game):
    samples, alarms, verdicts, pooled = 40, 0, Counter(), []
    for sample in range(samples):
        reviewed = reviews(game, SOUND, 1_000, deal_seed=sample, review_seed=sample)
        pooled += reviewed
        alarms += any(leak.significant for leak in leaks_in(reviewed))
        verdicts.update(d.verdict for review in reviewed for d in review.decisions)
    faulted = (verdicts["mistake"] + verdicts["blunder"]) / verdicts.total()
    print(f"\n{game.id}: a leak in {alarms} of {samples} samples; {faulted:.1%} mistakes or worse")
    top, *_ = leaks_in(pooled)
    print(f"all pooled: {top.id} {top.cost_per_100:.2f} ({top.low:.2f} to {top.high:.2f})")
    assert not top.significant
    assert alarms <= 0.05 * samples
    assert faulted <= 0.02


@every_game
def test_the_stated_error_covers_a_rerun(game):
    runs = [reviews(game, CHASER, 2_000, review_seed=seed) for seed in (0, 1)]
    first, second = ([d for review in run for d in review.decisions] for run in runs)
    # An option that the baseline plays is always measured on fresh samples.
    covered = [
        abs(a.gain - b.gain) <= np.hypot(a.error, b.error)
        for one, other in zip(first, second, strict=True)
        for a, b in zip(one.options[1:], other.options[1:], strict=False)
        if a.baseline_share and a.error
    ]
    print(
        f"\n{game.id}: {np.mean(covered):.1%} of {len(covered):,} values agree within their error"
    )
    assert np.mean(covered) >= 0.93
