"""The leaks. Every pair of a play made and a play passed over belongs to exactly one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from analysis.poker.hand import Move
from analysis.review.decision import Play

_PASSIVE = (Move.CHECK, Move.CALL)
_AGGRESSIVE = (Move.BET, Move.RAISE)


class Fork(NamedTuple):
    """The player made one play where another was open."""

    street: int
    # False on the last round, and with a hand that is pat.
    needs_to_improve: bool
    made: Play
    instead: Play

    @property
    def called_instead_of_folding(self) -> bool:
        return self.made.move in _PASSIVE and self.instead.move is Move.FOLD

    @property
    def held_back(self) -> bool:
        return self.made.move in _PASSIVE and self.instead.move in _AGGRESSIVE

    @property
    def extra_cards(self) -> int:
        return self.made.cards_drawn - self.instead.cards_drawn


@dataclass(frozen=True, kw_only=True)
class Leak:
    id: str
    name: str
    meaning: str
    covers: Callable[[Fork], bool]


LEAKS = {
    leak.id: leak
    for leak in (
        Leak(
            id="chasing",
            name="Chasing",
            meaning="Calling after the first or second draw, still needing to improve, "
            "where the baseline folds.",
            covers=lambda f: f.street > 0 and f.called_instead_of_folding and f.needs_to_improve,
        ),
        Leak(
            id="over-drawing",
            name="Over-drawing",
            meaning="Drawing more cards than the baseline, or breaking a hand that it keeps.",
            covers=lambda f: f.extra_cards > 0,
        ),
        Leak(
            id="under-drawing",
            name="Under-drawing",
            meaning="Standing pat on a hand that the baseline breaks, or drawing too few.",
            covers=lambda f: f.extra_cards < 0,
        ),
        Leak(
            id="wrong-hold",
            name="Wrong hold",
            meaning="Drawing the right number but keeping the wrong cards: a straight or flush "
            "draw, a clashing suit, a thrown deuce.",
            covers=lambda f: f.made.move is Move.DRAW and f.extra_cards == 0,
        ),
        Leak(
            id="loose-entry",
            name="Loose entry",
            meaning="Calling or raising before the first draw where the baseline folds.",
            covers=lambda f: f.street == 0 and f.instead.move is Move.FOLD,
        ),
        Leak(
            id="tight-entry",
            name="Tight entry",
            meaning="Folding before the first draw where the baseline plays.",
            covers=lambda f: f.street == 0 and f.made.move is Move.FOLD,
        ),
        Leak(
            id="limping",
            name="Limping",
            meaning="Calling or checking before the first draw where the baseline raises.",
            covers=lambda f: f.street == 0 and f.held_back,
        ),
        Leak(
            id="paying-off",
            name="Paying off",
            meaning="Calling on the last round, or earlier with a beaten pat hand, "
            "where the baseline folds.",
            covers=lambda f: (
                f.street > 0 and f.called_instead_of_folding and not f.needs_to_improve
            ),
        ),
        Leak(
            id="over-folding",
            name="Over-folding",
            meaning="Folding after a draw where the baseline goes on.",
            covers=lambda f: f.street > 0 and f.made.move is Move.FOLD,
        ),
        Leak(
            id="missed-value",
            name="Missed value",
            meaning="Checking or calling after a draw where the baseline bets or raises.",
            covers=lambda f: f.street > 0 and f.held_back,
        ),
        Leak(
            id="over-betting",
            name="Over-betting",
            meaning="Betting or raising where the baseline checks, calls or, after a draw, folds.",
            covers=lambda f: (
                f.made.move in _AGGRESSIVE and (f.street > 0 or f.instead.move in _PASSIVE)
            ),
        ),
    )
}


@cache
def leak_of(fork: Fork) -> str:
    (leak,) = (leak.id for leak in LEAKS.values() if leak.covers(fork))
    return leak
