"""Read one PHH hand."""

import hashlib
import re

from analysis.poker.dealer import Dealer, IllegalHand
from analysis.poker.games import Betting
from analysis.poker.hand import Action, Hand, Move, Payout, Seat
from analysis.poker.money import CHIPS, CLUB_CHIPS, PLAY_MONEY, show_money
from analysis.poker.pots import build_pots, split, winners
from analysis.poker.shorthand import payouts_from_results, spell_out
from ingest.rooms import fulltilt, kingsclub, pokerstars
from ingest.rooms.notation import CURRENCY_BY_SIGN, SIGN, hand_number
from ingest.rooms.phh import ROOM, VARIANTS
from ingest.rooms.phh.actions import Transcript
from ingest.rooms.phh.fields import ENDLESS, Fields
from ingest.rooms.room import Skipped

_OTHER_GAMES = {
    **dict.fromkeys(("FT", "NT", "NS"), "hold'em"),
    **dict.fromkeys(("PO", "FO/8"), "Omaha"),
    **dict.fromkeys(("F7S", "F7S/8"), "stud"),
    "FR": "razz",
}
_ROOMS_BY_VENUE = {
    **{room.ROOM: room.ROOM for room in (pokerstars, fulltilt, kingsclub)},
    "Full Tilt Poker": fulltilt.ROOM,
}
_MOST_PLAYERS = 12


def read_hand(text: str) -> Hand | Skipped:
    fields = Fields(text)
    variant = fields.words("variant") or ""
    if variant in _OTHER_GAMES:
        return Skipped(_OTHER_GAMES[variant])
    if variant not in VARIANTS:
        raise fields.wrong("variant", f"the code of a game, such as {' or '.join(VARIANTS)}")
    game, betting = VARIANTS[variant]
    seats = _seats(fields)
    big_blind, posts = _posts(fields, seats)
    if betting is Betting.LIMIT and fields.amount("small_bet") != big_blind:
        raise fields.wrong("small_bet", "the big blind: standpat reads no other limit structure")
    transcript = _transcribe(fields, text, Transcript(game, [seat.player for seat in seats]))
    currency, (room, number) = _currency(fields), _identity(fields)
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
            dealt=transcript.dealt,
            actions=(*posts, *transcript.actions),
            shown=transcript.shown,
            payouts=(),
            pot=0,
            rake=0,
            text=text,
        )
    )
    payouts = _payouts(fields, hand, dealer, transcript)
    # The format has no field for the rake: it is what the players do not get back.
    rake = hand.pot - sum(payout.amount for payout in payouts)
    raked = currency != CHIPS or "winnings" in fields.values
    return hand._replace(payouts=payouts, rake=rake if raked and 0 < 4 * rake <= hand.pot else 0)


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
    """The big blind, and the forced bets. Heads-up, both lists name the second player first."""
    in_order = seats[::-1] if len(seats) == 2 else seats
    # Our own export has `_antes` and `_posts` where a newcomer posts: see the writer.
    antes = fields.amounts("_antes" if "_antes" in fields.values else "antes", len(seats))
    # Below zero is pokerkit's way to write such a post.
    blinds = fields.amounts("blinds_or_straddles", len(seats), least=-ENDLESS)
    late = (
        fields.amounts("_posts", len(seats)) if "_posts" in fields.values else [-b for b in blinds]
    )
    posted = [at for at, blind in enumerate(blinds) if blind > 0]
    if not posted or ENDLESS in blinds:
        raise fields.wrong("blinds_or_straddles", "a list with a big blind in it")
    big = max(posted[:2], key=lambda at: (blinds[at], at))
    # A short ante wins only its like from each player if they are trimmed; else antes are dead.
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


def _transcribe(fields: Fields, text: str, transcript: Transcript) -> Transcript:
    at = max(text.find("actions"), 0)
    for action in fields.listed("actions", str, "actions, each as text"):
        found = text.find(action, at)
        at = found + len(action) if found >= 0 else at
        transcript.read(action, text.count("\n", 0, at))
    transcript.finish(text.count("\n", 0, at))
    return transcript


def _currency(fields: Fields) -> str:
    named = fields.words("_currency") or ""
    if named in (PLAY_MONEY, CLUB_CHIPS) or re.fullmatch(SIGN, named):
        return named
    code = fields.words("currency") or CURRENCY_BY_SIGN.get(fields.words("currency_symbol") or "")
    if code and not re.fullmatch("[A-Z]{3,4}", code):
        raise fields.wrong("currency", "a code such as USD")
    return code or CHIPS


def _identity(fields: Fields) -> tuple[str, str]:
    """Only a room's numbers are unique: every event has a hand 55. Others get their own digest."""
    number = fields.words("hand")
    room = fields.words("_room") or _ROOMS_BY_VENUE.get(fields.words("venue") or "")
    if room and number:
        return room, hand_number(number)
    facts = [
        *(fields.words(key) for key in ("variant", "hand", "event")),
        *(fields.values.get("players"), fields.played_at().isoformat()),
        fields.amounts("starting_stacks"),
        [words for action in fields.values["actions"] if (words := action.split("#")[0].split())],
    ]
    digest = hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
    return ROOM, f"{number:.20}-{digest}" if number else digest


def _payouts(
    fields: Fields, hand: Hand, dealer: Dealer, transcript: Transcript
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
    return _by_the_cards(hand, dealer, transcript)


def _by_the_cards(hand: Hand, dealer: Dealer, transcript: Transcript) -> tuple[Payout, ...]:
    """With no result given, the format means the one that the rules give."""
    held = {p: transcript.last_cards(p) for p in dealer.live if p not in transcript.mucked}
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
