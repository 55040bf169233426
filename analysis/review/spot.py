"""A decision's circumstances in a player's terms, read off the compiled table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import ranking_table
from analysis.kernels.shapes import shape_of
from analysis.kernels.table import DRAWING, Table, board_of, owed
from analysis.poker.cards import RANKS, Cards, from_mask, to_mask
from analysis.poker.games import Game, Side
from analysis.poker.rankings import Value
from analysis.review.halves import Halves, made_halves
from analysis.strategy.showdowns import pat_shapes

# A bet is a bluff if the hand's equity is less than this fraction of an even share of the pot.
BLUFFING = 0.7
# The equity of a hand that is a monster.
MONSTER = 0.75


@dataclass(slots=True, kw_only=True)
class Spot:
    game: Game
    street: int
    cards: Cards
    board: Cards = ()
    # Amounts are in big bets in limit, and otherwise in big blinds.
    in_limit: bool = True
    pot: float
    to_call: float
    # Seats between the hero and the button, or None in the blinds.
    off_button: int | None = None
    first_in: bool = False
    acts_first: bool = False
    acts_last: bool = False
    opponents: int = 1
    # The bets and raises in this round, with the big blind, and the players who have yet to act.
    bets: int = 0
    behind: int = 0
    # False once an all-in has left nobody to bet against.
    more_betting: bool = True
    # Cards taken at the latest draw: by the hero, and by each opponent who has drawn.
    my_draw: int | None = None
    their_draws: tuple[int, ...] = ()
    # True at a draw if no opponent has drawn yet.
    they_draw_later: bool = False
    pat_from_the_deal: bool = False
    # What the hand would keep at the next draw: all of it, if it is made or no draw is left.
    hold: Cards
    # Cards that the hero has seen and cannot be dealt, as a mask.
    seen: int = 0
    # The share of all starting hands that the baseline goes on with, before the first draw.
    hands_played: float | None = None
    # The share of the pot won if nobody bet or folded again, once it is worked out.
    equity: float | None = None
    halves: Halves | None = None
    # How often a call must win, where prizes change that.
    needs_with_prizes: float | None = None

    @property
    def their_draw(self) -> int | None:
        """The fewest cards that any opponent took at their latest draw."""
        return min(self.their_draws, default=None)

    @property
    def needs(self) -> float:
        """The share of the pot that a call must win to break even."""
        return self.needs_with_prizes or self.needs_for_chips

    @property
    def needs_for_chips(self) -> float:
        return self.to_call / (self.pot + self.to_call)

    @property
    def rounds_left(self) -> int:
        return self.game.last_round - self.street

    @property
    def cards_needed(self) -> int:
        return len(self.cards) - len(self.hold)

    @property
    def needs_to_improve(self) -> bool:
        return self.cards_needed > 0 and self.my_draw != 0

    @property
    def is_pat(self) -> bool:
        return bool(pat_shapes(self.game)[shape_of(to_mask(self.cards))])

    @property
    def is_weak(self) -> bool:
        """Whether a bet with this hand would be a bluff."""
        return self.equity is not None and self.equity * (self.opponents + 1) < BLUFFING

    @property
    def is_a_monster(self) -> bool:
        return (self.equity or 0) >= MONSTER

    def made(self, cards: Cards) -> tuple[bool, bool]:
        """Returns whether the cards are made for each half, in a game with a board."""
        return made_halves(self.game, cards, self.board)

    def ranks(self, cards: Cards) -> list[int]:
        """Returns the ranks from high to low, with a low ace as -1."""
        ranking = self.game.ranking
        return sorted((ranking.height(card) - ranking.ace_is_low for card in cards), reverse=True)

    def straight_ranks(self, hold: Cards) -> list[int]:
        """Returns the ranks that give a hold of four a straight, where that counts against it."""
        held, ranking = set(self.ranks(hold)), self.game.ranking
        if not (ranking.straights_count and ranking.is_low and len(held) == len(hold) == 4):
            return []
        others = (rank for rank in range(len(RANKS)) if rank not in held)
        return [rank for rank in others if max(rank, *held) - min(rank, *held) == 4]

    def outs(self, hold: Cards, side: Side, to_beat: Value | None = None) -> Cards:
        """Returns the unseen cards that beat `to_beat`, or else make a good hand, in one draw."""
        return _outs(side, self.game.cards, to_mask(hold), self.seen, to_beat)


@lru_cache(1_024)
def _outs(side: Side, size: int, hold: int, seen: int, to_beat: Value | None) -> Cards:
    table = ranking_table(side.ranking, size)
    enough = table.count_up_to(to_beat) - 1 if to_beat else table.count_up_to(side.good[0])
    return from_mask(_cards_that_reach(table.by_shape, hold, seen | hold, enough))


@kernel
def _cards_that_reach(places: NDArray[np.int16], hold: int, seen: int, enough: int) -> int:
    outs = 0
    for card in range(52):
        if not seen >> card & 1 and places[shape_of(hold | 1 << card)] < enough:
            outs |= 1 << card
    return outs


def key_cards_seen(game: Game, seen: int) -> tuple[int, str]:
    """How many cards of the lowest rank are in that mask, and the rank's name."""
    rank, name = ("A", "aces") if game.ranking.ace_is_low else ("2", "deuces")
    return (seen >> 4 * RANKS.index(rank) & 15).bit_count() * game.only_lows, name


def has_betting_left(table: Table, seat: int) -> bool:
    """Whether that live seat and some opponent both still have chips."""
    with_chips = int(table.live) & ~int(table.all_in)
    return bool(with_chips >> seat & 1) and with_chips.bit_count() > 1


def spot_at(
    game: Game,
    table: Table,
    cards: int,
    hold: int,
    *,
    seen: int,
    draws: Sequence[Sequence[int]],
    my_draw: int | None,
    hands_played: float | None,
) -> Spot:
    """Returns the Spot of the player to act. `draws` has the cards each seat took at each draw."""
    seat, live, drawing = int(table.turn), int(table.live), int(table.phase) == DRAWING
    arranged, big_bet = game.ranking.arrange(from_mask(cards)), int(table.unit)
    acts_first, in_limit = not live & ((1 << seat) - 1), not table.pot_share
    theirs = [made for at, made in enumerate(draws) if made and at != seat and live >> at & 1]
    to_call, pot = 0 if drawing else owed(table), int(table.pot)
    if to_call and not in_limit:
        # A call for less cannot win the rest of the bet.
        pot = int(table.dead_money + table.paid.clip(max=table.paid[seat] + to_call).sum())
    return Spot(
        game=game,
        street=int(table.street),
        cards=arranged,
        board=board_of(table) if game.deal.board else (),
        in_limit=in_limit,
        pot=pot / big_bet,
        to_call=to_call / big_bet,
        off_button=int(table.seats) - 1 - seat if seat > table.big_blind_seat else None,
        first_in=not table.entered,
        acts_first=acts_first,
        acts_last=not live >> (seat + 1),
        opponents=live.bit_count() - 1,
        bets=0 if drawing else int(table.bets),
        behind=0 if drawing else (int(table.waiting) & ~(1 << seat)).bit_count(),
        more_betting=has_betting_left(table, seat)
        and (in_limit or to_call != int(table.stack[seat])),
        my_draw=my_draw,
        their_draws=tuple([made[-1] for made in theirs]),
        they_draw_later=drawing and acts_first,
        pat_from_the_deal=any(len(made) > 1 and not any(made) for made in theirs),
        hold=tuple([card for card in arranged if hold >> card & 1]),
        seen=seen,
        hands_played=hands_played,
    )
