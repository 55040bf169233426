"""What a solve says each option is worth to one real hand, in big bets from here on."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.shapes import shape_of
from analysis.kernels.table import CALL, DRAWING, FOLD, MAX_DRAWS, PAT, RAISE, Table, owed
from analysis.strategy.baseline import hold_for
from analysis.strategy.solver.blockers import catches, clear_of, shift_draws
from analysis.strategy.solver.classes import RANKS, natural_counts, showdown_row
from analysis.strategy.solver.early_rounds import RESULT, WITH_KEY_CARDS
from analysis.strategy.solver.other_ranges import natural_ends, natural_hands, shifts
from analysis.strategy.solver.public_line import PublicLine, SolvedPoint
from analysis.strategy.solver.ranges import NOTHING_DEAD, left_in_deck
from analysis.strategy.solver.sweep import EVALUATE, LOOK_UP, Chance, Singles
from analysis.strategy.solver.tree import (
    BETS,
    CLASSES,
    LAST_CLASSES,
    MOST_OPTIONS,
    largest_draw,
    live_seats,
)

_FULL_DECK = np.ones(RANKS, np.float32)


class Replies(NamedTuple):
    """What one opponent does, as shares of their whole range."""

    # To a bet or raise.
    folds: float
    # The same on the last round, by whether their hand is worse or better. A raise is a call too.
    worse_calls: float | None = None
    better_calls: float | None = None
    better_folds: float | None = None
    # To a check, if the round goes on.
    bets: float | None = None


class HandValues:
    """For the player to act, who holds `cards`, and plays on as the solve does.

    `dead` has all the cards that the player has seen, those held included. With None, the hand is
    valued as the solve sees it, by its class alone.
    """

    def __init__(self, line: PublicLine, point: SolvedPoint, cards: int, dead: int | None) -> None:
        self._line, self.point, self._cards, self._dead = line, point, cards, dead
        self._game, self._table = line.game, line.table
        self.street, seats = int(line.table.street), live_seats(line.table)
        self._player = seats.index(line.table.turn)
        classes = self._game.classes
        self.label = int(classes.of_shape[shape_of(cards), self.street])
        self._clear = NOTHING_DEAD if dead is None else clear_of(classes.avoids, dead)
        self._by_round = {seat: line.ranges(seat, self._clear) for seat in seats}
        self._ranges = np.array([ranges[-1] for ranges in self._by_round.values()])
        self._catches: dict[int, Singles] = {}
        self._after_draws: dict[int, Singles] = {}
        # The values against the ranges that the pot was solved for, where these are not those.
        self._solved: HandValues | None = None

    def against(self, line: PublicLine, point: SolvedPoint) -> "HandValues":
        """The same hand at the same point, where the opponents play another way."""
        other = HandValues(line, point, self._cards, self._dead)
        other._solved = self
        # What the cards do hardly depends on that, and takes long to work out.
        other._catches, other._in_deck = self._catches, self._in_deck
        other._their_draws, other._chance = self._their_draws, self._chance
        return other

    def of(self, options: Sequence[int]) -> list[float]:
        """An option is FOLD, CALL or RAISE, or at a draw the cards kept."""
        if self._table.phase == DRAWING:
            return [float(self.after_draw(hold) @ self.catches(hold)) for hold in options]
        return [0.0 if option == FOLD else self._after_bet(option) for option in options]

    def best_hold(self, count: int) -> int:
        cards = self._cards
        return hold_for(self._line.baseline, cards, shape_of(cards), self.street, count)

    def catches(self, hold: int) -> Singles:
        """The chance of each class after the next draw."""
        if hold not in self._catches:
            count, game = (self._cards & ~hold).bit_count(), self._game
            if self._dead is None and hold == self.best_hold(count):
                found = game.chance.forward[self.street, count, self.label]
            else:
                dead, deck = self._dead or self._cards, self._in_deck
                found = catches(game.classes.of_shape, self.street, hold, count, dead, deck)
            self._catches[hold] = found
        return self._catches[hold]

    def after_draw(self, hold: int) -> Singles:
        """At a draw: what each class is worth after it."""
        point, at = self.point, self.point.index_of((self._cards & ~hold).bit_count())
        if at not in self._after_draws:
            values = np.zeros(CLASSES, np.float32) + np.float32(self._staked)
            for measure, weight in self._measures:
                if point.borrowed:
                    values += weight * self.recorded(measure, hold)
                else:
                    after = point.solution.tree.after(point.place, at)
                    found = point.solution.values(after, self._player, self._ranges, self._chance)
                    values[: len(found)] += found
            self._after_draws[at] = self._shifted(values, self.street + 1)
        return self._after_draws[at]

    def recorded(self, measure: int, hold: int) -> Singles:
        """At a draw of a pot that was solved in advance: by class after it."""
        point = self.point
        assert point.borrowed
        solution = point.borrowed.pot.solutions[measure]
        at = point.index_of((self._cards & ~hold).bit_count())
        recorded: Singles = solution.tree.rows(point.place, solution.notes)[at]
        return recorded

    def equity(self, hold: int | None) -> float:
        """The share of the pot won if nobody bet or folded again. `hold` is for a draw in hand.

        A player who is pat stays pat, and any other makes the natural draw.
        """
        theirs = self._theirs_at_the_end
        if hold is None and self.street < MAX_DRAWS:
            natural = self._natural_counts(self.street, self._table.turn)[self.label]
            hold = self.best_hold(int(natural))
        if hold is None or hold == self._cards:
            return float(self._share_of_the_pots(theirs @ self._showdown()))
        mine = self.catches(hold)
        for round_ in range(self.street + 1, MAX_DRAWS):
            mine = mine @ self._natural_draws(self._game.chance.forward, round_, None)
        beats = theirs @ self._game.classes.showdown
        return float(self._share_of_the_pots(beats) @ mine[:LAST_CLASSES])

    def _share_of_the_pots(self, beats: Singles) -> Singles:
        """From the share that is won from each opponent. One who is all-in has no side pot."""
        table, shares = self._table, beats.prod(axis=0)
        for at, seat in enumerate(s for s in self._by_round if s != table.turn):
            if len(beats) > 1 and table.all_in >> seat & 1:
                main = np.minimum(table.paid, table.paid[seat]).sum() + table.dead_money
                shares = shares + (1 - main / table.pot) * (beats[1 - at] - beats.prod(axis=0))
        found: Singles = shares
        return found

    def replies(self) -> Replies | None:
        """None at a draw, in a pot of three, and where no bet can be answered."""
        point, theirs = self.point, self._ranges[self._player - 1]
        if len(self._ranges) > 2 or self._table.phase == DRAWING or RAISE not in point.options():
            return None

        def share_of(reply: int, option: int) -> Singles | None:
            place = point.solution.tree.after(point.place, point.index_of(option))
            node, open_ = (
                point.solution.tree.records[place.node],
                point.solution.tree.options(place),
            )
            if node.kind != BETS or reply not in open_:
                return None
            shares = point.solution.shares(place)[open_.index(reply)]
            replying: Singles = shares * theirs[: len(shares)]
            return replying

        if (folds := share_of(FOLD, RAISE)) is None:
            return None
        bets = share_of(RAISE, CALL)
        replies = Replies(float(folds.sum()), bets=None if bets is None else float(bets.sum()))
        if self.street < MAX_DRAWS:
            return replies
        calls, beaten = theirs[:LAST_CLASSES] - folds, self._showdown()
        return replies._replace(
            worse_calls=float(calls @ beaten),
            better_calls=float(calls @ (1 - beaten)),
            better_folds=float(folds @ (1 - beaten)),
        )

    def _shifted(self, values: Singles, round_: int) -> Singles:
        """By class in that round. What a borrowed pot recorded is against its own range."""
        if not (self._solved and self.point.borrowed):
            return values
        baseline, game = self._line.baseline, self._game
        solved, other = (
            natural_ends(baseline, game, round_)
            @ (each._theirs_at_the_end[0] @ game.classes.showdown)
            for each in (self._solved, self)
        )
        return values + shifts(values, solved, other, natural_hands(baseline, game, round_))

    @cached_property
    def _theirs_at_the_end(self) -> Singles:
        """By opponent, and class of the last round."""
        return np.array([self._at_the_end(s) for s in self._by_round if s != self._table.turn])

    def _at_the_end(self, seat: int) -> Singles:
        theirs: Singles = self._by_round[seat][-1]
        for round_ in range(self._line.actions.draws_made[seat], MAX_DRAWS):
            theirs = theirs @ self._natural_draws(self._their_draws, round_, seat)
        return theirs[:LAST_CLASSES]

    def _natural_counts(self, round_: int, seat: int | None) -> NDArray[np.uint8]:
        if seat is not None and self._table.drew[seat] <= PAT:
            return np.zeros(CLASSES, np.uint8)
        return natural_counts(self._line.baseline, self._game.classes, round_)

    def _natural_draws(self, forward: Singles, round_: int, seat: int | None) -> Singles:
        matrix: Singles = forward[round_, self._natural_counts(round_, seat), np.arange(CLASSES)]
        return matrix

    def _showdown(self) -> Singles:
        """The share of the pot that the hand takes from each class of the last round."""
        return showdown_row(self._line.baseline, self._game.last_shapes, shape_of(self._cards))

    def _after_bet(self, option: int) -> float:
        point, values = self.point, np.zeros(CLASSES, np.float32)
        after = point.solution.tree.after(point.place, point.index_of(option))
        for measure, weight in self._measures:
            solution = point.borrowed.pot.solutions[measure] if point.borrowed else point.solution
            solution = solution._replace(weights=point.solution.weights)
            mode = LOOK_UP if point.borrowed else EVALUATE
            found = solution.values(after, self._player, self._ranges, self._chance, mode)
            values[: len(found)] += weight * found
        return self._staked + float(self._shifted(values, self.street)[self.label])

    @cached_property
    def _staked(self) -> float:
        """What turns the solve's result for the whole hand into one from here on."""
        table = self._table
        solved = self.point.borrowed.table if self.point.borrowed else table
        return float(solved.paid[solved.turn] / solved.big_bet + _to_call(solved) - _to_call(table))

    @cached_property
    def _measures(self) -> list[tuple[int, float]]:
        """The measures that add up to a value, each with its weight."""
        if not (borrowed := self.point.borrowed):
            return [(RESULT, 1.0)]
        weights = borrowed.measures(self._table) | {WITH_KEY_CARDS: self._like_key_cards()}
        return [(measure, weight) for measure, weight in weights.items() if weight]

    def _like_key_cards(self) -> float:
        """How far the dead cards move the last round's classes the way that the key cards do."""
        if self._dead is None:
            return 0.0
        mine, key = (
            each[-1, :LAST_CLASSES] / each[-1, :LAST_CLASSES].mean() - 1
            for each in (self._clear, self._game.key_cards_clear)
        )
        return float(mine @ key / (key @ key))

    @cached_property
    def _in_deck(self) -> Singles:
        """By rank: the chance that a card that is not dead can still be drawn."""
        if self._dead is None:
            return _FULL_DECK
        line, classes, left = self._line, self._game.classes, _FULL_DECK
        for seat in range(self._table.seats):
            if seat != self._table.turn:
                theirs = self._by_round[seat] if seat in self._by_round else line.ranges(seat)
                left = left * left_in_deck(
                    line.actions, seat, theirs, classes.avoids, classes.thrown, self._dead
                )
        return left

    @cached_property
    def _their_draws(self) -> Singles:
        """As `Chance.forward`, for the draws that are still to come."""
        if self._dead is None:
            return self._game.chance.forward
        shifted = np.empty_like(forward := self._game.chance.forward)
        for round_ in range(self.street, MAX_DRAWS):
            shift_draws(forward, self._clear, round_, shifted)
        return shifted

    @cached_property
    def _chance(self) -> Chance:
        chance, street = self._game.chance, self.street
        if self._dead is None:
            return chance
        if street == MAX_DRAWS:
            row = self._showdown()
            return chance._replace(showdown=np.repeat(row[:, None], LAST_CLASSES, axis=1))
        backward = chance.backward
        if self._table.phase != DRAWING:
            # Only this hand's own column of the next draw will be read.
            backward = np.empty_like(backward)
            backward[street:, :MOST_OPTIONS] = chance.backward[street:, :MOST_OPTIONS]
            for count in range(largest_draw(self._table, self._table.turn) + 1):
                backward[street, count, :, self.label] = self.catches(self.best_hold(count))
        return Chance(self._their_draws, backward, chance.showdown)


def _to_call(table: Table) -> float:
    return 0.0 if table.phase == DRAWING else float(owed(table) / table.big_bet)
