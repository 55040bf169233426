"""Whether reads predict the hands that real players show."""

import numpy as np
import pytest

from analysis.engine.ranges import dealt_range
from analysis.kernels.shapes import shape_of, shapes_of
from analysis.opponents.fitting import style_of
from analysis.opponents.read import Read
from analysis.poker.cards import to_mask
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.review.hero_turns import hero_turns
from analysis.strategy.walk import choice_of, opening_table, walk, why_unpriced
from ingest.files.decoding import read_blocks
from ingest.rooms.cutter import cut_hands
from ingest.rooms.registry import read_hand
from tests.analysis.reviews import strategy_of
from tests.benchmarks.figures import Bounds, Figure, around, at_least, at_most, check
from tests.ingest.simulated import reads_in
from tests.samples import REAL, needs_real_files

# The shown hands that fall inside the central 80% of the range, above it and below it.
SHOWN = {"as read": (0.66, 0.13, 0.21), "as sound": (0.63, 0.11, 0.26)}


def real_texts():
    for path in sorted((REAL / "pokerstars").iterdir()):
        with path.open("rb") as file:
            yield from (text for _, text in cut_hands(read_blocks(file)))


def places_of_shown_hands(hand, hero, reads, as_read):
    """For each hand that an opponent showed down, the share of the predicted range that beats it.

    It is placed in the middle of those that it ties.
    """
    committee, seen = strategy_of(hand), hero_turns(hand, hero, Rake())[-1].seen
    for player in hand.at_showdown:
        if player != hero and len(shown := hand.hand.shown.get(player, ())) == committee.game.cards:
            style = style_of(reads.get(player, Read())) if as_read else ()
            held, table = (
                dealt_range(committee, 2_000, seen, style),
                opening_table(hand.hand, Rake()),
            )
            for _, action in walk(hand, table):
                held = (
                    held.after(table, choice_of(action, table)) if action.player == player else held
                )
            places = committee.cards.place[shapes_of(held.cards)]
            place = committee.cards.place[shape_of(to_mask(shown))]
            yield held.weights @ ((places < place) / 2 + (places <= place) / 2)


@needs_real_files
@pytest.mark.parametrize("taken", SHOWN)
def test_real_players_show_hands_from_the_predicted_range(taken):
    texts, places = list(real_texts()), []
    reads = reads_in("\n\n".join(texts))
    for hand in map(read_hand, texts):
        if not isinstance(hand, Replay) or why_unpriced(hand.hand):
            continue
        if hand.hand.game.priced_in and hand.hand.game.is_limit_as_usual(hand.hand.betting):
            for hero in (hero for hero, held in hand.holdings.items() if not held.fault):
                if not hero_turns(hand, hero, Rake()):
                    continue
                theirs = reads.get((hand.hand.number, hero), {})
                places += places_of_shown_hands(hand, hero, theirs, taken == "as read")
    places, (inside, better, worse) = np.array(places), SHOWN[taken]
    # The hands are always the same, so only a change of the model moves these shares.
    room, target = 0.03, Bounds(0.76, 0.84) if taken == "as read" else None
    central = np.mean((places >= 0.1) & (places <= 0.9))
    check(
        f"real showdowns, {taken}",
        Figure("hands", len(places), at_least(155), form="d"),
        Figure("inside the central 80%", central, around(0.8, 0.8 - inside + room), target, ".0%"),
        Figure("better", np.mean(places < 0.1), at_most(better + room), form=".0%"),
        Figure("worse", np.mean(places > 0.9), at_most(worse + room), form=".0%"),
    )
