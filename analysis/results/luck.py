"""What the cards gave the hero: at the deal, and at each draw, all-in or not.

Each part is what the hand was worth just after a chance event, less what it was worth just before.
That averages zero whatever the hero does next, so taking it out of a result adds no bias.
The luck of the opponents' cards stays in: it could only be measured against their ranges, and
whatever is wrong with those would pass for luck.
"""

from functools import cache
from math import hypot

import numpy as np
from numpy.typing import NDArray

from analysis.poker.cards import to_mask
from analysis.poker.games import Game
from analysis.poker.hand import Action
from analysis.poker.replay import Replay
from analysis.review.decision import Luck
from analysis.review.seat import HeroSeat, Prospects
from analysis.strategy.shipped import shipped_baseline


@cache
def _deal_luck(game: Game) -> NDArray[np.float64]:
    """By table size, seat and bucket: what a hand is worth over the average deal."""
    values, dealt = shipped_baseline(game).deal_value, shipped_baseline(game).dealt
    luck: NDArray[np.float64] = values - (values @ dealt)[..., None]
    return luck


class LuckMeter:
    """Follows one hand. Tell it of each of the hero's draws, before and after."""

    def __init__(self, replay: Replay, seat: HeroSeat) -> None:
        hand = replay.hand
        bucket = shipped_baseline(hand.game).bucket[seat.table.shapes[seat.number], 0]
        self.luck = Luck(deal=float(_deal_luck(hand.game)[len(hand.seats), seat.number, bucket]))
        self.error = 0.0
        # From just after the first draw, if the hero made it.
        self.first_prospects: Prospects | None = None
        self._seat = seat
        self._draw: tuple[int, Action, Prospects | None] | None = None

    def before_draw(self, step: int, draw: Action) -> None:
        hold = int(self._seat.table.cards[self._seat.number]) & ~to_mask(draw.thrown or ())
        self._draw = step, draw, self._seat.prospects(step, hold) if draw.cards_drawn else None

    def after_draw(self) -> None:
        """Does nothing unless the action just gone was the hero's draw."""
        if self._draw is None:
            return
        (step, draw, before), self._draw = self._draw, None
        after = self._seat.prospects(step) if before or draw.street == 0 else None
        if draw.street == 0:
            self.first_prospects = after
        if before and after:
            table, me = self._seat.table, 1 << self._seat.number
            gave, (deal, draws, all_in) = after.stack - before.stack, self.luck
            # The two share their seed, so the samples are compared in pairs.
            paired = (after.samples - before.samples).std(ddof=1) / len(after.samples) ** 0.5
            self.error = hypot(self.error, 1.96 * paired)
            if table.all_in & me or not table.live & ~table.all_in & ~me:
                self.luck = Luck(deal, draws, all_in + gave)
            else:
                self.luck = Luck(deal, draws + gave, all_in)
