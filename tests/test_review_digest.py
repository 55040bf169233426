"""A change to any review must come with a new engine version, or stored reviews would go stale."""

import hashlib
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.results.version import engine_version
from analysis.strategy.planted_habits import CHASER, LOOSE, OVER_DRAWER, PASSIVE
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from tests.games import SIZED, limit_games
from tests.samples import ROOMS, SAMPLES, imported, rows
from tests.simulated_text import text_of

# By engine version: a digest of the words, and a sum of the amounts, whose last digits differ by
# processor. When reviews change, raise `_METHOD` and replace the line.
DIGESTS = {"16-734b3a62": ("c69684a8a25b2f97", 47335.20)}
REVIEWS = """
SELECT room, hand_no, player, step, action, best_action, verdict, leak, reason, explanation, snow,
    method, loss, error, equity FROM decisions;
SELECT room, hand_no, player, step, leak, took, pattern, cost FROM charges;
SELECT room, hand_no, player, deal, draws, all_in FROM luck;
SELECT room, hand_no, hero, o.* EXCLUDE (text_id)
    FROM stored_options o JOIN stored_plays USING (text_id);
SELECT room, hand_no, hero, c.* EXCLUDE (text_id)
    FROM stored_counts c JOIN stored_plays USING (text_id)
"""


def test_the_samples_reviews_are_those_of_this_engine_version(database):
    habits = {"Simulated": CHASER, "A": OVER_DRAWER, "B": LOOSE, "C": PASSIVE}
    tables = [
        SimulatedTable(game=game, habits=habits, stacks={"B": 700}, first_number=100 * at + 1)
        for at, game in enumerate(limit_games().values())
    ]
    tables += [
        replace(tables[0], game=game, betting=kind, first_number=10_000 + 100 * at)
        for at, (game, kind) in enumerate(SIZED)
    ]
    # Enough hands of each game for its opponents to be fitted.
    hands = [
        text_of(hand, "Simulated")
        for table in tables
        for hand in table.deal(32 if table.game.is_limit_as_usual(table.betting) else 12)
    ]
    imported(database, "\n\n".join(hands))
    import_paths(database, [SAMPLES, ROOMS])
    review_due(database)
    found = [rows(database, f"{query} ORDER BY ALL") for query in REVIEWS.split(";")]
    assert all(found)
    cells = [float(c) if isinstance(c, Decimal) else c for t in found for row in t for c in row]
    words = re.sub(r"\d+\.\d+|\d+%", "", repr([c for c in cells if not isinstance(c, float)]))
    amounts = sum(c * (1 + at % 7) for at, c in enumerate(cells) if isinstance(c, float))
    digest = hashlib.sha256(words.encode()).hexdigest()[:16]
    assert DIGESTS.get(engine_version()) == (digest, pytest.approx(amounts, abs=0.1))
