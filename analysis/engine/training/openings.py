"""Tables to train on: any seats, stacks, antes, extra posts, rake and cap, the usual ones most."""

from collections.abc import Sequence
from random import Random

import numpy as np

from analysis.kernels.prizes import play_for
from analysis.kernels.records import Records, new_records
from analysis.kernels.table import MAX_SEATS, NOBODY, Table, blinds_table, new_table
from analysis.poker.games import Betting, Game

_SMALL_BET, _BIG_BET = 120, 240
_DEEP = 100 * _BIG_BET
# The weight of each number of seats, from two. Tables above the game's usual maximum are rare.
_SEAT_WEIGHTS = (30, 7, 7, 9, 41, 3, 3)
_BEYOND_THE_GAMES_SEATS = 0.3
# These are the weights for a tournament's final table, from three seats.
_LAST_TABLE_WEIGHTS = (34, 24, 16, 18, 4, 4)
# In big-bet games, this extra share of the tables has antes.
_MORE_ANTES = 0.2
# Half-pot is seldom played, and limit has the least to learn.
_BETTING_WEIGHTS = {
    Betting.NO_LIMIT: 4,
    Betting.POT_LIMIT: 3,
    Betting.LIMIT: 2,
    Betting.HALF_POT: 1,
}


def opening_tables(
    game: Game, bettings: Sequence[Betting], count: int, seed: int, *, with_prizes: bool = False
) -> Records[Table]:
    """Returns random tables with the blinds posted and no cards dealt."""
    random, weights = Random(seed), [_BETTING_WEIGHTS[kind] for kind in bettings]
    # With a board, limit has four rounds to learn, and is played as much as pot-limit.
    kinds = Random(seed + 1).choices(bettings, None if game.deal.board else weights, k=count)
    make = _last_table if with_prizes else _opening_table
    return new_records(Table, [make(game, kind, random) for kind in kinds])


def _last_table(game: Game, betting: Betting, random: Random) -> Table:
    """Returns a tournament's final table, of three or more: heads-up, prizes do not change play."""
    [seats] = random.choices(range(3, MAX_SEATS + 1), _LAST_TABLE_WEIGHTS)
    usual, spread = _spread(3, 70, random), random.choice((0.1, 0.5, 0.8, 0.8, 1.2))
    stacks = [
        round(_SMALL_BET * usual * random.lognormvariate(0, spread)) + 20 for _ in range(seats)
    ]
    ante = random.choice((0, 0, 12, 24, 30) if betting.pot_share else (0,) * 15 + (12, 24))
    table = blinds_table(
        game.deal, stacks, small_blind=60, small_bet=_SMALL_BET, betting=betting, ante=ante
    )
    play_for(table, _prizes(seats, random))
    table.discards_return = random.random() < 0.3
    return table


def _prizes(seats: int, random: Random) -> list[float]:
    """Returns the prizes of a satellite, a sit-and-go or a larger event, often on the bubble."""
    paid = random.choice((seats - 1, seats - 1, random.randint(2, seats - 1), min(seats, 3), seats))
    if paid < seats and random.random() < 0.3:
        return [1.0] * paid
    step = random.uniform(0.45, 0.8)
    return sorted((step**place * random.uniform(0.9, 1.1) for place in range(paid)), reverse=True)


def _opening_table(game: Game, betting: Betting, random: Random) -> Table:
    sizes = range(2, MAX_SEATS + 1)
    weights = [
        weight * (1 if size <= game.max_seats else _BEYOND_THE_GAMES_SEATS)
        for size, weight in zip(sizes, _SEAT_WEIGHTS, strict=True)
    ]
    [seats] = random.choices(sizes, weights)
    stacks = (_big_bet_stacks if betting.pot_share else _limit_stacks)(seats, random)
    [small_blind] = random.choices((60, 40, 48, 80, 0), (80, 5, 8, 4, 3 if seats > 2 else 0))
    blinds = [_SMALL_BET, small_blind] if seats == 2 else [small_blind, _SMALL_BET]
    blinds += [0] * (seats - 2)
    big_blind_seat, straddler, dead_money, antes = int(seats > 2), NOBODY, 0, [0] * seats
    oddity = random.random()
    if betting.pot_share and random.random() < _MORE_ANTES:
        oddity *= 0.06
    if oddity < 0.04:
        antes = [random.choice((12, 15, 24, 30, 60)[: 4 + bool(betting.pot_share)])] * seats
    elif oddity < 0.06 and stacks[big_blind_seat] > _BIG_BET:
        # An ante that the big blind pays for everyone is no part of that seat's stake.
        dead_money = random.choice((_SMALL_BET, _BIG_BET))
        stacks[big_blind_seat] -= dead_money
    elif oddity < 0.11 and seats > 2:
        blinds[random.randrange(2, seats)] = _SMALL_BET
        dead_money = random.choice((0, 0, small_blind))
    elif (
        oddity < (0.16 if betting.pot_share else 0.125) and seats > 3 and stacks[2] > 2 * _SMALL_BET
    ):
        blinds[2], straddler = 2 * _SMALL_BET, 2
    antes = [min(ante, stack) for ante, stack in zip(antes, stacks, strict=True)]
    table = new_table(
        game.deal,
        stacks=stacks,
        blinds=[min(b, stack - a) for b, a, stack in zip(blinds, antes, stacks, strict=True)],
        antes=antes,
        dead_money=dead_money,
        big_blind_seat=big_blind_seat,
        small_bet=_SMALL_BET,
        big_bet=_BIG_BET,
        betting=betting,
        straddler=straddler,
    )
    if random.random() < 0.06 and not betting.pot_share:
        table.bet_cap = random.choice((5, 5, 8))
    if random.random() < 0.3:
        table.rake_rate = random.uniform(0.01, 0.06)
        table.rake_cap = _BIG_BET * _spread(0.03, 15 if betting.pot_share else 2, random)
    table.discards_return = random.random() < 0.3
    return table


def _spread(least: float, most: float, random: Random) -> float:
    """Returns a log-uniform random number."""
    return float(np.exp(random.uniform(np.log(least), np.log(most))))


def _big_bet_stacks(seats: int, random: Random) -> list[int]:
    """Returns stacks of one big blind to over a thousand, equal (as under a cap) or not."""
    [usual] = random.choices((100, _spread(8, 250, random), _spread(3, 1000, random)), (3, 5, 2))
    [spread] = random.choices((0, 0.4, 1), (4, 4, 2))
    return [
        round(_SMALL_BET * usual * random.lognormvariate(0, spread)) + 20 * bool(spread)
        for _ in range(seats)
    ]


def _limit_stacks(seats: int, random: Random) -> list[int]:
    """Returns stacks that are deep at most tables. At the others, some or all are short."""
    [short] = random.choices((0, 0.3, 0.9), (72, 20, 8))
    return [
        round(_BIG_BET * 14 * random.random() ** 1.4) + 20 if random.random() < short else _DEEP
        for _ in range(seats)
    ]
