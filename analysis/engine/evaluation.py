"""`evaluate`: the shares, values and errors of every option, for a batch of decisions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, are_alike, best_holds, natural_draw
from analysis.engine.errors import Circumstances, error_terms
from analysis.engine.inputs import Row, add_styles, input_count, next_draw, observe, value_scale
from analysis.engine.networks import Committee, forward
from analysis.engine.outputs import (
    EDGES,
    EQUITY,
    PULL,
    SHOWDOWN,
    TAKES_THE_POT,
    WINS_SHOWDOWN,
    WOULD_WIN,
    baseline_options,
    contest_at,
    halves,
    held_value,
    legal_options,
    read_shares,
    read_values,
)
from analysis.engine.rarity import kind_of
from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.records import Records
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import OPTIONS, Table, stage_of
from analysis.strategy.holds import Ints

# An option is FOLD, CALL or RAISE, or at a draw the number of cards, with the best hold of that
# size. This further one is a hold of the caller's own.
OWN_HOLD = OPTIONS
NO_HOLD = -1
# Decisions whose inputs and hidden layers fit the processor's cache.
_AT_ONCE = 512


class Gains(NamedTuple):
    """By decision and option, in big bets. NaN where the option is not legal."""

    gain: Floats
    # Half the width of its 95% interval.
    error: Floats


@dataclass(frozen=True)
class Outlook:
    """What the networks expect against one kind of opponents. Arrays are by decision."""

    # By member first, and last by option. NaN where the option is not legal.
    values_by_member: Floats
    equity_by_member: Floats
    # By member first: the value network's own outputs.
    outputs: Row

    @property
    def values(self) -> Floats:
        """In big bets from here on."""
        mean: Floats = self.values_by_member.mean(axis=0)
        return mean

    @property
    def equity(self) -> Floats:
        """The share of the pot won if nobody bet or folded again. Only draws differ in it."""
        return _chance(self.equity_by_member)

    @property
    def showdown(self) -> Floats:
        """The baseline's chance of one."""
        return _chance(self.outputs[..., SHOWDOWN])

    @property
    def wins_showdown(self) -> Floats:
        return _chance(self.outputs[..., WINS_SHOWDOWN])

    @property
    def takes_the_pot(self) -> Floats:
        """The chance that everyone folds to a bet or raise."""
        return _chance(self.outputs[..., TAKES_THE_POT])

    def would_win(self, half: int) -> Floats:
        """After a draw, by edge of the steps: the chance that such a hand is now the best."""
        log_odds = self.outputs[..., WOULD_WIN + EDGES * half :][..., :EDGES]
        return _chance((1 + np.tanh(log_odds / 2)) / 2)


def _chance(by_member: Floats | Row) -> Floats:
    """A network can overshoot 0 or 1 a little."""
    chances: Floats = by_member.mean(axis=0, dtype=np.float64).clip(0, 1)
    return chances


@dataclass(frozen=True)
class Evaluation:
    """Arrays by decision, and then by option."""

    committee: Committee
    stage: Ints
    # In big bets: 1 and half the pot. Errors grow with it.
    scale: Floats
    opponents: Ints
    # Of its kind in training, from 1 for a common one.
    rarity: NDArray[np.float32]
    # The cards that each option keeps, at the next draw if this is a bet.
    holds: Masks
    # The number of cards that gives the best share of a showdown.
    natural_draw: Ints
    # How often the baseline takes each option.
    shares: Floats
    sound: Outlook
    # Against these opponents as they are read.
    read: Outlook

    def gains(self, over: Ints, *, as_read: bool = False) -> Gains:
        """Of each option over the one that `over` names for that decision."""
        if (weights := self.committee.error_weights) is None:
            raise StandpatError("The errors of these networks have not been measured.")
        gains, terms = self.gains_and_terms(over, as_read=as_read)
        variance = (terms * weights[self.stage, None]).sum(axis=2)
        error = np.where(np.arange(OWN_HOLD + 1) == over[:, None], 0, np.sqrt(variance))
        return Gains(gains, error)

    def gains_and_terms(self, over: Ints, *, as_read: bool = False) -> tuple[Floats, Floats]:
        """The terms are those of each gain's error."""
        each = np.arange(len(over))
        # To the errors, an own hold is a draw of its size.
        sizes = np.bitwise_count(self.holds[:, 0] & ~self.holds[:, OWN_HOLD])
        alike = np.where(over == OWN_HOLD, sizes, over)
        # A fold with nothing to call is no option of the baseline's, but it too is worth 0.
        sound, gains = (
            values - np.nan_to_num(values[:, each, over])[:, :, None]
            for values in (
                self.sound.values_by_member,
                (self.read if as_read else self.sound).values_by_member,
            )
        )
        equity = np.nanmax(self.sound.equity, axis=1)
        at = Circumstances(self.stage, self.scale, self.opponents, self.rarity, equity, self.shares)
        return gains.mean(axis=0), error_terms(gains, sound, alike, at)


class _Decisions(NamedTuple):
    """What the networks' outputs are read with."""

    stage: Ints
    scale: Floats
    opponents: Ints
    kind: Ints
    natural_draw: Ints
    legal: Ints
    options: Ints
    contest: Floats
    holds: Masks


def evaluate(
    committee: Committee,
    tables: Records[Table],
    reads: NDArray[np.float32] | None = None,
    own_holds: Masks | None = None,
) -> Evaluation:
    """For the player to act at each table, whose own cards and discards must be there.

    `reads` has each table's `Styles`, and `own_holds` a hold for each draw, or NO_HOLD.
    """
    count, members = len(tables), committee.members
    stage, opponents, kind, natural, legal, options = np.empty((6, count), np.int64)
    scale, holds = np.empty(count), np.zeros((count, OWN_HOLD + 1), np.int64)
    holds[:, OWN_HOLD] = NO_HOLD if own_holds is None else own_holds
    found = _Decisions(
        stage, scale, opponents, kind, natural, legal, options, np.empty((count, 3)), holds
    )

    def new_outlook() -> Outlook:
        values, equity = np.full((2, len(members), count, OWN_HOLD + 1), np.nan)
        outputs = len(members[0].values[-1].bias)
        return Outlook(values, equity, np.empty((len(members), count, outputs), np.float32))

    sound, shares = new_outlook(), np.zeros((count, OWN_HOLD + 1))
    read = sound if reads is None else new_outlook()
    for start in range(0, count, _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        some = _Decisions._make(each[part] for each in found)
        # A decision has a row of inputs, and one more if its own hold is not the best of its size.
        rows = np.empty((2 * len(some.stage), input_count(committee.cards)), np.float32)
        owners = _observe_all(committee.cards, tables[part], some, rows)
        rows = rows[: len(owners)]
        outputs = [forward(member.values, rows) for member in members]
        _write(committee.cards, some, owners, outputs, sound, part)
        for member, own in zip(members, outputs, strict=True):
            logits = forward(member.policy, rows[: len(some.stage)])
            _add_shares(committee.cards, some, own, logits, 1 / len(members), shares[part])
        if reads is not None:
            styled = _add_all_styles(tables[part], reads[part], owners, rows)
            for member, own in zip(members, outputs, strict=True):
                own[styled] = forward(member.values, rows[styled])
            _write(committee.cards, some, owners, outputs, read, part)
    rarity = committee.rarities[kind]
    return Evaluation(
        committee, stage, scale, opponents, rarity, holds, natural, shares, sound, read
    )


def _write(
    cards: CardTables,
    decisions: _Decisions,
    owners: Ints,
    outputs: list[Row],
    outlook: Outlook,
    part: slice,
) -> None:
    for member, own in enumerate(outputs):
        outlook.outputs[member, part] = own[: len(decisions.stage)]
        values, equity = outlook.values_by_member[member], outlook.equity_by_member[member]
        _write_values(cards, decisions, owners, own, values[part], equity[part])


@kernel
def _own_size(decisions: _Decisions, at: int) -> int:
    """The cards that the own hold draws, or -1 if there is none."""
    hold = decisions.holds[at, OWN_HOLD]
    is_a_draw = decisions.stage[at] & 1
    return count_bits(decisions.holds[at, 0] & ~hold) if is_a_draw and hold != NO_HOLD else -1


@kernel
def _observe_all(
    cards: CardTables, tables: Records[Table], decisions: _Decisions, rows: Row
) -> Ints:
    """Returns the decision of each row. The rows of odd holds come last."""
    owners, used = np.arange(2 * len(tables)), len(tables)
    for at in range(len(tables)):
        table, holds = tables[at], decisions.holds[at]
        decisions.stage[at] = stage_of(table)
        decisions.scale[at], decisions.legal[at] = value_scale(table), legal_options(cards, table)
        decisions.opponents[at] = count_bits(table.live) - 1
        decisions.options[at] = baseline_options(table, decisions.legal[at])
        decisions.contest[at] = contest_at(cards, table)
        best_holds(cards, table.cards[table.turn], next_draw(table), holds)
        has_a_draw = table.street < table.last_round
        decisions.natural_draw[at] = natural_draw(cards, holds, table.street) if has_a_draw else 0
        decisions.kind[at] = kind_of(cards, table, decisions.natural_draw[at])
        observe(cards, table, holds, rows[at])
        size = _own_size(decisions, at)
        if size >= 0 and holds[size] != holds[OWN_HOLD]:
            best, holds[size] = holds[size], holds[OWN_HOLD]
            if not are_alike(cards, best, holds[size], table.street):
                observe(cards, table, holds, rows[used])
                holds[size], owners[used] = best, at
                used += 1
    return owners[:used]


@kernel
def _add_all_styles(
    tables: Records[Table], reads: NDArray[np.float32], owners: Ints, rows: Row
) -> Ints:
    """Returns the rows that have a weak opponent."""
    is_styled = np.zeros(len(owners), np.bool_)
    for row in range(len(owners)):
        is_styled[row] = add_styles(tables[owners[row]], reads[owners[row]], rows[row])
    return np.flatnonzero(is_styled)


@kernel
def _read(
    cards: CardTables, decisions: _Decisions, at: int, outputs: Row, values: NDArray[np.float32]
) -> float:
    """Fills `values`, and returns the part of them that is held."""
    stake, first, second = decisions.contest[at]
    held = held_value(cards, outputs, stake, first, second)
    read_values(outputs, held, decisions.stage[at] & 1 > 0, decisions.legal[at], values)
    return held


@kernel
def _add_shares(
    cards: CardTables,
    decisions: _Decisions,
    outputs: Row,
    logits: Row,
    weight: float,
    shares: Floats,
) -> None:
    values, own = np.zeros(OPTIONS, np.float32), np.zeros(OPTIONS, np.float32)
    for at in range(len(shares)):
        _read(cards, decisions, at, outputs[at], values)
        read_shares(
            logits[at], decisions.stage[at] & 1 > 0, decisions.options[at], values, PULL, own
        )
        for option in range(OPTIONS):
            shares[at, option] += weight * own[option]
        size = _own_size(decisions, at)
        if size >= 0 and decisions.holds[at, size] == decisions.holds[at, OWN_HOLD]:
            shares[at, OWN_HOLD] = shares[at, size]


@kernel
def _write_values(
    cards: CardTables,
    decisions: _Decisions,
    owners: Ints,
    outputs: Row,
    found: Floats,
    equity: Floats,
) -> None:
    values = np.zeros(OPTIONS, np.float32)
    for row in range(len(owners)):
        at = owners[row]
        held, stake = _read(cards, decisions, at, outputs[row], values), decisions.contest[at, 0]
        for option in range(OPTIONS):
            if row == at and decisions.legal[at] >> option & 1:
                found[at, option] = values[option] * decisions.scale[at]
                equity[at, option] = outputs[row, EQUITY + (1 + option) * (decisions.stage[at] & 1)]
                # This is sharper, but knows nothing of a half that nobody qualifies for.
                if stake and halves(cards) == 1:
                    equity[at, option] = held / stake
        size = _own_size(decisions, at)
        if size >= 0:
            found[at, OWN_HOLD] = values[size] * decisions.scale[at]
            equity[at, OWN_HOLD] = outputs[row, EQUITY + 1 + size]
