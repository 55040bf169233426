"""Lookup tables of what each hand and hold is worth at a showdown, leaving betting aside.

A hand's "place" is its position in the ranking, where 0 is the best. Its "worth" is its mean share
of the pot against a fixed reference opponent.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.prospects import (
    USUAL,
    WHOLE_HAND,
    Prospects,
    chance_at,
    new_prospects,
    positions_of,
    weigh_holds,
)
from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.omaha import NO_STANDING, Standings, standing_of
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import Record, array_field, new_record, record_field
from analysis.kernels.shapes import (
    HOLD_SHAPES,
    SHAPES,
    all_hands,
    count_bits,
    pick,
    shape_of,
    shapes_of,
)
from analysis.kernels.table import MAX_DRAWS, OPTIONS, Table, draws_before, draws_to_come
from analysis.poker.games import Game
from analysis.strategy.holds import Draws
from analysis.strategy.showdowns import Showdowns, pat_shapes, pot_halves, write_places

# A hand's place is encoded in STEPS inputs, and its outs are counted to TARGETS target hands.
STEPS, TARGETS = 42, 8
# The kinds of worth: the share of the pot against one opponent and against three, and the chance
# of the better hand for each half of a split pot.
PLAIN, STRONG, FIRST_HALF, SECOND_HALF = range(4)
# A worth is stored as an integer, on a scale where the whole pot is PARTS.
PARTS = 50_000

# Two holds whose worths differ by less than this count as one play, as when a pair is split either
# way.
_ALIKE = 0.002 * PARTS

# The `passes` of `weigh_holds` for each phase: at a bet, at the draw, and in a run-out with no
# bets.
_PASSES = (2, 4, 1)

# A made hand of this worth is strong: about a nine in 2-7, and a jack in badugi.
_STRONG_WORTH = 0.55 * PARTS
# This is about the worth of a pair of aces in five-card draw.
_FAIR_WORTH = 0.4 * PARTS

# The reference opponent plays this share of the best starting hands, and draws to the end.
_PLAYED = 0.35
# The weight left on hands that the reference opponent would not hold. Blinds and loose players do.
_OFF_RANGE = 0.15
# These replace the two settings above in a game with a board, where many hands play for Omaha.
_PLAYED_WITH_A_BOARD, _OFF_RANGE_WITH_A_BOARD = 0.7, 0.35
# Each target for outs is set so that this share of the hands at a showdown is at least as good.
_TARGET_SHARES = (0.04, 0.1, 0.18, 0.28, 0.4, 0.52, 0.66, 0.82)


class CardTables(Record):
    """One game's lookup tables.

    Networks are trained on these numbers, so their file stores them.
    """

    hand_size: int
    draws: int
    # True if the networks are for pot-limit and no-limit, where players choose their bet sizes.
    has_sizes: int
    # True if the networks are for tournaments, and value chips by the prize money.
    has_prizes: int
    has_board: int
    place = array_field(np.uint16, SHAPES)
    second_place = array_field(np.uint16, SHAPES)
    qualifying = array_field(np.uint16, 2)
    # This is empty without a board. With a board, the worths below leave out the Omaha half.
    standings = record_field(Standings)
    # Indexed by a whole hand's shape: its worth, and whether it can stand pat without being a snow.
    made_worth = array_field(np.uint16, SHAPES)
    is_made = array_field(np.uint8, SHAPES)
    # For each half of the pot, these are the places at which the steps begin, and the worst place
    # that reaches each target.
    steps = array_field(np.int32, 2, STEPS + 1)
    targets = array_field(np.int32, 2, TARGETS)
    # The number of cards in a whole deck that reach a target, indexed by the shape of a one-card
    # draw, the half of the pot and the target.
    outs = array_field(np.uint8, HOLD_SHAPES, 2, TARGETS)
    # A hold's mean worth at the showdown if it is drawn to well, indexed by shape, round and kind.
    worth = array_field(np.uint16, HOLD_SHAPES, MAX_DRAWS, 4)
    # Indexed by round and cards drawn: the range of PLAIN worth that the inputs give in fine steps.
    worth_span = array_field(np.float32, MAX_DRAWS, OPTIONS, 2)


def card_tables(game: Game, *, has_sizes: bool = False, has_prizes: bool = False) -> CardTables:
    cards, draws = new_record(CardTables), Draws(game)
    cards.hand_size, cards.draws, cards.has_sizes = game.cards, game.draws, has_sizes
    cards.has_prizes, cards.has_board = has_prizes, game.deal.board > 0
    write_places(cards, game)
    played, off_range = _PLAYED, _OFF_RANGE
    if game.deal.board:
        game, played, off_range = (
            game.without_the_board,
            _PLAYED_WITH_A_BOARD,
            _OFF_RANGE_WITH_A_BOARD,
        )
        cards.steps[1] = np.arange(STEPS + 1) + np.linspace(0, 1, STEPS + 1) ** 3.5 * NO_STANDING
    cards.is_made[:] = pat_shapes(game)
    opponent = draws.dealt
    for _ in range(2):
        at_showdown = Showdowns(game, draws.shapes, opponent).share(2)
        last_hands = draws.in_play(draws.chances(at_showdown), played)[-1]
        opponent = (1 - off_range) * last_hands / last_hands.sum() + off_range * draws.dealt
    showdowns = Showdowns(game, draws.shapes, opponent)
    cards.made_worth[draws.shapes] = _in_parts(showdowns.share(1))
    for kind, worth in enumerate((showdowns.share(1), showdowns.share(3), *showdowns.by_side())):
        for round_, of_holds in enumerate(draws.chances(worth)):
            cards.worth[:, round_, kind] = _in_parts(of_holds[:HOLD_SHAPES])
    for round_ in range(game.draws):
        for count in range(1, game.cards):
            holds = draws.holds[draws.cards_drawn == count]
            best = cards.worth[holds, round_, PLAIN].max(axis=0)
            low = np.quantile(best, 0.3, weights=draws.dealt, method="inverted_cdf")
            cards.worth_span[round_, count] = low, max(best.max(), low + 1)
    for half, (places, qualifying) in enumerate(pot_halves(game)[: len(game.sides)]):
        by_place = np.bincount(places[draws.shapes], opponent).astype(np.float64)
        _write_half(cards, half, places, by_place, qualifying)
    return cards


def _in_parts(worth: Floats) -> NDArray[np.uint16]:
    return np.round(worth * PARTS).astype(np.uint16)


def _write_half(
    cards: CardTables, half: int, places: NDArray[np.int16], by_place: Floats, qualifying: int
) -> None:
    """Fills the steps, targets and outs for one half of the pot.

    The steps are narrowest among the best hands, where one place can decide a raising war.
    """
    # Real opponents show down rougher hands than the reference one, so those get steps too.
    rougher = 1 / (np.arange(len(by_place)) + 40)
    at_least_as_good = (0.55 * by_place + 0.45 * rougher / rougher.sum()).cumsum()
    last = len(by_place) - 1
    edges = {0, 1, 2, 3, last, min(qualifying - 1, last), min(qualifying, last)}
    for wanted in range(STEPS // 2, 10 * STEPS):
        shares = np.linspace(0, 1, wanted)[1:-1] ** 1.4
        more = edges | {*at_least_as_good.searchsorted(shares).tolist()}
        if len(more) > STEPS + 1:
            break
        steps = sorted(more)
    # Steps that are left over lie beyond the worst hand.
    cards.steps[half] = [*steps, *range(last + 1, last + STEPS + 2 - len(steps))]
    cards.targets[half] = at_least_as_good.searchsorted(_TARGET_SHARES)
    holds = all_hands(int(cards.hand_size) - 1)
    shapes, first = np.unique(shapes_of(holds), return_index=True)
    for card in (1 << at for at in range(52)):
        is_free = holds[first] & card == 0
        made = places[shapes_of(holds[first][is_free] | card)]
        cards.outs[shapes[is_free], half] += made[:, None] <= cards.targets[half]


@kernel
def next_draw(table: Table) -> int:
    """Returns the index of the next draw, from 0, or of the last draw if none is left."""
    return draws_before(table) - (not draws_to_come(table))


@kernel
def best_holds(cards: CardTables, hand: int, round_: int, holds: NDArray[np.int64]) -> None:
    """Fills `holds[n]` with the best cards to keep when drawing n cards."""
    size = cards.hand_size
    best1 = best2 = best3 = best4 = -1
    for positions in range(1, (1 << size) - 1):
        worth = cards.worth[shape_of(pick(hand, positions)), round_]
        found = (int(worth[PLAIN]) + int(worth[STRONG])) << size | positions
        count = size - count_bits(positions)
        best1 = max(best1, found if count == 1 else -1)
        best2 = max(best2, found if count == 2 else -1)
        best3 = max(best3, found if count == 3 else -1)
        best4 = max(best4, found if count == 4 else -1)
    holds[0], holds[5] = hand, 0
    for at, best in enumerate((best1, best2, best3, best4)):
        holds[at + 1] = pick(hand, best & (1 << size) - 1) if best >= 0 else 0


@kernel
def natural_draw(cards: CardTables, holds: NDArray[np.int64], round_: int) -> int:
    """Returns how many cards to draw for the best share of a showdown, ignoring the line."""
    best, most = 0, int(cards.made_worth[shape_of(holds[0])])
    for count in range(1, cards.hand_size):
        worth = int(cards.worth[shape_of(holds[count]), round_, PLAIN])
        if worth > most:
            best, most = count, worth
    return best


@kernel
def own_halfs_worth(cards: CardTables, hand: int, hold: int, round_: int) -> float:
    """Returns the hold's share, from 0 to 1, of the half of the pot that ignores the board."""
    shape = shape_of(hold)
    return (
        float(cards.made_worth[shape] if hold == hand else cards.worth[shape, round_, PLAIN])
        / PARTS
    )


@kernel
def worth_both_ways(
    cards: CardTables, table: Table, hand: int, hold: int, prospects: Prospects
) -> float:
    """Returns the hold's mean worth over the two halves of the pot, in a game with a board."""
    own = own_halfs_worth(cards, hand, hold, next_draw(table))
    return float(own + prospects[positions_of(hand, hold), USUAL]) / 2


@large_kernel
def plan_draw(
    cards: CardTables, table: Table, holds: NDArray[np.int64], prospects: Prospects
) -> int:
    """Fills `holds` for the next draw of the player to act. Returns the natural draw, or 0.

    With a board it fills `prospects` too, and the holds are the best for both halves.
    """
    hand, round_, may_draw = table.cards[table.turn], next_draw(table), draws_to_come(table) > 0
    if not table.board:
        best_holds(cards, hand, round_, holds)
        return natural_draw(cards, holds, round_) if may_draw else 0
    passes = _PASSES[table.phase]
    weigh_holds(cards.standings, hand, table.board, table.thrown[table.turn], passes, prospects)
    natural, most = 0, np.zeros(OPTIONS)
    holds[:OPTIONS] = hand
    for positions in range(WHOLE_HAND + 1 if may_draw else 0):
        hold, count = pick(hand, positions), cards.hand_size - count_bits(positions)
        worth = own_halfs_worth(cards, hand, hold, round_) + prospects[positions, USUAL]
        if worth > most[count]:
            holds[count], most[count] = hold, worth
            natural = count if worth > most[natural] else natural
    return natural


@kernel
def best_for_each_half(cards: CardTables, table: Table) -> tuple[int, int]:
    """Returns the best hold for the draw half of the pot, and the best for the Omaha half."""
    hand, prospects = table.cards[table.turn], new_prospects()
    plan_draw(cards, table, np.zeros(OPTIONS, np.int64), prospects)
    own = np.array(
        [
            own_halfs_worth(cards, hand, pick(hand, at), next_draw(table))
            for at in range(len(prospects))
        ]
    )
    omaha = prospects[:, USUAL]
    # Among holds that are nearly equal for one half, prefer the one that is better for the other.
    return pick(hand, int(np.argmax(own + omaha / 10))), pick(
        hand, int(np.argmax(omaha + own / 10))
    )


@kernel
def natural_draws(cards: CardTables, hands: NDArray[np.int64], round_: int) -> NDArray[np.int64]:
    counts, holds = np.empty(len(hands), np.int64), np.zeros(OPTIONS, np.int64)
    for at in range(len(hands)):
        best_holds(cards, hands[at], round_, holds)
        counts[at] = natural_draw(cards, holds, round_)
    return counts


@kernel
def omaha_worth(cards: CardTables, table: Table) -> float:
    """Returns the acting player's Omaha worth on the PARTS scale, or 0 before there is a board."""
    if not table.board:
        return 0.0
    return PARTS * chance_at(
        standing_of(cards.standings, table.cards[table.turn], table.board), USUAL
    )


@kernel
def is_strong(cards: CardTables, table: Table) -> bool:
    """Returns whether the player to act has a strong made hand."""
    worth = float(cards.made_worth[table.shapes[table.turn]])
    return (worth + omaha_worth(cards, table)) / (1 + (table.board > 0)) >= _STRONG_WORTH


@kernel
def is_made(cards: CardTables, table: Table) -> bool:
    return bool(cards.is_made[table.shapes[table.turn]] or omaha_worth(cards, table) >= _FAIR_WORTH)


@kernel
def has_a_hand(cards: CardTables, table: Table) -> bool:
    """Returns whether the acting player's hand is good enough that a bet is not a bluff.

    In five-card draw, such a hand may still take cards.
    """
    return bool(is_made(cards, table) or cards.made_worth[table.shapes[table.turn]] >= _FAIR_WORTH)


@kernel
def are_alike(cards: CardTables, table: Table, best: int, hold: int, prospects: Prospects) -> bool:
    """Returns whether `hold` is so close to `best` in worth that they count as one play."""
    if table.board:
        hand = table.cards[table.turn]
        gap = worth_both_ways(cards, table, hand, best, prospects)
        return (gap - worth_both_ways(cards, table, hand, hold, prospects)) * PARTS < _ALIKE
    round_ = next_draw(table)
    worths = cards.worth[shape_of(best), round_], cards.worth[shape_of(hold), round_]
    return bool(int(worths[0][PLAIN]) - int(worths[1][PLAIN]) < _ALIKE)


@kernel
def _worth_of_best(cards: CardTables, holds: NDArray[np.int64], round_: int) -> int:
    count = natural_draw(cards, holds, round_) if round_ < cards.draws else 0
    shape = shape_of(holds[count])
    return int(cards.worth[shape, round_, PLAIN] if count else cards.made_worth[shape])


@kernel
def worths_in_round(cards: CardTables, hands: NDArray[np.int64], round_: int) -> NDArray[np.int64]:
    """Returns each hand's worth on the PARTS scale after its natural draw, if a draw is left."""
    worths, holds = np.empty(len(hands), np.int64), np.zeros(OPTIONS, np.int64)
    for at in range(len(hands)):
        best_holds(cards, hands[at], min(round_, cards.draws - 1), holds)
        worths[at] = _worth_of_best(cards, holds, round_)
    return worths
