"""One real hand against the ranges that a line leaves: its options' values, and its equity."""

from functools import cached_property

import numpy as np

from analysis.kernels.ranking_tables import Masks, Singles, ranking_table
from analysis.kernels.shapes import shape_of
from analysis.kernels.table import CALL, DRAWING, FOLD, PAT, draws_of, live_seats
from analysis.strategy.lines import Replies
from analysis.strategy.lookahead.blockers import bunched, catches, clear_of, ranks_held
from analysis.strategy.lookahead.classes import best_hold
from analysis.strategy.lookahead.clustering import RANKS, SUITS
from analysis.strategy.lookahead.line import SolvedLine
from analysis.strategy.lookahead.passes import CLASSES, Cards
from analysis.strategy.lookahead.slipping import played_with, shares_with
from analysis.strategy.lookahead.solving import Point
from analysis.strategy.lookahead.tree import BETS, Choice
from analysis.strategy.slips import Slips

# A player who folds at once is taken to have had none of this share of the best starting hands.
_PLAYED = 0.2
_LEAST_SHARE = np.float32(1e-6)


class Ranges:
    """Every seat's range, for a player who has seen the `dead` cards.

    With None, they are as a solve has them. The seats of `field` play with those slips.
    """

    def __init__(
        self, line: SolvedLine, dead: int | None, field: dict[int, Slips] | None = None
    ) -> None:
        self.line, self.model, self.table = line, line.model, line.table
        self.dead, self.field = dead, field or {}
        self.seat, self.street = int(line.table.turn), int(line.table.street)
        self.rivals = [seat for seat in live_seats(line.table) if seat != self.seat]
        classes, self.forward = line.model.classes, line.model.cards.forward
        clear = np.ones((line.model.game.draws + 1, CLASSES), np.float32)
        # Of each rank, the share that the folded players have left.
        self._left: Singles = np.ones(RANKS, np.float32)
        if dead is not None:
            folded = int(line.table.seats) - len(self.rivals) - 1
            left = (1 - ranks_held(classes.avoids, 0, self._folded_range()) / SUITS) ** folded
            self._left = left.astype(np.float32)
            clear = clear_of(classes.avoids, dead) * bunched(classes.avoids, self._left)
            self.forward = self.forward * clear[1:, None, None]
            self.forward /= np.maximum(self.forward.sum(axis=3, keepdims=True), 1e-20)
        self._first_round = int(line.first_table.street)
        self.now = line.first_ranges * clear[self._first_round]
        # By seat: the range in the line's first round, and the cards taken at each draw.
        self._first = self.now.copy()
        self.draws = [draws_of(line.first_table, seat) for seat in range(line.table.seats)]
        self._follow()

    def _folded_range(self) -> Singles:
        dealt = self.model.classes.dealt
        order = np.argsort(-self.model.leaves.deal_values[-1, -1], kind="stable")
        folded = dealt.copy()
        folded[order[dealt[order].cumsum() <= _PLAYED]] = 0
        return folded

    def _follow(self) -> None:
        for before, point, option, shares, _ in self.line.steps:
            seat, street = int(before.table.turn), int(before.table.street)
            if seat in self.field and self.table.live >> seat & 1:
                slipped = shares_with(self.model, point, before.ranges, self.field[seat])[option]
                # A line that no slip explains keeps the range that the solve gives it.
                shares = slipped + np.minimum(shares, np.float32(1e-3))
            taken = self.now[seat] * (shares + _LEAST_SHARE * shares.max())
            taken /= taken.sum()
            if street == self._first_round:
                self._first[seat] = taken
            if before.table.phase == DRAWING:
                self.draws[seat].append(count := point.choices()[option].code)
                taken = taken @ self.forward[street, count]
            self.now[seat] = taken
        self.now /= self.now.sum(axis=1, keepdims=True)

    @cached_property
    def in_deck(self) -> Singles:
        """By rank: the chance that a card that is not dead can still be drawn."""
        left = self._left
        for seat in self.rivals if self.dead is not None else ():
            held = ranks_held(self.model.classes.avoids, self._first_round, self._first[seat])
            left = (left * (1 - held / SUITS)).astype(np.float32)
        return left

    def at_the_end(self, seat: int) -> Singles:
        """A player who is pat stays pat, and any other makes the natural draws."""
        theirs: Singles = self.now[seat]
        for round_ in range(len(self.draws[seat]), self.model.game.draws):
            counts = self.model.classes.natural[round_] * (self.table.drew[seat] > PAT)
            theirs = theirs @ self.forward[round_, counts, range(CLASSES)]
        return theirs

    def example_hands(self, seat: int, count: int) -> Masks:
        """Equally likely ones, which may repeat."""
        examples = self.model.classes.examples[len(self.draws[seat])]
        running = self.now[seat].repeat(examples.shape[1]).cumsum()
        marks = (np.arange(count) + 0.5) / count * running[-1]
        hands: Masks = examples.ravel()[np.searchsorted(running, marks)]
        return hands


class RealHand(Ranges):
    """The player to act holds `cards`, and plays on as the solve does. `dead` includes them."""

    def __init__(
        self, line: SolvedLine, cards: int, dead: int | None, field: dict[int, Slips] | None = None
    ) -> None:
        super().__init__(line, dead, field)
        self.cards = cards
        self.label = int(self.model.classes.of_shape[shape_of(cards), self.street])
        self._catches: dict[int, Singles] = {}

    def best_hold(self, count: int) -> int:
        return best_hold(self.model.classes.hold_chance[self.street], self.cards, count)

    @cached_property
    def natural_hold(self) -> int:
        classes = self.model.classes
        if self.street == self.model.game.draws or not classes.natural[self.street, self.label]:
            return self.cards
        holds = map(self.best_hold, range(1, self.model.game.cards))
        return max(holds, key=lambda hold: classes.hold_chance[self.street, shape_of(hold)])

    def catches(self, hold: int) -> Singles:
        """The chance of each class after the next draw."""
        if hold not in self._catches:
            count, of_shape = (self.cards & ~hold).bit_count(), self.model.classes.of_shape
            if self.dead is None and hold == self.best_hold(count):
                found = self.forward[self.street, count, self.label]
            else:
                dead = self.dead or self.cards
                found = catches(of_shape, self.street, hold, count, dead, self.in_deck)
            self._catches[hold] = found
        return self._catches[hold]

    def as_played(self, point: Point) -> Point:
        others = {seat: slips for seat, slips in self.field.items() if seat != self.seat}
        return played_with(self.model, point, self.line.ranges, others) if others else point

    def values(self, point: Point, options: list[tuple[int, int]], lift: float = 0) -> list[float]:
        """From here on, so that a fold is worth 0.

        An option is its place among the point's, and at a draw the cards kept.
        """
        staked = self.table.paid[self.seat] / self.table.big_bet
        if self.table.phase == DRAWING:
            after = {at: self.after_draw(point, at, lift) for at, _ in options}
            return [float(after[at] @ self.catches(hold) + staked) for at, hold in options]
        values = point.option_values(self.now, self._cards._replace(lift=lift))[:, self.label]
        choices = point.choices()
        return [
            0.0 if choices[at].code == FOLD else float(values[at] + staked) for at, _ in options
        ]

    def after_draw(self, point: Point, option: int, lift: float = 0) -> Singles:
        """By class after it: the whole hand's result."""
        return point.after(option).values(self.seat, self.now, self._cards._replace(lift=lift))

    def equity(self, hold: int | None = None, seats: list[int] | None = None) -> float:
        """The share of the pot won against those seats, if nobody bet or folded again."""
        if hold is None:
            hold = self.cards if self.table.drew[self.seat] <= PAT else self.natural_hold
        theirs = np.array([self.at_the_end(seat) for seat in seats or self.rivals])
        if hold == self.cards:
            return float((theirs @ self._showdown).prod())
        beats = 1 - theirs.cumsum(axis=1) + theirs / 2
        return float(
            self.catches(hold) @ self.model.cards.ends[self.street + 1] @ beats.prod(axis=0)
        )

    def replies(self, point: Point, option: int) -> Replies | None:
        """To the bet or raise at that place. None unless one opponent answers it."""
        codes = [choice.code for choice in point.choices()]
        if len(self.rivals) > 1 or (after := point.after(option)).field("kind") != BETS:
            return None
        theirs = self.now[self.rivals[0]]
        folds, checked = after.shares()[0] * theirs, None
        if Choice(CALL) in point.choices():
            after = point.after(codes.index(CALL))
            if after.field("kind") == BETS and after.field("street") == self.street:
                checked = 1 - float(after.shares()[0] @ theirs)
        replies = Replies(float(folds.sum()), bets=checked)
        if self.street < self.model.game.draws:
            return replies
        calls, beaten = theirs - folds, self._showdown
        return replies._replace(
            worse_calls=float(calls @ beaten),
            better_calls=float(calls @ (1 - beaten)),
            better_folds=float(folds @ (1 - beaten)),
        )

    @cached_property
    def _showdown(self) -> Singles:
        """The share of the pot that the hand, as it is, takes from each class of the last round."""
        game, classes = self.model.game, self.model.classes
        places, label = (
            ranking_table(game.ranking, game.cards),
            classes.of_shape[shape_of(self.cards), -1],
        )
        beaten: Singles = (np.arange(CLASSES) > label).astype(np.float32)
        alike = places.of(classes.examples[-1, label]) - places.by_shape[shape_of(self.cards)]
        beaten[label] = 0.5 if self.dead is None else (np.sign(alike).mean() + 1) / 2
        return beaten

    @cached_property
    def _cards(self) -> Cards:
        cards = self.model.cards
        if self.dead is None:
            return cards
        if self.street == self.model.game.draws:
            return cards._replace(tie=float(self._showdown[self.label]))
        backward = cards.backward
        if self.table.phase != DRAWING:
            # Only this hand's own column of the next draw will be read.
            backward = backward.copy()
            for count in range(3):
                backward[self.street, count, :, self.label] = self.catches(self.best_hold(count))
        return cards._replace(forward=self.forward, backward=backward)
