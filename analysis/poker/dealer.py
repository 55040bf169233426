"""The rules of turn order and betting, for checking a history one action at a time."""

from analysis.errors import StandpatError
from analysis.poker.hand import BETS, DRAWS, POSTS, Action, Hand, Move
from analysis.poker.money import show_money

# Looking up an enum's member takes as long as the rest of a fold does.
_FOLD, _CHECK, _CALL, _BET = Move.FOLD, Move.CHECK, Move.CALL, Move.BET
_BLINDS = frozenset({Move.SMALL_BLIND, Move.BIG_BLIND})
_LIVE_POSTS = _BLINDS | {Move.STRADDLE, Move.BRING_IN}


class IllegalHand(StandpatError):
    """A history that cannot have happened. `line` counts from the hand's first line."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason)
        self.line = line


class Dealer:
    """Keeps the stacks, the pot and the turn while a hand's actions go by."""

    def __init__(self, hand: Hand) -> None:
        self._hand, self._deal = hand, hand.game.deal
        self._in_play = dict(zip(hand.players, hand.stacks_in_play, strict=True))
        # The chips that each player can still put in. At 0 they are all-in, even if a cap holds
        # some back.
        self.stack = self._in_play.copy()
        self.live = list(self.stack)
        self._nothing = dict.fromkeys(self.live, 0)
        self.paid, self.in_round = self._nothing.copy(), self._nothing.copy()
        self.dead_money = 0
        self.folded_all_in: list[str] = []
        self.street = 0
        # The most that anyone has in this round.
        self.high = 0
        self._limit = hand.big_bet is not None
        self._dealt = False
        # The player whose post the first round starts after.
        self._last_to_post: str | None = None
        self._returned_to: str | None = None
        self._to_bet: list[str] = []
        self._to_draw: list[str] = []

    @property
    def pot(self) -> int:
        return sum(self.paid.values()) + self.dead_money

    def put_in(self, player: str) -> int:
        """Returns the player's chips in the pot, with dead money and less any returned bet."""
        return self._in_play[player] - self.stack[player]

    def take(self, action: Action) -> int:
        """Apply the action. Returns the chips that it puts in the pot."""
        move, player, waiting = action.move, action.player, self._to_bet
        if move not in BETS:
            return self._draw(action) if move in DRAWS else self._outside_a_turn(action)
        if not waiting or waiting[0] != player or action.street != self.street:
            if move is _FOLD and action.away and self._is_all_in(player):
                return self._fold_all_in(player)
            self.move_on(player, drawing=False)
            waiting = self._check_turn(action, self._to_bet)
        del waiting[0]
        if move is _FOLD:
            self.live.remove(player)
            if len(self.live) == 1:
                waiting.clear()
            return 0
        if move is not _CALL and move is not _CHECK:
            return self._raise(action)
        if action.amount != self.high - self.in_round[player]:
            self._check_odd_call(action)
        return self._pay(action, action.amount) if action.amount or action.all_in else 0

    def _is_all_in(self, player: str) -> bool:
        """Returns whether the player is all-in against someone, even after a returned bet."""
        contested = player in self.live and len(self.live) > 1
        return contested and (not self.stack[player] or player == self._returned_to)

    def _fold_all_in(self, player: str) -> int:
        """Folds an all-in player out of turn, as a room does when that player is absent."""
        self._start()
        self.live.remove(player)
        self.folded_all_in.append(player)
        if len(self.live) == 1:
            self._to_bet, self._to_draw = [], []
        elif player in self._to_draw:
            self._to_draw.remove(player)
            if not self._to_draw:
                self._next_round(player)
        return 0

    def move_on(self, player: str, *, drawing: bool) -> None:
        """Start the round or the draw that this player's turn belongs to, if one is due."""
        if not self._dealt:
            self._start(None if drawing else player)
        if self._to_draw or len(self.live) == 1:
            return
        draws_after, last = self._deal.draws_after, self._deal.rounds - 1
        if not drawing:
            if not self._to_bet and self.street < last and self.street not in draws_after:
                self._next_round(player)
            return
        while not (self._to_bet and self._must_bet()) and self.street < last:
            if self.street in draws_after:
                self._to_bet, self._to_draw = [], list(self.live)
                return
            self._next_round(player)

    def next_turn(self) -> tuple[str | None, bool]:
        """Returns who is to act (None if the hand is over) and whether to draw.

        It does not serve stud.
        """
        self._start()
        if len(self.live) > 1 and not self._to_draw:
            if not self._must_bet():
                self.move_on(self.live[0], drawing=True)
            if waiting := self._must_bet():
                return waiting[0], False
        return (self._to_draw[0], True) if self._to_draw else (None, False)

    def finish(self, line: int) -> None:
        """Raises IllegalHand if the hand is not over."""
        self._start()
        if len(self.live) == 1:
            return
        if waiting := self._to_draw or self._must_bet():
            raise IllegalHand(f"the hand ends while {waiting[0]} has still to act", line)
        for draw, street in enumerate(self._deal.draws_after, start=1):
            if self.street <= street:
                raise IllegalHand(f"the hand ends before draw {draw}", line)
        if self.street < self._deal.rounds - 1 and len(self._with_chips_after(self.live[0])) > 1:
            raise IllegalHand("the hand ends before its last betting round", line)

    def has_nobody_to_bet_against(self, player: str) -> bool:
        others = [self.stack[other] for other in self.live if other != player]
        return bool(others) and not any(others) and self.in_round[player] >= self.high

    def uncalled(self) -> tuple[str, int] | None:
        """Returns who has an uncalled bet and its size, once the round's betting is over."""
        self._start()
        if len(self.live) > 1 and self._must_bet():
            return None
        second, top = sorted(self.paid, key=self.paid.__getitem__)[-2:]
        over = self.paid[top] - self.paid[second]
        return (top, over) if over else None

    def _money(self, amount: int) -> str:
        return show_money(amount, self._hand.currency)

    def _left(self, player: str, chips: int) -> str:
        most = self._in_play[player]
        under = f" under the cap of {self._money(most)}" if most == self._hand.cap else ""
        return f"{self._money(chips)} left{under}"

    def _pay(self, action: Action, chips: int, *, live: bool = True) -> int:
        """Takes the chips from the player's stack. Only live chips count toward the round's bet."""
        player = action.player
        self.stack[player] = left = self.stack[player] - chips
        if left < 0:
            raise IllegalHand(
                f"{player} puts in {self._money(chips)} with only "
                f"{self._left(player, left + chips)}",
                action.line,
            )
        if action.all_in and left:
            raise IllegalHand(
                f"{player} is said to be all-in with {self._left(player, left)}", action.line
            )
        if live:
            self.paid[player] += chips
            self.in_round[player] = total = self.in_round[player] + chips
            if total > self.high:
                self.high = total
        return chips

    def _outside_a_turn(self, action: Action) -> int:
        if action.move in POSTS:
            return self._post(action)
        self._start()
        return self._give_back(action) if action.move is Move.RETURN else 0

    def _post(self, action: Action) -> int:
        move, player, _, chips = action[:4]
        if self._dealt:
            raise IllegalHand(f"{player} posts after the betting has begun", action.line)
        if move not in _LIVE_POSTS:
            self._pay(action, chips, live=False)
            if move is Move.ANTE:
                self.paid[player] += chips
            else:
                self.dead_money += chips
            return chips
        if move not in _BLINDS:
            self._last_to_post = player
        elif chips != (full := self._hand.big_blind) or self.in_round[player]:
            least = min(full, self.stack[player]) if move is Move.BIG_BLIND else 0
            if not least <= chips <= full - self.in_round[player]:
                raise IllegalHand(
                    f"{player} posts {self._money(chips)}, which does not fit "
                    f"a big blind of {self._money(full)}",
                    action.line,
                )
        return self._pay(action, chips)

    def _start(self, first: str | None = None) -> None:
        """Open the first round, unless it is open. `first` is who the history has act first."""
        if self._dealt:
            return
        self._dealt, live = True, self.live
        before_first = live[live.index(first) - 1] if first else None
        if self._deal.stud:
            # Unlike a blind, a bring-in has no option.
            last = self._last_to_post or before_first or live[-1]
            self._to_bet = [p for p in self._with_chips_after(last) if not self.in_round[p]]
            return
        big_blind = self._hand.big_blind_player
        if self.stack[big_blind] and not self.in_round[big_blind]:
            raise IllegalHand("nobody posts the big blind")
        last = self._last_to_post or big_blind
        # Houses differ on who is first after a short post, and heads-up with equal blinds.
        if not all(self.stack.values()) or min(self.in_round.values()) == self.high:
            last = before_first or last
        self._to_bet = self._with_chips_after(last)

    def _next_round(self, first: str) -> None:
        """Starts the next round.

        In stud the open cards decide who is first, so `first` is trusted.
        """
        self.street += 1
        self.in_round, self.high = self._nothing.copy(), 0
        if self._deal.stud and first in self.live:
            self._to_bet = self._with_chips_after(self.live[self.live.index(first) - 1])
        else:
            self._to_bet = [*filter(self.stack.get, self.live)]

    def _with_chips_after(self, player: str) -> list[str]:
        """Everyone who can still bet, in turn from that player's left, the player last."""
        live = self.live
        at = live.index(player) + 1
        return [*filter(self.stack.get, live[at:] + live[:at])]

    def _must_bet(self) -> list[str]:
        """Returns who is still to act, leaving out a last player with chips and nothing to call."""
        if len(self._to_bet) == 1 and sum(self.stack[p] > 0 for p in self.live) == 1:
            return [] if self.in_round[self._to_bet[0]] == self.high else self._to_bet
        return self._to_bet

    def _check_turn(self, action: Action, waiting: list[str]) -> list[str]:
        if waiting and waiting[0] == action.player and action.street == self.street:
            return waiting
        due = self._to_draw or self._to_bet
        if not due:
            problem = "the betting is over"
        elif due[0] == action.player and due is waiting:
            problem = "it stands under the wrong draw's heading"
        else:
            problem = f"it is {due[0]}'s turn to {'draw' if self._to_draw else 'bet'}"
        raise IllegalHand(f"{action.player}'s {action.move} is out of turn: {problem}", action.line)

    def _draw(self, action: Action) -> int:
        waiting = self._to_draw
        if not waiting or waiting[0] != action.player or action.street != self.street:
            self.move_on(action.player, drawing=True)
            waiting = self._check_turn(action, self._to_draw)
        if action.cards_drawn > self._hand.game.cards:
            raise IllegalHand(
                f"{action.player} draws {action.cards_drawn} cards to a hand of "
                f"{self._hand.game.cards}",
                action.line,
            )
        del waiting[0]
        if not waiting:
            self._next_round(action.player)
        return 0

    def _floor(self) -> int:
        """Returns the bet to call, which a short all-in big blind does not make cheaper."""
        return self.high if self.street else max(self.high, self._hand.big_blind)

    def _check_odd_call(self, action: Action) -> None:
        """Checks a call of an unusual amount, as when the caller or the big blind is short."""
        player = action.player
        mine = self.in_round[player]
        prices = [min(level - mine, self.stack[player]) for level in (self._floor(), self.high)]
        if action.amount not in prices:
            raise IllegalHand(
                f"{player} puts in {self._money(action.amount)}, "
                f"but a call is {self._money(prices[self._deal.stud])}",
                action.line,
            )

    def _raise(self, action: Action) -> int:
        player, high, opens = action.player, self.high, action.move is _BET
        mine = self.in_round[player]
        total = mine + action.amount if opens else action.amount
        if total <= high or (opens and high) or (self._limit and not self._in_limit(player, total)):
            raise IllegalHand(
                f"{player} makes it {self._money(total)} over {self._money(high)}, "
                "which these stakes do not allow",
                action.line,
            )
        # This comes before paying, so that a raiser who goes all-in is still last in the list.
        self._to_bet = self._with_chips_after(player)[:-1]
        return self._pay(action, total - mine)

    def _in_limit(self, player: str, total: int) -> bool:
        hand = self._hand
        size = hand.big_bet if self.street >= self._deal.big_bets_from else hand.big_blind
        full = self._floor() + (size or 0)
        if total in (full, self.high + (size or 0)):
            return True
        # Rooms differ on whether a bring-in counts toward the first bet.
        if self._deal.stud and self.street == 0:
            return total < full
        # Less than a full bet may be all that the player has, or all that anyone can call.
        reach = {p: self.stack[p] + self.in_round[p] for p in self.live}
        all_there_is = total == reach.pop(player) or total >= max(reach.values())
        # An all-in may be rounded down or up to a full bet before it is raised.
        over_all_in = any(self.in_round[p] and not self.stack[p] for p in self.live)
        return (all_there_is and total < full) or (over_all_in and total < full + (size or 0))

    def _give_back(self, action: Action) -> int:
        player = action.player
        uncalled = _lead(self.in_round, player)
        # Against a player who is all-in on the ante, part of an ante comes back too.
        fits = action.amount == uncalled or action.amount == _lead(self.paid, player)
        # Some converters give the last player left the whole bet back, and leave it out of the pot.
        fits = fits or (self.live == [player] and action.amount == self.in_round[player])
        if not fits or (len(self.live) > 1 and self._must_bet()):
            raise IllegalHand(
                f"{self._money(action.amount)} is returned to {player}, "
                f"whose uncalled bet is {self._money(max(uncalled, 0))}",
                action.line,
            )
        self.stack[player] += action.amount
        self.paid[player] -= action.amount
        self.in_round[player] = max(self.in_round[player] - action.amount, 0)
        self.high = max(self.in_round.values())
        self._to_bet, self._returned_to = [], player
        return -action.amount


def _lead(chips: dict[str, int], player: str) -> int:
    """How much more the player has in than anyone else."""
    *_, second, top = sorted(chips.values())
    return chips[player] - (second if chips[player] == top else top)
