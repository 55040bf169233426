"""Deal one player's hands at a simulated table, read the opponents, and review them."""

import multiprocessing
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.results.costs import Tally, cost_leaks
from analysis.results.hand_review import HeroHand, review_hands
from ingest.pipeline.workers import usable_cores
from tests.analysis.reviews import strategy_of
from tests.benchmarks.players import Player, at_the_table
from tests.ingest.simulated import reads_in
from tests.simulated_text import text_of


class Sample(NamedTuple):
    game: str
    hero: Player
    others: Player
    hands: int
    deal_seed: int = 0
    # The hero's, in cents at $1/$2.
    stack: int = 6_000


class Findings(NamedTuple):
    # By id, costliest first.
    leaks: dict
    verdicts: Counter
    # By hand, in big bets.
    results: np.ndarray
    luck: np.ndarray


def dealt(sample):
    game = GAMES[sample.game]
    habits = {"Hero": at_the_table(game, sample.hero)}
    habits |= {f"Regular{seat}": at_the_table(game, sample.others) for seat in range(5)}
    table = SimulatedTable(
        game=game,
        habits=habits,
        stacks={"Hero": sample.stack},
        seed=sample.deal_seed,
        first_number=1 + sample.deal_seed * sample.hands,
    )
    return list(table.deal(sample.hands))


def reads_of(hands):
    """For each hand, by opponent."""
    reads = reads_in("\n\n".join(text_of(hand, "Hero") for hand in hands))
    return [reads[hand.number, "Hero"] for hand in hands]


def reviews_of(sample):
    hands = dealt(sample)
    replays = [*map(replay, hands)]
    read = [
        HeroHand(r, "Hero", reads=reads) for r, reads in zip(replays, reads_of(hands), strict=True)
    ]
    return [*zip(replays, review_hands(strategy_of(replays[0]), read), strict=True)]


def costed_leaks(charges, in_limit=True):
    """By id, costliest first, from each hand's charges."""
    by_leak, times = defaultdict(Counter), Counter()
    for at, of_a_hand in enumerate(charges):
        for charge in of_a_hand:
            times[charge.leak] += charge.took
            if charge.took or charge.cost:
                by_leak[charge.leak][at] += charge.cost
    tallies = {
        leak: Tally(np.array([*costs.values()]), times[leak]) for leak, costs in by_leak.items()
    }
    return {leak.id: leak for leak in cost_leaks(tallies, len(charges), None, in_limit)}


def charges_in(review):
    return [charge for decision in review.decisions for charge in decision.charges]


def findings_of(sample):
    reviewed = reviews_of(sample)
    return Findings(
        costed_leaks([charges_in(review) for _, review in reviewed]),
        Counter(d.verdict for _, review in reviewed for d in review.decisions),
        np.array([r.net["Hero"] / r.hand.big_bet for r, _ in reviewed]),
        np.array([review.luck for _, review in reviewed]),
    )


def price_room(leak):
    """How far a price may be from the figure reached: its 99% interval, and the rounding."""
    return (leak.high - leak.low) / 2 * 2.576 / 1.96 + 0.05


@cache
def _pool():
    """One for the whole run: each new process would compile the players again."""
    return ProcessPoolExecutor(usable_cores(), multiprocessing.get_context("spawn"))


def on_every_core(work, samples):
    return list(_pool().map(work, samples))
