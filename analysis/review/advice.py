"""A mistake as a rule to learn: which hands, in which spot, and what to do instead.

Mistakes that share a rule are added up, so its words leave out what would only scatter them.
"""

from analysis.plurals import COUNTS
from analysis.poker.cards import RANKS
from analysis.poker.games import BOARD_ROUNDS
from analysis.poker.hand import Move
from analysis.poker.starting_hands import group_in_round, group_of, outside_a_chart
from analysis.review.case import DOING
from analysis.review.decision import Play
from analysis.review.leaks import Fork
from analysis.review.spot import Spot

_NINE = RANKS.index("9")


def rule_for(spot: Spot, fork: Fork, too_large_by: float = 0.0) -> str:
    """Words the rule for one mistake. `fork.instead` must be the baseline's usual play."""
    drawing = fork.made.move is Move.DRAW
    where = _at_a_draw(spot) if drawing else _in_the_betting(spot) if spot.street else _entry(spot)
    return f"{_hands(spot)}, {where}: {_instead(fork.made, fork.instead, too_large_by)}."


def _hands(spot: Spot) -> str:
    game, needed = spot.game, spot.cards_needed
    if not spot.street:
        return outside_a_chart(group_of(game, spot.cards).name)
    if spot.board:
        own, omaha = spot.made(spot.cards)
        one = (
            "in Omaha"
            if omaha
            else f"in {game.sides[0].short_name}"
            if game.ranking.is_low
            else "in the hand"
        )
        return f"Hands made {('neither way', f'only {one}', 'both ways')[own + omaha]}"
    if not spot.needs_to_improve:
        name = group_in_round(game, spot.cards, game.draws).name
        return (
            name
            if spot.street == game.draws or not game.is_pat(spot.cards)
            else f"Made {name.lower()}"
        )
    if needed > 1 or len(game.ways_to_win) > 1 or not game.only_lows:
        return f"Draws of {COUNTS[needed]} card{'s' if needed > 1 else ''}"
    is_rough = spot.ranks(spot.hold)[0] >= _NINE
    return f"One-card draws to {'a nine or worse' if is_rough else 'an eight or better'}"


def _entry(spot: Spot) -> str:
    seat = "from the blinds"
    if spot.off_button is not None:
        seat = "from an early seat" if spot.off_button > 1 else "from the cutoff or the button"
    if spot.bets > 1:
        return f"facing {'a raise' if spot.bets == 2 else 'a re-raise'} {seat}"
    return f"{'first in' if spot.first_in else 'after a limp'} {seat}"


def _them(spot: Spot) -> str:
    if spot.their_draw is None:
        return ""
    return " against a pat hand" if spot.their_draw == 0 else " against players who drew"


def _in_the_betting(spot: Spot) -> str:
    facing = ("with no bet to call", "facing a bet", "facing a raise")[min(spot.bets, 2)]
    when = f"after draw {spot.street}" if spot.rounds_left else "on the end"
    when = BOARD_ROUNDS[spot.street] if spot.board else when
    return f"{facing} {when}{_them(spot)}"


def _at_a_draw(spot: Spot) -> str:
    if spot.game.draws == 1:
        return f"at the draw{_them(spot)}"
    return f"at draw {spot.street + 1}{_them(spot) if spot.street else ''}"


def _instead(made: Play, better: Play, too_large_by: float) -> str:
    if made.move is not Move.DRAW and made == better:
        return f"{better.move} {'less' if too_large_by > 0 else 'more'}"
    if made.move is not Move.DRAW:
        return f"{better.move} instead of {DOING[made.move]}"
    if made == better:
        return "keep the cards with the most outs"
    do = f"draw {COUNTS[better.cards_drawn]}" if better.cards_drawn else "stand pat"
    doing = f"drawing {COUNTS[made.cards_drawn]}" if made.cards_drawn else "standing pat"
    return f"{do} instead of {doing}"
