"""A competent club player, written as rules. Nothing here reads the baseline's table.

Plays pat hands, good one-card draws and, in position, the best two-card draws. Bets when pat or
drawing fewer, raises strong made hands, calls a draw with the odds, and never bluffs.
"""

from functools import cache, partial
from itertools import combinations

import numba
import numpy as np

from analysis.kernels.shapes import SHAPES, all_hands, count_bits, pick, shapes_of
from analysis.kernels.table import CALL, DREW_ONE, FOLD, NOT_DRAWN, PAT, RAISE, owed
from analysis.poker.cards import from_mask

# Columns of a hand's notes. MADE: 0 monster, 1 strong, 2 fair, 3 rough, 4 bluff-catcher, 5 nothing.
# START: 0 premium, 1 opens anywhere, 2 opens late, 3 steals and defends, 4 folds.
MADE, KEEP, START = range(3)


def _badugi_notes(cards):
    ranks = [((card >> 2) + 1) % 13 + 1 for card in cards]
    clean = [
        held
        for size in range(5)
        for held in combinations(range(4), size)
        if len({ranks[at] for at in held}) == len({cards[at] & 3 for at in held}) == size
    ]

    def best(limits):
        fit = [held for held in clean if all(ranks[at] <= limits[len(held)] for at in held)]
        held = min(fit, key=lambda h: (-len(h), sorted((ranks[at] for at in h), reverse=True)))
        return held, max((ranks[at] for at in held), default=0)

    playing, top = best([13] * 5)
    if len(playing) == 4:
        made = 0 if top <= 7 else 1 if top <= 9 else 2 if top <= 11 else 3
    else:
        made = 4 if len(playing) == 3 and top <= 6 else 5
    keep, high = best([0, 4, 6, 8, 0])
    if made <= 2 or (len(keep) == 3 and high <= 5):
        start = 0
    elif (made == 3 and top == 12) or (len(keep) == 3 and high <= 7):
        start = 1
    elif made == 3 or len(keep) == 3 or (len(keep) == 2 and high <= 3):
        start = 2
    else:
        start = 3 if len(keep) == 2 and high <= 5 else 4
    return made, keep, start


def _deuce_seven_notes(cards):
    ranks = [(card >> 2) + 2 for card in cards]
    clean = ranks[4] - ranks[0] > 4 and len({card & 3 for card in cards}) > 1
    return _lowball_notes(ranks, clean, straights_count=True)


def _ace_five_notes(cards):
    """The rules of 2-7, with every card counted one higher: the ace is its deuce."""
    ranks = [((card >> 2) + 1) % 13 + 2 for card in cards]
    return _lowball_notes(ranks, clean=True, straights_count=False)


def _lowball_notes(ranks, clean, straights_count):
    low = clean and len(set(ranks)) == 5
    made = {6: 0, 7: 0, 8: 1, 9: 2, 10: 3, 11: 3, 12: 4, 13: 4}.get(max(ranks), 5) if low else 5
    keep = [ranks.index(rank) for rank in sorted(set(ranks)) if rank <= 8][:4]
    open_ended = len(keep) == 4 and ranks[keep[0]] > 2 and ranks[keep[3]] - ranks[keep[0]] == 3
    if straights_count and open_ended:
        keep = keep[:3]
    if len(keep) <= 2:
        keep = [at for at in keep if ranks[at] not in (6, 8)]
    held = {ranks[at] for at in keep}
    if made <= 2 or (len(held) == 4 and 2 in held):
        start = 0
    elif len(held) == 4 or (len(held) == 3 and 2 in held):
        start = 1
    elif len(held) == 3 and 3 in held and 6 not in held:
        start = 2
    else:
        start = 3 if 2 in held and len(held) == 2 else 4
    return made, keep, start


def _split_notes(low_notes, ace_is_low, cards):
    """Builds on the best low badugi, and adds low cards to one of three or four."""
    ranks = [((card >> 2) + ace_is_low) % 13 + 2 for card in cards]
    clean = [
        held
        for size in range(5)
        for held in combinations([at for at in range(5) if ranks[at] <= 9], size)
        if len({ranks[at] for at in held}) == len({cards[at] & 3 for at in held}) == size
    ]
    keep = list(min(clean, key=lambda h: (-len(h), sorted((ranks[at] for at in h), reverse=True))))
    suits, top = len(keep), max((ranks[at] for at in keep), default=0)
    spare = sorted({rank for rank in ranks if rank <= 8} - {ranks[at] for at in keep})
    if suits == 3 and spare:
        keep.append(ranks.index(spare[0]))
    low = low_notes(cards)[0]
    if suits == 4:
        made = 0 if low <= 2 else 2 if low == 3 else 3
    else:
        made = min(low + 1 + (suits < 3), 5) if low <= 2 else 4 if low == 3 else 5
    if made <= 2 or len(keep) == 4:
        start = 0
    elif suits == 3:
        start = 1 if top <= 7 else 2
    else:
        start = 3 if suits == 2 and top <= 5 else 4
    return made, keep, start


RULES = {
    "badugi": _badugi_notes,
    "27td": _deuce_seven_notes,
    "a5td": _ace_five_notes,
    "badeucey": partial(_split_notes, _deuce_seven_notes, False),
    "badacey": partial(_split_notes, _ace_five_notes, True),
}


@cache
def notes_for(game):
    """Blank for a game that has no rules of thumb."""
    notes = np.zeros((SHAPES, 3), np.int64)
    if not (rule := RULES.get(game.id)):
        return notes
    hands = all_hands(game.cards)
    shapes, first = np.unique(shapes_of(hands), return_index=True)
    for shape, hand in zip(shapes, hands[first], strict=True):
        made, keep, start = rule(from_mask(hand))
        notes[shape] = made, sum(1 << at for at in keep), start
    return notes


@numba.njit
def _their_draw(table):
    best = NOT_DRAWN
    for seat in range(table.seats):
        if seat != table.turn and table.live >> seat & 1:
            best = min(best, table.drew[seat])
    return best


@numba.njit
def rule_hold(notes, table):
    made, cards = notes[table.shapes[table.turn], MADE], table.cards[table.turn]
    hold = pick(cards, notes[table.shapes[table.turn], KEEP])
    one_card = count_bits(cards & ~hold) == 1
    facing_pat = _their_draw(table) <= PAT
    # A rough hand stands on the last draw; a rough badugi also with no good draw under it.
    no_better = count_bits(cards) == 4 and not one_card
    rough_stands = not facing_pat and (table.street == 2 or no_better)
    return cards if made <= 2 or (made == 3 and rough_stands) else hold


@numba.njit
def _entry(start, table):
    blind = table.turn <= table.big_blind_seat
    if table.bets == 1:
        behind = 0 if blind else table.seats - 1 - table.turn
        widest = 1 if behind > 1 else 2 if behind == 1 or table.entered else 3
        return RAISE if start <= widest else CALL if blind and start == 3 else FOLD
    if start == 0:
        return RAISE if table.bets == 2 else CALL
    one_more = owed(table) <= table.small_bet
    return CALL if start <= (3 if one_more else 1 if table.bets == 2 else 0) else FOLD


@numba.njit
def rule_bet(notes, table):
    made, keep, start = notes[table.shapes[table.turn]]
    if table.street == 0:
        return _entry(start, table)
    theirs, mine, price = _their_draw(table), table.drew[table.turn], owed(table)
    needs = count_bits(table.cards[table.turn]) - count_bits(keep)
    if price == 0:
        value = made <= (1 if theirs <= PAT else 2 if table.street == 3 else 3)
        return RAISE if value or (table.street < 3 and mine < theirs) else CALL
    if made == 0 or (made == 1 and table.bets == 1 and theirs > PAT):
        return RAISE
    if table.street == 3:
        worst = 2 if table.bets > 1 or theirs <= PAT else 4 if theirs == DREW_ONE else 3
        return CALL if made <= worst + (theirs <= PAT and table.bets == 1) else FOLD
    odds = table.pot / price
    if made <= 2 or (needs == 1 and odds >= 3) or (made == 3 and theirs > PAT):
        return CALL
    return CALL if needs == 2 and table.street == 1 and odds >= 4 and theirs > PAT else FOLD
