"""Habits to plant where a solve looks ahead: what each really costs, and what a review says."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.engine.shipped import shipped_model
from analysis.engine.simulation import HandInPlay, SimulatedTable
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OVER,
    RAISE,
    chips_for,
    most_chips,
    owed,
    stage_of,
)
from analysis.margins import Z95
from analysis.poker.cards import to_mask
from analysis.poker.games import GAMES, Betting
from analysis.poker.replay import replay
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.lookahead import errors_of
from analysis.strategy.lookahead import line as lines
from analysis.strategy.lookahead.classes import best_hold
from analysis.strategy.lookahead.real_hand import RealHand
from analysis.strategy.lookahead.slipping import shares_with
from analysis.strategy.lookahead.tree import Choice
from analysis.strategy.slips import SOUND
from tests.analysis.lookahead_deals import (
    Habit,
    dealt,
    following,
    new_line,
    next_best_hold,
    option_results,
    play,
)


class Setting(NamedTuple):
    game: str
    betting: Betting
    seats: int
    # In big blinds.
    stack: int = 100

    @property
    def model(self):
        return shipped_model(GAMES[self.game], self.betting)

    def __str__(self):
        return f"{self.game}, {self.betting}, {self.seats} players"


def keep_more_solves():
    lines._solved = lru_cache(3_000)(lines._solved.__wrapped__)


def _betting(meant, taken, rounds):
    def instead(line, choice):
        table = line.table
        if table.phase == DRAWING or choice.code not in meant or not rounds(table):
            return None
        if taken == CALL:
            return Choice(CALL, owed(table))
        return next((each for each in line.standard if each.code == taken), None)

    return instead


def _drawing(extra):
    def instead(line, choice):
        count = choice.code + extra
        fits = line.table.phase == DRAWING and 0 <= count <= 3 and (extra or count)
        return Choice(count) if fits else None

    return instead


def _wrong_size(line, choice):
    """Without a limit always all-in, and else the least."""
    table = line.table
    if table.phase == DRAWING or choice.code != RAISE:
        return None
    chips = most_chips(table) if table.pot_share > 1 else chips_for(table, RAISE)
    return Choice(RAISE, chips) if chips != choice.chips else None


def _still_drawing(line):
    natural, street = line.model.classes.natural, line.table.street
    return natural[min(street, len(natural) - 1)] > 0


def _first(table):
    return table.street == 0


def _later(table):
    return table.street > 0


def _last(table):
    return table.street == table.last_round


def _between(table):
    return _later(table) and not _last(table)


HABITS = {
    "chasing": Habit(1, _betting([FOLD], CALL, _between), _still_drawing),
    "over-drawing": Habit(1 / 3, _drawing(1)),
    "under-drawing": Habit(1 / 3, _drawing(-1)),
    "wrong-hold": Habit(1 / 3, _drawing(0), holds_wrong=True),
    "loose-entry": Habit(0.3, _betting([FOLD], CALL, _first)),
    "tight-entry": Habit(0.3, _betting([CALL, RAISE], FOLD, _first)),
    "limping": Habit(0.6, _betting([RAISE], CALL, _first)),
    "paying-off": Habit(1, _betting([FOLD], CALL, _last)),
    "over-folding": Habit(0.3, _betting([CALL], FOLD, _later)),
    "missed-value": Habit(0.6, _betting([RAISE], CALL, _later)),
    "over-betting": Habit(0.3, _betting([CALL], RAISE, _later)),
    "bet-sizing": Habit(0.6, _wrong_size),
}


def habits_in(setting):
    """A single draw has no round to chase in."""
    return {
        id: habit
        for id, habit in HABITS.items()
        if id != "chasing" or GAMES[setting.game].draws > 1
    }


def real_costs(setting, deals, seed=0):
    """By habit: big blinds per 100 hands, and the error. Each deal is played from every seat."""
    keep_more_solves()
    habits, start = habits_in(setting), new_line(setting.model, setting.seats, setting.stack)
    lost = np.zeros((len(habits), deals))
    for hero in range(setting.seats):
        results = np.full((1 + len(habits), deals), np.nan)
        play(start, dealt(start, deals, seed), hero, results, [*habits.values()])
        lost += np.nan_to_num(results[0] - results[1:]) * 100 / setting.seats
    return {
        id: (row.mean(), Z95 * row.std() / deals**0.5) for id, row in zip(habits, lost, strict=True)
    }


def play_a_hand(setting, index, habits, planted=None):
    """The hand, its choices, and those of the habits that would have shown in it."""
    players = dict.fromkeys(["Hero", *(f"Regular{n}" for n in range(1, setting.seats))], SOUND)
    at = SimulatedTable(
        game=GAMES[setting.game],
        betting=setting.betting,
        habits=players,
        stacks=dict.fromkeys(players, 100 * setting.stack),
    )
    playing, rng, shown, choices = HandInPlay(at, index), Random(index), set(), []
    table, hero = playing.table, playing.players.index("Hero")
    while table.phase != OVER and table.live >> hero & 1:
        turn, line, cards = playing.habitual_choice(), playing.ahead, int(table.cards[table.turn])
        choice = turn if isinstance(turn, Choice) else Choice((cards & ~turn).bit_count())
        if table.turn == hero:
            roll, classes = rng.random(), setting.model.classes
            label, meant = classes.of_shape[table.shapes[hero], table.street], choice
            for id, habit in habits.items():
                if (
                    roll < habit.rate
                    and habit.classes(line)[label]
                    and (other := habit.instead(line, meant))
                ):
                    shown.add(id)
                    if id == planted:
                        turn = choice = other
                        if table.phase == DRAWING:
                            hold = next_best_hold if habit.holds_wrong else best_hold
                            turn = hold(classes.hold_chance[table.street], cards, other.code)
        choices.append(choice)
        playing.take(turn)
    return playing.hand(), choices, shown


def review_of(setting, hand):
    return review_hands(setting.model, [HeroHand(replay(hand), "Hero")])[0]


def reviews_by_habit(setting, indexes):
    """By habit, with None for none: each hand's review. A hand that it leaves alone is shared."""
    keep_more_solves()
    habits = habits_in(setting)
    reviews = {id: [] for id in (None, *habits)}
    for index in indexes:
        hand, _, shown = play_a_hand(setting, index, habits)
        plain = review_of(setting, hand)
        for id, found in reviews.items():
            changed = id in shown and play_a_hand(setting, index, habits, id)[0]
            found.append(review_of(setting, changed) if changed else plain)
    return reviews


class Measured(NamedTuple):
    """One decision. The arrays are by option, each against the one that the baseline makes most."""

    stage: int
    players: int
    names: list
    shares: np.ndarray
    stated: np.ndarray
    errors: np.ndarray
    # By option and real deal.
    real: np.ndarray


def measured_decisions(setting, indexes, deals, first_stage=0, planted=None):
    """Of the hero, with the hero's very cards, against real deals that took the same line."""
    keep_more_solves()
    start, found = new_line(setting.model, setting.seats, setting.stack), []
    for index in indexes:
        hand, choices, _ = play_a_hand(setting, index, habits_in(setting), planted)
        hero, line = hand.players.index("Hero"), start
        held = [*map(to_mask, replay(hand).holdings["Hero"].by_street)]
        for at, choice in enumerate(choices):
            if line.table.turn == hero and stage_of(line.table) >= first_stage and line.point:
                so_far = held[: line.table.street + 1]
                _, some = following(start, choices[:at], hero, so_far, deals, index)
                found.append(_measure(line, some, choice, so_far))
            line = line.after(choice)
    return found


def _measure(line, deals, taken, held):
    real = RealHand(line, held[-1], int(np.bitwise_or.reduce(held)))
    (point, _), drawing = line.point_with(taken, beside=True), line.table.phase == DRAWING
    choices, shares = (
        point.choices(),
        shares_with(line.model, point, line.ranges, SOUND)[:, real.label],
    )
    order = np.argsort(-shares, kind="stable")
    places = [(at, real.best_hold(choices[at].code) if drawing else -1) for at in order]
    stated = np.array(values := real.values(point, places)) - values[0]
    won = option_results(line, deals, [(choices[at], hold) for at, hold in places])
    won = won[:, ~np.isnan(won).any(axis=0)]
    return Measured(
        stage_of(line.table),
        int(line.table.live).bit_count(),
        [choices[at] for at in order],
        shares[order],
        stated,
        np.array(errors_of(real, point, places, stated)[0]),
        won - won[0],
    )


def deviators_gain(decision):
    """The best option is chosen on half of the deals, and measured on the others."""
    first, second = (half.mean(axis=1) for half in np.array_split(decision.real, 2, axis=1))
    noise = decision.real.std(axis=1) / (decision.real.shape[1] / 2) ** 0.5
    return second[np.argmax(first - noise)] - decision.shares @ second


def within_their_errors(decision):
    """For each option but the usual one."""
    real = decision.real.mean(axis=1)
    noise = Z95 * decision.real.std(axis=1) / decision.real.shape[1] ** 0.5
    return (abs(real - decision.stated) <= np.hypot(decision.errors, noise))[1:]
