"""What a game's rankings say about each hand and hold, before any betting is thought of."""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import Record, array_field, new_record
from analysis.kernels.shapes import (
    HOLD_SHAPES,
    SHAPES,
    all_hands,
    count_bits,
    pick,
    shape_of,
    shapes_of,
)
from analysis.kernels.table import MAX_DRAWS, OPTIONS, Table
from analysis.poker.games import Game
from analysis.strategy.holds import Draws
from analysis.strategy.showdowns import Showdowns, pat_shapes, pot_halves, write_places

# A hand's place is given to the networks in this many steps, and its outs to this many targets.
STEPS, TARGETS = 42, 8
# The kinds of worth: the share of the pot against one opponent and against three, and the chance
# of the better hand for each half of a split pot.
PLAIN, STRONG, FIRST_HALF, SECOND_HALF = range(4)
# A worth is stored as a number of these parts.
PARTS = 50_000

# Two holds whose worths differ by less are the same play, as when a pair is split either way.
_ALIKE = 0.002 * PARTS

# A made hand of this worth is strong: about a nine in 2-7, and a jack in badugi.
_STRONG_WORTH = 0.55 * PARTS
# About a pair of aces in five-card draw.
_FAIR_WORTH = 0.4 * PARTS

# The reference opponent plays this share of the best starting hands, and draws to the end.
_PLAYED = 0.35
# The weight left on hands that the reference opponent would not hold. Blinds and loose players do.
_STRAYS = 0.15
# The targets for outs: the shares of hands at a showdown that are at least as good.
_TARGET_SHARES = (0.04, 0.1, 0.18, 0.28, 0.4, 0.52, 0.66, 0.82)


class CardTables(Record):
    """A network is trained on these very numbers, so its file has them too."""

    hand_size: int
    draws: int
    # The networks are for pot-limit and no-limit, where the players choose their sizes.
    has_sizes: int
    # They are for tables with prizes, and value chips by those.
    has_prizes: int
    place = array_field(np.uint16, SHAPES)
    second_place = array_field(np.uint16, SHAPES)
    qualifying = array_field(np.uint16, 2)
    # By a whole hand's shape: its worth as it stands, and whether to stand pat on it is no snow.
    made_worth = array_field(np.uint16, SHAPES)
    is_made = array_field(np.uint8, SHAPES)
    # By half of the pot: the places at which the steps begin, and the worst place of each target.
    steps = array_field(np.int32, 2, STEPS + 1)
    targets = array_field(np.int32, 2, TARGETS)
    # By the shape of a one-card draw, and half: how many cards of a whole deck reach each target.
    outs = array_field(np.uint8, HOLD_SHAPES, 2, TARGETS)
    # By a hold's shape, round and kind: its mean worth at the showdown, if it is drawn to well.
    worth = array_field(np.uint16, HOLD_SHAPES, MAX_DRAWS, 4)
    # By round and cards drawn: the span of PLAIN worth in which best holds need telling apart.
    worth_span = array_field(np.float32, MAX_DRAWS, OPTIONS, 2)


def card_tables(game: Game, *, has_sizes: bool = False, has_prizes: bool = False) -> CardTables:
    cards, draws = new_record(CardTables), Draws(game)
    cards.hand_size, cards.draws, cards.has_sizes = game.cards, game.draws, has_sizes
    cards.has_prizes = has_prizes
    write_places(cards, game)
    cards.is_made[:] = pat_shapes(game)
    opponent = draws.dealt
    for _ in range(2):
        at_showdown = Showdowns(game, draws.shapes, opponent).share(2)
        last_hands = draws.in_play(draws.chances(at_showdown), _PLAYED)[-1]
        opponent = (1 - _STRAYS) * last_hands / last_hands.sum() + _STRAYS * draws.dealt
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
    """Steps are closest among the best hands, where one place can decide a raising war."""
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
    """The round that holds are chosen for. On the end it is that of the last draw."""
    return int(min(table.street, table.last_round - 1))


@kernel
def best_holds(cards: CardTables, hand: int, round_: int, holds: NDArray[np.int64]) -> None:
    """Fills `holds`, by the number of cards drawn."""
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
    """The number of cards that gives the best share of a showdown, whatever the others do."""
    best, most = 0, int(cards.made_worth[shape_of(holds[0])])
    for count in range(1, cards.hand_size):
        worth = int(cards.worth[shape_of(holds[count]), round_, PLAIN])
        if worth > most:
            best, most = count, worth
    return best


@kernel
def plan_draw(cards: CardTables, table: Table, holds: NDArray[np.int64]) -> int:
    """Fills `holds` for the next draw of the player to act. Returns the natural draw, or 0."""
    best_holds(cards, table.cards[table.turn], next_draw(table), holds)
    return natural_draw(cards, holds, table.street) if table.street < table.last_round else 0


@kernel
def natural_draws(cards: CardTables, hands: NDArray[np.int64], round_: int) -> NDArray[np.int64]:
    counts, holds = np.empty(len(hands), np.int64), np.zeros(OPTIONS, np.int64)
    for at in range(len(hands)):
        best_holds(cards, hands[at], round_, holds)
        counts[at] = natural_draw(cards, holds, round_)
    return counts


@kernel
def is_strong(cards: CardTables, shape: int) -> bool:
    return bool(cards.made_worth[shape] >= _STRONG_WORTH)


@kernel
def has_a_hand(cards: CardTables, shape: int) -> bool:
    """To bet it is no bluff. In five-card draw, such a hand may still take cards."""
    return bool(cards.is_made[shape] or cards.made_worth[shape] >= _FAIR_WORTH)


@kernel
def are_alike(cards: CardTables, best: int, hold: int, round_: int) -> bool:
    worths = cards.worth[shape_of(best), round_], cards.worth[shape_of(hold), round_]
    return bool(int(worths[0][PLAIN]) - int(worths[1][PLAIN]) < _ALIKE)


@kernel
def _worth_of_best(cards: CardTables, holds: NDArray[np.int64], round_: int) -> int:
    count = natural_draw(cards, holds, round_) if round_ < cards.draws else 0
    shape = shape_of(holds[count])
    return int(cards.worth[shape, round_, PLAIN] if count else cards.made_worth[shape])


@kernel
def worths_in_round(cards: CardTables, hands: NDArray[np.int64], round_: int) -> NDArray[np.int64]:
    """For each hand, in parts: that of its natural draw, or on the end its own."""
    worths, holds = np.empty(len(hands), np.int64), np.zeros(OPTIONS, np.int64)
    for at in range(len(hands)):
        best_holds(cards, hands[at], min(round_, cards.draws - 1), holds)
        worths[at] = _worth_of_best(cards, holds, round_)
    return worths
