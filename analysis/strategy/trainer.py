"""Learn a baseline by self-play.

Each epoch plays hands with the current strategy and tallies what every option would have made.
The next strategy is a soft best response to the tallies, in which recent epochs weigh most, and
the result is the average strategy of the second half: smoothed fictitious play. With more than
two players, and with buckets, that promises no equilibrium, only sound play. There is no rake.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.poker.games import Game
from analysis.strategy.baseline import BUCKETS, PARTS, ROWS, Baseline
from analysis.strategy.buckets import sort_hands
from analysis.strategy.chance import branch
from analysis.strategy.selfplay import play_hands
from analysis.strategy.situations import SITUATIONS, STAGES, blurred, stages
from analysis.strategy.slips import human_slips
from analysis.strategy.table import CALL, NOBODY, OPTIONS, RAISE, TABLE, Table, blinds_table

Shares: TypeAlias = NDArray[np.float32]

# A situation gets a row of its own once it has come up this often.
_VISITS_FOR_A_ROW = 4_000
# A row's own results outweigh its parent's after this many visits to a bucket.
_BORROWED_VISITS = 80
# In big bets: an option that is this much worse is played e times less often.
_FIRST_SOFTNESS, _LAST_SOFTNESS = 0.25, 0.015
# Smaller shares are mostly left over from early epochs, and are dropped.
_LEAST_SHARE = 0.08
# With no results at all, calling or the natural draw is taken to be slightly best.
_UNTRIED_GAIN = -0.05
# An epoch's weight in the tallies grows with this power of the hands played before it.
_RECENCY = 2.0


class _Rows:
    """Which situations have a row of the strategy table, and which row each one borrows from."""

    def __init__(self) -> None:
        self._blurs = np.array([blurred("roughest"), blurred("rough"), np.arange(SITUATIONS)])
        self._own = np.full(self._blurs.shape, -1)
        self._stages = stages()
        self.count = 0
        self.parent = np.full(ROWS, -1)
        self.depth = np.zeros(ROWS, np.int64)
        self.stage = np.zeros(ROWS, np.int64)

    def grow(self, visits: NDArray[np.int64]) -> NDArray[np.int64]:
        """Give rows to the situations that have earned one. Returns each situation's row."""
        rows = np.full(SITUATIONS, -1)
        for depth, (blur, own) in enumerate(zip(self._blurs, self._own, strict=True)):
            seen = np.bincount(blur, visits + 1e-9, SITUATIONS)
            earned = np.flatnonzero((seen > (_VISITS_FOR_A_ROW if depth else 0)) & (own < 0))
            earned = earned[: ROWS - self.count]
            new = self.count + np.arange(len(earned))
            own[earned] = new
            self.parent[new], self.depth[new] = rows[earned], depth
            self.stage[new] = self._stages[earned]
            self.count += len(earned)
            rows = np.where(own[blur] >= 0, own[blur], rows)
        return rows


def _starts(game: Game) -> Table:
    """Tables to deal at: every size, and some with a short stack or a newcomer's post."""
    rng = np.random.default_rng(0)
    sizes = [*range(2, game.max_seats + 1), 2, 6, 6, game.max_seats]
    starts = []
    for seats in sizes * 100:
        stacks = np.full(seats, 1000)
        if rng.random() < 0.15:
            stacks[rng.integers(seats)] = rng.integers(11, 80)
        newcomer = int(rng.integers(seats)) if rng.random() < 0.1 else NOBODY
        starts.append(blinds_table(stacks.tolist(), small_blind=5, small_bet=10, newcomer=newcomer))
    return np.array(starts, TABLE)


def _respond(baseline: Baseline, rows: _Rows, tallies: Shares, softness: float) -> Shares:
    """A soft best response to the tallies, for every row in use."""
    gains = np.zeros((rows.count, BUCKETS, OPTIONS), np.float32)
    plain = np.full((STAGES, BUCKETS), CALL)
    plain[1::2] = baseline.natural_draw
    untried = np.where(np.arange(OPTIONS) == plain[..., None], 0, _UNTRIED_GAIN).astype(np.float32)
    for depth in range(3):
        at = np.flatnonzero(rows.depth[: rows.count] == depth)
        borrowed = _BORROWED_VISITS * (gains[rows.parent[at]] if depth else untried[rows.stage[at]])
        own = tallies[at]
        gains[at] = (own[..., :OPTIONS] + borrowed) / (own[..., OPTIONS:] + _BORROWED_VISITS)
    playable = np.zeros((STAGES, BUCKETS, OPTIONS), bool)
    playable[0::2, :, : RAISE + 1] = True
    playable[1::2] = baseline.sensible
    gains[~playable[rows.stage[: rows.count]]] = -np.inf
    shares: Shares = np.exp((gains - gains.max(axis=2, keepdims=True)) / np.float32(softness))
    shares /= shares.sum(axis=2, keepdims=True)
    return shares


def _to_parts(shares: Shares, step: int = 1) -> NDArray[np.uint8]:
    """Round shares to multiples of `step` parts that still add up."""
    running = shares.cumsum(axis=2)
    steps = np.rint(running * (PARTS // step / running[..., -1:])).astype(np.uint8)
    parts: NDArray[np.uint8] = np.diff(steps * step, axis=2, prepend=np.uint8(0))
    return parts


def train(game: Game, hands: int, seed: int, progress: Callable[[int, int], None]) -> Baseline:
    """A baseline learned from that many hands. `progress` is told how many are played."""
    baseline = sort_hands(game)
    rows = _Rows()
    starts = _starts(game)
    # One table in six is loose: real games are, and limped many-way pots need a strategy too.
    slips = np.array([human_slips()] * 5 + [human_slips(loose_entry=0.3, limping=0.5)])
    tallies = np.zeros((ROWS, BUCKETS, OPTIONS + 1), np.float32)
    average = np.zeros((ROWS, BUCKETS, OPTIONS), np.float32)
    visits = np.zeros(SITUATIONS, np.int64)
    played = 0
    while played < hands:
        epoch = min(max(played // 60, 5_000), max(hands // 400, 5_000), hands - played)
        cooled = min(2 * played / hands, 1) ** 0.5
        softness = _FIRST_SOFTNESS * (_LAST_SOFTNESS / _FIRST_SOFTNESS) ** cooled
        baseline.row[:] = rows.grow(visits)
        shares = _respond(baseline, rows, tallies, softness)
        baseline.parts[: rows.count] = _to_parts(shares)
        if played + epoch > hands / 2:
            average[: rows.count] += shares * epoch
        tallies[: rows.count] *= (played / (played + epoch)) ** _RECENCY
        play_hands(
            baseline, starts, slips, rows.parent, tallies, visits, epoch, branch(seed, played)
        )
        played += epoch
        progress(played, hands)
    final = average[: rows.count]
    final[final < _LEAST_SHARE * final.sum(axis=2, keepdims=True)] = 0
    # Steps of 5% lose nothing that the noise has not, and halve the file.
    baseline.parts[: rows.count] = _to_parts(final, step=5)
    return baseline
