"""The hands that one seat may hold on a line, as weighted samples.

Strong hands are sampled more often and weigh less, so that enough are left after a raising war.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.engine.card_tables import CardTables, worths_in_round
from analysis.engine.evaluation import NOTHING, evaluate
from analysis.engine.networks import Committee
from analysis.engine.playing import shares_with_own_size, shares_without_bets
from analysis.engine.prospects import new_prospects
from analysis.engine.styles import TENDENCIES, USUAL
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks, Singles
from analysis.kernels.records import Records, from_snapshots, snapshot
from analysis.kernels.seeds import below, branch, random_cards
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import (
    DRAWING,
    MAX_SEATS,
    OPTIONS,
    RAISE,
    TABLE,
    Choice,
    Table,
    give,
    live_seats,
    note_draw,
)
from analysis.strategy.holds import Ints

# At the deal and at a draw, this many hands are looked at for each that is kept.
_CANDIDATES = 10
# The usual weak player sits in any seat this often. That gives a range to a line that sound play
# never takes, such as a limp.
_WEAK_PLAYERS = 0.002
_LEAST_WEIGHT = 1e-7
_EQUITY_DEALS, _MOST_TRIES = 10_000, 30


class Plays(NamedTuple):
    """How often each hand of a range takes each option at one turn, indexed by hand and option."""

    shares: Singles
    # The shares for a baseline player, and for the typical weak player.
    sound_shares: Singles
    weak_shares: Singles
    holds: Masks


@dataclass(frozen=True, eq=False)
class Range:
    """A weighted sample of hands. It is immutable, so results that follow from it are cached."""

    committee: Committee
    # The player's tendencies, or empty for the baseline.
    style: tuple[float, ...]
    # The cards that the player cannot have held, and the number of hands to sample.
    dead: int
    count: int
    cards: Masks
    thrown: Masks
    # The weights add up to 1.
    weights: Floats
    draws: int = 0

    def plays(self, table: Table, choice: Choice | None = None) -> Plays:
        """Returns what each hand does at `table`, which must be waiting for this seat.

        If `choice` has a size, RAISE stands for that size.
        """
        return _plays(self, snapshot(table), own_size(table, choice))

    def after(self, table: Table, choice: Choice) -> "Range":
        drawing = bool(table.phase == DRAWING)
        return _after(self, snapshot(table), choice.code, own_size(table, choice), drawing)

    def clear_of(self, seen: int) -> "Range":
        """Returns the range without the hands that hold or threw a card in `seen`."""
        is_clear = (self.cards | self.thrown) & seen & ~self.dead == 0
        return replace(self, dead=self.dead | seen)._weighed(is_clear + 1e-30)

    def equally_likely(self, count: int) -> Ints:
        """Returns the indexes of `count` hands, sampled by weight. They may repeat."""
        return spread_over(self.weights, count, np.random.default_rng(0))

    def _weighed(self, chances: Floats) -> "Range":
        weights = self.weights * chances / (self.weights @ chances)
        kept = weights > _LEAST_WEIGHT
        weights = weights[kept] / weights[kept].sum()
        return replace(self, cards=self.cards[kept], thrown=self.thrown[kept], weights=weights)

    def _dealt_to(self, holds: Masks, thrown: Masks) -> "Range":
        """Returns the range after dealing each of these equally likely holds up to a whole hand."""
        tables = self.committee.cards
        cards = _fill_up(tables.hand_size, holds, holds | thrown | self.dead, self.draws)
        order = np.argsort(-worths_in_round(tables, cards, self.draws), kind="stable")
        interest = (np.linspace(0, 1, len(order)) + 0.01) ** -0.6
        kept, times = np.unique(
            spread_over(interest, self.count, np.random.default_rng(0)), return_counts=True
        )
        weights = times / interest[kept]
        cards, thrown = cards[order[kept]], thrown[order[kept]]
        return replace(self, cards=cards, thrown=thrown, weights=weights / weights.sum())


@lru_cache(32)
def dealt_range(
    committee: Committee, count: int, dead: int = 0, style: tuple[float, ...] = ()
) -> Range:
    nothing = np.zeros(_CANDIDATES * count, np.int64)
    empty = Range(committee, style, dead, count, nothing, nothing, np.zeros(0))
    return empty._dealt_to(nothing, nothing)


def own_size(table: Table, choice: Choice | None) -> int:
    """Returns the `own` argument of `evaluate`: the chips of a sized raise, or NOTHING."""
    is_sized = choice and table.pot_share and table.phase != DRAWING and choice.code == RAISE
    return choice.chips if choice and is_sized else NOTHING


@lru_cache(96)
def _plays(held: Range, public: bytes, size: int) -> Plays:
    tables = _holding(public, held.cards, held.thrown)
    found = evaluate(held.committee, tables, own=np.full(len(tables), size))

    def shares_of(style: Singles | None) -> Singles:
        shape = len(tables), MAX_SEATS, TENDENCIES
        styles = None if style is None else np.broadcast_to(style, shape).copy()
        return shares_with_own_size(found, tables, styles)

    sound = shares_of(None)
    own = shares_of(np.array(held.style, np.float32)) if held.style else sound
    return Plays(own, sound, shares_of(USUAL), found.holds[:, :OPTIONS])


@lru_cache(256)
def _after(held: Range, public: bytes, option: int, size: int, drawing: bool) -> Range:
    plays = _plays(held, public, size)
    chances = plays.shares[:, option] + _WEAK_PLAYERS * plays.weak_shares[:, option].astype(float)
    chances += 1e-30
    after = replace(held, draws=held.draws + drawing)
    if not (drawing and option):
        return after._weighed(chances)
    drawers = spread_over(
        held.weights * chances, _CANDIDATES * held.count, np.random.default_rng(0)
    )
    holds = plays.holds[drawers, option]
    return after._dealt_to(holds, held.thrown[drawers] | held.cards[drawers] & ~holds)


def holding(table: Table, cards: Masks, thrown: Masks) -> Records[Table]:
    """Returns one copy of the table for each hand, with that hand given to the player to act."""
    return _holding(snapshot(table), cards, thrown)


def _holding(public: bytes, cards: Masks, thrown: Masks) -> Records[Table]:
    tables = from_snapshots(Table, [public] * len(cards))
    _give_all(tables, cards, thrown)
    return tables


def spread_over(weights: Floats, count: int, random: np.random.Generator) -> Ints:
    """Returns `count` indexes, each as often as its weight says, to within one."""
    running = weights.cumsum()
    places: Ints = running.searchsorted((np.arange(count) + random.random()) / count * running[-1])
    return places


@kernel
def _give_all(tables: Records[Table], cards: Masks, thrown: Masks) -> None:
    for at in range(len(tables)):
        give(tables[at], tables[at].turn, cards[at])
        tables[at].thrown[tables[at].turn] = thrown[at]


@kernel
def _fill_up(size: int, holds: Masks, gone: Masks, seed: int) -> Masks:
    hands = holds.copy()
    for at in range(len(holds)):
        hands[at] |= random_cards(size - count_bits(holds[at]), gone[at], branch(seed, at))
    return hands


def equity_keeping(table: Table, hold: int, ranges: dict[int, Range]) -> float:
    """Returns the acting player's equity on keeping `hold` at the next draw, with no more betting.

    `ranges` are by seat, for the others who are live.
    """
    hands = np.zeros((MAX_SEATS, 2, _EQUITY_DEALS), np.int64)
    for seat, held in ranges.items():
        places = held.equally_likely(_EQUITY_DEALS)
        hands[seat] = held.cards[places], held.thrown[places]
    rival = next(seat for seat in live_seats(table) if seat in ranges)
    return _sample_equity(ranges[rival].committee.cards, table, hold, hands)


@kernel
def _sample_equity(cards: CardTables, start: Table, hold: int, hands: Masks) -> float:
    scratch, holds, total = np.zeros(1, TABLE), np.zeros(OPTIONS, np.int64), 0.0
    prospects = new_prospects()
    for deal in range(_EQUITY_DEALS):
        scratch[0] = start
        table, me = scratch[0], start.turn
        table.gone |= table.thrown[me]
        for seat in range(table.seats):
            if seat != me and table.live >> seat & 1:
                for attempt in range(_MOST_TRIES):
                    at = below(branch(branch(deal, seat), attempt), _EQUITY_DEALS)
                    if not hands[seat, 0, at] & table.gone:
                        break
                give(table, seat, hands[seat, 0, at])
                table.gone |= hands[seat, 1, at]
        count = cards.hand_size - count_bits(hold)
        # Where the deck has run out, only the player's own cards are sure to stay out of it.
        gone = table.gone if count_bits(table.gone) + count <= 52 else table.cards[me]
        give(table, me, hold | random_cards(count, gone, branch(deal, -1)))
        note_draw(table, count)
        first, second = shares_without_bets(cards, table, me, holds, prospects, branch(deal, -2))
        total += (first + second) / 2
    return total / _EQUITY_DEALS
