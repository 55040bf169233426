"""Measure what finished networks imply: the tells of a style, its habits, and a deal's worth."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, is_made, is_strong, worths_in_round
from analysis.engine.evaluation import evaluate
from analysis.engine.habits import HabitSpots, chances_and_takings, style_terms
from analysis.engine.networks import DEAL_DEPTHS, Committee, Survey
from analysis.engine.playing import (
    Choices,
    choose,
    deal_all,
    play_out,
    played_shares,
    results_at,
    take_all,
)
from analysis.engine.styles import TENDENCIES, random_styles, would_bluff
from analysis.engine.tells import shown_classes
from analysis.engine.training.learning import TellsLearner
from analysis.engine.training.openings import opening_tables
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import Records
from analysis.kernels.shapes import all_hands
from analysis.kernels.table import (
    DRAWING,
    MAX_ROUNDS,
    MAX_SEATS,
    OPTIONS,
    OVER,
    RAISE,
    STAGES,
    TABLE,
    Table,
    blinds_table,
    owed,
)
from analysis.poker.games import Betting
from analysis.strategy.holds import Ints

_HANDS_AT_ONCE, _SOUND_SEATS = 10_000, 0.2
# Starting hands are sorted into this many classes, which are smallest among the best.
_DEAL_CLASSES = 32
_STYLES_TRIED, _SPOTS_TRIED = 500, 8_000


def surveyed(committee: Committee, hands: int, seed: int) -> Committee:
    """Returns the committee with its `Survey`.

    One member plays the hands, which is twice as quick and plays much the same.
    """
    one, random = replace(committee, members=committee.members[:1]), np.random.default_rng(seed)
    rounds = -(-hands // _HANDS_AT_ONCE)
    openings = np.asarray(opening_tables(committee.game, committee.bettings, hands // rounds, seed))
    learner = TellsLearner(committee.cards, seed)
    for done in range(rounds):
        tables, taken, styles = _choices_of_weak_players(one, openings.copy(), random)
        order = random.permutation(len(tables))
        learner.learn(tables[order], taken[order], styles[order], done / rounds, 1 / rounds)
    spots = random.permutation(tables[tables["phase"] != OVER])[:_SPOTS_TRIED]
    survey = Survey(
        learner.network(),
        *_habits(committee, spots, random),
        *_deal_values(one, max(hands // 20, 100), random),
    )
    return replace(committee, survey=survey)


def _choices_of_weak_players(
    committee: Committee, tables: NDArray[np.void], random: np.random.Generator
) -> tuple[NDArray[np.void], Ints, NDArray[np.float32]]:
    """Plays the tables out.

    Returns the table, the choice and the style for each action and shown hand.
    """
    seeds = random.integers(2**62, size=len(tables))
    styles = random_styles(random, len(tables), MAX_SEATS)
    styles[random.random(styles.shape[:2]) < _SOUND_SEATS] = 0
    seen = []

    def record(active: Ints, some: Records[Table], choices: Choices) -> None:
        kept = np.array(some)
        moves = np.where(kept["phase"] == DRAWING, choices.options, choices.options.clip(max=RAISE))
        seen.append((kept, moves, styles[active, kept["turn"]]))

    deal_all(committee.game.cards, tables, seeds)
    play_out(committee, tables, seeds, styles, record)
    for seat in range(MAX_SEATS):
        shows = (tables["live"] >> seat & 1 > 0) & (np.bitwise_count(tables["live"]) > 1)
        ends = tables[shows]
        ends["turn"] = seat
        seen.append(
            (ends, shown_classes(committee.cards, ends["shapes"][:, seat]), styles[shows, seat])
        )
    choices, taken, their_styles = map(np.concatenate, zip(*seen, strict=True))
    return choices, taken, their_styles


@kernel
def _flags(cards: CardTables, tables: Records[Table]) -> NDArray[np.bool_]:
    flags = np.zeros((4, len(tables)), np.bool_)
    for at in range(len(tables)):
        table = tables[at]
        flags[0, at], flags[1, at] = owed(table) > 0, is_made(cards, table)
        flags[2, at] = is_strong(cards, table)
        flags[3, at] = would_bluff(cards, table)
    return flags


def _by_move(shares: Floats | NDArray[np.float32], stage: Ints) -> Floats:
    """Returns the shares with all bet sizes merged into RAISE."""
    moves, betting = shares.astype(np.float64), stage & 1 == 0
    moves[betting, RAISE] = moves[betting, RAISE:].sum(axis=1)
    moves[betting, RAISE + 1 :] = 0
    return moves


def _habits(
    committee: Committee, tables: NDArray[np.void], random: np.random.Generator
) -> tuple[Floats, Floats]:
    """Returns `Survey.habit_weights` and `Survey.habit_chances`."""
    found = evaluate(committee, tables)
    facing, made, strong, bluffs = _flags(committee.cards, tables)
    # A single draw counts as the last of three.
    stage = found.stage + 2 * (MAX_ROUNDS - committee.game.deal.rounds) * (found.stage > 0)
    spots = HabitSpots(stage, facing, made, strong, bluffs, found.natural_draw)
    sound = _by_move(found.shares[:, :OPTIONS], stage)
    styles, shares = random_styles(random, min(_STYLES_TRIED, len(tables))), []
    for style in styles:
        at_every_seat = np.broadcast_to(style, (len(tables), MAX_SEATS, TENDENCIES)).copy()
        played = _by_move(played_shares(found, tables, at_every_seat), stage)
        chances, takings = chances_and_takings(spots, sound, played)
        shares.append(takings.sum(axis=1) / (chances.sum(axis=1) + 1e-9))
    clipped = np.clip(shares, 0.01, 0.99)
    terms = style_terms(styles.astype(np.float64))
    weights = np.linalg.lstsq(terms, np.log(clipped / (1 - clipped)))[0]
    by_stage = found.stage[:, None] == np.arange(STAGES)
    return weights, chances @ by_stage / np.maximum(by_stage.sum(axis=0), 1)


def _deal_values(
    committee: Committee, hands: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """Returns `Survey.deal_bounds` and `deal_values`. A hand is valued at its seat's first turn."""
    cards, game = committee.cards, committee.game
    worths = worths_in_round(cards, all_hands(game.cards).copy(), 0)
    bounds = np.quantile(worths, 1 - np.linspace(1, 0, _DEAL_CLASSES + 1)[1:-1] ** 2).astype(int)
    dealt = np.bincount(bounds.searchsorted(worths), minlength=_DEAL_CLASSES) / len(worths)
    kinds = [(committee.bettings[0], depth) for depth in DEAL_DEPTHS] if cards.has_sizes else []
    if Betting.LIMIT in committee.bettings:
        kinds.append((Betting.LIMIT, DEAL_DEPTHS[-1]))
    values = np.zeros((len(kinds), MAX_SEATS + 1, MAX_SEATS, _DEAL_CLASSES))
    for (kind, (betting, depth)), seats in product(enumerate(kinds), range(2, MAX_SEATS + 1)):
        tables = np.zeros(hands, TABLE)
        tables[:] = blinds_table(game.deal, [10 * depth] * seats, betting=betting)
        seeds = random.integers(2**62, size=hands)
        deal_all(game.cards, tables, seeds)
        held, worth = tables["cards"].copy(), np.full((hands, MAX_SEATS), np.nan)
        for _ in range(seats):
            active = np.flatnonzero(tables["phase"] != OVER)
            some, turn = tables[active], tables["turn"][active]
            found = evaluate(committee, some)
            paid = some["paid"][np.arange(len(some)), turn] / some["unit"]
            worth[active, turn] = np.nansum(found.shares * found.sound.values, axis=1) - paid
            take_all(some, choose(found, some, seeds[active]), seeds[active])
            tables[active] = some
        walks = np.flatnonzero(np.isnan(worth[:, :seats]).any(axis=1))
        worth[walks] = np.where(
            np.isnan(worth[walks]), results_at(cards, tables[walks]), worth[walks]
        )
        for seat in range(seats):
            classes = bounds.searchsorted(worths_in_round(cards, held[:, seat].copy(), 0))
            counts = np.bincount(classes, minlength=_DEAL_CLASSES)
            means = np.bincount(classes, worth[:, seat], _DEAL_CLASSES) / np.maximum(counts, 1)
            means = np.interp(range(_DEAL_CLASSES), np.flatnonzero(counts), means[counts > 0])
            values[kind, seats, seat] = means - means @ dealt
    return bounds, values
