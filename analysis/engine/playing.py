"""Plays many hands at once with the committee, one action at every table at a time."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, plan_draw
from analysis.engine.evaluation import NOTHING, OWN, Evaluation, evaluate
from analysis.engine.networks import Committee
from analysis.engine.outputs import pick_option, read_losses
from analysis.engine.prospects import Prospects
from analysis.engine.styles import bend, is_weak
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.records import Records
from analysis.kernels.seeds import branch, fraction, random_cards
from analysis.kernels.shapes import count_bits
from analysis.kernels.sizes import standard_chips, weak_chips
from analysis.kernels.table import (
    CALL,
    DRAWING,
    MAX_SEATS,
    OPTIONS,
    OVER,
    PAT,
    RAISE,
    Table,
    bet,
    cards_drawn,
    deal,
    deal_board,
    decision_seed,
    draw,
    give,
)
from analysis.strategy.holds import Ints
from analysis.strategy.showdowns import shares_of_halves, write_results


class Choices(NamedTuple):
    """One choice for each table. A hold is used only at a draw."""

    options: Ints
    holds: Masks
    # The chips of a raise that is not of its option's standard size, or else 0.
    chips: Ints


def choices_of(found: Evaluation, options: Ints) -> Choices:
    each = np.arange(len(options))
    return Choices(options, found.holds[each, options], found.chips[:, OWN] * (options == OWN))


# A callback that gets the indexes of the active tables, those tables, and the committee's choices.
# It may change the choices, and so play some seats in its own way.
Overrule: TypeAlias = Callable[[Ints, Records[Table], Choices], None]


def played_shares(
    found: Evaluation, tables: Records[Table], styles: NDArray[np.float32] | None
) -> NDArray[np.float32]:
    """Returns how often the player to act takes each option, given each table's `Styles`."""
    return _as_played(found, tables, styles, found.shares, found.sound.values)


def shares_with_own_size(
    found: Evaluation, tables: Records[Table], styles: NDArray[np.float32] | None
) -> NDArray[np.float32]:
    """Returns `played_shares` for copies of one table, with RAISE standing for any OWN size.

    Whoever bets a size that is like no standard one is taken to have no other.
    """
    if not found.sizes[0, OWN]:
        return played_shares(found, tables, styles)
    if (like := found.like_own[0]) != NOTHING:
        played = played_shares(found, tables, styles)
        played[:, [RAISE, like]] = played[:, [like, RAISE]]
        return played
    shares, values = np.zeros_like(found.shares), found.sound.values
    passive = found.shares[:, :RAISE] + 1e-9
    shares[:, :RAISE] = (1 - found.sole_share[:, None]) * passive / passive.sum(axis=1)[:, None]
    shares[:, RAISE], values[:, RAISE] = found.sole_share, values[:, OWN]
    values[:, RAISE + 1 :] = np.nan
    return _as_played(found, tables, styles, shares, values)


def _as_played(
    found: Evaluation,
    tables: Records[Table],
    styles: NDArray[np.float32] | None,
    sound: Floats,
    values: Floats,
) -> NDArray[np.float32]:
    shares = sound[:, :OPTIONS].astype(np.float32)
    if styles is not None:
        scaled = (values[:, :OPTIONS] / found.scale[:, None]).astype(np.float32)
        _bend_all(found.committee.cards, tables, styles, scaled, shares)
    return shares


def choose(
    found: Evaluation,
    tables: Records[Table],
    seeds: Ints,
    styles: NDArray[np.float32] | None = None,
) -> Choices:
    """Samples a choice at each table.

    Each hand has a seed, which fixes its choices and its cards.
    """
    options = _pick_all(tables, played_shares(found, tables, styles), seeds)
    choices = choices_of(found, options)
    if styles is not None and found.committee.cards.has_sizes:
        _size_weakly(tables, styles, choices, seeds)
    return choices


def play_out(
    committee: Committee,
    tables: Records[Table],
    seeds: Ints,
    styles: NDArray[np.float32] | None = None,
    overrule: Overrule | None = None,
) -> Floats:
    """Plays dealt tables to their ends, in place. Returns each seat's result."""
    every = np.asarray(tables)
    while len(active := np.flatnonzero(every["phase"] != OVER)):
        some = every[active]
        seated = None if styles is None else styles[active]
        choices = choose(evaluate(committee, some), some, seeds[active], seated)
        if overrule:
            overrule(active, some, choices)
        take_all(some, choices, seeds[active])
        every[active] = some
    return results_at(committee.cards, tables)


@kernel
def _bend_all(
    cards: CardTables,
    tables: Records[Table],
    styles: NDArray[np.float32],
    values: NDArray[np.float32],
    shares: NDArray[np.float32],
) -> None:
    losses = np.zeros(OPTIONS, np.float32)
    for at in range(len(tables)):
        style, legal = styles[at, tables[at].turn], 0
        if is_weak(style):
            for option in range(OPTIONS):
                legal |= (not np.isnan(values[at, option])) << option
            read_losses(values[at], legal, losses)
            bend(cards, tables[at], style, legal, losses, shares[at])


@kernel
def _size_weakly(
    tables: Records[Table], styles: NDArray[np.float32], choices: Choices, seeds: Ints
) -> None:
    for at in range(len(tables)):
        table, option = tables[at], choices.options[at]
        if table.phase != DRAWING and option > CALL and is_weak(styles[at, table.turn]):
            seed = branch(decision_seed(table, seeds[at]), -4)
            choices.chips[at] = weak_chips(table, option, seed)


@kernel
def _pick_all(tables: Records[Table], shares: NDArray[np.float32], seeds: Ints) -> Ints:
    options = np.empty(len(tables), np.int64)
    for at in range(len(tables)):
        options[at] = pick_option(shares[at], fraction(decision_seed(tables[at], seeds[at])))
    return options


@kernel
def deal_all(hand_size: int, tables: Records[Table], seeds: Ints) -> None:
    for at in range(len(tables)):
        deal(hand_size, tables[at], seeds[at])


@kernel
def take_all(tables: Records[Table], choices: Choices, seeds: Ints) -> None:
    """Applies each table's choice, and then deals any board cards that are due."""
    take_without_the_board(tables, choices, seeds)
    for at in range(len(tables)):
        deal_board(tables[at], seeds[at])


@kernel
def take_without_the_board(tables: Records[Table], choices: Choices, seeds: Ints) -> None:
    for at in range(len(tables)):
        table, option = tables[at], choices.options[at]
        if table.phase == DRAWING:
            draw(table, choices.holds[at], decision_seed(table, seeds[at]))
        else:
            bet(table, min(option, RAISE), choices.chips[at] or standard_chips(table, option))


@kernel
def results_at(cards: CardTables, tables: Records[Table]) -> Floats:
    """Returns the results of `write_results`, indexed by table and seat."""
    results = np.zeros((len(tables), MAX_SEATS))
    for at in range(len(tables)):
        write_results(cards, tables[at], cards.has_prizes > 0, results[at])
    return results


@kernel
def shares_without_bets(
    cards: CardTables, table: Table, seat: int, holds: NDArray[np.int64], prospects: Prospects,
    seed: int,
) -> tuple[float, float]:  # fmt: skip
    """Returns the seat's share of each half after natural draws and no bets. It changes the table.

    Whoever stood pat last stays pat. `holds` and `prospects` are room to work in.
    """
    table.phase = OVER
    for round_ in range(table.street, table.last_round):
        table.street = round_
        deal_board(table, seed)
        for other in range(table.seats if table.draws_after >> round_ & 1 else 0):
            has_drawn = cards_drawn(table, other, round_) >= 0
            if table.live >> other & 1 and not has_drawn and table.drew[other] > PAT:
                table.turn = other
                count = plan_draw(cards, table, holds, prospects)
                if count and count_bits(table.gone) + count <= 52:
                    caught = random_cards(count, table.gone, branch(seed, 8 * round_ + other))
                    give(table, other, holds[count] | caught)
    deal_board(table, seed, table.last_round)
    return shares_of_halves(cards, table, seat, table.live & ~(1 << seat))
