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
    """A play that was made, and another that could have been made instead."""

    # The betting round, from 0. A draw has the number of the round before it.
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
    # What to do about it.
    fix: str
    # What to say if the cost is below zero: first if making the play won, then if passing it up
    # did.
    pays: tuple[str, str]
    covers: Callable[[Fork], bool]
    # Whether a limit game can have it.
    in_limit: bool = True


LEAKS = {
    leak.id: leak
    for leak in (
        Leak(
            id="chasing",
            name="Chasing",
            meaning="Calling after the first or second draw, still needing to improve, "
            "where the baseline folds.",
            fix="Before you call with a draw, count the outs that would win, and hold them "
            "against the price. Let go of draws of two cards once the bets grow, and of "
            "rough draws against a pat hand.",
            pays=(
                "These opponents pay off or give up too much, and your loose calls with draws won.",
                "These opponents bet only good hands, and folding your draws saved money.",
            ),
            covers=lambda f: f.street > 0 and f.called_instead_of_folding and f.needs_to_improve,
        ),
        Leak(
            id="over-drawing",
            name="Over-drawing",
            meaning="Drawing more cards than the baseline, or breaking a hand that it keeps.",
            fix="Ask what the card that you are about to throw is worth. Keep a made hand against "
            "players who are still drawing, and keep a fair card instead of drawing one more "
            "for a perfect hand.",
            pays=(
                "Breaking hands and drawing more won against these opponents.",
                "Keeping rough hands won against these opponents.",
            ),
            covers=lambda f: f.extra_cards > 0,
        ),
        Leak(
            id="under-drawing",
            name="Under-drawing",
            meaning="Standing pat on a hand that the baseline breaks, or drawing too few.",
            fix="Ask whether the hand that you are drawing to would win. With draws to come, or "
            "against a pat hand, throw a rough card and draw to the good hand under it.",
            pays=(
                "Keeping rough hands won against these opponents.",
                "Breaking hands and drawing more won against these opponents.",
            ),
            covers=lambda f: f.extra_cards < 0,
        ),
        Leak(
            id="wrong-hold",
            name="Wrong hold",
            meaning="Drawing the right number but keeping the wrong cards: a straight or flush "
            "draw, a clashing suit, a thrown deuce.",
            fix="Before you discard, look at each hold of that size. Keep the one with the most "
            "outs: the lowest cards, clear of straights, flushes and clashing suits that "
            "count against you.",
            pays=("Your choice of cards won against these opponents.",) * 2,
            covers=lambda f: f.made.move is Move.DRAW and f.extra_cards == 0,
        ),
        Leak(
            id="loose-entry",
            name="Loose entry",
            meaning="Calling or raising before the first draw where the baseline folds.",
            fix="Learn the opening hands for each seat, and fold the rest. Be strictest in the "
            "early seats, and when somebody has raised.",
            pays=(
                "These opponents play badly enough that your extra hands won.",
                "These opponents enter with good hands, and your folds saved money.",
            ),
            covers=lambda f: f.street == 0 and f.instead.move is Move.FOLD,
        ),
        Leak(
            id="tight-entry",
            name="Tight entry",
            meaning="Folding before the first draw where the baseline plays.",
            fix="Open more hands as you near the button, and defend the big blind: the price "
            "there is good.",
            pays=(
                "These opponents enter with good hands, and your folds saved money.",
                "These opponents play badly enough that your extra hands won.",
            ),
            covers=lambda f: f.street == 0 and f.made.move is Move.FOLD,
        ),
        Leak(
            id="limping",
            name="Limping",
            meaning="Calling or checking before the first draw where the baseline raises.",
            fix="When a hand is good enough to enter with, raise it. That can win the blinds, and "
            "builds the pot while you are ahead.",
            pays=(
                "Calling won more than raising against these opponents.",
                "Raising won more than calling against these opponents.",
            ),
            covers=lambda f: f.street == 0 and f.held_back,
        ),
        Leak(
            id="paying-off",
            name="Paying off",
            meaning="Calling on the last round, or earlier with a beaten pat hand, "
            "where the baseline folds.",
            fix="Before you call, name the worse hands that would play this way. If there are too "
            "few for the price, fold. A raise from a player who is pat is seldom a bluff.",
            pays=(
                "These opponents bluff too much, and your calls won.",
                "These opponents seldom bluff, and your folds saved money.",
            ),
            covers=lambda f: (
                f.street > 0 and f.called_instead_of_folding and not f.needs_to_improve
            ),
        ),
        Leak(
            id="over-folding",
            name="Over-folding",
            meaning="Folding after a draw where the baseline goes on.",
            fix="Work out the price before you fold: a call needs one win in three against a bet "
            "of the pot, and in limit often one in five to ten. Go on with good draws of one "
            "card, and call on the end with hands that beat a bluff.",
            pays=(
                "These opponents seldom bluff, and your folds saved money.",
                "These opponents bluff too much, and your calls won.",
            ),
            covers=lambda f: f.street > 0 and f.made.move is Move.FOLD,
        ),
        Leak(
            id="missed-value",
            name="Missed value",
            meaning="Checking or calling after a draw where the baseline bets or raises.",
            fix="Bet when you have drawn fewer cards than your opponents, and raise your strong "
            "made hands. A check lets a worse hand draw, or show down, for nothing.",
            pays=(
                "Checking and calling won more than betting against these opponents.",
                "These opponents answer bets badly, so betting your borderline hands won.",
            ),
            covers=lambda f: f.street > 0 and f.held_back,
        ),
        Leak(
            id="over-betting",
            name="Over-betting",
            meaning="Betting or raising where the baseline checks, calls or, after a draw, folds.",
            fix="Before you bet or raise, name the worse hands that would call and the better "
            "ones that would fold. With neither, check or call, above all against a pat hand.",
            pays=(
                "These opponents answer bets badly, and your extra bets won.",
                "Checking and calling won more than betting against these opponents.",
            ),
            covers=lambda f: (
                f.made.move in _AGGRESSIVE
                and (f.instead.move in _PASSIVE or (f.street > 0 and f.instead.move is Move.FOLD))
            ),
        ),
        Leak(
            id="bet-sizing",
            name="Bet sizing",
            meaning="Betting or raising another size than the baseline.",
            fix="Let the hands that you would bet decide the size. Bet large when they are very "
            "strong or bluffs, and small when fair hands want a call. Do not risk a deep stack "
            "to win a small pot.",
            pays=("Your sizes won more than the baseline's against these opponents.",) * 2,
            covers=lambda f: f.made.move in _AGGRESSIVE and f.instead.move in _AGGRESSIVE,
            in_limit=False,
        ),
    )
}


def leaks_in(in_limit: bool) -> dict[str, Leak]:
    return {leak.id: leak for leak in LEAKS.values() if leak.in_limit or not in_limit}


@cache
def leak_of(fork: Fork) -> str:
    (leak,) = (leak.id for leak in LEAKS.values() if leak.covers(fork))
    return leak
