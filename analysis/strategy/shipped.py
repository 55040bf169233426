"""Trained baselines as files, and the ones that ship with standpat."""

from functools import cache
from pathlib import Path

import numpy as np

from analysis.errors import StandpatError
from analysis.kernels.records import new_record
from analysis.poker.games import GAMES, Game
from analysis.poker.hand import Hand
from analysis.strategy.baseline import Baseline
from analysis.strategy.tables import table_path

_FIELDS = Baseline.DTYPE.names or ()
_OF_A_SPLIT_GAME = ("second_place", "qualifying")


def save_baseline(baseline: Baseline, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, **{field: getattr(baseline, field) for field in _FIELDS})


def load_baseline(path: Path) -> Baseline:
    baseline = new_record(Baseline)
    with np.load(path) as saved:
        for field in _FIELDS:
            if field in _OF_A_SPLIT_GAME and field not in saved:
                continue
            array = saved[field]
            if array.shape != Baseline.DTYPE[field].shape:
                raise StandpatError(f"{path} was trained for another engine. Train it again.")
            setattr(baseline, field, array)
    return baseline


def has_baseline(game: Game) -> bool:
    return bool(game.priced_in)


def priced_games() -> dict[str, Game]:
    return {game.id: game for game in GAMES.values() if has_baseline(game)}


@cache
def shipped_baseline(game: Game) -> Baseline:
    if not has_baseline(game):
        raise StandpatError(f"There is no baseline for {game.name}.")
    return load_baseline(table_path(game))


def shipped_for(hand: Hand) -> Baseline | None:
    """None if the game is not priced in the hand's betting structure."""
    return shipped_baseline(hand.game) if hand.betting in hand.game.priced_in else None
