"""Drawmaha: how well it is played and priced. There is no outside solve to hold it against."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numba
import numpy as np
import pytest

from analysis.engine.card_tables import next_draw, own_halfs_worth, plan_draw
from analysis.engine.playing import play_out
from analysis.engine.prospects import USUAL, new_prospects, positions_of
from analysis.engine.shipped import shipped_committee
from analysis.engine.simulation import SimulatedTable
from analysis.engine.training import calibration
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import CALL, DRAWING, FOLD, OPTIONS, RAISE, allowed, owed
from analysis.poker.games import GAMES, Betting
from analysis.review.decision import FAULTS
from analysis.strategy.planted_habits import SOUND
from tests.benchmarks.figures import Bounds, Figure, at_least, at_most, check
from tests.benchmarks.network_exams import dealt, per_100
from tests.benchmarks.network_habits import costs_and_prices
from tests.benchmarks.players import HABITS, mean_and_error
from tests.benchmarks.sample import costed_leaks, on_every_core
from tests.benchmarks.test_big_bets import Setting, check_habits, reviewed
from tests.benchmarks.test_speed import timed
from tests.games import DRAWMAHAS
from tests.running import standpat
from tests.simulated_text import text_of

BETTINGS = Betting.LIMIT, Betting.POT_LIMIT
# The habits that are priced near their cost, and those that are named first.
HABITS_REACHED = {
    "drawmaha": (9, 7),
    "drawmaha-27": (8, 8),
    "drawmaha-a5": (11, 8),
    "drawmaha-badugi": (11, 8),
}
# Mistakes per 100 hands of a sound player. The target is 0.3, and the most reached is 0.33.
MOST_MISTAKES = 0.4
every_form = pytest.mark.parametrize("game", DRAWMAHAS)


def committee_of(game):
    return shipped_committee(GAMES[game])


def fresh_checks(game, seed):
    # The errors were fitted on the hands of the run's own seed, which is 0.
    return calibration.check(committee_of(game), 30, seed)


@every_form
def test_values_lie_within_their_error_of_fresh_play_outs(game):
    checks, weights = (
        on_every_core(partial(fresh_checks, game), [101, 102]),
        committee_of(game).error_weights,
    )
    within, error = mean_and_error(np.concatenate([each.within(weights) for each in checks]))
    check(game, Figure("within", within, at_least(0.9), Bounds(0.93, 0.97), ".1%", error))


@every_form
@pytest.mark.parametrize("betting", BETTINGS)
def test_a_sound_player_is_told_of_no_leak(game, betting):
    charges, verdicts = reviewed(setting := Setting(game, betting, 6, 100), hands := 4_000, None)
    samples = [charges, *(charges[at : at + 1_000] for at in range(0, hands, 1_000))]
    found = [costed_leaks(sample, betting is Betting.LIMIT).values() for sample in samples]
    told = sum(any(leak.significant for leak in leaks) for leaks in found)
    serious = 100 * sum(verdicts[verdict] for verdict in FAULTS[1:]) / hands
    check(
        str(setting),
        Figure(f"of {len(samples)} samples, told of a leak", told, at_most(0), at_most(0), "d"),
        Figure(
            "mistakes or worse, per 100 hands", serious, at_most(MOST_MISTAKES), at_most(0.3), ".2f"
        ),
    )


def measured_and_priced(game, deals):
    return costs_and_prices(committee_of(game), "sound", deals)


@every_form
def test_planted_habits_are_named_and_priced(game):
    parts = on_every_core(partial(measured_and_priced, game), [range(2_500), range(2_500, 5_000)])
    check_habits(Setting(game, Betting.LIMIT, 6, 100), HABITS, parts, 1_500, HABITS_REACHED[game])


@numba.njit
def _by_rules(cards, tables, heroes, options, holds):
    """The hero draws for both halves, and goes by what the hand is then worth, and by the price."""
    kept, prospects = np.zeros(OPTIONS, np.int64), new_prospects()
    for at in range(len(tables)):
        table = tables[at]
        if table.turn != heroes[at]:
            continue
        hand, count = table.cards[table.turn], plan_draw(cards, table, kept, prospects)
        own = own_halfs_worth(cards, hand, kept[count], next_draw(table))
        if table.phase == DRAWING:
            options[at], holds[at] = count, kept[count]
            continue
        rivals, price = count_bits(table.live) - 1, owed(table) / (table.pot + owed(table))
        if not table.street:
            pairs = max([count_bits(hand >> 4 * rank & 15) for rank in range(10, 13)])
            worth = own + 0.15 * (pairs > 1) + 0.1 * (table.turn <= table.big_blind_seat)
            needs = 0.24 + 0.04 * min(rivals, 4) + 0.06 * (table.bets - 1)
            is_bold = worth > needs + 0.25 * (table.bets > 1) and table.bets < 4
            option = RAISE if is_bold else CALL if worth > needs or price < 0.2 else FOLD
        else:
            omaha = prospects[positions_of(hand, kept[count]), USUAL]
            power = 1 + 0.5 * (rivals - 1) + 0.5 * table.bets
            share = (own**power + omaha**power) / 2
            is_bold = share > 0.85 / (rivals + 1) + 0.1 * table.bets
            option = RAISE if is_bold else CALL if share > 0.8 * price else FOLD
        options[at] = allowed(table, option)


def lost_by_rules(game, betting, seats):
    committee = committee_of(game)
    # The edge is smallest heads-up in limit, and needs more deals to show.
    hands = 180_000 if (seats, betting) == (2, Betting.LIMIT) else 30_000
    tables, seeds, heroes = dealt(committee.game, seats, range(hands // seats), betting)

    def overrule(active, some, choices):
        _by_rules(committee.cards, some, heroes[active], *choices[:2])

    results = play_out(committee, tables, seeds, overrule=overrule)
    return mean_and_error(-per_100(results[np.arange(len(seeds)), heroes], seats))


@every_form
@pytest.mark.parametrize("betting", BETTINGS)
def test_the_baseline_beats_a_rule_of_thumb_player(game, betting):
    found = on_every_core(partial(lost_by_rules, game, betting), (2, 6))
    check(
        f"{game}, {betting}: what that player loses per 100 hands",
        *(
            Figure(f"{seats} players", lost, at_least(error), at_least(error), error=error)
            for seats, (lost, error) in zip((2, 6), found, strict=True)
        ),
    )


def test_300_hands_are_reviewed_quickly():
    habits = dict.fromkeys(["Hero", *"ABCDE"], SOUND)
    hands = SimulatedTable(game=GAMES["drawmaha-27"], habits=habits).deal(300)
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "hands.txt").write_text(
            "\n\n".join(text_of(h, "Hero") for h in hands)
        )
        # The first run compiles.
        *_, seconds = (
            timed(partial(standpat, "import", file, "--db", Path(folder) / name))[1]
            for name in ("first.duckdb", "second.duckdb")
        )
    check("300 hands, imported and reviewed", Figure("seconds", seconds, None, at_most(10)))
