"""The trained baselines that ship with standpat."""

from functools import cache

from analysis.engine.networks import Committee, load_committee
from analysis.errors import StandpatError
from analysis.poker.games import Betting, Game
from analysis.poker.hand import Hand
from analysis.strategy.tables import networks_path

_loaded = cache(load_committee)


@cache
def shipped_in(game: Game, betting: Betting) -> Committee | None:
    """Returns the shipped committee, or None if the game has none for that betting."""
    return _loaded(networks_path(game, betting)) if betting in game.priced_in else None


def shipped_committee(game: Game, betting: Betting = Betting.LIMIT) -> Committee:
    if not (committee := shipped_in(game, betting)):
        raise StandpatError(f"There are no networks for {betting} {game.name}.")
    return committee


def shipped_with_prizes(game: Game, betting: Betting) -> Committee | None:
    has_one = betting in game.with_prizes_in
    return _loaded(networks_path(game, betting, with_prizes=True)) if has_one else None


def shipped_for(hand: Hand) -> Committee | None:
    """Returns the committee for the hand: one for prizes, if they change the play and it exists."""
    with_prizes = hand.prizes_change_the_play and shipped_with_prizes(hand.game, hand.betting)
    return with_prizes or shipped_in(hand.game, hand.betting)
