"""Tables to train on: any seats, stacks, antes, extra posts, rake and cap, the usual ones most."""

from random import Random

import numpy as np

from analysis.kernels.records import Records, new_records
from analysis.kernels.table import MAX_SEATS, NOBODY, Table, new_table
from analysis.poker.games import Game

_SMALL_BET, _BIG_BET = 120, 240
_DEEP = 100 * _BIG_BET
# By the number of seats, from two. More than the game's own most are rare, but legal.
_SEAT_WEIGHTS = (30, 7, 7, 9, 41, 3, 3)
_BEYOND_THE_GAMES_SEATS = 0.3


def opening_tables(game: Game, count: int, seed: int) -> Records[Table]:
    """With the blinds posted, and no cards dealt."""
    random = Random(seed)
    return new_records(Table, [_opening_table(game, random) for _ in range(count)])


def _opening_table(game: Game, random: Random) -> Table:
    sizes = range(2, MAX_SEATS + 1)
    weights = [
        weight * (1 if size <= game.max_seats else _BEYOND_THE_GAMES_SEATS)
        for size, weight in zip(sizes, _SEAT_WEIGHTS, strict=True)
    ]
    [seats] = random.choices(sizes, weights)
    stacks = _stacks(seats, random)
    [small_blind] = random.choices((60, 40, 48, 80, 0), (80, 5, 8, 4, 3 if seats > 2 else 0))
    blinds = [_SMALL_BET, small_blind] if seats == 2 else [small_blind, _SMALL_BET]
    blinds += [0] * (seats - 2)
    big_blind_seat, straddler, dead_money, antes = int(seats > 2), NOBODY, 0, [0] * seats
    oddity = random.random()
    if oddity < 0.04:
        antes = [random.choice((12, 15, 24, 30))] * seats
    elif oddity < 0.06 and stacks[big_blind_seat] > _BIG_BET:
        # An ante that the big blind pays for everyone is no part of that seat's stake.
        dead_money = random.choice((_SMALL_BET, _BIG_BET))
        stacks[big_blind_seat] -= dead_money
    elif oddity < 0.11 and seats > 2:
        blinds[random.randrange(2, seats)] = _SMALL_BET
        dead_money = random.choice((0, 0, small_blind))
    elif oddity < 0.125 and seats > 3 and stacks[2] > 2 * _SMALL_BET:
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
        straddler=straddler,
    )
    if random.random() < 0.06:
        table.bet_cap = random.choice((5, 5, 8))
    if random.random() < 0.3:
        table.rake_rate = random.uniform(0.01, 0.06)
        table.rake_cap = _BIG_BET * float(np.exp(random.uniform(np.log(0.03), np.log(2))))
    table.discards_return = random.random() < 0.3
    return table


def _stacks(seats: int, random: Random) -> list[int]:
    """At most tables nobody can run out of chips. At the others, some or all are short."""
    [short] = random.choices((0, 0.3, 0.9), (72, 20, 8))
    return [
        round(_BIG_BET * 14 * random.random() ** 1.4) + 20 if random.random() < short else _DEEP
        for _ in range(seats)
    ]
