"""Work out a game's leaves: what the rest of a pot of two is worth, class against class.

Typical pots are solved for the ranges that typical tables bring to them. Those ranges depend on the
leaves in turn, so both are found again several times, and averaged.
"""

from collections.abc import Callable
from itertools import product
from pathlib import Path

import numpy as np

from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.table import (
    CALL,
    FOLD,
    MAX_SEATS,
    OVER,
    Table,
    bet,
    blinds_table,
    live_seats,
    new_table,
    stage_of,
)
from analysis.poker.games import Betting, Game
from analysis.strategy.lookahead.classes import Classes, sort_into_classes
from analysis.strategy.lookahead.line import SolvedLine
from analysis.strategy.lookahead.model import (
    CLASSES_FOLDER,
    DEAL_SEATS,
    DEAL_STACKS,
    PARTS_OF_A_POT,
    SOLVED_DEPTHS,
    Leaves,
    Model,
    blank_leaves,
)
from analysis.strategy.lookahead.passes import CLASSES, KINDS, leaf_kind
from analysis.strategy.lookahead.solving import Point, solve
from analysis.strategy.lookahead.tree import LEAF, build_tree, pots_behind
from analysis.strategy.tables import save_parts

ROUNDS = 10
_TOLERANCE, _BIG_BLIND = 0.001, 1_000
# Tables have no ante, or this share of the big blind from everyone. Those of two count for less.
_ANTES, _HEADS_UP = (0, 0.25), 0.3
# A pot's ranges count toward a solved depth by half for every so many steps between them.
_HALVING_STEPS = 1.5


def _solve_round(model: Model, table: Table, ranges: Singles) -> Point:
    """Up to the next draw that has not begun."""
    first = SolvedLine(model, table).standard
    tree = build_tree(table, first, 3, furthest=stage_of(table) + 1 | 1)
    assert tree
    return solve(tree, ranges, model.cards, _TOLERANCE)


def _gather(model: Model, point: Point, ranges: Singles, weight: float, sums: Floats) -> None:
    """Add the ranges at the pots of two into `sums`: by draw, solved depth, kind and player."""
    reach, mass = point.ranges_onward(ranges, model.cards)
    nodes = point.tree.nodes
    for node in nodes[(nodes["kind"] == LEAF) & (np.bitwise_count(nodes["live"]) == 2)]:
        seats = [seat for seat in range(MAX_SEATS) if node["live"] >> seat & 1]
        near = 0.5 ** (abs(np.array(SOLVED_DEPTHS) - node["behind"]) / _HALVING_STEPS)
        often = weight * mass[node["rows"]].prod() * near
        both = reach[node["rows"][seats]]
        sums[node["street"], :, leaf_kind(node, *seats)] += often[:, None, None] * both


def _first_rounds(model: Model, sums: Floats) -> Singles:
    """Gather the ranges that come to the first draw. Returns the deals' values."""
    values = np.zeros((len(DEAL_SEATS), len(DEAL_STACKS), CLASSES), np.float32)
    for (size, seats), (depth, stack), ante in product(
        enumerate(DEAL_SEATS), enumerate(DEAL_STACKS), _ANTES
    ):
        table = blinds_table(
            model.game.deal,
            [stack * _BIG_BLIND] * seats,
            small_blind=_BIG_BLIND // 2,
            small_bet=_BIG_BLIND,
            betting=model.betting,
            ante=int(ante * _BIG_BLIND),
        )
        reached = 1.0
        while table.phase != OVER:
            point = _solve_round(model, table, model.dealt)
            _gather(model, point, model.dealt, reached * (_HEADS_UP if seats == 2 else 1), sums)
            for seat in live_seats(table):
                won = point.values(seat, model.dealt, model.cards)
                values[size, depth] += reached * won / seats / len(_ANTES)
            reached *= float(point.shares()[0] @ model.classes.dealt)
            bet(table, FOLD, 0)
    return values


def _pot_before(model: Model, draw: int, depth: int) -> Table:
    """Two players, with all of the pot's money dead."""
    in_limit = model.betting is Betting.LIMIT
    behind, pot = pots_behind(depth, in_limit=in_limit), 100 * _BIG_BLIND
    fixed = max(round(behind * pot), 1) if in_limit else 1
    table = new_table(
        model.game.deal,
        stacks=[round(behind * pot) * (100 if in_limit else 1)] * 2,
        blinds=[0, 0],
        dead_money=pot,
        big_blind_seat=0,
        small_bet=fixed,
        big_bet=fixed,
        betting=model.betting,
    )
    table.high_bet = 0
    while stage_of(table) == 0:
        bet(table, CALL, 0)
    table.street, table.big_bet = draw, fixed if in_limit else pot
    return table


def _class_against_class(model: Model, point: Point, ranges: Singles, pot: float) -> Singles:
    rows = []
    for alone in np.eye(CLASSES, dtype=np.float32):
        rows.append(point.values(0, np.array([ranges[0], alone]), model.cards) / pot)
    return np.array(rows)


def learn_leaves(
    game: Game, betting: Betting, classes: Classes, rounds: int, progress: Callable[[], None]
) -> Leaves:
    shape = game.draws, len(SOLVED_DEPTHS), KINDS
    blank = blank_leaves(game)
    ends = Model(game, betting, classes, blank).cards.ends[:-1]
    showdown = np.tri(CLASSES) - np.eye(CLASSES) / 2
    worth = np.zeros(blank.parts.shape) + (ends @ showdown @ ends.swapaxes(1, 2))[:, None, None]
    sums, leaves = np.zeros((*shape, 2, CLASSES)), blank
    for done in range(rounds):
        leaves = leaves._replace(parts=(worth * PARTS_OF_A_POT).round().astype(np.int16))
        model, keep = Model(game, betting, classes, leaves), done / (done + 2)
        sums *= keep
        leaves = leaves._replace(deal_values=_first_rounds(model, sums))
        for at in np.ndindex(*shape):
            table = _pot_before(model, at[0], SOLVED_DEPTHS[at[1]])
            # A kind of pot that never came up takes the ranges of all kinds.
            both = sums[at] + 1e-9 * sums[at[0]].sum(axis=(0, 1))
            ranges = (both / both.sum(axis=1, keepdims=True)).astype(np.float32)
            point = _solve_round(model, table, ranges)
            _gather(model, point, ranges, sums[at].sum(), sums)
            found = _class_against_class(model, point, ranges, table.pot / table.big_bet)
            worth[at] = keep * worth[at] + (1 - keep) * found
        progress()
    return leaves._replace(parts=(worth * PARTS_OF_A_POT).round().astype(np.int16))


def train(
    game: Game, path: Path, progress: Callable[[int, int], None], rounds: int = ROUNDS
) -> None:
    """The classes, and the leaves for each kind of betting in which the game looks ahead."""
    kinds, classes = [*filter(game.looks_ahead, Betting)], sort_into_classes(game)
    done = iter(range(1, rounds * len(kinds) + 1))

    def tell() -> None:
        progress(next(done), rounds * len(kinds))

    leaves = {kind.slug: learn_leaves(game, kind, classes, rounds, tell) for kind in kinds}
    save_parts({CLASSES_FOLDER: classes, **leaves}, path)
