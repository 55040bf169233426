"""What self-play records of each table and each decision."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.inputs import Row
from analysis.engine.outputs import held_value, read_values
from analysis.engine.styles import TENDENCIES
from analysis.kernels.compiler import kernel
from analysis.kernels.records import Record, Records, array_field
from analysis.kernels.table import MAX_DRAWS, MAX_ROUNDS, MAX_SEATS, OPTIONS, TABLE, Table

# The luck of the cards that come between two rounds is measured in two ways: by the seat's own
# hand, and by everyone's.
LUCKS = 2 * MAX_DRAWS
NO_TURN = -1


class Settings(Record):
    """The parts of a `Recipe` that kernels need."""

    restarts: float
    rare_deals: float
    hidden_styles: float
    known_styles: float
    hidden_weight: float
    slips: float
    odd_holds: float
    odd_sizes: float
    trace: float
    first_round_share: float
    exploration = array_field(np.float64, MAX_ROUNDS)


class Seating(Record):
    """What training knows of a table, beyond its rules."""

    seed: int
    styles_are_known: int
    last_turn: int
    # In a fork that has yet to act: the turn that it departs from, and the option that it takes.
    twin: int
    explores: int
    styles = array_field(np.float32, MAX_SEATS, TENDENCIES)
    # The weight of each seat's decisions, which falls when another seat explores.
    weight = array_field(np.float32, MAX_SEATS)
    caught = array_field(np.int64, MAX_SEATS)
    luck = array_field(np.float32, MAX_SEATS, LUCKS)


class Turn(Record):
    """One decision.

    Amounts are in the table's `unit`, and values and targets in units of `scale`.
    """

    previous: int
    # The same decision at the table that this one was forked from.
    twin: int
    seat: int
    drawing: int
    street: int
    # The decision's `rarity.kind_of`, and the factor on its weight for being rare.
    kind: int
    boost: float
    legal: int
    # The options that the baseline may take.
    options: int
    taken: int
    # An option whose hold in the inputs is not the best of its size, or 0.
    odd_hold: int
    # A size that is not standard, or 0 if no size can be chosen.
    odd_chips: int
    # True if the policy must not learn from this turn, because it repeats its twin or its inputs
    # have the opponents' styles.
    is_for_values: int
    is_baseline: int
    scale: float
    paid: float
    trace: float
    weight: float
    # These are the pot that `contest_at` returns, and the `held_value`.
    stake: float
    held: float
    # The return of the option taken, and the result of a call that would end the hand, whether or
    # not it was made. Both leave out the showdown share of the stake, which is learned separately.
    # Each is NaN if it is not known.
    target: float
    last_call: float
    # The target less what the playing networks expected of it.
    surprise: float
    equity: float
    omaha_equity: float
    showdown: float
    wins_showdown: float
    takes_the_pot: float
    # How often a player with only the odd size would use it, with and without the `PULL`.
    sole_share: float
    sole_policy: float
    # By half of the pot: the player's standing on the end, and the best place among the opponents.
    standing = array_field(np.float32, 2)
    rival = array_field(np.int32, 2)
    luck = array_field(np.float32, LUCKS)
    holds = array_field(np.int64, OPTIONS)
    # Each option's bet size in pots, as filled by `legal_options`.
    sizes = array_field(np.float32, OPTIONS)
    values = array_field(np.float32, OPTIONS)
    shares = array_field(np.float32, OPTIONS)
    # The policy network's shares before the `PULL` toward the better values.
    policy = array_field(np.float32, OPTIONS)
    # The shares after applying the player's style.
    played = array_field(np.float32, OPTIONS)


class Tables(NamedTuple):
    tables: Records[Table]
    seatings: Records[Seating]


def new_tables(count: int) -> Tables:
    return Tables(np.zeros(count, TABLE), np.zeros(count, Seating.DTYPE))


@kernel
def read_turn(cards: CardTables, turn: Turn, outputs: Row, values: NDArray[np.float32]) -> float:
    """Fills `values`, and returns the `held_value` that they include."""
    held = held_value(cards, outputs, turn.stake, turn.standing[0], turn.standing[1])
    read_values(cards, outputs, held, turn.drawing > 0, turn.legal, turn.sizes, values)
    return held
