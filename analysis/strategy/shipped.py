"""Trained baselines as files, and the ones that ship with standpat."""

from functools import cache
from pathlib import Path

import numpy as np

from analysis.errors import StandpatError
from analysis.kernels.records import new_record
from analysis.kernels.table import MAX_DRAWS, MAX_ROUNDS
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.hand import Hand
from analysis.strategy.baseline import BUCKETS, Baseline
from analysis.strategy.lookahead.model import Model, load_model
from analysis.strategy.solver.solved_game import ENTRIES_FOLDER, Entries, SolvedGame
from analysis.strategy.strategy import Strategy
from analysis.strategy.tables import arrays_in, lookahead_path, read_part, solved_path, table_path

_FIELDS = Baseline.DTYPE.names or ()
# The last round's best buckets: down to about a nine, in badugi and in 2-7.
_STRONG_BUCKETS = 28
_OF_A_SPLIT_GAME = ("second_place", "qualifying")


def save_baseline(baseline: Baseline, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, **{field: getattr(baseline, field) for field in _FIELDS})


def load_baseline(path: Path) -> Baseline:
    baseline = new_record(Baseline)
    with arrays_in(path) as saved:
        for field in _FIELDS:
            if field == "strong" or (field in _OF_A_SPLIT_GAME and field not in saved):
                continue
            array = saved[field]
            if array.shape != Baseline.DTYPE[field].shape:
                raise StandpatError(f"{path} was trained for another engine. Train it again.")
            setattr(baseline, field, array)
    ends_strong = (np.arange(BUCKETS) < _STRONG_BUCKETS).astype(np.float32)
    for round_ in reversed(range(MAX_ROUNDS)):
        if round_ < MAX_DRAWS:
            ends_strong = baseline.changes[round_, 0] @ ends_strong
        baseline.strong[round_] = ends_strong > 0.5
    return baseline


def self_play_games() -> dict[str, Game]:
    return {game.id: game for game in GAMES.values() if game.has_self_play}


@cache
def shipped_baseline(game: Game) -> Baseline:
    if not game.has_self_play:
        raise StandpatError(f"There is no baseline for {game.name}.")
    baseline = load_baseline(table_path(game))
    entries = read_part(solved_path(game), Entries, ENTRIES_FOLDER)
    baseline.parts[entries.rows] = entries.parts
    return baseline


@cache
def solved_game(game: Game) -> SolvedGame:
    return SolvedGame(game, solved_path(game))


def shipped_strategy(game: Game) -> Strategy:
    return Strategy(shipped_baseline(game), solved_game(game))


@cache
def shipped_model(game: Game, betting: Betting) -> Model:
    return load_model(game, betting, lookahead_path(game))


def shipped_in(game: Game, betting: Betting) -> Strategy | Model | None:
    """None if the game is not priced with that betting."""
    if game.looks_ahead(betting):
        return shipped_model(game, betting)
    return shipped_strategy(game) if betting in game.priced_in else None


def shipped_for(hand: Hand) -> Strategy | Model | None:
    return shipped_in(hand.game, hand.betting)
