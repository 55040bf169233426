"""Write a hand as PHH."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

import tomli_w

from analysis.poker.cards import Cards, show_cards
from analysis.poker.games import Betting
from analysis.poker.hand import BETS, POSTS, Action, Hand, Move
from analysis.poker.replay import Replay
from ingest.rooms.notation import RESHUFFLE
from ingest.rooms.phh import NAME
from ingest.rooms.phh.reader import ROOM_ACTED, UNKNOWN_CARD, VARIANTS

CODES = {terms: code for code, terms in VARIANTS.items()}


def write_hand(replay: Replay) -> str:
    """The hand must be of a game in CODES. Cards that cannot be right are written as unknown."""
    hand = replay.hand
    antes, blinds, posts = _forced_bets(hand)
    with_dead_posts = _with_dead_posts(hand, antes, posts)
    late = any(posts.values())
    limits = {"min_bet": _number(hand.big_blind)}
    if hand.betting is Betting.LIMIT:
        limits = {"small_bet": _number(hand.big_blind), "big_bet": _number(hand.big_bet or 0)}
    won = [sum(p.amount for p in hand.payouts if p.player == player) for player in hand.players]
    coded = re.fullmatch("[A-Z]{3}", hand.currency)
    fields = {
        "variant": CODES[hand.game, hand.betting],
        "ante_trimming_status": len(set(with_dead_posts.values())) == 1,
        "antes": _in_posting_order(with_dead_posts),
        "blinds_or_straddles": _in_posting_order(blinds),
        **limits,
        "starting_stacks": [_number(seat.stack) for seat in hand.seats],
        "actions": list(_actions(replay)),
        "players": hand.players,
        "seats": [seat.number for seat in hand.seats],
        "finishing_stacks": [_number(seat.stack + replay.net[seat.player]) for seat in hand.seats],
        "winnings": [_number(amount) for amount in won],
        "venue": hand.room if hand.room != NAME else None,
        "event": hand.tournament,
        "table": hand.table or None,
        "hand": hand.number,
        "year": hand.played_at.year,
        "month": hand.played_at.month,
        "day": hand.played_at.day,
        "time": hand.played_at.time(),
        "time_zone": "UTC",
        "currency": hand.currency if coded else None,
        "_currency": None if coded else hand.currency,
        # These let our own reader restore a newcomer's post exactly.
        "_antes": _in_posting_order(antes) if late else None,
        "_posts": _in_posting_order(posts) if late else None,
        # The room and the number identify the hand, so that importing it again finds a duplicate.
        "_room": hand.room,
        # This marks an entered hand, which is allowed to stop at the player's fold.
        "_caveats": [*hand.caveats] if hand.from_a_line else None,
    }
    return tomli_w.dumps({key: value for key, value in fields.items() if value is not None})


def _number(hundredths: int) -> int | Decimal:
    return Decimal(hundredths).scaleb(-2) if hundredths % 100 else hundredths // 100


def _forced_bets(hand: Hand) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """The antes, blinds and newcomers' posts owed, which may be more than a short stack paid."""
    ante = max((a.amount for a in hand.actions if a.move is Move.ANTE), default=0)
    antes, blinds, posts = (dict.fromkeys(hand.players, 0) for _ in range(3))
    for move, player, _, amount, *_ in hand.actions:
        if move in (Move.ANTE, Move.DEAD_BLIND):
            antes[player] += ante if move is Move.ANTE else amount
        elif move in POSTS:
            (posts if move is Move.BIG_BLIND else blinds)[player] += amount
    blinds[hand.big_blind_player] += hand.big_blind
    posts[hand.big_blind_player] = 0
    return antes, blinds, posts


def _with_dead_posts(
    hand: Hand, antes: Mapping[str, int], posts: Mapping[str, int]
) -> dict[str, int]:
    """PHH has no notation for a newcomer's post, and a third blind would act last as a straddle.

    The money is the same if the post is an ante for a player who folds at once, and is otherwise
    paid with the first check, call or raise.
    """
    first = {action.player: action.move for action in hand.actions[::-1] if action.move in BETS}
    return {p: ante + (posts[p] if first.get(p) is Move.FOLD else 0) for p, ante in antes.items()}


def _in_posting_order(amounts: Mapping[str, int]) -> list[int | Decimal]:
    """Lists the amounts in PHH's order, in which heads-up the second player comes first."""
    numbers = [*map(_number, amounts.values())]
    return numbers[::-1] if len(numbers) == 2 else numbers


def _actions(replay: Replay) -> Iterator[str]:
    hand = replay.hand
    labels = {player: f"p{at}" for at, player in enumerate(hand.players, start=1)}
    known = {hero for hero, holdings in replay.holdings.items() if not holdings.fault}

    def cards(player: str, seen: Cards | None, count: int) -> str:
        return _joined(seen) if seen and player in known else UNKNOWN_CARD * count

    for player, label in labels.items():
        yield f"d dh {label} {cards(player, hand.dealt.get(player), hand.game.cards)}"
    # Everyone discards before anyone is dealt.
    to_deal: list[str] = []
    street = 0
    for action in hand.actions:
        if action.move in BETS or (action.move is Move.DRAW and action.street > street):
            yield from to_deal
            to_deal, street = [], action.street
        player, count = action.player, action.cards_drawn
        said = f" # {ROOM_ACTED}" if action.away else ""
        if action.move is Move.RESHUFFLE:
            yield f"# {RESHUFFLE}"
        elif action.move is Move.DRAW:
            yield f"{labels[player]} sd {cards(player, action.thrown, count)}".strip() + said
            if count:
                to_deal.append(f"d dh {labels[player]} {cards(player, action.received, count)}")
        elif action.move in BETS:
            yield f"{labels[player]} {_bet(action)}{said}"
    yield from to_deal
    for player in sorted(replay.at_showdown, key=lambda player: player not in hand.shown):
        yield f"{labels[player]} sm {_joined(hand.shown.get(player, ()))}".strip()


def _joined(cards: Cards) -> str:
    return show_cards(cards).replace(" ", "")


def _bet(action: Action) -> str:
    if action.move in (Move.BET, Move.RAISE):
        return f"cbr {_number(action.amount)}"
    return "f" if action.move is Move.FOLD else "cc"
