"""What a committee of networks is held against: an independent solve, rivals, and play-outs."""

import json
import lzma
from functools import cache
from typing import NamedTuple

import numba
import numpy as np

from analysis.engine import playing
from analysis.engine.evaluation import NO_HOLD, OWN_HOLD, evaluate
from analysis.engine.playing import Choices, deal_all, play_out, results_at, take_all
from analysis.engine.styles import TENDENCIES
from analysis.engine.training.calibration import played_out, trials_in
from analysis.kernels.records import new_record, new_records
from analysis.kernels.seeds import branch
from analysis.kernels.table import (
    DRAWING,
    MAX_SEATS,
    OPTIONS,
    OVER,
    STAGES,
    Table,
    blinds_table,
    give,
)
from analysis.poker.cards import to_mask
from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.review.decision import STRAY
from analysis.strategy.baseline import choose, hold_for
from analysis.strategy.shipped import load_baseline
from analysis.strategy.tables import table_path
from analysis.strategy.walk import opening_table, option_of, walk
from tests.benchmarks.second_opinion import CLEAR_ERROR, FOLDER, HARMLESS, _losses
from tests.samples import replayed, texts_in

# A fault must lose this share of the pot for every member, by stage, in a play that is this rare.
MARGINS, RARE = np.array([0.01, 0.01, 0.01, 0.01, 0.02, 0.03, 0.03]), 0.1
MISTAKE = 0.3


class Played(NamedTuple):
    """A hero's decisions in some hands."""

    hands: int
    tables: np.ndarray
    holds: np.ndarray
    taken: np.ndarray


def decisions_in(replays, hero="Hero"):
    tables, holds, taken = [], [], []
    for replay in replays:
        table, seat = opening_table(replay.hand, Rake()), replay.hand.players.index(hero)
        for _, action in walk(replay, table):
            if action.player == hero:
                give(table, seat, to_mask(replay.holdings[hero].by_street[action.street]))
                tables.append(new_record(Table, table))
                thrown, drawing = to_mask(action.thrown or ()), action.move is Move.DRAW
                holds.append(table.cards[seat] & ~thrown if drawing else NO_HOLD)
                taken.append(OWN_HOLD if drawing else option_of(action))
                table.thrown[seat] |= thrown
    return Played(len(replays), new_records(Table, tables), np.array(holds), np.array(taken))


@cache
def played_in(path):
    return decisions_in([*map(replayed, texts_in(lzma.decompress(path.read_bytes()).decode()))])


def losses_of(committee, played):
    """Each decision's loss, and whether it is a fault."""
    found = evaluate(committee, played.tables, own_holds=played.holds)
    gains = np.nan_to_num(found.gains_by_member(played.taken), nan=-np.inf)
    best, each = gains.mean(axis=0).argmax(axis=1), np.arange(len(played.taken))
    margin = MARGINS[found.stage] * 2 * (found.scale - 1)
    is_fault = (gains[:, each, best].min(axis=0) > margin) & (
        found.shares[each, played.taken] < RARE
    )
    return gains[:, each, best].mean(axis=0), is_fault


class Agreement(NamedTuple):
    false_mistakes_per_100: float
    # Of the clear errors, and of those before a hand's first slip.
    flagged: float
    first_flagged: float
    first_priced_well: float


def agreement(committee, name):
    played = played_in(FOLDER / f"{name}.txt.xz")
    rows = json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))
    loss, is_fault = losses_of(committee, played)
    by_class, real = np.array([_losses(taken, options) for *_, taken, options in rows]).T
    slipped, is_first = set(), []
    for hand, *_, taken, options in rows:
        is_first.append(hand not in slipped)
        if options[str(taken)][0] < STRAY:
            slipped.add(hand)
    clear = np.minimum(by_class, real) >= CLEAR_ERROR
    first, is_near = clear & is_first, abs(loss - real) <= np.maximum(real / 4, 0.1)
    false = (is_fault & (loss >= MISTAKE) & (real < HARMLESS)).sum()
    shares = (is_fault[clear], is_fault[first], is_near[first])
    return Agreement(100 * false / played.hands, *(s.mean() if len(s) else np.nan for s in shares))


def six_handed_mistakes_per_100(committee):
    played = played_in(FOLDER.with_name("six-handed") / f"{committee.game.id}.txt.xz")
    loss, is_fault = losses_of(committee, played)
    return 100 * (is_fault & (loss >= MISTAKE)).sum() / played.hands


@numba.njit
def _by_the_table(baseline, tables, heroes, seeds, options, holds):
    for at in range(len(tables)):
        table = tables[at]
        if table.turn != heroes[at]:
            options[at] = choose(baseline, table, seeds[at])
            if table.phase == DRAWING:
                cards, shape = table.cards[table.turn], table.shapes[table.turn]
                holds[at] = hold_for(baseline, cards, shape, table.street, options[at])


def _dealt(game, seats, deals):
    """Each deal once for every seat of the hero's. Returns the tables, seeds and those seats."""
    seeds = np.repeat([branch(7, at) for at in deals], seats)
    tables = np.repeat(new_records(Table, [blinds_table(game.deal, [1000] * seats)]), len(seeds))
    deal_all(game.cards, tables, seeds)
    return tables, seeds, np.tile(np.arange(seats), len(deals))


def _per_100(of_hands, seats):
    return 100 * of_hands.reshape(-1, seats).mean(axis=1)


def wins_against_self_play(committee, seats, deals):
    """Per 100 hands, by deal. `deals` is a range of numbers."""
    baseline = load_baseline(table_path(committee.game))
    tables, seeds, heroes = _dealt(committee.game, seats, deals)
    while len(
        active := np.flatnonzero((tables["phase"] != OVER) & (tables["live"] >> heroes & 1 > 0))
    ):
        some, is_hero = tables[active], tables["turn"][active] == heroes[active]
        choices = Choices(*np.zeros((2, len(active)), np.int64))
        _by_the_table(baseline, some, heroes[active], seeds[active], *choices)
        own = playing.choose(committee, some[is_hero], seeds[active][is_hero])
        choices.options[is_hero], choices.holds[is_hero] = own
        take_all(some, choices, seeds[active])
        tables[active] = some
    return _per_100(results_at(committee.cards, tables)[np.arange(len(seeds)), heroes], seats)


def deviations(committee, seats, hands, deals=1_000):
    """By hand and stage: the gain of one change, chosen on one set and measured on the other."""
    opening, gains = (
        blinds_table(committee.game.deal, [1000] * seats),
        np.zeros((len(hands), STAGES)),
    )
    for at, hand in enumerate(hands):
        for step, trial in enumerate(trials_in(committee, opening, hand, deals=deals)):
            found = evaluate(committee, trial.table)
            # Drawing four or five is left out, since it never gained and is slow to play out.
            options = np.flatnonzero(np.isfinite(found.values()[0, :4]))
            shares = found.shares[0, options] / found.shares[0, options].sum()
            values = played_out(committee, trial, options, branch(hand, step))
            both_ways = values[[1, 0], values.argmax(axis=1)].mean()
            gains[at, found.stage[0]] += both_ways - values.mean(axis=0) @ shares
    return gains


def habit_costs(committee, habits, deals, seats=6):
    """For each tendency and lean, per 100 hands and by deal: what it costs, and its price."""
    dealt, seeds, heroes = _dealt(committee.game, seats, deals)
    each = np.arange(len(seeds))
    sound = play_out(committee, dealt.copy(), seeds)[each, heroes]
    for tendency, lean in habits:
        styles, priced = np.zeros((len(seeds), MAX_SEATS, TENDENCIES), np.float32), 0.0 * sound
        styles[each, heroes, tendency] = lean

        def price(active, some, choices, priced=priced):
            is_hero = some["turn"] == heroes[active]
            found = evaluate(committee, some[is_hero])
            values = np.nan_to_num(found.values()[:, :OPTIONS])
            made = values[np.arange(len(values)), choices.options[is_hero]]
            priced[active[is_hero]] += (found.shares[:, :OPTIONS] * values).sum(axis=1) - made

        weak = play_out(committee, dealt.copy(), seeds, styles, price)[each, heroes]
        yield _per_100(sound - weak, seats), _per_100(priced, seats)
