"""A showdown that a player typed, settled and explained."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.errors import StandpatError
from analysis.poker.cards import Cards, show_cards
from analysis.poker.games import Game, Side
from analysis.poker.pots import Part, chips, settle, shares
from analysis.poker.typed_cards import lacks_suits, read_cards

SUITS_CHOSEN = "Cards without suits were given suits as different as can be."


@dataclass(frozen=True, kw_only=True)
class Showdown:
    game: str
    hands: list[str]
    shares: list[float]
    descriptions: list[str]
    # The chips that each hand wins, or None if no pot was given.
    chips: list[int] | None
    reasons: list[str]


def rank_hands(game: Game, texts: Sequence[str], board_text: str, pot: int | None) -> Showdown:
    *hands, board = read_cards([*texts, board_text])
    for text, hand in zip(texts, hands, strict=True):
        if len(hand) != game.cards:
            raise StandpatError(
                f"'{text}' has {len(hand)} cards, and a hand of {game.name} has {game.cards}. "
                "Put a hand with spaces in quotes."
            )
    if len(board) != game.deal.board:
        wanted = (
            f"needs --board with {game.deal.board} cards" if game.deal.board else "has no board"
        )
        raise StandpatError(f"{game.name} {wanted}.")
    parts = settle(game, hands, board)
    paid = [part.side for part in parts]
    rankings = [side.ranking for side in game.sides]
    sides = [*game.sides, *(side for side in paid if side and side.ranking not in rankings)]
    reasons = [f"Nobody qualifies for {side.name}." for side in game.sides if side not in paid]
    reasons += [_reason(part, len(parts), hands, board) for part in parts]
    suitless = any(map(lacks_suits, [*texts, board_text]))
    return Showdown(
        game=game.id,
        hands=[show_cards(hand) for hand in hands],
        shares=[float(share) for share in shares(parts, len(hands))],
        descriptions=[_describe(sides, hand, board) for hand in hands],
        chips=chips(game, parts, len(hands), pot) if pot else None,
        reasons=[*reasons, *filter(None, [game.note, SUITS_CHOSEN if suitless else ""])],
    )


def _describe(sides: Sequence[Side], hand: Cards, board: Cards) -> str:
    def on(side: Side) -> str:
        value = side.value(hand, board)
        return side.ranking.name_value(value) + ("" if side.qualifies(value) else " (no qualifier)")

    if len(sides) == 1:
        return on(sides[0])
    return "; ".join(f"{side._replace(qualifier='').name}: {on(side)}" for side in sides)


def _reason(part: Part, parts: int, hands: Sequence[Cards], board: Cards) -> str:
    if not part.side:
        return "All split the pot."
    numbers = " and ".join(str(at + 1) for at in part.winners)
    who = f"Hands {numbers} split" if len(part.winners) > 1 else f"Hand {numbers} wins"
    name, values = part.side.ranking.name_value, sorted({part.side.value(h, board) for h in hands})
    over = f", ahead of {name(values[1])}" if len(values) > 1 else ""
    prize = "the pot" if parts == 1 else "half"
    return f"{who} {prize} ({part.side.name}) with {name(values[0])}{over}."
