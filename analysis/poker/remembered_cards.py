"""One player's cards through the draws, from memory: with suits forgotten, and x for a brick."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from analysis.plurals import counted
from analysis.poker.cards import ACE, PLAIN, RANKS, SUITS, CardError, Cards
from analysis.poker.games import Game
from analysis.poker.lines import pointing_at
from analysis.poker.rankings import BADUGI

LONGEST_CARDS = 100
THE_BOARD = -1
_CARD = re.compile(
    rf"(?:(10|[{RANKS}])([{SUITS}♣♦♥♠♧♢♡♤])?|[x?])|([^\s,\[\]\ufe0f-])", re.IGNORECASE | re.ASCII
)
_KING_DOWN = range(ACE - 1, -1, -1)


class WrongCard(CardError):
    """An error in typed cards. `hand` is the index of the typed hand, or THE_BOARD."""

    def __init__(self, message: str, hand: int) -> None:
        super().__init__(message)
        self.hand = hand


@dataclass(eq=False)
class _Card:
    """One card of the deck, and where it was first typed. A brick has no rank."""

    rank: int | None
    suit: int | None
    hand: int
    text: str
    span: tuple[int, int]

    def wrong(self, fault: str) -> WrongCard:
        typed = self.text[slice(*self.span)]
        return WrongCard(f"{typed} {fault}.{pointing_at(self.text, *self.span)}", self.hand)


class Remembered(NamedTuple):
    # The hand as dealt, and after each draw.
    held: list[Cards]
    shown: list[Cards]
    board: Cards
    suits_chosen: bool
    bricks_chosen: bool


def follow_remembered(
    game: Game,
    texts: Sequence[str],
    draws: Sequence[int],
    shown: Sequence[str] = (),
    board: str = "",
) -> Remembered:
    """Turns remembered cards into real ones, choosing any suits and bricks that were left out.

    `texts` has the deal, and the hand after each draw that took cards. `shown` has other players'
    last hands. In a WrongCard, those are numbered on from the last of `texts`.
    """
    typed = [_read(game, text, at) for at, text in enumerate([*texts, *shown])]
    own, others = typed[: len(texts)], typed[len(texts) :]
    if not own:
        raise WrongCard("Give the cards that were dealt, such as 'As 2d 3c Kc' or 'A 2 3 x'.", 0)
    hands = [own.pop(0)]
    for number, drawn in enumerate(draws, start=1):
        if drawn and not own:
            raise WrongCard(
                f"Draw {number} took {counted(drawn, 'card')}. Give the whole hand after it too, "
                "with x for a brick.",
                len(texts),
            )
        # A hand may be typed again after standing pat.
        again = len(own) > sum(map(bool, draws[number:]))
        hands.append(
            _after(game, hands[-1], own.pop(0), number, drawn) if drawn or again else hands[-1]
        )
    if own:
        takes = counted(sum(map(bool, draws)), "draw")
        fault = f"In this line the player takes cards at {takes}. Leave out '{own[0][0].text}'."
        raise WrongCard(fault, own[0][0].hand)
    pat = [hand for hand, drawn in zip(hands, draws, strict=False) if not drawn]
    for brick in (card for hand in pat + others for card in hand if card.rank is None):
        fault = "is a brick, and a hand that stands pat or is shown needs every rank"
        raise brick.wrong(f"{fault}. Give your best guess, or leave out a shown hand")
    common = _read(game, board, THE_BOARD)
    for brick in (card for card in common if card.rank is None):
        raise brick.wrong("is a brick, and the board needs every rank. Give your best guess")
    others.append(common)
    cards = [*dict.fromkeys(card for hand in hands + others for card in hand)]
    suits_chosen = any(card.suit is None and card.rank is not None for card in cards)
    bricks_chosen = any(card.rank is None for card in cards)
    kept = [[c for c in hand if c in then] for hand, then in pairwise(hands)]
    chosen = _complete(game, cards, hands + others, [*kept, hands[-1], *others])
    whole = [tuple(map(chosen.__getitem__, hand)) for hand in hands + others]
    return Remembered(
        whole[: len(hands)], whole[len(hands) : -1], whole[-1], suits_chosen, bricks_chosen
    )


def _read(game: Game, text: str, hand: int) -> list[_Card]:
    if len(text) > LONGEST_CARDS:
        raise WrongCard(f"A hand has at most {LONGEST_CARDS} characters. Give one only.", hand)
    text, cards = " ".join(text.split()), []
    for found in _CARD.finditer(text):
        rank, suit, unreadable = found.groups()
        card = _Card(
            RANKS.index(rank.upper().replace("10", "T")) if rank else None,
            SUITS.index(suit.translate(PLAIN).lower()) if suit else None,
            hand,
            text,
            found.span(),
        )
        if unreadable:
            raise card.wrong("is not a card. Cards look like As, Td, A or 7, and x is a brick")
        cards.append(card)
    if len(cards) != game.cards and hand != THE_BOARD:
        raise WrongCard(
            f"A hand of {game.name} has {game.cards} cards, and '{text}' has {len(cards)}. Give "
            "the whole hand, with x for a brick.",
            hand,
        )
    return cards


def _after(
    game: Game, before: list[_Card], typed: list[_Card], number: int, drawn: int
) -> list[_Card]:
    """The typed hand, with each card that was kept as the same object as before."""
    kept: dict[_Card, _Card] = {}
    for doubt, new, old in product(range(3), typed, before):
        if _doubt(old, new) == doubt and new not in kept and old not in kept.values():
            kept[new] = old
    took = f"Draw {number} took {counted(drawn, 'card')}"
    fresh = [card for card in typed if card not in kept]
    bricks = [card for card in fresh if card.rank is None]
    if len(fresh) > drawn and bricks:
        raise bricks[0].wrong(f"is one new card too many. {took}, and a card kept needs its rank")
    if len(fresh) > drawn:
        raise fresh[drawn].wrong(f"is one new card too many. {took}. Check the hand and the line")

    def likely_redrawn(card: _Card) -> tuple[int | None, bool, int]:
        paired = any(other.rank == card.rank for other in typed[: typed.index(card)])
        return _doubt(kept[card], card), paired, _height(game, card)

    for card in sorted(kept, key=likely_redrawn)[len(typed) - drawn :]:
        if _doubt(kept[card], card) == 0:
            has = counted(len(fresh), "new card")
            raise card.wrong(f"was held before. {took}, but this hand has {has}")
        del kept[card]
    for new, old in kept.items():
        old.suit = new.suit if old.suit is None else old.suit
    return [kept.get(card, card) for card in typed]


def _doubt(old: _Card, new: _Card) -> int | None:
    """Ranks how doubtful it is that two typed cards are one card, or returns None if they differ.

    It is 0 with both suits given, 1 with neither, and 2 with one.
    """
    unknown = [old.suit, new.suit].count(None)
    if old.rank is None or old.rank != new.rank or (not unknown and old.suit != new.suit):
        return None
    return (0, 2, 1)[unknown]


def _height(game: Game, card: _Card) -> int:
    """Returns a sort key that is greater for a card that the game has less use for."""
    if card.rank is None:
        return len(RANKS)
    return game.ranking.height(4 * card.rank) * (1 if game.ranking.is_low else -1)


def _complete(
    game: Game, cards: list[_Card], hands: list[list[_Card]], keeps: list[list[_Card]]
) -> dict[_Card, int]:
    """Chooses a real card for each typed one.

    Cards that were kept get different suits, and in badugi a card that was thrown gets a suit that
    was already held.
    """
    chosen: dict[_Card, int] = {}
    for card in cards:
        if card.rank is not None and card.suit is not None:
            if (number := 4 * card.rank + card.suit) in chosen.values():
                raise card.wrong("is in two places. A card is dealt once: check its suit")
            chosen[card] = number
    keeps = [[card for card in keep if card.rank is not None] for keep in keeps]
    keepers = {card for keep in keeps for card in keep}
    height = partial(_height, game)
    by_suits = any(side.ranking is BADUGI for side in game.sides)
    for card in sorted(cards, key=lambda card: (card not in keepers, card.hand, height(card))):
        if card in chosen:
            continue
        at = next(at for at, hand in enumerate(hands) if card in hand)
        held = {other.rank for other in hands[at]} | {chosen.get(c, -1) // 4 for c in hands[at]}
        ranks = [r for r in _KING_DOWN if r not in held] if card.rank is None else [card.rank]
        free = [n for r in ranks for n in range(4 * r, 4 * r + 4) if n not in chosen.values()]
        if not free:
            raise card.wrong("is the fifth card of its rank. Check the ranks")
        if card.rank is None and not game.ranking.is_low:
            # Where high hands win, a high card could help, and any could fill a straight.
            known = tuple(chosen[other] for other in hands[at] if other in chosen)
            is_last = len(known) == game.cards - 1
            chosen[card] = max(
                free, key=lambda n: game.ranking.value((*known, n)) if is_last else (-n,)
            )
        elif by_suits and card not in keepers:
            used = [chosen[other] % 4 for other in sorted(keeps[at], key=height)]
            clashing = [n for n in free if n % 4 in used] or free
            best = [n for n in clashing if n // 4 == clashing[0] // 4]
            chosen[card] = min(best, key=lambda n: (*used, n % 4).index(n % 4))
        else:
            beside = [keep for keep in keeps if card in keep] or [hands[at]]
            suits = Counter(chosen[c] % 4 for keep in beside for c in keep if c in chosen)
            best = [n for n in free if n // 4 == free[0] // 4]
            chosen[card] = min(best, key=lambda n: suits[n % 4])
    return chosen
