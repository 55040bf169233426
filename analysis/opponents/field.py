"""Fit the opponents' tendencies to what they did and showed.

Their cards are mostly hidden, so the fit alternates two steps (expectation-maximisation): weigh the
buckets that each opponent may have held under the present tendencies, then set each tendency to
the slips that those weights imply. A prior keeps a small sample near the usual style.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import Floats
from analysis.kernels.shapes import shape_of
from analysis.kernels.table import MAX_DRAWS, MAX_ROUNDS, OPTIONS, PAT, STAGES
from analysis.opponents.ranges import LEAST_LIKELIHOOD, equivalent_options
from analysis.poker.cards import to_mask
from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.strategy.baseline import BARRED, BUCKETS, PARTS, Baseline, row_of
from analysis.strategy.situations import stage_of
from analysis.strategy.slips import kind_of
from analysis.strategy.tendencies import (
    COSTLINESS,
    NO_TENDENCY,
    TENDENCIES,
    USUAL,
    Leaning,
    Style,
    tendency_numbers,
)
from analysis.strategy.walk import opening_table, option_of, walk, why_unpriced

_STEPS = BARRED + 1
# The prior's standard deviations, of a lean and of a care.
_PRIOR_SPREAD = np.array([1.5, 2.5])
_MOST_CYCLES, _SETTLED = 15, 0.03
_LONGEST_LEAP = 12
# With fewer, a share would reflect the prior more than these players.
_FEWEST_CHANCES = 15
# The baseline has not seen the rarest draws, and a shown hand must never be impossible.
_RAREST_DRAW = 1e-6


class Turn(NamedTuple):
    row: int
    stage: int
    stood_pat: bool
    # As bits, the options that come to what was seen.
    seen: int


class Line(NamedTuple):
    """One opponent's actions in one hand."""

    turns: tuple[Turn, ...]
    cards_drawn: tuple[int, ...]
    # The bucket of the hand shown down.
    shown: int | None


def opponents_lines(replay: Replay, hero: str, baseline: Baseline) -> list[Line]:
    hand = replay.hand
    if why_unpriced(hand, baseline):
        return []
    table = opening_table(hand, Rake())
    turns: dict[str, list[Turn]] = {}
    draws: dict[str, list[int]] = {}
    for _, action in walk(replay, table):
        if action.move is Move.RESHUFFLE or action.player == hero:
            continue
        if action.move is Move.DRAW:
            draws.setdefault(action.player, []).append(action.cards_drawn)
        if not action.away:
            row, stood_pat = row_of(baseline, table), table.drew[table.turn] <= PAT
            seen = equivalent_options(table, option_of(action))
            turn = Turn(int(row), stage_of(table), bool(stood_pat), seen)
            turns.setdefault(action.player, []).append(turn)
    # A hand shown by choice is no fair sample, nor is the winner's if the loser's stays hidden.
    fair = all(
        len(hand.shown.get(p, ())) == hand.game.cards for p in replay.at_showdown if p != hero
    )
    lines = []
    for player, taken in turns.items():
        drawn, shown = tuple(draws.get(player, ())), None
        if fair and player in replay.at_showdown and len(drawn) == hand.game.draws:
            shown = int(baseline.bucket[shape_of(to_mask(hand.shown[player])), len(drawn)])
        lines.append(Line(tuple(taken), drawn, shown))
    return lines


class Field(NamedTuple):
    style: Style
    # By tendency: the share of its chances that these opponents took, where they had enough.
    shares: dict[str, float]


def _totals(groups: NDArray[np.int64], amounts: Floats, size: int = 0) -> Floats:
    return np.bincount(groups.ravel(), amounts.ravel(), size).astype(np.float64, copy=False)


class _Evidence:
    """Lines, arranged so that both steps are a few array operations."""

    def __init__(self, baseline: Baseline, lines: Sequence[Line]) -> None:
        counted = Counter(lines)
        # In order, so that the sums do not depend on the order of the hands.
        distinct = sorted(counted, key=lambda line: (line[:2], line.shown or 0))
        self._repeats = np.array([counted[line] for line in distinct])
        self._changes = baseline.changes.astype(np.float64) + _RAREST_DRAW
        self._dealt = baseline.dealt

        turns = sorted({turn for line in distinct for turn in line.turns})
        number = {turn: at for at, turn in enumerate(turns)}
        self._line, self._round, self._turn = np.array(
            [(at, t.stage >> 1, number[t]) for at, line in enumerate(distinct) for t in line.turns]
        ).T
        self._shown = np.ones((len(distinct), BUCKETS))
        drawn = np.full((len(distinct), MAX_DRAWS), -1)
        for at, line in enumerate(distinct):
            drawn[at, : len(line.cards_drawn)] = line.cards_drawn
            if line.shown is not None:
                self._shown[at] = np.arange(BUCKETS) == line.shown
        self._draws = [
            (street, count, np.flatnonzero(drawn[:, street] == count))
            for street in range(MAX_DRAWS)
            for count in range(OPTIONS)
        ]

        # A choice is a turn, a bucket and an option meant. Most are alike in all that matters.
        row, stage, stood_pat, seen = np.array(turns).T
        turn, bucket, meant = np.nonzero(baseline.parts[row])
        self._cell, self._cells = turn * BUCKETS + bucket, len(turns) * BUCKETS
        self._share = baseline.parts[row[turn], bucket, meant] / PARTS
        holdings = product(range(STAGES), range(BUCKETS), (False, True))
        kinds = np.array([kind_of(baseline, *holding) for holding in holdings])
        kind = kinds.reshape(STAGES, BUCKETS, 2)[stage[turn], bucket, stood_pat[turn]]
        regrets = baseline.regret[row[turn], bucket]
        facts = (stage[turn], kind, meant, seen[turn], *regrets.T)
        key = np.ravel_multi_index(facts, [int(fact.max()) + 1 for fact in facts])
        _, first, self._choice = np.unique(key, return_index=True, return_inverse=True)
        tendency = tendency_numbers()[stage[turn][first], kind[first], meant[first]]
        tendency[regrets[first] == BARRED] = NO_TENDENCY
        self._slip = tendency * _STEPS + regrets[first]
        self._meant = meant[first, None] == np.arange(OPTIONS)
        self._seen = seen[turn][first, None] >> np.arange(OPTIONS) & 1

    def count_slips(self, leanings: Floats) -> tuple[Floats, Floats]:
        """By tendency and regret: how often the slip was probably made, and passed up."""
        odds = np.exp(leanings[:, :1] - leanings[:, 1:] * COSTLINESS)
        chances = np.append(odds, np.zeros(_STEPS))[self._slip] + self._meant
        chances *= self._seen / chances.sum(axis=1, keepdims=True)
        fitting = self._share * chances.sum(axis=1)[self._choice]
        likelihood = _totals(self._cell, fitting, self._cells) + LEAST_LIKELIHOOD
        held = self._weigh_buckets(likelihood.reshape(-1, BUCKETS)).ravel() / likelihood
        made = _totals(self._choice, held[self._cell] * self._share)[:, None] * chances
        kept = np.repeat(made[self._meant], OPTIONS)
        size = (NO_TENDENCY + 1) * _STEPS
        slipped, passed = (_totals(self._slip, n, size) for n in (made, kept))
        return slipped.reshape(-1, _STEPS)[:-1], passed.reshape(-1, _STEPS)[:-1]

    def _weigh_buckets(self, likelihood: Floats) -> Floats:
        """By turn: how many of those who took it held each bucket, given all that they did."""
        cells = (self._line * MAX_ROUNDS + self._round)[:, None] * BUCKETS + np.arange(BUCKETS)
        fits = np.exp(_totals(cells, np.log(likelihood)[self._turn], self._shown.size * MAX_ROUNDS))
        fits = fits.reshape(-1, MAX_ROUNDS, BUCKETS)
        fits[:, -1] *= self._shown
        so_far, to_come = fits.copy(), np.ones_like(fits)
        so_far[:, 0] *= self._dealt
        for street, count, lines in self._draws:
            so_far[lines, street + 1] *= so_far[lines, street] @ self._changes[street, count]
        for street, count, lines in reversed(self._draws):
            later = to_come[lines, street + 1] * fits[lines, street + 1]
            to_come[lines, street] = later @ self._changes[street, count].T
        held = (so_far * to_come)[self._line, self._round]
        held *= (self._repeats[self._line] / held.sum(axis=1))[:, None]
        cells = self._turn[:, None] * BUCKETS + np.arange(BUCKETS)
        return _totals(cells, held, self._cells)


def _leanings_for(slipped: Floats, passed: Floats, leanings: Floats) -> Floats:
    """One logistic regression for each tendency, by Newton's method."""
    design = np.array([np.ones(_STEPS), -COSTLINESS])
    for _ in range(8):
        chance = 1 / (1 + np.exp(-leanings @ design))
        slope = (slipped - (slipped + passed) * chance) @ design.T
        slope -= (leanings - USUAL) / _PRIOR_SPREAD**2
        spread = (slipped + passed) * chance * (1 - chance)
        curve = np.einsum("ts,is,js->tij", spread, design, design) + np.diag(_PRIOR_SPREAD**-2)
        step = np.linalg.solve(curve, slope[..., None])[..., 0]
        leanings = leanings + step / np.maximum(abs(step).max(axis=1, keepdims=True), 1)
    return leanings


def fit_field(baseline: Baseline, lines: Sequence[Line]) -> Field:
    if not lines:
        return Field(USUAL, {})
    evidence = _Evidence(baseline, lines)

    def improve(leanings: Floats) -> Floats:
        return _leanings_for(*evidence.count_slips(leanings), leanings)

    leanings = improve(np.array(USUAL, float))
    for _ in range(_MOST_CYCLES):
        # The two steps alone creep, so each pair is extrapolated (Varadhan and Roland's SQUAREM).
        once = improve(leanings)
        move, bend = once - leanings, improve(once) - 2 * once + leanings
        leap = np.linalg.norm(move, axis=1) / (np.linalg.norm(bend, axis=1) + 1e-12)
        leap = leap.clip(1, _LONGEST_LEAP)[:, None]
        earlier, leanings = leanings, improve(leanings + 2 * leap * move + leap**2 * bend)
        if abs(leanings - earlier).max() < _SETTLED:
            break
    slipped, passed = (counts.sum(axis=1).tolist() for counts in evidence.count_slips(leanings))
    return Field(
        tuple(Leaning(*pair) for pair in leanings.round(2).tolist()),
        {
            tendency.id: round(made / (made + kept), 3)
            for tendency, made, kept in zip(TENDENCIES, slipped, passed, strict=True)
            if made + kept >= _FEWEST_CHANCES
        },
    )
