"""The facts that a play is argued from, and the phrases that state them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.plurals import COUNTS
from analysis.poker.cards import Cards, from_mask, show_cards
from analysis.poker.games import Side
from analysis.poker.hand import Move
from analysis.poker.money import in_bets
from analysis.poker.rankings import Value
from analysis.review.halves import Halves
from analysis.review.options import Option
from analysis.review.spot import Spot

_FROM_ELSEWHERE = 0.1
DOING = {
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

    # This is empty where a side has a qualifier, as quartiles say little of a range that plays two
    # ways.
    made: tuple[MadeHands, ...]
    # The share of hands that are not good enough to stand pat on.
    busted: float


@dataclass(slots=True, kw_only=True)
class Case:
    """Why `right` is a better play than `wrong`. One of the two was made."""

    spot: Spot
    right: Option
    wrong: Option
    made_the_wrong_one: bool = False
    # The play that was made is not the baseline's, but nothing was found to beat it.
    is_only_unusual: bool = False
    # The share of the pot won if nobody bet or folded again. Only draws differ in it.
    equity: float | None = None
    wrong_equity: float | None = None
    halves: Halves | None = None
    wrong_halves: Halves | None = None
    their_range: TheirRange | None = None
    # The chance that everyone folds to each play that is a bet, the right play first.
    folds: Sequence[float] = ()
    # The amount that stands for a big bet in thresholds (see `values.scale_of`).
    scale: float = 1.0
    # How often the baseline makes the right play, in any size. By default, its own share.
    rights_share: float | None = None

    def hold(self, option: Option) -> Cards:
        return self.spot.game.ranking.arrange(from_mask(option.code))

    def doing(self, option: Option) -> str:
        count = option.play.cards_drawn
        if option.play.move is not Move.DRAW:
            return " ".join([DOING[option.play.move], *option.name.split()[1:]])
        if count in (0, len(self.spot.cards)):
            return f"drawing {COUNTS[count]}" if count else "standing pat"
        return f"drawing {COUNTS[count]} to {show_cards(self.hold(option))}"

    @property
    def facing(self) -> str:
        """The opening of a clause, such as "facing a raise, ", or "" if there is no raise."""
        return ("", "", "facing a raise, ", "facing a re-raise, ")[min(self.spot.bets, 3)]

    @property
    def price(self) -> str:
        spot = self.spot
        call = in_bets(spot.to_call, spot.in_limit)
        needs, for_chips = f"{spot.needs:.0%}", f"{spot.needs_for_chips:.0%}"
        if needs != for_chips:
            needs += f" with these prizes ({for_chips} for chips)"
        return f"{self.facing}calling {call} to win {spot.pot:.{4 - spot.in_limit}g} needs {needs}"

    @property
    def mine(self) -> str:
        spot = self.spot
        if spot.board:
            return f"holding {spot.game.describe(spot.cards, spot.board)},"
        if spot.needs_to_improve:
            return (
                f"drawing {COUNTS[spot.cards_needed]}{self.outs_in_words(spot.hold, self.equity)}"
            )
        return f"holding {spot.game.describe(spot.cards)}"

    @property
    def had(self) -> str:
        share = f"{self.equity:.0%}"
        whole = "under 1%" if share == "0%" else share
        if len(self.spot.game.sides) > 1:
            whole += " of the pot"
        return f"{whole} ({self.halves.in_words(self.spot.game)})" if self.halves else whole

    @property
    def standing(self) -> str:
        """The hero's hand, the opponents', and the equity."""
        return f"{self.mine} against {self.opponents_and_hands}, you had {self.had}"

    @property
    def opponents(self) -> str:
        spot, drew = self.spot, self.spot.their_draw
        crowd = f"{COUNTS[spot.opponents]} opponent{'s' if spot.opponents > 1 else ''}"
        if drew is None:
            return crowd if spot.opponents > 1 else "a player who has yet to draw"
        if spot.opponents == 1 and drew:
            return f"a player who {'last ' if spot.they_draw_later else ''}drew {COUNTS[drew]}"
        if spot.opponents == 1:
            return "a hand pat from the deal" if spot.pat_from_the_deal else "a pat hand"
        alike = spot.their_draws.count(drew)
        if alike == spot.opponents and not drew:
            return f"{COUNTS[alike]} pat hands"
        if alike == spot.opponents:
            return f"{crowd} who {'both' if alike == 2 else 'all'} drew {COUNTS[drew]}"
        did = f"drew {COUNTS[drew]}" if drew else "was pat" if alike == 1 else "were pat"
        return f"{crowd}, {COUNTS[alike]} of whom {did}"

    @property
    def opponents_and_hands(self) -> str:
        whose = "the strongest has " if self.spot.opponents > 1 else ""
        return self.opponents + (f" ({whose}{self.their_hands})" if self.their_range else "")

    @property
    def their_hands(self) -> str:
        theirs = self.their_range
        assert theirs
        kinds = " and ".join(
            " to ".join(dict.fromkeys(made[1:3] if made.side.ranking.is_low else made[2:0:-1]))
            + (f" in {made.side.ranking.name.partition(',')[0]}" if len(theirs.made) > 1 else "")
            for made in theirs.made
        )
        kinds = kinds or "made hands"
        # The share is rounded to 5%, since the estimate is no more precise than that.
        busted = round(theirs.busted * 20) / 20
        name = "missed draws" if self.spot.their_draw else "snows"
        if busted >= 0.95:
            return f"nearly all {name}"
        if busted >= 0.5:
            return f"about {busted:.0%} {name}, the rest mostly {kinds}"
        return f"mostly {kinds}" + (f", with about {busted:.0%} {name}" if busted >= 0.1 else "")

    def outs(self, hold: Cards) -> dict[str, int]:
        """Counts the outs of a one-card draw, keyed by what they make."""
        spot, theirs = self.spot, self.their_range
        if len(hold) != len(spot.cards) - 1 or spot.game.deal.board:
            return {}
        # Against a pat hand, a card that makes a good hand is an out only if it wins.
        if theirs and theirs.made and theirs.busted < 0.5:
            aims = {}
            for side, _, _, middle in theirs.made:
                typical = side.ranking.name_value(middle).removeprefix("a ")
                aims[f"beat a typical {typical}"] = spot.outs(hold, side, middle)
        else:
            sides = spot.game.ways_to_win
            aims = {side.good[1]: outs for side in sides if (outs := spot.outs(hold, side))}
        # An aim that every card reaches is already made, so it is left out.
        unseen = 52 - spot.seen.bit_count()
        return {aim: len(outs) for aim, outs in aims.items() if len(outs) < unseen}

    def outs_in_words(self, hold: Cards, equity: float | None = None) -> str:
        """Words the outs, or returns "" if `equity` is mostly from elsewhere, such as snows."""
        by_aim, draws = self.outs(hold), self.spot.rounds_left
        hits = 1 - (1 - sum(by_aim.values()) / (52 - self.spot.seen.bit_count())) ** draws
        if (equity or 0) > 2 * hits + _FROM_ELSEWHERE:
            return ""
        text = ", ".join(
            f"{outs or 'no'} out{'' if outs == 1 else 's'} to {aim}" for aim, outs in by_aim.items()
        )
        return f" ({text})" if text else ""
