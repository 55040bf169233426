"""Play many tables in step, and work out what each decision should teach."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, best_holds, natural_draw
from analysis.engine.inputs import Row, add_styles, input_count, next_draw, observe, value_scale
from analysis.engine.outputs import (
    PULL,
    baseline_options,
    legal_options,
    pick_option,
    read_losses,
    read_shares,
    read_values,
)
from analysis.engine.styles import SPANS, TENDENCIES, bend, is_weak
from analysis.engine.training.recipe import Recipe
from analysis.kernels.compiler import kernel
from analysis.kernels.records import Record, Records, array_field, new_record
from analysis.kernels.seeds import below, branch, fraction, random_cards
from analysis.kernels.shapes import count_bits, lowest_bit
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    MAX_SEATS,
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
from analysis.strategy.showdowns import share_of_pot, winnings

# Rows of inputs, as the bits of bfloat16 numbers.
Inputs: TypeAlias = NDArray[np.uint16]
# From inputs, and how many rows of them count, to a network's outputs.
Forward: TypeAlias = Callable[[Inputs, int], Row]

# Room for the decisions of one deal, for each table. Hands average a fifth of this.
_DECISIONS_A_TABLE = 64
# A network may read up to this many rows beyond the last, to keep to a few sizes of batch.
SPARE_ROWS = 256
# The share of a soft table's players who are weak.
_WEAK = 0.7
# The share of decisions whose equity is sampled: in the first round, where that is slow, and later.
_EQUITY_SAMPLED = (0.05, 0.3)
# An exploration is mostly of options that lose less than this, in the values' scale.
_NEAR_MISS, _ANY_MISS = 0.12, 0.04


class Settings(Record):
    """The parts of a `Recipe` that kernels need."""

    restarts: float
    hidden_styles: float
    known_styles: float
    hidden_weight: float
    exploration: float
    slip_weight: float
    odd_holds: float
    trace: float
    first_round_share: float


class Seating(Record):
    """What training knows of a table, beyond its rules."""

    seed: int
    styles_are_known: int
    # The latest of its turns, or -1.
    last_turn: int
    styles = array_field(np.float32, MAX_SEATS, TENDENCIES)
    # By seat: what its decisions count for, which falls when another seat explores.
    weight = array_field(np.float32, MAX_SEATS)


class Turn(Record):
    """One decision. Values and amounts are in big bets."""

    previous: int
    seat: int
    drawing: int
    street: int
    legal: int
    # The options that the baseline may take.
    options: int
    taken: int
    # An option whose hold in the inputs is not the best of its size, or 0.
    odd_hold: int
    # The inputs have an odd hold or the opponents' styles, so the policy learns nothing here.
    is_for_values: int
    sees_styles: int
    scale: float
    paid: float
    # What this play multiplies the other seats' weights by, and its own seat's trace.
    for_others: float
    trace: float
    # The chance that the baseline made this play, over the chance that it was made.
    on_policy: float
    weight: float
    # The return of the option taken, and the weight that the others' later plays leave it.
    target: float
    target_weight: float
    # What a call that ends the hand wins, whether or not it is made, and a sample of the equity.
    # Each is NaN if it is not known.
    last_call: float
    equity: float
    showdown: float
    wins_showdown: float
    showdown_weight: float
    holds = array_field(np.int64, OPTIONS)
    values = array_field(np.float32, OPTIONS)
    shares = array_field(np.float32, OPTIONS)
    # The policy network's own shares, without the pull toward the better values.
    policy = array_field(np.float32, OPTIONS)
    # The shares of the player who sits there.
    played = array_field(np.float32, OPTIONS)


class Tables(NamedTuple):
    tables: Records[Table]
    seatings: Records[Seating]


def _new_tables(count: int) -> Tables:
    return Tables(np.zeros(count, TABLE), np.zeros(count, Seating.DTYPE))


class SelfPlay:
    """After `deal`, `inputs` and `turns` have a row for each decision that was made."""

    def __init__(self, cards: CardTables, openings: Records[Table], recipe: Recipe) -> None:
        self._cards, self._openings = cards, openings
        self._settings = new_record(Settings)
        for name in Settings.DTYPE.names or ():
            setattr(self._settings, name, getattr(recipe, name))
        self._now, self._saved = _new_tables(recipe.tables), _new_tables(recipe.tables)
        self._saved_count = 0
        rows = recipe.tables * _DECISIONS_A_TABLE
        self.inputs: Inputs = np.zeros((rows + SPARE_ROWS, input_count(cards)), np.uint16)
        self.turns: Records[Turn] = np.zeros(rows, Turn.DTYPE)

    def deal(self, values: Forward, logits: Forward, seed: int) -> int:
        """Plays every table to its end. Returns the number of decisions."""
        cards, settings, now = self._cards, self._settings, self._now
        saved = Tables(*(each[: self._saved_count] for each in self._saved))  # type: ignore[arg-type]
        active = _begin(cards, settings, self._openings, saved, now, seed)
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
                _read_against_styles(values(rows, len(styled)), styled, turns)
            left = _play(cards, settings, now, active, turns, used)
            used, active = used + len(active), active[:left]
            self._saved_count = _save(now, active, self._saved, self._saved_count)
        _work_out_targets(cards, now, self.turns)
        return used

    def forget_saved_tables(self) -> None:
        """So that what follows is the same as after a restart from a checkpoint."""
        self._saved_count = 0

    def rows_to_learn(self, used: int, seed: int) -> NDArray[np.int64]:
        """Rows that count for little are thinned out, and those that stay count for more."""
        return _thin_out(self._settings, self.turns[:used], seed)


@kernel
def _seat_players(settings: Settings, seats: int, seating: Seating) -> None:
    seed = branch(seating.seed, -1)
    kind = fraction(seed)
    seating.styles[:] = 0
    seating.weight[:] = 1
    seating.styles_are_known = kind < settings.known_styles
    if kind >= settings.known_styles + settings.hidden_styles:
        return
    sound_seat = below(branch(seed, 0), seats)
    for seat in range(seats):
        own = branch(seed, 1 + seat)
        if seat != sound_seat and fraction(own) < _WEAK:
            # Most reads are mild, since they are shrunk toward the baseline.
            strength = min(0.15 + 1.7 * fraction(branch(own, -1)), 1.0)
            for tendency in range(TENDENCIES):
                low, high = SPANS[tendency, 0], SPANS[tendency, 1]
                drawn = low + (high - low) * fraction(branch(own, tendency))
                seating.styles[seat, tendency] = strength * drawn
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
            for seat in range(table.seats):
                give(table, seat, random_cards(cards.hand_size, table.gone, branch(own, -2 - seat)))
        seating.last_turn = -1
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
def _seed_of(seating: Seating, purpose: int) -> int:
    """For the turn that is being played."""
    return branch(seating.seed, 8 * (seating.last_turn + 1) + purpose)


@kernel
def _explores(settings: Settings, table: Table, seating: Seating) -> bool:
    is_sound = not is_weak(seating.styles[table.turn])
    return is_sound and fraction(_seed_of(seating, 0)) < settings.exploration


@kernel
def _choose_an_odd_hold(cards: CardTables, table: Table, turn: Turn, seed: int) -> None:
    """Mostly of the natural size, and one card from the best, as a person's wrong hold is."""
    count = natural_draw(cards, turn.holds, table.street)
    if count == 0 or fraction(branch(seed, 0)) < 0.4:
        count = 1 + below(branch(seed, 1), cards.hand_size - 1)
    best = hold = turn.holds[count]
    for swap in range(1 + (fraction(branch(seed, 2)) < 0.3)):
        leaves = _one_of(hold, branch(seed, 3 + 2 * swap))
        hold ^= leaves | _one_of(turn.holds[0] & ~hold, branch(seed, 4 + 2 * swap))
    if hold != best:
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
        turn.odd_hold = 0
        best_holds(cards, table.cards[table.turn], next_draw(table), turn.holds)
        is_odd = fraction(_seed_of(seating, 1)) < settings.odd_holds
        if turn.drawing and is_odd and _explores(settings, table, seating):
            _choose_an_odd_hold(cards, table, turn, _seed_of(seating, 2))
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
        read_values(values[at], drawing, turn.legal, turn.values)
        read_shares(logits[at], drawing, turn.options, turn.values, PULL, turn.shares)
        read_shares(logits[at], drawing, turn.options, turn.values, 0.0, turn.policy)
        for option in range(OPTIONS):
            turn.played[option] = turn.shares[option]
        turn.sees_styles = False
        if is_weak(style):
            read_losses(turn.values, turn.legal, losses)
            bend(cards, table, style, turn.legal, losses, turn.played)
        elif seating.styles_are_known:
            for input_ in range(len(row)):
                bits[input_] = np.uint32(inputs[at, input_]) << 16
            if add_styles(table, seating.styles, row):
                _store(row, bits, inputs[at])
                turn.sees_styles, styled[count] = True, at
                count += 1
    return styled[:count]


@kernel
def _read_against_styles(values: Row, styled: NDArray[np.int64], turns: Records[Turn]) -> None:
    for at in range(len(styled)):
        turn = turns[styled[at]]
        read_values(values[at], turn.drawing > 0, turn.legal, turn.values)


@kernel
def _exploration(turn: Turn, roll: float, weights: NDArray[np.float32]) -> int:
    """Mostly a near miss that the baseline seldom plays. Never a fold, whose value is known."""
    read_losses(turn.values, turn.legal, weights)
    for option in range(OPTIONS):
        is_open = turn.legal >> option & 1 and (turn.drawing or option != FOLD)
        near = np.exp(max(-weights[option] / _NEAR_MISS, -20.0)) + _ANY_MISS
        weights[option] = near * (1.05 - turn.shares[option]) if is_open else 0
    return pick_option(weights, roll)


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
def _play(
    cards: CardTables,
    settings: Settings,
    now: Tables,
    active: NDArray[np.int64],
    turns: Records[Turn],
    first_turn: int,
) -> int:
    """One action at each table. Those that go on move to the front of `active`, and are counted."""
    weights, holds = np.zeros(OPTIONS, np.float32), np.zeros(OPTIONS, np.int64)
    scratch, left = np.zeros(1, TABLE), 0
    # With these, the others' weights average 1 whether or not a player explores.
    usual = 1 / (1 - settings.exploration + settings.exploration * settings.slip_weight)
    for at in range(len(active)):
        table, seating, turn = now.tables[active[at]], now.seatings[active[at]], turns[at]
        seat, roll = table.turn, fraction(_seed_of(seating, 3))
        if _explores(settings, table, seating):
            turn.taken = turn.odd_hold or _exploration(turn, roll, weights)
            turn.for_others, turn.trace, turn.on_policy = usual * settings.slip_weight, 0.0, 0.0
        else:
            turn.taken, weak = pick_option(turn.played, roll), is_weak(seating.styles[seat])
            ratio = turn.shares[turn.taken] / turn.played[turn.taken]
            turn.for_others, turn.trace = 1.0 if weak else usual, settings.trace * min(ratio, 1.0)
            turn.on_policy = 0.0 if weak else 1 / (1 - settings.exploration)
        turn.weight, turn.is_for_values = seating.weight[seat], turn.odd_hold or turn.sees_styles
        for other in range(table.seats):
            seating.weight[other] *= turn.for_others if other != seat else 1.0

        turn.last_call = turn.equity = np.nan
        if table.street == table.last_round and table.waiting == 1 << seat:
            scratch[0], price = table, owed(table)
            bet(scratch[0], CALL, price)
            turn.last_call = (winnings(cards, scratch[0], seat) - price) / table.big_bet
        if turn.drawing:
            draw(table, turn.holds[turn.taken], _seed_of(seating, 4))
        if fraction(_seed_of(seating, 5)) < _EQUITY_SAMPLED[min(turn.street, 1)]:
            scratch[0] = table
            turn.equity = _sample_equity(cards, scratch[0], seat, holds, _seed_of(seating, 6))
        if not turn.drawing:
            bet(table, turn.taken, chips_for(table, turn.taken))

        turn.previous, seating.last_turn = seating.last_turn, first_turn + at
        if table.phase != OVER:
            active[left] = active[at]
            left += 1
    return left


@kernel
def _work_out_targets(cards: CardTables, now: Tables, turns: Records[Turn]) -> None:
    """Backward through each hand, over each seat's own decisions."""
    for at in range(len(now.tables)):
        table = now.tables[at]
        for seat in range(table.seats):
            is_live = table.live >> seat & 1
            won = winnings(cards, table, seat) if is_live else 0.0
            shows = is_live and count_bits(table.live) > 1
            wins = shows and share_of_pot(cards, table, seat, table.live & ~(1 << seat)) > 0
            # `onward` is a result of the whole hand. `between` weighs the others' plays since.
            onward, between, on_policy = (won - table.paid[seat]) / table.big_bet, 1.0, 1.0
            row = now.seatings[at].last_turn
            while row >= 0:
                turn = turns[row]
                row = turn.previous
                if turn.seat != seat:
                    between *= turn.for_others
                    continue
                folds = not turn.drawing and turn.taken == FOLD
                turn.target, turn.target_weight = onward + turn.paid, 0.0 if folds else between
                on_policy *= turn.on_policy * between
                turn.showdown, turn.wins_showdown, turn.showdown_weight = shows, wins, on_policy
                mean = 0.0
                for option in range(OPTIONS):
                    mean += turn.shares[option] * turn.values[option] * turn.scale
                surprise = turn.target_weight * (turn.target - turn.values[turn.taken] * turn.scale)
                onward, between = mean - turn.paid + turn.trace * surprise, 1.0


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
