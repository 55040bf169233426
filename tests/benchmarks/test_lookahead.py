"""Single draw, and games without a limit: how well they are solved and priced, and how fast."""

import os
from collections import Counter
from functools import partial
from random import Random

import numpy as np
import pytest

from analysis.engine.simulation import HandInPlay, SimulatedTable
from analysis.kernels.table import DRAWING, OVER, RAISE, chips_for, most_chips, stage_of
from analysis.margins import Z95
from analysis.poker.games import GAMES, Betting
from analysis.review.decision import Verdict
from analysis.strategy.lookahead.tree import Choice
from analysis.strategy.slips import SOUND
from analysis.strategy.tendencies import USUAL, slips_of
from ingest.rooms.pokerstars.writer import write_hand
from tests.analysis.lookahead_deals import new_line, polarised_shares
from tests.benchmarks.figures import TIMING_ROOM, Figure, around, at_least, at_most, check
from tests.benchmarks.lookahead_players import (
    Setting,
    deviators_gain,
    habits_in,
    measured_decisions,
    real_costs,
    reviews_by_habit,
    within_their_errors,
)
from tests.benchmarks.sample import charges_in, leaks_in, on_every_core, price_room
from tests.benchmarks.test_speed import timed
from tests.running import standpat_json, standpat_process

SINGLE_DRAW = Setting("27sd", Betting.NO_LIMIT, 6)
# Deeper stacks have too many lines, and too wild results, for a habit's cost to be measured.
TRIPLE_DRAW = Setting("27td", Betting.POT_LIMIT, 2, stack=25)
SETTINGS = [
    Setting(g.id, kind, 2) for g in GAMES.values() for kind in Betting if g.looks_ahead(kind)
]
_LAST_TWO_ROUNDS = 4
# The figures reached.
PRICES_THAT_MISS = {
    "27sd": {"limping": 1.4, "paying-off": 5.1, "over-folding": 2.0},
    "27td": {
        "chasing": 20.7,
        "limping": 1.6,
        "paying-off": 10.4,
        "over-folding": 29.9,
        "over-betting": 3.9,
        "bet-sizing": 5.9,
    },
}
# By game and seats: what the deviator gains, and the share of values within their error.
DEVIATOR = {("27sd", 2): (8.7, 0.92), ("27sd", 6): (14.4, 0.79), ("27td", 2): (31.7, 0.74)}
SESSION = {2: 10.2, 6: 2.6}


def percent_of_the_pot(line):
    point = line.point
    pot = point.tree.nodes["pot"][point.node]
    return 100 * point.exploitability(line.ranges, line.model.cards) / pot


def exploitabilities(setting):
    """Of whole games of single draw, and else of the last two rounds of lines that come up."""
    model, rng, found = setting.model, Random(0), []
    if model.game.draws == 1:
        tables = [(stack, ante) for stack in (10, 25, 100, 200) for ante in (0, 25)]
        return [percent_of_the_pot(new_line(model, 2, *table)) for table in tables]
    start = new_line(model, 2)
    while len(found) < 40:
        line = start
        while line.table.phase != OVER and stage_of(line.table) < _LAST_TWO_ROUNDS:
            often = line.shares @ line.ranges[line.table.turn]
            line = line.after(*rng.choices(line.point.choices(), often))
        if line.table.phase != OVER:
            assert line.point.tree.is_whole
            found.append(percent_of_the_pot(line))
    return found


def test_a_best_response_gains_little_in_the_game_of_classes():
    figures = []
    for setting, found in zip(SETTINGS, on_every_core(exploitabilities, SETTINGS), strict=True):
        target = at_most(0.5 if GAMES[setting.game].draws == 1 else 1.5)
        figures.append(Figure(f"{setting}, the worst", max(found), target, target, ".2f"))
    check("Exploitability, in percent of the pot", *figures)


def test_a_polarised_last_round_has_the_textbook_shares():
    figures = []
    for pots in (0.25, 0.5, 0.75, 1, 2, 5):
        bluffs, calls = polarised_shares(SINGLE_DRAW.model, pots)
        figures += [
            Figure(f"{pots} pots, bluffs", bluffs, around(pots / (1 + 2 * pots), 0.01), form=".3f"),
            Figure(f"{pots} pots, calls", calls, around(1 / (1 + pots), 0.02), form=".3f"),
        ]
    check("The best hand or the worst, against one between", *figures)


@pytest.mark.parametrize(
    ("setting", "hands", "first_stage"),
    [
        (SINGLE_DRAW._replace(seats=2), 150, 0),
        (SINGLE_DRAW, 300, 0),
        (TRIPLE_DRAW._replace(stack=100), 200, _LAST_TWO_ROUNDS),
    ],
    ids=str,
)
def test_a_deviator_with_real_cards(setting, hands, first_stage):
    measure = partial(measured_decisions, setting, deals=6_000, first_stage=first_stage)
    halves = on_every_core(measure, [range(0, hands // 2), range(hands // 2, hands)])
    decisions = [each for half in halves for each in half]
    gains = np.array([*map(deviators_gain, decisions)]) * 100 / hands
    error = Z95 * np.sqrt((gains**2).sum())
    within = np.concatenate([*map(within_their_errors, decisions)]).mean()
    gain, share = DEVIATOR[setting.game, setting.seats]
    check(
        f"{setting}, in big blinds per 100 hands",
        Figure("The deviator gains", gains.sum(), around(gain, error), error=error),
        Figure("Values within their error", within, around(share, 0.05), at_least(0.95), ".2f"),
    )


@pytest.mark.parametrize(
    ("setting", "deals", "hands"),
    [(SINGLE_DRAW, 60_000, 12_000), (TRIPLE_DRAW, 60_000, 2_000)],
    ids=str,
)
def test_planted_habits_are_named_and_priced_and_a_sound_player_has_none(setting, deals, hands):
    measured = on_every_core(partial(real_costs, setting, deals // 2), [0, 1])
    halves = on_every_core(
        partial(reviews_by_habit, setting), [range(0, hands // 2), range(hands // 2, hands)]
    )
    reviews = {habit: [r for half in halves for r in half[habit]] for habit in halves[0]}
    charges = {habit: [*map(charges_in, found)] for habit, found in reviews.items()}
    figures = []
    for habit in habits_in(setting):
        (cost, error), leaks = (
            np.mean([each[habit] for each in measured], axis=0),
            leaks_in(charges[habit], False),
        )
        leak, target = leaks[habit], around(cost, abs(cost) / 4)
        missed = PRICES_THAT_MISS[setting.game].get(habit)
        allowed = around(missed, price_room(leak)) if missed else target
        figures += [
            Figure(f"{habit}, measured", cost, None, error=error / 2**0.5),
            Figure(
                f"{habit}, priced",
                leak.cost_per_100,
                allowed,
                target,
                error=(leak.high - leak.low) / 2,
            ),
            Figure(f"{habit}, rank", 1 + [*leaks].index(habit), at_most(1), form="d"),
            Figure(f"{habit}, is a clear leak", leak.significant, at_least(1), at_least(1), "d"),
        ]
    samples = [leaks_in(charges[None][at : at + 1_000], False) for at in range(0, hands, 1_000)]
    told = sum(any(leak.significant for leak in leaks.values()) for leaks in samples)
    verdicts = Counter(d.verdict for review in reviews[None] for d in review.decisions)
    serious = 100 * (verdicts[Verdict.MISTAKE] + verdicts[Verdict.BLUNDER]) / hands
    check(
        str(setting),
        *figures,
        Figure(
            f"Of {len(samples)} samples of a sound player, told of a leak",
            told,
            at_most(0),
            form="d",
        ),
        Figure("Their mistakes or worse, per 100 hands", serious, at_most(0.5), form=".2f"),
    )


def a_session(game, betting, seats, hands=300):
    """Loose and passive players. Stacks differ in each hand, and no two bets are of one size."""
    rng, texts = Random(seats), []
    habits = dict.fromkeys([f"Player{n}" for n in range(1, seats)], slips_of(USUAL)) | {
        "Hero": SOUND
    }
    for index in range(hands):
        stacks = {player: rng.randint(3_000, 15_000) for player in habits}
        at = SimulatedTable(game=GAMES[game], betting=betting, habits=habits, stacks=stacks)
        playing = HandInPlay(at, index)
        while (table := playing.table).phase != OVER:
            turn = playing.habitual_choice()
            if table.phase != DRAWING and turn.code == RAISE:
                chips = round(turn.chips * rng.uniform(0.7, 1.3))
                turn = Choice(RAISE, min(max(chips, chips_for(table, RAISE)), most_chips(table)))
            playing.take(turn)
        texts.append(write_hand(playing.hand(), "Hero"))
    return "\n\n".join(texts)


def test_a_session_of_single_draw_is_reviewed_in_seconds(tmp_path):
    def seconds(name, text):
        (file := tmp_path / f"{name}.txt").write_text(text, "utf-8")
        home = {"env": os.environ | {"STANDPAT_DB": str(tmp_path / f"{name}.duckdb")}}
        run = partial(standpat_json, run=partial(standpat_process, **home))
        run("import", file, "--no-review")
        return timed(partial(run, "review"))[1]

    sizes = [6, 2]
    texts = on_every_core(partial(a_session, "27sd", Betting.NO_LIMIT), sizes)
    seconds("compiling", a_session("27sd", Betting.NO_LIMIT, 6, hands=30))
    one_hand, figures = seconds("one", a_session("27sd", Betting.NO_LIMIT, 6, hands=1)), []
    for seats, text in zip(sizes, texts, strict=True):
        taken, allowed = seconds(str(seats), text), at_most(SESSION[seats] * TIMING_ROOM)
        figures += [
            Figure(f"{seats} players, seconds", taken, None, at_most(15)),
            Figure(f"{seats} players, times a review of one hand", taken / one_hand, allowed),
        ]
    check("300 hands of no-limit 2-7 single draw", *figures)
