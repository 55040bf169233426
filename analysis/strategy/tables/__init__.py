"""The shipped baselines' files. Finding them does not load Numba."""

from pathlib import Path

from analysis.poker.games import Game


def table_path(game: Game) -> Path:
    return Path(__file__).with_name(f"{game.id}.npz")


def solved_path(game: Game) -> Path:
    return Path(__file__).with_name(f"{game.id}-solved.npz")
