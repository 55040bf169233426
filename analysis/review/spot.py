"""A decision's circumstances in a player's terms, read off the compiled table."""

from dataclasses import dataclass

from analysis.kernels.ranking_tables import ranking_table
from analysis.kernels.shapes import all_catches, shape_of
from analysis.kernels.table import DRAWING, FOLD, barred_discards, owed
from analysis.poker.cards import Cards, from_mask, to_mask
from analysis.poker.games import Game, Side
from analysis.poker.rankings import Value
from analysis.review.hero_view import HeroView
from analysis.strategy.baseline import PARTS, bucket_of, hold_for, row_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Spot:
    game: Game
    street: int
    cards: Cards
    # In big bets.
    pot: float
    to_call: float
    # Seats between the hero and the button, or None in the blinds.
    off_button: int | None = None
    first_in: bool = False
    acts_last: bool = False
    opponents: int = 1
    # Cards taken at the latest draw: by the hero, and by the opponent who took fewest.
    my_draw: int | None = None
    their_draw: int | None = None
    # What the hand would keep at the next draw: all of it, if it is made or no draw is left.
    hold: Cards
    # Cards that the hero has seen and cannot be dealt, as a mask.
    seen: int = 0
    # The share of all starting hands that the baseline goes on with, before the first draw.
    hands_played: float | None = None

    @property
    def needs(self) -> float:
        """The share of the pot that a call must win to break even."""
        return self.to_call / (self.pot + self.to_call)

    @property
    def cards_needed(self) -> int:
        return len(self.cards) - len(self.hold)

    @property
    def needs_to_improve(self) -> bool:
        return self.cards_needed > 0 and self.my_draw != 0

    def outs(self, hold: Cards, side: Side, to_beat: Value | None = None) -> Cards:
        """The unseen cards with which a one-card draw beats that hand, or else is a good one."""
        table, unseen = ranking_table(side.ranking, self.game.cards), all_catches(1, self.seen)
        enough = table.count_up_to(to_beat) - 1 if to_beat else table.count_up_to(side.good[0])
        return from_mask(int(unseen[table.of(unseen | to_mask(hold)) < enough].sum()))


def _hands_folded(view: HeroView) -> float:
    if view.line and (point := view.line.point()):
        return float(point.shares()[point.index_of(FOLD)] @ view.line.game.classes.dealt)
    baseline = view.baseline
    return float(baseline.parts[row_of(baseline, view.table), :, FOLD] @ baseline.dealt) / PARTS


def read_spot(view: HeroView) -> Spot:
    """At the hero's turn."""
    game, baseline, table = view.game, view.baseline, view.table
    seat, street, live = int(table.turn), int(table.street), int(table.live)
    cards = hold = int(table.cards[seat])
    if street < game.draws:
        count = int(baseline.natural_draw[street, bucket_of(baseline, table)])
        hold = hold_for(baseline, cards, shape_of(cards), street, count)
    drawing = table.phase == DRAWING
    to_call = 0 if drawing else owed(table)
    hands_played = None
    if street == 0 and to_call:
        hands_played = 1 - _hands_folded(view)
    arranged = game.ranking.arrange(from_mask(cards))
    return Spot(
        game=game,
        street=street,
        cards=arranged,
        pot=float(table.pot / table.big_bet),
        to_call=float(to_call / table.big_bet),
        off_button=int(table.seats) - 1 - seat if seat > table.big_blind_seat else None,
        first_in=not table.entered,
        acts_last=not live >> (seat + 1),
        opponents=live.bit_count() - 1,
        my_draw=view.cards_drawn,
        their_draw=min(view.latest_draws().values(), default=None),
        hold=tuple(card for card in arranged if hold >> card & 1),
        seen=int(view.reads.dead[game.draws]) | barred_discards(table, seat),
        hands_played=hands_played,
    )
