"""A fresh hand against the baseline, in which the user plays one seat and is graded."""

from itertools import combinations

import numpy as np

from analysis.engine.card_tables import best_holds
from analysis.engine.evaluation import Evaluation, evaluate
from analysis.engine.networks import Committee
from analysis.engine.simulation import BIG_BLIND, HandInPlay, SimulatedTable, Turn
from analysis.kernels.records import new_records
from analysis.kernels.table import CALL, DRAWING, OPTIONS, OVER, RAISE, Table, owed
from analysis.opponents.read import Read
from analysis.poker.cards import Cards, from_mask, to_mask
from analysis.poker.games import Betting, Game
from analysis.poker.hand import Action, Hand
from analysis.poker.lines import LETTERS, YOU, seat_labels
from analysis.poker.replay import Replay, replay
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import Decision
from analysis.strategy.lines import betting_moves, legal_bets, name_bet, option_of
from analysis.strategy.lookahead.classes import best_hold
from analysis.strategy.lookahead.model import Model
from analysis.strategy.lookahead.tree import Choice
from analysis.strategy.slips import SOUND


class PracticeHand:
    """Everyone plays as the baseline does, until `hero` is set to a seat."""

    def __init__(
        self,
        game: Game,
        players: int,
        seed: int,
        betting: Betting = Betting.LIMIT,
        stack: int | None = None,
    ) -> None:
        """`stack` is everyone's, in big blinds."""
        habits = dict.fromkeys(seat_labels(players), SOUND)
        stacks = dict.fromkeys(habits, stack * BIG_BLIND) if stack else None
        at = SimulatedTable(game=game, betting=betting, habits=habits, stacks=stacks, seed=seed)
        self.playing, self.in_limit = HandInPlay(at, 0), not betting.pot_share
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
        """In big bets or, without a limit, in big blinds."""
        return float(owed(self.table) / self.table.big_bet)

    def bets(self) -> dict[str, tuple[str, Turn]]:
        """By key: a name, and what to play. Of several sizes, the larger ones are numbered."""
        table, ahead = self.table, self.playing.ahead
        if not ahead:
            return {key: (str(move), option_of(key)) for key, move in legal_bets(table).items()}
        # The baseline never limps first in, but the user may.
        choices, moves = sorted({*ahead.standard, Choice(CALL, owed(table))}), betting_moves(table)
        sizes = [choice for choice in choices if choice.code == RAISE][1:]
        return {
            str(sizes.index(choice) + 2) if choice in sizes else LETTERS[moves[choice.code]]: (
                name_bet(table, *choice),
                choice,
            )
            for choice in choices
        }

    def evaluation(self) -> Evaluation | None:
        """Of the decision at hand. None where a look-ahead prices it."""
        if not isinstance(committee := self.playing.strategy, Committee):
            return None
        return evaluate(committee, new_records(Table, [self.table]))

    def shares(self) -> dict[Turn, float]:
        """What the baseline does with the hand of the player to act."""
        table, ahead = self.table, self.playing.ahead
        if found := self.evaluation():
            return {
                at: share for at, share in enumerate(found.shares[0, :OPTIONS].tolist()) if share
            }
        if ahead and ahead.point:
            label = ahead.model.classes.of_shape[table.shapes[table.turn], table.street]
            choices = [c.code if self.is_drawing else c for c in ahead.point.choices()]
            return dict(zip(choices, ahead.shares[:, label].tolist(), strict=True))
        return {}

    def best_hold(self, drawn: int) -> int:
        cards, street, strategy = to_mask(self.held), self.table.street, self.playing.strategy
        if isinstance(strategy, Model):
            return best_hold(strategy.classes.hold_chance[street], cards, drawn)
        best_holds(strategy.cards, cards, street, holds := np.zeros(OPTIONS, np.int64))
        return int(holds[drawn])

    def holds(self, drawn: int) -> list[int]:
        return [*map(to_mask, combinations(self.held, self.game.cards - drawn))]

    def play_to_the_hero(self) -> None:
        while not self.is_over and self.table.turn != self.hero:
            self.playing.take(self.playing.habitual_choice())

    def grade(self, choice: Turn) -> Decision:
        """As a review of a real hand would, against opponents who are known to be sound."""
        seen = self._as_seen(self.playing.hand_after(choice))
        reads = dict.fromkeys(seen.hand.players, Read(is_sound=True))
        [review] = review_hands(self.playing.strategy, [HeroHand(seen, YOU, reads=reads)])
        return review.decisions[-1]

    def play(self, choice: Turn) -> Decision:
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
