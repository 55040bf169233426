"""A hand that is typed from memory, as a line and one player's cards."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.cards import Cards
from analysis.poker.games import Betting, Game, find_game
from analysis.poker.hand import ENTERED, Action, Hand, Move, Payout
from analysis.poker.lines import DEEP_STACK, Line, betting_of_a_line, pointing_at
from analysis.poker.money import CLUB_CHIPS, SIGNS
from analysis.poker.pots import Pot, build_pots, chips, dealt_out, settle
from analysis.poker.prizes import read_prizes
from analysis.poker.remembered_cards import THE_BOARD, WrongCard, follow_remembered
from analysis.poker.typed_table import (
    board_so_far,
    check_table,
    find_seat,
    plain,
    read_ante,
    read_stacks,
    read_straddles,
    seat_labels,
)

LONGEST_NAME = 60
WON, LOST, SPLIT = RESULTS = "won", "lost", "split"

SUITS_FORGOTTEN = (
    "Some suits were not entered. Cards that were kept or shown are taken as offsuit, and in "
    "badugi those that were thrown as suited."
)
BRICKS = "Cards that were entered as x are shown as cards that do not help."
STACKS_UNKNOWN = "Stacks that were not entered are taken as too deep to matter."
STACKS_ASSUMED = f"Stacks that were not entered are taken as {DEEP_STACK} big blinds."
NO_RESULT = "The result was not entered, so the pot counts as shared by those still in."

_AMOUNT = rf"([{''.join(SIGNS.values())}]?) ?(\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}})(\.\d\d?)?"
_STAKES = re.compile(rf"{_AMOUNT} ?[/-] ?{_AMOUNT} ?([a-z]{{3}})?")


class Entry(NamedTuple):
    """A hand from memory, with each field as the user typed it."""

    game: str
    line: str
    players: int
    seat: str
    # The hand as dealt, and after each draw that took cards.
    cards: tuple[str, ...]
    player: str = "Hero"
    # The small and the big bet or, without a limit, the blinds.
    stakes: str = ""
    stacks: str = ""
    # Each item is a seat and its cards, such as "big blind: 8 6 4 3 2".
    shown: tuple[str, ...] = ()
    result: str = ""
    # If this is empty the betting is limit, unless the line has sizes.
    betting: str = ""
    # The ante that each player pays, in big blinds.
    ante: str = ""
    # The straddles, as text for `read_straddles`.
    straddle: str = ""
    # Text for `read_prizes`, given only if these players are all who are left of a tournament.
    prizes: str = ""
    # The board in Drawmaha, in the order that its cards came.
    board: str = ""


class EntryError(StandpatError):
    """An error in one field of an Entry. If that field is a tuple, `at` is the item's index."""

    def __init__(self, message: str, field: str, at: int = 0) -> None:
        super().__init__(message)
        self.field, self.at = field, at


@contextmanager
def _reading(field: str, at: int = 0) -> Iterator[None]:
    try:
        yield
    except StandpatError as error:
        raise EntryError(str(error), field, at) from None


def table_of(entry: Entry) -> Line:
    """Returns the entry's table with the blinds posted, before the first action."""
    with _reading("game"):
        game = find_game(entry.game)
        check_table(game)
    with _reading("players"):
        check_table(game, entry.players)
    names = seat_labels(entry.players)
    with _reading("seat"):
        seat = find_seat(entry.seat, entry.players)
    with _reading("player"):
        _check_name(entry.player, names[:seat] + names[seat + 1 :])
    with _reading("stacks"):
        stacks = read_stacks(entry.stacks, entry.players)
    with _reading("betting" if entry.betting else "line"):
        betting = betting_of_a_line(game, entry.betting, entry.line, Betting.LIMIT)
    with _reading("ante"):
        ante = read_ante(entry.ante)
    with _reading("stakes"):
        small_blind, big_blind, _ = _read_stakes(entry.stakes, betting)
    with _reading("prizes"):
        prizes = read_prizes(entry.prizes)
    names[seat] = entry.player
    with _reading("straddle"):
        return Line(
            game,
            entry.players,
            stacks,
            betting=betting,
            ante=ante,
            straddles=read_straddles(entry.straddle, entry.players),
            prizes=prizes,
            big_blind=big_blind,
            small_blind=small_blind,
            names=names,
            live_rules=True,
        )


def entered_hand(entry: Entry, number: str, played_at: datetime) -> Hand:
    """Builds the Hand, or raises an EntryError that names the field at fault."""
    line, hero = table_of(entry), entry.player
    with _reading("line"):
        _check_whole(line.read(entry.line), hero)
    showing = _who_shows(entry, line)
    draws = [a.cards_drawn for a in line.actions if a.player == hero and a.move is Move.DRAW]
    try:
        cards = follow_remembered(line.game, entry.cards, draws, [*showing.values()], entry.board)
    except WrongCard as fault:
        if fault.hand == THE_BOARD:
            raise EntryError(str(fault), "board") from None
        at = fault.hand - len(entry.cards)
        of_another = 0 <= at < len(showing) and len(entry.cards) > sum(map(bool, draws))
        where = ("shown", at) if of_another else ("cards", fault.hand)
        raise EntryError(str(fault), *where) from None
    shown = dict(zip(showing, cards.shown, strict=True))
    # After a fold, the rest of the board may be left out.
    rounds = [action.street for action in line.actions if action.player == hero]
    with _reading("board"):
        sees_the_end = shown or hero in line.dealer.live
        board_so_far(
            line.game, cards.board, line.dealer.street if sees_the_end else max(rounds, default=0)
        )
    board = cards.board[: line.game.deal.board_in(line.dealer.street)]
    with _reading("result"):
        known_cards = shown | {hero: cards.held[-1]}
        payouts, known = _payouts(line, hero, known_cards, board, plain(entry.result))
    caveats = {
        SUITS_FORGOTTEN: cards.suits_chosen,
        BRICKS: cards.bricks_chosen,
        STACKS_ASSUMED if line.betting.pot_share else STACKS_UNKNOWN: None
        in read_stacks(entry.stacks, entry.players),
        NO_RESULT: not known,
    }
    if hero in line.dealer.live and len(line.dealer.live) > 1:
        shown[hero] = cards.held[-1]
    return _with_cards(line.hand, hero, line.game.deal.by_round(cards.held))._replace(
        board=board,
        room=ENTERED,
        number=number,
        played_at=played_at,
        currency=_read_stakes(entry.stakes, line.betting)[2],
        shown=shown,
        payouts=payouts,
        caveats=tuple(caveat for caveat, applies in caveats.items() if applies),
    )


def _with_cards(hand: Hand, hero: str, held: Sequence[Cards]) -> Hand:
    """Returns the hand with the hero's cards filled in. `held` has them for each round."""

    def seen(action: Action) -> Action:
        if action.move is not Move.DRAW or action.player != hero or not action.cards_drawn:
            return action
        before, after = held[action.street : action.street + 2]
        return action._replace(
            thrown=tuple(card for card in before if card not in after),
            received=tuple(card for card in after if card not in before),
        )

    return hand._replace(dealt={hero: held[0]}, actions=tuple(map(seen, hand.actions)))


def _check_name(name: str, others: Sequence[str]) -> None:
    if not 0 < len(name) <= LONGEST_NAME or name != name.strip() or not name.isprintable():
        raise StandpatError(f"Give the player a name of 1 to {LONGEST_NAME} letters, on one line.")
    if name in others:
        raise StandpatError(f"'{name}' stands for the opponent in that seat. Use another name.")


def _read_stakes(text: str, betting: Betting) -> tuple[int, int, str]:
    """Returns the small blind, the big blind and the currency."""
    if found := _STAKES.fullmatch(plain(text) or "1/2"):
        sign, small, cents, other_sign, big, big_cents, code = found.groups("")
        bets = [100 * Decimal(a.replace(",", "")) for a in (small + cents, big + big_cents)]
        by_sign = {mark: currency for currency, mark in SIGNS.items()}
        currency = code.upper() or by_sign.get(sign or other_sign, CLUB_CHIPS)
        if betting.pot_share and 0 < bets[0] <= bets[1]:
            return int(bets[0]), int(bets[1]), currency
        if bets[1] == 2 * bets[0] >= 4:
            return int(bets[0]) // 2, int(bets[0]), currency
    if betting.pot_share:
        raise StandpatError(
            f"'{text}' is not the stakes of a {betting.slug} game. Give the small blind and the "
            "big blind: 2/5, $2/$5 or 2/5 EUR."
        )
    raise StandpatError(
        f"'{text}' is not the stakes of a limit game. Give the small bet and the big bet, which "
        "is twice as much: 20/40, $20/$40 or 20/40 EUR."
    )


def _check_whole(line: Line, hero: str) -> None:
    if line.to_act and hero in line.dealer.live:
        to_do = "draw" if line.drawing else "act"
        seat = seat_labels(len(line.players))[line.players.index(line.to_act)]
        end = len(line.text) + bool(line.text)
        raise StandpatError(
            f"The line stops while the {seat.lower()} seat has still to {to_do}. Go on to the end "
            f"of the hand, or to your fold.{pointing_at(line.text, end, end)}"
        )


def _who_shows(entry: Entry, line: Line) -> dict[str, str]:
    """Returns the cards typed for each opponent. Against one opponent, the seat may be left out."""
    rivals, showing = [p for p in line.dealer.live if p != entry.player], dict[str, str]()
    for at, text in enumerate(entry.shown):
        seat, _, cards = text.rpartition(":")
        with _reading("shown", at):
            if line.to_act or len(line.dealer.live) == 1:
                raise StandpatError("This line has no showdown. Leave out the cards shown.")
            named = [line.players[find_seat(seat, entry.players)]] if seat else rivals
            if len(named) > 1 or named[0] not in rivals or named[0] in showing:
                seats = ", ".join(rivals).lower()
                raise StandpatError(
                    f"Give each hand once, after its seat, as in '{rivals[0].lower()}: "
                    f"{cards.strip()}'. These opponents reach the showdown: {seats}."
                )
        showing[named[0]] = cards
    return showing


def _payouts(
    line: Line, hero: str, cards: Mapping[str, Cards], board: Cards, result: str
) -> tuple[tuple[Payout, ...], bool]:
    """Returns the payouts, and whether the hero's result is known."""
    if result and result not in RESULTS:
        raise StandpatError(f"'{result}' is not a result. Give {WON}, {LOST} or {SPLIT}.")
    live, payouts, known = line.dealer.live, list[Payout](), True
    pots = (
        build_pots(line.dealer.paid, live) if not line.to_act else [Pot(line.dealer.pot, (*live,))]
    )
    for at, pot in enumerate(pots):
        won, sure = _shared_out(line.game, pot, hero, cards, board, result)
        payouts += [Payout(player, at, amount) for player, amount in won.items() if amount]
        known &= sure
    takers = {payout.player for payout in payouts if not payout.pot}
    outcome = LOST if hero not in takers else WON if len(takers) == 1 else SPLIT
    if result and result != outcome:
        raise StandpatError(
            f"By the line and the cards, you have {outcome}, and not {result}. Check them, or "
            "leave out the result."
        )
    return tuple(payouts), known


def _shared_out(
    game: Game, pot: Pot, hero: str, cards: Mapping[str, Cards], board: Cards, result: str
) -> tuple[dict[str, int], bool]:
    """Returns each player's winnings from one pot, and whether they are certain.

    A hand that was not shown has lost, unless the result says that it must have won.
    """
    seen = [player for player in pot.contenders if player in cards]
    unseen = [player for player in pot.contenders if player not in cards]
    if seen and len(pot.contenders) > 1 and (not unseen or seen != [hero] or result == WON):
        parts = settle(game, [cards[player] for player in seen], board)
        won = dict(zip(seen, chips(game, parts, len(seen), pot.amount), strict=True))
        if not unseen or result in ("", WON) or not won.get(hero):
            return won, True
    takers = unseen if result == LOST and unseen else pot.contenders
    shares = dict(zip(takers, dealt_out(pot.amount, len(takers)), strict=True))
    return shares, len(takers) == 1 or result == SPLIT
