"""A solve's strategy as players with slips play it."""

from functools import cache

import numpy as np

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Singles
from analysis.kernels.records import Records
from analysis.kernels.table import STAGES
from analysis.strategy.holds import Ints
from analysis.strategy.lookahead.model import Model
from analysis.strategy.lookahead.passes import A_BIG_BET, CLASSES
from analysis.strategy.lookahead.solving import Point
from analysis.strategy.lookahead.tree import CODE, FOLDED, Node
from analysis.strategy.slips import BUSTED, LONG_DRAW, ROUGH, SHORT_DRAW, STRONG, Slips, slip_at

# In big blinds: the least that stands for a big bet.
_LEAST_SCALE = 1.5
# A hand is made, and strong, if as it stands it beats these shares of all hands on the end.
_MADE, _STRONG = 0.6, 0.9
_NEVER = 1e-4


@kernel
def scale_of(pot: float, in_limit: bool) -> float:
    """What stands for a big bet, in thresholds and in the cost of a slip."""
    return 1.0 if in_limit else max(_LEAST_SCALE, A_BIG_BET * pot)


@cache
def _kinds(model: Model) -> Ints:
    """By stage and class, the kind of hand."""
    cards, draws = model.cards, model.game.draws
    beats = 1 - (model.classes.dealt @ cards.ends[0]).cumsum()
    kinds = [np.select([beats > _STRONG, beats > _MADE], [STRONG, ROUGH], BUSTED)]
    for round_ in reversed(range(draws)):
        beats, needed = cards.forward[round_, 0] @ beats, model.classes.natural[round_]
        made = np.where(beats > _STRONG, STRONG, ROUGH)
        betting = np.select([needed == 0, needed == 1], [made, SHORT_DRAW], LONG_DRAW)
        kinds = [betting, np.where(beats > _MADE, made, betting), *kinds]
    return np.array(kinds)


@kernel
def _slip_over(
    nodes: Records[Node], edges: Ints, first: int, end: int, seat: int, in_limit: bool,
    slips: Slips, kinds: Ints, weights: Singles, values: Singles, out: Singles,
) -> None:  # fmt: skip
    slipping = slips.at_most.any()
    for at in range(first, end):
        node = nodes[at]
        if node.player == seat and node.kind < FOLDED:
            # A single draw is the last one, and so is the round after it.
            stage = node.stage + (STAGES - len(kinds)) * (node.stage > 0)
            codes = edges[node.base : node.base + node.options, CODE].copy()
            # A huge bet must not make a loose call look cheap.
            unit = scale_of(node.pot_before if slipping else node.pot, in_limit)
            slip_at(
                stage, codes, node.base * CLASSES, CLASSES, unit, slips,
                kinds[node.stage], weights, values, out,
            )  # fmt: skip


def _slip(
    model: Model, point: Point, end: int, ranges: Singles, seat: int, slips: Slips, out: Singles
) -> None:
    point.values(seat, ranges, model.cards, values := np.empty_like(point.weights))
    _slip_over(
        point.tree.nodes, point.tree.edges, point.node, end, seat, not model.betting.pot_share,
        slips, _kinds(model), point.weights.ravel(), values.ravel(), out.ravel(),
    )  # fmt: skip


def shares_with(model: Model, point: Point, ranges: Singles, slips: Slips) -> Singles:
    """By option and class, for the player to act. What a solve only keeps in reach is 0."""
    out = np.empty_like(point.weights)
    _slip(model, point, point.node + 1, ranges, point.field("player"), slips, out)
    shares = out[point.tree.edges_of(point.node)]
    shares = np.where(shares < _NEVER, np.float32(0), shares)
    cleaned: Singles = shares / shares.sum(axis=0)
    return cleaned


def played_with(model: Model, point: Point, ranges: Singles, field: dict[int, Slips]) -> Point:
    """From here on, those seats have those slips."""
    out = point.weights.copy()
    for seat, slips in field.items():
        if point.field("live") >> seat & 1:
            _slip(model, point, point.field("end"), ranges, seat, slips, out)
    return point._replace(weights=out)
