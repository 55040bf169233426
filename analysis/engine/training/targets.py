"""The training target of each decision, with the luck of the cards removed by control variates.

The luck of a draw has a mean of 0, so any multiple of it can be taken from a return without bias.
So can the surprise of a fork's twin, which met the same cards.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import PARTS, CardTables, omaha_worth, worths_in_round
from analysis.engine.outputs import halves, risk_of
from analysis.engine.training.turns import LUCKS, NO_TURN, Seating, Tables, Turn
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import Records
from analysis.kernels.seeds import branch, random_cards
from analysis.kernels.shapes import SHAPES, all_hands, count_bits, shapes_of
from analysis.kernels.table import (
    FOLD,
    MAX_DRAWS,
    MAX_SEATS,
    OPTIONS,
    OVER,
    STAGES,
    Table,
    draws_before,
    effective_chips,
    give,
)
from analysis.strategy.showdowns import share_of_pot, write_results

# A draw's luck is measured against this many other catches.
_CATCHES = 10
# In big-bet games, a later decision whose scale is more than this many times as large passes back
# only part of its surprise (return less predicted value), which would drown the rest.
_MOST_GROWTH = 2.5


def strengths_after_draws(cards: CardTables) -> NDArray[np.float32]:
    """Returns the showdown worth of each shape of hand after each draw, by shape and draw."""
    hands, strengths = all_hands(int(cards.hand_size)), np.zeros((SHAPES, MAX_DRAWS), np.float32)
    shapes, first = np.unique(shapes_of(hands), return_index=True)
    for draw in range(cards.draws):
        worths = worths_in_round(cards, hands[first], draw + 1) / PARTS
        strengths[shapes, draw] = worths.clip(0.01, 0.99)
    return strengths


@kernel
def _strength(cards: CardTables, strengths: NDArray[np.float32], table: Table, seat: int) -> float:
    table.turn, own = seat, strengths[table.shapes[seat], max(draws_before(table) - 1, 0)]
    return float((own + omaha_worth(cards, table) / PARTS) / 2 if table.board else own)


@kernel
def _add_prospects(
    cards: CardTables, strengths: NDArray[np.float32], table: Table, weight: float, seating: Seating
) -> None:
    """Adds each live seat's strength and share of the pot to its luck, just after new cards.

    Before the last draw, the share is estimated from the strengths.
    """
    event, odds = table.street - 1, 0.0
    is_guessed = table.street < table.last_round and not table.board
    for seat in range(table.seats if is_guessed else 0):
        if table.live >> seat & 1:
            strength = _strength(cards, strengths, table, seat)
            odds += (strength / (1 - strength)) ** 2
    for seat in range(table.seats):
        if table.live >> seat & 1:
            strength = _strength(cards, strengths, table, seat)
            if is_guessed:
                share = (strength / (1 - strength)) ** 2 / odds
            else:
                share = share_of_pot(cards, table, seat, table.live & ~(1 << seat))
            seating.luck[seat, 2 * event] += weight * strength
            seating.luck[seat, 2 * event + 1] += weight * share


@kernel
def note_luck(
    cards: CardTables, strengths: NDArray[np.float32], copy: Table, round_: int, seating: Seating,
    seed: int,
) -> None:  # fmt: skip
    """Records the luck of the cards dealt since that round, with no reshuffle.

    It changes `copy`.
    """
    a_round = 2 * copy.unit
    if copy.pot_share:
        a_round = min(copy.pot // 2, effective_chips(copy)) if copy.phase != OVER else 0
    money = (copy.pot + a_round * (1 + copy.last_round - copy.street)) / copy.unit
    _add_prospects(cards, strengths, copy, money, seating)
    drawers, board = copy.live * (copy.draws_after >> round_ & 1), copy.boards[round_]
    gone, turned = copy.gone & ~copy.board | board, count_bits(copy.board & ~board)
    holds = copy.cards & ~seating.caught
    for seat in range(copy.seats):
        gone &= ~seating.caught[seat] if drawers >> seat & 1 else -1
    for sample in range(_CATCHES):
        copy.gone = gone
        for seat in range(copy.seats):
            count, own = count_bits(seating.caught[seat]), branch(seed, 8 * sample + seat)
            if drawers >> seat & 1 and count:
                give(copy, seat, holds[seat] | random_cards(count, copy.gone, own))
        copy.board = board | random_cards(turned, copy.gone, branch(seed, -1 - sample))
        _add_prospects(cards, strengths, copy, -money / _CATCHES, seating)


@kernel
def beats(cards: CardTables, half: int, edge: int, rival: int) -> float:
    """Whether a hand at that edge of the steps beats the rival's place. A tie is a half."""
    return float((cards.steps[half, edge] < rival) + (cards.steps[half, edge] == rival) / 2)


@kernel
def _stake_won(cards: CardTables, turn: Turn) -> float:
    """Returns the realised result that `outputs.held_value` estimates."""
    share = 0.0
    for half in range(halves(cards) if turn.stake else 0):
        edge, rival = int(turn.standing[half]), turn.rival[half]
        here, next_ = beats(cards, half, edge, rival), beats(cards, half, edge + 1, rival)
        share += here + (turn.standing[half] - edge) * (next_ - here)
    return turn.stake * share / halves(cards)


@kernel
def _work_out_returns(cards: CardTables, played: Tables, turns: Records[Turn]) -> None:
    """Expected SARSA(λ): backward through each hand, over each seat's own decisions."""
    results = np.zeros(MAX_SEATS)
    for at in range(len(played.tables)):
        table, seating = played.tables[at], played.seatings[at]
        write_results(cards, table, cards.has_prizes > 0, results)
        for seat in range(table.seats):
            is_live = table.live >> seat & 1
            shows = is_live and count_bits(table.live) > 1
            wins = shows and share_of_pot(cards, table, seat, table.live & ~(1 << seat)) > 0
            onward, row = results[seat], seating.last_turn
            is_unopposed, later_surprise, later_scale = is_live and not shows, 0.0, 1.0
            while row != NO_TURN:
                turn = turns[row]
                row = turn.previous
                if turn.seat != seat:
                    continue
                at_risk = turn.scale * risk_of(turn.sizes[turn.taken])
                kept = min(_MOST_GROWTH * at_risk / later_scale, 1.0) if cards.has_sizes else 1.0
                onward += kept * later_surprise
                result, stake_won = (onward + turn.paid) / turn.scale, _stake_won(cards, turn)
                surprise = result - turn.values[turn.taken]
                turn.target, turn.last_call = result - stake_won, turn.last_call - stake_won
                turn.surprise = surprise - stake_won + turn.held
                if not turn.drawing and turn.taken == FOLD:
                    turn.target = result if cards.has_prizes else np.nan
                    turn.surprise = surprise if cards.has_prizes else 0.0
                turn.showdown, turn.wins_showdown = shows, wins
                turn.takes_the_pot, is_unopposed = is_unopposed, False
                for kind in range(LUCKS):
                    is_to_come = kind // 2 >= turn.street
                    turn.luck[kind] = is_to_come * seating.luck[seat, kind] / turn.scale
                mean = 0.0
                for option in range(OPTIONS):
                    mean += turn.shares[option] * turn.values[option]
                onward, later_surprise = mean * turn.scale - turn.paid, turn.trace * surprise
                later_surprise, later_scale = later_surprise * turn.scale, at_risk


@kernel
def _noise_of(turns: Records[Turn], at: int, of_twins: bool, noise: Floats) -> bool:
    """Fills `noise` with what may be taken from that turn's target. False if there is nothing."""
    turn = turns[at]
    if np.isnan(turn.target) or (of_twins and turn.twin == NO_TURN):
        return False
    for kind in range(LUCKS):
        noise[kind] = 0 if of_twins else turn.luck[kind]
    if of_twins:
        noise[0] = turns[turn.twin].surprise
    return True


@kernel
def _sum_products(turns: Records[Turn], of_twins: bool) -> Floats:
    """Returns each stage's normal equations for regressing the surprises on the noise."""
    sums, noise = np.zeros((STAGES, LUCKS, LUCKS + 1)), np.zeros(LUCKS + 1)
    for at in range(len(turns)):
        if _noise_of(turns, at, of_twins, noise):
            turn = turns[at]
            stage, noise[LUCKS] = 2 * turn.street + turn.drawing, turn.surprise
            weight = turn.weight / risk_of(turn.sizes[turn.taken]) ** 2
            for one in range(LUCKS):
                for other in range(LUCKS + 1):
                    sums[stage, one, other] += weight * noise[one] * noise[other]
    return sums


@kernel
def _take_out(turns: Records[Turn], of_twins: bool, multiples: Floats) -> None:
    noise = np.zeros(LUCKS)
    for at in range(len(turns)):
        if _noise_of(turns, at, of_twins, noise):
            turn, explained = turns[at], 0.0
            for kind in range(LUCKS):
                explained += multiples[2 * turn.street + turn.drawing, kind] * noise[kind]
            turn.target -= explained
            turn.surprise -= explained


def work_out_targets(cards: CardTables, played: Tables, turns: Records[Turn]) -> None:
    """Fills each turn's target, less multiples of the noise that are fitted by deal and stage."""
    _work_out_returns(cards, played, turns)
    for of_twins in (False, True):
        sums = _sum_products(turns, of_twins)
        multiples = np.linalg.solve(sums[..., :LUCKS] + np.eye(LUCKS), sums[..., LUCKS:])
        _take_out(turns, of_twins, multiples[..., 0].astype(np.float64))
