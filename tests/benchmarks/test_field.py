"""Whether the fitted field prices a soft table, and predicts real players' hands."""

import numpy as np
import pytest

from analysis.kernels.shapes import shape_of, shapes_of
from analysis.opponents.field import fit_field, opponents_lines
from analysis.opponents.ranges import deals_of, sample_range
from analysis.poker.cards import to_mask
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.review.seat import HeroSeat
from analysis.strategy.shipped import priced_games, shipped_baseline
from analysis.strategy.tendencies import USUAL, slips_of
from analysis.strategy.walk import beyond_the_baseline, walk
from ingest.files.decoding import read_blocks
from ingest.rooms.cutter import cut_hands
from ingest.rooms.registry import read_hand
from tests.benchmarks.players import Player
from tests.benchmarks.sample import Sample, cost_of, findings_of, on_every_core
from tests.samples import REAL, needs_real_files


@pytest.mark.parametrize("game", priced_games())
@pytest.mark.parametrize("leak", ["loose-entry", "missed-value"])
def test_a_habit_at_a_loose_passive_table_is_priced_at_its_cost(game, leak):
    sample = Sample(game, Player(leak), Player("loose-passive"), 10_000)
    both = on_every_core(findings_of, [sample, sample._replace(fitted=False)])
    fitted, unfitted = (found.leaks[leak] for found in both)
    [(measured, error)] = on_every_core(cost_of, [sample])
    print(
        f"\n{game} {leak}: measured {measured:.1f} ± {error:.1f}, priced {fitted.cost_per_100:.1f} "
        f"({fitted.low:.1f} to {fitted.high:.1f}), and {unfitted.cost_per_100:.1f} without the fit"
    )
    assert fitted.cost_per_100 == pytest.approx(measured, rel=0.25)


def real_hands():
    """Each with its hero, if the baseline can follow it."""
    for path in sorted((REAL / "pokerstars").iterdir()):
        with path.open("rb") as file:
            hands = [read_hand(text) for _, text in cut_hands(read_blocks(file))]
        for hand in hands:
            if isinstance(hand, Replay) and not beyond_the_baseline(hand.hand):
                yield from ((hand, hero) for hero, held in hand.holdings.items() if not held.fault)


def shown_hands(others, fitted, case):
    """For each hand that an opponent showed down, the share of the predicted range that beats it
    and the share that beats or ties it. None if there was no range."""
    replay, hero = case
    hand, style = replay.hand, USUAL
    if fitted:
        field = (hero, hand.game, hand.currency)
        lines = [
            line
            for other, whose in others
            if (whose, other.hand.game, other.hand.currency) == field
            and other.hand.number != hand.number
            for line in opponents_lines(other, hero)
        ]
        style = fit_field(hand.game, lines).style
    seat, baseline = HeroSeat(replay, hero, Rake(), slips_of(style), 0), shipped_baseline(hand.game)
    for _, action in walk(replay, seat.table):
        seat.see(action)
    found = []
    for player in replay.at_showdown:
        if player != hero and len(hand.shown.get(player, ())) == hand.game.cards:
            sampled, number = np.zeros((4_000, 2), np.int64), hand.players.index(player)
            if not sample_range(baseline, deals_of(hand.game), seat.reads, number, sampled, 1):
                found.append(None)
                continue
            places = baseline.place[shapes_of(sampled[:, 0].copy())]
            place = baseline.place[shape_of(to_mask(hand.shown[player]))]
            found.append(((places < place).mean(), (places <= place).mean()))
    return found


@needs_real_files
def test_real_players_show_hands_from_the_predicted_range():
    hands = list(real_hands())
    showdowns = [case for case in hands if case[0].at_showdown]
    inside = {}
    for fitted in (False, True):
        found = [shown for case in showdowns for shown in shown_hands(hands, fitted, case)]
        # A hand is placed in the middle of those that it ties. With no range, it is a miss.
        places = np.array([np.mean(shares) if shares else np.nan for shares in found])
        inside[fitted] = np.mean((places >= 0.1) & (places <= 0.9))
        print(
            f"\n{'with' if fitted else 'without'} the fit: {inside[fitted]:.0%} of {len(found)} "
            f"inside the central 80%, {np.mean(places < 0.1):.0%} better, "
            f"{np.mean(places > 0.9):.0%} worse, {found.count(None)} with no range"
        )
    assert 0.7 <= inside[True] <= 0.9
