"""Single draw, and games without a limit: how well they are played and priced."""

from collections import Counter
from functools import partial
from typing import NamedTuple

import numpy as np
import pytest

from analysis.engine.shipped import shipped_committee
from analysis.engine.simulation import SimulatedTable
from analysis.engine.training import calibration
from analysis.kernels.shapes import shapes_of
from analysis.kernels.table import RAISE
from analysis.poker.games import GAMES, Betting
from analysis.poker.replay import replay
from analysis.review.decision import FAULTS
from analysis.strategy.planted_habits import SOUND, planted_habit
from analysis.study.position import Position
from analysis.study.solved_position import second_opinion
from analysis.study.spots import LineSpot
from tests.analysis.reviews import reviews_of
from tests.benchmarks.figures import Bounds, Figure, around, at_least, at_most, check
from tests.benchmarks.network_habits import costs_and_prices
from tests.benchmarks.players import HABITS, mean_and_error
from tests.benchmarks.sample import charges_in, costed_leaks, on_every_core
from tests.benchmarks.solver_exams import judged_plays, wins_against_the_solver

SIZED_GAMES = ["27sd", "a5sd", "5cd", "badugi", "27td"]
# The figures reached. By game and stack: what the baseline loses, the sound plays that are called
# mistakes, and the errors flagged.
AGAINST_THE_SOLVER = {
    ("27sd", 100): (6.1, 0.33, 0.54),
    ("27sd", 25): (6.6, 0.40, 0.47),
    ("a5sd", 100): (6.6, 0.02, 0.43),
    ("5cd", 100): (6.8, 0.0, 0.09),
}
# By size in pots: the bluffs in a bet, and the calls.
POLARISED = {0.5: (0.29, 0.72), 1: (0.07, 0.32)}


class Setting(NamedTuple):
    game: str
    betting: Betting
    seats: int
    # In big blinds.
    stack: int

    def __str__(self):
        return f"{self.game}, {self.betting}, {self.seats} players, {self.stack} big blinds"

    @property
    def habits(self):
        """With every bet as large as may be. A single draw has no round to chase in."""
        habits = HABITS | {"bet-sizing": {(stage, RAISE): (RAISE, 1) for stage in (0, 2, 4, 6)}}
        return {
            id: habit
            for id, habit in habits.items()
            if id != "chasing" or GAMES[self.game].last_round > 1
        }


# The habits that are priced near their cost, and those that are named first.
HABITS_REACHED = {
    Setting("27sd", Betting.NO_LIMIT, 6, 25): (5, 10),
    Setting("27sd", Betting.NO_LIMIT, 6, 100): (6, 9),
}
SETTINGS = [*HABITS_REACHED, *(Setting("27td", Betting.POT_LIMIT, 2, stack) for stack in (25, 100))]


def _examine(exam, game, *arguments, **options):
    return exam(shipped_committee(GAMES[game], Betting.POT_LIMIT), *arguments, **options)


def parts_of(count, at_once):
    return [range(at, at + at_once) for at in range(0, count, at_once)]


@pytest.mark.parametrize(("game", "stack"), AGAINST_THE_SOLVER)
def test_heads_up_against_a_solve_of_the_whole_game(game, stack):
    hands, (loses, accused, flagged) = 6_000, AGAINST_THE_SOLVER[game, stack]
    play, judge = (
        partial(_examine, exam, game, stack) for exam in (wins_against_the_solver, judged_plays)
    )
    won, lost = np.hstack(on_every_core(play, parts_of(300_000, 30_000)))
    (won, won_error), (lost, lost_error) = mean_and_error(won), mean_and_error(lost)
    plays = [play for part in on_every_core(judge, parts_of(hands, 3_000)) for play in part]
    false = sum(not p.is_a_slip and p.decision.verdict in FAULTS[1:] for p in plays) * 100 / hands
    found = np.mean([play.is_flagged for play in plays if play.is_a_slip and play.loss > 0.1])
    check(
        f"{game}, {stack} big blinds; per 100 hands",
        Figure(
            "loses by the solver's values",
            lost,
            at_most(loses + lost_error),
            at_most(3),
            error=lost_error,
        ),
        Figure(
            "loses with real cards", -won, at_most(loses + won_error), at_most(3), error=won_error
        ),
        Figure("sound plays called mistakes", false, at_most(accused + 0.1), at_most(0.25), ".2f"),
        Figure(
            "errors of a tenth of the pot flagged",
            found,
            at_least(flagged - 0.03),
            at_least(0.9),
            ".0%",
        ),
    )


def bluffs_and_calls(position_of, pots):
    """The big blind drew one and bets into a pat hand. A bluff loses to nine in ten of those."""
    spot = LineSpot(GAMES["27sd"], "r3 c / 1 0", 2, betting=Betting.NO_LIMIT)
    bettor, caller = (
        position_of(spot),
        position_of(spot._replace(line=f"{spot.line} b{6 * pots:g}")),
    )
    places = shipped_committee(spot.game, spot.betting).cards.place
    (mine, bets), (theirs, weights) = (
        (places[shapes_of(each._own.cards)], each._own.weights) for each in (bettor, caller)
    )
    bets = bets * bettor.shares()[f"bet {6 * pots:g}"]
    is_a_bluff = mine > np.quantile(theirs, 0.9, weights=weights, method="inverted_cdf")
    return bets @ is_a_bluff / bets.sum(), 1 - weights @ caller.shares()["fold"]


@pytest.mark.parametrize("pots", POLARISED)
def test_a_polarised_last_round_is_near_the_textbook(pots):
    textbook, figures = (pots / (1 + 2 * pots), 1 / (1 + pots)), []
    found = bluffs_and_calls(Position, pots), bluffs_and_calls(second_opinion, pots)
    for name, ours, solvers, book, reached in zip(
        ("bluffs", "calls"), *found, textbook, POLARISED[pots], strict=True
    ):
        figures.append(
            Figure(
                f"{name}, the solver's {solvers:.0%}",
                ours,
                around(book, abs(reached - book) + 0.02),
                around(book, 0.05),
                ".0%",
            )
        )
    check(f"A bet of {pots} pots", *figures)


@pytest.mark.parametrize("game", SIZED_GAMES)
def test_values_lie_within_their_error_of_fresh_play_outs(game):
    weights = shipped_committee(GAMES[game], Betting.POT_LIMIT).error_weights
    # The errors were fitted on the hands of the run's own seed, which is 0.
    checks = on_every_core(partial(_examine, calibration.check, game, 120), [101, 102])
    within, error = mean_and_error(np.concatenate([each.within(weights) for each in checks]))
    check(game, Figure("within", within, at_least(0.9), Bounds(0.93, 0.97), ".1%", error))


def reviewed(setting, hands, habit):
    """By hand, the charges; and the verdicts."""
    slips = setting.habits[habit].items() if habit not in (None, "bet-sizing") else ()
    chances = {(*meant, taken): chance for meant, (taken, chance) in slips}
    players = dict.fromkeys((f"Regular{n}" for n in range(1, setting.seats)), SOUND)
    players["Hero"] = planted_habit(chances) if chances else SOUND
    table = SimulatedTable(
        game=GAMES[setting.game],
        betting=setting.betting,
        habits=players,
        overbetting=["Hero"] * (habit == "bet-sizing"),
        stacks=dict.fromkeys(players, 100 * setting.stack),
    )
    reviews = reviews_of(map(replay, table.deal(hands)))
    return [*map(charges_in, reviews)], Counter(d.verdict for r in reviews for d in r.decisions)


def check_habits(setting, habits, parts, hands, reached):
    """`parts` are from `costs_and_prices`. Each habit is also reviewed in that many `hands`."""
    figures, near = [], 0
    for name, (measured, priced) in zip(habits, np.concatenate(parts, axis=2), strict=True):
        (cost, error), price = mean_and_error(measured), priced.mean()
        near += abs(price - cost) <= max(abs(cost) / 4, error)
        figures.append(Figure(f"{name}, priced {price:.1f}", cost, None, error=error))
    # A simulated table plants no wrong hold.
    named = [name for name in habits if name != "wrong-hold"]
    samples = on_every_core(partial(reviewed, setting, hands), named)
    in_limit = setting.betting is Betting.LIMIT
    firsts = [next(iter(costed_leaks(charges, in_limit))) for charges, _ in samples]
    missed = {name: first for name, first in zip(named, firsts, strict=True) if name != first}
    priced, first = reached
    check(
        str(setting),
        *figures,
        Figure("near", near, at_least(priced - 1), at_least(len(habits)), "d"),
        Figure(
            f"named first, but for {missed}",
            len(named) - len(missed),
            at_least(first),
            at_least(len(named)),
            "d",
        ),
    )


@pytest.mark.parametrize("setting", HABITS_REACHED, ids=str)
def test_planted_habits_are_named_and_priced(setting):
    habits = setting.habits
    money = {"seats": setting.seats, "money": (setting.betting, setting.stack), "habits": habits}
    measure = partial(_examine, costs_and_prices, setting.game, "sound", **money)
    parts = on_every_core(measure, parts_of(20_000, 10_000))
    check_habits(setting, habits, parts, 2_000, HABITS_REACHED[setting])


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_a_sound_player_is_told_of_no_leak(setting):
    charges, verdicts = reviewed(setting, hands := 10_000, None)
    samples = [charges, *(charges[at : at + 1_000] for at in range(0, hands, 1_000))]
    told = sum(any(leak.significant for leak in costed_leaks(s, False).values()) for s in samples)
    serious = 100 * sum(verdicts[verdict] for verdict in FAULTS[1:]) / hands
    check(
        str(setting),
        Figure(f"of {len(samples)} samples, told of a leak", told, at_most(0), at_most(0), "d"),
        Figure("mistakes or worse, per 100 hands", serious, at_most(0.25), form=".2f"),
    )
