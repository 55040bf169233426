"""`evaluate`: the shares, values and errors of every option, for a batch of decisions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, are_alike, plan_draw
from analysis.engine.errors import Circumstances, error_terms
from analysis.engine.inputs import Row, add_styles, input_count, observe, value_scale
from analysis.engine.networks import Committee, forward
from analysis.engine.outputs import (
    EDGES,
    EQUITY,
    PULL,
    SHOWDOWN,
    SOLE_SIZE,
    WINS_SHOWDOWN,
    WOULD_WIN,
    baseline_options,
    chance_of,
    contest_at,
    folds_to,
    halves,
    held_value,
    legal_options,
    omaha_equity_at,
    on_curve,
    read_shares,
    read_values,
    share_of_half,
    sole_gain,
)
from analysis.engine.prospects import new_prospects
from analysis.engine.rarity import kind_of
from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.ranking_tables import Floats, Masks, Singles
from analysis.kernels.records import Records
from analysis.kernels.shapes import count_bits
from analysis.kernels.sizes import ODD_SIZE, standard_chips, standard_like
from analysis.kernels.table import DRAWING, FOLD, OPTIONS, RAISE, Table, stage_of
from analysis.strategy.holds import Ints

# An option is FOLD, CALL or a standard size of raise, or at a draw the number of cards, with the
# best hold of that size. OWN is one more option, for a hold or a size that the caller supplies.
OWN = OPTIONS
NOTHING = -1
# A batch of this many decisions fits the processor's cache, with its hidden layers.
_AT_ONCE = 512


class Gains(NamedTuple):
    """Gains in big bets, indexed by decision and option. An illegal option has NaN."""

    gain: Floats
    # The half-width of the gain's 95% interval.
    error: Floats


@dataclass(frozen=True)
class Outlook:
    """What the networks expect against one kind of opponents. Arrays are by decision."""

    # These are indexed by committee member, decision and option. An illegal option has NaN.
    values_by_member: Floats
    equity_by_member: Floats
    folds_by_member: Floats
    omaha_equity_by_member: Floats
    # The value network's raw outputs, indexed by committee member and decision.
    outputs: Row

    @property
    def values(self) -> Floats:
        """Each option's mean result from this decision on, in big bets."""
        mean: Floats = self.values_by_member.mean(axis=0)
        return mean

    @property
    def equity(self) -> Floats:
        """The share of the pot won if nobody bet or folded again.

        Only draw options differ in it.
        """
        return _chance(self.equity_by_member)

    @property
    def omaha_equity(self) -> Floats:
        """The equity in the Omaha half alone, in a game with a board."""
        return _chance(self.omaha_equity_by_member)

    @property
    def showdown(self) -> Floats:
        """The chance that the player reaches a showdown, playing the baseline."""
        return _chance(self.outputs[..., SHOWDOWN])

    @property
    def wins_showdown(self) -> Floats:
        return _chance(self.outputs[..., WINS_SHOWDOWN])

    @property
    def takes_the_pot(self) -> Floats:
        """The chance that everyone folds, for each option that is a bet or raise."""
        return _chance(self.folds_by_member)

    def would_win(self, half: int) -> Floats:
        """Returns the chance that a hand at each edge of `CardTables.steps` is now the best.

        It applies only after a draw.
        """
        log_odds = self.outputs[..., WOULD_WIN + EDGES * half :][..., :EDGES]
        return _chance((1 + np.tanh(log_odds / 2)) / 2)


def _chance(by_member: Floats | Row) -> Floats:
    """Returns the members' mean, clipped because a network can overshoot 0 or 1 a little."""
    chances: Floats = by_member.mean(axis=0, dtype=np.float64).clip(0, 1)
    return chances


@dataclass(frozen=True)
class Evaluation:
    """The result of `evaluate`. Arrays are indexed by decision, and then by option."""

    committee: Committee
    stage: Ints
    # About half the pot. Errors grow with it.
    scale: Floats
    opponents: Ints
    # How rare this kind of decision was in training. A common kind has 1.
    rarity: NDArray[np.float32]
    # The cards that each option keeps, at the next draw if this is a bet.
    holds: Masks
    # The chips that each betting option puts in, and its size in pots (0 if the size is fixed).
    chips: Ints
    sizes: Singles
    # The standard option that is the same play as the OWN option, or NOTHING.
    like_own: Ints
    # The number of cards that gives the best share of a showdown.
    natural_draw: Ints
    # How often the baseline takes each option.
    shares: Floats
    # How often a baseline player would bet the OWN size, if it were the only size allowed.
    sole_share: Floats
    sound: Outlook
    # The outlook against these opponents' estimated styles. `sound` is against the baseline.
    read: Outlook

    def gains(self, over: Ints, *, as_read: bool = False) -> Gains:
        """Returns each option's gain over the option that `over` names for that decision."""
        if (weights := self.committee.error_weights) is None:
            raise StandpatError("The errors of these networks have not been measured.")
        gains, terms = self.gains_and_terms(over, as_read=as_read)
        variance = (terms * weights[self.stage, None]).sum(axis=2)
        error = np.where(np.arange(OWN + 1) == over[:, None], 0, np.sqrt(variance))
        return Gains(gains, error)

    def gains_and_terms(self, over: Ints, *, as_read: bool = False) -> tuple[Floats, Floats]:
        """Returns the gains, and the `error_terms` of each."""
        each = np.arange(len(over))
        # The error model treats the OWN hold as the standard draw of as many cards.
        drawn = np.bitwise_count(self.holds[:, 0] & ~self.holds[:, OWN])
        alike = np.where((over == OWN) & (self.stage & 1 > 0), drawn, over)
        # A fold with nothing to call is no option of the baseline's, but it too is worth 0.
        sound, gains = (
            values - np.nan_to_num(values[:, each, over])[:, :, None]
            for values in (
                self.sound.values_by_member,
                (self.read if as_read else self.sound).values_by_member,
            )
        )
        equity = np.nanmax(self.sound.equity, axis=1)
        sizes = self.sizes if self.committee.cards.has_sizes else None
        at = Circumstances(
            self.stage, self.scale, self.opponents, self.rarity, equity, self.shares, sizes
        )
        return gains.mean(axis=0), error_terms(gains, sound, alike, at)


class _Decisions(NamedTuple):
    """The facts about each decision that are needed to interpret the networks' outputs."""

    stage: Ints
    scale: Floats
    opponents: Ints
    kind: Ints
    natural_draw: Ints
    legal: Ints
    options: Ints
    like_own: Ints
    contest: Floats
    holds: Masks
    chips: Ints
    sizes: Singles


def evaluate(
    committee: Committee,
    tables: Records[Table],
    reads: NDArray[np.float32] | None = None,
    own: Ints | None = None,
) -> Evaluation:
    """Values every option of the player to act at each table, whose cards and discards must be set.

    `reads` has each table's `Styles`. `own` has a hold for a draw, the chips of a raise whose size
    is chosen, or NOTHING. Amounts are in the table's `unit`: without a limit, the big blind.
    """
    count, members = len(tables), committee.members
    stage, opponents, kind, natural, legal, options, like = np.empty((7, count), np.int64)
    holds, chips = np.zeros((2, count, OWN + 1), np.int64)
    holds[:, OWN] = NOTHING if own is None else own
    scale, sizes = np.empty(count), np.zeros((count, OWN + 1), np.float32)
    found = _Decisions(
        stage, scale, opponents, kind, natural, legal, options, like, np.empty((count, 3)), holds,
        chips, sizes,
    )  # fmt: skip

    def new_outlook() -> Outlook:
        values, equity, folds, omaha = np.full((4, len(members), count, OWN + 1), np.nan)
        outputs = len(members[0].values[-1].bias)
        raw = np.empty((len(members), count, outputs), np.float32)
        return Outlook(values, equity, folds, omaha, raw)

    sound, shares, sole = new_outlook(), np.zeros((count, OWN + 1)), np.zeros(count)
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
        for member, its in zip(members, outputs, strict=True):
            logits, weight = forward(member.policy, rows[: len(some.stage)]), 1 / len(members)
            _add_shares(committee.cards, some, its, logits, weight, shares[part], sole[part])
        if reads is not None:
            styled = _add_all_styles(tables[part], reads[part], owners, rows)
            for member, its in zip(members, outputs, strict=True):
                its[styled] = forward(member.values, rows[styled])
            _write(committee.cards, some, owners, outputs, read, part)
    rarity = committee.rarities[kind]
    return Evaluation(
        committee, stage, scale, opponents, rarity, holds, chips, sizes, like, natural, shares,
        sole, sound, read,
    )  # fmt: skip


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
        by_option = (
            outlook.values_by_member,
            outlook.equity_by_member,
            outlook.folds_by_member,
            outlook.omaha_equity_by_member,
        )
        _write_values(cards, decisions, owners, own, *(each[member, part] for each in by_option))


@kernel
def _own_draw(decisions: _Decisions, at: int) -> int:
    """Returns how many cards the OWN hold draws, or -1 if there is no such hold."""
    hold = decisions.holds[at, OWN]
    return count_bits(decisions.holds[at, 0] & ~hold) if hold != NOTHING else -1


@large_kernel
def _list_options(cards: CardTables, table: Table, decisions: _Decisions, at: int) -> None:
    chips, sizes, own = decisions.chips[at], decisions.sizes[at], decisions.holds[at, OWN]
    decisions.legal[at] = legal_options(cards, table, own, sizes)
    decisions.options[at] = baseline_options(table, decisions.legal[at])
    decisions.like_own[at] = NOTHING
    if table.phase == DRAWING:
        return
    decisions.holds[at, OWN] = NOTHING
    for option in range(ODD_SIZE):
        chips[option] = standard_chips(table, option) * (decisions.legal[at] >> option & 1)
    if sizes[ODD_SIZE]:
        chips[OWN], sizes[OWN], like = own, sizes[ODD_SIZE], standard_like(table, own)
        decisions.like_own[at] = NOTHING if like == ODD_SIZE else like


@kernel
def _observe_all(
    cards: CardTables, tables: Records[Table], decisions: _Decisions, rows: Row
) -> Ints:
    """Fills the input rows, and returns each row's decision. Extra rows for OWN holds come last."""
    owners, used, prospects = np.arange(2 * len(tables)), len(tables), new_prospects()
    for at in range(len(tables)):
        table, holds = tables[at], decisions.holds[at]
        decisions.stage[at], decisions.scale[at] = stage_of(table), value_scale(table)
        decisions.opponents[at] = count_bits(table.live) - 1
        _list_options(cards, table, decisions, at)
        # Assigning a whole row would take two seconds more to compile.
        contest = decisions.contest[at]
        contest[0], contest[1], contest[2] = contest_at(cards, table)
        decisions.natural_draw[at] = plan_draw(cards, table, holds, prospects)
        decisions.kind[at] = kind_of(cards, table, decisions.natural_draw[at])
        observe(cards, table, holds, prospects, rows[at])
        count = decisions.like_own[at] = max(_own_draw(decisions, at), decisions.like_own[at])
        if table.phase == DRAWING and count >= 0 and holds[count] != holds[OWN]:
            best, holds[count] = holds[count], holds[OWN]
            if not are_alike(cards, table, best, holds[count], prospects):
                observe(cards, table, holds, prospects, rows[used])
                holds[count], owners[used], decisions.like_own[at] = best, at, NOTHING
                used += 1
    return owners[:used]


@kernel
def _add_all_styles(
    tables: Records[Table], reads: NDArray[np.float32], owners: Ints, rows: Row
) -> Ints:
    """Adds the opponents' styles to the inputs, and returns the rows that have a weak opponent."""
    is_styled = np.zeros(len(owners), np.bool_)
    for row in range(len(owners)):
        is_styled[row] = add_styles(tables[owners[row]], reads[owners[row]], rows[row])
    return np.flatnonzero(is_styled)


@kernel
def _read(
    cards: CardTables, decisions: _Decisions, at: int, outputs: Row, values: NDArray[np.float32]
) -> float:
    """Fills `values`, and returns the `held_value` that they include."""
    stake, first, second = decisions.contest[at]
    held = held_value(cards, outputs, stake, first, second)
    drawing, sizes = decisions.stage[at] & 1 > 0, decisions.sizes[at]
    read_values(cards, outputs, held, drawing, decisions.legal[at], sizes, values)
    return held


@kernel
def _add_shares(
    cards: CardTables, decisions: _Decisions, outputs: Row, logits: Row, weight: float,
    shares: Floats, sole: Floats,
) -> None:  # fmt: skip
    values, own = np.zeros(OPTIONS, np.float32), np.zeros(OPTIONS, np.float32)
    for at in range(len(shares)):
        options = decisions.options[at]
        _read(cards, decisions, at, outputs[at], values)
        read_shares(logits[at], decisions.stage[at] & 1 > 0, options, values, PULL, own)
        for option in range(OPTIONS):
            shares[at, option] += weight * own[option]
        if decisions.like_own[at] != NOTHING:
            shares[at, OWN] = shares[at, decisions.like_own[at]]
        size = decisions.sizes[at, OWN]
        if size:
            odds = on_curve(logits[at], SOLE_SIZE, size) + PULL * sole_gain(options, size, values)
            sole[at] += weight * chance_of(odds)


@kernel
def _write_values(
    cards: CardTables, decisions: _Decisions, owners: Ints, outputs: Row, found: Floats,
    equity: Floats, folds: Floats, omaha: Floats,
) -> None:  # fmt: skip
    values = np.zeros(OPTIONS, np.float32)
    for row in range(len(owners)):
        at = owners[row]
        held, stake = _read(cards, decisions, at, outputs[row], values), decisions.contest[at, 0]
        drawing = decisions.stage[at] & 1
        folded = np.float32(0) if drawing else values[FOLD]
        own = ODD_SIZE if decisions.sizes[at, OWN] else _own_draw(decisions, at)
        for place in range(OWN + 1):
            option = own if place == OWN else place
            if option >= 0 and (place == OWN or (row == at and decisions.legal[at] >> option & 1)):
                found[at, place] = (values[option] - folded) * decisions.scale[at]
                equity[at, place] = outputs[row, EQUITY + (1 + option) * drawing]
                # This estimate is more precise, but it ignores a half that nobody qualifies for.
                if stake and (halves(cards) == 1 or cards.has_board):
                    equity[at, place] = held / stake
                if cards.has_board and stake:
                    omaha[at, place] = share_of_half(outputs[row], 1, decisions.contest[at, 2])
                elif cards.has_board:
                    omaha[at, place] = outputs[row, omaha_equity_at(cards) + (1 + option) * drawing]
                if not drawing and option >= RAISE:
                    folds[at, place] = folds_to(cards, outputs[row], decisions.sizes[at, option])
