"""A hand as a series of pictures of the table, as its hero saw it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from analysis.poker.cards import Cards, parse_cards, show_cards
from analysis.poker.entry import NO_RESULT
from analysis.poker.hand import BETS, DRAWS, POSTS, Action, Hand, Move, seat_names
from analysis.poker.lines import YOU
from analysis.poker.money import show_money
from analysis.poker.pots import winnings_by_run
from analysis.poker.replay import Replay
from analysis.report.wording import street_name

_IN_THE_POT_AT_ONCE = (Move.ANTE, Move.DEAD_BLIND)


@dataclass(frozen=True, kw_only=True)
class SeatView:
    player: str
    position: str
    is_hero: bool
    has_button: bool
    # The amounts are in hundredths.
    stack: int
    in_front: int = 0
    # This is empty while the cards are hidden.
    cards: str = ""
    # Those of `cards` that the latest draw brought.
    new_cards: str = ""
    folded: bool = False
    # The cards taken at each draw so far.
    draws: tuple[int, ...] = ()
    did: str = ""


@dataclass(frozen=True, kw_only=True)
class Frame:
    # The index of the action that comes next, or None once the hand is over.
    step: int | None
    street: int
    drawing: bool
    # What has just happened.
    caption: str
    # The pot includes the bets of this round.
    pot: int
    # The seats go round the table, starting with the hero.
    seats: tuple[SeatView, ...]
    to_act: str | None
    board: str
    # The hero's discards so far.
    discards: str
    # The number of the run, from 1, at the end of a hand that was run more than once.
    run: int | None = None

    @property
    def dead(self) -> str:
        """The discards, but for any that came back after a reshuffle."""
        held = self.seats[0].cards
        return " ".join(card for card in dict.fromkeys(self.discards.split()) if card not in held)


def frames_of(replay: Replay, hero: str, *, masked: bool = False) -> list[Frame]:
    """Returns a frame before each turn and at each run's end.

    Only the latter show opponents' cards.

    If `masked`, the captions call each opponent by their seat.
    """
    table, frames = _Table(replay, hero, masks(replay.hand, hero) if masked else {}), []
    for step, action in enumerate(replay.hand.actions):
        if action.move in BETS | DRAWS:
            table.come_to(action)
            frames.append(table.frame(step, action.player))
        table.take(action, replay.chips[step])
    if replay.waiting and not replay.hand.payouts:
        table.come_to(replay.waiting)
        return [*frames, table.frame(len(replay.hand.actions), replay.waiting.player)]
    return [*frames, *table.ends()]


def up_to(frames: Sequence[Frame], step: int) -> list[Frame]:
    """Returns the frames that the hero had seen when that step came."""
    return [frame for frame in frames if frame.step is not None and frame.step <= step]


def masks(hand: Hand, hero: str) -> dict[str, str]:
    """A name for each opponent that says only where they sat."""
    seats = {} if hand.game.deal.stud else seat_names(hand)
    unique = {p: name for p, name in seats.items() if [*seats.values()].count(name) == 1}
    return {
        player: unique.get(player, f"seat {number}").capitalize()
        for number, player, *_ in hand.seats
        if player != hero
    }


class _Table:
    def __init__(self, replay: Replay, hero: str, names: Mapping[str, str]) -> None:
        hand = self._hand = replay.hand
        self._replay, self._names = replay, names
        held = replay.holdings[hero].by_street if hero in replay.holdings else ()
        self._held = dict(enumerate(held))
        positions = {} if hand.game.deal.stud else seat_names(hand)
        first = hand.players.index(hero)
        self._seats = {
            seat.player: SeatView(
                player=seat.player,
                position=positions.get(seat.player, ""),
                is_hero=seat.player == hero,
                has_button=bool(positions) and seat.number == hand.button,
                stack=seat.stack,
                cards=self._show(hand.dealt.get(hero, ())) if seat.player == hero else "",
            )
            for seat in hand.seats[first:] + hand.seats[:first]
        }
        self._stage, self._pot, self._discards = (0, False), 0, ""
        self._caption = "The cards are dealt."

    def _show(self, cards: Cards) -> str:
        return show_cards(self._hand.game.ranking.arrange(cards))

    def come_to(self, action: Action) -> None:
        """Moves to the action's round or draw. If that is a new one, the bets go into the pot."""
        stage = action.street, action.move in DRAWS
        if stage != self._stage:
            self._stage = stage
            self._sweep()

    def _sweep(self) -> None:
        self._seats = {n: replace(seat, in_front=0, did="") for n, seat in self._seats.items()}

    def take(self, action: Action, chips: int) -> None:
        if action.move is Move.RESHUFFLE:
            self._caption += " The discards are shuffled back in."
            return
        seat = self._seats[action.player]
        self._pot += chips
        in_front = seat.in_front + (0 if action.move in _IN_THE_POT_AT_ONCE else chips)
        seat = replace(seat, stack=seat.stack - chips, in_front=max(in_front, 0))
        if action.move not in POSTS and action.move is not Move.RETURN:
            did = _agreeing(action.player, _did(action, self._hand, seat.stack))
            self._caption = self._sentence(action.player, did)
            seat = replace(seat, did=did, folded=action.move is Move.FOLD)
        if action.move is Move.DRAW:
            seat = replace(seat, draws=(*seat.draws, action.cards_drawn))
        if action.move in DRAWS and seat.is_hero:
            self._discards = f"{self._discards} {show_cards(action.thrown or ())}".strip()
            cards, new = (
                self._show(self._held.get(action.street + 1, ())),
                show_cards(action.received or ()),
            )
            seat = replace(seat, cards=cards, new_cards=new)
        self._seats[action.player] = seat

    def frame(self, step: int | None, to_act: str | None) -> Frame:
        street = self._stage[0]
        board = self._hand.board
        return Frame(
            step=step,
            street=street,
            drawing=self._stage[1],
            caption=self._caption,
            pot=self._pot,
            seats=tuple(self._seats.values()),
            to_act=to_act,
            board=show_cards(board[: self._hand.game.deal.board_in(street)] if to_act else board),
            discards=self._discards,
        )

    def ends(self) -> Iterator[Frame]:
        hand, seats = self._hand, self._seats
        first = {player: parse_cards(seat.cards) for player, seat in seats.items() if seat.cards}
        first |= hand.shown
        self._sweep()
        if NO_RESULT in hand.caveats:
            self._caption += " The result was not entered."
            yield self.frame(None, None)
            return
        for player, amount in hand.cashouts:
            self._pay(player, amount, "cashes out for", ())
        for run, won in enumerate(winnings_by_run(hand, self._replay.pots, first)):
            shown = self._of_a_rerun(hand.reruns[run - 1]) if run else hand.shown
            if run:
                self._sweep()
                unseen = "" if hand.reruns[run - 1] else ", whose cards the history does not show"
                self._caption = f"Run {run + 1}{unseen}."
            elif hand.reruns:
                self._caption += " Run 1."
            for player, seat in self._seats.items():
                cards = shown.get(player, () if run and not seat.folded else first.get(player, ()))
                new = [card for card in cards if card not in first.get(player, ())]
                self._seats[player] = replace(
                    seat, cards=self._show(cards), new_cards=show_cards(new)
                )
            for player in hand.players:
                if player in won:
                    self._pay(player, won[player], "wins", shown.get(player, ()))
            yield replace(self.frame(None, None), run=run + 1 if hand.reruns else None)

    def _of_a_rerun(self, rerun: Mapping[str, Cards]) -> dict[str, Cards]:
        """Returns the hands known in a rerun: those shown again, and those that stood pat."""
        last_draws = {a.player: a for a in self._hand.actions if a.move in DRAWS}
        pat = [p for p, a in last_draws.items() if a.move is Move.DRAW and not a.cards_drawn]
        return {**{p: cards for p, cards in self._hand.shown.items() if p in pat}, **rerun}

    def _pay(self, player: str, amount: int, verb: str, shown: Cards) -> None:
        hand, seat = self._hand, self._seats[player]
        did = _agreeing(player, f"{verb} {show_money(amount, hand.currency)}")
        self._seats[player] = replace(seat, stack=seat.stack + amount, did=did)
        whole = not hand.game.deal.stud and len(shown) == hand.game.cards
        holding = f" with {hand.game.describe(shown, hand.board)}" if whole else ""
        self._caption += f" {self._sentence(player, did + holding)}"

    def _sentence(self, player: str, did: str) -> str:
        return f"{self._names.get(player, player)} {did}."


def _agreeing(player: str, did: str) -> str:
    """Makes the verb agree with its subject: "Ann calls", but "You call"."""
    if player != YOU:
        return did
    verb, space, rest = did.partition(" ")
    return verb.replace("cashes", "cash").removesuffix("s") + space + rest


def _did(action: Action, hand: Hand, behind: int) -> str:
    amount = show_money(action.amount, hand.currency)
    words = {
        Move.CALL: f"calls {amount}",
        Move.BET: f"bets {amount}",
        Move.RAISE: f"raises to {amount}",
        Move.DRAW: f"draws {action.cards_drawn}" if action.cards_drawn else "stands pat",
        Move.HIDDEN_DRAW: "draws",
    }
    did = words.get(action.move, f"{action.move}s")
    if action.all_in:
        return f"{did}, capped" if hand.cap and behind else f"{did}, all-in"
    return did


def story_of(game: str, frames: Sequence[Frame]) -> list[tuple[str, list[str]]]:
    """What happened up to the last of those frames, by round and draw."""
    story: dict[str, list[str]] = {}
    for before, after in pairwise(frames):
        story.setdefault(street_name(game, before.street, before.drawing), []).append(after.caption)
    return [*story.items()]
