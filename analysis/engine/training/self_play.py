"""Play many tables in step, and record every decision."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, plan_draw
from analysis.engine.inputs import Row, add_styles, input_count, observe, value_scale
from analysis.engine.outputs import (
    PULL,
    SOLE_SIZE,
    baseline_options,
    chance_of,
    contest_at,
    legal_options,
    on_curve,
    pick_option,
    read_losses,
    read_shares,
    sole_gain,
)
from analysis.engine.playing import shares_without_bets
from analysis.engine.prospects import new_prospects
from analysis.engine.rarity import KINDS, kind_of, rarities
from analysis.engine.styles import bend, is_weak
from analysis.engine.training.exploration import AN_ODD_HOLD, choose_an_odd_hold, fork_some
from analysis.engine.training.recipe import Recipe
from analysis.engine.training.seating import begin_tables, save_tables
from analysis.engine.training.targets import note_luck, strengths_after_draws, work_out_targets
from analysis.engine.training.turns import (
    NO_TURN,
    Seating,
    Settings,
    Tables,
    Turn,
    new_tables,
    read_turn,
)
from analysis.kernels.compiler import kernel
from analysis.kernels.prizes import sunk
from analysis.kernels.records import Records, new_record
from analysis.kernels.seeds import branch, fraction
from analysis.kernels.sizes import ODD_SIZE, random_size, standard_chips, weak_chips
from analysis.kernels.table import (
    CALL,
    DRAWING,
    MAX_SEATS,
    OPTIONS,
    OVER,
    RAISE,
    TABLE,
    Table,
    bet,
    deal_board,
    decision_seed,
    draw,
    owed,
    size_in_pots,
)
from analysis.strategy.showdowns import second_place_of, write_results

# Inputs are stored as the bits of bfloat16 numbers.
Inputs: TypeAlias = NDArray[np.uint16]
# A function that takes inputs and the number of rows in use, and returns a network's outputs.
Forward: TypeAlias = Callable[[Inputs, int], Row]

# Room for one deal's decisions and forks, for each table. Forking stops when half is used.
_DECISIONS_A_TABLE, _FORKS_A_TABLE = 128, 3
# A network may read up to this many rows beyond the last, to keep to a few sizes of batch.
SPARE_ROWS = 256
# The share of decisions whose equity is sampled: first where a run-out is slow, then elsewhere.
_EQUITY_SAMPLED = (0.08, 0.3)
# The counts of visits are multiplied by this after each deal.
_REMEMBERED = 0.999


class SelfPlay:
    """After `deal`, `inputs` and `turns` have a row for each decision that was made."""

    def __init__(self, cards: CardTables, openings: Records[Table], recipe: Recipe) -> None:
        self._cards, self._openings = cards, openings
        self._strengths = strengths_after_draws(cards)
        self._settings = new_record(Settings)
        for name in Settings.DTYPE.names or ():
            setattr(self._settings, name, getattr(recipe, name))
        self._most_boost = recipe.most_boost
        # A decaying, weighted count of the decisions of each kind.
        self.visits = np.zeros(KINDS, np.float32)
        self._now = new_tables(recipe.tables * (1 + _FORKS_A_TABLE))
        self._saved, self._saved_count = new_tables(recipe.tables), 0
        rows = recipe.tables * _DECISIONS_A_TABLE
        self.inputs: Inputs = np.zeros((rows + SPARE_ROWS, input_count(cards)), np.uint16)
        self.turns: Records[Turn] = np.zeros(rows, Turn.DTYPE)

    def deal(self, values: Forward, logits: Forward, seed: int) -> int:
        """Plays every table to its end. Returns the number of decisions."""
        cards, settings, now = self._cards, self._settings, self._now
        count, saved = len(self._saved.tables), _first(self._saved, self._saved_count)
        active = begin_tables(cards, settings, self._openings, saved, _first(now, count), seed)
        used = self._saved_count = 0
        boosts = np.sqrt(rarities(self.visits)).clip(
            1, self._most_boost if self.visits.any() else 1
        )
        while len(active):
            if used + len(active) > len(self.turns):
                raise RuntimeError("The hands of self-play have grown far too long.")
            inputs, turns = self.inputs[used:], self.turns[used : used + len(active)]
            _observe(cards, boosts, now, active, inputs, turns)
            outputs = values(inputs, len(active)), logits(inputs, len(active))
            styled = _read(cards, now, active, *outputs, inputs, turns)
            if len(styled):
                rows = inputs[np.resize(styled, len(styled) + SPARE_ROWS)]
                _read_against_styles(cards, values(rows, len(styled)), styled, turns)
            _choose(settings, now, active, turns)
            room = len(now.tables) if 2 * used < len(self.turns) else count
            forks = np.arange(
                count, fork_some(settings, _first(now, room), active, turns, used, count)
            )
            left = _play(cards, self._strengths, now, active, turns, used)
            self._saved_count = save_tables(now, active[:left], self._saved, self._saved_count)
            used, count = used + len(active), count + len(forks)
            active = np.concatenate([active[:left], forks])
        work_out_targets(cards, _first(now, count), self.turns[:used])
        _count_visits(self.turns[:used], self.visits)
        return used

    def forget_saved_tables(self) -> None:
        """Drops the tables saved for restarts, so that resuming a run changes nothing."""
        self._saved_count = 0

    def rows_to_learn(self, used: int, seed: int) -> NDArray[np.int64]:
        """Returns the rows to learn from.

        Rows of low weight are subsampled, and reweighted to match.
        """
        return _thin_out(self._settings, self.turns[:used], seed)


def _first(tables: Tables, count: int) -> Tables:
    return Tables(tables.tables[:count], tables.seatings[:count])


@kernel
def _seed_of(table: Table, seating: Seating, purpose: int) -> int:
    """Returns a seed for the current turn.

    A fork gets the same seeds as the table that it copies.
    """
    return branch(decision_seed(table, seating.seed), -1 - purpose)


@kernel
def _store(row: Row, bits: NDArray[np.uint32], stored: Inputs) -> None:
    """Rounds the row to bfloat16 and stores it. `bits` is a view of `row`."""
    for at in range(len(row)):
        stored[at] = bits[at] + 0x8000 >> 16


@kernel
def _observe(
    cards: CardTables,
    boosts: NDArray[np.float32],
    now: Tables,
    active: NDArray[np.int64],
    inputs: Inputs,
    turns: Records[Turn],
) -> None:
    row = np.zeros(inputs.shape[1], np.float32)
    bits, prospects = row.view(np.uint32), new_prospects()
    for at in range(len(active)):
        table, seating, turn = now.tables[active[at]], now.seatings[active[at]], turns[at]
        turn.seat, turn.drawing, turn.street = table.turn, table.phase == DRAWING, table.street
        can_size = table.pot_share and not turn.drawing
        turn.odd_chips = random_size(table, _seed_of(table, seating, 5)) if can_size else 0
        turn.legal = legal_options(cards, table, turn.odd_chips, turn.sizes)
        turn.options = baseline_options(table, turn.legal)
        paid = sunk(table) if cards.has_prizes else table.paid[table.turn]
        turn.scale, turn.paid = value_scale(table), paid / table.unit
        turn.odd_hold, turn.twin = 0, seating.twin
        turn.stake, turn.standing[0], turn.standing[1] = contest_at(cards, table)
        natural = plan_draw(cards, table, turn.holds, prospects)
        turn.kind = kind_of(cards, table, natural)
        turn.boost = boosts[turn.kind]
        if turn.twin != NO_TURN and seating.explores == AN_ODD_HOLD:
            choose_an_odd_hold(cards, natural, turn, _seed_of(table, seating, 2))
        observe(cards, table, turn.holds, prospects, row)
        _store(row, bits, inputs[at])


@kernel
def _read(
    cards: CardTables,
    now: Tables,
    active: NDArray[np.int64],
    values: Row,
    logits: Row,
    inputs: Inputs,
    turns: Records[Turn],
) -> NDArray[np.int64]:
    """Fills each turn's values and shares, and returns the rows to which styles were added.

    Everyone plays as if the others were sound, and only the values may depend on their styles. So
    the values of the returned rows must be read again.
    """
    row, losses = np.zeros(inputs.shape[1], np.float32), np.zeros(OPTIONS, np.float32)
    bits = row.view(np.uint32)
    styled, count = np.empty(len(active), np.int64), 0
    for at in range(len(active)):
        table, seating, turn = now.tables[active[at]], now.seatings[active[at]], turns[at]
        drawing, style = turn.drawing > 0, seating.styles[table.turn]
        turn.held = read_turn(cards, turn, values[at], turn.values)
        read_shares(logits[at], drawing, turn.options, turn.values, PULL, turn.shares)
        read_shares(logits[at], drawing, turn.options, turn.values, 0.0, turn.policy)
        size = turn.sizes[ODD_SIZE]
        if size:
            odds = on_curve(logits[at], SOLE_SIZE, size)
            turn.sole_policy = chance_of(odds)
            turn.sole_share = chance_of(odds + PULL * sole_gain(turn.options, size, turn.values))
        for option in range(OPTIONS):
            turn.played[option] = turn.shares[option]
        turn.is_for_values = turn.twin != NO_TURN
        if is_weak(style):
            read_losses(turn.values, turn.legal, losses)
            bend(cards, table, style, turn.legal, losses, turn.played)
        elif seating.styles_are_known:
            for input_ in range(len(row)):
                bits[input_] = np.uint32(inputs[at, input_]) << 16
            if add_styles(table, seating.styles, row):
                _store(row, bits, inputs[at])
                turn.is_for_values, styled[count] = True, at
                count += 1
    return styled[:count]


@kernel
def _read_against_styles(
    cards: CardTables, values: Row, styled: NDArray[np.int64], turns: Records[Turn]
) -> None:
    for at in range(len(styled)):
        turn = turns[styled[at]]
        turn.held = read_turn(cards, turn, values[at], turn.values)


@kernel
def _choose(
    settings: Settings, now: Tables, active: NDArray[np.int64], turns: Records[Turn]
) -> None:
    for at in range(len(active)):
        table, seating, turn = now.tables[active[at]], now.seatings[active[at]], turns[at]
        if turn.twin != NO_TURN:
            turn.taken, turn.trace = turn.odd_hold or seating.explores, 0.0
        else:
            turn.taken = pick_option(turn.played, fraction(_seed_of(table, seating, 3)))
            ratio = turn.shares[turn.taken] / turn.played[turn.taken]
            turn.trace = settings.trace * min(ratio, 1.0)
        turn.is_baseline = turn.twin == NO_TURN and not is_weak(seating.styles[turn.seat])
        turn.weight = seating.weight[turn.seat] * turn.boost


@kernel
def _note_rivals(cards: CardTables, table: Table, turn: Turn) -> None:
    turn.rival[:] = 1 << 16
    for seat in range(table.seats):
        if seat != turn.seat and table.live >> seat & 1:
            turn.rival[0] = min(turn.rival[0], cards.place[table.shapes[seat]])
            turn.rival[1] = min(turn.rival[1], second_place_of(cards, table, seat))


@kernel
def _is_quick_to_run_out(table: Table) -> int:
    return int(
        table.street > 0 and not (table.board and table.street == 1 and table.phase != DRAWING)
    )


@kernel
def _play(
    cards: CardTables,
    strengths: NDArray[np.float32],
    now: Tables,
    active: NDArray[np.int64],
    turns: Records[Turn],
    first_turn: int,
) -> int:
    """Plays one action at each table.

    Moves the tables that go on to the front of `active`, and returns their number.
    """
    holds, scratch, left = np.zeros(OPTIONS, np.int64), np.zeros(1, TABLE), 0
    results, prospects = np.zeros(MAX_SEATS), new_prospects()
    for at in range(len(active)):
        table, seating, turn = now.tables[active[at]], now.seatings[active[at]], turns[at]
        seat, seed = table.turn, _seed_of(table, seating, 4)
        turn.last_call = turn.equity = np.nan
        _note_rivals(cards, table, turn)
        if turn.stake and table.waiting == 1 << seat:
            scratch[0] = table
            bet(scratch[0], CALL, owed(table))
            write_results(cards, scratch[0], cards.has_prizes > 0, results)
            turn.last_call = (results[seat] + turn.paid) / turn.scale
        if turn.drawing:
            draw(table, turn.holds[turn.taken], seed)
            seating.caught[seat] = table.cards[seat] & ~turn.holds[turn.taken]
        if fraction(branch(seed, -2)) < _EQUITY_SAMPLED[_is_quick_to_run_out(table)]:
            scratch[0] = table
            own = branch(seed, -3)
            first, second = shares_without_bets(cards, scratch[0], seat, holds, prospects, own)
            turn.equity, turn.omaha_equity = (first + second) / 2, second
        if not turn.drawing:
            if is_weak(seating.styles[seat]) and turn.sizes[turn.taken]:
                turn.odd_chips = weak_chips(table, turn.taken, branch(seed, -4))
                turn.taken, turn.trace = ODD_SIZE, 0.0
                turn.sizes[ODD_SIZE] = size_in_pots(table, turn.odd_chips)
            chips = turn.odd_chips if turn.taken == ODD_SIZE else standard_chips(table, turn.taken)
            bet(table, min(turn.taken, RAISE), chips)
        if table.street > turn.street:
            deal_board(table, seating.seed)
            if not table.reshuffles:
                scratch[0] = table
                note_luck(cards, strengths, scratch[0], turn.street, seating, branch(seed, -1))
        turn.previous, seating.last_turn, seating.twin = seating.last_turn, first_turn + at, NO_TURN
        if table.phase != OVER:
            active[left] = active[at]
            left += 1
    return left


@kernel
def _count_visits(turns: Records[Turn], visits: NDArray[np.float32]) -> None:
    for kind in range(len(visits)):
        visits[kind] *= _REMEMBERED
    for at in range(len(turns)):
        visits[turns[at].kind] += turns[at].weight / turns[at].boost


@kernel
def _thin_out(settings: Settings, turns: Records[Turn], seed: int) -> NDArray[np.int64]:
    kept, count = np.empty(len(turns), np.int64), 0
    for at in range(len(turns)):
        turn = turns[at]
        chance = np.sqrt(min(turn.weight, 1.0))
        is_early = turn.street == 0 and not turn.drawing
        if fraction(branch(seed, at)) < chance * (settings.first_round_share if is_early else 1.0):
            turn.weight /= chance
            kept[count] = at
            count += 1
    return kept[:count]
