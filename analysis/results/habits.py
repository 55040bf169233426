"""A habit: one leak, in one game, narrowed to a kind of hand and of spot. It is a lesson's id."""

from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.games import GAMES
from analysis.poker.hand import SEATS
from analysis.review.leaks import LEAKS
from analysis.review.situation import Faced, Holding

_ONE_CARD = (Holding.ONE_CARD, Holding.ROUGH_DRAW)
_LONGER = (Holding.TWO_CARDS, Holding.LONG_DRAW)
HANDS: dict[str, tuple[str, ...]] = {
    **{str(holding): (holding,) for holding in Holding},
    "made": (Holding.STRONG, Holding.ROUGH),
    "one-card": _ONE_CARD,
    "two-or-more": _LONGER,
    "draws": (*_ONE_CARD, *_LONGER),
}
ROUNDS = {f"round-{street}": street for street in range(4)}
POSITIONS = {"early": SEATS[:2], "late": SEATS[2:4], "blinds": SEATS[4:]}
AGAINST_PAT, AGAINST_DRAWS = "against-pat", "against-draws"


class Habit(NamedTuple):
    game: str
    leak: str
    # Each of the rest is None where the habit is not narrowed by it.
    hands: str | None = None
    round: str | None = None
    faced: str | None = None
    # The position is set only before the first draw.
    position: str | None = None
    against: str | None = None

    @property
    def id(self) -> str:
        return ".".join(filter(None, self))

    @property
    def street(self) -> int | None:
        return ROUNDS.get(self.round or "")

    @property
    def is_open_limping(self) -> bool:
        return self.leak == "limping" and self.faced == Faced.FIRST_IN


_WORDS = {
    "hands": [*HANDS],
    "round": [*ROUNDS],
    "faced": [*map(str, Faced)],
    "position": [*POSITIONS],
    "against": [AGAINST_PAT, AGAINST_DRAWS],
}


def read_habit(typed: str) -> Habit:
    """
    >>> read_habit(" Badugi.over-drawing.rough").hands
    'rough'
    """
    game, leak, *words = [*typed.strip().lower().split("."), ""]
    named = {field: word for field, known in _WORDS.items() for word in words if word in known}
    habit = Habit(game, leak, **named)
    is_known = game in GAMES and GAMES[game].priced_in and leak in LEAKS
    if not is_known or len(named) != len(words) - 1 or (habit.street or 0) > GAMES[game].last_round:
        raise StandpatError(f"There is no lesson '{typed}'. For a player's, run: standpat plan")
    return habit
