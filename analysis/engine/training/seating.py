"""Sets up the tables of self-play: the players' styles, the deals, and restarts of big pots."""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.styles import is_weak, random_style
from analysis.engine.training.exploration import one_of, weigh_for_others
from analysis.engine.training.turns import NO_TURN, Seating, Settings, Tables
from analysis.kernels.compiler import kernel
from analysis.kernels.records import Records
from analysis.kernels.seeds import below, branch, fraction, random_cards
from analysis.kernels.shapes import count_bits, lowest_bit, shape_of
from analysis.kernels.table import (
    DRAWING,
    OVER,
    Table,
    deal,
    give,
    stage_from_the_end,
)

# At half of the tables with weak players, only this share of the other players are weak.
_WEAK = 0.6
# This is in big blinds.
_LARGE_POT_WITHOUT_A_LIMIT = 25.0
# The rank of a rare deal's three or four of a kind is drawn from these. They are the ranks that
# good hands need, and 0 is the deuce.
_BLOCKING_RANKS = np.array([0, 0, 0, 0, 1, 1, 2, 3, 5, 12, 12])


@kernel
def _seat_players(settings: Settings, seats: int, seating: Seating) -> None:
    seed = branch(seating.seed, -1)
    kind = fraction(seed)
    seating.styles[:] = 0
    seating.weight[:] = 1
    seating.styles_are_known = kind < settings.known_styles
    # Heads-up needs no hidden styles, since exploration covers every line that people take.
    if kind >= settings.known_styles + settings.hidden_styles * (seats > 2):
        return
    sound_seat = below(branch(seed, 0), seats)
    weak = _WEAK if fraction(branch(seed, -1)) < 0.5 else 1.0
    for seat in range(seats):
        if seat != sound_seat and fraction(branch(seed, 1 + seat)) < weak:
            random_style(branch(seed, 100 + seat), seating.styles[seat])
    for seat in range(seats):
        if is_weak(seating.styles[seat]) or not seating.styles_are_known:
            seating.weight[seat] = settings.hidden_weight


@kernel
def _deal_a_rare_hand(cards: CardTables, table: Table, seating: Seating, seed: int) -> None:
    """Deals one seat a rare hand, and deals the others afresh from the remaining cards."""
    hand, size = random_cards(cards.hand_size, 0, seed), cards.hand_size
    if fraction(branch(seed, -1)) < 0.35:
        for attempt in range(1 << 4 + below(branch(seed, -2), 7)):
            other = random_cards(size, 0, branch(seed, 100 + attempt))
            if cards.made_worth[shape_of(other)] > cards.made_worth[shape_of(hand)]:
                hand = other
    else:
        rank = _BLOCKING_RANKS[below(branch(seed, -2), len(_BLOCKING_RANKS))]
        hand = 15 << 4 * rank
        if fraction(branch(seed, -3)) < 0.6:
            hand ^= one_of(hand, branch(seed, -4))
        hand |= random_cards(size - count_bits(hand), 15 << 4 * rank, branch(seed, -5))
    table.board = 0
    table.gone, seat = hand, below(branch(seed, -6), table.seats)
    deal(size, table, branch(seed, -7))
    table.gone &= ~table.cards[seat]
    give(table, seat, hand)
    weigh_for_others(seating, seat, 0.0)


@kernel
def begin_tables(
    cards: CardTables,
    settings: Settings,
    openings: Records[Table],
    saved: Tables,
    now: Tables,
    seed: int,
) -> NDArray[np.int64]:
    """Returns the tables at which there is a decision to make."""
    count, kept = len(now.tables), len(saved.tables)
    restarts = min(int(settings.restarts * count), kept)
    active, playing = np.empty(count, np.int64), 0
    for at in range(count):
        table, seating, own = now.tables[at], now.seatings[at], branch(seed, at)
        if at < restarts:
            now.tables[at] = saved.tables[at * kept // restarts]
            now.seatings[at] = saved.seatings[at * kept // restarts]
            seating.seed = own
        else:
            now.tables[at], seating.seed = openings[below(own, len(openings))], own
            _seat_players(settings, table.seats, seating)
            deal(cards.hand_size, table, own)
            if fraction(branch(own, -30)) < settings.rare_deals:
                _deal_a_rare_hand(cards, table, seating, branch(own, -31))
        seating.last_turn = seating.twin = NO_TURN
        seating.luck[:] = 0
        if table.phase != OVER:
            active[playing] = at
            playing += 1
    return active[:playing]


@kernel
def save_tables(now: Tables, active: NDArray[np.int64], saved: Tables, count: int) -> int:
    """Keeps some tables that are about to make a late draw, to restart. Returns how many are kept.

    The choice rests on the pot alone, which all players see, so it biases no value.
    """
    for at in active:
        table, seating = now.tables[at], now.seatings[at]
        is_first = table.phase == DRAWING and table.turn == lowest_bit(table.live)
        if is_first and count < len(saved.tables):
            # A single draw counts as the last of three, though its pots are smaller.
            late = stage_from_the_end(table) // 2
            large = _LARGE_POT_WITHOUT_A_LIMIT if table.pot_share else 2 + 8 * table.last_round / 3
            chance = min(table.pot / table.unit / large, 1.0) * late / 2.5
            if fraction(branch(seating.seed, -20 - table.street)) < chance:
                saved.tables[count], saved.seatings[count] = table, seating
                count += 1
    return count
