"""A change to any review must come with a new engine version, or stored reviews would go stale."""

import hashlib

from analysis.results.version import engine_version
from analysis.strategy.shipped import priced_games
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import CHASER, LOOSE, OVER_DRAWER, PASSIVE
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from tests.samples import ROOMS, SAMPLES, imported, rows

# By engine version. When reviews change, raise `_METHOD` and add a line. Never edit one.
DIGESTS = {"7-a4898b6a": "91f7cdde6bb14915"}
# Rounded, since processors differ in the last digits.
REVIEWS = """
SELECT room, hand_no, player, step, action, best_action, verdict, leak, reason, explanation, snow,
    round(loss, 3), round(error, 3), round(equity, 3) FROM decisions;
SELECT room, hand_no, player, step, leak, took, pattern, round(cost, 3) FROM charges;
SELECT room, hand_no, player, round(deal, 3), round(draws, 3), round(all_in, 3) FROM luck;
SELECT room, hand_no, hero, o.* EXCLUDE (text_id)
    FROM stored_options o JOIN stored_plays USING (text_id);
SELECT room, hand_no, hero, c.* EXCLUDE (text_id)
    FROM stored_counts c JOIN stored_plays USING (text_id)
"""


def test_the_samples_reviews_are_those_of_this_engine_version(database):
    habits = {"Simulated": CHASER, "A": OVER_DRAWER, "B": LOOSE, "C": PASSIVE}
    tables = [
        SimulatedTable(game=game, habits=habits, stacks={"B": 700}, first_number=100 * at + 1)
        for at, game in enumerate(priced_games().values())
    ]
    # Enough hands of each game for its opponents to be fitted.
    hands = [write_hand(hand, "Simulated") for table in tables for hand in table.deal(32)]
    imported(database, "\n\n".join(hands))
    import_paths(database, [SAMPLES, ROOMS])
    review_due(database)
    found = [rows(database, f"{query} ORDER BY ALL") for query in REVIEWS.split(";")]
    assert all(found)
    assert DIGESTS.get(engine_version()) == hashlib.sha256(repr(found).encode()).hexdigest()[:16]
