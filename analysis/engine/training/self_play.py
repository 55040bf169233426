"""Play many tables in step, and record every decision.

To explore, a table is forked. The first goes on by the baseline, and the fork takes another option
and then meets the same cards. To the other seats, the two together count as the baseline's play.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, best_holds, natural_draw
from analysis.engine.inputs import Row, add_styles, input_count, next_draw, observe, value_scale
from analysis.engine.outputs import (
    PULL,
    baseline_options,
    contest_at,
    legal_options,
    pick_option,
    read_losses,
    read_shares,
)
from analysis.engine.styles import bend, is_weak, random_style
from analysis.engine.training.recipe import Recipe
from analysis.engine.training.targets import note_luck, strengths_after_draws, work_out_targets
from analysis.engine.training.turns import NO_TURN, Seating, Tables, Turn, new_tables, read_turn
from analysis.kernels.compiler import kernel
from analysis.kernels.records import Record, Records, array_field, new_record
from analysis.kernels.seeds import below, branch, fraction, random_cards
from analysis.kernels.shapes import count_bits, lowest_bit
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    MAX_ROUNDS,
    OPTIONS,
    OVER,
    PAT,
    TABLE,
    Table,
    bet,
    cards_drawn,
    chips_for,
    draw,
    give,
    owed,
)
from analysis.strategy.baseline import deal, decision_seed
from analysis.strategy.showdowns import share_of_pot, winnings

# Rows of inputs, as the bits of bfloat16 numbers.
Inputs: TypeAlias = NDArray[np.uint16]
# From inputs, and how many rows of them count, to a network's outputs.
Forward: TypeAlias = Callable[[Inputs, int], Row]

# Room for one deal's decisions and forks, for each table. Forking stops when half is used.
_DECISIONS_A_TABLE, _FORKS_A_TABLE = 128, 3
# A network may read up to this many rows beyond the last, to keep to a few sizes of batch.
SPARE_ROWS = 256
# At half of the soft tables, only this share of the other players are weak.
_WEAK = 0.6
# The share of decisions whose equity is sampled: in the first round, where that is slow, and later.
_EQUITY_SAMPLED = (0.05, 0.3)
# An exploration is mostly of options that lose less than this, in the values' scale.
_NEAR_MISS, _ANY_MISS = 0.12, 0.04
_AN_ODD_HOLD = -1


class Settings(Record):
    """The parts of a `Recipe` that kernels need."""

    restarts: float
    hidden_styles: float
    known_styles: float
    hidden_weight: float
    slips: float
    odd_holds: float
    trace: float
    first_round_share: float
    exploration = array_field(np.float64, MAX_ROUNDS)


class SelfPlay:
    """After `deal`, `inputs` and `turns` have a row for each decision that was made."""

    def __init__(self, cards: CardTables, openings: Records[Table], recipe: Recipe) -> None:
        self._cards, self._openings = cards, openings
        self._strengths = strengths_after_draws(cards)
        self._settings = new_record(Settings)
        for name in Settings.DTYPE.names or ():
            setattr(self._settings, name, getattr(recipe, name))
        self._now = new_tables(recipe.tables * (1 + _FORKS_A_TABLE))
        self._saved, self._saved_count = new_tables(recipe.tables), 0
        rows = recipe.tables * _DECISIONS_A_TABLE
        self.inputs: Inputs = np.zeros((rows + SPARE_ROWS, input_count(cards)), np.uint16)
        self.turns: Records[Turn] = np.zeros(rows, Turn.DTYPE)

    def deal(self, values: Forward, logits: Forward, seed: int) -> int:
        """Plays every table to its end. Returns the number of decisions."""
        cards, settings, now = self._cards, self._settings, self._now
        count, saved = len(self._saved.tables), _first(self._saved, self._saved_count)
        active = _begin(cards, settings, self._openings, saved, _first(now, count), seed)
        used = self._saved_count = 0
        while len(active):
            if used + len(active) > len(self.turns):
                raise RuntimeError("The hands of self-play have grown far too long.")
            inputs, turns = self.inputs[used:], self.turns[used : used + len(active)]
            _observe(cards, settings, now, active, inputs, turns)
            outputs = values(inputs, len(active)), logits(inputs, len(active))
            styled = _read(cards, now, active, *outputs, inputs, turns)
            if len(styled):
                rows = inputs[np.resize(styled, len(styled) + SPARE_ROWS)]
                _read_against_styles(cards, values(rows, len(styled)), styled, turns)
            _choose(settings, now, active, turns)
            room = len(now.tables) if 2 * used < len(self.turns) else count
            forks = np.arange(count, _fork(settings, _first(now, room), active, turns, used, count))
            left = _play(cards, self._strengths, now, active, turns, used)
            self._saved_count = _save(now, active[:left], self._saved, self._saved_count)
            used, count = used + len(active), count + len(forks)
            active = np.concatenate([active[:left], forks])
        work_out_targets(cards, _first(now, count), self.turns[:used])
        return used

    def forget_saved_tables(self) -> None:
        """So that what follows is the same as after a restart from a checkpoint."""
        self._saved_count = 0

    def rows_to_learn(self, used: int, seed: int) -> NDArray[np.int64]:
        """Rows that count for little are thinned out, and those that stay count for more."""
        return _thin_out(self._settings, self.turns[:used], seed)


def _first(tables: Tables, count: int) -> Tables:
    return Tables(tables.tables[:count], tables.seatings[:count])


@kernel
def _seat_players(settings: Settings, seats: int, seating: Seating) -> None:
    seed = branch(seating.seed, -1)
    kind = fraction(seed)
    seating.styles[:] = 0
    seating.weight[:] = 1
    seating.styles_are_known = kind < settings.known_styles
    # Heads-up, people take no line that exploration does not.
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
def _begin(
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
        seating.last_turn = seating.twin = NO_TURN
        seating.luck[:] = 0
        if table.phase != OVER:
            active[playing] = at
            playing += 1
    return active[:playing]


@kernel
def _save(now: Tables, active: NDArray[np.int64], saved: Tables, count: int) -> int:
    """Keeps some tables that are about to draw again, to restart. Returns how many are kept.

    The choice rests on the pot alone, which all players see, so it biases no value.
    """
    for at in active:
        table, seating = now.tables[at], now.seatings[at]
        is_first = table.phase == DRAWING and table.turn == lowest_bit(table.live)
        if is_first and table.street > 0 and count < len(saved.tables):
            chance = min(table.pot / table.big_bet / 10, 1.0) * table.street / 2.5
            if fraction(branch(seating.seed, -20 - table.street)) < chance:
                saved.tables[count], saved.seatings[count] = table, seating
                count += 1
    return count


@kernel
def _seed_of(table: Table, seating: Seating, purpose: int) -> int:
    """For the turn that is being played. A fork has the same ones as its twin."""
    return branch(decision_seed(table, seating.seed), -1 - purpose)


@kernel
def _choose_an_odd_hold(cards: CardTables, table: Table, turn: Turn, seed: int) -> None:
    """Mostly of the natural size, and one card from the best, as a person's wrong hold is."""
    count = natural_draw(cards, turn.holds, table.street)
    if count == 0 or fraction(branch(seed, 0)) < 0.4:
        count = 1 + below(branch(seed, 1), cards.hand_size - 1)
    hold = turn.holds[count]
    for swap in range(1 + (fraction(branch(seed, 2)) < 0.3)):
        leaves = _one_of(hold, branch(seed, 3 + 2 * swap))
        hold ^= leaves | _one_of(turn.holds[0] & ~hold, branch(seed, 4 + 2 * swap))
    turn.holds[count], turn.odd_hold = hold, count


@kernel
def _one_of(cards: int, seed: int) -> int:
    for _ in range(below(seed, count_bits(cards))):
        cards &= cards - 1
    return cards & -cards


@kernel
def _store(row: Row, bits: NDArray[np.uint32], stored: Inputs) -> None:
    """As bfloat16, rounded. `bits` is a view of `row`."""
    for at in range(len(row)):
        stored[at] = bits[at] + 0x8000 >> 16


@kernel
def _observe(
    cards: CardTables,
    settings: Settings,
    now: Tables,
    active: NDArray[np.int64],
    inputs: Inputs,
    turns: Records[Turn],
) -> None:
    row = np.zeros(inputs.shape[1], np.float32)
    bits = row.view(np.uint32)
    for at in range(len(active)):
        table, seating, turn = now.tables[active[at]], now.seatings[active[at]], turns[at]
        turn.seat, turn.drawing, turn.street = table.turn, table.phase == DRAWING, table.street
        turn.legal = legal_options(cards, table)
        turn.options = baseline_options(table, turn.legal)
        turn.scale, turn.paid = value_scale(table), table.paid[table.turn] / table.big_bet
        turn.odd_hold, turn.twin = 0, seating.twin
        turn.stake, turn.standing[0], turn.standing[1] = contest_at(cards, table)
        best_holds(cards, table.cards[table.turn], next_draw(table), turn.holds)
        if turn.twin != NO_TURN and seating.explores == _AN_ODD_HOLD:
            _choose_an_odd_hold(cards, table, turn, _seed_of(table, seating, 2))
        observe(cards, table, turn.holds, row)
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
    """Everyone plays as if the others were sound. Only the values may know of their styles.

    Returns the rows to which styles were added, whose values must be read again.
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
        turn.weight = seating.weight[turn.seat]


@kernel
def _exploration(turn: Turn, chances: NDArray[np.float32]) -> None:
    """Mostly a near miss that the baseline seldom plays. Never a fold, whose value is known."""
    read_losses(turn.values, turn.legal, chances)
    total = 0.0
    for option in range(OPTIONS):
        is_open = turn.legal >> option & 1 and (turn.drawing or option != FOLD)
        near = np.exp(max(-chances[option] / _NEAR_MISS, -20.0)) + _ANY_MISS
        chances[option] = near * (1.05 - turn.shares[option]) if is_open else 0
        total += chances[option]
    for option in range(OPTIONS):
        chances[option] /= total


@kernel
def _weigh_for_others(seating: Seating, seat: int, weight: float) -> None:
    for other in range(len(seating.weight)):
        seating.weight[other] *= weight if other != seat else 1.0


@kernel
def _weight_of(turn: Turn, option: int, explored: float, slips: float) -> float:
    """The chance that the baseline or a slip takes it, over the chance that some table does."""
    share = turn.shares[option]
    return float((share + (1 - share) * explored * slips) / (share + (1 - share) * explored))


@kernel
def _fork(
    settings: Settings,
    now: Tables,
    active: NDArray[np.int64],
    turns: Records[Turn],
    first_turn: int,
    count: int,
) -> int:
    """Copies some tables to the places from `count`, to explore. Returns the new count."""
    chances = np.zeros(OPTIONS, np.float32)
    for at in range(len(active)):
        turn, seating = turns[at], now.seatings[active[at]]
        if not turn.is_baseline or count == len(now.tables):
            continue
        _exploration(turn, chances)
        seed, odd = branch(seating.seed, 1000 + first_turn + at), settings.odd_holds * turn.drawing
        chance = settings.exploration[turn.street] * np.sqrt(turn.weight)
        option = pick_option(chances, fraction(branch(seed, 0)))
        option = _AN_ODD_HOLD if fraction(branch(seed, 1)) < odd else option
        if fraction(seed) < chance and option != turn.taken:
            now.tables[count], now.seatings[count] = now.tables[active[at]], seating
            fork, weight = now.seatings[count], settings.slips
            fork.last_turn, fork.twin, fork.explores = NO_TURN, first_turn + at, option
            if option != _AN_ODD_HOLD:
                weight = _weight_of(turn, option, chance * (1 - odd) * chances[option], weight)
            _weigh_for_others(fork, turn.seat, weight)
            count += 1
        explored = chance * (1 - odd) * chances[turn.taken]
        _weigh_for_others(
            seating, turn.seat, _weight_of(turn, turn.taken, explored, settings.slips)
        )
    return count


@kernel
def _sample_equity(
    cards: CardTables, table: Table, seat: int, holds: NDArray[np.int64], seed: int
) -> float:
    """Plays the table out with natural draws and no bets. Whoever stood pat last stays pat."""
    for round_ in range(table.street, table.last_round):
        for other in range(table.seats):
            has_drawn = cards_drawn(table, other, round_) >= 0
            if table.live >> other & 1 and not has_drawn and table.drew[other] > PAT:
                best_holds(cards, table.cards[other], round_, holds)
                count = natural_draw(cards, holds, round_)
                if count and count_bits(table.gone) + count <= 52:
                    caught = random_cards(count, table.gone, branch(seed, 8 * round_ + other))
                    give(table, other, holds[count] | caught)
    return share_of_pot(cards, table, seat, table.live & ~(1 << seat))


@kernel
def _note_rivals(cards: CardTables, table: Table, turn: Turn) -> None:
    turn.rival[:] = 1 << 16
    for seat in range(table.seats):
        if seat != turn.seat and table.live >> seat & 1:
            turn.rival[0] = min(turn.rival[0], cards.place[table.shapes[seat]])
            turn.rival[1] = min(turn.rival[1], cards.second_place[table.shapes[seat]])


@kernel
def _play(
    cards: CardTables,
    strengths: NDArray[np.float32],
    now: Tables,
    active: NDArray[np.int64],
    turns: Records[Turn],
    first_turn: int,
) -> int:
    """One action at each table. Those that go on move to the front of `active`, and are counted."""
    holds, scratch, left = np.zeros(OPTIONS, np.int64), np.zeros(1, TABLE), 0
    for at in range(len(active)):
        table, seating, turn = now.tables[active[at]], now.seatings[active[at]], turns[at]
        seat, seed = table.turn, _seed_of(table, seating, 4)
        turn.last_call = turn.equity = np.nan
        _note_rivals(cards, table, turn)
        if turn.stake and table.waiting == 1 << seat:
            scratch[0], price = table, owed(table)
            bet(scratch[0], CALL, price)
            won = winnings(cards, scratch[0], seat) - price
            turn.last_call = won / table.big_bet / turn.scale
        if turn.drawing:
            draw(table, turn.holds[turn.taken], seed)
            seating.caught[seat] = table.cards[seat] & ~turn.holds[turn.taken]
            if table.street > turn.street and not table.reshuffles:
                scratch[0] = table
                note_luck(cards, strengths, scratch[0], seating, branch(seed, -1))
        if fraction(branch(seed, -2)) < _EQUITY_SAMPLED[min(turn.street, 1)]:
            scratch[0] = table
            turn.equity = _sample_equity(cards, scratch[0], seat, holds, branch(seed, -3))
        if not turn.drawing:
            bet(table, turn.taken, chips_for(table, turn.taken))
        turn.previous, seating.last_turn, seating.twin = seating.last_turn, first_turn + at, NO_TURN
        if table.phase != OVER:
            active[left] = active[at]
            left += 1
    return left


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
