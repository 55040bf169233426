"""What each opponent may hold, given only what the hero has seen."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import Record, array_field, new_record
from analysis.kernels.seeds import below, branch, fraction, random_cards
from analysis.kernels.shapes import all_hands, shape_of, shapes_of
from analysis.kernels.table import (
    DRAWING,
    MAX_DRAWS,
    MAX_ROUNDS,
    MAX_SEATS,
    OPTIONS,
    PAT,
    Table,
    playable,
)
from analysis.strategy.baseline import BUCKETS, PARTS, Baseline, hold_for, row_of
from analysis.strategy.situations import stage_of
from analysis.strategy.slips import Slips, facing, kind_of

# When fewer than one sampled hand in this many would take a line, such as checking a pat hand
# down, the opponent has slipped. The likeliest hands are then kept more readily, by this factor.
# A line that is still too rare is beyond the model.
_RAREST_LINE = 1_000
_LENIENCE = 50
# No action has zero likelihood, whatever the slips: real people do anything.
LEAST_LIKELIHOOD = 1e-4


class Clues(Record):
    """Everything that the hero knows about the other seats. It only ever holds the past."""

    # By seat, round and bucket: the chance of the seat's actions, scaled so that 1 is the top.
    likelihood = array_field(np.float64, MAX_SEATS, MAX_ROUNDS, BUCKETS)
    cards_drawn = array_field(np.int64, MAX_SEATS, MAX_DRAWS)
    draws_made = array_field(np.int64, MAX_SEATS)
    has_acted: int
    # By round: the hero's cards that an opponent cannot have been dealt for it.
    dead = array_field(np.int64, MAX_ROUNDS)
    reshuffled: int
    # By round: an opponent can have been dealt their own earlier discards for it.
    discards_back = array_field(np.int64, MAX_ROUNDS)


class Deals(NamedTuple):
    """Every starting hand. Those of bucket b are `hands[first[b] : first[b + 1]]`."""

    hands: NDArray[np.int64]
    first: NDArray[np.int64]


@cache
def deals_of(baseline: Baseline) -> Deals:
    hands = all_hands(int(baseline.hand_size))
    buckets = baseline.bucket[shapes_of(hands), 0]
    first = np.concatenate([[0], np.bincount(buckets, minlength=BUCKETS).cumsum()])
    return Deals(hands[np.argsort(buckets, kind="stable")], first)


def no_clues() -> Clues:
    clues = new_record(Clues)
    clues.likelihood[:] = 1
    return clues


@kernel
def equivalent_options(table: Table, option: int) -> int:
    """As bits, the options that come to the same action here, such as a barred raise and a call."""
    alike = 0
    for other in range(OPTIONS):
        alike |= (playable(table, other) == playable(table, option)) << other
    return alike


@kernel
def chances_by_bucket(baseline: Baseline, table: Table, slips: Slips, option: int) -> Floats:
    """How often the player to act takes `option`, in self-play with those slips."""
    stage, row, seen = stage_of(table), row_of(baseline, table), equivalent_options(table, option)
    chances = np.full(BUCKETS, LEAST_LIKELIHOOD)
    for bucket in range(BUCKETS):
        kind = kind_of(baseline, stage, bucket, table.drew[table.turn] <= PAT) + facing(table)
        for meant in range(OPTIONS):
            if baseline.parts[row, bucket, meant]:
                total, fitting = 1.0, float(seen >> meant & 1)
                for taken in range(OPTIONS):
                    odds = slips.odds[
                        stage, kind, meant, taken, baseline.regret[row, bucket, taken]
                    ]
                    total += odds
                    fitting += odds * (seen >> taken & 1)
                chances[bucket] += baseline.parts[row, bucket, meant] / PARTS * fitting / total
    return chances


@kernel
def observe(baseline: Baseline, table: Table, slips: Slips, option: int, clues: Clues) -> None:
    """Note that the opponent to act takes `option`."""
    seat, chances = table.turn, chances_by_bucket(baseline, table, slips, option)
    likelihood = clues.likelihood[seat, table.street]
    top = 0.0
    for bucket in range(BUCKETS):
        likelihood[bucket] *= chances[bucket]
        top = max(top, likelihood[bucket])
    for bucket in range(BUCKETS):
        likelihood[bucket] /= top
    clues.has_acted |= 1 << seat
    if table.phase == DRAWING:
        clues.cards_drawn[seat, table.street] = option
        clues.draws_made[seat] += 1


@kernel
def _starting_hand(deals: Deals, running: NDArray[np.float64], seed: int) -> int:
    """A hand from a bucket that is chosen by the running total of the buckets' weights."""
    roll = fraction(seed) * running[-1]
    bucket = 0
    for at in range(BUCKETS - 1):
        bucket += running[at] <= roll
    size = deals.first[bucket + 1] - deals.first[bucket]
    return int(deals.hands[deals.first[bucket] + below(branch(seed, 0), size)])


@kernel
def sample_range(
    baseline: Baseline, deals: Deals, clues: Clues, seat: int, out: NDArray[np.int64], seed: int
) -> bool:
    """Fill `out` with rows of (cards held now, cards thrown). False if the line is too rare.

    The hands are carried from draw to draw: each is redrawn, and survives as often as it would
    have acted as the seat did. A pat hand does not change, so it is tested on all its rounds at
    once, which keeps the survivors varied.
    """
    running = np.empty(BUCKETS)
    total = 0.0
    for bucket in range(BUCKETS):
        total += clues.likelihood[seat, 0, bucket] * (deals.first[bucket + 1] - deals.first[bucket])
        running[bucket] = total
    street = 0
    while street <= clues.draws_made[seat]:
        last = street
        while last < clues.draws_made[seat] and clues.cards_drawn[seat, last] == 0:
            last += 1
        earlier = out.copy()
        kept = attempts = 0
        lenience = 1
        while kept < len(out):
            if attempts > _RAREST_LINE * (kept + 8):
                if lenience > 1:
                    return False
                kept, attempts, lenience = 0, 0, _LENIENCE
            roll = branch(branch(seed, street), attempts)
            if street == 0:
                cards, thrown = _starting_hand(deals, running, roll), 0
            else:
                cards, thrown = earlier[attempts % len(out), 0], earlier[attempts % len(out), 1]
                count = clues.cards_drawn[seat, street - 1]
                hold = hold_for(baseline, cards, shape_of(cards), street - 1, count)
                thrown |= cards & ~hold
                out_of_deck = cards if clues.discards_back[street] else cards | thrown
                cards = hold | random_cards(count, out_of_deck | clues.dead[street], roll)
            attempts += 1
            if street == 0 and cards & clues.dead[0]:
                continue
            shape = shape_of(cards)
            chance = float(lenience)
            for tested in range(max(street, 1), last + 1):
                chance *= clues.likelihood[seat, tested, baseline.bucket[shape, tested]]
            if fraction(branch(roll, -2)) < chance:
                out[kept, 0], out[kept, 1] = cards, thrown
                kept += 1
        street = last + 1
    return True
