"""What a player gains who knows the strategy, sees the real cards, and changes one decision.

The player may try any option, bluffs and snows included. It is chosen on one set of play-outs, and
its gain is measured on another.
"""

from typing import NamedTuple

import numpy as np

from analysis.kernels.shapes import shape_of
from analysis.kernels.table import DRAWING, OPTIONS, OVER, STAGES, blinds_table, playable
from analysis.margins import Z95
from analysis.poker.games import GAMES
from analysis.review.solved import error_of, first_round_error
from analysis.strategy.shipped import shipped_strategy
from analysis.strategy.situations import stage_of
from analysis.strategy.solver.first_round import first_round_values
from analysis.strategy.solver.hand_values import HandValues
from analysis.strategy.solver.tree import options_at
from tests.analysis.real_deals import (
    CARDS,
    GONE,
    HERO,
    SEED,
    SLOT,
    Dealer,
    after_option,
    deal_to,
    new_deals,
    options_taken,
    shares_of,
)

# Play-outs to choose on, and to measure on. Each set has a range of its own, of as many deals.
_SETS = np.array([6_000, 2_000])
_MOST_SLOTS_A_HAND = 200
# A deal that is dealt again this often without fitting a player's first action is given up.
_TRIES = 30
# By seats: a line that fewer play-outs take is finished by self-play. Six players have far more.
_WORTH_A_SOLVE = {2: 24, 6: 250}


class Decision(NamedTuple):
    hand: int
    stage: int
    shares: np.ndarray
    # By option and set.
    slots: np.ndarray
    # Where a solve prices it, by option: the gain over the most usual one, and its stated error.
    stated: np.ndarray | None


class Found(NamedTuple):
    # By hand and stage, in big bets.
    gains: np.ndarray
    # For each gain that a solve stated: the stage, the gain, its error, and the gain on each set.
    stated: list
    # The share of play-outs that self-play finished, on lines too rare to solve.
    unsolved: float


def _resampled(deals, weights, count, random):
    running = weights.cumsum(dtype=float) if weights.any() else np.arange(1.0, len(deals) + 1)
    marks = (np.arange(count) + random.random()) / count * running[-1]
    return _reseeded(deals[running.searchsorted(marks)], random)


def _reseeded(deals, random):
    deals[:, SEED] = random.integers(2**62, size=len(deals))
    return deals


def _after_opponent(line, deals, option, size, random):
    """The deals in which the opponent would have taken the option. A hand is dealt when needed."""
    count, seat = len(deals), line.table.turn
    meant = [other for other in range(OPTIONS) if playable(line.table, other) == option]
    if not deals[0, CARDS + seat]:
        tried, weights = [], []
        while len(tried) < _TRIES and sum(map(np.sum, weights)) < count / 2:
            deal_to(again := _reseeded(deals.copy(), random), seat, size)
            tried.append(again)
            weights.append(shares_of(line, again)[meant].sum(axis=0))
        deals, weights = np.concatenate(tried), np.concatenate(weights)
    else:
        weights = shares_of(line, deals)[meant].sum(axis=0)
    return after_option(line, _resampled(deals, weights, count, random), option)


def _after_hero_draws(deals, hero, cards, caught, random):
    deals = _resampled(deals, deals[:, GONE] & caught == 0, len(deals), random)
    deals[:, CARDS + hero] = cards
    deals[:, GONE] |= caught
    return deals


def _stated(line, cards, seen, options, usual):
    if not (point := line.point()):
        if not (worths := first_round_values(line, shape_of(cards))):
            return None
        most = worths[options[usual]]
        return np.array(
            [(w.value - most.value, first_round_error(w, most)) for w in worths.values()]
        )
    real, by_class = HandValues(line, point, cards, seen), HandValues(line, point, cards, None)
    codes = [*map(real.best_hold, options)] if line.table.phase == DRAWING else options
    values = np.array([real.of(codes), by_class.of(codes)]).T
    return np.array([(g[0], error_of(line.table, point, *g)) for g in values - values[usual]])


def _one_hand(line, number, size, joining, first_slot):
    """Plays a hand, and adds to `joining` the play-outs of each of the hero's options."""
    random, seats = np.random.default_rng(number), int(line.table.seats)
    hand, hero = new_deals(seats, 1, (number, 0)), number % seats
    for seat in range(seats):
        deal_to(hand, seat, size)
    seen = int(hand[0, CARDS + hero])
    ranges = [new_deals(seats, count, (number, at + 1)) for at, count in enumerate(_SETS)]
    for deals in ranges:
        deals[:, [GONE, CARDS + hero, HERO]] = seen, seen, hero
    while (table := line.table).phase != OVER and table.live >> hero & 1:
        meant, cards = shares_of(line, hand), int(hand[0, CARDS + hero])
        option = int(options_taken(line, hand, meant)[0])
        after_option(line, hand, option)
        if table.turn != hero:
            ranges = [_after_opponent(line, deals, option, size, random) for deals in ranges]
        else:
            shares = np.bincount([playable(table, o) for o in range(OPTIONS)], meant[:, 0], OPTIONS)
            options = sorted({*options_at(table), *np.flatnonzero(shares).tolist()})
            slots = first_slot + np.arange(2 * len(options)).reshape(-1, 2)
            first_slot += slots.size
            for at, deals in enumerate(ranges):
                deals = deals.copy()
                for seat in np.flatnonzero(deals[0, CARDS:] == 0):
                    deal_to(deals, seat, size)
                for each, slot in zip(options, slots[:, at], strict=True):
                    deals[:, SLOT] = slot
                    joining.setdefault(each, ([], {}))[0].append(
                        after_option(line, deals.copy(), each)
                    )
            stated = _stated(line, cards, seen, options, shares[options].argmax())
            yield Decision(number, stage_of(table), shares[options], slots, stated)
            if caught := int(hand[0, CARDS + hero]) & ~cards:
                seen, now = seen | caught, hand[0, CARDS + hero]
                ranges = [_after_hero_draws(d, hero, now, caught, random) for d in ranges]
        line, joining = line.after(option), joining.setdefault(option, ([], {}))[1]


def deviations(game_id, seats, hands):
    """`hands` is a range of numbers. A hundred take about 1 GB."""
    game, joining, decisions = GAMES[game_id], {}, []
    line = shipped_strategy(game).follow(blinds_table(game.deal, [1000] * seats))
    for at, number in enumerate(hands):
        decisions += _one_hand(line, number, game.cards, joining, at * _MOST_SLOTS_A_HAND)
    dealer = Dealer(len(hands) * _MOST_SLOTS_A_HAND, fewest=_WORTH_A_SOLVE[seats])
    dealer.play(line, new_deals(seats, 0, 0), joining)
    gains, compared = np.zeros((len(hands), STAGES)), []
    for hand, stage, shares, slots, stated in decisions:
        chosen_on, fresh = (values := dealer.totals[slots] / _SETS).T
        gains[hand - hands[0], stage] += fresh[chosen_on.argmax()] - shares @ fresh
        if stated is not None:
            rows = np.c_[[stage] * len(stated), stated, values - values[shares.argmax()]]
            compared += np.delete(rows, shares.argmax(), axis=0).tolist()
    return Found(gains, compared, dealer.unsolved / dealer.played)


def within_their_error(stated):
    """Of each stated gain, allowing for the play-outs' own error, which the two sets give."""
    stage, gain, error, *sets = np.array(stated).T
    stage, apart = stage.astype(int), (sets[0] - sets[1]) ** 2 / (1 / _SETS).sum()
    variance = np.bincount(stage, apart)[stage] / np.bincount(stage)[stage] / _SETS.sum()
    return abs(np.average(sets, 0, _SETS) - gain) <= np.hypot(error, Z95 * variance**0.5)
