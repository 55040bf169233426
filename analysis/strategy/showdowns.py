"""Any draw game's showdown as two tables, one for each half of the pot, and the money that it pays.

A half that nobody qualifies for goes with the other. When nobody qualifies for either, the first
table settles the pot, so it ranks the hands that do not qualify by the game's last resort. A game
that is never split has a second half that no hand qualifies for. With a board, the second half goes
by the standings of `kernels.omaha`.
"""

from functools import cache, reduce
from operator import or_
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.omaha import NO_STANDING, Standings, omaha_standings, standing_of
from analysis.kernels.prizes import equities_with, starting_stacks
from analysis.kernels.ranking_tables import Floats, ranking_table
from analysis.kernels.shapes import MAX_CARDS, SHAPES, lowest_bit
from analysis.kernels.table import Table
from analysis.poker.games import Game, Side


class Half(NamedTuple):
    # The place of each shape of a whole hand, where 0 is the best.
    place: NDArray[np.int16]
    # The number of places that qualify.
    qualifying: int


class Places(Protocol):
    """The fields of a record that say who wins, as `write_places` fills them."""

    place: NDArray[np.uint16]
    second_place: NDArray[np.uint16]
    qualifying: NDArray[np.uint16]
    standings: Standings


def qualifying_places(game: Game, side: Side) -> int:
    table = ranking_table(side.ranking, min(game.cards, MAX_CARDS))
    return table.count_up_to(side.worst) if side.worst else len(table.values)


@cache
def pot_halves(game: Game) -> tuple[Half, Half]:
    first, *rest = (
        Half(ranking_table(side.ranking, game.cards).by_shape, qualifying_places(game, side))
        for side in game.without_the_board.sides
    )
    last_resort = game.without_a_qualifier
    after = ranking_table(last_resort.ranking, game.cards).by_shape if last_resort else 0
    place = np.where(first.place < first.qualifying, first.place, first.qualifying + after)
    unclaimed = Half(np.zeros(SHAPES, np.int16), 0)
    return Half(place.astype(np.int16), first.qualifying), rest[0] if rest else unclaimed


def write_places(places: Places, game: Game) -> None:
    first, second = pot_halves(game)
    places.place[:] = first.place
    if second.qualifying:
        places.second_place[:] = second.place
        places.qualifying[:] = first.qualifying, second.qualifying
    if game.deal.board:
        places.standings = omaha_standings()
        places.qualifying[:] = first.qualifying, NO_STANDING


@cache
def pat_shapes(game: Game) -> NDArray[np.bool_]:
    """Returns `Game.is_pat` for every shape."""
    sides = game.without_the_board.ways_to_win
    pat = (ranking_table(side.ranking, game.cards).shapes_up_to(side.worst_pat) for side in sides)
    return reduce(or_, pat)


def _chance_to_beat(place: NDArray[np.int16], opponent: Floats, out: NDArray[np.bool_]) -> Floats:
    """Returns each hand's chance to win.

    A tie counts half, and hands that are `out` are never beaten.
    """
    by_place = np.bincount(place, opponent * ~out)
    chances: Floats = np.clip(1 - opponent[out].sum() - by_place.cumsum() + by_place / 2, 0, 1)
    return chances[place]


class Showdowns:
    """How hands of these shapes fare against an opponent who has each with these chances."""

    def __init__(self, game: Game, shapes: NDArray[np.int32], opponent: Floats) -> None:
        place = [half.place[shapes] for half in pot_halves(game)]
        self._qualifies = [half.place[shapes] < half.qualifying for half in pot_halves(game)]
        self._beats = [_chance_to_beat(each, opponent, np.zeros(len(each), bool)) for each in place]
        # This is the chance of winning one half while the opponent does not qualify for the other.
        self._scoops = [
            _chance_to_beat(each, opponent, other)
            for each, other in zip(place, self._qualifies[::-1], strict=True)
        ]
        self._sides = len(game.sides)

    def by_side(self) -> list[Floats]:
        """The chance of having the better hand, for each of the game's sides."""
        if self._sides == 1:
            return self._beats[:1]
        return [beats * counts for beats, counts in zip(self._beats, self._qualifies, strict=True)]

    def share(self, opponents: int) -> Floats:
        """The mean share of the pot against that many such opponents."""
        first, second = self._qualifies
        won, scooped = ([c**opponents for c in each] for each in (self._beats, self._scoops))
        share: Floats = (
            first * (won[0] + ~second * scooped[0]) / 2
            + second * (won[1] + ~first * scooped[1]) / 2
            + ~(first | second) * scooped[0]
        )
        return share


@kernel
def second_place_of(places: Places, table: Table, seat: int) -> int:
    if table.board:
        return standing_of(places.standings, table.cards[seat], table.board)
    return int(places.second_place[table.shapes[seat]])


@kernel
def shares_of_halves(places: Places, table: Table, seat: int, rivals: int) -> tuple[float, float]:
    """The seat's share of each half of a pot that those rivals also play for."""
    first = best_first = places.place[table.shapes[seat]]
    split = places.qualifying[1] > 0
    second = best_second = second_place_of(places, table, seat) if split else 0
    first_ways = second_ways = 1
    while rivals:
        rival = lowest_bit(rivals)
        rivals &= rivals - 1
        first_ways += places.place[table.shapes[rival]] == first
        best_first = min(best_first, places.place[table.shapes[rival]])
        if split:
            theirs = second_place_of(places, table, rival)
            second_ways += theirs == second
            best_second = min(best_second, theirs)
    of_first, of_second = (first == best_first) / first_ways, (second == best_second) / second_ways
    if best_second >= places.qualifying[1]:
        return of_first, of_first
    return (of_first if best_first < places.qualifying[0] else of_second), of_second


@kernel
def share_of_pot(places: Places, table: Table, seat: int, rivals: int) -> float:
    first, second = shares_of_halves(places, table, seat, rivals)
    return (first + second) / 2


@kernel
def after_rake(table: Table, pot: int) -> float:
    """The share of the pot that is paid out. A hand that ends before the first draw pays none."""
    return 1 - min(table.rake_rate, table.rake_cap / pot) if table.street > 0 else 1.0


@kernel
def winnings(places: Places, table: Table, seat: int) -> float:
    """What a live seat takes from a finished hand: returned bet, and pots less rake."""
    mine = table.paid[seat]
    called = 0
    for other in range(table.seats):
        if other != seat:
            called = max(called, min(table.paid[other], mine))
    won = 0.0
    floor = 0
    while floor < called:
        ceiling, rivals = called, 0
        for other in range(table.seats):
            if other != seat and table.live >> other & 1 and table.paid[other] > floor:
                ceiling = min(ceiling, table.paid[other])
                rivals |= 1 << other
        pot = table.dead_money if floor == 0 else 0
        for other in range(table.seats):
            pot += max(min(table.paid[other], ceiling) - floor, 0)
        won += pot * share_of_pot(places, table, seat, rivals)
        floor = ceiling
    most = next_most = 0
    for other in range(table.seats):
        most, next_most = max(most, table.paid[other]), max(next_most, min(most, table.paid[other]))
    return float(won * after_rake(table, table.pot - most + next_most) + mine - called)


@kernel
def write_results(places: Places, table: Table, in_prizes: bool, results: Floats) -> None:
    """Fills each seat's result in the table's `unit`.

    In chips, a folded seat's is already final.
    """
    for seat in range(table.seats):
        won = winnings(places, table, seat) if table.live >> seat & 1 else 0.0
        results[seat] = (won - table.paid[seat]) / table.unit
    if in_prizes:
        stacks = starting_stacks(table)
        ended = np.round(stacks + results[: table.seats] * table.unit, 3)
        gains = equities_with(table, ended) - equities_with(table, stacks)
        for seat in range(table.seats):
            results[seat] = gains[seat] / table.chip_worth[seat] / table.unit
