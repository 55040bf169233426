"""What is solved in advance for a game: its classes, its entries, and its common pots."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import new_record
from analysis.kernels.table import BETTING, RAISE, Table, allowed, blinds_table, owed
from analysis.poker.games import Game
from analysis.strategy.lines import play_line
from analysis.strategy.regrets import Singles
from analysis.strategy.solver.blockers import clear_of, key_cards
from analysis.strategy.solver.classes import Classes, last_shapes
from analysis.strategy.solver.early_rounds import (
    KEPT_ROUNDS,
    MEASURES,
    RESULT,
    EarlyRounds,
    paying,
)
from analysis.strategy.solver.solving import Solution
from analysis.strategy.solver.sweep import LOOK_UP
from analysis.strategy.solver.tree import MOST_PLAYERS, ROOT, Place, act, build_tree, live_seats
from analysis.strategy.tables import arrays_in, read_part

CLASSES_FOLDER, ENTRIES_FOLDER = "classes", "entries"
# In choosing the nearest pot: what a big bet more or less counts for, beside a range that has
# nothing in common.
_A_BET_APART = 1.0


class Entries(NamedTuple):
    """What overrules self-play before the first draw, at a table of three or more."""

    # By shape, the opening chart: the hand raises first in with up to this many still to act.
    most_behind: NDArray[np.uint8]
    # Rows of the baseline, and their new `parts`.
    rows: NDArray[np.int64]
    parts: NDArray[np.uint8]


class PotStart(NamedTuple):
    """Where a solve starts."""

    name: str
    seats: int
    line: str

    def table(self, game: Game) -> Table:
        table = blinds_table(game.deal, [1000] * self.seats)
        for _ in play_line(self.line, table, game.cards):
            pass
        return table


HEADS_UP = PotStart("heads-up", 2, "")
# Any other pot of two takes the nearest of these, or of the heads-up game's own.
POT_STARTS = (
    HEADS_UP,
    *(
        PotStart(name, 6, line)
        for name, line in {
            "early-open": "f r f f f c",
            "button-open": "f f f r f c",
            "small-blind-open": "f f f f r c",
            "cold-call": "f r f c f f",
            "three-bet": "f r f r f f c",
            "blind-three-bet": "f f f r r f c",
            "small-blind-three-bet": "f f f f r r c",
            "capped": "f r f r f f r c",
            "limp-call": "f c f r f f c",
        }.items()
    ),
)


class SolvedPot:
    """The early rounds of a pot, ready to play."""

    def __init__(self, table: Table, stored: EarlyRounds) -> None:
        self.table, self.ranges = table, stored.ranges
        self.exploitability = float(stored.exploitability)
        tree, (weights, notes) = build_tree(table, KEPT_ROUNDS), stored.unpacked()
        # By measure. They differ in what their ends pay, and in their notes.
        self.solutions = [
            Solution(tree._replace(nodes=paying(tree.nodes, measure)), weights, notes[measure])
            for measure in MEASURES
        ]


class FirstDraw(NamedTuple):
    """A line of a solved pot, as it reaches the first draw."""

    start: PotStart
    place: Place
    table: Table
    ranges: Singles


class SolvedGame:
    """A pot is unpacked when it is first played."""

    def __init__(self, game: Game, path: Path) -> None:
        self._game, self._path = game, path
        self._pots: dict[PotStart, SolvedPot] = {}
        self.classes = read_part(path, Classes, CLASSES_FOLDER)
        self._most_behind = read_part(path, Entries, ENTRIES_FOLDER).most_behind
        self.chance = self.classes.chance()
        # The sweep cannot split a pot of three between two sides.
        self.most_players = 2 if len(self.chance.showdown) else MOST_PLAYERS
        self.last_shapes = last_shapes(self.classes.examples)
        self.key_cards_clear = clear_of(self.classes.avoids, key_cards(self.classes))
        # Solves that are kept on disk go by it.
        self.digest = hashlib.sha256(self.chance.forward.data).hexdigest()

    @staticmethod
    def charts(table: Table) -> bool:
        """Whether the opening chart decides for the player to act."""
        first_in = table.street == 0 and table.phase == BETTING and not table.entered
        return bool(first_in and table.seats > 2 and owed(table) and allowed(table, RAISE) == RAISE)

    def opens(self, shapes: NDArray[np.int32], behind: int) -> NDArray[np.bool_]:
        return self._most_behind[shapes] >= behind

    def pot(self, start: PotStart) -> SolvedPot:
        if start not in self._pots:
            stored = read_part(self._path, EarlyRounds, start.name)
            self._pots[start] = SolvedPot(start.table(self._game), stored)
        return self._pots[start]

    @cached_property
    def heads_up_values(self) -> Singles:
        """By seat and class: what a deal is worth at a table of two."""
        pot = self.pot(HEADS_UP)
        solution = pot.solutions[RESULT]
        return np.array(
            [solution.values(ROOT, p, pot.ranges, self.chance, LOOK_UP) for p in (0, 1)]
        )

    def nearest_pot(self, ranges: Singles, pot: float) -> FirstDraw:
        """To one of that many big bets, with those ranges."""
        draws, their_ranges, pots = self._first_draws
        apart = np.abs(their_ranges - ranges).sum(axis=(1, 2)) / 2 + _A_BET_APART * abs(pots - pot)
        return draws[int(apart.argmin())]

    @cached_property
    def _first_draws(self) -> tuple[list[FirstDraw], Singles, Floats]:
        def lines(at: FirstDraw) -> Iterator[FirstDraw]:
            solution = self.pot(at.start).solutions[0]
            player = int(at.table.turn == live_seats(at.table)[1])
            if at.table.phase != BETTING:
                yield at._replace(ranges=at.ranges / at.ranges.sum(axis=1, keepdims=True))
                return
            for index, option in enumerate(solution.tree.options(at.place)):
                act(table := new_record(Table, at.table), option)
                if int(table.live).bit_count() == 2:
                    ranges = at.ranges.copy()
                    ranges[player] *= solution.shares(at.place)[index]
                    place = solution.tree.after(at.place, index)
                    yield from lines(FirstDraw(at.start, place, table, ranges))

        with arrays_in(self._path) as saved:
            roots = [
                FirstDraw(start, ROOT, start.table(self._game), saved[f"{start.name}/ranges"])
                for start in POT_STARTS
            ]
        draws = [*lines(roots[0]), *roots[1:]]
        pots = np.array([draw.table.pot / draw.table.big_bet for draw in draws])
        return draws, np.array([draw.ranges for draw in draws]), pots
