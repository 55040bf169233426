"""Whether reads price a soft table, tell its players apart, and predict real players' hands."""

from functools import partial

import numpy as np
import pytest

from analysis.kernels.shapes import shape_of, shapes_of
from analysis.opponents.evidence import Evidence, opponents_lines
from analysis.opponents.fitting import fit_style
from analysis.poker.cards import to_mask
from analysis.poker.games import GAMES
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay, replay
from analysis.review.hero_view import HeroView
from analysis.strategy.shipped import shipped_baseline, shipped_for
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.strategy import Strategy
from analysis.strategy.walk import walk, why_unpriced
from ingest.files.decoding import read_blocks
from ingest.rooms.cutter import cut_hands
from ingest.rooms.registry import read_hand
from tests.benchmarks.figures import Bounds, Figure, around, at_least, check
from tests.benchmarks.players import HABITS, Player, mean_and_error
from tests.benchmarks.sample import (
    Sample,
    cost_of,
    leaks_by_habit,
    on_every_core,
    price_room,
    reads_of,
)
from tests.ingest.simulated import reads_in
from tests.samples import REAL, needs_real_files

SOFT_HABITS = ("loose-entry", "missed-value")
# The figures reached: each of those habits' measured cost, and its price.
AT_A_SOFT_TABLE = {"badugi": ((1.9, 2.0), (7.6, 7.7)), "27td": ((2.3, 2.0), (7.5, 8.8))}
# What a read of each player adds to the log-likelihood of a fresh hand, over one read of them all.
OVER_A_POOL = {"badugi": (1.5, 1.77), "27td": (1.52, 1.75)}
# The shown hands that fall inside the central 80% of the range, above it and below it.
SHOWN = {"as read": (0.69, 0.15, 0.15), "as sound": (0.55, 0.17, 0.28)}


def test_a_habit_at_a_loose_passive_table_is_priced_at_its_cost():
    samples = [Sample(game, Player(), Player("loose-passive"), 3_000) for game in AT_A_SOFT_TABLE]
    figures = []
    found = on_every_core(partial(leaks_by_habit, habits=SOFT_HABITS), samples)
    for sample, (_, *planted) in zip(samples, found, strict=True):
        reached = AT_A_SOFT_TABLE[sample.game]
        for habit, leaks, (cost, price) in zip(SOFT_HABITS, planted, reached, strict=True):
            measured, error = cost_of(sample._replace(hero=Player(habit)))
            name, leak = f"{sample.game}, {habit}", leaks[habit]
            allowed, target = around(price, price_room(leak)), around(measured, 0.25 * measured)
            figures += [
                Figure(f"{name}, measured", measured, around(cost, 0.4), error=error),
                Figure(f"{name}, priced", leak.cost_per_100, allowed, target),
            ]
    check("A loose, passive table", *figures)


@pytest.mark.parametrize("game", OVER_A_POOL)
def test_a_read_of_each_player_beats_one_of_them_all_on_fresh_hands(game):
    baseline, names = shipped_baseline(GAMES[game]), ("rock", "maniac", "station")
    habits = {"Hero": HABITS["none"]} | {name: HABITS[name] for name in names}
    table = SimulatedTable(game=GAMES[game], habits=habits, strategy=Strategy(baseline))
    hands = list(table.deal(1_300))
    lines = [opponents_lines(replay(hand), "Hero", baseline) for hand in hands]
    reads, figures = reads_of(hands), []
    for seen, reached in zip((33, 250), OVER_A_POOL[game], strict=True):
        pooled = fit_style(
            baseline, [line for hand in lines[:seen] for line in hand.values()]
        ).style
        gains = [
            sum(
                way * Evidence(baseline, [line]).score(np.array(style, float)).log_likelihood
                for name, line in hand.items()
                for way, style in ((1, reads[seen][name].style), (-1, pooled))
            )
            for hand in lines[300:]
        ]
        gain, error = mean_and_error(gains)
        allowed = at_least(max(reached - error, error))
        figures.append(Figure(f"after {seen} hands", gain, allowed, at_least(error), ".2f", error))
    check(f"{game}, a rock, a maniac and a calling station: log-likelihood a hand", *figures)


def real_texts():
    for path in sorted((REAL / "pokerstars").iterdir()):
        with path.open("rb") as file:
            yield from (text for _, text in cut_hands(read_blocks(file)))


def places_of_shown_hands(hand, hero, reads, as_read):
    """For each hand that an opponent showed down, the share of the predicted range that beats it.

    It is placed in the middle of those that it ties.
    """
    view = HeroView(hand, hero, Rake(), shipped_for(hand.hand), reads)
    for _, action in walk(hand, view.table):
        view.see(action)
    view, place_of = view.as_read() if as_read else view, view.baseline.place
    for player in hand.at_showdown:
        if player != hero and len(shown := hand.hand.shown.get(player, ())) == view.game.cards:
            seat = hand.hand.players.index(player)
            places = place_of[
                shapes_of(view.line.example_hands(seat, int(view.clues.dead[-1]), 4_000))
            ]
            place = place_of[shape_of(to_mask(shown))]
            yield ((places < place).mean() + (places <= place).mean()) / 2


@needs_real_files
@pytest.mark.parametrize("taken", SHOWN)
def test_real_players_show_hands_from_the_predicted_range(taken):
    texts, places = list(real_texts()), []
    reads = reads_in("\n\n".join(texts))
    for hand in map(read_hand, texts):
        strategy = isinstance(hand, Replay) and hand.at_showdown and shipped_for(hand.hand)
        if strategy and not why_unpriced(hand.hand, strategy.baseline):
            for hero in (hero for hero, held in hand.holdings.items() if not held.fault):
                theirs = reads.get((hand.hand.number, hero), {})
                places += places_of_shown_hands(hand, hero, theirs, taken == "as read")
    places, (inside, better, worse) = np.array(places), SHOWN[taken]
    # The hands are always the same, so only a change of the model moves these shares.
    room, target = 0.03, Bounds(0.76, 0.84) if taken == "as read" else None
    central = np.mean((places >= 0.1) & (places <= 0.9))
    check(
        f"real showdowns, {taken}",
        Figure("hands", len(places), at_least(155), form="d"),
        Figure("inside the central 80%", central, around(inside, room), target, ".0%"),
        Figure("better", np.mean(places < 0.1), around(better, room), form=".0%"),
        Figure("worse", np.mean(places > 0.9), around(worse, room), form=".0%"),
    )
