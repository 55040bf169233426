"""The rules of turn and bet, for reading histories: take one action at a time, or object."""

from analysis.errors import StandpatError
from analysis.poker.hand import POSTS, Action, Betting, Hand, Move
from analysis.poker.money import show_money


class IllegalHand(StandpatError):
    """A history that cannot have happened. `line` counts from the hand's first line."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason)
        self.line = line


class Dealer:
    """Keeps the stacks, the pot and the turn while a hand's actions go by."""

    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self.live = hand.players
        self.stack = {seat.player: seat.stack for seat in hand.seats}
        self.paid = dict.fromkeys(self.live, 0)
        self.dead_money = 0
        self.street = 0
        self._in_round = dict.fromkeys(self.live, 0)
        self._dealt = False
        self._to_bet: list[str] = []
        self._to_draw: list[str] = []

    @property
    def pot(self) -> int:
        return sum(self.paid.values()) + self.dead_money

    def take(self, action: Action) -> int:
        """Apply the action. Returns the chips that it puts in the pot."""
        if action.move in POSTS:
            return self._post(action)
        self._deal()
        if action.move is Move.RETURN:
            return self._give_back(action)
        if action.move is Move.DRAW:
            self._draw(action)
        elif action.move is not Move.RESHUFFLE:
            return self._bet(action)
        return 0

    def finish(self, line: int) -> None:
        """Object if the hand is not over."""
        self._deal()
        if len(self.live) > 1:
            if waiting := self._to_draw or self._must_bet():
                raise IllegalHand(f"the hand ends while {waiting[0]} has still to act", line)
            if self.street < self._hand.game.draws:
                raise IllegalHand(f"the hand ends before draw {self.street + 1}", line)

    def _money(self, amount: int) -> str:
        return show_money(amount, self._hand.currency)

    def _pay(self, action: Action, chips: int) -> int:
        player = action.player
        if chips > self.stack[player]:
            raise IllegalHand(
                f"{player} puts in {self._money(chips)} with only "
                f"{self._money(self.stack[player])} left",
                action.line,
            )
        self.stack[player] -= chips
        if action.all_in and self.stack[player]:
            raise IllegalHand(
                f"{player} is said to be all-in with {self._money(self.stack[player])} left",
                action.line,
            )
        if action.move is Move.DEAD_BLIND:
            self.dead_money += chips
        else:
            self.paid[player] += chips
            if action.move is not Move.ANTE:
                self._in_round[player] += chips
        return chips

    def _post(self, action: Action) -> int:
        if self._dealt:
            raise IllegalHand(f"{action.player} posts after the betting has begun", action.line)
        if action.move is not Move.ANTE:
            full = self._hand.big_blind
            least = min(full, self.stack[action.player]) if action.move is Move.BIG_BLIND else 0
            if not least <= action.amount <= full - self._in_round[action.player]:
                raise IllegalHand(
                    f"{action.player} posts {self._money(action.amount)}, which does not fit "
                    f"a big blind of {self._money(full)}",
                    action.line,
                )
        return self._pay(action, action.amount)

    def _deal(self) -> None:
        if not self._dealt:
            self._dealt = True
            big_blind = self._hand.big_blind_player
            if self.stack[big_blind] and not self._in_round[big_blind]:
                raise IllegalHand("nobody posts the big blind")
            self._to_bet = self._with_chips_after(big_blind)

    def _with_chips_after(self, player: str) -> list[str]:
        """Everyone who can still bet, in turn from that player's left, the player last."""
        at = self.live.index(player) + 1
        return [p for p in self.live[at:] + self.live[:at] if self.stack[p]]

    def _must_bet(self) -> list[str]:
        """Those still to act, less a last player with chips who has nothing to call."""
        if len(self._to_bet) == 1 and sum(self.stack[p] > 0 for p in self.live) == 1:
            covered = self._in_round[self._to_bet[0]] == max(self._in_round.values())
            return [] if covered else self._to_bet
        return self._to_bet

    def _check_turn(self, action: Action, waiting: list[str]) -> None:
        if len(self.live) > 1 and waiting[:1] == [action.player] and action.street == self.street:
            return
        due = self._to_draw or self._to_bet
        if len(self.live) == 1 or not due:
            problem = "the betting is over"
        elif due[0] == action.player and due is waiting:
            problem = "it stands under the wrong draw's heading"
        else:
            problem = f"it is {due[0]}'s turn to {'draw' if self._to_draw else 'bet'}"
        raise IllegalHand(f"{action.player}'s {action.move} is out of turn: {problem}", action.line)

    def _draw(self, action: Action) -> None:
        if not self._to_draw and not self._must_bet() and self.street < self._hand.game.draws:
            self._to_bet, self._to_draw = [], list(self.live)
            self._in_round = dict.fromkeys(self._in_round, 0)
        self._check_turn(action, self._to_draw)
        if action.cards_drawn > self._hand.game.cards:
            raise IllegalHand(
                f"{action.player} draws {action.cards_drawn} cards to a hand of "
                f"{self._hand.game.cards}",
                action.line,
            )
        del self._to_draw[0]
        if not self._to_draw:
            self.street += 1
            self._to_bet = self._with_chips_after(self.live[-1])

    def _bet(self, action: Action) -> int:
        self._check_turn(action, self._to_bet)
        player = self._to_bet.pop(0)
        mine, high = self._in_round[player], max(self._in_round.values())
        if action.move is Move.FOLD:
            self.live.remove(player)
            return 0
        # A big blind who is all-in for less does not make the others' call cheaper.
        floor = max(high, self._hand.big_blind) if self.street == 0 else high
        if action.move in (Move.CHECK, Move.CALL):
            prices = [min(level - mine, self.stack[player]) for level in (floor, high)]
            if action.amount not in prices:
                raise IllegalHand(
                    f"{player} puts in {self._money(action.amount)}, "
                    f"but a call is {self._money(prices[0])}",
                    action.line,
                )
            return self._pay(action, action.amount)
        total = action.amount if action.move is Move.RAISE else mine + action.amount
        self._check_raise(action, total, high, floor)
        chips = self._pay(action, total - mine)
        self._to_bet = [p for p in self._with_chips_after(player) if p != player]
        return chips

    def _check_raise(self, action: Action, total: int, high: int, floor: int) -> None:
        hand, player = self._hand, action.player
        legal = total > high and not (action.move is Move.BET and high)
        if legal and hand.betting is Betting.LIMIT and hand.big_bet:
            size = hand.big_blind if self.street < 2 else hand.big_bet
            full = floor + size
            # Less than a full bet may be all that the player has, or all that anyone can call.
            reach = {p: self.stack[p] + self._in_round[p] for p in self.live}
            all_there_is = total == reach.pop(player) or total >= max(reach.values())
            # An all-in may be rounded down or up to a full bet before it is raised.
            over_all_in = any(self._in_round[p] and not self.stack[p] for p in self.live)
            legal = (
                total == full
                or (all_there_is and total < full)
                or (over_all_in and total < full + size)
            )
        if not legal:
            raise IllegalHand(
                f"{player} makes it {self._money(total)} over {self._money(high)}, "
                "which these stakes do not allow",
                action.line,
            )

    def _give_back(self, action: Action) -> int:
        player = action.player
        # Against a player who is all-in on the ante, part of an ante comes back too.
        uncalled = [
            chips[player] - max(amount for p, amount in chips.items() if p != player)
            for chips in (self._in_round, self.paid)
        ]
        if action.amount not in uncalled or (len(self.live) > 1 and self._must_bet()):
            raise IllegalHand(
                f"{self._money(action.amount)} is returned to {player}, "
                f"whose uncalled bet is {self._money(max(uncalled[0], 0))}",
                action.line,
            )
        self.stack[player] += action.amount
        self.paid[player] -= action.amount
        self._in_round[player] = max(self._in_round[player] - action.amount, 0)
        self._to_bet = []
        return -action.amount
