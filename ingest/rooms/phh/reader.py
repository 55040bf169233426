"""Read one PHH hand."""

import hashlib
import re
import tomllib
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal, InvalidOperation
from typing import Any, TypeAlias, TypeVar
from zoneinfo import ZoneInfo

from analysis.poker.cards import CardError, Cards, parse_cards
from analysis.poker.dealer import Dealer, IllegalHand
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.hand import Action, Hand, Move, Payout, Seat
from analysis.poker.money import CHIPS, CLUB_CHIPS, PLAY_MONEY, show_money
from analysis.poker.pots import build_pots, split, winners
from analysis.poker.shorthand import WHAT_IT_COSTS, payouts_from_results, spell_out
from ingest.files.limits import AMOUNT_DIGITS
from ingest.rooms.notation import (
    CURRENCY_BY_SIGN,
    PLACES_BY_LABEL,
    RESHUFFLE,
    SIGN,
    hand_number,
    zone_of,
)
from ingest.rooms.other_games import Heading, OtherGame, another_game, skip
from ingest.rooms.phh import NAME
from ingest.rooms.room import OtherHand, Room, Skipped
from ingest.rooms.venues import VENUES

Kind = TypeVar("Kind")

# The draw games that the format has a code for.
VARIANTS = {
    "FB": (GAMES["badugi"], Betting.LIMIT),
    "F2L3D": (GAMES["27td"], Betting.LIMIT),
    "N2L1D": (GAMES["27sd"], Betting.NO_LIMIT),
}
UNKNOWN_CARD = "??"
# PHH has no notation for an action that the room made for a player, so it goes in a comment.
ROOM_ACTED = "timed out or away"

KEY = (
    "(?:variant|antes|blinds_or_straddles|bring_in|small_bet|big_bet|min_bet|starting_stacks"
    "|actions|ante_trimming_status|author|event|url|venue|address|city|region|postal_code|country"
    "|time|time_zone|time_zone_abbreviation|day|month|year|hand|level|seats|seat_count|table"
    r"|players|finishing_stacks|winnings|currency|currency_symbol|time_limit|time_banks|_\w+)"
)
# TOML lets any key be quoted.
QUOTE = "['\"]?"
OPENING = re.compile(rf"{QUOTE}{KEY}{QUOTE}[ \t]*=")

# The amount that stands for `inf`, which is how PHH writes an unknown stack.
ENDLESS = 10**AMOUNT_DIGITS * 100
# The parser's memory grows with the square of a dotted key's length.
_MOST_DOTS_IN_A_LINE = 200

# None is a card that nobody saw.
Held: TypeAlias = list[int | None]

_NUMBER = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?")

_OTHER_GAMES = {
    "FT": "limit hold'em",
    **dict.fromkeys(("NT", "NS"), "no limit hold'em"),
    "PO": "pot limit Omaha",
    "FO/8": "limit Omaha hi/lo",
    "F7S": "limit stud",
    "F7S/8": "limit stud hi/lo",
    "FR": "limit razz",
}
_DEALT = re.compile(r"d dh p([1-9][0-9]?) +([^\s#]+)")
_MOST_PLAYERS = 12


def to_hundredths(value: object) -> int | None:
    """Converts a TOML number to hundredths. Returns None if it is not a valid amount."""
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        return None
    exact = Decimal(value)
    if not exact.is_finite():
        return ENDLESS if exact.is_infinite() and not exact.is_signed() else None
    if exact.adjusted() >= AMOUNT_DIGITS:
        return None
    # Allow for writers that use floating point, and so write values like 0.30000000000000004.
    chips = round(exact * 100)
    return chips if abs(exact * 100 - chips) < Decimal("1e-4") else None


class Fields:
    """The fields of a PHH hand, each checked for its type as it is asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        try:
            if any(line.count(".") > _MOST_DOTS_IN_A_LINE for line in text.split("\n")):
                raise RecursionError
            self.values: dict[str, Any] = tomllib.loads(text, parse_float=Decimal)
        except RecursionError:
            raise IllegalHand("this PHH hand is nested too deeply") from None
        except (ValueError, InvalidOperation) as error:
            reason, _, place = str(error).partition(" (at ")
            found = re.match(r"line (\d+)", place)
            line = int(found[1]) - 1 if found else 0
            raise IllegalHand(f"this PHH hand is not valid TOML: {reason:.120}", line) from None

    def line_of(self, key: str) -> int:
        found = re.search(rf"^{QUOTE}{key}{QUOTE}\s*=", self._text, re.MULTILINE)
        return self._text.count("\n", 0, found.start()) if found else 0

    def wrong(self, key: str, wanted: str) -> IllegalHand:
        fault = "must be" if key in self.values else "is missing; it must be"
        return IllegalHand(f"the PHH field {key} {fault} {wanted}", self.line_of(key))

    def optional(self, key: str, kind: type[Kind], wanted: str) -> Kind | None:
        value = self.values.get(key)
        if value is not None and type(value) is not kind:
            raise self.wrong(key, wanted)
        return value

    def words(self, key: str) -> str | None:
        """Returns a text field, or None if it is missing. A whole number is converted to text."""
        value = self.values.get(key)
        return str(value) if type(value) is int else self.optional(key, str, "text")

    def listed(self, key: str, kind: type[Kind], wanted: str, count: int = 0) -> list[Kind]:
        values = self.values.get(key)
        fits = isinstance(values, list) and all(type(value) is kind for value in values)
        if not values or not fits or len(values) != (count or len(values)):
            raise self.wrong(key, f"a list of {wanted}")
        return list(values)

    def amount(self, key: str) -> int:
        chips = to_hundredths(self.values.get(key))
        if chips is None or not 0 < chips < ENDLESS:
            raise self.wrong(key, f"an amount of up to {AMOUNT_DIGITS} digits and 2 decimals")
        return chips

    def amounts(self, key: str, count: int = 0, least: int = 0) -> list[int]:
        values = self.values.get(key)
        found = [to_hundredths(value) for value in values] if isinstance(values, list) else [None]
        chips = [amount for amount in found if amount is not None and amount >= least]
        if not len(chips) == len(found) == (count or len(found)):
            each = f"one amount for each player, of up to {AMOUNT_DIGITS} digits and 2 decimals"
            raise self.wrong(key, f"a list of {each}")
        return chips

    def played_at(self) -> datetime:
        """Returns the hand's time in UTC. A hand with no date gets 1 January 1970."""
        year, month, day = (self.optional(k, int, "a number") for k in ("year", "month", "day"))
        clock = self.optional("time", time, "a time such as 20:15:00") or time()
        try:
            date = datetime(year or 1970, month or 1, day or 1, tzinfo=UTC)
            return datetime.combine(date, clock, self._zone()).astimezone(UTC)
        except (ValueError, OverflowError):
            raise self.wrong("day", "part of a real date") from None

    def _zone(self) -> tzinfo:
        if not (name := self.words("time_zone")):
            return zone_of(self.words("time_zone_abbreviation") or "UTC")
        try:
            return ZoneInfo(name)
        except (KeyError, ValueError, OSError, TypeError, ImportError, RecursionError):
            if name in PLACES_BY_LABEL:
                return zone_of(name)
            raise self.wrong("time_zone", "a zone such as America/Toronto") from None


def _cards(text: str) -> Held:
    names = re.findall(r"10.|..?", text)
    seen = iter(parse_cards(" ".join(name for name in names if "?" not in name)))
    return [None if "?" in name else next(seen, None) for name in names]


def _all_known(held: Held) -> Cards | None:
    cards = tuple(card for card in held if card is not None)
    return cards if len(set(cards)) == len(held) else None


class ActionReader:
    """Reads the `actions` one at a time. It leaves the turns and the money to the dealer."""

    def __init__(self, game: Game, players: list[str]) -> None:
        self._game = game
        self._players = {f"p{at}": player for at, player in enumerate(players, start=1)}
        self.actions: list[Action] = []
        self.shown: dict[str, Cards] = {}
        self.mucked: set[str] = set()
        self._first: dict[str, Held] = {player: [] for player in players}
        self._held: dict[str, Held] = {player: [] for player in players}
        # For each player who has discarded: that action's index, and the new cards dealt so far.
        self._drawing: dict[str, tuple[int, Held]] = {}

    @property
    def dealt(self) -> dict[str, Cards]:
        return {p: cards for p, first in self._first.items() if (cards := _all_known(first))}

    def last_cards(self, player: str) -> Cards | None:
        return self.shown.get(player) or _all_known(self._held[player])

    def read(self, text: str, line: int) -> None:
        notation, _, commentary = (part.strip() for part in text.partition("#"))
        try:
            match notation.split():
                case []:
                    if commentary == RESHUFFLE:
                        self.actions.append(Action(Move.RESHUFFLE, "", 0, line=line))
                case ["d", "dh", label, cards] if label in self._players:
                    self._deal(self._players[label], _cards(cards), line)
                case [label, *words] if label in self._players:
                    away = commentary == ROOM_ACTED
                    blank = Action(Move.FOLD, self._players[label], 0, away=away, line=line)
                    self._act(blank, words, text)
                case _:
                    raise IllegalHand(f"this action is not understood: {text:.120}", line)
        except CardError as error:
            raise IllegalHand(str(error), line) from None

    def _act(self, action: Action, words: list[str], text: str) -> None:
        player = action.player
        if len(self._held[player]) != self._game.cards:
            reason = f"{player} acts while holding {len(self._held[player])} cards"
            raise IllegalHand(reason, action.line)
        match words:
            case ["f"]:
                self.actions.append(action)
                # After a reshuffle these cards may be dealt again.
                self._held[player] = [None] * self._game.cards
            case ["cc"]:
                self.actions.append(action._replace(move=Move.CALL, amount=WHAT_IT_COSTS))
            case ["cbr", to] if _NUMBER.fullmatch(to) and (total := to_hundredths(Decimal(to))):
                self.actions.append(action._replace(move=Move.RAISE, amount=total))
            case ["sd"] | ["sd", _]:
                self._discard(action, _cards("".join(words[1:])))
            case ["sm"]:
                self.mucked.add(player)
            case ["sm", cards]:
                shown = _all_known(self._held[player] if cards == "-" else _cards(cards))
                if shown and len(shown) == self._game.cards:
                    self.shown[player] = shown
            case _:
                raise IllegalHand(f"this action is not understood: {text:.120}", action.line)

    def _discard(self, action: Action, thrown: Held) -> None:
        player, held = action.player, self._held[action.player]
        for card in thrown:
            if card not in held and None not in held:
                raise IllegalHand(f"{player} discards a card that is not held", action.line)
            held.remove(card if card in held else None)
        if thrown:
            # All-in hands may be turned up before the draw.
            self.shown.pop(player, None)
            self._drawing[player] = len(self.actions), []
        self.actions.append(
            action._replace(move=Move.DRAW, cards_drawn=len(thrown), thrown=_all_known(thrown))
        )

    def _deal(self, player: str, cards: Held, line: int) -> None:
        self._held[player] += cards
        if len(self._held[player]) > self._game.cards:
            raise IllegalHand(f"{player} is dealt more than {self._game.cards} cards", line)
        if player in self._drawing:
            at, received = self._drawing[player]
            received += cards
            self.actions[at] = self.actions[at]._replace(received=_all_known(received))
        else:
            self._first[player] += cards
        known = [card for held in self._held.values() for card in held if card is not None]
        if len(set(known)) < len(known):
            raise IllegalHand(f"{player} is dealt a card that is already held", line)

    def finish(self, line: int) -> None:
        for player, held in self._held.items():
            if len(held) != self._game.cards:
                raise IllegalHand(f"the hand ends while {player} holds {len(held)} cards", line)


def _read(text: str) -> Hand | Skipped:
    fields = Fields(text)
    variant = fields.words("variant") or ""
    if variant in _OTHER_GAMES:
        other = another_game(_OTHER_GAMES[variant])
        return skip(other, lambda: _other_hands(other, fields, text))
    if variant not in VARIANTS:
        raise fields.wrong("variant", f"the code of a game, such as {' or '.join(VARIANTS)}")
    game, betting = VARIANTS[variant]
    seats = _seats(fields)
    big_blind, posts = _posts(fields, seats)
    if betting is Betting.LIMIT and fields.amount("small_bet") != big_blind:
        raise fields.wrong("small_bet", "the big blind: standpat reads no other limit structure")
    reader = _read_actions(fields, text, ActionReader(game, [seat.player for seat in seats]))
    currency, (room, number) = _currency(fields), _identity(fields)
    caveats = fields.listed("_caveats", str, "sentences") if fields.values.get("_caveats") else []
    hand, dealer = spell_out(
        Hand(
            room=room,
            number=number,
            game=game,
            betting=betting,
            played_at=fields.played_at(),
            currency=currency,
            tournament=fields.words("event") if currency == CHIPS else None,
            table=fields.words("table") or "",
            button=seats[-1].number,
            big_blind=big_blind,
            big_bet=fields.amount("big_bet") if betting is Betting.LIMIT else None,
            seats=seats,
            dealt=reader.dealt,
            actions=(*posts, *reader.actions),
            shown=reader.shown,
            payouts=(),
            pot=0,
            rake=0,
            text=text,
            from_a_line="_caveats" in fields.values,
            caveats=tuple(caveats),
        )
    )
    payouts = _payouts(fields, hand, dealer, reader)
    # The format has no field for the rake: it is what the players do not get back.
    rake = hand.pot - sum(payout.amount for payout in payouts)
    raked = currency != CHIPS or "winnings" in fields.values
    return hand._replace(payouts=payouts, rake=rake if raked and 0 < 4 * rake <= hand.pot else 0)


def _other_hands(game: OtherGame, fields: Fields, text: str) -> list[OtherHand]:
    """Returns each hero's result in a game that is not reviewed.

    It needs `finishing_stacks`, since the result could otherwise only come from that game's rules.
    """
    if "finishing_stacks" not in fields.values or not (heroes := _heroes(text)):
        return []
    stacks = {seat.player: seat.stack for seat in _seats(fields)}
    ends = dict(zip(stacks, fields.amounts("finishing_stacks", len(stacks)), strict=True))
    if ENDLESS in (*stacks.values(), *ends.values()):
        return []
    if game.betting is Betting.LIMIT:
        sizes: tuple[int, int | None] = fields.amount("small_bet"), fields.amount("big_bet")
    else:
        sizes = fields.amount("min_bet"), None
    currency = _currency(fields)
    event = fields.words("event") if currency == CHIPS else None
    heading = Heading(*_identity(fields), fields.played_at(), game, currency, event, *sizes)
    nets = {hero: ends[hero] - stacks[hero] for hero in heroes if hero in ends}
    return [heading.hand_of(hero, stacks, net) for hero, net in nets.items()]


def _seats(fields: Fields) -> tuple[Seat, ...]:
    stacks = fields.amounts("starting_stacks", least=1)
    count = len(stacks)
    if not 2 <= count <= _MOST_PLAYERS:
        raise fields.wrong("starting_stacks", f"the stacks of 2 to {_MOST_PLAYERS} players")
    names, numbers = [""] * count, list(range(1, count + 1))
    if "players" in fields.values:
        names = fields.listed("players", str, "one name for each stack", count)
    if "seats" in fields.values:
        numbers = fields.listed("seats", int, "one number for each stack", count)
    names = [name or f"p{at}" for at, name in enumerate(names, start=1)]
    if len(set(names)) < count:
        raise fields.wrong("players", "a list of different names")
    if len({number for number in numbers if 0 <= number < 100}) < count:
        raise fields.wrong("seats", "a list of different numbers under 100")
    return tuple(map(Seat, numbers, names, stacks))


def _posts(fields: Fields, seats: tuple[Seat, ...]) -> tuple[int, list[Action]]:
    """Returns the big blind and the forced bets.

    Heads-up, PHH lists the second player first in both the antes and the blinds.
    """
    in_order = seats[::-1] if len(seats) == 2 else seats
    # When a newcomer posts, our own export also has `_antes` and `_posts`. See the writer.
    antes = fields.amounts("_antes" if "_antes" in fields.values else "antes", len(seats))
    # pokerkit writes a newcomer's post as a negative blind.
    blinds = fields.amounts("blinds_or_straddles", len(seats), least=-ENDLESS)
    late = (
        fields.amounts("_posts", len(seats)) if "_posts" in fields.values else [-b for b in blinds]
    )
    posted = [at for at, blind in enumerate(blinds) if blind > 0]
    if not posted or ENDLESS in blinds:
        raise fields.wrong("blinds_or_straddles", "a list with a big blind in it")
    big = max(posted[:2], key=lambda at: (blinds[at], at))
    # With ante trimming, a short ante wins only as much from each other player. Without it, antes
    # are dead money.
    trimmed = fields.optional("ante_trimming_status", bool, "true or false")
    alike = len(set(antes)) == 1 and (trimmed or all(seat.stack > antes[0] for seat in seats))
    owed = [(Move.ANTE if alike else Move.DEAD_BLIND, at, ante) for at, ante in enumerate(antes)]
    owed += [(Move.SMALL_BLIND, at, blinds[at]) for at in posted[:2] if at != big]
    owed += [(Move.BIG_BLIND, big, blinds[big])]
    owed += [(Move.BIG_BLIND, at, post) for at, post in enumerate(late) if post > 0]
    owed += [(Move.STRADDLE, at, blinds[at]) for at in posted[2:]]
    left, line, posts = [seat.stack for seat in in_order], fields.line_of("antes"), []
    for move, at, amount in owed:
        if chips := min(amount, left[at]):
            left[at] -= chips
            posts.append(Action(move, in_order[at].player, 0, chips, not left[at], line=line))
    return blinds[big], posts


def _read_actions(fields: Fields, text: str, reader: ActionReader) -> ActionReader:
    at = max(text.find("actions"), 0)
    for action in fields.listed("actions", str, "actions, each as text"):
        found = text.find(action, at)
        at = found + len(action) if found >= 0 else at
        reader.read(action, text.count("\n", 0, at))
    reader.finish(text.count("\n", 0, at))
    return reader


def _currency(fields: Fields) -> str:
    named = fields.words("_currency") or ""
    if named in (PLAY_MONEY, CLUB_CHIPS) or re.fullmatch(SIGN, named):
        return named
    code = fields.words("currency") or CURRENCY_BY_SIGN.get(fields.words("currency_symbol") or "")
    if code and not re.fullmatch("[A-Z]{3,4}", code):
        raise fields.wrong("currency", "a code such as USD")
    return code or CHIPS


def _identity(fields: Fields) -> tuple[str, str]:
    """Returns the room and the hand number that identify the hand.

    Only a room's numbers are unique, since every live event has a hand 55. A hand without a room
    and a number is identified by a digest of its contents.
    """
    number = fields.words("hand")
    room = fields.words("_room") or _room_at(fields.words("venue"))
    if room and number:
        return room, hand_number(number)
    facts = [
        *(fields.words(key) for key in ("variant", "hand", "event")),
        *(fields.values.get("players"), fields.played_at().isoformat()),
        fields.amounts("starting_stacks"),
        [words for action in fields.values["actions"] if (words := action.split("#")[0].split())],
    ]
    digest = hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
    return NAME, f"{number:.20}-{digest}" if number else digest


def _room_at(venue: str | None) -> str | None:
    return next((room.name for room in VENUES if venue in (room.name, *room.other_names)), None)


def _payouts(
    fields: Fields, hand: Hand, dealer: Dealer, reader: ActionReader
) -> tuple[Payout, ...]:
    count = len(hand.seats)
    if "finishing_stacks" in fields.values:
        ends = fields.amounts("finishing_stacks", count)
        if ENDLESS not in (*ends, *(seat.stack for seat in hand.seats)):
            net = {s.player: end - s.stack for s, end in zip(hand.seats, ends, strict=True)}
            return payouts_from_results(hand, dealer, net, fields.line_of("finishing_stacks"))
    if "winnings" in fields.values:
        won = zip(hand.players, fields.amounts("winnings", count), strict=True)
        return tuple(Payout(player, None, amount) for player, amount in won if amount)
    return _by_the_cards(hand, dealer, reader)


def _by_the_cards(hand: Hand, dealer: Dealer, reader: ActionReader) -> tuple[Payout, ...]:
    """Works out the payouts from the cards, which is what PHH means when it gives no result."""
    held = {p: reader.last_cards(p) for p in dealer.live if p not in reader.mucked}
    cards = {player: seen for player, seen in held.items() if seen}
    payouts = []
    for pot in build_pots(dealer.paid, dealer.live, dealer.dead_money):
        claims = [player for player in pot.contenders if player in held]
        best = claims if len(claims) == 1 else winners(pot, hand.game.ranking, cards)
        if not best or (len(claims) > 1 and not all(player in cards for player in claims)):
            raise IllegalHand(
                f"nothing says who won the pot of {show_money(pot.amount, hand.currency)}. "
                "Add the cards shown, or finishing_stacks"
            )
        shares = split(pot.amount, best, 1 if pot.amount % 100 or hand.big_blind % 100 else 100)
        payouts += [Payout(player, None, amount) for player, amount in shares.items()]
    return tuple(payouts)


def _played_at(text: str) -> datetime | None:
    fields = Fields(text)
    return fields.played_at() if "year" in fields.values else None


def _heroes(text: str) -> list[str]:
    fields = Fields(text)
    first_cards: dict[int, str] = {}
    for action in fields.listed("actions", str, "actions"):
        if dealt := _DEALT.match(action):
            first_cards.setdefault(int(dealt[1]), dealt[2])
    names = fields.listed("players", str, "names") if "players" in fields.values else []
    named = dict(enumerate(names, start=1))
    return [named.get(at) or f"p{at}" for at, cards in first_cards.items() if "?" not in cards]


ROOM = Room(NAME, OPENING, _read, _played_at, _heroes)
