"""A fresh hand against the baseline, in which the user plays one seat and is graded."""

from itertools import combinations

from analysis.kernels.table import DRAWING, OVER, owed
from analysis.opponents.read import Read
from analysis.poker.cards import Cards, from_mask, to_mask
from analysis.poker.games import Game
from analysis.poker.hand import Action, Hand, Move
from analysis.poker.lines import YOU, seat_labels
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay, replay
from analysis.results.hand_review import review_hand
from analysis.review.decision import Decision
from analysis.strategy.lines import legal_bets
from analysis.strategy.simulation import HandInPlay, SimulatedTable
from analysis.strategy.slips import SOUND
from analysis.strategy.tendencies import CAREFUL


class PracticeHand:
    """Everyone plays as the baseline does, until `hero` is set to a seat."""

    def __init__(self, game: Game, players: int, seed: int) -> None:
        habits = dict.fromkeys(seat_labels(players), SOUND)
        self.playing = HandInPlay(SimulatedTable(game=game, habits=habits, seed=seed), 0)
        self.game, self.table, self.hero = game, self.playing.table, 0
        # The user's own, in order.
        self.decisions: list[Decision] = []
        # A single spot ends with the user's first decision.
        self.is_one_spot = False

    @property
    def is_over(self) -> bool:
        table, answered = self.table, self.is_one_spot and bool(self.decisions)
        return bool(table.phase == OVER or not table.live >> self.hero & 1 or answered)

    @property
    def is_drawing(self) -> bool:
        return bool(self.table.phase == DRAWING)

    @property
    def held(self) -> Cards:
        return self.game.ranking.arrange(from_mask(self.table.cards[self.hero]))

    @property
    def owed(self) -> float:
        """In big bets."""
        return float(owed(self.table) / self.table.big_bet)

    def bets(self) -> dict[str, Move]:
        return legal_bets(self.table)

    def holds(self, drawn: int) -> list[int]:
        return [*map(to_mask, combinations(self.held, self.game.cards - drawn))]

    def play_to_the_hero(self) -> None:
        while not self.is_over and self.table.turn != self.hero:
            self.playing.take(self.playing.habitual_choice())

    def grade(self, choice: int) -> Decision:
        """As a review of a real hand would, against opponents who are known to be sound."""
        seen = self._as_seen(self.playing.hand_after(choice))
        reads = dict.fromkeys(seen.hand.players, Read(CAREFUL))
        return review_hand(seen, YOU, Rake(), self.playing.strategy, reads).decisions[-1]

    def play(self, choice: int) -> Decision:
        """FOLD, CALL or RAISE, or at a draw the cards kept."""
        self.decisions.append(decision := self.grade(choice))
        # A spot's table stays as the question had it, since what came next would only mislead.
        if not self.is_one_spot:
            self.playing.take(choice)
            self.play_to_the_hero()
        return decision

    def replay(self) -> Replay:
        return self._as_seen(self.playing.hand())

    def _as_seen(self, hand: Hand) -> Replay:
        """From the hero's seat, with nobody else's cards but those that were shown."""
        hero = hand.players[self.hero]

        def name(player: str) -> str:
            return YOU if player == hero else player

        def seen(action: Action) -> Action:
            if action.player == hero:
                return action._replace(player=YOU)
            return action._replace(thrown=None, kept=None, received=None)

        return replay(
            hand._replace(
                seats=tuple(seat._replace(player=name(seat.player)) for seat in hand.seats),
                dealt={YOU: hand.dealt[hero]},
                actions=tuple(map(seen, hand.actions)),
                shown={name(player): cards for player, cards in hand.shown.items()},
                payouts=tuple(paid._replace(player=name(paid.player)) for paid in hand.payouts),
            )
        )
