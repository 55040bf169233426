"""Learn how to enter a pot at a table of three or more, in agreement with the solved pots.

It replaces two parts of self-play: who opens, and who folds once only two players are left. Each
pass answers the strategy so far, and later passes count for more: fictitious play. The opening
chart only raises or folds, so that it can be learned by heart.

Re-raises stay self-play's. A raise and a call lead to different borrowed pots, and a best response
feeds on their different errors: it re-raises half of all hands, and loses in real deals.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.records import Records
from analysis.kernels.seeds import branch, random_cards
from analysis.kernels.shapes import SHAPES, shapes_of
from analysis.kernels.table import (
    BETTING,
    CALL,
    DRAWING,
    FOLD,
    OPTIONS,
    RAISE,
    TABLE,
    Table,
    bet,
    blinds_table,
    chips_for,
    give,
)
from analysis.poker.games import Game
from analysis.strategy.baseline import BUCKETS, PARTS, Baseline, choose, row_of
from analysis.strategy.slips import ALL_SOUND, Slips, play_out
from analysis.strategy.solver.first_round import (
    VALUE,
    at_the_first_draw,
    chance_of,
    has_two_left,
    worths_by_option,
)
from analysis.strategy.solver.public_line import PublicLine
from analysis.strategy.solver.solved_game import Entries, SolvedGame
from analysis.strategy.solver.tree import options_at
from analysis.strategy.starts import starts_of

# For each start, seat and pass.
_DEALS = 2_500
# Rarer lines do not count, and a rarer row stays as self-play left it.
_RAREST_LINE, _RAREST_ROW = 1e-4, 1e-3
# In big bets: an option that is this much worse is played e times less often.
_SOFTNESS = 0.01
# A smaller share is left over from early passes.
_LEAST_SHARE = 0.12


@kernel
def _try_opening(
    baseline: Baseline, sound: Records[Slips], start: Table, hands: Masks, seed: int,
    lines: NDArray[np.int64], results: Floats,
) -> None:  # fmt: skip
    """Raise with each hand, and note its result in self-play.

    A line that reaches the first draw is noted too, as its options in base 3 after a leading 1.
    """
    tables: Records[Table] = np.zeros(1, TABLE)
    for at in range(len(hands)):
        tables[0], luck, opener = start, branch(seed, at % _DEALS), start.turn
        table, option, line = tables[0], RAISE, 1
        give(table, opener, hands[at])
        for seat in range(table.seats):
            if seat != opener and table.live >> seat & 1:
                cards = random_cards(baseline.hand_size, table.gone, branch(luck, -2 - seat))
                give(table, seat, cards)
        while table.phase == BETTING:
            option = option if line == 1 else choose(baseline, table, luck)
            bet(table, option, chips_for(table, option))
            line = 3 * line + option
        lines[at] = line * (table.phase == DRAWING and table.live >> opener & 1)
        final_stack = play_out(baseline, sound, table, opener, luck)
        results[at] = (final_stack - start.stack[opener]) / start.big_bet


def _first_in(game: Game, behind: int, seats: int = 0) -> Table:
    """By default, at the smallest table that has the seat."""
    table = blinds_table(game.deal, [1000] * (seats or max(behind + 1, 3)))
    while int(table.live).bit_count() > behind + 1:
        bet(table, FOLD, 0)
    return table


def _two_left(line: PublicLine, reach: float) -> Iterator[tuple[PublicLine, float]]:
    if has_two_left(line) and not line.game.charts(line.table):
        yield line, reach
    if line.table.phase == BETTING:
        for option in options_at(line.table):
            if (after := reach * chance_of(line, option)) > _RAREST_LINE:
                yield from _two_left(line.after(option), after)


def _in_parts(shares: Floats) -> NDArray[np.uint8]:
    """The last axis is the options."""
    running = shares.cumsum(axis=-1)
    steps = np.rint(running * PARTS / running[..., -1:]).astype(np.uint8)
    parts: NDArray[np.uint8] = np.diff(steps, prepend=np.uint8(0))
    return parts


class EntryLearner:
    """It changes the baseline as it learns."""

    def __init__(self, game: Game, baseline: Baseline) -> None:
        self._game, self._baseline, self._starts = game, baseline, starts_of(game)
        self._passes = 0
        # By the players behind, less one, and start: what a raise gains over a fold.
        self._gains = np.zeros((game.max_seats - 1, len(self._starts.starts)))
        self._most_behind, self._rows = np.zeros(SHAPES, np.uint8), set[int]()

    def entries(self) -> Entries:
        rows = np.array(sorted(self._rows), np.int64)
        shares = self._baseline.parts[rows] / PARTS
        return Entries(self._most_behind, rows, _in_parts(shares * (shares >= _LEAST_SHARE)))

    def improve(self, solved: SolvedGame) -> None:
        self._passes += 1
        self._respond(solved, 2 / (self._passes + 2))
        for at, gains in enumerate(self._gains):
            gains += (self._opening_gains(solved, at + 1) - gains) * 2 / (self._passes + 1)
        self._write_chart()

    def _respond(self, solved: SolvedGame, step: float) -> None:
        baseline, buckets = self._baseline, solved.classes.buckets[0]
        sums = defaultdict[int, Floats](lambda: np.zeros((BUCKETS, OPTIONS)))
        masses = defaultdict[int, Floats](lambda: np.zeros((BUCKETS, OPTIONS)))
        table = _first_in(self._game, self._game.max_seats - 1)
        for line, reach in _two_left(PublicLine(baseline, solved, table), 1.0):
            seat, row = int(line.table.turn), row_of(baseline, line.table)
            held = reach * line.ranges(seat)[0]
            for option, worths in (worths_by_option(line, seat) or {}).items():
                sums[row][:, option] += (held * worths[VALUE]) @ buckets
                masses[row][:, option] += held @ buckets
        for row, mass in masses.items():
            if mass[:, FOLD].sum() > _RAREST_ROW:
                values = sums[row] / np.maximum(mass, 1e-30)
                calls = (1 + np.tanh((values[:, CALL] - values[:, FOLD]) / _SOFTNESS / 2)) / 2
                old = baseline.parts[row] / PARTS
                best, known = old.copy(), (mass[:, [FOLD, CALL]] > 0).all(axis=1)
                best[known, :RAISE] = (np.array([1 - calls, calls]) * (1 - old[:, RAISE])).T[known]
                baseline.parts[row] = _in_parts(old + step * (best - old))
                self._rows.add(row)

    def _opening_gains(self, solved: SolvedGame, behind: int) -> Floats:
        starts, table = self._starts, _first_in(self._game, behind)
        order = np.argsort(starts.places, kind="stable")
        within = np.random.default_rng(self._passes).permutation(_DEALS) + 0.5
        marks = starts.dealt.cumsum()[:, None] - starts.dealt[:, None] * within / _DEALS
        hands = starts.examples[order[starts.weights[order].cumsum().searchsorted(marks.ravel())]]
        lines, results = np.zeros(len(hands), np.int64), np.zeros(len(hands))
        _try_opening(self._baseline, ALL_SOUND, table, hands, self._passes, lines, results)

        @cache
        def line_of(code: int) -> PublicLine:
            if code == 1:
                return PublicLine(self._baseline, solved, table)
            return line_of(code // 3).after(code % 3)

        codes, places = np.unique(lines, return_inverse=True)
        values = np.full((len(codes), len(solved.classes.dealt)), np.nan)
        for at, code in enumerate(codes.tolist()):
            if code and (worths := at_the_first_draw(line_of(code), table.turn)) is not None:
                values[at] = worths[VALUE] + table.paid[table.turn] / table.big_bet
        found = values[places, solved.classes.of_shape[shapes_of(hands), 0]]
        gains: Floats = np.where(np.isnan(found), results, found).reshape(-1, _DEALS).mean(axis=1)
        return gains

    def _write_chart(self) -> None:
        """A start opens from every seat up to some seat: the one that gains most in all."""
        starts, baseline = self._starts, self._baseline
        in_all = np.vstack([0 * self._gains[0], self._gains.cumsum(axis=0)])
        levels = starts.monotone(in_all.argmax(axis=0))[starts.places]
        self._most_behind[starts.shapes] = levels
        buckets = baseline.bucket[starts.shapes, 0]
        for seats in range(3, self._game.max_seats + 1):
            for behind in range(1, seats):
                row = row_of(baseline, _first_in(self._game, behind, seats))
                shares = np.zeros((BUCKETS, OPTIONS))
                np.add.at(
                    shares, (buckets, np.where(levels >= behind, RAISE, FOLD)), starts.weights
                )
                baseline.parts[row] = _in_parts(shares)
                self._rows.add(row)
