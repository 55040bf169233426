"""What a tournament's verdict says of the prizes: their cost, and whether they changed the play."""

from typing import TypeAlias

from analysis.kernels.table import Table
from analysis.poker.hand import Hand, Move
from analysis.poker.lines import name_draw
from analysis.review.decision import FAULTS, USUALLY, Decision, Play, ValuedIn

_IN_CHIPS = "That is in chips, and takes no account of the prizes."


Shares: TypeAlias = tuple[tuple[Play, float], ...]


def in_a_tournament(
    decision: Decision, hand: Hand, table: Table, for_chips: Shares | None
) -> Decision:
    """Adds what the prizes mean to a decision.

    `for_chips` is the baseline's play without prizes, and is given only if networks that know of
    prizes judged the decision.
    """
    if decision.loss is None:
        return decision
    said, prizes = [str(decision.explanation)], hand.prizes
    can_be_used = for_chips or not hand.prizes_change_the_play
    if not (prizes and can_be_used and prizes.are_at_stake(len(hand.seats))):
        if decision.verdict in FAULTS:
            said.append(_IN_CHIPS)
        return decision._replace(explanation=" ".join(said))
    otherwise, here = _usual_play(for_chips or ()), _usual_play(decision.usual)
    if otherwise and here and here != otherwise:
        said.insert(0, f"It is {_a(otherwise)} for chips, and {_a(here)} here.")
    cost = float(decision.loss * table.unit * table.chip_worth[table.turn])
    if decision.verdict in FAULTS:
        said.append(f"In prize money, that is about {prizes.in_money(max(cost, 1))}.")
    return decision._replace(
        explanation=" ".join(said), valued_in=ValuedIn.PRIZES, prize_loss=cost / 100
    )


def _usual_play(shares: Shares) -> Play | None:
    """Returns the play that is made well over half the time, if any. All bet sizes are one play."""
    for play, _ in shares:
        if sum(share for other, share in shares if other == play) > (1 + USUALLY) / 2:
            return play
    return None


def _a(play: Play) -> str:
    if play.move is not Move.DRAW:
        return f"a {play.move}"
    return f"a {name_draw(play.cards_drawn).replace(' ', ' of ')}"
