"""What the hero knows so far in a hand. It never holds a later card or action, or a hidden card."""

from copy import copy
from typing import Self

import numpy as np

from analysis.kernels.ranking_tables import Masks
from analysis.kernels.records import new_record
from analysis.kernels.table import MAX_DRAWS, Table, give
from analysis.opponents.ranges import Reads, deals_of, no_reads, observe, sample_range
from analysis.poker.cards import to_mask
from analysis.poker.hand import Action, Move
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.strategy.slips import Slips
from analysis.strategy.strategy import Strategy
from analysis.strategy.walk import opening_table, option_of


class HeroView:
    """The caller walks `table` forward, and shows each action to `see` first."""

    def __init__(
        self, replay: Replay, hero: str, rake: Rake, strategy: Strategy, field: Slips
    ) -> None:
        hand = replay.hand
        self.game, self.hand_number, self.seat = hand.game, hand.number, hand.players.index(hero)
        self.baseline, self.field = strategy.baseline, field
        self.table, self.reads = opening_table(hand, rake), no_reads()
        self.line = strategy.follow(self.table)
        # The number of cards that the hero took at the latest draw.
        self.cards_drawn: int | None = None
        # Whether the hero has made a play that the baseline all but never does.
        self.has_strayed = False
        self._holdings = replay.holdings[hero].by_street
        self._pick_up_cards(0)

    def _pick_up_cards(self, street: int) -> None:
        cards = to_mask(self._holdings[street])
        give(self.table, self.seat, cards)
        self.reads.dead[:] |= cards

    def see(self, action: Action) -> None:
        """Take in the action that the table is waiting for."""
        if action.move is Move.RESHUFFLE:
            self._see_reshuffle(action)
            return
        if self.line:
            self.line.see(option_of(action))
        if self.table.turn != self.seat:
            # What the room does for an absent player says nothing about the cards.
            if not (action.away and action.move is Move.FOLD):
                observe(self.baseline, self.table, self.field, option_of(action), self.reads)
        elif action.move is Move.DRAW:
            self.cards_drawn = action.cards_drawn
            self.table.thrown[self.seat] |= to_mask(action.thrown or ())
            self.table.just_thrown |= to_mask(action.thrown or ())
            self._pick_up_cards(action.street + 1)

    def _see_reshuffle(self, action: Action) -> None:
        """The hero's discards can now reach an opponent. The table knows if they can come back."""
        still_out = self.table.cards[self.seat]
        if self.table.discards_return:
            still_out |= self.table.just_thrown
            self.reads.discards_back[action.street + 1 :] = True
        self.reads.dead[action.street + 1 :] = still_out
        self.reads.reshuffled = 1

    def deepened(self) -> Self | None:
        """For this point only: the view with a solve that is too slow for every decision."""
        view = copy(self)
        view.line = self.line and self.line.deepened()
        return view if view.line else None

    def snapshot(self) -> Self:
        """A copy for play-outs, that stays at this point in the hand."""
        view = copy(self)
        view.line = None
        view.table, view.reads = new_record(Table, self.table), new_record(Reads, self.reads)
        return view

    def latest_draws(self) -> dict[int, int]:
        """By seat, the cards that each live opponent took last, for those who have drawn."""
        opponents = int(self.table.live) & ~(1 << self.seat)
        made, drawn = self.reads.draws_made.tolist(), self.reads.cards_drawn.tolist()
        return {
            seat: drawn[seat][draws - 1]
            for seat, draws in enumerate(made)
            if draws and opponents >> seat & 1
        }

    def sample_hands(self, seat: int, count: int, seed: int) -> Masks | None:
        """From the opponent's range. None if the opponent's line cannot be explained."""
        if self.line and self.line.point():
            return self.line.example_hands(seat, int(self.reads.dead[MAX_DRAWS]), count)
        sampled = np.zeros((count, 2), np.int64)
        found = sample_range(
            self.baseline, deals_of(self.baseline), self.reads, seat, sampled, seed
        )
        return sampled[:, 0].copy() if found else None
