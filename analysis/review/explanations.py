"""Say why, in a player's words, from a decision's own figures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.kernels.ranking_tables import Masks, ranking_table
from analysis.kernels.shapes import shapes_of
from analysis.poker.cards import Cards, from_mask, show_cards
from analysis.poker.games import Game, Side
from analysis.poker.hand import Move
from analysis.poker.money import in_bets
from analysis.poker.rankings import Value
from analysis.review.decision import Decision, Method, Verdict
from analysis.review.options import Option
from analysis.review.spot import Spot
from analysis.strategy.showdowns import pat_shapes

_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven")
_WELL_AHEAD = 0.7
_DOING = {
    Move.FOLD: "folding",
    Move.CHECK: "checking",
    Move.CALL: "calling",
    Move.BET: "betting",
    Move.RAISE: "raising",
}


class MadeHands(NamedTuple):
    """A range's made hands, on one side of the pot."""

    side: Side
    # The kinds of hand at the quartiles, such as "eights".
    better: str
    worse: str
    middle: Value


class TheirRange(NamedTuple):
    """The strongest opponent's range."""

    # Empty where a side has a qualifier: quartiles say too little of a range that plays two ways.
    made: tuple[MadeHands, ...]
    # The share of hands that are not good enough to stand pat on.
    busted: float


class Matchup(NamedTuple):
    # For each option asked about, the share of the pot won if nobody bet or folded again.
    equities: Sequence[float]
    their_range: TheirRange | None = None


def describe_range(game: Game, hands: Masks) -> TheirRange:
    pat = pat_shapes(game)[shapes_of(hands)]

    def made_hands(side: Side) -> MadeHands:
        table, family = ranking_table(side.ranking, game.cards), side.ranking.family
        ranked = np.sort(table.of(hands[pat] if pat.any() else hands))
        better, middle, worse = (table.values[ranked[at * len(ranked) // 4]] for at in (1, 2, 3))
        return MadeHands(side, family(better), family(worse), middle)

    sides = () if any(side.qualifier for side in game.sides) else game.sides
    return TheirRange(tuple(map(made_hands, sides)), 1 - float(pat.mean()))


def explain(
    decision: Decision, spot: Spot, options: Sequence[Option], matchup: Matchup | None
) -> str:
    """`options[0]` was taken. The matchup is of calling, or of the hold taken and the best one."""
    best = next(option for option in options if option.name == decision.best_action)
    if decision.kind == "draw":
        facts = _about_the_draw(spot, options[0], best, matchup)
    elif spot.street == 0:
        facts = _about_the_entry(spot, options)
    else:
        facts = _about_the_bet(spot, best, matchup)
    sentences = [*facts, _conclusion(decision, spot, options, best, matchup)]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences)


def _doing(option: Option, spot: Spot) -> str:
    count = option.play.cards_drawn
    if option.play.move is not Move.DRAW:
        return _DOING[option.play.move]
    if count in (0, len(spot.cards)):
        return f"drawing {_COUNTS[count]}" if count else "standing pat"
    hold = show_cards(spot.game.ranking.arrange(from_mask(option.code)))
    return f"drawing {_COUNTS[count]} to {hold}"


def _price(spot: Spot) -> list[str]:
    if not spot.to_call:
        return []
    return [f"calling {in_bets(spot.to_call)} to win {spot.pot:.3g} needs {spot.needs:.0%}"]


def _against(spot: Spot, matchup: Matchup | None) -> str:
    drew = spot.their_draw
    crowd = f"{_COUNTS[spot.opponents]} opponent{'s' if spot.opponents > 1 else ''}"
    if drew is None:
        return f"against {crowd}"
    if spot.opponents > 1:
        who = f"{crowd}, one of whom {f'drew {_COUNTS[drew]}' if drew else 'was pat'}"
    else:
        who = f"a player who drew {_COUNTS[drew]}" if drew else "a pat hand"
    if matchup and matchup.their_range:
        who += f" ({_their_hands(matchup.their_range, pat=drew == 0)})"
    return f"against {who}"


def _their_hands(theirs: TheirRange, *, pat: bool) -> str:
    kinds = " and ".join(
        (made.better if made.better == made.worse else f"{made.better} to {made.worse}")
        + (f" in {made.side.ranking.name.partition(',')[0]}" if len(theirs.made) > 1 else "")
        for made in theirs.made
    )
    kinds = kinds or "made hands"
    # To the nearest 5%, which is all that the sample can tell.
    busted, name = round(theirs.busted * 20) / 20, "snows" if pat else "missed draws"
    if busted >= 0.95:
        return f"nearly all {name}"
    if busted >= 0.5:
        return f"about {busted:.0%} {name}, the rest mostly {kinds}"
    return f"mostly {kinds}" + (f", with about {busted:.0%} {name}" if busted >= 0.1 else "")


def _outs(spot: Spot, hold: Cards, matchup: Matchup | None) -> str:
    if len(hold) != len(spot.cards) - 1:
        return ""
    theirs, aims = matchup.their_range if matchup else None, {}
    # Against a pat hand, a card that makes a good hand is no out unless it makes the better one.
    if theirs and theirs.made and theirs.busted < 0.5:
        for side, _, _, middle in theirs.made:
            aims[f"beat a typical {side.ranking.name_value(middle)}"] = spot.outs(
                hold, side, middle
            )
    else:
        aims = {
            side.good[1]: outs for side in spot.game.ways_to_win if (outs := spot.outs(hold, side))
        }
    # What the hold has already needs no outs.
    unseen = 52 - spot.seen.bit_count()
    counts = [(len(outs), aim) for aim, outs in aims.items() if len(outs) < unseen]
    text = ", ".join(
        f"{outs or 'no'} out{'' if outs == 1 else 's'} to {aim}" for outs, aim in counts
    )
    return f" ({text})" if text else ""


def _about_the_entry(spot: Spot, options: Sequence[Option]) -> list[str]:
    usual = max(options, key=lambda option: option.share)
    how_often = "" if usual.share >= 0.95 else "mostly " if usual.share > 0.6 else "often "
    habit = f"{how_often}{usual.play.move}s"
    if spot.hands_played is None:
        return [f"the baseline {habit} this hand here"]
    return [f"here the baseline plays {spot.hands_played:.0%} of hands, and {habit} this one"]


def _about_the_bet(spot: Spot, best: Option, matchup: Matchup | None) -> list[str]:
    if spot.needs_to_improve:
        mine = f"drawing {_COUNTS[spot.cards_needed]}{_outs(spot, spot.hold, matchup)}"
    else:
        mine = f"holding {spot.game.describe(spot.cards)}"
    if not matchup:
        return [*_price(spot), f"you were {mine} {_against(spot, None)}"]
    equity = matchup.equities[0]
    priced_in, folds = round(equity, 2) >= round(spot.needs, 2), best.play.move is Move.FOLD
    later = _beyond_the_odds(spot, priced_in) if spot.to_call and priced_in == folds else ""
    had = f"{equity:.0%} of the pot" if len(spot.game.sides) > 1 else f"{equity:.0%}"
    return [*_price(spot), f"{mine} {_against(spot, matchup)}, you had {had}{later}"]


def _beyond_the_odds(spot: Spot, priced_in: bool) -> str:
    """Why the verdict is not the one that the pot odds alone would give."""
    if spot.street < spot.game.draws:
        return (
            ", but reaching a showdown costs more bets" if priced_in else ", and can win more bets"
        )
    if spot.opponents == 1:
        return ", give or take 4 points"
    return (
        ", but a raise may follow" if priced_in else " if all stayed in, but a better hand may fold"
    )


def _about_the_draw(spot: Spot, taken: Option, best: Option, matchup: Matchup | None) -> list[str]:
    def hold(option: Option) -> str:
        return _doing(option, spot) + _outs(spot, from_mask(option.code), matchup)

    if not matchup:
        return [f"you were {hold(taken)} {_against(spot, None)}"]
    mine, better = matchup.equities
    why = ", but the betting favours the second" if better <= mine else ""
    compared = f"{hold(taken)} had {mine:.0%} and {hold(best)} {better:.0%}"
    return [f"{_against(spot, matchup)}, {compared}{why}"]


def _conclusion(
    decision: Decision, spot: Spot, options: Sequence[Option], best: Option, matchup: Matchup | None
) -> str:
    if decision.verdict is Verdict.GOOD:
        others = zip(options[1:], decision.options[1:], strict=True)
        nearest = max(others, key=lambda pair: pair[1].gain, default=None)
        if nearest and nearest[1].gain < -max(nearest[1].error, 0.005):
            cost = _amount(nearest[1].gain, nearest[1].error)
            return f"the next best, {_doing(nearest[0], spot)}, costs {cost}"
        usual = options[0].share or decision.method is Method.SOLVED
        unusual = "" if usual else "against these opponents, "
        return f"{unusual}no clearly better play was found"
    amount = _amount(decision.loss or 0, decision.error or 0)
    gains = "save" if best.play.move is Move.FOLD else "gain"
    doing = _doing(best, spot)
    if best.play.move is Move.CHECK and matchup and matchup.equities[0] > _WELL_AHEAD:
        doing += "" if spot.acts_last else " to let them bet"
    if decision.verdict is Verdict.CLOSE and (decision.loss or 0) > (decision.error or 0):
        return f"this is no fault, but with the cards that you had seen, {doing} {gains}s {amount}"
    if decision.verdict is Verdict.CLOSE:
        return f"{doing} may {gains} {amount}: too close to tell"
    return f"{doing} {gains}s {amount}"


def _amount(value: float, error: float) -> str:
    # Samples that all agree may only have missed a rare result, so they claim no error of zero.
    if error < 0.005:
        return f"about {abs(value):.2f} big bets"
    return f"{abs(value):.2f} ± {error:.2f} big bets"
