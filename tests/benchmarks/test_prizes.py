"""The last table of a tournament: how well prizes are played and priced."""

from functools import partial
from random import Random

import numpy as np
import pytest

from analysis.engine.evaluation import evaluate
from analysis.engine.playing import choose, deal_all, play_out, results_at
from analysis.engine.shipped import shipped_committee, shipped_with_prizes
from analysis.engine.training import calibration
from analysis.kernels.prizes import play_for
from analysis.kernels.records import new_record, new_records
from analysis.kernels.table import BETTING, CALL, FOLD, Table, blinds_table, can_bet_on, owed
from analysis.margins import Z95
from analysis.poker.games import GAMES
from tests.benchmarks.figures import Bounds, Figure, around, at_least, check
from tests.benchmarks.players import mean_and_error
from tests.benchmarks.sample import on_every_core

# The figures reached, by game: the share of forced folds that are made; and in 100 buy-ins, what
# using the prizes wins.
REACHED = {"badugi": (0.83, 9.7), "27td": (0.99, 11.2), "27sd": (0.98, 12.3), "5cd": (0.96, 2.9)}
# A sit-and-go: each begins with ten big blinds, and those rise by half every four hands.
PLAYERS, PRIZES, CHIPS, FIRST_BLIND = 4, (65, 35), 1_000, 100


def committees(game):
    """With prizes, and for chips."""
    kind = GAMES[game], GAMES[game].usual_betting
    return shipped_with_prizes(*kind), shipped_committee(*kind)


def last_table(game, stacks, prizes, big_blind=FIRST_BLIND):
    table = blinds_table(
        GAMES[game].deal, stacks, small_blind=big_blind // 2, small_bet=big_blind,
        betting=GAMES[game].usual_betting,
    )  # fmt: skip
    play_for(table, prizes)
    return table


def calls_all_in(game, hands, seed):
    """For each: its gain and error, as stated and in play-outs, and how often each would fold."""
    (with_prizes, for_chips), rng, rows = committees(game), Random(seed), []
    for _ in range(hands):
        stacks = [rng.randint(120, 900) for _ in range(rng.choice((3, 3, 4)))]
        opening = last_table(game, stacks, [1] * (len(stacks) - 1))
        for trial in calibration.trials_in(with_prizes, opening, rng.getrandbits(60), deals=500):
            table = new_record(Table, trial.table[0])
            is_the_last = int(table.live).bit_count() == 2 and not can_bet_on(table)
            if table.phase == BETTING and owed(table) and is_the_last:
                found = evaluate(with_prizes, trial.table)
                gain, error = (each[0, CALL] for each in found.gains(np.array([FOLD])))
                calls = calibration.played_out(with_prizes, trial, np.array([CALL, FOLD]), seed)
                gaps = calls[:, 0] - calls[:, 1]
                folds = found.shares[0, FOLD], evaluate(for_chips, trial.table).shares[0, FOLD]
                rows.append((gain, error, gaps.mean(), Z95 * gaps.std() / gaps.size**0.5, *folds))
    return np.array(rows)


@pytest.mark.parametrize("game", REACHED)
def test_calls_all_in_on_a_satellites_bubble(game):
    found = np.vstack(on_every_core(partial(calls_all_in, game, 200), [1, 2]))
    stated, error, measured, noise, folds, folds_for_chips = found.T
    within = mean_and_error(abs(stated - measured) <= np.hypot(error, noise))
    forced = (measured + noise < -0.3) & (folds_for_chips < 0.5)
    check(
        f"{game}, {len(found)} calls",
        Figure("within their error", within[0], at_least(0.88), Bounds(0.93, 1), ".0%", within[1]),
        Figure("root mean square miss", np.std(stated - measured), None, form=".2f"),
        Figure(
            f"folded, of {forced.sum()} that lose and are calls for chips",
            folds[forced].mean(),
            at_least(REACHED[game][0] - 0.05),
            at_least(0.95),
            ".0%",
        ),
    )


@pytest.mark.parametrize("game", REACHED)
def test_values_lie_within_their_error_of_fresh_play_outs(game):
    checks = on_every_core(partial(fresh_checks, game), [101, 102])
    weights = committees(game)[0].error_weights
    within, error = mean_and_error(np.concatenate([each.within(weights) for each in checks]))
    check(game, Figure("within", within, at_least(0.9 - error), Bounds(0.93, 0.97), ".1%", error))


def fresh_checks(game, seed):
    return calibration.check(committees(game)[0], 40, seed)


def play_with(game, tables, seeds, ignoring):
    """`ignoring` has the seats that play for chips, as bits. Returns what they are charged."""
    (with_prizes, for_chips), charged = committees(game), np.zeros(len(tables))

    def overrule(active, some, choices):
        at = np.flatnonzero(ignoring[active] >> some["turn"] & 1)
        own = choose(evaluate(for_chips, some[at]), some[at], seeds[active][at])
        for ours, theirs in zip(choices, own, strict=True):
            ours[at] = theirs
        found = evaluate(with_prizes, some[at])
        values = found.sound.values
        lost = np.nansum(found.shares * values, axis=1) - values[np.arange(len(at)), own.options]
        charged[active[at]] += lost

    play_out(with_prizes, tables, seeds, overrule=overrule)
    return charged


def sit_and_gos(game, count, seed):
    """Players 0 and 2 use the prizes. Returns what each wins, and some undealt tables."""
    random, for_chips = np.random.default_rng(seed), committees(game)[1]
    stacks, won = np.full((count, PLAYERS), CHIPS), np.zeros((count, PLAYERS))
    hand, met = 0, []
    while len(going := np.flatnonzero((stacks > 0).sum(axis=1) > 2)):
        blind = 2 * round(FIRST_BLIND * 1.5 ** (hand // 4) / 2)
        seated = [[p for p in np.roll(range(PLAYERS), at + hand) if stacks[at, p]] for at in going]
        pairs = [*zip(going, seated, strict=True)]
        tables = np.asarray(
            new_records(Table, [last_table(game, stacks[p].tolist(), PRIZES, blind) for p in pairs])
        )
        met.append(tables[::4].copy())
        ignoring = np.array([sum(p % 2 << seat for seat, p in enumerate(ps)) for ps in seated])
        deal_all(GAMES[game].cards, tables, seeds := random.integers(2**62, size=len(tables)))
        play_with(game, tables, seeds, ignoring)
        results = results_at(for_chips.cards, tables) * tables["unit"][:, None]
        for (at, players), result in zip(pairs, results.round().astype(int), strict=True):
            began = stacks[at, players]
            stacks[at, players] += result[: len(players)]
            if (stacks[at] > 0).sum() == 1:
                out = np.where(stacks[at, players] > 0, 0, began)
                won[at, np.array(players)[out == out.max()]] = PRIZES[1] / (out == out.max()).sum()
        hand += 1
    # Heads-up both play alike, so each is given their share of the chips.
    won += (stacks > 0) * PRIZES[1] + (PRIZES[0] - PRIZES[1]) * stacks / stacks.sum(axis=1)[:, None]
    return won, np.concatenate(met)


def examine(game, seed):
    """By tournament, the lead of those who use the prizes. By hand, the cost and price of not."""
    won, tables = sit_and_gos(game, 6_000, seed)
    random, each = np.random.default_rng(seed), np.arange(len(tables))
    heroes, seeds = random.integers(tables["seats"]), random.integers(2**62, size=len(tables))
    deal_all(GAMES[game].cards, tables, seeds)
    worth, results = tables["chip_worth"][each, heroes] * tables["unit"], []
    for ignoring in (0 * heroes, 1 << heroes):
        charged = play_with(game, played := tables.copy(), seeds, ignoring)
        results.append(results_at(committees(game)[0].cards, played)[each, heroes] * worth)
    lead = won[:, ::2].mean(axis=1) - won[:, 1::2].mean(axis=1)
    return lead, results[0] - results[1], charged * worth


@pytest.mark.parametrize("game", REACHED)
def test_using_the_prizes_wins_sit_and_gos_and_ignoring_them_is_priced(game):
    parts = on_every_core(partial(examine, game), [1, 2])
    buy_in = sum(PRIZES) / PLAYERS
    lead, cost, price = (100 * np.concatenate(each) / buy_in for each in zip(*parts, strict=True))
    (lead, lead_error), (cost, cost_error) = mean_and_error(lead), mean_and_error(cost)
    near = around(cost, max(cost / 4, cost_error))
    check(
        f"{game}; in buy-ins per 100",
        Figure(
            "tournaments, the lead", lead, at_least(REACHED[game][1] - 2 * lead_error),
            at_least(lead_error), error=lead_error,
        ),
        Figure("hands, what ignoring them costs", cost, None, form=".2f", error=cost_error),
        Figure("its price", price.mean(), around(cost, cost / 2 + 2 * cost_error), near, ".2f"),
    )  # fmt: skip
