import numpy as np
import pytest

from analysis.engine.catches import luck_of_catches
from analysis.kernels.records import new_record, new_records
from analysis.kernels.shapes import all_catches
from analysis.kernels.table import CALL, TABLE, Table, announce_draw, bet, blinds_table, give, owed
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import TRIPLE_DRAW
from tests.analysis.engine.committees import untrained


def test_the_luck_of_every_catch_together_is_nothing_and_its_error_covers_the_sampling():
    table = blinds_table(TRIPLE_DRAW, [1000] * 2)
    for _ in range(2):
        bet(table, CALL, owed(table))
    for _ in range(2):
        announce_draw(table, 2)
    hold, seen = (to_mask(parse_cards(cards)) for cards in ("As2h", "As2hKsKh"))
    tables = []
    for catch in all_catches(2, seen).tolist():
        tables.append(new_record(Table, table))
        give(tables[-1], 0, hold | catch)
    each = np.ones(len(tables), np.int64)
    tables = np.asarray(new_records(Table, tables)).astype(TABLE)
    luck, error = luck_of_catches(untrained("badugi"), tables, hold * each, seen * each, 0 * each)
    sampling = np.sqrt(np.mean(error**2)) / 1.96
    assert luck.mean() == pytest.approx(0, abs=3 * sampling / len(luck) ** 0.5)
    assert luck.std() > 1.5 * sampling > 0
