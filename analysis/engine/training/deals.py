"""Whole deals that fit one player's cards and the line so far, to play options out from."""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.evaluation import evaluate
from analysis.engine.networks import Committee
from analysis.engine.playing import Choices, shares_with_own_size, take_without_the_board
from analysis.engine.ranges import own_size, spread_over
from analysis.engine.styles import Styles
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import Records, new_record
from analysis.kernels.seeds import branch, random_cards
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import (
    MAX_SEATS,
    TABLE,
    Choice,
    Table,
    announce_draw,
    cards_in_play,
    give,
)
from analysis.strategy.holds import Ints

# At a seat's first action, up to this many hands are tried per deal, to find some that act so.
_MOST_TRIES = 8


class Deals:
    """Equally likely deals of the whole table, folded hands included: a particle filter.

    Show it every action in turn. A deal stays as often as its player would have acted that way.
    A seat is dealt its cards only when it first acts, which keeps the earlier seats' hands varied.
    """

    def __init__(
        self,
        committee: Committee,
        opening: Table,
        seat: int,
        cards: int,
        *,
        count: int,
        seed: int,
        styles: Styles | None = None,
    ) -> None:
        """`opening` has no cards dealt. `seat` and `cards` are the player's own."""
        self._committee, self._seat, self._styles = committee, seat, styles
        self._random = np.random.default_rng(seed)
        self._tables = np.zeros(count, TABLE)
        self._tables[:] = opening
        _give_all(self._tables, seat, cards)

    def some(self, count: int) -> Records[Table]:
        """Returns copies of `count` deals, with cards dealt to every seat."""
        tables = self._tables[np.arange(count) * len(self._tables) // count]
        for seat in range(tables["seats"][0]):
            _deal_to(tables, seat, self._committee.cards.hand_size, self._seeds(len(tables)))
        return tables

    def see(self, choice: Choice) -> None:
        """Updates the deals for anyone's bet, or for the size of another seat's draw."""
        tables, count, seat = self._tables, len(self._tables), self._tables["turn"][0]
        holds = np.zeros(count, np.int64)
        if seat != self._seat:
            tries = 1 if tables["cards"][0, seat] else _MOST_TRIES
            tried: list[tuple[NDArray[np.void], Floats, Ints]] = []
            while len(tried) < tries and sum(each[1].sum() for each in tried) < count / 4:
                tried.append(self._try(tables.copy(), choice))
            tables, chances, holds = map(np.concatenate, zip(*tried, strict=True))
            kept = self._resample(chances)
            tables, holds = tables[kept], holds[kept]
        codes, chips = np.tile(choice, (count, 1)).T.copy()
        take_without_the_board(tables, Choices(codes, holds, chips), self._seeds(count))
        self._tables = tables

    def see_own_draw(self, hold: int, cards: int) -> None:
        """Updates the deals for the player's own draw, which kept `hold` and ended with `cards`."""
        tables = self._tables[self._resample(_could_catch(self._tables, cards & ~hold))]
        _draw_all(tables, hold, cards)
        self._tables = tables

    def see_board(self, table: Table) -> None:
        """Updates the deals for that table's board.

        A folded hand may hold a card of the board, since few deals would fit otherwise.
        """
        tables = self._tables
        if new := table.board & ~tables["board"][0]:
            is_live = tables["live"][:, None] >> np.arange(MAX_SEATS) & 1
            held = np.bitwise_or.reduce((tables["cards"] | tables["thrown"]) * is_live, axis=1)
            self._tables = tables = tables[self._resample((held & new == 0).astype(np.float64))]
            tables["board"], tables["boards"] = table.board, table.boards
            tables["gone"] |= new

    def _try(
        self, tables: NDArray[np.void], choice: Choice
    ) -> tuple[NDArray[np.void], Floats, Ints]:
        """Deals to the acting seat.

        Returns the tables, the choice's chance at each, and its holds.
        """
        size = self._committee.cards.hand_size
        _deal_to(tables, tables["turn"][0], size, self._seeds(len(tables)))
        own = np.full(len(tables), own_size(new_record(Table, tables[0]), choice))
        found, styles = evaluate(self._committee, tables, own=own), self._styles
        if styles is not None:
            styles = np.tile(styles, (len(tables), 1, 1))
        chances = shares_with_own_size(found, tables, styles)[:, choice.code].astype(np.float64)
        return tables, chances, found.holds[:, choice.code]

    def _resample(self, weights: Floats) -> Ints:
        """Returns indexes sampled by weight. If all weights are 0, every deal stays."""
        return spread_over(weights + 1e-30, len(self._tables), self._random)

    def _seeds(self, count: int) -> Ints:
        return self._random.integers(2**62, size=count)


@kernel
def _give_all(tables: Records[Table], seat: int, cards: int) -> None:
    for at in range(len(tables)):
        give(tables[at], seat, cards)


@kernel
def _deal_to(tables: Records[Table], seat: int, size: int, seeds: Ints) -> None:
    """Deals the seat a hand at each table where it has none."""
    for at in range(len(tables)):
        if not tables[at].cards[seat]:
            give(tables[at], seat, random_cards(size, tables[at].gone, branch(seeds[at], seat)))


@kernel
def _could_catch(tables: Records[Table], caught: int) -> Floats:
    """Returns 1 for each table whose deck could have dealt those cards, and else 0.

    Once the deck has run out, anyone's discards may come again.
    """
    could = np.empty(len(tables))
    for at in range(len(tables)):
        table, taken = tables[at], tables[at].gone
        if table.reshuffles or count_bits(taken) + count_bits(caught) > 52:
            taken = cards_in_play(table)
        could[at] = not taken & caught
    return could


@kernel
def _draw_all(tables: Records[Table], hold: int, cards: int) -> None:
    for at in range(len(tables)):
        table = tables[at]
        thrown = table.cards[table.turn] & ~hold
        table.thrown[table.turn] |= thrown
        table.just_thrown |= thrown
        give(table, table.turn, cards)
        announce_draw(table, count_bits(thrown))
