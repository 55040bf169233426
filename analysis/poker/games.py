"""The table of games. Nothing outside it compares a game's name."""

from dataclasses import dataclass

from analysis.errors import StandpatError
from analysis.poker.rankings import BADUGI, DEUCE_SEVEN, Ranking


# Each game exists once, so it is compared and cached by identity.
@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    id: str
    name: str
    cards: int
    draws: int
    max_seats: int
    ranking: Ranking


GAMES = {
    game.id: game
    for game in (
        Game(id="badugi", name="Badugi", cards=4, draws=3, max_seats=8, ranking=BADUGI),
        Game(id="27td", name="2-7 triple draw", cards=5, draws=3, max_seats=6, ranking=DEUCE_SEVEN),
    )
}


def find_game(game_id: str) -> Game:
    if game := GAMES.get(game_id.lower()):
        return game
    raise StandpatError(f"There is no game '{game_id}'. Choose one of: {', '.join(GAMES)}.")
