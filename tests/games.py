"""Run a test over the games that have a baseline."""

import pytest

from analysis.poker.games import GAMES, Betting

# Single draw, Drawmaha, and triple draw without a limit.
SIZED = [
    (game, betting)
    for game in GAMES.values()
    for betting in game.priced_in
    if game.deal.board or not game.is_limit_as_usual(betting)
]
DRAWMAHAS = [game.id for game in GAMES.values() if game.priced_in and game.deal.board]


def limit_games():
    return {
        game.id: game
        for game in GAMES.values()
        if game.is_limit_as_usual(Betting.LIMIT) and game.priced_in and game.only_draws
    }


# Four cards, five cards and a split pot: between them, every path of the engine.
_ALWAYS = ("badugi", "27td", "badeucey")

every_priced_game = pytest.mark.parametrize("game", limit_games().values(), ids=[*limit_games()])
# For a slow test. It takes the other games on request.
the_main_games = pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, id=game.id, marks=() if game.id in _ALWAYS else pytest.mark.long)
        for game in limit_games().values()
    ],
)
