"""Networks that have learned nothing, for tests of what must hold whatever the weights are."""

from functools import cache
from itertools import pairwise

import numpy as np

from analysis.engine.card_tables import card_tables
from analysis.engine.habits import HABITS, style_terms
from analysis.engine.inputs import input_count
from analysis.engine.networks import Committee, Layer, Member, Survey
from analysis.engine.outputs import policy_outputs, value_outputs
from analysis.engine.playing import deal_all, play_out
from analysis.engine.rarity import KINDS
from analysis.engine.styles import TENDENCIES
from analysis.engine.tells import TELL_OUTPUTS
from analysis.engine.training.openings import opening_tables
from analysis.kernels.table import MAX_SEATS, STAGES
from analysis.poker.games import GAMES

# Of an error, in limit.
TERMS = 10


@cache
def cards_of(game_id):
    return card_tables(GAMES[game_id])


@cache
def untrained(game_id):
    cards, random = cards_of(game_id), np.random.default_rng(0)

    def network(outputs):
        return [
            Layer(
                random.normal(0, 0.4 / before**0.5, (before, after)).astype(np.float32),
                np.zeros(after, np.float32),
            )
            for before, after in pairwise((input_count(cards), 32, outputs))
        ]

    members = [
        Member(network(value_outputs(cards)), network(policy_outputs(cards))) for _ in range(2)
    ]
    survey = Survey(
        network(TELL_OUTPUTS),
        random.normal(0, 1, (len(style_terms(np.zeros(TENDENCIES))), len(HABITS))),
        np.full((len(HABITS), STAGES), 0.1),
        np.array([15_000]),
        np.tile([-0.1, 0.4], (1, MAX_SEATS + 1, MAX_SEATS, 1)),
    )
    rarities = np.ones(KINDS, np.float32)
    return Committee(
        GAMES[game_id], cards, members, rarities, np.full((STAGES, TERMS), 0.001), survey
    )


@cache
def wild_hands(game_id, hands=300):
    """At every kind of table: the decisions, the finished tables, and each seat's results."""
    committee, seeds, decisions = untrained(game_id), np.arange(hands) * 2**40 + 1, []
    tables = opening_tables(committee.game, committee.bettings, hands, 1)
    deal_all(committee.game.cards, tables, seeds)
    results = play_out(
        committee, tables, seeds, overrule=lambda _, some, __: decisions.append(some.copy())
    )
    return np.concatenate(decisions), tables, results
