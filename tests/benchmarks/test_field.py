"""Whether the fitted field prices a soft table, and predicts real players' hands."""

import numpy as np
import pytest

from analysis.kernels.shapes import shape_of, shapes_of
from analysis.opponents.field import fit_field, opponents_lines
from analysis.poker.cards import to_mask
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.review.hero_view import HeroView
from analysis.strategy.shipped import shipped_for
from analysis.strategy.tendencies import USUAL, slips_of
from analysis.strategy.walk import walk, why_unpriced
from ingest.files.decoding import read_blocks
from ingest.rooms.cutter import cut_hands
from ingest.rooms.registry import read_hand
from tests.benchmarks.figures import Bounds, Figure, around, at_least, check
from tests.benchmarks.players import Player
from tests.benchmarks.sample import Sample, cost_of, findings_of, on_every_core, price_room
from tests.samples import REAL, needs_real_files

# The figures reached: measured, priced, and priced without the fit.
REACHED = {
    ("badugi", "loose-entry"): (1.9, 2.1, 5.2),
    ("27td", "loose-entry"): (2.3, 2.5, 5.8),
    ("badugi", "missed-value"): (7.6, 8.3, 6.3),
    ("27td", "missed-value"): (7.4, 8.3, 6.4),
}


@pytest.mark.parametrize(("game", "leak"), REACHED)
def test_a_habit_at_a_loose_passive_table_is_priced_at_its_cost(game, leak):
    sample = Sample(game, Player(leak), Player("loose-passive"), 10_000)
    both = on_every_core(findings_of, [sample, sample._replace(fitted=False)])
    fitted, unfitted = (found.leaks[leak] for found in both)
    [(measured, error)] = on_every_core(cost_of, [sample])
    cost, with_fit, without = REACHED[game, leak]
    target = around(measured, 0.25 * measured)
    check(
        f"{game}, {leak}",
        Figure("measured", measured, around(cost, 0.4), error=error),
        Figure(
            "priced", fitted.cost_per_100, around(with_fit, price_room(fitted)) & target, target
        ),
        Figure("without the fit", unfitted.cost_per_100, around(without, price_room(unfitted))),
    )


def _baseline_for(hand):
    strategy = shipped_for(hand)
    return strategy and strategy.baseline


def real_hands():
    """Each with its hero, if the baseline can follow it."""
    for path in sorted((REAL / "pokerstars").iterdir()):
        with path.open("rb") as file:
            hands = [read_hand(text) for _, text in cut_hands(read_blocks(file))]
        for hand in hands:
            if isinstance(hand, Replay) and not why_unpriced(hand.hand, _baseline_for(hand.hand)):
                yield from ((hand, hero) for hero, held in hand.holdings.items() if not held.fault)


def shown_hands(others, fitted, case):
    """For each hand that an opponent showed down, the share of the predicted range that beats it
    and the share that beats or ties it. None if there was no range."""
    replay, hero = case
    hand, baseline, style = replay.hand, _baseline_for(replay.hand), USUAL
    if fitted:
        field = (hero, hand.game, hand.currency)
        lines = [
            line
            for other, whose in others
            if (whose, other.hand.game, other.hand.currency) == field
            and other.hand.number != hand.number
            for line in opponents_lines(other, hero, baseline)
        ]
        style = fit_field(baseline, lines).style
    view = HeroView(replay, hero, Rake(), shipped_for(hand), slips_of(style))
    for _, action in walk(replay, view.table):
        view.see(action)
    found = []
    for player in replay.at_showdown:
        if player != hero and len(hand.shown.get(player, ())) == hand.game.cards:
            sampled = view.sample_hands(hand.players.index(player), 4_000, seed=1)
            if sampled is None:
                found.append(None)
                continue
            places = baseline.place[shapes_of(sampled)]
            place = baseline.place[shape_of(to_mask(hand.shown[player]))]
            found.append(((places < place).mean(), (places <= place).mean()))
    return found


@needs_real_files
@pytest.mark.parametrize(
    ("fitted", "inside", "better", "worse"), [(True, 0.73, 0.15, 0.12), (False, 0.62, 0.14, 0.25)]
)
def test_real_players_show_hands_from_the_predicted_range(fitted, inside, better, worse):
    hands = list(real_hands())
    showdowns = [case for case in hands if case[0].at_showdown]
    found = [shown for case in showdowns for shown in shown_hands(hands, fitted, case)]
    # A hand is placed in the middle of those that it ties. With no range, it is a miss.
    places = np.array([np.mean(shares) if shares else np.nan for shares in found])
    central = np.mean((places >= 0.1) & (places <= 0.9))
    # The hands are always the same, so only the sampling of the ranges moves these shares.
    room, target = 0.03, Bounds(0.7, 0.9) if fitted else None
    check(
        f"real showdowns, {'with' if fitted else 'without'} the fit",
        Figure("hands", len(found), at_least(155), form="d"),
        Figure("inside the central 80%", central, around(inside, room), target, ".0%"),
        Figure("better", np.mean(places < 0.1), around(better, room), form=".0%"),
        Figure("worse", np.mean(places > 0.9), around(worse, room), form=".0%"),
    )
