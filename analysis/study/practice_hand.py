"""A fresh hand against the baseline, in which the user plays one seat and is graded."""

from itertools import combinations, count

import numpy as np

from analysis.engine.card_tables import plan_draw
from analysis.engine.evaluation import evaluate
from analysis.engine.prospects import new_prospects
from analysis.engine.shipped import shipped_committee
from analysis.engine.simulation import BIG_BLIND, HandInPlay, SimulatedTable, Turn
from analysis.kernels.records import new_records
from analysis.kernels.table import DRAWING, OPTIONS, OVER, RAISE, Table, owed
from analysis.poker.cards import Cards, from_mask, to_mask
from analysis.poker.games import Betting, Game
from analysis.poker.hand import Action, Hand
from analysis.poker.lines import DEEP_STACK, LETTERS, YOU
from analysis.poker.prizes import read_prizes
from analysis.poker.replay import Replay, replay
from analysis.poker.typed_table import read_stacks, seat_labels
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.decision import Decision
from analysis.strategy.lines import betting_moves, name_bet, standard_bets
from analysis.strategy.planted_habits import SOUND


class PracticeHand:
    """A practice hand, in which every seat but `hero` plays as the baseline does."""

    def __init__(
        self,
        game: Game,
        players: int,
        seed: int,
        betting: Betting = Betting.LIMIT,
        stacks: str = "",
        prizes: str = "",
    ) -> None:
        """`stacks` and `prizes` are text, as in a `LineSpot`."""
        habits = dict.fromkeys(seat_labels(players), SOUND)
        given = zip(habits, read_stacks(stacks, players), strict=True)
        # With prizes every stack matters, so those not given are as deep as in the explorer.
        usual = DEEP_STACK if prizes else 0
        at = SimulatedTable(
            game=game,
            betting=betting,
            habits=habits,
            stacks={seat: round((n or usual) * BIG_BLIND) for seat, n in given if n or usual},
            prizes=read_prizes(prizes),
            seed=seed,
        )
        self._for_chips = shipped_committee(game, betting)
        self.playing, self.in_limit = HandInPlay(at, 0), not betting.pot_share
        self.game, self.table, self.hero = game, self.playing.table, 0
        # The user's decisions, in order.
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
        """The cost of a call, in big bets in limit, and otherwise in big blinds."""
        return float(owed(self.table) / self.table.unit)

    def bets(self) -> dict[str, tuple[str, Turn]]:
        """Returns each bet's name and turn by its key. The larger of several sizes get numbers."""
        table, moves, found = self.table, betting_moves(self.table), {}
        larger = count(2)
        for option, choice in standard_bets(table).items():
            key = str(next(larger)) if option > RAISE else LETTERS[moves[option]]
            found[key] = name_bet(table, *choice), self.playing.turn_for(option)
        return found

    def shares(self) -> dict[Turn, float]:
        """What the baseline does with the hand of the player to act. A draw is by its size."""
        [shares] = evaluate(self.playing.strategy, new_records(Table, [self.table])).shares.tolist()
        return {
            option if self.is_drawing else self.playing.turn_for(option): share
            for option, share in enumerate(shares)
            if share
        }

    def best_hold(self, drawn: int) -> int:
        holds = np.zeros(OPTIONS, np.int64)
        plan_draw(self.playing.strategy.cards, self.table, holds, new_prospects())
        return int(holds[drawn])

    def holds(self, drawn: int) -> list[int]:
        return [*map(to_mask, combinations(self.held, self.game.cards - drawn))]

    def play_to_the_hero(self) -> None:
        while not self.is_over and self.table.turn != self.hero:
            self.playing.take(self.playing.habitual_choice())

    def grade(self, choice: Turn) -> Decision:
        """Grades the choice as a review of a real hand would, against sound opponents."""
        seen = self._as_seen(self.playing.hand_after(choice))
        [review] = review_hands(self._for_chips, [HeroHand(seen, YOU)], self.playing.strategy)
        return review.decisions[-1]

    def play(self, choice: Turn) -> Decision:
        decision = self.grade(choice)
        self.decisions.append(decision)
        # A spot's table stays as the question had it, since what came next would only mislead.
        if not self.is_one_spot:
            self.playing.take(choice)
            self.play_to_the_hero()
        return decision

    def replay(self) -> Replay:
        return self._as_seen(self.playing.hand())

    def _as_seen(self, hand: Hand) -> Replay:
        """Replays the hand from the hero's seat, hiding all other cards that were not shown."""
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
