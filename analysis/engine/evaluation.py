"""`evaluate`: the shares, values and errors of every option, for a batch of decisions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, best_holds
from analysis.engine.errors import error_terms
from analysis.engine.inputs import Row, add_styles, input_count, next_draw, observe, value_scale
from analysis.engine.networks import Committee, Member, forward
from analysis.engine.outputs import (
    EQUITY,
    PULL,
    SHOWDOWN,
    WINS_SHOWDOWN,
    baseline_options,
    legal_options,
    read_shares,
    read_values,
)
from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.records import Records
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import DRAWING, OPTIONS, Table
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
    # The least that any member of the committee gives it.
    least: Floats


@dataclass(frozen=True)
class Evaluation:
    """Arrays by decision, and then by option. A value is NaN where the option is not legal."""

    committee: Committee
    stage: Ints
    # In big bets: 1 and half the pot. Errors grow with it.
    scale: Floats
    # The cards that each option keeps, at the next draw if this is a bet.
    holds: Masks
    # How often the baseline takes each option.
    shares: Floats
    # By member first: in big bets, against sound opponents and against these as they are read.
    sound_by_member: Floats
    read_by_member: Floats
    # As read: the share of the pot won if nobody bet or folded again. Only draws differ in it.
    equity: Floats
    # As read, and by decision alone: the baseline's chance of a showdown, and of winning at one.
    showdown: Floats
    wins_showdown: Floats

    def values(self, *, as_read: bool = False) -> Floats:
        mean: Floats = (self.read_by_member if as_read else self.sound_by_member).mean(axis=0)
        return mean

    def gains(self, over: Ints, *, as_read: bool = False) -> Gains:
        """Of each option over the one that `over` names for that decision."""
        if (weights := self.committee.error_weights) is None:
            raise StandpatError("The errors of these networks have not been measured.")
        gains = self.gains_by_member(over, as_read=as_read)
        variance = np.einsum("dot,dt->do", self.error_terms(over, gains), weights[self.stage])
        error = np.where(np.arange(OWN_HOLD + 1) == over[:, None], 0, np.sqrt(variance))
        return Gains(gains.mean(axis=0), error, gains.min(axis=0))

    def gains_by_member(self, over: Ints, *, as_read: bool = False) -> Floats:
        values = self.read_by_member if as_read else self.sound_by_member
        gains: Floats = values - values[:, np.arange(len(over)), over][:, :, None]
        return gains

    def error_terms(self, over: Ints, gains: Floats) -> Floats:
        rarer = np.minimum(self.shares, self.shares[np.arange(len(over)), over][:, None])
        return error_terms(gains, self.scale[:, None], rarer)


class _Decisions(NamedTuple):
    """What the networks' outputs are read with."""

    stage: Ints
    scale: Floats
    legal: Ints
    options: Ints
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
    count, members = len(tables), len(committee.members)
    found = _Decisions(
        np.empty(count, np.int64),
        np.empty(count),
        np.empty(count, np.int64),
        np.empty(count, np.int64),
        np.zeros((count, OWN_HOLD + 1), np.int64),
    )
    found.holds[:, OWN_HOLD] = NO_HOLD if own_holds is None else own_holds
    shares = np.zeros((count, OWN_HOLD + 1))
    sound, read = (np.full((members, count, OWN_HOLD + 1), np.nan) for _ in range(2))
    extras = np.zeros((count, OWN_HOLD + 3))
    for start in range(0, count, _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        some = _Decisions._make(each[part] for each in found)
        styles = None if reads is None else reads[part]
        out = _Found(shares[part], sound[:, part], read[:, part], extras[part])
        _evaluate_some(committee, tables[part], styles, some, out)
    equity = np.where(np.isnan(sound[0]), np.nan, extras[:, : OWN_HOLD + 1])
    # The networks can overshoot a little, and these three are chances.
    equity, showdown, wins = (each.clip(0, 1) for each in (equity, extras[:, -2], extras[:, -1]))
    return Evaluation(
        committee,
        found.stage,
        found.scale,
        found.holds,
        shares,
        sound,
        read,
        equity,
        showdown,
        wins,
    )


class _Found(NamedTuple):
    shares: Floats
    sound: Floats
    read: Floats
    # The equity of each option, and then the two chances of a showdown.
    extras: Floats


def _evaluate_some(
    committee: Committee,
    tables: Records[Table],
    reads: NDArray[np.float32] | None,
    decisions: _Decisions,
    out: _Found,
) -> None:
    """A decision has a row of inputs, and one more if its own hold is not the best of its size."""
    rows = np.empty((2 * len(tables), input_count(committee.cards)), np.float32)
    owners = _observe_all(committee.cards, tables, decisions, rows)
    rows, members = rows[: len(owners)], committee.members
    sound = [forward(member.values, rows) for member in members]
    logits = [forward(member.policy, rows[: len(tables)]) for member in members]
    read = sound
    if reads is not None:
        styled = _add_all_styles(tables, reads, owners, rows)
        read = [_with_styles(each, rows, styled, sound[at]) for at, each in enumerate(members)]
    for at in range(len(members)):
        _add_shares(decisions, sound[at], logits[at], 1 / len(members), out.shares)
        _write_values(decisions, owners, sound[at], out.sound[at])
        _write_values(decisions, owners, read[at], out.read[at])
        _add_extras(decisions, owners, read[at], 1 / len(members), out.extras)


def _with_styles(member: Member, rows: Row, styled: Ints, sound: Row) -> Row:
    outputs = sound.copy()
    outputs[styled] = forward(member.values, rows[styled])
    return outputs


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
        decisions.stage[at] = 2 * table.street + (table.phase == DRAWING)
        decisions.scale[at], decisions.legal[at] = value_scale(table), legal_options(cards, table)
        decisions.options[at] = baseline_options(table, decisions.legal[at])
        best_holds(cards, table.cards[table.turn], next_draw(table), holds)
        observe(cards, table, holds, rows[at])
        size = _own_size(decisions, at)
        if size >= 0 and holds[size] != holds[OWN_HOLD]:
            best, holds[size] = holds[size], holds[OWN_HOLD]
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
def _add_shares(
    decisions: _Decisions, outputs: Row, logits: Row, weight: float, shares: Floats
) -> None:
    values, own = np.zeros(OPTIONS, np.float32), np.zeros(OPTIONS, np.float32)
    for at in range(len(shares)):
        drawing = decisions.stage[at] & 1 > 0
        read_values(outputs[at], drawing, decisions.legal[at], values)
        read_shares(logits[at], drawing, decisions.options[at], values, PULL, own)
        for option in range(OPTIONS):
            shares[at, option] += weight * own[option]
        size = _own_size(decisions, at)
        if size >= 0 and decisions.holds[at, size] == decisions.holds[at, OWN_HOLD]:
            shares[at, OWN_HOLD] = shares[at, size]


@kernel
def _write_values(decisions: _Decisions, owners: Ints, outputs: Row, found: Floats) -> None:
    values = np.zeros(OPTIONS, np.float32)
    for row in range(len(owners)):
        at = owners[row]
        read_values(outputs[row], decisions.stage[at] & 1 > 0, decisions.legal[at], values)
        for option in range(OPTIONS):
            if row == at and decisions.legal[at] >> option & 1:
                found[at, option] = values[option] * decisions.scale[at]
        size = _own_size(decisions, at)
        if size >= 0:
            found[at, OWN_HOLD] = values[size] * decisions.scale[at]


@kernel
def _add_extras(
    decisions: _Decisions, owners: Ints, outputs: Row, weight: float, extras: Floats
) -> None:
    for row in range(len(owners)):
        at, size = owners[row], _own_size(decisions, owners[row])
        if row == at:
            for option in range(OPTIONS):
                head = EQUITY + (1 + option) * (decisions.stage[at] & 1)
                extras[at, option] += weight * outputs[row, head]
            extras[at, OWN_HOLD + 1] += weight * outputs[row, SHOWDOWN]
            extras[at, OWN_HOLD + 2] += weight * outputs[row, WINS_SHOWDOWN]
        is_best = size >= 0 and decisions.holds[at, size] == decisions.holds[at, OWN_HOLD]
        if size >= 0 and is_best == (row == at):
            extras[at, OWN_HOLD] += weight * outputs[row, EQUITY + 1 + size]
