"""The trained baselines that ship with standpat."""

from functools import cache

from analysis.engine.networks import Committee, load_committee
from analysis.errors import StandpatError
from analysis.poker.games import Betting, Game
from analysis.strategy.lookahead.model import Model, load_model
from analysis.strategy.tables import lookahead_path, networks_path


@cache
def shipped_committee(game: Game) -> Committee:
    if not game.has_networks:
        raise StandpatError(f"There are no networks for {game.name}.")
    return load_committee(networks_path(game))


@cache
def shipped_model(game: Game, betting: Betting) -> Model:
    return load_model(game, betting, lookahead_path(game))


def shipped_in(game: Game, betting: Betting) -> Committee | Model | None:
    """None if the game is not priced with that betting."""
    if game.looks_ahead(betting):
        return shipped_model(game, betting)
    return shipped_committee(game) if betting in game.priced_in else None
