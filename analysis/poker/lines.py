"""A line: a hand's public actions in order of play, such as `r c / 2 1 / x b`.

Without a limit, the total that a bet or raise comes to follows it in big blinds, as in `r3`.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.dealer import Dealer
from analysis.poker.games import Betting, Game, find_betting
from analysis.poker.hand import (
    Action,
    Hand,
    Move,
    Seat,
)
from analysis.poker.money import CLUB_CHIPS
from analysis.poker.prizes import Prizes
from analysis.poker.shorthand import WHAT_IT_COSTS, in_full
from analysis.poker.typed_table import (
    BLINDS,
    check_table,
    plain,
    seat_labels,
)

LONGEST_LINE = 500
# This is in big blinds. No limit-betting hand with capped raises can use it up.
DEEP_STACK = 100
# Live games allow a bet and four raises, and any number once only two players can bet.
_LIVE_BET_CAP = 5
# This stands in for the name of the player at the keyboard.
YOU = "You"

LETTERS = {Move.FOLD: "f", Move.CHECK: "x", Move.CALL: "c", Move.BET: "b", Move.RAISE: "r"}
ALL_IN = "a"
_SAME_KEY = {"c": "x", "b": "r", "r": "b"}
_WORDS = {**{str(move): letter for move, letter in LETTERS.items()}, "pat": "0", "p": "0", "k": "x"}
_WORDS |= dict.fromkeys(("all-in", "all in", "allin", "jam", "shove"), ALL_IN)
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})s?\b")
# A bet with a size, a slash, or any one character but a separator.
_ACTION = re.compile(r"[br]\.?\d[\d.]*|[^\s,]")
# Someone must answer a bet, so a number after one is never a draw.
_SPACED_SIZE = re.compile(r"([br]) ?(?:to ?)?(\.?\d[\d.]*)(?: ?bb\b)?")


def pointing_at(text: str, start: int, end: int) -> str:
    return f"\n  {text}\n  {' ' * start}{'^' * max(end - start, 1)}"


def name_draw(count: int, kept: str = "") -> str:
    if count == 0:
        return "pat"
    return f"draw {count}, keep {kept}" if kept else f"draw {count}"


def show_blinds(blinds: float) -> str:
    return f"{blinds:.2f}".rstrip("0").rstrip(".")


def name_size(move: Move, total: float, *, all_in: bool) -> str:
    """
    >>> name_size(Move.RAISE, 8.5, all_in=False), name_size(Move.BET, 20, all_in=True)
    ('raise to 8.5', 'bet 20 all-in')
    """
    to = " to" if move is Move.RAISE else ""
    return f"{move}{to} {show_blinds(total)}{' all-in' if all_in else ''}"


def draw_choices(hand_size: int) -> dict[str, Move]:
    return dict.fromkeys(map(str, range(hand_size + 1)), Move.DRAW)


def letter_for(key: str, legal: Collection[str]) -> str | None:
    """Returns the legal letter that a key stands for: c also checks, and b and r are the same."""
    return next((each for each in (key, _SAME_KEY.get(key)) if each in legal), None)


def _in_letters(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise StandpatError(f"A line has at most {LONGEST_LINE} characters. Give one hand only.")
    return _SPACED_SIZE.sub(r"\1\2", _WORD.sub(lambda word: _WORDS[word[1]], plain(line)))


def betting_of_a_line(game: Game, typed: str, line: str, usual: Betting) -> Betting:
    """Returns the typed betting, or else the one that the line's bets imply, or else `usual`."""
    if typed:
        return find_betting(typed)
    bets = [action for action in _ACTION.findall(_in_letters(line)) if action[0] in "abr"]
    if not bets or bets[0] in "br":
        return Betting.LIMIT if bets else usual
    kinds = [kind for kind in game.priced_in if kind.pot_share]
    return max(kinds, key=lambda kind: kind.pot_share, default=Betting.NO_LIMIT)


def read_actions(
    line: str,
    choices: Callable[[], Mapping[str, Move]],
    stage: Callable[[], object],
    wrong_size: Callable[[str], str | None] | None = None,
) -> Iterator[str]:
    """Yields each action's letter and any size, for the caller to play. Slashes are optional.

    `choices` gives what the player to act may do, and `stage` changes with each round and draw.
    Where bets have sizes, `wrong_size` says what is wrong with one.
    """
    text, number, at_a_break = _in_letters(line), 0, False
    for found in _ACTION.finditer(text):
        action, before = found.group(), stage()
        if action == "/" and at_a_break:
            continue
        legal = choices()
        bets = {*legal} & ({"b", "r"} if action == ALL_IN else {action[0]} & {"b", "r"})
        if wrong_size and bets:
            fault = wrong_size(action)
        else:
            fault = None if action in legal else _fault(action, legal)
        if fault:
            which = "The slash" if action == "/" else f"Action {number + 1}, {action},"
            pointer = pointing_at(text, *found.span())
            raise StandpatError(f"{which} is not possible. {fault}.{pointer}")
        yield action
        number, at_a_break = number + 1, before != stage()


def _fault(action: str, legal: Mapping[str, Move]) -> str:
    drawing = Move.DRAW in legal.values()
    if action == "/":
        return f"The {'draw' if drawing else 'round'} is not over: a player has still to act"
    if not legal:
        return "The hand is over by then. End the line before it"
    if drawing:
        return f"It is a draw. Give the number of cards drawn, from 0 to {len(legal) - 1}"
    if action[1:] and action[0] in legal:
        return f"A bet in a limit game has no size. Write {action[0]} alone"
    choices = " or ".join(f"{letter} to {move}" for letter, move in legal.items())
    return f"The player to act can only use {choices}"


class Step(NamedTuple):
    # The letter includes the size of a bet, if it has one.
    letter: str
    action: Action
    # True if the action is the last of its round or draw.
    closes: bool


class Line:
    """A hand played one letter at a time. `analysis.kernels.table` allows the same actions."""

    def __init__(
        self,
        game: Game,
        players: int,
        stacks: Sequence[float | None] = (),
        *,
        betting: Betting = Betting.LIMIT,
        ante: float = 0,
        straddles: Mapping[int, float] | None = None,
        prizes: Prizes | None = None,
        big_blind: int = 100,
        small_blind: int | None = None,
        names: Sequence[str] = (),
        live_rules: bool = False,
    ) -> None:
        """Stacks, antes and straddles are in big blinds. `names` default to the seats' labels.

        With `live_rules`, a limit round may have more raises than the engine prices.
        """
        check_table(game, players)
        self._live_rules = live_rules
        self.game, self.players = game, list(names or seat_labels(players))
        chips = [round((stack or DEEP_STACK) * big_blind) for stack in stacks or [None] * players]
        small, big = self.players[1::-1] if players == 2 else self.players[:2]
        posts = [(Move.ANTE, player, round(ante * big_blind)) for player in self.players]
        posts += [(Move.SMALL_BLIND, small, small_blind or big_blind // 2)]
        left, self.actions = dict(zip(self.players, chips, strict=True)), list[Action]()
        for move, player, due in (*posts, (Move.BIG_BLIND, big, big_blind)):
            if amount := min(due, left[player]):
                left[player] -= amount
                self.actions.append(Action(move, player, 0, amount, all_in=not left[player]))
        highest = big_blind
        for seat, blinds in (straddles or {}).items():
            player, highest = self.players[seat], round(blinds * big_blind)
            if highest > left[player]:
                raise StandpatError(
                    f"A straddle of {show_blinds(blinds)} is more than that seat's stack. Give a "
                    "smaller one, or a larger stack."
                )
            self.actions.append(Action(Move.STRADDLE, player, 0, highest, highest == left[player]))
        self._blank = Hand(
            room="",
            number="",
            prizes=prizes,
            game=game,
            betting=betting,
            played_at=datetime.fromtimestamp(0, UTC),
            currency=CLUB_CHIPS,
            tournament=None,
            table="",
            button=players,
            big_blind=big_blind,
            big_bet=None if betting.pot_share else 2 * big_blind,
            seats=tuple(map(Seat, range(1, players + 1), self.players, chips)),
            dealt={},
            actions=tuple(self.actions),
            shown={},
            payouts=(),
            pot=0,
            rake=0,
            from_a_line=True,
        )
        self.dealer = Dealer(self._blank)
        for post in self.actions:
            self.dealer.take(post)
        self.steps: list[Step] = []
        # These track this round's full bets, the total of the last one, and who has acted since.
        self._bets, self._full_bet, self._acted = 1, highest, set[str]()
        self.betting, self._last_raise = betting, highest
        self._find_turn()

    @property
    def hand(self) -> Hand:
        """The actions so far, with no cards and nobody paid."""
        return self._blank._replace(actions=tuple(self.actions), pot=self.dealer.pot)

    @property
    def text(self) -> str:
        words = [f"{step.letter} /" if step.closes else step.letter for step in self.steps]
        return " ".join(words).removesuffix(" /")

    @property
    def unit(self) -> int:
        """The chips in one unit of value: a big bet in limit, and otherwise a big blind."""
        return self._blank.big_bet or self._blank.big_blind

    @property
    def owed(self) -> int:
        """What a call costs the player to act."""
        if self.to_act is None or self.drawing:
            return 0
        dealer = self.dealer
        return min(dealer.high - dealer.in_round[self.to_act], dealer.stack[self.to_act])

    @property
    def call_needs(self) -> float:
        """The equity that a call needs to break even. A short call cannot win the whole bet."""
        most = self.dealer.paid[str(self.to_act)] + self.owed
        pot = self.dealer.dead_money + sum(min(paid, most) for paid in self.dealer.paid.values())
        return self.owed / (pot + self.owed)

    def choices(self) -> dict[str, Move]:
        """Returns the legal moves by their letters, and none once the hand is over."""
        player, dealer = self.to_act, self.dealer
        if player is None or self.drawing:
            return draw_choices(self.game.cards) if player else {}
        moves = [Move.FOLD, Move.CALL] if self.owed else [Move.CHECK]
        rivals = any(dealer.stack[other] for other in dealer.live if other != player)
        is_open = not self._is_capped() and player not in self._acted
        if is_open and rivals and dealer.stack[player] > self.owed:
            moves.append(Move.RAISE if dealer.high else Move.BET)
        return {LETTERS[move]: move for move in moves}

    def _is_capped(self) -> bool:
        if self.betting.pot_share:
            return False
        if not self._live_rules:
            return self._bets >= self.game.deal.bet_cap
        with_chips = [player for player in self.dealer.live if self.dealer.stack[player]]
        return len(with_chips) > 2 and self._bets >= _LIVE_BET_CAP

    def choice_names(self) -> dict[str, str]:
        return {
            letter: name_draw(int(letter)) if self.drawing else str(move)
            for letter, move in self.choices().items()
        }

    def raise_range(self) -> tuple[int, int]:
        """Returns the least and the most that the player to act can bet or raise to."""
        dealer, player, hand = self.dealer, str(self.to_act), self._blank
        everything = dealer.in_round[player] + dealer.stack[player]
        if not self.betting.pot_share:
            size = hand.big_blind * (1 + (dealer.street >= self.game.deal.big_bets_from))
            return (min(self._full_bet + size, everything),) * 2
        high = max(dealer.high, self._full_bet)
        least = high + self._last_raise
        by_the_pot = high + int(self.betting.pot_share * (dealer.pot + self.owed))
        return min(least, everything), min(max(by_the_pot, least), everything)

    def sized(self, total: int) -> tuple[str, str]:
        """The letter and the name of the nearest bet or raise to that total."""
        (least, most), dealer, player = self.raise_range(), self.dealer, str(self.to_act)
        move, total = Move.RAISE if dealer.high else Move.BET, min(max(total, least), most)
        blinds = total / self._blank.big_blind
        all_in = total == dealer.in_round[player] + dealer.stack[player]
        return LETTERS[move] + show_blinds(blinds), name_size(move, blinds, all_in=all_in)

    def handy_sizes(self) -> dict[str, str]:
        """Returns the letters and names of the minimum, half-pot, pot and maximum sizes."""
        if not (self.betting.pot_share and {"b", "r"} & {*self.choices()}):
            return {}
        high, pot = self.dealer.high, self.dealer.pot + self.owed
        return dict(map(self.sized, (0, high + pot // 2, high + pot, self.raise_range()[1])))

    def _total_of(self, letter: str) -> int:
        """Returns the total that a letter bets.

        A rounded minimum or maximum means the exact one.
        """
        least, most = self.raise_range()
        if letter == ALL_IN or not self.betting.pot_share:
            return most
        total = round(float(letter[1:]) * self._blank.big_blind)
        ends = {self.sized(end)[0]: end for end in (least, most)}
        return ends.get(letter[0] + show_blinds(float(letter[1:])), total)

    def _wrong_size(self, letter: str) -> str | None:
        least, most = self.raise_range()
        low, high = (self.sized(end) for end in (least, most))
        if letter == ALL_IN:
            fits = "all-in" in high[1]
            return None if fits else f"In {self.betting} the most here is {high[0]}"
        if not BLINDS.fullmatch(letter[1:]):
            example, _ = self.sized(3 * least // 2)
            return f"In {self.betting}, give the total in big blinds, such as {example}"
        if least <= self._total_of(letter) <= most:
            return None
        sizes = " to ".join(dict.fromkeys([low[0], high[0]]))
        return f"With these stacks, {self.betting} allows {sizes}, in big blinds"

    def read(self, text: str) -> "Line":
        wrong_size = self._wrong_size if self.betting.pot_share else None
        for letter in read_actions(text, self.choices, self._stage, wrong_size):
            self.take(letter)
        return self

    def follow(self, text: str) -> "Line":
        """Plays the text up to its first illegal action, and ignores the rest."""
        with suppress(StandpatError):
            self.read(text)
        return self

    def take(self, letter: str) -> None:
        player, dealer, stage = self.to_act, self.dealer, self._stage()
        assert player is not None
        total = self._total_of(letter) if letter[0] in "abr" else None
        if total and self.betting.pot_share:
            letter, _ = self.sized(total)
        move = self.choices()[letter[0]]
        action = Action(move, player, dealer.street)
        if move is Move.DRAW:
            action = action._replace(cards_drawn=int(letter))
        else:
            if total:
                self._raise_to(total)
            amount = total or WHAT_IT_COSTS * (move is Move.CALL)
            action = in_full(action._replace(amount=amount), dealer)
            self._acted.add(player)
        self._play(action)
        if move is not Move.DRAW and (uncalled := dealer.uncalled()):
            self._play(Action(Move.RETURN, uncalled[0], dealer.street, uncalled[1]))
        self._find_turn()
        if dealer.street > action.street:
            self._bets, self._full_bet, self._acted = 0, 0, set()
            self._last_raise = self._blank.big_blind
        self.steps.append(Step(letter, action, stage != self._stage()))

    def _raise_to(self, total: int) -> None:
        """Records a raise.

        An all-in reopens the betting if it is a whole raise or, in limit, half.
        """
        dealer, enough = self.dealer, self._last_raise
        if not self.betting.pot_share:
            enough = self._blank.big_blind * (1 + (dealer.street >= self.game.deal.big_bets_from))
        if (total - self._full_bet) * (1 if self.betting.pot_share else 2) >= enough:
            self._last_raise = max(self._last_raise, total - max(dealer.high, self._full_bet))
            self._bets, self._full_bet, self._acted = self._bets + 1, total, set()

    def _play(self, action: Action) -> None:
        self.dealer.take(action)
        self.actions.append(action)

    def _find_turn(self) -> None:
        self.to_act, self.drawing = self.dealer.next_turn()

    def _stage(self) -> tuple[int, bool, bool]:
        return self.dealer.street, self.drawing, self.to_act is None
