"""Real deals, played out by the look-ahead's strategy: the truth that its values are held against.

Deals that have taken one line are played together, so each line is solved once. Stacks are even.
"""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np

from analysis.kernels.ranking_tables import ranking_table
from analysis.kernels.seeds import branch, fraction, random_cards
from analysis.kernels.shapes import count_bits, pick, shape_of, shapes_of
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OVER,
    RAISE,
    act,
    blinds_table,
    live_seats,
    stage_of,
)
from analysis.strategy.lookahead.classes import best_hold
from analysis.strategy.lookahead.line import SolvedLine
from analysis.strategy.lookahead.solving import solve
from analysis.strategy.lookahead.tree import Choice, build_tree

# The columns of a deal, after each seat's cards: the cards out of the deck; its seed; its row in
# the results; the habit that it is played with, from 1; and a bit for each habit that has left it.
GONE, SEED, ROW, HABIT, FORKED = range(8, 13)


class Habit(NamedTuple):
    rate: float
    # Given the line and the sound choice: what is done instead, or None.
    instead: Callable
    # Given the line: by class, whether the habit applies.
    classes: Callable = lambda line: np.ones(64, bool)
    holds_wrong: bool = False


def new_line(model, seats, stack=100, ante=0):
    table = blinds_table(
        model.game.deal,
        [100 * stack] * seats,
        small_blind=50,
        small_bet=100,
        betting=model.betting,
        ante=ante,
    )
    return SolvedLine(model, table)


@numba.njit
def next_best_hold(chances, cards, count):
    """The best hold of that size that is clearly worse than the best, if there is one."""
    hold = found = best_hold(chances, cards, count)
    most = -1.0
    for positions in range(1 << count_bits(cards)):
        other = pick(cards, positions)
        if count and count_bits(other) == count_bits(hold):
            chance = chances[shape_of(other)]
            if most < chance < chances[shape_of(hold)] - 0.01:
                found, most = other, chance
    return found


@numba.njit
def _deal(deals, seat, size):
    for deal in deals:
        deal[seat] = random_cards(size, deal[GONE], branch(deal[SEED], -2 - seat))
        deal[GONE] |= deal[seat]


@numba.njit
def _draw(deals, seat, key, chances, count, wrong, hold):
    for at, deal in enumerate(deals):
        if hold >= 0:
            kept = hold
        elif wrong[at]:
            kept = next_best_hold(chances, deal[seat], count)
        else:
            kept = best_hold(chances, deal[seat], count)
        caught = random_cards(count, deal[GONE], branch(deal[SEED], -20 - key))
        deal[seat], deal[GONE] = kept | caught, deal[GONE] | caught


@numba.njit
def _rolls(seeds, key):
    return np.array([fraction(branch(seed, key)) for seed in seeds])


def dealt(line, count, seed, hero=None, seen=0):
    """With `hero`, that seat gets no cards, and nobody gets those `seen`."""
    deals = np.zeros((count, FORKED + 1), np.int64)
    deals[:, SEED], deals[:, GONE] = np.random.default_rng(seed).integers(2**62, size=count), seen
    deals[:, ROW] = range(count)
    for seat in {*range(line.table.seats)} - {hero}:
        _deal(deals, seat, line.model.game.cards)
    return deals


def _key(table):
    return int((table.bets * 8 + stage_of(table)) * 8 + table.turn)


def labels_of(line, deals):
    held = np.ascontiguousarray(deals[:, line.table.turn])
    return line.model.classes.of_shape[shapes_of(held), line.table.street]


def take(line, deals, choice, wrong=None, hold=-1):
    """The line and the deals after that choice."""
    table, deals = line.table, deals.copy()
    if table.phase == DRAWING:
        chances = line.model.classes.hold_chance[table.street]
        wrong = np.zeros(len(deals), bool) if wrong is None else wrong
        _draw(deals, table.turn, _key(table), chances, choice.code, wrong, hold)
    return line.after(choice), deals


def _won(line, deals, hero):
    table, game, seats = line.table, line.model.game, live_seats(line.table)
    if hero not in seats:
        return -table.paid[hero] / table.big_bet
    ranking = ranking_table(game.ranking, game.cards)
    places = np.array([ranking.of(np.ascontiguousarray(deals[:, seat])) for seat in seats])
    best = places == places.min(axis=0)
    return (
        table.pot * best[seats.index(hero)] / best.sum(axis=0) - table.paid[hero]
    ) / table.big_bet


def play(line, deals, hero, results, habits=()):
    """Fill in the hero's `results`, by habit and row.

    A deal is copied for a habit when that first shows in it, and otherwise has no result under it.
    """
    table = line.table
    if table.phase == OVER or not table.live >> hero & 1:
        results[deals[:, HABIT], deals[:, ROW]] = _won(line, deals, hero)
        return
    if not line.point:
        return
    choices, labels = line.point.choices(), labels_of(line, deals)
    running = line.shares[:, labels].cumsum(axis=0)
    taken = (_rolls(deals[:, SEED], _key(table)) * running[-1] >= running[:-1]).sum(axis=0)
    wrong = np.zeros(len(deals), bool)
    if table.turn == hero and habits:
        deals, taken, wrong = _with_habits(line, deals, labels, taken, choices, habits)
    for at in np.unique(taken):
        chosen = taken == at
        play(*take(line, deals[chosen], choices[at], wrong[chosen]), hero, results, habits)


def _with_habits(line, deals, labels, taken, choices, habits):
    """It adds to `choices`."""
    meant, sound, wrong = taken.copy(), [*choices], np.zeros(len(deals), bool)
    copies, rolls = [], _rolls(deals[:, SEED], -1000 - _key(line.table))
    for number, habit in enumerate(habits, start=1):
        tempted = (rolls < habit.rate) & habit.classes(line)[labels]
        for at, choice in enumerate(sound):
            if not (other := habit.instead(line, choice)):
                continue
            choices += [other] * (other not in choices)
            shows = tempted & (meant == at)
            its_own = shows & (deals[:, HABIT] == number)
            taken[its_own], wrong[its_own] = choices.index(other), habit.holds_wrong
            first = shows & (deals[:, HABIT] == 0) & (deals[:, FORKED] >> number & 1 == 0)
            deals[first, FORKED] |= 1 << number
            copy = deals[first]
            copy[:, HABIT] = number
            copies.append(
                (copy, *(np.full(len(copy), v) for v in (choices.index(other), habit.holds_wrong)))
            )
    return map(np.concatenate, zip((deals, taken, wrong), *copies, strict=True))


def following(start, choices, hero, holdings, count, seed):
    """Deals in which the hero has those cards in each round, and the others took that line."""
    rng, seen = np.random.default_rng(seed), int(np.bitwise_or.reduce(holdings))
    line, deals = start, dealt(start, 8 * count, seed, hero, seen)
    for choice in choices:
        if line.table.turn == hero:
            line = line.after(choice)
            continue
        drawing = line.table.phase == DRAWING
        if choice == Choice(FOLD) and not drawing:
            shares = line.shares[0]
        else:
            point, option = line.point_with(choice)
            shares = point.shares()[option]
        weights = shares[labels_of(line, deals)].astype(float) + 1e-12
        deals = deals[rng.choice(len(deals), len(deals), p=weights / weights.sum())]
        deals[:, SEED] = rng.integers(2**62, size=len(deals))
        line, deals = take(line, deals, choice)
    deals = deals[:count]
    deals[:, hero], deals[:, ROW] = holdings[-1], range(count)
    return line, deals


def option_results(line, deals, options):
    """By option and deal, for the player to act. An option is a choice, and any cards kept."""
    results = np.full((len(options), 1, len(deals)), np.nan)
    for found, (choice, hold) in zip(results, options, strict=True):
        play(*take(line, deals, choice, hold=hold), int(line.table.turn), found)
    return results[:, 0]


def polarised_shares(model, pots):
    """The share of bluffs in a bet of that many pots on the end, and how often it is called.

    The bettor has the best hand or the worst, and the caller one between.
    """
    line = new_line(model, 2)
    for choice in ((CALL, 50), (CALL, 0), (0,), (0,), (CALL, 0)):
        act(line.table, *Choice(*choice))
    ranges = np.zeros_like(line.ranges)
    ranges[0, 30], ranges[1, 0], ranges[1, -1] = 1, 0.3, 0.7
    first = [Choice(CALL), Choice(RAISE, round(pots * line.table.pot))]
    point = solve(build_tree(line.table, first, 2), ranges, model.cards)
    bets = point.shares()[1] * ranges[1]
    return bets[-1] / bets.sum(), 1 - point.after(1).shares()[0, 30]
