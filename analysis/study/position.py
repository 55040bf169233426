"""Follow a spot's line, and ask the networks about it."""

from collections.abc import Iterable
from functools import cached_property
from math import prod

import numpy as np

from analysis.engine.card_tables import best_for_each_half
from analysis.engine.evaluation import NOTHING, OWN, Evaluation, evaluate
from analysis.engine.playing import played_shares, shares_with_own_size
from analysis.engine.ranges import Range, dealt_range, equity_keeping, holding, own_size
from analysis.engine.shipped import shipped_for
from analysis.engine.styles import TENDENCIES
from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.records import Records, new_record
from analysis.kernels.table import (
    CALL,
    DRAWING,
    MAX_SEATS,
    PAT,
    RAISE,
    Choice,
    Table,
    act,
    draws_of,
    give,
    live_seats,
)
from analysis.opponents.fitting import style_of
from analysis.poker.cards import Cards, from_mask, show_cards
from analysis.poker.lines import Line, name_draw
from analysis.poker.rake import Rake
from analysis.poker.starting_hands import group_in_round
from analysis.review.decision import Method
from analysis.review.halves import Halves
from analysis.review.values import scale_of
from analysis.strategy.lines import name_bet, standard_bets
from analysis.strategy.walk import choice_of, opening_table, show_the_board
from analysis.study.range_groups import SELDOM_HELD, Examples, Value, sorted_examples
from analysis.study.spots import LineSpot, Lock

# The number of hands sampled for a range, and for another seat's range once cards are typed.
HANDS, _HANDS_BESIDE_CARDS = 3_000, 1_500
# After a play that a sound player makes less often than this, ranges are guesswork.
_RARE_PLAY = 0.005

_USUAL_DISCARDS = "Discards that were not typed are taken to be the usual ones."


def _follow(line: Line, board: Cards = ()) -> tuple[list[tuple[Table, Choice]], Table]:
    """Each action with the table that was waiting for it, and the table after them all."""
    hand = line.hand._replace(board=board)
    table, steps = opening_table(hand, Rake()), []
    for step in line.steps:
        choice = choice_of(step.action, table)
        steps.append((new_record(Table, table), choice))
        act(table, *choice)
        show_the_board(table, hand)
    return steps, table


def standard_choices(spot: LineSpot) -> dict[str, str]:
    """Returns the legal actions' names by letter, with the baseline's sizes for bets and raises."""
    line = spot.walk()
    names = line.choice_names()
    if not line.handy_sizes():
        return names
    _, table = _follow(line)
    raises = (chips for code, chips in standard_bets(table).values() if code == RAISE)
    sizes = dict(line.sized(int(table.in_round[table.turn]) + chips) for chips in raises)
    return {key: name for key, name in names.items() if key not in "br"} | sizes


class Position:
    method = Method.NETWORK

    def __init__(self, spot: LineSpot, lock: Lock | None = None) -> None:
        self.line, self.seat = spot.to_play()
        committee = shipped_for(self.line.hand)
        assert committee
        self.game, self._committee = spot.game, committee
        self.steps, self.table = _follow(self.line, spot.board_now())
        table, self.board = self.table, int(self.table.board)
        self.scale = scale_of((table.pot + self.line.owed) / table.unit, not table.pot_share)
        self._styles = np.zeros((MAX_SEATS, TENDENCIES), np.float32)
        if lock:
            self._styles[lock.seat] = style_of(lock.read)
        self.is_locked = lock is not None and lock.seat == self.seat
        self._faces_a_lock = lock is not None and not self.is_locked
        draws = {count: Choice(count) for count in range(self.game.cards + 1)}
        self._options = draws if table.phase == DRAWING else standard_bets(table)

    def ranges_along(self, seat: int, dead: int = 0) -> list[Range]:
        """The seat's range before each step, and now."""
        style = tuple(self._styles[seat].tolist()) if self._styles[seat].any() else ()
        count = _HANDS_BESIDE_CARDS if dead else HANDS
        found = [dealt_range(self._committee, count, dead | self.board, style)]
        for table, choice in self.steps:
            found.append(found[-1].after(table, choice) if table.turn == seat else found[-1])
        return found

    @cached_property
    def _own(self) -> Range:
        return self.ranges_along(self.seat)[-1]

    @property
    def thrown(self) -> Masks:
        """The discards of each sampled hand in the acting player's range."""
        return self._own.thrown

    def _chances(self, seats: Iterable[int]) -> list[float]:
        """How often sound play takes each of those seats' steps."""
        return [
            float(held.weights @ held.plays(table, choice).sound_shares[:, choice.code])
            for seat in seats
            for held, (table, choice) in zip(self.ranges_along(seat), self.steps, strict=False)
            if table.turn == seat
        ]

    @property
    def is_rare(self) -> bool:
        return min(self._chances(live_seats(self.table)), default=1) < _RARE_PLAY

    @property
    def reached(self) -> float:
        """The share of all deals that reach this position."""
        return prod(self._chances(range(self.table.seats)))

    def seldom_has(self, held: int, dead: int) -> bool:
        """Whether the range lacks such hands, or they would seldom have been played this way."""
        cards, chance = from_mask(held), 1.0
        steps = zip(self.ranges_along(self.seat), self.steps, strict=False)
        for before, (table, choice) in reversed([*steps]):
            if table.turn == self.seat and table.phase == DRAWING and choice.code:
                break
            if table.turn == self.seat:
                tables, size = self._holding(table, held, dead), own_size(table, choice)
                found = evaluate(self._committee, tables, own=np.array([size]))
                [shares] = shares_with_own_size(found, tables, self._styles[None])
                usual = before.weights @ before.plays(table, choice).shares[:, choice.code]
                chance *= shares[choice.code] / (usual + 1e-9)
        if self.board:
            return chance < SELDOM_HELD
        group = group_in_round(self.game, cards, self._own.draws).name
        known = {name for _, name in self.range_of(self.seat, 0)[0].groups}
        return chance < SELDOM_HELD or (self._own.draws > 0 and group not in known)

    def _name(self, choice: Choice, hold: int = 0) -> str:
        if self.table.phase != DRAWING:
            return name_bet(self.table, *choice)
        return name_draw(choice.code, show_cards(self.game.ranking.arrange(from_mask(hold))))

    def range_of(self, seat: int, dead: int) -> tuple[Examples, Floats]:
        held = self._own if seat == self.seat else self.ranges_along(seat, dead)[-1]
        weights = held.weights * ((held.cards & dead == 0) + 1e-30)
        return sorted_examples(
            self.game, held.cards, held.draws, self.board
        ), weights / weights.sum()

    def exploitability(self) -> float | None:
        return None

    def notes(self, held: int, dead: int) -> dict[str, object]:
        """Returns each possible note, mapped to whether it applies."""
        return {_USUAL_DISCARDS: held and dead.bit_count() < sum(draws_of(self.table, self.seat))}

    def shares(self) -> dict[str, Floats]:
        """Returns how often each sampled hand of the range takes each action."""
        shares = self._own.plays(self.table).shares.astype(float)
        return {self._name(choice): shares[:, option] for option, choice in self._options.items()}

    def values_against_the_lock(self) -> dict[str, Floats] | None:
        """Returns `range_values` if an opponent is locked, and otherwise None."""
        return self.range_values() if self._faces_a_lock else None

    def range_values(self) -> dict[str, Floats]:
        """Returns each action's value for every sampled hand of the acting player's range."""
        values = self._evaluate(holding(self.table, self._own.cards, self._own.thrown)).read.values
        return {self._name(choice): values[:, option] for option, choice in self._options.items()}

    def _evaluate(self, tables: Records[Table], own: Masks | None = None) -> Evaluation:
        return evaluate(self._committee, tables, np.tile(self._styles, (len(tables), 1, 1)), own)

    def _holding(self, table: Table, held: int, dead: int) -> Records[Table]:
        """Returns the table with that hand dealt, adding the usual discards if too few are given.

        The networks expect as many discards as cards were drawn.
        """
        own, missing = self._own, sum(draws_of(table, self.seat)) - dead.bit_count()
        if missing > 0:
            often = own.weights @ (own.thrown[:, None] >> np.arange(52) & 1)
            by_rank = often.reshape(-1, 4).sum(axis=1)
            free = [card for card in range(52) if not (held | dead | self.board) >> card & 1]
            for _ in range(missing):
                card = max(free, key=lambda each: by_rank[each // 4])
                free.remove(card)
                by_rank[card // 4], dead = by_rank[card // 4] / 2, dead | 1 << card
        return holding(table, np.array([held]), np.array([dead]))

    def equity(self, held: int, dead: int, hold: int | None = None) -> float:
        own = (hold or held) if self.table.phase == DRAWING else NOTHING
        found = self._evaluate(self._holding(self.table, held, dead), np.array([own]))
        natural, equities = int(found.natural_draw[0]), found.read.equity[0]
        if self.table.phase == DRAWING and hold != 0:
            return float(equities[natural if hold is None else OWN])
        is_pat = self.table.drew[self.seat] <= PAT
        if hold in (None, held if is_pat else found.holds[0, natural]):
            return float(np.nanmax(equities))
        assert hold is not None
        # At a bet the networks know only the natural draw's equity, so any other is dealt out.
        table = new_record(Table, self.table)
        give(table, self.seat, held)
        table.thrown[self.seat] = dead
        rivals = (seat for seat in live_seats(table) if seat != self.seat)
        ranges = {seat: self.ranges_along(seat, held | dead)[-1] for seat in rivals}
        return equity_keeping(table, hold, ranges)

    def values(self, held: int, dead: int, own: int = NOTHING) -> list[Value]:
        """Returns the value of each option for one hand.

        `own` is a further hold or size, as `evaluate` takes it, and gets a row unless it is already
        an option. At a draw with a board, the best hold for each half gets a row too.
        """
        rows = self._values(held, dead, own)
        if self.board and self.table.phase == DRAWING:
            table = new_record(Table, self._holding(self.table, held, dead)[0])
            for hold in best_for_each_half(self._committee.cards, table):
                rows |= self._values(held, dead, hold) | rows
        return [*rows.values()]

    def halves(self, held: int, dead: int) -> Halves | None:
        """Returns the share of each half after the natural draw, or None without a board."""
        if not self.game.deal.board:
            return None
        found = self._evaluate(self._holding(self.table, held, dead))
        place = found.natural_draw[0] if self.table.phase == DRAWING else CALL
        return Halves.of(
            *(float(by[0, place]) for by in (found.read.equity, found.read.omaha_equity))
        )

    def _values(self, held: int, dead: int, own: int) -> dict[Choice, Value]:
        """Returns each option's value by its Choice. For a draw, `chips` has the cards kept."""
        tables = self._holding(self.table, held, dead)
        found = self._evaluate(tables, np.array([own]))
        [shares] = played_shares(found, tables, self._styles[None]).tolist()
        [errors] = found.gains(np.array([np.argmax(shares)])).error
        options, drawing = dict(self._options), self.table.phase == DRAWING
        if own != NOTHING:
            options[OWN] = Choice((held & ~own).bit_count()) if drawing else Choice(RAISE, own)
        rows: dict[Choice, Value] = {}
        for option, choice in options.items():
            hold = int(found.holds[0, option])
            value = Value(
                self._name(choice, hold),
                [*shares, 0.0][option],
                float(found.sound.values[0, option]),
                float(errors[option]),
                float(found.read.values[0, option]) if self._faces_a_lock else None,
            )
            rows.setdefault(choice._replace(chips=hold) if drawing else choice, value)
        return rows
