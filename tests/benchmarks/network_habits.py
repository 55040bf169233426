"""Habits planted in one seat: what each really costs, and what the networks price it at.

The habits are blind to their cost, and so are no style that the networks were trained on.
"""

from typing import NamedTuple

import numba
import numpy as np

from analysis.engine.card_tables import next_draw, own_halfs_worth, plan_draw, worth_both_ways
from analysis.engine.evaluation import NOTHING, OWN, evaluate
from analysis.engine.playing import Choices, choose, results_at, take_all
from analysis.engine.prospects import new_prospects
from analysis.engine.styles import TENDENCIES
from analysis.engine.tells import tells_at
from analysis.kernels.seeds import branch, fraction
from analysis.kernels.shapes import count_bits, pick
from analysis.kernels.table import (
    DRAWING,
    MAX_SEATS,
    OPTIONS,
    OVER,
    RAISE,
    allowed,
    decision_seed,
    most_chips,
    stage_from_the_end,
)
from analysis.opponents.fitting import fit_style
from analysis.opponents.public_actions import Actions
from tests.benchmarks.network_exams import dealt, per_100
from tests.benchmarks.players import HABITS, SOFT
from tests.benchmarks.rule_of_thumb import notes_for, rule_bet, rule_hold

_HANDS_READ = 1_250


class Field(NamedTuple):
    # The opponents' slips, and whether all six go by rules of thumb.
    slips: dict
    by_rules: bool = False


FIELDS = {"sound": Field({}), "soft": Field(SOFT), "rules of thumb": Field({}, by_rules=True)}


@numba.njit
def _by_rules(notes, tables, options, holds):
    for at in range(len(tables)):
        table = tables[at]
        if table.phase == DRAWING:
            holds[at] = rule_hold(notes, table)
            options[at] = count_bits(table.cards[table.turn] & ~holds[at])
        else:
            options[at] = allowed(table, rule_bet(notes, table))


@numba.njit
def _next_best_hold(cards, table, hold):
    """The best hold of the same size that is clearly worse, if there is one."""
    hand, prospects = table.cards[table.turn], new_prospects()
    plan_draw(cards, table, np.zeros(OPTIONS, np.int64), prospects)

    def worth_of(kept):
        if table.board:
            return worth_both_ways(cards, table, hand, kept, prospects)
        return own_halfs_worth(cards, hand, kept, next_draw(table))

    found, best, most = hold, -1.0, worth_of(hold) - 0.01
    for positions in range(1, 2**cards.hand_size - 1):
        other = pick(table.cards[table.turn], positions)
        worth = worth_of(other)
        if count_bits(other) == count_bits(hold) and best < worth < most:
            found, best = other, worth
    return found


@numba.njit
def _slip(cards, slips, tables, seeds, where, best, options, holds, chips):
    for at in np.flatnonzero(where):
        table = tables[at]
        meant = options[at] if table.phase == DRAWING else min(options[at], RAISE)
        taken, chance = slips[stage_from_the_end(table), meant]
        if fraction(branch(decision_seed(table, seeds[at]), -9)) >= chance:
            continue
        if table.phase != DRAWING and taken == meant:
            chips[at] = most_chips(table)
        elif table.phase != DRAWING:
            options[at] = allowed(table, int(taken))
        elif taken == meant:
            holds[at] = _next_best_hold(cards, table, holds[at])
        else:
            options[at], holds[at] = int(taken), best[at, int(taken)]


def _slipped(committee, slips, tables, seeds, where, found, choices):
    by_stage, choices = np.zeros((7, OPTIONS, 2)), Choices(*map(np.copy, choices))
    for place, slip in slips.items():
        by_stage[place] = slip
    _slip(committee.cards, by_stage, tables, seeds, where, found.holds, *choices)
    return choices


def _play(committee, field, habit, deal, reads=None, watch=None):
    """The hero's results, and the prices of their plays. A hand stops when the hero folds."""
    tables, seeds, heroes = deal
    tables, prices = tables.copy(), np.zeros(len(seeds))
    while len(
        active := np.flatnonzero((tables["phase"] != OVER) & (tables["live"] >> heroes & 1 > 0))
    ):
        some, own_seeds = tables[active], seeds[active]
        found, is_hero = evaluate(committee, some), some["turn"] == heroes[active]
        choices = choose(found, some, own_seeds)
        if field.by_rules:
            _by_rules(notes_for(committee.game), some, *choices[:2])
        choices = _slipped(committee, field.slips, some, own_seeds, ~is_hero, found, choices)
        if watch:
            watch(active, some, is_hero, found, choices)
        choices = _slipped(committee, habit, some, own_seeds, is_hero, found, choices)
        if reads is not None:
            mine = Choices(*(each[is_hero] for each in choices))
            prices[active[is_hero]] += _prices(committee, some[is_hero], reads, mine)
        take_all(some, choices, own_seeds)
        tables[active] = some
    return results_at(committee.cards, tables)[np.arange(len(seeds)), heroes], prices


def _prices(committee, tables, read, choices):
    drawing, reads = tables["phase"] == DRAWING, np.tile(read, (len(tables), MAX_SEATS, 1))
    own = np.where(drawing, choices.holds, np.where(choices.chips, choices.chips, NOTHING))
    found = evaluate(committee, tables, reads, own)
    values = found.read.values
    made = values[np.arange(len(tables)), np.where(own != NOTHING, OWN, choices.options)]
    return np.nansum((found.shares * values)[:, :OPTIONS], axis=1) - made


def read_of(committee, field, seats, *money):
    """Of the opponents as a group, from their actions alone."""
    seen = []

    def watch(_, some, is_hero, __, choices):
        moves = np.where(some["phase"] == DRAWING, choices.options, choices.options.clip(max=RAISE))
        seen.append((some[~is_hero], moves[~is_hero]))

    deal = dealt(committee.game, seats, range(-_HANDS_READ * seats, 0), *money)
    _play(committee, field, {}, [each[:: seats + 1] for each in deal], watch=watch)
    tables, taken = map(np.concatenate, zip(*seen, strict=True))
    tells = tells_at(committee.cards, committee.survey.tells, tables)
    actions = Actions(tells, taken, 2 * tables["street"] + (tables["phase"] == DRAWING), [])
    leans = fit_style(committee.survey, actions, range(len(taken))).style
    return np.array(leans or [0] * TENDENCIES, np.float32)


def costs_and_prices(committee, field, deals, seats=6, money=(), habits=HABITS):
    """By habit, those two, and deal: per 100 hands. `money` is the betting and the stack."""
    field, deal = FIELDS[field], dealt(committee.game, seats, deals, *money)
    read = read_of(committee, field, seats, *money)
    shows = np.zeros((len(habits), len(deal[0])), bool)

    def watch(active, some, is_hero, found, choices):
        for at, habit in enumerate(habits.values()):
            slipped = _slipped(committee, habit, some, deal[1][active], is_hero, found, choices)
            shows[at, active] |= np.not_equal(slipped, choices).any(axis=0)

    without = np.array(_play(committee, field, {}, deal, read, watch))
    found = np.zeros((len(habits), *without.shape))
    for at, habit in enumerate(habits.values()):
        # The other hands would go just as they did.
        again = _play(committee, field, habit, [each[shows[at]] for each in deal], read)
        found[at][:, shows[at]] = (again - without[:, shows[at]]) * [[-1], [1]]
    return np.array([[per_100(each, seats) for each in pair] for pair in found])
