"""Follow a spot's line where a solve looks ahead. It answers what a `Position` does."""

import numpy as np

from analysis.engine.shipped import shipped_model
from analysis.errors import StandpatError
from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.shapes import shape_of, shapes_of
from analysis.kernels.table import DRAWING, RAISE, Table, act, draws_of, live_seats, stage_of
from analysis.opponents.in_a_hand import style_of
from analysis.poker.cards import from_mask, show_cards
from analysis.poker.lines import Line, name_draw
from analysis.poker.rake import Rake
from analysis.review.decision import Method
from analysis.review.lookahead import RARE_PLAY, errors_of, why_too_large
from analysis.strategy.lines import name_bet
from analysis.strategy.lookahead.line import SolvedLine, choice_of
from analysis.strategy.lookahead.passes import CLASSES
from analysis.strategy.lookahead.real_hand import Ranges, RealHand
from analysis.strategy.lookahead.slipping import played_with, scale_of, shares_with
from analysis.strategy.lookahead.tree import Choice
from analysis.strategy.tendencies import slips_of
from analysis.strategy.walk import opening_table
from analysis.study.position import Position
from analysis.study.range_groups import SELDOM_HELD, Examples, Value, sorted_examples
from analysis.study.spots import Lock, Spot

TOO_LARGE = "This pot is too large to solve well. A review leaves such a decision unjudged."
_ESTIMATED = (
    "The solve stops short of the showdown, and takes the rest from typical pots. Its figure below "
    "does not cover that."
)
# A class that no sampled hand is in keeps this much of a range.
_LEAST_WEIGHT = 1e-6


def _table_after(line: Line) -> Table:
    table = opening_table(line.hand, Rake())
    for step in line.steps:
        act(table, *choice_of(step.action, table))
    return table


def standard_choices(spot: Spot) -> dict[str, str]:
    """Names by letter. Of bets and raises, the sizes that a solve would give."""
    line = spot.walk()
    names = line.choice_names()
    if not line.handy_sizes():
        return names
    table = _table_after(line)
    standard = SolvedLine(shipped_model(spot.game, spot.betting), table).standard
    totals = [int(table.in_round[table.turn]) + chips for code, chips in standard if code == RAISE]
    return {key: name for key, name in names.items() if key not in "br"} | dict(
        map(line.sized, totals)
    )


def second_opinion(spot: Spot) -> "LookaheadPosition":
    """A solve to the showdown, from the networks' ranges at the start of this round or draw."""
    position, model = Position(spot), shipped_model(spot.game, spot.betting)
    tables = [*(table for table, _ in position.steps), position.table]
    first = [*map(stage_of, tables)].index(stage_of(position.table))
    ranges = model.dealt.copy()
    for seat in live_seats(tables[first]):
        held = position.ranges_along(seat)[first]
        classes = model.classes.of_shape[shapes_of(held.cards), held.draws]
        ranges[seat] = np.bincount(classes, held.weights, CLASSES) + _LEAST_WEIGHT
    return LookaheadPosition(spot, None, SolvedLine(model, tables[first], ranges), first)


class LookaheadPosition:
    method = Method.SOLVED

    def __init__(
        self, spot: Spot, lock: Lock | None, start: SolvedLine | None = None, first: int = 0
    ) -> None:
        """The solve begins at the deal, or else at `start`, which is before the step `first`."""
        self.line, self.seat = spot.to_play()
        self.game, self._model = spot.game, shipped_model(spot.game, spot.betting)
        sound = start or SolvedLine(self._model, opening_table(self.line.hand, Rake()))
        for step in self.line.steps[first:]:
            sound = sound.after(choice_of(step.action, sound.table))
        if not (point := sound.point):
            raise StandpatError("This pot has too many players to solve. Have some of them fold.")
        self._sound, self._point, self.table = sound, point, sound.table
        self._field = {lock.seat: slips_of(style_of(lock.read))} if lock else {}
        self.is_locked = self.seat in self._field
        self.is_rare = any(step.chance < RARE_PLAY for step in sound.steps)
        self.scale = scale_of(float(point.tree.nodes["pot"][point.node]), not self.table.pot_share)

    def _name(self, choice: Choice, hold: int = 0) -> str:
        if self.table.phase != DRAWING:
            return name_bet(self.table, *choice)
        return name_draw(choice.code, show_cards(self.game.ranking.arrange(from_mask(hold))))

    def _by_example(self, by_class: Singles, round_: int) -> Floats:
        """Along the last axis."""
        examples = self._model.classes.examples[round_]
        found: Floats = by_class.astype(float).repeat(examples.shape[1], axis=-1)
        return found

    def range_of(self, seat: int, dead: int) -> tuple[Examples, Floats]:
        ranges = Ranges(self._sound, dead or None, self._field)
        round_ = len(ranges.draws[seat])
        masks = self._model.classes.examples[round_].ravel()
        weights = self._by_example(ranges.now[seat], round_)
        return sorted_examples(self.game, masks, round_), weights / weights.sum()

    def seldom_has(self, held: int, dead: int) -> bool:
        """Beside a player who made those draws with any hand."""
        classes, anyones = self._model.classes, self._model.classes.dealt
        for round_, count in enumerate(draws_of(self.table, self.seat)):
            anyones = anyones @ self._model.cards.forward[round_, count]
        label = classes.of_shape[shape_of(held), self.table.street]
        share = Ranges(self._sound, None, self._field).now[self.seat, label]
        return bool(share < SELDOM_HELD * anyones[label])

    def exploitability(self) -> float:
        return max(self._point.exploitability(self._sound.ranges, self._model.cards), 0.0)

    def notes(self, held: int, dead: int) -> dict[str, object]:
        return {TOO_LARGE: why_too_large(self._sound), _ESTIMATED: not self._point.tree.is_whole}

    def equity(self, held: int, dead: int, hold: int | None = None) -> float:
        return RealHand(self._sound, held, held | dead, self._field).equity(hold)

    def _by_class(self) -> Singles:
        if self.is_locked:
            return shares_with(self._model, self._point, self._sound.ranges, self._field[self.seat])
        return self._sound.shares

    def shares(self) -> dict[str, Floats]:
        by_hand = self._by_example(self._by_class(), self.table.street)
        return dict(zip(map(self._name, self._point.choices()), by_hand, strict=True))

    def values_against_the_lock(self) -> dict[str, Floats] | None:
        if not self._field or self.is_locked:
            return None
        played = played_with(self._model, self._point, self._sound.ranges, self._field)
        values = played.option_values(Ranges(self._sound, None, self._field).now, self._model.cards)
        by_hand = self._by_example(values, self.table.street)
        return dict(zip(map(self._name, played.choices()), by_hand, strict=True))

    def values(self, held: int, dead: int) -> list[Value]:
        real, point = RealHand(self._sound, held, held | dead), self._point
        choices, shares = point.choices(), self._by_class()[:, real.label].tolist()
        drawing, usual = self.table.phase == DRAWING, int(np.argmax(shares))
        places = [(at, real.best_hold(c.code) if drawing else 0) for at, c in enumerate(choices)]
        values = real.values(point, places)
        gains = [0.0, *(value - values[usual] for value in values)]
        _, *errors = errors_of(real, point, [places[usual], *places], gains)[0]
        against: list[float | None] = [None] * len(choices)
        if self._field and not self.is_locked:
            locked = RealHand(self._sound, held, held | dead, self._field)
            against = [*locked.values(locked.as_played(point), places)]
        return [
            Value(
                self._name(choices[at], hold),
                shares[at],
                values[at],
                errors[at] * (at != usual),
                against[at],
            )
            for at, hold in places
        ]
