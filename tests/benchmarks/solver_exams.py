"""Heads-up no-limit single draw: the networks, held against a solve of the whole game."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.engine.evaluation import evaluate
from analysis.engine.playing import Choices, choose, results_at, take_all
from analysis.engine.simulation import HandInPlay, SimulatedTable
from analysis.kernels.records import new_records
from analysis.kernels.table import (
    DRAWING,
    MAX_SEATS,
    OVER,
    RAISE,
    Choice,
    Table,
    blinds_table,
)
from analysis.poker.games import Betting
from analysis.poker.replay import replay
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import FAULTS
from analysis.solver.classes import shipped_classes
from analysis.solver.solving import solve
from analysis.solver.tree import CHIPS, CODE, build_tree
from analysis.strategy.planted_habits import SOUND
from tests.benchmarks.network_exams import dealt, per_100

_SLIPS = 0.15


class Solved(NamedTuple):
    solution: object
    # By edge and class.
    shares: np.ndarray
    values: np.ndarray


@cache
def solved(game, stack, big_blind=10):
    classes = shipped_classes(game)
    table = blinds_table(
        game.deal, [big_blind * stack] * 2, small_blind=big_blind // 2, small_bet=big_blind,
        betting=Betting.NO_LIMIT,
    )  # fmt: skip
    tree = build_tree(table)
    solution = solve(tree, np.tile(classes.dealt, (MAX_SEATS, 1)), classes.cards(), tolerance=0.001)
    shares = np.zeros_like(solution.weights)
    for node in np.flatnonzero(tree.nodes["options"]):
        shares[tree.edges_of(node)] = solution.shares(node)
    return Solved(solution, shares, solution.values(0)[1] + solution.values(1)[1])


def _labels(game, tables):
    shapes = tables["shapes"][np.arange(len(tables)), tables["turn"]]
    return shipped_classes(game).of_shape[shapes, tables["street"]]


def wins_against_the_solver(committee, stack, deals):
    """By deal, per 100 hands: what the networks win with real cards, and lose by its values.

    A play that the solve lacks, such as drawing four, gives way to the nearest that it has.
    """
    (tree, *_), shares, values = solved(committee.game, stack)
    tables, seeds, heroes = dealt(committee.game, 2, deals, Betting.NO_LIMIT, stack)
    nodes, lost = np.zeros(len(seeds), int), np.zeros(len(seeds))
    random = np.random.default_rng(deals.start)
    while len(active := np.flatnonzero(tables["phase"] != OVER)):
        some, node, each = tables[active], tree.nodes[nodes[active]], np.arange(len(active))
        found, places = evaluate(committee, some), np.arange(6)
        edges = node["base"][:, None] + np.minimum(places, node["options"][:, None] - 1)
        labels, drawing = _labels(committee.game, some)[:, None], some["phase"] == DRAWING
        mix = shares[edges, labels] * (places < node["options"][:, None])
        picked = (
            random.random(len(each))[:, None] * mix.sum(axis=1)[:, None] > mix.cumsum(axis=1)
        ).sum(axis=1)
        meant = choose(found, some, seeds[active]).options
        code = np.where(drawing, meant, meant.clip(max=RAISE))
        apart = 1e6 * abs(tree.edges[edges, CODE] - code[:, None])
        apart += abs(tree.edges[edges, CHIPS] - found.chips[each, meant, None])
        is_hero = some["turn"] == heroes[active]
        edge = edges[each, np.where(is_hero, apart.argmin(axis=1), picked)]
        worth = (mix * values[edges, labels]).sum(axis=1)
        lost[active] += is_hero * (worth - values[edge, labels[:, 0]])
        codes, chips, nodes[active] = tree.edges[edge].T
        take_all(some, Choices(codes, found.holds[each, codes], chips), seeds[active])
        tables[active] = some
    won = results_at(committee.cards, tables)[np.arange(len(seeds)), heroes]
    return np.array([per_100(won, 2), per_100(lost, 2)])


class Judged(NamedTuple):
    is_a_slip: bool
    # In pots, by the solver's values.
    loss: float
    decision: object

    @property
    def is_flagged(self):
        return self.decision.verdict in FAULTS


def judged_plays(committee, stack, indexes):
    """Both play as the solver does. The hero's plays count up to their first slip, if any."""
    (tree, *_), shares, values = solved(committee.game, stack, 100)
    players = dict.fromkeys(["Hero", "Solver"], SOUND)
    at = SimulatedTable(
        game=committee.game, betting=Betting.NO_LIMIT, habits=players, strategy=committee,
        stacks=dict.fromkeys(players, 100 * stack),
    )  # fmt: skip
    hands, plays = [], []
    for index in indexes:
        playing, rng, node, own = HandInPlay(at, index), Random(index), 0, []
        while playing.table.phase != OVER:
            tables, edges = new_records(Table, [table := playing.table]), tree.edges_of(node)
            [label], is_hero = (
                _labels(committee.game, tables),
                playing.players[table.turn] == "Hero",
            )
            mix, worth = shares[edges, label], values[edges, label]
            slips = is_hero and rng.random() < _SLIPS
            [option] = rng.choices(range(len(mix)), None if slips else mix)
            if is_hero and not any(slip for slip, _ in own):
                own.append((slips, (mix @ worth - worth[option]) / tree.nodes["pot"][node]))
            code, chips, node = tree.edges[edges][option].tolist()
            drawing = table.phase == DRAWING
            playing.take(
                int(evaluate(committee, tables).holds[0, code]) if drawing else Choice(code, chips)
            )
        hands.append(HeroHand(replay(playing.hand()), "Hero"))
        plays.append(own)
    return [
        Judged(*play, decision)
        for own, review in zip(plays, review_hands(committee, hands), strict=True)
        for play, decision in zip(own, review.decisions, strict=False)
    ]
