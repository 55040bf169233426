"""Values from a solve, with the hero's real cards, wherever the pot has one."""

from collections.abc import Sequence
from math import hypot

from analysis.kernels.ranking_tables import Masks
from analysis.kernels.table import DRAWING, MAX_DRAWS, Table, barred_discards
from analysis.review.decision import MISTAKE_BIG_BETS, OFTEN, Method
from analysis.review.hero_view import HeroView
from analysis.review.options import Option
from analysis.review.playouts import PlayOuts
from analysis.review.values import Comparison, DrawResult, Gain
from analysis.strategy.solver.early_rounds import SHOWS_DOWN, WINS_SHOWDOWN
from analysis.strategy.solver.first_round import Worth, first_round_values
from analysis.strategy.solver.hand_values import HandValues
from analysis.strategy.solver.public_line import PublicLine, SolvedPoint, pot_once_called
from analysis.strategy.solver.tree import live_seats

# The parts of a gain's error, in big bets. The benchmarks hold them against real deals.
# What classes blur and a solve leaves unsettled, at least and for each big bet of the pot:
_LEAST_ERROR, _ERROR_A_BET = 0.03, 0.006
# As shares of the gain itself, and of how far the real cards moved it:
_OF_THE_GAIN, _OF_THE_CARDS = 0.06, 0.4
# For an opponent's range that has nothing in common with the borrowed pot's:
_OF_A_RANGE_GAP = 0.3
# For a draw that the solve does not have:
_OFF_THE_TREE = 0.1
# A solve settles the replies to the hands that it has on a line. What any other hand is worth there
# differs from one sound opponent to the next, so its error is this many times as large.
_AFTER_STRAYING = 2
# Before the first draw at a larger table: for borrowing at all, and as a share of a value's shift.
_ERROR_OF_A_POT, _OF_A_SHIFT = 0.05, 0.5

_LEAST_TIP = MISTAKE_BIG_BETS / 2
_FAR_BEHIND, _RANGE_HANDS = 0.15, 400


def error_of(table: Table, point: SolvedPoint, real: float, by_class: float) -> float:
    """Of one option's gain over another, given that gain with the real cards and by class."""
    theirs = 1 - live_seats(table).index(table.turn)
    return hypot(
        _LEAST_ERROR + _ERROR_A_BET * pot_once_called(table),
        _OF_THE_GAIN * real,
        _OF_THE_CARDS * (real - by_class),
        _OF_A_RANGE_GAP * point.borrowed.range_gaps[theirs] if point.borrowed else 0,
    )


def first_round_error(one: Worth, other: Worth) -> float:
    """Of the gap between two options that lead to different pots."""
    return hypot(
        _LEAST_ERROR + _ERROR_OF_A_POT,
        _OF_THE_GAIN * (one.value - other.value),
        *(_OF_A_SHIFT * worth.shift for worth in (one, other)),
    )


class Solved:
    """A `Valuer`. Play-outs answer for it while the pot has no solve."""

    def __init__(self, view: HeroView, seed: int = 0) -> None:
        self._view, self._play_outs = view, PlayOuts(view, seed)
        # Of the latest decision that a solve valued, by its step.
        self._real: dict[int, HandValues] = {}

    def compare(self, step: int, options: Sequence[Option]) -> Comparison | None:
        view = self._view
        if view.line and (point := view.line.point()):
            return self._compare_in_a_pot(step, options, view.line, point)
        shape = view.table.shapes[view.seat]
        if view.line and (values := first_round_values(view.line, shape)):
            worths = [values[option.code] for option in options]
            gains = _gains([worth.value for worth in worths])
            errors = [first_round_error(worth, worths[0]) for worth in worths]
            return _comparison(options, gains, gains, errors)
        return self._play_outs.compare(step, options)

    def _compare_in_a_pot(
        self, step: int, options: Sequence[Option], line: PublicLine, point: SolvedPoint
    ) -> Comparison:
        view, table = self._view, self._view.table
        cards = int(table.cards[view.seat])
        dead = int(view.reads.dead[MAX_DRAWS]) | barred_discards(table, view.seat)
        self._real = {step: HandValues(line, point, cards, dead)}
        codes = [option.code for option in options]
        real = by_class = _gains(self._real[step].of(codes))
        # Class values only check a gain, so a play that nothing comes near is spared them.
        if max(real[1:], default=-_FAR_BEHIND) > -_FAR_BEHIND:
            by_class = _gains(HandValues(line, point, cards, None).of(codes))
        taken = options[0].play.cards_drawn
        off = _OFF_THE_TREE * (table.phase == DRAWING and taken not in point.options())
        both = zip(real, by_class, strict=True)
        widening = _AFTER_STRAYING if view.has_strayed else 1
        errors = [widening * hypot(error_of(table, point, *gains), off) for gains in both]
        return _comparison(options, real, by_class, errors)._replace(is_unsettled=view.has_strayed)

    def equities(self, step: int, options: Sequence[int]) -> Sequence[float] | None:
        if not (real := self._real.get(step)):
            return self._play_outs.equities(step, options)
        return [
            real.equity(hold if self._view.table.phase == DRAWING else None) for hold in options
        ]

    def range_of(self, step: int, seat: int) -> Masks | None:
        if step not in self._real:
            return self._play_outs.range_of(step, seat)
        return self._view.sample_hands(seat, _RANGE_HANDS, seed=0)

    def draw_result(self, step: int, before: HeroView, hold: int) -> DrawResult | None:
        view = self._view
        if not (real := self._real.get(step)) or not view.line:
            return self._play_outs.draw_result(step, before, hold)
        caught = view.line.game.classes.of_shape[view.table.shapes[view.seat], real.street + 1]
        worth = real.after_draw(hold)
        luck = Gain(float(worth[caught] - worth @ real.catches(hold)), 0.0)
        if real.street:
            return DrawResult(luck, 0.0, 0.0)
        if not real.point.borrowed:
            played = self._play_outs.draw_result(step, before, hold)
            return played and played._replace(luck=luck)
        shows, wins = (real.recorded(m, hold)[caught] for m in (SHOWS_DOWN, WINS_SHOWDOWN))
        return DrawResult(luck, float(shows), float(wins))


def _gains(values: Sequence[float]) -> list[float]:
    return [value - values[0] for value in values]


def _comparison(
    options: Sequence[Option], real: list[float], by_class: list[float], errors: list[float]
) -> Comparison:
    """A fault needs a gain by class too. One that only the real cards give is a tip."""
    gains = dict(enumerate(map(Gain, real, [0.0, *errors[1:]])))
    rivals = [at for at, option in enumerate(options) if not at or not option.is_trick]
    clear = [at for at in rivals if min(real[at], by_class[at]) > gains[at].error]
    often = options[0].share >= OFTEN
    best = max(rivals if often or not clear else clear, key=real.__getitem__)
    is_tip = False
    if often or not clear:
        beyond_error = real[best] > gains[best].error
        by_the_cards = real[best] > max(_LEAST_TIP, by_class[best] + _LEAST_TIP / 2)
        is_tip = beyond_error and (by_the_cards or not often)
        best = 0 if often and not is_tip else best
    worse = [at for at, gain in enumerate(real) if gain < 0]
    return Comparison(best, gains, dict(enumerate(real)), worse, Method.SOLVED, is_tip)
