"""The table at each of the hero's turns. It holds no later card or action, and no hidden card."""

from typing import NamedTuple

from analysis.engine.evaluation import NOTHING, OWN
from analysis.kernels.records import new_record
from analysis.kernels.table import CALL, RAISE, Table, allowed, give
from analysis.poker.cards import to_mask
from analysis.poker.games import Game
from analysis.poker.hand import Action, Move
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.review.spot import Spot, spot_at
from analysis.strategy.walk import opening_table, option_of, walk


class HeroTurn(NamedTuple):
    step: int
    action: Action
    table: Table
    # The option taken, and the `own` argument of `evaluate`: the cards kept, or a sized bet's
    # chips.
    taken: int
    own: int
    # The number of cards that each seat took at each draw so far.
    draws: tuple[tuple[int, ...], ...]
    # The cards that the hero has seen, and cannot be dealt.
    seen: int

    def spot(self, game: Game, hold: int, hands_played: float | None = None) -> Spot:
        """Returns the turn as a Spot. `hold` is what the hand would keep at the next draw."""
        seat = self.table.turn
        return spot_at(
            game,
            self.table,
            int(self.table.cards[seat]),
            hold,
            seen=self.seen,
            draws=self.draws,
            my_draw=next(reversed(self.draws[seat]), None),
            hands_played=hands_played,
        )


def hero_turns(replay: Replay, hero: str, rake: Rake) -> list[HeroTurn]:
    hand, turns = replay.hand, []
    held = replay.holdings[hero].by_street or replay.holdings[hero].before_the_fault
    table, seat = opening_table(hand, rake), hand.players.index(hero)
    draws: tuple[tuple[int, ...], ...] = ((),) * len(hand.seats)
    seen = 0
    for step, action in walk(replay, table):
        is_hidden = action.player == hero and len(action.thrown or ()) < action.cards_drawn
        if is_hidden or action.street >= len(held):
            break
        if action.move is Move.RESHUFFLE:
            table.reshuffles += 1
            # Where discards can come back, only those of the draw in progress stay out.
            seen = to_mask(held[action.street]) if table.discards_return else seen
            continue
        option, drawing = option_of(action), action.move is Move.DRAW
        if option == RAISE and not drawing and allowed(table, RAISE) != RAISE:
            # The room allowed it, so its rules are looser than the game's.
            table.bet_cap = max(table.bet_cap, table.bets + 1)
            table.acted &= ~(1 << table.turn)
            option = RAISE if allowed(table, RAISE) == RAISE else CALL
        if action.player == hero:
            cards = to_mask(held[action.street])
            give(table, seat, cards)
            thrown = to_mask(action.thrown or ())
            taken, own = (OWN, cards & ~thrown) if drawing else (option, NOTHING)
            if taken == RAISE and table.pot_share:
                taken, own = OWN, replay.chips[step]
            seen |= cards | int(table.board)
            turns.append(HeroTurn(step, action, new_record(Table, table), taken, own, draws, seen))
            if action.move is Move.FOLD:
                break
            table.thrown[seat] |= thrown
        if drawing:
            at = table.turn
            draws = (*draws[:at], (*draws[at], option), *draws[at + 1 :])
    return turns
