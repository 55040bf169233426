"""How a drawer uses the draws before the last.

The hold is always kept. Of the other cards, the player keeps those that win the most of the pot
against the way that the others' hands turn out, and stands pat once no draw does better. Against
one known pat hand that is drawing until ahead. Nobody sees or reacts to another's draws.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks, ranking_table
from analysis.kernels.shapes import HOLD_SHAPES, all_catches, shape_of, shapes_of
from analysis.poker.games import Game, Side
from analysis.strategy.showdowns import qualifying_places

# More catches than this make no difference to a plan, and take seconds.
_MOST_CATCHES = 200_000


class Plan(NamedTuple):
    # By shape, the share of the pot that a whole hand is worth.
    worth: Floats
    # By the number of draws left less one, and by shape: what a hold is worth.
    holds: Floats


def worth_against(game: Game, others: Sequence[Masks]) -> Floats:
    """Given samples of the others' last hands. It takes the halves of a pot as unrelated."""

    def wins(side: Side) -> tuple[Floats, Floats]:
        """By shape: the chance of taking that side, and that nobody qualifies for it."""
        table, qualify = ranking_table(side.ranking, game.cards), qualifying_places(game, side)
        beats, none = np.ones(len(table.values)), 1.0
        for hands in others:
            held = np.bincount(table.of(hands), minlength=len(beats)) / len(hands)
            beats *= 1 - held.cumsum() + held / 2
            none *= held[qualify:].sum()
        beats[qualify:] = 0
        return beats[table.by_shape], np.where(table.by_shape >= qualify, none, 0.0)

    won, unclaimed = zip(*map(wins, game.sides), strict=True)
    scoops = unclaimed[::-1] if len(won) == 2 else [0.0]
    worth = sum(side * (1 + scoop) for side, scoop in zip(won, scoops, strict=True)) / len(won)
    last_resort = game.without_a_qualifier
    rest = wins(last_resort)[0] if last_resort else 1 / (len(others) + 1)
    return np.asarray(worth + np.prod(unclaimed, axis=0) * rest)


@kernel
def _best_hold(hand: int, base: int, worth: Floats, holds: Floats) -> tuple[int, float]:
    best, most, loose = hand, worth[shape_of(hand)], hand & ~base
    kept = loose
    while kept:
        kept = (kept - 1) & loose
        # Only rounding tells a redraw that changes nothing from a pat.
        value = holds[shape_of(base | kept)]
        if value > most + 1e-12:
            best, most = base | kept, value
    return best, most


@kernel
def _weigh_holds(bases: Masks, catches: Masks, worth: Floats, later: Floats, now: Floats) -> None:
    """Each hold is worth the mean of the whole hands that it can become."""
    counts: NDArray[np.int64] = np.zeros(len(now), np.int64)
    for base in bases:
        for catch in catches:
            if not catch & base:
                value, kept = _best_hold(base | catch, base, worth, later)[1], catch
                while kept:
                    kept = (kept - 1) & catch
                    shape = shape_of(base | kept)
                    now[shape] += value
                    counts[shape] += 1
    now /= np.maximum(counts, 1)


def make_plan(game: Game, bases: Masks, dead: int, worth: Floats, draws: int) -> Plan:
    """`bases` are the holds that the player may start from, all of one size."""
    bases = bases[np.unique(shapes_of(bases), return_index=True)[1]]
    catches = all_catches(game.cards - int(bases[0]).bit_count(), dead)
    if len(catches) > _MOST_CATCHES:
        catches = np.random.default_rng(0).choice(catches, _MOST_CATCHES, replace=False)
    holds = np.zeros((draws, HOLD_SHAPES))
    for left in range(1, draws):
        _weigh_holds(bases, catches, worth, holds[left - 1], holds[left])
    return Plan(worth, holds[1:])


@kernel
def discard(hands: Masks, bases: Masks, worth: Floats, holds: Floats) -> None:
    """Each hand becomes the hold that the plan keeps of it."""
    for at in range(len(hands)):
        hands[at] = _best_hold(hands[at], bases[at], worth, holds)[0]
