"""How right the shipped networks are."""

import csv
import json
import lzma
from functools import partial
from itertools import groupby
from time import process_time

import numpy as np
import pytest

from analysis.engine.evaluation import evaluate
from analysis.engine.shipped import shipped_committee
from analysis.engine.training import calibration
from analysis.kernels.records import new_records
from analysis.kernels.table import Table
from analysis.opponents.read import Read
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES
from analysis.poker.rake import Rake
from analysis.review.hero_turns import hero_turns
from tests.analysis.reviews import review
from tests.benchmarks import network_exams as exams
from tests.benchmarks.figures import Bounds, Figure, at_least, at_most, check
from tests.benchmarks.independent_solve import FOLDER
from tests.benchmarks.network_habits import FIELDS, costs_and_prices
from tests.benchmarks.players import HABITS, mean_and_error
from tests.benchmarks.sample import charges_in, costed_leaks, on_every_core
from tests.running import standpat_json

PEOPLE = FOLDER.parents[1] / "public" / "people"
games = pytest.mark.parametrize("game", ["badugi", "27td"])
needs_cases = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/cases is absent")
# The figures reached, by game and seats.
WINS = {("badugi", 2): 1.0, ("27td", 2): 1.7, ("badugi", 6): 0.15, ("27td", 6): 0.47}
DEVIATOR = {("badugi", 2): 15.2, ("27td", 2): 9.6, ("badugi", 6): 6.6, ("27td", 6): 0}
# By game: the clear errors flagged, those before a slip, and those priced well.
AGREEMENT = {"badugi": (0.46, 0.56, 0.71), "27td": (0.54, 0.66, 0.58)}
# By game, in the order of FIELDS.
HABITS_NEAR = {"badugi": (9, 8, 6), "27td": (9, 8, 6)}
# By whether the opponent is read.
IN_THE_RANGE = {False: 0.69, True: 0.77}


def committee_of(game):
    return shipped_committee(GAMES[game])


def _examine(exam, game, *arguments):
    return exam(committee_of(game), *arguments)


def in_parts(exam, game, first, count, at_once):
    parts = [range(at, at + at_once) for at in range(0, count, at_once)]
    return on_every_core(partial(_examine, exam, game, first), parts)


@needs_cases
@games
def test_faults_agree_with_an_independent_solve(game):
    committee = committee_of(game)
    slips, sound = (exams.agreement(committee, f"{game}-{kind}") for kind in ("slips", "sound"))
    reviews = exams.six_handed_reviews(committee)
    six_handed, leaks = exams.mistakes_per_100(reviews), costed_leaks([*map(charges_in, reviews)])
    alarms = sum(leak.significant for leak in leaks.values())
    flagged, first, priced = AGREEMENT[game]
    false, few = (slips.false_mistakes_per_100, sound.false_mistakes_per_100), at_most(0.25)
    check(
        game,
        Figure("false mistakes", np.mean(false), few, few, ".2f"),
        Figure("in the hands with slips alone", false[0], at_most(0.35), few, ".2f"),
        Figure("flagged", slips.flagged, at_least(flagged), at_least(0.86), ".0%"),
        Figure("before any slip", slips.first_flagged, at_least(first), at_least(0.95), ".0%"),
        Figure("priced well", slips.first_priced_well, at_least(priced), at_least(0.72), ".0%"),
        Figure("mistakes called six-handed", six_handed, at_most(0.5), at_most(0.5), ".2f"),
        Figure("leaks found there", alarms, at_most(0), at_most(0), "d"),
    )


def is_judged_as_expected(case):
    if "solve" in case:
        options = standpat_json("solve", *case["solve"], "--networks")["hand"]["options"]
        wanted = [option for option in options if option["action"].startswith(case["mostly"])]
        best = max(options, key=lambda option: option["value"])
        return sum(option["share"] for option in wanted) > 0.5 and best in wanted
    if "enter" in case:
        decisions = standpat_json("enter", *case["enter"])["decisions"]
        return decisions[case["decision"]]["verdict"] in case["allowed"]
    reviewed = review((FOLDER.with_name("verdicts") / case["file"]).read_text("utf-8"))
    return reviewed.decisions[case["decision"]].verdict in case["allowed"]


@needs_cases
@pytest.mark.parametrize(("kind", "reached"), [("limit", 7), ("big-bet", 3)])
def test_plain_plays_are_judged_as_a_coach_would(kind, reached):
    cases = json.loads((FOLDER.with_name("verdicts") / "expected.json").read_text("utf-8"))[kind]
    wrong = [case["why"] for case in cases if not is_judged_as_expected(case)]
    right = len(cases) - len(wrong)
    check(f"Wrong: {wrong}", Figure("right", right, at_least(reached), at_least(len(cases)), "d"))


@games
@pytest.mark.parametrize(("seats", "deals", "target"), [(2, 300_000, 2.7), (6, 300_000, 0.7)])
def test_the_networks_beat_the_table_of_self_play(game, seats, deals, target):
    wins = np.concatenate(in_parts(exams.wins_against_self_play, game, seats, deals, 10_000))
    rate, error = mean_and_error(wins)
    check(
        f"{game}, {seats} seats",
        Figure(
            "big bets per 100",
            rate,
            at_least(WINS[game, seats] - error),
            at_least(target),
            ".2f",
            error,
        ),
    )


@games
@pytest.mark.parametrize("seats", [2, 6])
def test_what_a_deviator_gains(game, seats):
    by_stage = 100 * np.concatenate(in_parts(exams.deviations, game, seats, 200, 20))
    gain, error = mean_and_error(by_stage.sum(axis=1))
    allowed, target = at_most(DEVIATOR[game, seats] + error), at_most(12) if seats == 2 else None
    check(
        f"{game}, {seats} seats; by stage {by_stage.mean(axis=0).round(1)}",
        Figure("gains per 100", gain, allowed, target, error=error),
    )


@games
def test_values_lie_within_their_error_of_fresh_play_outs(game):
    weights = committee_of(game).error_weights
    # The errors were fitted on the hands of the run's own seed, which is 0.
    checks = on_every_core(partial(_examine, calibration.check, game, 100), [101, 102])
    within, error = mean_and_error(np.concatenate([each.within(weights) for each in checks]))
    stages, misses = (
        np.concatenate([getattr(c, name) for c in checks]) for name in ("stage", "misses")
    )
    by_stage = np.sqrt(np.bincount(stages, misses**2) / np.bincount(stages)).round(2)
    check(
        f"{game}, {len(stages)} gains; root mean square miss by stage {by_stage}",
        Figure("within", within, at_least(0.9), Bounds(0.93, 0.97), ".1%", error),
    )


@games
@pytest.mark.parametrize("field", FIELDS)
def test_planted_habits_are_priced_at_what_they_cost(game, field):
    found = np.concatenate(in_parts(costs_and_prices, game, field, 12_000, 6_000), axis=2)
    figures, near = [], 0
    for name, (measured, priced) in zip(HABITS, found, strict=True):
        (cost, error), price = mean_and_error(measured), priced.mean()
        near += abs(price - cost) <= max(abs(cost) / 4, 0.5)
        figures.append(Figure(f"{name}, priced {price:.2f}", cost, None, form=".2f", error=error))
    least = at_least(HABITS_NEAR[game][[*FIELDS].index(field)] - 1)
    check(f"{game}, {field}", *figures, Figure("near", near, least, at_least(10), "d"))


def hidden_hands():
    """The person's first cards, and the program's hand in each round."""
    with lzma.open(PEOPLE / "td-heads-up-both-cards.csv.xz", "rt") as file:
        rows = [*csv.DictReader(file)]
    for _, hand in groupby(rows, key=lambda row: row["hand_num"]):
        persons, programs = [], []
        for row in hand:
            (persons if row["bet_model"] == "man" else programs).append(row)
        if persons and programs:
            drawn = [row["hand_after"] for row in programs if row["action"] == "draw"]
            yield mask_of(persons[0]["hand"]), [*map(mask_of, [programs[0]["hand"], *drawn])]


def mask_of(cards):
    return to_mask(parse_cards(cards.strip("[]")))


@pytest.mark.skipif(not PEOPLE.is_dir(), reason="../shared/public is absent")
@pytest.mark.parametrize("as_read", [False, True])
def test_hidden_hands_lie_in_their_predicted_ranges(as_read):
    committee, hidden = committee_of("27td"), dict(hidden_hands())
    replays, places = exams.replays_in(path := PEOPLE / "td-heads-up.txt.xz"), []
    for hand, reads in zip(replays, exams.reads_for(path, "person"), strict=True):
        if theirs := hidden.get(to_mask(hand.hand.dealt["person"])):
            read = reads.get("bot", Read()) if as_read else Read()
            places += exams.places_in_the_range(committee, hand, "person", theirs, read)
    rounds, places = np.array(places).T
    least = at_least(IN_THE_RANGE[as_read] - 0.02)
    inside = (places >= 0.1) & (places <= 0.9)
    by_round = (np.bincount(rounds.astype(int), inside) / np.bincount(rounds.astype(int))).round(2)
    check(
        f"{len(places)} turns, {'as read' if as_read else 'as sound'}; by round {by_round}",
        Figure("inside the central 80%", inside.mean(), least, Bounds(0.76, 0.84), ".0%"),
        Figure("better", np.mean(places < 0.1), None, form=".0%"),
        Figure("worse", np.mean(places > 0.9), None, form=".0%"),
    )


@needs_cases
@games
def test_a_decision_costs_about_as_much_as_the_networks_own_arithmetic(game):
    committee = committee_of(game)
    replays = exams.replays_in(FOLDER.with_name("six-handed") / f"{game}.txt.xz")
    turns = [turn for each in replays for turn in hero_turns(each, "Hero", Rake())]
    tables = new_records(Table, [turn.table for turn in turns])
    layers = [layer.weights for member in committee.members for net in member for layer in net]
    rows = [np.ones((len(tables), len(weights)), np.float32) for weights in layers]

    def microseconds(work):
        work()
        began = process_time()
        work()
        return 1e6 * (process_time() - began) / len(tables)

    ours = microseconds(lambda: evaluate(committee, tables))
    plain = microseconds(lambda: [*map(np.matmul, rows, layers)])
    check(
        game,
        Figure("microseconds a decision", ours, None),
        Figure("times NumPy's bare matrix products", ours / plain, at_most(1), form=".2f"),
    )
