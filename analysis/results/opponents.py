"""A player's opponents, as commands and pages get them."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from analysis.opponents.read import Share
from analysis.results.hands import PlayedHand

# Players change, and reading further back would make the page slow.
HANDS_FOR_OPPONENTS = 50_000


@dataclass(frozen=True, kw_only=True)
class Opponent:
    """An opponent in one game and currency, from this player's hands alone.

    Shares are from 0 to 1.
    """

    opponent: str
    room: str
    game: str
    currency: str
    player: str
    hands: int
    last_seen: datetime
    vpip: float
    # The mean number of cards taken at the first draw.
    first_draw: float | None
    # The share of all their draws at which they stood pat.
    pat: float | None
    # Hands in which they showed their cards.
    shown: int
    # The share of each habit by its id, and the number of hands that those were fitted to.
    tendencies: dict[str, Share]
    read_hands: int
    set_reads: list[str]


@dataclass(frozen=True, kw_only=True)
class Showdown(PlayedHand):
    """The opponent's cards, result, and the number of cards that they took at each draw."""

    cards: str
    net: Decimal
    draws: list[int]
