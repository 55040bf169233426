"""Deal one player's hands at a simulated table, fit the field to them, and review them."""

import multiprocessing
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np

from analysis.opponents.field import fit_field, opponents_lines
from analysis.poker.games import GAMES
from analysis.poker.rake import Rake
from analysis.poker.replay import replay
from analysis.results.costs import Tally, cost_leaks
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.tendencies import USUAL
from ingest.pipeline.workers import usable_cores
from ingest.store.reviews.fields import FEWEST_HANDS, MOST_HANDS
from tests.analysis.reviews import review_of
from tests.benchmarks.players import Player, at_the_table, measured_cost


class Sample(NamedTuple):
    game: str
    hero: Player
    others: Player
    hands: int
    deal_seed: int = 0
    review_seed: int = 0
    fitted: bool = True
    # The hero's, in cents at $1/$2.
    stack: int = 6_000


class Findings(NamedTuple):
    # By id, costliest first.
    leaks: dict
    verdicts: Counter
    # By hand, in big bets.
    results: np.ndarray
    luck: np.ndarray


def reviews_of(sample):
    game = GAMES[sample.game]
    habits = {"Hero": at_the_table(game, sample.hero)}
    habits |= {f"Regular{seat}": at_the_table(game, sample.others) for seat in range(5)}
    table = SimulatedTable(
        game=game,
        habits=habits,
        watched=["Hero"],
        stacks={"Hero": sample.stack},
        seed=sample.deal_seed,
        first_number=1 + sample.deal_seed * sample.hands,
    )
    replays = [replay(hand) for hand in table.deal(sample.hands)]
    baseline, style = shipped_baseline(game), USUAL
    if sample.fitted:
        # As many as the product would read.
        read = min(FEWEST_HANDS << (sample.hands // FEWEST_HANDS).bit_length() - 1, MOST_HANDS)
        lines = [
            line for hand in replays[:read] for line in opponents_lines(hand, "Hero", baseline)
        ]
        style = fit_field(baseline, lines).style
    return [(r, review_of(r, "Hero", Rake(), sample.review_seed, style)) for r in replays]


def findings_of(sample):
    reviewed = reviews_of(sample)
    by_leak, times = defaultdict(Counter), Counter()
    for at, (_, review) in enumerate(reviewed):
        for charge in (c for decision in review.decisions for c in decision.charges):
            times[charge.leak] += charge.took
            if charge.took or charge.cost:
                by_leak[charge.leak][at] += charge.cost
    tallies = {
        leak: Tally(np.array([*costs.values()]), times[leak]) for leak, costs in by_leak.items()
    }
    return Findings(
        {leak.id: leak for leak in cost_leaks(tallies, sample.hands)},
        Counter(d.verdict for _, review in reviewed for d in review.decisions),
        np.array([r.net["Hero"] / r.hand.big_bet for r, _ in reviewed]),
        np.array([review.luck for _, review in reviewed]),
    )


def price_room(leak):
    """How far a price may be from the figure reached: its 99% interval, and the rounding."""
    return (leak.high - leak.low) / 2 + 0.05


def decisions_of(sample):
    return [decision for _, review in reviews_of(sample) for decision in review.decisions]


def cost_of(sample):
    """The hero's habit's true cost, and its error."""
    return measured_cost(GAMES[sample.game], sample.hero, sample.others)


@cache
def _pool():
    """One for the whole run: each new process would compile the players again."""
    return ProcessPoolExecutor(usable_cores(), multiprocessing.get_context("spawn"))


def on_every_core(work, samples):
    return list(_pool().map(work, samples))
