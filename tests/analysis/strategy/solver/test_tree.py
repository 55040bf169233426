from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.kernels.records import new_record
from analysis.kernels.table import DRAWING, MAX_DRAWS, OVER, Table, blinds_table, give
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.showdowns import winnings
from analysis.strategy.solver.solving import Solution
from analysis.strategy.solver.tree import (
    CLASSES,
    ROOT,
    act,
    build_tree,
    live_seats,
    options_at,
    tree_key,
)
from tests.analysis.strategy.solver.test_solving import chance_of

BADUGI = GAMES["badugi"]
# From the best, each with a class in that order.
HANDS = [to_mask(parse_cards(hand)) for hand in ("4s3h2dAc", "9s8h7d6c", "KsQhJdTc")]


@settings(max_examples=60)
@given(
    stacks=st.lists(st.integers(11, 260), min_size=2, max_size=3),
    ranks=st.lists(st.integers(0, 2), min_size=3, max_size=3),
    rake=st.sampled_from([(0, 0), (0.05, 6), (0.05, 1000)]),
    random=st.randoms(),
)
def test_a_line_ends_in_what_the_table_pays_with_all_ins_ties_and_rake(stacks, ranks, rake, random):
    table = blinds_table(BADUGI.deal, stacks)
    table.rake_rate, table.rake_cap = rake
    while table.phase != OVER and (table.street < MAX_DRAWS - 1 or table.phase != DRAWING):
        act(table, random.choice([option for option in options_at(table) if option]))
    seats, tree, place = live_seats(table), build_tree(new_record(Table, table)), ROOT
    while table.phase != OVER:
        assert tree.options(place) == options_at(table)
        at = random.randrange(len(options_at(table)))
        act(table, options_at(table)[at])
        place = tree.after(place, at)
    for seat in seats:
        give(table, seat, HANDS[ranks[seat]])
    ranges = np.eye(CLASSES, dtype=np.float32)[[ranks[seat] for seat in seats]]
    unused = np.zeros(tree.records[0].size + 1, np.float32)
    for player, seat in enumerate(seats):
        won = winnings(shipped_baseline(BADUGI), table, seat) if table.live >> seat & 1 else 0
        result = (won - table.paid[seat]) / table.big_bet
        values = Solution(tree, unused, unused).values(place, player, ranges, chance_of())
        assert values[ranks[seat]] == pytest.approx(result, abs=1e-4)


def test_tables_with_one_key_have_one_tree_whatever_their_seats():
    random, trees, shared = Random(1), {}, 0
    for _ in range(500):
        table = blinds_table(BADUGI.deal, random.choices([15, 45, 1000, 2000], [1, 1, 9, 9], k=4))
        while table.phase != OVER and table.street < MAX_DRAWS:
            options = options_at(table)
            act(table, random.choices(options, [0.5, 2, 0.3, 1][: len(options)])[0])
        if table.phase != OVER and len(live_seats(table)) == 2:
            nodes = build_tree(table).nodes.tolist()
            first, seats = trees.setdefault(tree_key(table), (nodes, table.live))
            assert repr(nodes) == repr(first)
            shared += seats != table.live
    assert shared > 5
