"""Run a test over the games that have a baseline."""

import pytest

from analysis.poker.games import GAMES


def network_games():
    return {game.id: game for game in GAMES.values() if game.has_networks}


# Four cards, five cards and a split pot: between them, every path of the engine.
_ALWAYS = ("badugi", "27td", "badeucey")

every_priced_game = pytest.mark.parametrize(
    "game", network_games().values(), ids=[*network_games()]
)
# For a slow test. It takes the other games on request.
the_main_games = pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, id=game.id, marks=() if game.id in _ALWAYS else pytest.mark.long)
        for game in network_games().values()
    ],
)
